package io.github.retick.replay.internal;

import io.github.retick.replay.RecordingInfo;
import io.github.retick.state.Restorable;
import io.github.retick.state.internal.report.NamedState;
import io.github.retick.state.internal.report.StateTrace;
import io.github.retick.state.internal.words.StateBuffer;
import io.github.retick.state.internal.words.StateLayout;

/** Saves a game's state for one recording, in the {@link StateLayout} of that recording. */
public final class RecordingLayout {
    private final String rulesVersion;
    private StateLayout layout;

    /** The recording is a new one unless it has its starting state. */
    public RecordingLayout(MutableRecording<?> contents, RecordingInfo info) {
        rulesVersion = contents.stateRules(info);
        if (contents.state() == null) {
            contents.setStateLayout(2);
            layout = StateLayout.SECOND;
        } else {
            layout = contents.stateLayout() == 1 ? StateLayout.SECOND_IF_POSSIBLE : StateLayout.SECOND_UNCHECKED;
        }
    }

    /** Hears that new play follows, whose states nothing has checked yet. */
    public void onLive() {
        layout = layout == StateLayout.SECOND_UNCHECKED ? StateLayout.SECOND : layout;
    }

    /** The rules that its states are of. */
    public String rulesVersion() {
        return rulesVersion;
    }

    /** Whether a checksum is always that of what {@link #save} gives, as it may not be in an old recording. */
    public boolean checksumsWhatItSaves() {
        return layout != StateLayout.SECOND_IF_POSSIBLE;
    }

    /** Saves with the names of the values. */
    public NamedState trace(Restorable state) {
        return StateTrace.of(state, layout, rulesVersion);
    }

    /** Saves in order to load again. */
    public StateBuffer save(Restorable state, StateBuffer into) {
        return into.save(state, layout, rulesVersion);
    }

    /** The checksum that the recording has, or would have, for the state as it is now. */
    public int checksum(Restorable state, StateBuffer scratch) {
        return (checksumsWhatItSaves() ? save(state, scratch) : scratch.save(state, StateLayout.FIRST, rulesVersion))
                .checksum();
    }
}
