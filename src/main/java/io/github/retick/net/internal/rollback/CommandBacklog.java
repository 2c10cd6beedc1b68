package io.github.retick.net.internal.rollback;

import io.github.retick.command.ICommand;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The local player's commands that no frame has taken yet. */
public final class CommandBacklog<T> {
    private static final int MAX_BYTES = 4 << 20;

    /** What a command counts for beyond its bytes, so that tiny ones are bounded too. */
    private static final int OVERHEAD = 32;

    private final InputFrameCodec<T> frames;
    private final ArrayDeque<InputFrame<T>> waiting = new ArrayDeque<>();
    private final List<InputFrame<T>> taken = new ArrayList<>();
    private int bytes;

    public CommandBacklog(InputFrameCodec<T> frames) {
        this.frames = frames;
    }

    public boolean isEmpty() {
        return waiting.isEmpty();
    }

    /** Returns false if it is full, and throws {@link IllegalArgumentException} for a command that cannot be sent. */
    public boolean add(ICommand<? super T> command) {
        InputFrame<T> frame = frames.of(command);
        boolean fits = bytes + frame.bytes.length + OVERHEAD <= MAX_BYTES;
        if (fits) {
            waiting.add(frame);
            bytes += frame.bytes.length + OVERHEAD;
        }
        return fits;
    }

    /** Makes the next frame, of as many as fit, and at least one. */
    public InputFrame<T> take(InputFrame.@Nullable Admission admission) {
        taken.clear();
        int size = 0;
        while (!waiting.isEmpty() && (size == 0 || size + waiting.getFirst().bytes.length <= InputFrame.USUAL_BYTES)) {
            size += waiting.getFirst().bytes.length;
            taken.add(waiting.removeFirst());
        }
        bytes -= size + OVERHEAD * taken.size();
        return frames.join(admission, taken);
    }
}
