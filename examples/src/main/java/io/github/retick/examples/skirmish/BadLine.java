package io.github.retick.examples.skirmish;

import io.github.retick.net.Transport;
import io.github.retick.net.UdpTransport;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A socket that delays and loses some of what it sends, as a bad network would, and counts the packets. */
final class BadLine implements Transport<InetSocketAddress> {
    private record Letter(long due, InetSocketAddress to, ByteBuffer packet) {}

    private final UdpTransport udp;
    private final long lagNanos;
    private final double loss;
    private final Random random = new Random();
    private final Queue<Letter> held = new ArrayDeque<>();
    long packets;

    BadLine(UdpTransport udp, int lagMillis, double loss) {
        this.udp = udp;
        this.loss = loss;
        lagNanos = TimeUnit.MILLISECONDS.toNanos(lagMillis);
    }

    @Override
    public void send(InetSocketAddress to, ByteBuffer packet) {
        packets++;
        if (random.nextDouble() >= loss) {
            held.add(new Letter(
                    System.nanoTime() + lagNanos,
                    to,
                    ByteBuffer.allocate(packet.remaining()).put(packet).flip()));
        }
        release();
    }

    @Override
    public @Nullable InetSocketAddress receive(ByteBuffer into) {
        release();
        return udp.receive(into);
    }

    @Override
    public @Nullable String sendFailure(InetSocketAddress to) {
        return udp.sendFailure(to);
    }

    private void release() {
        while (!held.isEmpty() && held.element().due - System.nanoTime() <= 0) {
            udp.send(held.element().to, held.remove().packet);
        }
    }
}
