package io.github.retick.replay;

import io.github.retick.internal.Text;
import io.github.retick.replay.internal.RecordingLayout;
import io.github.retick.state.Restorable;
import io.github.retick.state.internal.delta.ChainedState;
import io.github.retick.state.internal.delta.SharedTable;
import io.github.retick.state.internal.report.NamedState;
import io.github.retick.state.internal.report.StateDiff;
import io.github.retick.state.internal.report.StateOutline;
import io.github.retick.state.internal.report.StatePath;
import io.github.retick.state.internal.report.StateTrace;
import io.github.retick.state.internal.words.LoadableState;
import io.github.retick.state.internal.words.ObjectTable;
import io.github.retick.state.internal.words.StateBuffer;
import io.github.retick.state.internal.words.WordBytes;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Saves and loads one world for one recording. Beside the buffer that it saves into, it has room for one rebuilt state,
 * which is most often the last checkpoint, to compare the next with.
 */
final class WorldState {
    /** Looking through a larger state would take seconds. {@code Determinism.check} does. */
    private static final int MAX_SEARCHED_BYTES = 1 << 24;

    private final Restorable state;
    private final RecordingLayout saver;
    private final StateBuffer buffer = new StateBuffer();
    private final LoadableState loader = new LoadableState();
    private final ObjectTable objects = new ObjectTable();
    private final WordBytes crc = new WordBytes();
    private int[] room = {};
    private @Nullable ChainedState inRoom;

    /** Whether the buffer holds the world as it is now. */
    private boolean saved;

    private int size;
    private boolean captured;
    private boolean incomparable;
    private @Nullable RuntimeException saveFailure;

    WorldState(Restorable state, RecordingLayout saver) {
        this.state = state;
        this.saver = saver;
    }

    /** The bytes of the last save. */
    int size() {
        return size;
    }

    /** Whether there is a {@code Capture} in it, which comes back as the same objects only from a checkpoint. */
    boolean isCaptured() {
        return captured;
    }

    /** Hears that the game's code may have run since the last save. */
    void onChange() {
        saved = false;
    }

    /** Hears that new play follows. */
    void onLive() {
        saver.onLive();
    }

    /** Saves the world, unless that has been done since it last changed. */
    StateBuffer save() {
        if (!saved) {
            try {
                size = saver.save(state, buffer).size();
            } catch (RuntimeException failure) {
                saveFailure = failure;
                throw failure;
            }
            captured |= !buffer.objects().isEmpty();
            saved = true;
        }
        return buffer;
    }

    /** Whether this is what the last {@link #save} that failed has thrown. */
    boolean hasFailedToSave(RuntimeException thrown) {
        return thrown.equals(saveFailure);
    }

    /** The checksum that the recording has, or would have, for the world. */
    int checksum() {
        return asChecksummed().checksum();
    }

    /**
     * Whether the recording's checksums can be worked out with today's classes. They cannot once a field that they count is
     * gone, and a mismatch then says nothing.
     */
    boolean isComparable() {
        incomparable = incomparable || (captured && !saver.changesIn(save()).areComparable());
        return !incomparable;
    }

    private StateBuffer asChecksummed() {
        if (saver.checksumsWhatItHasSaved(save())) {
            return buffer;
        }
        saved = false;
        return saver.saveAsChecksummed(state, buffer);
    }

    int checksumOf(ChainedState stored) {
        return captured
                ? buffer.checksumOf(wordsOf(stored), stored.length())
                : crc.checksum(wordsOf(stored), stored.length());
    }

    /** Says whether the world is in this state, which is one of its own or of the recording. */
    boolean matches(ChainedState stored) {
        save();
        if (holds(stored)) {
            return true;
        }
        asChecksummed();
        return holds(stored);
    }

    /** Whether the game asks for the rules version, and then writes other words than it does outside a recording. */
    boolean savesLessUnderItsRules() {
        if (!buffer.wasAskedForRules()) {
            return false;
        }
        onChange();
        ChainedState underItsRules = whole(0);
        onChange();
        buffer.save(state, buffer.layout());
        return !holds(underItsRules);
    }

    NamedState trace() {
        return saver.trace(state);
    }

