package io.github.retick.format.internal.recording;

import com.fasterxml.jackson.core.JsonParser;
import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.Budget;
import io.github.retick.format.internal.FileKind;
import io.github.retick.format.internal.JsonValues;
import io.github.retick.replay.RecordingInfo;
import io.github.retick.replay.internal.FrozenRecording;
import io.github.retick.replay.internal.MutableRecording;
import io.github.retick.replay.internal.TickLog;
import io.github.retick.state.internal.words.StateLayout;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** What a file says of its recording before the state and the commands. */
public record Head(RecordingInfo info, int players, long origin, long start, long end, boolean complete) {
    public static final FileKind KIND = new FileKind("recording", 3);
    /** What a command takes in a recording, beyond its own object. */
    static final int BYTES_A_COMMAND = 12;

    static final int FIRST_VERSION_WITH_SCHEMA = 3;
    static final int NEWEST_STATE_LAYOUT = StateLayout.TODAY.number();

    /** The rules of its states, if they are not those of its commands. */
    static @Nullable String otherStateRules(FrozenRecording<?> frozen) {
        String rules = frozen.contents().stateRules(frozen.info());
        return frozen.contents().state() == null || rules.equals(frozen.info().rulesVersion()) ? null : rules;
    }

    public static Head of(FrozenRecording<?> frozen) {
        return new Head(
                frozen.info(),
                frozen.playerCount(),
                frozen.contents().origin(),
                frozen.startTick(),
                frozen.endTick(),
                frozen.isComplete());
    }

    /** The recording of a file that breaks off at {@code reached}. */
    static <T> FrozenRecording<T> brokenOff(MutableRecording<T> contents, RecordingInfo info, long reached) {
        contents.setStart(Math.min(contents.start(), reached));
        return contents.freeze(info, reached, null, false);
    }

    /** Reads the tick of something that may stand from {@code first} to the end. */
    long readTick(JsonParser parser, long first) throws IOException {
        long tick = JsonValues.whole(parser, 0, TickLog.MAX_TICK);
        if (tick < first || tick > end) {
            throw new BadInput("tick " + tick + " lies outside the recording, which runs from " + first
                    + " to its \"endTick\", " + end);
        }
        return tick;
    }

    /** Refuses what would make playback run more steps in one call than the limits allow. A header may show it. */
    void checkPlayable(Budget budget) throws BadInput {
        budget.checkLeadIn(start - origin);
        budget.checkTickRate(info.tickRate());
    }

    /** Refuses ticks that are at odds or over the limit. */
    Head checked(Budget budget) throws BadInput {
        if (origin > start || start > end) {
            throw new BadInput("the origin (" + origin + "), the start (" + start + ") and the end (" + end
                    + ") must be in that order");
        }
        budget.checkTicks(end - origin);
        return this;
    }
}
