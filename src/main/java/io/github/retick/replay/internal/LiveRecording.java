package io.github.retick.replay.internal;

import io.github.retick.command.Subscription;
import io.github.retick.replay.RecordingInfo;

/** A recording that a recorder or a match is making, as a journal sees it. */
public interface LiveRecording {
    RecordingInfo info();

    /** Tells the observer what there is so far, and then of every change. */
    Subscription observe(RecordingObserver observer);
}
