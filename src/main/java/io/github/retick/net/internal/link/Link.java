package io.github.retick.net.internal.link;

import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.ByteReader;
import io.github.retick.format.internal.ByteSink;
import io.github.retick.internal.Warnings;
import io.github.retick.net.PeerSession;
import java.io.IOException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The connection to one session of one peer: a handshake, and then an ordered stream of messages in each direction. Only a
 * greeting that answers this link's own counts, so what earlier sessions have left in the transport does no harm.
 */
public final class Link {
    private enum State {
        /** Nothing that fits has come. */
        CALLING,
        /** The other side's key is known. */
        GREETED,
        /** The other side is known to have this side's key too. */
        ESTABLISHED,
        /** This side has stopped listening, and says so when it is asked. */
        CLOSED,
        CLOSED_BY_PEER
    }

    /** Which new sessions on the other side it answers. */
    private enum Welcomes {
        ANY,
        /** Its own session is ending, and must not be taken for the other side of a new one. So only a first, and only one that fits. */
        FIRST_THAT_FITS,
        /** The same, but it has refused a peer, and may yet tell why. */
        FIRST
    }

    private static final long MILLI = 1_000_000;
    static final long KEEP_ALIVE = 100 * MILLI;

    /** A link that has been silent for so long is in trouble. */
    public static final long QUIET = 5 * KEEP_ALIVE;

    /** For so long, a closed link says so unasked. */
    private static final long FAREWELL = 1000 * MILLI;

    /** The player at the other end, {@link Hello#SPECTATOR} or {@link Hello#ANY_PLAYER}. */
    public final int player;

    public final DataStream stream = new DataStream();

    private final Hello hello;
    private final Object address;
    private final Consumer<ByteSink> sender;
    private final ByteSink packet = new ByteSink();

    private State state = State.CALLING;
    private @Nullable Hello greeting;
    private @Nullable String conflict;
    private int heardKey;

    /** With whom the side that closed the link plays on. */
    private int group;

    private boolean calls;
    private Welcomes welcomes = Welcomes.ANY;
    private boolean owesHello;
    private boolean owesAnswer;

    /** Whether anything has come since the last flush. */
    private boolean prompted;

    private long now;
    private long heardAt;
    private long closedAt;
    private long sentAt;

    /** Unless it {@code calls}, it greets only in answer. */
    public Link(Hello hello, Object address, boolean calls, long now, Consumer<ByteSink> sender) {
        this.hello = hello;
        this.calls = calls;
        this.now = now;
        this.sender = sender;
        heardAt = now;
        sentAt = now - KEEP_ALIVE;
        player = hello.to();
        this.address = address;
    }

    /** The other side's greeting, once one has come that fits. */
    public @Nullable Hello greeting() {
        return greeting;
    }

    public boolean isGreeted() {
        return greeting != null;
    }

    /** How the other side's last greeting was at odds with this side's. */
    public @Nullable String conflict() {
        return conflict;
    }

    public boolean isOpen() {
        return state != State.CLOSED && state != State.CLOSED_BY_PEER;
    }

    public boolean isClosedByPeer() {
        return state == State.CLOSED_BY_PEER;
    }

    public int group() {
        return group;
    }

    /** The time since anything valid came, or since the link was made. */
    public long silence(long time) {
        return time - heardAt;
    }

    /** The smoothed round trip, or 0 before it is known. On a link that has fallen silent, it is at least that silence. */
    public long pingNanos(long time) {
        long ping = stream.timing.pingNanos();
        return isGreeted() && silence(time) > QUIET ? Math.max(ping, silence(time)) : ping;
    }

    public long backlog() {
        return stream.outbox.backlog();
    }

    public void send(Message.Kind kind, ByteSink body) {
        if (isOpen()) {
            stream.outbox.add(kind, body);
        }
    }

    /** Returns the next message, or null if there is none yet, or the link is closed. */
    public @Nullable Message next() throws BadInput {
        return isOpen() ? stream.inbox.next() : null;
    }

    public void stopCalling() {
        calls = false;
    }

    /** The session is ending, and must not be taken for the other side of a new one. It may yet tell why it refused. */
    void becomeShy(boolean refused) {
        welcomes = refused ? Welcomes.FIRST : Welcomes.FIRST_THAT_FITS;
    }

