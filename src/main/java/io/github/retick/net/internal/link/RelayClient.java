package io.github.retick.net.internal.link;

import io.github.retick.format.internal.ByteSink;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.function.Consumer;

/** A player's side of a relay. What the links send in one update goes as one datagram, or as few as will hold it. */
final class RelayClient<A> {
    final A address;
    private final int local;
    private final int players;
    private final RelayFormat format;
    private final RelayFormat.Draft draft;
    private final Consumer<ByteBuffer> sender;

    /** A wrong one at first, which the relay answers with the right one. */
    private long ticket = new SecureRandom().nextLong();

    private boolean owesPacket = true;
    private boolean answered;
    private long heardAt;
    private long sentAt;
    private long flushedAt;

    /** The updates in which no time has passed, since the relay was last heard. */
    private long standstills;

    RelayClient(PeerAddresses.ViaRelay<A> relay, int local, Consumer<ByteBuffer> sender) {
        this.local = local;
        this.sender = sender;
        address = relay.address();
        players = relay.players();
        format = new RelayFormat(relay.key(), players);
        draft = format.newDraft();
    }

    boolean hasAnswered() {
        return answered;
    }

    long silence(long now) {
        return now - heardAt;
    }

    /** Takes a datagram from the relay's address, and says whether it was the relay's. */
    boolean receive(ByteBuffer packet, long now, RelayFormat.Entries entries) {
        if (format.isSealed(packet, RelayFormat.TICKET, 1 + Long.BYTES, ticket)) {
            ticket = packet.getLong(1);
            owesPacket = true;
            return true;
        }
        if (!format.isSealed(packet, RelayFormat.DOWN, 1, ticket)) {
            return false;
        }
        answered = true;
        standstills = 0;
        heardAt = now;
        return RelayFormat.unpack(packet, 1, players, entries);
    }

    void add(int to, ByteSink packet) {
        if (!draft.hasRoomFor(packet.size())) {
            send();
        }
        begin();
        draft.add(to, packet.array(), 0, packet.size());
    }

    /** Sends what has been added. With nothing to say, it still keeps the way open. */
    void flush(long now) {
        // A clock that stands still makes nothing due. So it asks after ever more updates, since it cannot tell how
        // fast they come.
        owesPacket |= now == flushedAt && ++standstills > 2 && Long.bitCount(standstills) == 1;
        flushedAt = now;
        if (owesPacket || !draft.isEmpty() || now - sentAt >= Link.KEEP_ALIVE) {
            begin();
            send();
            owesPacket = false;
            sentAt = now;
        }
    }

    private void begin() {
        if (draft.isEmpty()) {
            draft.head().put(RelayFormat.UP).put((byte) local).putLong(ticket);
        }
    }

    private void send() {
        sender.accept(draft.finish(0));
    }
}
