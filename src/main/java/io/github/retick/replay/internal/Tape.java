package io.github.retick.replay.internal;

import io.github.retick.replay.Recording;
import io.github.retick.replay.RecordingInfo;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The one kind of {@link Recording}: a {@link Reel} that no longer changes. {@link Reel#toTape} makes one. */
public final class Tape<T> implements Recording<T> {
    private final RecordingInfo info;
    private final Reel<T> reel;
    private final long end;
    private final @Nullable Integer finalChecksum;
    private final boolean complete;

    Tape(RecordingInfo info, Reel<T> reel, long end, @Nullable Integer finalChecksum, boolean complete) {
        this.info = info;
        this.reel = reel;
        this.end = end;
        this.finalChecksum = finalChecksum;
        this.complete = complete;
    }

    public static <T> Tape<T> of(Recording<T> recording) {
        return (Tape<T>) Objects.requireNonNull(recording, "recording");
    }

    /** The contents, to be read only. To change them, take a {@link Reel#copy}. */
    public Reel<T> reel() {
        return reel;
    }

    /** The checksum of the state after the tail, if it is known. */
    public @Nullable Integer finalChecksum() {
        return finalChecksum;
    }

    @Override
    public RecordingInfo info() {
        return info;
    }

    @Override
    public long startTick() {
        return reel.start();
    }

    @Override
    public long endTick() {
        return end;
    }

    @Override
    public long length() {
        return end - reel.start();
    }

    @Override
    public long commandCount() {
        return reel.commands().end() - reel.commands().indexOf(reel.start());
    }

    @Override
    public int playerCount() {
        return reel.players();
    }

    @Override
    public boolean isComplete() {
        return complete;
    }

    @Override
    public List<Marker> markers() {
        TickLog<String> log = reel.markers();
        List<Marker> markers = new ArrayList<>();
        for (long i = log.first(); i < log.end(); i++) {
            markers.add(new Marker(log.get(i), log.tick(i)));
        }
        return Collections.unmodifiableList(markers);
    }

    @Override
    public Cursor<T> cursor() {
        return cursor(reel.start());
    }

    @Override
    public Cursor<T> cursor(long tick) {
        return new TapeCursor<>(reel.commands(), reel.commands().indexOf(Math.max(tick, reel.start())));
    }

    @Override
    public Recording<T> withMetadata(String key, String value) {
        return withMetadata(Collections.singletonMap(key, value));
    }

    @Override
    public Recording<T> withMetadata(Map<String, String> entries) {
        return new Tape<>(info.withMetadata(entries), reel, end, finalChecksum, complete);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Tape<?> tape
                && info.equals(tape.info)
                && end == tape.end
                && complete == tape.complete
                && Objects.equals(finalChecksum, tape.finalChecksum)
                && reel.origin() == tape.reel.origin()
                && reel.start() == tape.reel.start()
                && reel.players() == tape.reel.players()
                && Arrays.equals(reel.state(), tape.reel.state())
                && reel.markers().sameAs(tape.reel.markers())
                && reel.checksums().sameAs(tape.reel.checksums())
                && reel.commands().sameAs(tape.reel.commands());
    }

    @Override
    public int hashCode() {
        return Objects.hash(info, end, finalChecksum, reel.commands().size());
    }

    @Override
    public String toString() {
        return "Recording[" + info + ", ticks " + reel.start() + " to " + end + ", " + commandCount() + " commands"
                + (complete ? "]" : ", incomplete]");
    }
}
