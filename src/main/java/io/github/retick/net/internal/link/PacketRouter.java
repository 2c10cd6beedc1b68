package io.github.retick.net.internal.link;

import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.ByteReader;
import io.github.retick.net.Transport;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Joins a transport to the links, and counts what passes. The sender's address picks the seat, or else the relay's word. A seat's link
 * gives way only to a new session that has shown itself to be alive: a player who would return, or a spectator.
 */
public final class PacketRouter<A> {
    /** An address that has been heard more lately than this has not changed. */
    private static final long MOVED_AFTER = 250_000_000;

    private final class Seat {
        final int player;
        final boolean relayed;
        A address;

        /** It answers new sessions, and takes over once it is greeted. */
        @Nullable
        Link next;

        Seat(int player, A address, boolean relayed) {
            this.player = player;
            this.address = address;
            this.relayed = relayed;
        }

        @Override
        public String toString() {
            return (relayed ? "the relay " : "") + address;
        }
    }

    private final Transport<A> transport;
    private final @Nullable RelayClient<A> relay;
    private final List<Seat> seats = new ArrayList<>();

    /** The present link of each seat. */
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

    public PacketRouter(Transport<A> transport, PeerAddresses<A> addresses) {
        this.transport = transport;
        PeerAddresses.ViaRelay<A> via = addresses.relay();
        relay = via == null ? null : new RelayClient<>(via, addresses.local(), packet -> send(via.address(), packet));
        for (int player = 0; via != null && player < via.players(); player++) {
            if (player != addresses.local()) {
                seats.add(new Seat(player, via.address(), true));
            }
        }
        addresses.remote().forEach((address, player) -> seats.add(new Seat(player, address, false)));
    }

