package io.github.retick.replay.internal;

import io.github.retick.command.ICommand;
import io.github.retick.replay.Recording;
import io.github.retick.state.internal.delta.ChainedState;
import io.github.retick.state.internal.types.StateSchema;
import org.jspecify.annotations.Nullable;

/**
 * Hears of every change to a live recording, before any listener of the game does, as a journal must. Only {@link #onAttach} and
 * {@link #check} may throw, and no method may call the recorder.
 */
public interface RecordingObserver {
    /** Gives what has been recorded so far, with the commands of the present tick as its tail. It comes again, and must not throw, when a match starts over from a state that was sent. */
    void onAttach(FrozenRecording<?> soFar);

    /** Throws to refuse a command that it could not keep. The target is given if the command must hold none of its objects. */
    void check(ICommand<?> command, @Nullable Object target);

    /** It has run on the present tick. */
    void onCommand(int player, ICommand<?> command);

    /** The present tick has got these. They are told before the command or the step that has asked for them. */
    void onAnswers(Answers answers);

    void onMarker(long tick, String name);

    void onDesync(Recording.Desync desync);

    /** The schema is the recording's, with all that this state uses. */
    void onChecksum(long tick, int checksum, StateSchema schema);

    /** Its checksum has just been told. */
    void onSeekPoint(ChainedState point);

    /** A live step has made state {@code tick}. */
    void onStep(long tick);

    /** All that followed state {@code tick} has been dropped. */
    void onRewind(long tick);

    void onEnd(FrozenRecording<?> whole);
}
