package io.github.retick.benchmarks;

import io.github.retick.net.Transport;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Joins peers 0 and 1 in memory, with a delay that is counted in frames. */
final class Cable {
    static final long FRAME_NANOS = 16_666_667;

    private record Packet(long due, byte[] bytes) {}

    private final List<Queue<Packet>> towards = List.of(new ArrayDeque<>(), new ArrayDeque<>());
    private final int delay;
    long frame;

    Cable(int delay) {
        this.delay = delay;
    }

    Transport<Integer> end(int peer) {
        return new Transport<>() {
            @Override
            public void send(Integer to, ByteBuffer packet) {
                byte[] bytes = new byte[packet.remaining()];
                packet.get(bytes);
                towards.get(to).add(new Packet(frame + delay, bytes));
            }

            @Override
            public @Nullable Integer receive(ByteBuffer into) {
                Packet next = towards.get(peer).peek();
                if (next == null || next.due > frame) {
                    return null;
                }
                into.put(towards.get(peer).remove().bytes);
                return 1 - peer;
            }
        };
    }
}
