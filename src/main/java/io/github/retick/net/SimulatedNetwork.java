package io.github.retick.net;

import io.github.retick.sim.internal.TickClock;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A network in memory, on which a game can test itself under lag, loss and cuts. It has a clock of its own, so a long match takes
 * a moment, and the same seed gives the same trouble. It starts as a perfect network, and may be changed at any time.
 *
 * <pre>{@code
 * SimulatedNetwork network = new SimulatedNetwork(seed);
 * network.setLatency(Duration.ofMillis(80));
 * PeerSession.builder(game, info, codec, network.transport(0)).localPlayer(0).remotePlayer(1, 1);
 * network.update(frameNanos);   // on each frame, beside each session's update
 * }</pre>
 *
 * <p>An address is any number. A method throws {@link IllegalArgumentException} for a value that is out of range. Not
 * thread-safe: use it and its transports from one thread.
 */
public final class SimulatedNetwork {
    /** Sees each packet as it is sent, and may lose it. */
    @FunctionalInterface
    public interface Filter {
        /** Says whether a packet goes on its way. The bytes are the filter's own copy. */
        boolean passes(int from, int to, byte[] packet);
    }

    /** As with a socket, what an address has no room for is lost. */
    private static final int MAX_WAITING = 8192;

    @SuppressWarnings("ArrayRecordComponent") // Packets are never compared.
    private record Packet(long due, long serial, int from, byte[] bytes) {}

    private final class Host implements Transport<Integer> {
        final int name;
        final Set<Integer> cutTo = new HashSet<>();
        final PriorityQueue<Packet> waiting =
                new PriorityQueue<>(Comparator.comparingLong(Packet::due).thenComparingLong(Packet::serial));
        int address;
        boolean isolated;
        long extraLatency;
        long busyUntil;

        Host(int name) {
            this.name = name;
            address = name;
        }

        @Override
        public void send(Integer to, ByteBuffer packet) {
            byte[] bytes = new byte[packet.remaining()];
            packet.get(bytes);
            Host receiver = moved.containsKey(to) ? moved.get(to) : host(to);
            if (receiver.address == to) {
                carry(this, receiver, bytes);
            }
        }

        @Override
        public @Nullable Integer receive(ByteBuffer into) {
            Packet next = waiting.peek();
            if (next == null || next.due > now) {
                return null;
            }
            into.put(waiting.remove().bytes, 0, Math.min(next.bytes.length, into.remaining()));
            return next.from;
        }
    }

    private final Random random;
    private final Map<Integer, Host> hosts = new HashMap<>();

    /** By each address that they have moved to. */
    private final Map<Integer, Host> moved = new HashMap<>();

    private @Nullable Filter filter;
    private long now;
    private long serial;
    private long latency;
    private long jitter;
    private long uplink;
    private double loss;
    private double duplication;

    /** Makes a perfect network. The seed decides which packets are late, lost or doubled. */
    public SimulatedNetwork(long seed) {
        random = new Random(seed);
    }

    /** Returns the transport at an address, which is the same each time. */
    public Transport<Integer> transport(int address) {
        return host(address);
    }

    /** Lets time pass. A packet can be received once its time has come. */
    public void update(long elapsedNanos) {
        TickClock.checkElapsed(elapsedNanos);
        now += elapsedNanos;
    }

    /** The time that has passed, in all. */
    public long elapsedNanos() {
        return now;
    }

    /** Sets the least time that a packet takes, which is half the ping. */
    public void setLatency(Duration oneWay) {
        latency = nanos(oneWay, "the latency");
    }

    /** Sets how much longer every packet to or from one address takes, as for a player who is far from the rest. */
    public void setExtraLatency(int address, Duration oneWay) {
        host(address).extraLatency = nanos(oneWay, "the latency");
    }

    /** Adds a random time of up to {@code most} to each packet, so that some overtake others. */
    public void setJitter(Duration most) {
        jitter = nanos(most, "the jitter");
    }

    /** Sets the share of packets that are lost, from 0 to 1. */
    public void setLoss(double share) {
        loss = share(share, "the loss");
    }

    /** Sets the share of packets that come twice, from 0 to 1. */
    public void setDuplication(double share) {
        duplication = share(share, "the duplication");
    }

    /** Sets the bytes a second that each address can send, or 0 for any number. The rest wait in a queue. */
    public void setUplink(long bytesPerSecond) {
        if (bytesPerSecond < 0) {
            throw new IllegalArgumentException("the uplink must not be negative, but is " + bytesPerSecond);
        }
        uplink = bytesPerSecond;
    }

    /** Loses all that one address sends to another, until {@link #heal}. The way back stays open. */
    public void cut(int from, int to) {
        host(from).cutTo.add(to);
    }

    /** Loses all that is sent to or from an address, until {@link #heal}. */
    public void isolate(int address) {
        host(address).isolated = true;
    }

    /** Takes back every {@link #cut} and {@link #isolate}. */
    public void heal() {
        for (Host host : hosts.values()) {
            host.cutTo.clear();
            host.isolated = false;
        }
    }

    /**
     * Gives the transport that was made for {@code address} another one, as a home router may. Its packets now come from there, and
     * those for its earlier address are lost. This network's methods, and its filter, still know it by the first.
     *
     * @throws IllegalArgumentException if the new address has been used before
     */
    public void move(int address, int newAddress) {
        Host host = host(address);
        if (hosts.containsKey(newAddress) || moved.containsKey(newAddress)) {
            throw new IllegalArgumentException("the address " + newAddress + " has been used before");
        }
        host.address = newAddress;
        moved.put(newAddress, host);
    }

    /** Shows every packet to a filter, to count them or to lose chosen ones. Null removes it. */
    public void setFilter(@Nullable Filter filter) {
        this.filter = filter;
    }

    private Host host(int name) {
        return moved.containsKey(name) ? moved.get(name) : hosts.computeIfAbsent(name, Host::new);
    }

    private void carry(Host from, Host to, byte[] bytes) {
        boolean passes = (filter == null || filter.passes(from.name, to.name, bytes.clone()))
                && !from.isolated
                && !to.isolated
                && !from.cutTo.contains(to.name);
        for (int copies = random.nextDouble() < duplication ? 2 : 1; copies > 0; copies--) {
            if (random.nextDouble() >= loss && passes && to.waiting.size() < MAX_WAITING) {
                from.busyUntil =
                        uplink == 0 ? now : Math.max(now, from.busyUntil) + bytes.length * 1_000_000_000L / uplink;
                long way = latency + from.extraLatency + to.extraLatency + (long) (random.nextDouble() * jitter);
                to.waiting.add(new Packet(from.busyUntil + way, serial++, from.address, bytes));
            }
        }
    }

    private static long nanos(Duration time, String what) {
        if (time.isNegative() || time.compareTo(Duration.ofDays(1)) > 0) {
            throw new IllegalArgumentException(what + " must be from 0 to a day, but is " + time);
        }
        return time.toNanos();
    }

    private static double share(double share, String what) {
        if (!(share >= 0 && share <= 1)) {
            throw new IllegalArgumentException(what + " must be from 0 to 1, but is " + share);
        }
        return share;
    }
}
