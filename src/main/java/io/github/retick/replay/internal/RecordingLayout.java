package io.github.retick.replay.internal;

import io.github.retick.replay.RecordingInfo;
import io.github.retick.state.Restorable;
import io.github.retick.state.internal.report.NamedState;
import io.github.retick.state.internal.report.StateTrace;
import io.github.retick.state.internal.report.TracedCapture;
import io.github.retick.state.internal.report.TracedField;
import io.github.retick.state.internal.types.SchemaChanges;
import io.github.retick.state.internal.types.SchemaLog;
import io.github.retick.state.internal.words.LoadableState;
import io.github.retick.state.internal.words.StateBuffer;
import io.github.retick.state.internal.words.StateLayout;
import java.util.Objects;
import java.util.function.Function;

/** Saves a game's state for one recording, in the {@link StateLayout} of that recording. */
public final class RecordingLayout {
    private final String rulesVersion;
    private final MutableRecording<?> contents;
    private final SchemaLog log;
    private StateLayout layout;

    /** The recording is a new one unless it has its starting state. */
    public RecordingLayout(MutableRecording<?> contents, RecordingInfo info) {
        rulesVersion = contents.stateRules(info);
        this.contents = contents;
        log = new SchemaLog(contents.schema());
        if (contents.state() == null) {
            layout = StateLayout.TODAY;
            contents.setStateLayout(layout.number());
        } else if (contents.stateLayout() == 1) {
            layout = new StateLayout(2, StateLayout.Check.FALL_BACK);
        } else {
            layout = new StateLayout(contents.stateLayout(), StateLayout.Check.NONE);
        }
    }

    /** Hears that new play follows, whose states nothing has checked yet. */
    public void onLive() {
        layout = layout.check() == StateLayout.Check.NONE ? layout.with(StateLayout.Check.STRICT) : layout;
    }

    /** The rules that its states are of. */
    public String rulesVersion() {
        return rulesVersion;
    }

    /** Whether the checksum is that of a save's own words. It is not in the oldest recordings, or after a patch. */
    public boolean checksumsWhatItHasSaved(StateBuffer saved) {
        return layout.check() != StateLayout.Check.FALL_BACK && !saved.isPatched();
    }

    /** Prepares words that have come from the recording. */
    public LoadableState describe(LoadableState words, LoadableState.Purpose purpose) {
        return words.under(rulesVersion).describedBy(contents.schema()).withPurpose(purpose);
    }

    /** How the classes of a save differ from those that the recording was made with. */
    public SchemaChanges changesIn(StateBuffer saved) {
        SchemaChanges changes = new SchemaChanges();
        saved.objects().compare(contents.schema(), changes);
        return changes;
    }

    /** Gives what names words that have the recording's own types. The state must have a capture. */
    public Function<int[], NamedState> namingBySchema(Restorable state) {
        TracedCapture capture = trace(state).fields().stream()
                .map(TracedField::capture)
                .filter(Objects::nonNull)
                .iterator()
                .next();
        return words -> Objects.requireNonNull(capture).nameOther(words, contents.schema());
    }

    /** Saves with the names of the values. */
    public NamedState trace(Restorable state) {
        return StateTrace.of(state, layout, rulesVersion);
    }

    /** Saves in order to load again, and adds any new types to the recording's schema. */
    public StateBuffer save(Restorable state, StateBuffer into) {
        into.save(state, layout, rulesVersion, contents.schema(), false);
        if (!into.objects().isEmpty()) {
            into.objects().describeTo(log);
            contents.setSchema(log.schema());
        }
        return into;
    }

    /** Saves a world that is in another state than this recording's, only to put it back. */
    public StateBuffer backUp(Restorable state, StateBuffer into) {
        return into.save(state, layout.with(StateLayout.Check.FALL_BACK));
    }

    /** Saves as the recording's checksums have it, where that is not what {@link #save} gives. The words serve only to compare. */
    public StateBuffer saveAsChecksummed(Restorable state, StateBuffer scratch) {
        return scratch.save(
                state,
                layout.check() == StateLayout.Check.FALL_BACK ? StateLayout.FIRST : layout,
                rulesVersion,
                contents.schema(),
                true);
    }

    /** The checksum that the recording has, or would have, for the state as it is now. */
    public int checksum(Restorable state, StateBuffer scratch) {
        return (checksumsWhatItHasSaved(save(state, scratch)) ? scratch : saveAsChecksummed(state, scratch)).checksum();
    }
}
