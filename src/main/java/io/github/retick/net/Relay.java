package io.github.retick.net;

import io.github.retick.net.internal.link.Packets;
import io.github.retick.net.internal.link.PeerAddresses;
import io.github.retick.net.internal.link.RelayFormat;
import io.github.retick.net.internal.rollback.Settings;
import io.github.retick.sim.internal.TickClock;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Passes the packets of one match between its players, so that each needs to reach only this one address. It knows no game, and may
 * run in a player's process or in one of its own.
 *
 * <pre>{@code
 * Relay<InetSocketAddress> relay = Relay.on(UdpTransport.bind(address), 4, key);
 * relay.update(elapsedNanos);   // in any loop; the more often, the less it adds to the ping
 * }</pre>
 *
 * <p>It learns where each player is from packets that prove the key, and follows a player whose address changes. A packet that is
 * forged, or copied and sent again, moves nobody. Whoever lacks the key gets no answer, or one that is shorter than what they sent. It
 * holds one packet for each player, and nothing for anyone else.
 *
 * <p>Whoever has the key can take any seat, and nothing is encrypted. It starts no thread, and is not thread-safe.
 *
 * @param <A> the transport's addresses. Their {@code toString} or {@code hashCode} must tell them apart, and must not change
 */
public final class Relay<A> {
    private final class Seat {
        final RelayFormat.Draft draft = format.newDraft();

        @Nullable
        A address;

        long ticket;

        /** How often it has been taken. A ticket is for one time, so that none can be used again. */
        long moves;

        long heardAt;

        /** Its packets since it was last sent one. */
        int unanswered;
    }

    private final Transport<A> transport;
    private final RelayFormat format;

    /** Signs tickets with a secret that not even the players have. */
    private final RelayFormat tickets = new RelayFormat(new SecureRandom().nextLong(), 0);

    private final RelayFormat.Draft answer;
    private final List<Seat> seats = new ArrayList<>();

    /** One byte larger than any packet, so that a longer one shows. */
    private final ByteBuffer buffer = ByteBuffer.allocate(Packets.MAX_SIZE + 1);

    private long now;
    private long dropped;

    private Relay(Transport<A> transport, int players, long key) {
        this.transport = transport;
        format = new RelayFormat(key, players);
        answer = format.newDraft();
        while (seats.size() < players) {
            seats.add(new Seat());
        }
    }

    /**
     * Makes a relay, which does nothing until its first update.
     *
     * @param transport is its own, and not a session's too. It is never closed
     * @param key a secret that the lobby gives to the players: a new one for each match, from a {@code SecureRandom}
     * @throws IllegalArgumentException unless there are from 2 to 8 players
     */
    public static <A> Relay<A> on(Transport<A> transport, int players, long key) {
        return new Relay<>(Objects.requireNonNull(transport, "transport"), PeerAddresses.checkCount(players), key);
    }

    /**
     * Passes on what has come. All that is for one player goes in as few packets as will hold it.
     *
     * @throws IllegalArgumentException if the time is negative
     */
    public void update(long elapsedNanos) {
        TickClock.checkElapsed(elapsedNanos);
        now += Math.min(elapsedNanos, Settings.MAX_TIMEOUT_NANOS);
        for (int i = 0; i < Packets.MAX_PER_UPDATE; i++) {
            // Older Android has this method only on Buffer.
            ((Buffer) buffer).clear();
            A sender = transport.receive(buffer);
            if (sender == null) {
                break;
            }
            dropped += receive(sender) ? 0 : 1;
        }
        for (Seat seat : seats) {
            // A player must be able to tell silent peers from a silent relay.
            if (!seat.draft.isEmpty() || seat.unanswered > 1) {
                send(seat);
            }
        }
    }

    /**
     * The time since a player was last heard, or {@code Long.MAX_VALUE} if they never were. A session sends ten packets a second or
     * more until it is over, so the relay has done its work once all have been silent for longer than their timeout.
     *
     * @throws IllegalArgumentException if the match has no such player
     */
    public long silenceNanos(int player) {
        Seat seat = seats.get(PeerAddresses.within(player, 0, seats.size() - 1, "a player"));
        return seat.address == null ? Long.MAX_VALUE : now - seat.heardAt;
    }

    /** How many packets were malformed, lacked the key, or came from an address that had yet to prove itself. */
    public long droppedPackets() {
        return dropped;
    }

    private boolean receive(A sender) {
        int player = format.isSealed(buffer, RelayFormat.UP, RelayFormat.UP_HEAD, 0) ? buffer.get(1) : -1;
        if (player < 0 || player >= seats.size()) {
            return false;
        }
        Seat seat = seats.get(player);
        long shown = buffer.getLong(2);
        if (!sender.equals(seat.address) || shown != seat.ticket) {
            // This may be a copy. Only one who hears at that address, and has the key, can come back with its ticket.
            byte[] place = (player + " " + sender.hashCode() + " " + sender).getBytes(StandardCharsets.UTF_8);
            long ticket = tickets.sign(seat.moves, place, place.length);
            if (shown != ticket) {
                answer.head().put(RelayFormat.TICKET).putLong(ticket);
                transport.send(sender, answer.finish(shown));
                return false;
            }
            seat.address = sender;
            seat.ticket = ticket;
            seat.moves++;
        }
        seat.heardAt = now;
        seat.unanswered++;
        return RelayFormat.unpack(buffer, RelayFormat.UP_HEAD, seats.size(), (to, bytes, offset, length) -> {
            Seat receiver = seats.get(to);
            if (to != player && receiver.address != null) {
                if (!receiver.draft.hasRoomFor(length)) {
                    send(receiver);
                }
                begin(receiver);
                receiver.draft.add(player, bytes, offset, length);
            }
        });
    }

    private void begin(Seat seat) {
        if (seat.draft.isEmpty()) {
            seat.draft.head().put(RelayFormat.DOWN);
        }
    }

    private void send(Seat seat) {
        begin(seat);
        seat.unanswered = 0;
        transport.send(Objects.requireNonNull(seat.address), seat.draft.finish(seat.ticket));
    }
}
