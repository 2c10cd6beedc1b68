package io.github.retick.replay.internal;

import io.github.retick.replay.Recording;
import io.github.retick.replay.RecordingInfo;
import io.github.retick.state.internal.delta.ChainedState;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The one kind of {@link Recording}: a {@link MutableRecording} that no longer changes. {@link MutableRecording#freeze} makes one. */
public final class FrozenRecording<T> implements Recording<T> {
    private final RecordingInfo info;
    private final MutableRecording<T> contents;
    private final long end;
    private final @Nullable Integer finalChecksum;
    private final boolean complete;
    private final @Nullable RecordedFailure<T> failure;

    FrozenRecording(
            RecordingInfo info,
            MutableRecording<T> contents,
            long end,
            @Nullable Integer finalChecksum,
            boolean complete,
            @Nullable RecordedFailure<T> failure) {
        this.failure = failure;
        this.info = info;
        this.contents = contents;
        this.end = end;
        this.finalChecksum = finalChecksum;
        this.complete = complete;
    }

    public static <T> FrozenRecording<T> of(Recording<T> recording) {
        return (FrozenRecording<T>) Objects.requireNonNull(recording, "recording");
    }

    /** The contents, to be read only. To change them, take a {@link MutableRecording#copy}. */
    public MutableRecording<T> contents() {
        return contents;
    }

    /** The checksum of the state after the tail, if it is known. */
    public @Nullable Integer finalChecksum() {
        return finalChecksum;
    }

    public @Nullable RecordedFailure<T> recordedFailure() {
        return failure;
    }

    /** The same with a failure, or with none. Throws {@link IllegalArgumentException} if the two are at odds. */
    public FrozenRecording<T> withFailure(@Nullable RecordedFailure<T> failed) {
        if (failed != null) {
            if (complete || finalChecksum != null || contents.commands().lastTick() == end) {
                throw new IllegalArgumentException("a recording with a failure is not complete, and has no final"
                        + " checksum and no command at its end");
            }
            if (failed.tick() < end) {
                throw new IllegalArgumentException(
                        "the failure at tick " + failed.tick() + " lies before the end, which is tick " + end);
            }
            MutableRecording.checkWithin(failed.log(), end, failed.tick(), "a command of the failure");
        }
        return new FrozenRecording<>(info, contents, end, finalChecksum, complete, failed);
    }

    @Override
    public Optional<Failure> failure() {
        return Optional.ofNullable(failure);
    }

    @Override
    public Optional<Desync> desync() {
        return Optional.ofNullable(contents.desync());
    }

    @Override
    public RecordingInfo info() {
        return info;
    }

    @Override
    public long startTick() {
        return contents.start();
    }

    @Override
    public long endTick() {
        return end;
    }

    @Override
    public long length() {
        return end - contents.start();
    }

    @Override
    public long commandCount() {
        return contents.commands().end() - contents.commands().indexOf(contents.start());
    }

    @Override
    public int playerCount() {
        return contents.players();
    }

    @Override
    public boolean isComplete() {
        return complete;
    }

    @Override
    public List<Marker> markers() {
        TickLog<String> log = contents.markers();
        List<Marker> markers = new ArrayList<>();
        for (long i = log.first(); i < log.end(); i++) {
            markers.add(new Marker(log.get(i), log.tick(i)));
        }
        return Collections.unmodifiableList(markers);
    }

    @Override
    public Cursor<T> cursor() {
        return cursor(contents.start());
    }

    @Override
    public Cursor<T> cursor(long tick) {
        return new CommandCursor<>(contents.commands(), contents.commands().indexOf(Math.max(tick, contents.start())));
    }

    @Override
    public Recording<T> withMetadata(String key, String value) {
        return withMetadata(Collections.singletonMap(key, value));
    }

    @Override
    public Recording<T> withMetadata(Map<String, String> entries) {
        return new FrozenRecording<>(info.withMetadata(entries), contents, end, finalChecksum, complete, failure);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FrozenRecording<?> frozen
                && info.equals(frozen.info)
                && end == frozen.end
                && complete == frozen.complete
                && Objects.equals(finalChecksum, frozen.finalChecksum)
                && contents.origin() == frozen.contents.origin()
                && contents.start() == frozen.contents.start()
                && contents.players() == frozen.contents.players()
                && ChainedState.same(contents.state(), frozen.contents.state())
                && contents.markers().sameAs(frozen.contents.markers())
                && contents.checksums().sameAs(frozen.contents.checksums())
                && contents.commands().sameAs(frozen.contents.commands())
                && contents.answers()
                        .normalized()
                        .sameAs(frozen.contents.answers().normalized())
                && Objects.equals(failure, frozen.failure)
                && desync().equals(frozen.desync())
                && contents.seekPoints().sameAs(frozen.contents.seekPoints(), ChainedState::sameAs);
    }

    @Override
    public int hashCode() {
        return Objects.hash(info, end, finalChecksum, contents.commands().size());
    }

    @Override
    public String toString() {
        return "Recording[" + info + ", ticks " + contents.start() + " to " + end + ", " + commandCount() + " commands"
                + (complete ? "]" : ", incomplete]");
    }

    /** A recording of its starting state alone, to play on from. */
    public FrozenRecording<T> opening() {
        long origin = contents.origin();
        MutableRecording<T> empty = contents.clip(origin, contents.state(), origin, origin, false);
        empty.markers().dropFrom(empty.markers().first());
        empty.branchAt(origin);
        return empty.freeze(info, origin, null, true);
    }
}
