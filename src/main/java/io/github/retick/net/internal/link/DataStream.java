package io.github.retick.net.internal.link;

import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.ByteReader;
import io.github.retick.format.internal.ByteSink;

/**
 * The packets that carry a link's two streams.
 *
 * <p>In play, nothing waits to learn of a loss. Each packet repeats what the two before it carried, and every fourth repeats all
 * that is not acknowledged, which halves the traffic of repeating everything each time. A backlog that no packet holds is left to a
 * {@link BlockSchedule}.
 */
public final class DataStream {
    private static final int FULL_REPEAT = 4;
    private static final int FLAGS = Packets.ECHO | Packets.HEARING | Packets.BLOCKS;

    final Inbox inbox = new Inbox();
    public final Outbox outbox = new Outbox();
    public final Timing timing = new Timing();

    public final AckTimes ackTimes = new AckTimes();
    private final BlockSchedule blocks = new BlockSchedule();
    private Hearing hearing = Hearing.ALL_WELL;
    private boolean owesAcknowledgement;

    // The round that is being sent.
    private long now;
    private long pace;
    private boolean owesPacket;

    private int rounds;
    private long endOneRoundAgo;
    private long endTwoRoundsAgo;
    private long endThreeRoundsAgo;

    /** What the other side's newest packet said. */
    public Hearing hearing() {
        return hearing;
    }

    boolean isEager() {
        return owesAcknowledgement || outbox.backlog() > 0;
    }

    /** Takes a packet, after its kind, and says whether anything in it was new. */
    public boolean read(int kind, ByteReader in, long time) throws BadInput {
        if ((kind & ~FLAGS) != Packets.DATA) {
            throw new BadInput("a packet is of no known kind");
        }
        long acknowledged = in.unsigned(0, endOneRoundAgo, "the acknowledgement");
        long offset = in.unsigned(0, Long.MAX_VALUE / 2, "the offset");
        Hearing said = (kind & Packets.HEARING) == 0 ? Hearing.ALL_WELL : Hearing.read(in);
        byte[] unwanted =
                new byte[(kind & Packets.BLOCKS) == 0 ? 0 : (int) in.unsigned(1, BlockSchedule.BLOCKS / 8, "a length")];
        for (int i = 0; i < unwanted.length; i++) {
            unwanted[i] = (byte) in.unsigned();
        }
        boolean newest = timing.read(in, (kind & Packets.ECHO) != 0, time);
        byte[] piece = in.rest();
        owesAcknowledgement |= piece.length > 0;
        boolean news = outbox.acknowledge(acknowledged);
        ackTimes.onAcknowledged(acknowledged, time);
        if (newest) {
            hearing = said;
            blocks.acknowledge(acknowledged, unwanted);
        }
        return inbox.accept(offset, piece) || news || newest;
    }

    /** Starts a round, which has a packet if it is {@code due} or there is news, and any blocks that may go. */
    public void begin(long time, long paceNanos, boolean due) {
        if (time == now) {
            // A clock that stands still measures nothing.
            timing.discard();
        }
        now = time;
        pace = paceNanos;
        timing.settle();
        blocks.advance(now, timing, isBulky());
        owesPacket = due || (!isBulky() && outbox.end() > endOneRoundAgo);
    }

    /** Writes the round's next packet, if it has one. */
    public boolean write(ByteSink packet, long advantage, Hearing own) {
        long from = isBulky() ? blocks.take(outbox, timing.pingNanos(), pace) : -1;
        long to;
        if (from >= 0) {
            to = Math.min(outbox.end(), (from / BlockSchedule.BLOCK + 1) * BlockSchedule.BLOCK);
        } else if (owesPacket) {
            from = rounds++ % FULL_REPEAT == 0
                    ? outbox.acknowledged()
                    : Math.max(outbox.acknowledged(), endThreeRoundsAgo);
            to = isBulky() ? from : outbox.end();
        } else {
            return false;
        }
        byte[] unwanted = inbox.unwantedBlocks();
        packet.unsigned(Packets.DATA
                | (timing.canEcho() ? Packets.ECHO : 0)
                | (own.isAllWell() ? 0 : Packets.HEARING)
                | (unwanted.length == 0 ? 0 : Packets.BLOCKS));
        packet.unsigned(inbox.received()).unsigned(from);
        if (!own.isAllWell()) {
            own.write(packet);
        }
        if (unwanted.length > 0) {
            packet.unsigned(unwanted.length);
            for (byte bits : unwanted) {
                packet.unsigned(bits & 0xff);
            }
        }
        timing.write(packet, now, advantage);
        outbox.copy(from, to, packet);
        if (outbox.end() > endOneRoundAgo && !isBulky()) {
            ackTimes.onSent(outbox.end(), now);
        }
        endThreeRoundsAgo = endTwoRoundsAgo;
        endTwoRoundsAgo = endOneRoundAgo;
        endOneRoundAgo = outbox.end();
        owesPacket = false;
        owesAcknowledgement = false;
        return true;
    }

    private boolean isBulky() {
        return outbox.backlog() > BlockSchedule.BLOCK;
    }
}
