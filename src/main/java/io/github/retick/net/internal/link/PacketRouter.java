package io.github.retick.net.internal.link;

import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.ByteReader;
import io.github.retick.net.Transport;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Joins a transport to the links, and counts what passes. The sender's address picks the seat. A seat's link gives way only to
 * a new session that has shown itself to be alive: a player who would return, or a spectator.
 */
public final class PacketRouter<A> {
    /** So that a flood cannot hold up a frame. */
    private static final int MAX_PACKETS_PER_UPDATE = 1024;

    private final class Seat {
        public final A address;
        public Link link;

        /** It answers new sessions, and takes over once it is greeted. */
        public @Nullable Link next;

        public Seat(A address, int player) {
            this.address = address;
            link = open(address, player, player != Hello.SPECTATOR);
        }
    }

    private final Transport<A> transport;
    private final Map<A, Integer> addresses;
    private final Map<A, Seat> seats = new LinkedHashMap<>();
    private final List<Link> links = new ArrayList<>();
    private final SecureRandom keys = new SecureRandom();

    /** One byte larger than any packet, so that a longer one shows. */
    private final ByteBuffer buffer = ByteBuffer.allocate(Packets.MAX_SIZE + 1);

    private Hello own = Hello.of(false, 0, 0, 0, Collections.emptyList());
private int session;
    private boolean ending;
    private long now;
    private long bytesSent;
    private long dropped;

    /** Takes, for each address, who is there. */
    public PacketRouter(Transport<A> transport, Map<A, Integer> addresses) {
        this.transport = transport;
        this.addresses = addresses;
    }

    /** Starts a session's links, in place of any earlier ones. */
    public void connect(Hello hello) {
own = hello;
session = keys.nextInt();
ending = false;
        links.clear();
        addresses.forEach((address, player) -> {
            Seat seat = new Seat(address, player);
            seats.put(address, seat);
            links.add(seat.link);
        });
    }

    /** The present link of each seat, which keeps its index. */
    public List<Link> links() {
        return links;
    }

    /** The present link to a remote player. */
    public Link link(int player) {
        for (Link link : links) {
            if (player >= 0 && link.player == player) {
                return link;
            }
        }
        throw new IllegalArgumentException("there is no connection to player " + player);
    }

    /** The present link to a remote player, or to a spectator's host if that is, or may be, this player. */
    public Link linkOrHost(int player) {
        for (Link link : links) {
            // A spectator learns its host's number from the greeting.
            Hello greeting = link.greeting();
            if (player >= 0 && link.player == Hello.ANY_PLAYER && (greeting == null || greeting.from() == player)) {
                return link;
            }
        }
        return link(player);
    }

    public long bytesSent() {
        return bytesSent;
    }

    public long dropped() {
        return dropped;
    }

    /** Takes no new session from now on. */
    public void end(boolean refused) {
        ending = true;
        links.forEach(link -> link.becomeShy(refused));
    }


    /** Says, of some players, that they have not answered, and what is known of the cause. */
    public String describeSilence(Predicate<Link> silent) {
        List<Link> named = new ArrayList<>();
        StringBuilder causes = new StringBuilder();
        for (Seat seat : seats.values()) {
            if (seat.link.player != Hello.SPECTATOR && silent.test(seat.link)) {
                named.add(seat.link);
                String cause = transport.sendFailure(seat.address);
                causes.append(cause == null ? "" : "; packets cannot be sent to " + seat.address + ": " + cause);
            }
        }
        return "there was no answer from " + named + ", and " + dropped
                + " packets were malformed, or from other addresses or sessions" + causes;
    }

    public void receive(long time) {
        now = time;
        for (int i = 0; i < MAX_PACKETS_PER_UPDATE; i++) {
            // Older Android has this method only on Buffer.
            ((Buffer) buffer).clear();
            A sender = transport.receive(buffer);
            if (sender == null) {
                return;
            }
            Seat seat = seats.get(sender);
            try {
                if (seat == null || !receive(seat, buffer.array(), buffer.position())) {
                    dropped++;
                }
            } catch (BadInput malformed) {
                dropped++;
            }
        }
    }

    public void flush(long pace, ToLongFunction<Link> advantage, Hearing hearing) {
        for (Seat seat : seats.values()) {
            seat.link.flush(now, pace, advantage.applyAsLong(seat.link), hearing);
            if (seat.next != null && !ending) {
                seat.next.flush(now, pace, 0, hearing);
            }
        }
    }

    private boolean receive(Seat seat, byte[] bytes, int length) throws BadInput {
        if (length == 0 || bytes[0] != Packets.HELLO) {
            return seat.link.receive(bytes, length, now);
        }
        ByteReader in = Packets.open(bytes, length, 0);
        in.unsigned();
        Hello other = Hello.read(in);
        Hello known = seat.link.greeting();
        if (known != null && known.session() == other.session()) {
            return known.key() == other.key() && seat.link.receive(other, now);
        }
        boolean founder = seat.link.player >= 0 && !own.late();
        boolean fresh = known == null && seat.link.isOpen();
        if (founder ? !other.late() : fresh || seat.link.player == Hello.ANY_PLAYER) {
            return seat.link.receive(other, now);
        }
        return !ending && (seat.link.player < 0 || other.late()) && receiveSuccessor(seat, other);
    }

    private boolean receiveSuccessor(Seat seat, Hello other) {
        Link next = seat.next == null ? open(seat.address, seat.link.player, false) : seat.next;
        boolean used = next.receive(other, now);
        seat.next = next.isGreeted() ? null : next;
        if (next.isGreeted()) {
            seat.link.close(0);
            links.set(links.indexOf(seat.link), next);
            seat.link = next;
        }
        return used;
    }

    private Link open(A address, int player, boolean calls) {
        return new Link(own.to(player, keys.nextInt() | 1, session), address, calls, now, packet -> {
            bytesSent += packet.size();
            transport.send(address, ByteBuffer.wrap(packet.array(), 0, packet.size()));
        });
    }
}