    /** Words for the message of a desync: the classes that have changed, and the containers whose order may be lost. */
    String advice() {
        try {
            return !captured
                    ? ""
                    : saver.changesIn(save()).sentence()
                            + (size <= MAX_SEARCHED_BYTES
                                    ? StateOutline.orderAdvice(new StateOutline(trace().parts()).unordered())
                                    : "");
        } catch (RuntimeException strayedTooFar) {
            return "";
        }
    }

    /** The present state as a difference from {@code previous} or from the start of its chain; null if that gains little. */
    @Nullable
    ChainedState difference(long tick, ChainedState previous) {
        ChainedState base = previous.nextBase();
        return ChainedState.difference(tick, save().words(), size / 4, base, wordsOf(base));
    }

    /** Hears that the last save has been kept as this difference, and so need not be rebuilt for the next. */
    void keepAs(ChainedState difference) {
        room = buffer.exchange(room);
        inRoom = difference;
        saved = false;
    }

    /** The present state, in an array of its own. */
    ChainedState whole(long tick) {
        return new ChainedState(tick, Arrays.copyOf(save().words(), size / 4));
    }

    /** The same with its objects, in a table that shares what it can with an earlier one. */
    Checkpoint wholeCheckpoint(long tick, SharedTable earlier) {
        Checkpoint checkpoint = new Checkpoint(whole(tick));
        checkpoint.objects = SharedTable.of(save().objects(), earlier);
        return checkpoint;
    }

    /** With no table, it is a seek point. */
    void load(ChainedState stored, SharedTable table) {
        load(stored, table, LoadableState.Purpose.SHORTCUT);
    }

    private void load(ChainedState stored, SharedTable table, LoadableState.Purpose purpose) {
        saved = false;
        table.copyTo(objects);
        saver.describe(loader.view(wordsOf(stored), stored.length(), objects), purpose)
                .load(state);
    }

    /**
     * Copies the world as it is, and returns what puts it back.
     *
     * @param own false if it is in another timeline's state, of which this recording's rules might save too little
     */
    Runnable keep(boolean own) {
        saved &= own;
        LoadableState copy = new LoadableState().set(own ? save() : saver.backUp(state, buffer));
        return () -> {
            saved = false;
            copy.load(state);
        };
    }

    /** Lists the values in which a state of the recording and the world differ, once their classes do. */
    List<String> differencesInRecordedFields(ChainedState stored) {
        Function<int[], NamedState> naming = saver.namingBySchema(state);
        StateBuffer projected = asChecksummed();
        NamedState played = naming.apply(Arrays.copyOf(projected.words(), projected.size() / 4));
        NamedState recorded = naming.apply(Arrays.copyOf(wordsOf(stored), stored.length()));
        return played.equals(recorded) ? Collections.emptyList() : StateDiff.between(recorded.parts(), played.parts());
    }

    /** Names the first field in which the world differs from a state that it does not match. */
    String describeDifference(ChainedState stored) {
        StateTrace.Difference found = Objects.requireNonNull(
                trace().firstDifference(StatePath.ROOT, Arrays.copyOf(wordsOf(stored), stored.length())));
        return Text.show(found.field()) + " " + Text.show(found.other()) + ", and the world "
                + Text.show(found.traced());
    }

    /**
     * Loads a state from outside, and returns it as a checkpoint. If it is refused, the world is as it was.
     *
     * @param beforeLoad is given the objects that the world has
     */
    Checkpoint adopt(ChainedState stored, Consumer<ObjectTable> beforeLoad) {
        buffer.expect(stored.length());
        LoadableState before = new LoadableState().view(saver.backUp(state, buffer));
        beforeLoad.accept(before.objects());
        captured |= !before.objects().isEmpty();
        before.guard(state, () -> load(stored, SharedTable.EMPTY, LoadableState.Purpose.ofStart(stored.tick())));
        size = 4 * stored.length();
        // Bytes have no objects. To come back in place, a captured world needs those that it has now.
        return before.objects().isEmpty() ? new Checkpoint(stored) : wholeCheckpoint(stored.tick(), SharedTable.EMPTY);
    }

    private boolean holds(ChainedState stored) {
        return buffer.holds(wordsOf(stored), stored.length());
    }

    /** Valid until the next call. */
    int[] wordsOf(ChainedState stored) {
        if (stored.base() == null) {
            return stored.words();
        }
        if (!stored.equals(inRoom)) {
            room = stored.words(room);
            inRoom = stored;
        }
        return room;
    }
}
