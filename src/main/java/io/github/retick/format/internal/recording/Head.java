package io.github.retick.format.internal.recording;

import com.fasterxml.jackson.core.JsonParser;
import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.Budget;
import io.github.retick.format.internal.FileKind;
import io.github.retick.format.internal.JsonValues;
import io.github.retick.replay.RecordingInfo;
import io.github.retick.replay.internal.Reel;
import io.github.retick.replay.internal.Tape;
import io.github.retick.replay.internal.TickLog;
import java.io.IOException;

/** What a file says of its recording before the state and the commands. */
public record Head(RecordingInfo info, int players, long origin, long start, long end, boolean complete) {
    public static final FileKind KIND = new FileKind("recording", 1);
    /** What a command takes in a recording, beyond its own object. */
    static final int BYTES_A_COMMAND = 12;

    static Head of(Tape<?> tape) {
        return new Head(
                tape.info(),
                tape.playerCount(),
                tape.reel().origin(),
                tape.startTick(),
                tape.endTick(),
                tape.isComplete());
    }

    /** The recording of the ticks before {@code reached}, for a file that breaks off there. */
    static <T> Tape<T> wholeTicks(Reel<T> reel, RecordingInfo info, long reached) {
        reel.rewindTo(reached);
        reel.setStart(Math.min(reel.start(), reached));
        return reel.toTape(info, reached, null, false);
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
