import org.jspecify.annotations.NullMarked;

/**
 * Undo, input history, exact replays, time rewind, ghosts and online play for any game loop. The library starts no
 * thread and reads no clock.
 *
 * <p>Start at {@link io.github.retick.undo.Invoker} for undo, {@link io.github.retick.replay.Recorder} for replays and rewind, {@link
 * io.github.retick.keyframe.KeyframeRecorder} for native physics, or {@link io.github.retick.net.PeerSession} for online play.
 */
@NullMarked
@SuppressWarnings("module") // The libGDX artifact is built after this one.
module io.github.retick {
    requires transitive com.fasterxml.jackson.databind;
    requires jdk.unsupported;
    requires org.slf4j;
    requires static org.jspecify;

    exports io.github.retick.command;
    exports io.github.retick.format;
    exports io.github.retick.input;
    exports io.github.retick.keyframe;
    exports io.github.retick.net;
    exports io.github.retick.playtest;
    exports io.github.retick.queue;
    exports io.github.retick.replay;
    exports io.github.retick.sim;
    exports io.github.retick.state;
    exports io.github.retick.undo;
    exports io.github.retick.state.internal.capture.classfile to
            io.github.retick.libgdx;
}