    /** Starts a session's links, in place of any earlier ones. */
    public void connect(Hello hello) {
        own = hello;
        session = keys.nextInt();
        ending = false;
        links.clear();
        for (Seat seat : seats) {
            seat.next = null;
            links.add(open(seat, seat.player != Hello.SPECTATOR));
        }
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

    /** Gives a remote player another address, or throws {@link IllegalArgumentException}. */
    @SuppressWarnings("unchecked") // The session does not know the type. The transport shows a wrong one where it can.
    public void move(int player, Object address) {
        Seat seat = seats.get(links.indexOf(link(player)));
        if (seat.relayed) {
            throw new IllegalArgumentException(
                    "player " + player + " is reached through the relay, which finds them by itself");
        }
        if (seats.stream().anyMatch(other -> other != seat && other.address.equals(address))) {
            throw new IllegalArgumentException("the address " + address + " is another peer's");
        }
        try {
            transport.sendFailure((A) address);
        } catch (ClassCastException alien) {
            throw new IllegalArgumentException(
                    "a " + address.getClass().getName() + " is no address of this transport", alien);
        }
        seat.address = (A) address;
    }

    /** Says, of some players, that they have not answered, and what is known of the cause. */
    public String describeSilence(Predicate<Link> silent) {
        List<Link> named = new ArrayList<>();
        StringBuilder causes = new StringBuilder();
        for (int i = 0; i < seats.size(); i++) {
            if (seats.get(i).player != Hello.SPECTATOR && silent.test(links.get(i))) {
                named.add(links.get(i));
                causes.append(seats.get(i).relayed ? "" : describeFailure(seats.get(i).address));
            }
        }
        if (own.late() && own.players() > 0 && relay == null) {
            causes.append("; if this peer has a new address, each of the others must be told it with setRemoteAddress");
        }
        if (!own.late() && own.players() > 0 && dropped > 0) {
            causes.append("; to come back to a match that is under way, build the session with rejoin()");
        }
        return "there was no answer from " + named + ", and " + dropped
                + " packets were malformed, or from other addresses or sessions" + causes;
    }

    /**
     * Says that the relay is lost, or returns null. That is said a little early, so that its silence is not taken for that of the players
     * behind it.
     */
    public @Nullable String relayFailure(long timeout, long connectTimeout) {
        if (relay == null) {
            return null;
        }
        long patience = relay.hasAnswered() ? timeout : connectTimeout;
        if (relay.silence(now) <= patience - Math.min(patience / 2, Link.QUIET)) {
            return null;
        }
        return (relay.hasAnswered()
                        ? "this peer has lost the relay at " + relay.address
                        : "there was no answer from the relay at " + relay.address
                                + ", which needs the right key and number of players")
                + describeFailure(relay.address);
    }

    public void receive(long time) {
        now = time;
        for (int i = 0; i < Packets.MAX_PER_UPDATE; i++) {
            // Older Android has this method only on Buffer.
            ((Buffer) buffer).clear();
            A sender = transport.receive(buffer);
            if (sender == null) {
                return;
            }
            boolean used = (relay == null || !sender.equals(relay.address))
                    ? receiveDirect(sender)
                    : relay.receive(buffer, now, this::receiveRelayed);
            dropped += used ? 0 : 1;
        }
    }

    public void flush(long pace, ToLongFunction<Link> advantage, Hearing hearing) {
        for (int i = 0; i < seats.size(); i++) {
            Link next = seats.get(i).next;
            links.get(i).flush(now, pace, advantage.applyAsLong(links.get(i)), hearing);
            if (next != null && !ending) {
                next.flush(now, pace, 0, hearing);
            }
        }
        if (relay != null) {
            relay.flush(now);
        }
    }

    private void receiveRelayed(int player, byte[] bytes, int offset, int length) {
        // The seats of the players come first, in order.
        boolean used = player != own.from()
                && receive(
                        player < own.from() ? player : player - 1,
                        Arrays.copyOfRange(bytes, offset, offset + length),
                        length);
        dropped += used ? 0 : 1;
    }

    private boolean receiveDirect(A sender) {
        for (int i = 0; i < seats.size(); i++) {
            if (seats.get(i).address.equals(sender)) {
                return receive(i, buffer.array(), buffer.position());
            }
        }
        // A router may give a peer another address at any time. Its packets still have the seal of its link.
        for (int i = 0; i < seats.size() && buffer.get(0) != Packets.HELLO; i++) {
            Link link = links.get(i);
            boolean missed =
                    !seats.get(i).relayed && link.isGreeted() && link.isOpen() && link.silence(now) > MOVED_AFTER;
            if (missed && receive(i, buffer.array(), buffer.position())) {
                seats.get(i).address = sender;
                return true;
            }
        }
        return false;
    }

    /** Gives a packet to the seat of an index, and says whether it was of any use. */
    private boolean receive(int seat, byte[] bytes, int length) {
        try {
            if (length == 0 || bytes[0] != Packets.HELLO) {
                return links.get(seat).receive(bytes, length, now);
            }
            ByteReader in = Packets.open(bytes, length, 0);
            in.unsigned();
            return greet(seat, Hello.read(in));
        } catch (BadInput malformed) {
            return false;
        }
    }

    private boolean greet(int seat, Hello other) {
        Link link = links.get(seat);
        Hello known = link.greeting();
        if (known != null && known.session() == other.session()) {
            return known.key() == other.key() && link.receive(other, now);
        }
        boolean founder = link.player >= 0 && !own.late();
        boolean fresh = known == null && link.isOpen();
        if (founder ? !other.late() : fresh || link.player == Hello.ANY_PLAYER) {
            return link.receive(other, now);
        }
        return !ending && (link.player < 0 || other.late()) && greetSuccessor(seat, other);
    }

    private boolean greetSuccessor(int index, Hello other) {
        Seat seat = seats.get(index);
        Link next = seat.next == null ? open(seat, false) : seat.next;
        boolean used = next.receive(other, now);
        seat.next = next.isGreeted() ? null : next;
        if (next.isGreeted()) {
            links.set(index, next).close(0);
        }
        return used;
    }

    private Link open(Seat seat, boolean calls) {
        return new Link(own.to(seat.player, keys.nextInt() | 1, session), seat, calls, now, packet -> {
            if (relay != null && seat.relayed) {
                relay.add(seat.player, packet);
            } else {
                send(seat.address, ByteBuffer.wrap(packet.array(), 0, packet.size()));
            }
        });
    }

    private void send(A address, ByteBuffer packet) {
        bytesSent += packet.remaining();
        transport.send(address, packet);
    }

    private String describeFailure(A address) {
        String cause = transport.sendFailure(address);
        return cause == null ? "" : "; packets cannot be sent to " + address + ": " + cause;
    }
}
