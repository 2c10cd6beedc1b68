package io.github.retick.examples.relay;

import io.github.retick.examples.Arguments;
import io.github.retick.net.Relay;
import io.github.retick.net.UdpTransport;
import java.io.IOException;
import java.io.PrintStream;
import java.net.InetSocketAddress;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** A relay in a process of its own, for one match of any game. It stops once nobody has been heard for a while. */
public final class RelayDemo {
    /** Only this machine can reach it. */
    public static final InetSocketAddress LOOPBACK = new InetSocketAddress("127.0.0.1", 0);

    private RelayDemo() {}

    public static int run(Arguments arguments, PrintStream out) throws IOException {
        InetSocketAddress address =
                arguments.option("--listen", Invitation::address).orElse(LOOPBACK);
        int players = arguments.option("--players", Integer::parseInt).orElse(2);
        long key = arguments
                .option("--key", word -> Long.parseUnsignedLong(word, 16))
                .orElseGet(Invitation::newKey);
        int idleSeconds = arguments.option("--idle", Integer::parseInt).orElse(120);
        arguments.end();
        if (players < 2 || players > 8 || idleSeconds < 1) {
            throw new Arguments.UsageException("the players must be from 2 to 8, and the idle seconds at least 1");
        }
        try (UdpTransport udp = UdpTransport.bind(address)) {
            Relay<InetSocketAddress> relay = Relay.on(udp, players, key);
            out.println("relaying for " + players + " players at " + new Invitation(udp.localAddress(), key));
            boolean[] seen = new boolean[players];
            long start = System.nanoTime();
            long silence = 0;
            for (long last = start; silence < TimeUnit.SECONDS.toNanos(idleSeconds); LockSupport.parkNanos(1_000_000)) {
                long now = System.nanoTime();
                relay.update(now - last);
                last = now;
                silence = now - start;
                for (int player = 0; player < players; player++) {
                    silence = Math.min(silence, relay.silenceNanos(player));
                    if (!seen[player] && relay.silenceNanos(player) != Long.MAX_VALUE) {
                        seen[player] = true;
                        out.println("player " + player + " has come");
                    }
                }
            }
            out.println("nobody has been heard for " + idleSeconds + " s; " + relay.droppedPackets()
                    + " packets were dropped");
        }
        return 0;
    }
}