    /** Stops listening, and tells the other side with which players this one plays on; with none, if that side is at fault. */
    public void close(int remaining) {
        if (state != State.CLOSED) {
            state = State.CLOSED;
            group = remaining;
            closedAt = now;
            owesAnswer = true;
            welcomes = welcomes == Welcomes.ANY ? Welcomes.FIRST_THAT_FITS : welcomes;
            stream.outbox.clear();
        }
    }

    public boolean isClosedHere() {
        return state == State.CLOSED;
    }

    /** Closes the link to a peer that has sent what no honest one would. */
    public void punish(IOException violation) {
        Warnings.log(PeerSession.class, "Dropping " + this + ", which broke the protocol: " + violation.getMessage());
        close(0);
    }

    /** Takes a greeting, and says whether it was of any use. */
    public boolean receive(Hello other, long time) {
        String odds = hello.conflictWith(other);
        boolean stranger = other.key() != heardKey
                && welcomes != Welcomes.ANY
                && (heardKey != 0 || (odds != null && welcomes == Welcomes.FIRST_THAT_FITS));
        if (state == State.ESTABLISHED || state == State.CLOSED_BY_PEER || stranger) {
            return false;
        }
        if (other.key() != heardKey || (odds == null && greeting == null && other.answers(hello))) {
            // Progress is answered at once.
            sentAt = time - KEEP_ALIVE;
        }
        heardKey = other.key();
        owesHello = true;
        prompted = true;
        owesAnswer = true;
        if (other.answers(hello)) {
            conflict = odds;
            if (odds == null) {
                // A peer that goes on greeting does not hear this one, and cannot say so in any other way.
                heardAt = greeting != null && greeting.key() == other.key() ? heardAt : time;
                greeting = other;
                state = state == State.CALLING ? State.GREETED : state;
            }
        }
        return true;
    }

    /** Takes any other datagram. Returns false if it was stale, and throws if it was malformed; either way it is dropped. */
    public boolean receive(byte[] bytes, int length, long time) throws BadInput {
        ByteReader in = Packets.open(bytes, length, hello.key());
        int kind = (int) in.unsigned();
        prompted = true;
        if (!isOpen() || greeting == null) {
            owesAnswer |= kind != Packets.CLOSED;
            return false;
        }
        if (kind == Packets.CLOSED) {
            group = PlayerSets.read(in);
            state = State.CLOSED_BY_PEER;
            stream.outbox.clear();
            return true;
        }
        boolean news = stream.read(kind, in, time);
        state = State.ESTABLISHED;
        heardKey = greeting.key();
        heardAt = time;
        return news;
    }

    /**
     * Sends what is due.
     *
     * @param pace how long to wait before repeating, or acknowledging with nothing new to say
     * @param advantage how many ticks this side is ahead of the other's frames
     */
    public void flush(long time, long pace, long advantage, Hearing hearing) {
        // While the game's clock is paused, nothing falls due by time. The other side's packets then set the pace.
        boolean due = prompted && time == now;
        prompted = false;
        now = time;
        due |= now - sentAt >= (owesAnswer || (isOpen() && stream.isEager()) ? pace : KEEP_ALIVE);
        if (due
                && state != State.ESTABLISHED
                && (owesHello || state == State.GREETED || (state == State.CALLING && calls))) {
            hello.write(packet.clear().unsigned(Packets.HELLO), heardKey);
            emit(0);
        }
        if (greeting != null && isOpen() && (due || state == State.ESTABLISHED)) {
            stream.begin(now, pace, due);
            while (stream.write(packet.clear(), advantage, hearing)) {
                emit(greeting.key());
                sentAt = now;
            }
        } else if (greeting != null && due && state == State.CLOSED && (owesAnswer || now - closedAt < FAREWELL)) {
            packet.clear().unsigned(Packets.CLOSED).unsigned(group);
            emit(greeting.key());
        }
        if (due) {
            owesHello = false;
            owesAnswer = false;
            sentAt = now;
        }
    }

    @Override
    public String toString() {
        return Hello.name(player) + " at " + address;
    }

    private void emit(int key) {
        Packets.seal(packet, key);
        sender.accept(packet);
    }
}
