package io.github.retick.net.internal.link;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.ByteReader;
import io.github.retick.format.internal.ByteSink;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class StreamTest {
    private static final long MILLI = 1_000_000;
    private static final int BLOCK = BlockSchedule.BLOCK;

    private final Inbox inbox = new Inbox();

    @Property(seed = "1", tries = 20)
    void piecesInAnyOrderGiveTheMessagesBack(@ForAll long seed) throws BadInput {
        Random random = new Random(seed);
        Outbox outbox = new Outbox();
        Inbox other = new Inbox();
        ArrayDeque<byte[]> bodies = new ArrayDeque<>();
        for (int i = 0; i < 40; i++) {
            byte[] body = new byte[i == 20 ? Message.MAX_BODY : random.nextInt(1 << random.nextInt(13))];
            random.nextBytes(body);
            bodies.add(body);
            outbox.add(
                    Message.Kind.values()[body.length % Message.Kind.values().length],
                    new ByteSink().raw(body, 0, body.length));
        }
        BitSet had = new BitSet();
        while (other.received() < outbox.end()) {
            int from = (int) Math.min(outbox.end(), Math.max(0, other.received() - 900 + random.nextInt(6000)));
            int to = (int) Math.min(outbox.end(), from + random.nextInt(1200));
            ByteSink piece = new ByteSink();
            outbox.copy(from, to, piece);
            assertEquals(had.nextClearBit(from) < to, other.accept(from, piece.toByteArray()));
            had.set(from, to);
            assertEquals(had.nextClearBit(0), other.received());
            for (Message message = other.next(); message != null; message = other.next()) {
                assertEquals(
                        Message.Kind.values()[bodies.getFirst().length % Message.Kind.values().length], message.kind());
                assertArrayEquals(bodies.removeFirst(), message.body().rest());
            }
        }
        assertTrue(bodies.isEmpty());
    }

    @Test
    void itTellsWhichBlocksHaveComeAndForWhichItHasNoRoom() {
        inbox.accept(0, new byte[BLOCK + 5]);
        assertEquals(0, inbox.unwantedBlocks().length);
        inbox.accept(3 * BLOCK, new byte[2 * BLOCK - 1]);
        assertEquals("{2}", BitSet.valueOf(inbox.unwantedBlocks()).toString());
        inbox.accept(0, new byte[259 * BLOCK]);
        assertEquals("{253, 254, 255}", BitSet.valueOf(inbox.unwantedBlocks()).toString());
        inbox.accept(0, new byte[600 * BLOCK]);
        assertEquals(512 * BLOCK, inbox.received());
        assertFalse(inbox.accept(512 * BLOCK, new byte[1]));
    }

    /** Sends a round from one to the other, which gets the packets that are wanted, and returns their sizes. */
    private static List<Integer> round(DataStream from, DataStream to, long millis, boolean due, IntPredicate arrives)
            throws BadInput {
        List<Integer> sizes = new ArrayList<>();
        from.begin(millis * MILLI, 25 * MILLI, due);
        for (ByteSink packet = new ByteSink();
                from.write(packet.clear(), 0, Hearing.ALL_WELL);
                sizes.add(packet.size())) {
            if (arrives.test(sizes.size())) {
                ByteReader in = Packets.source(packet.array(), packet.size());
                to.read((int) in.unsigned(), in, millis * MILLI);
            }
        }
        return sizes;
    }

    @Test
    void aPacketRepeatsTheTwoBeforeItAndEveryFourthRepeatsAll() throws BadInput {
        DataStream one = new DataStream();
        DataStream other = new DataStream();
        List<Integer> frames = new ArrayList<>();
        for (int i = 0; i < 9; i++) {
            one.outbox.add(Message.Kind.FRAME, new ByteSink().raw(new byte[9], 0, 9));
            frames.add(round(one, other, i, false, packet -> true).get(0) / 10);
        }
        assertEquals(List.of(1, 2, 3, 3, 5, 3, 3, 3, 9), frames);
        assertEquals(List.of(), round(one, other, 10, false, packet -> true));
        assertTrue(one.isEager() && other.isEager());
        round(other, one, 11, true, packet -> true);
        round(one, other, 12, true, packet -> true);
        assertFalse(one.isEager() || other.isEager());
    }

    @Test
    void ofALongBacklogOnlyWhatWasLostIsSentAgain() throws BadInput {
        DataStream one = new DataStream();
        DataStream other = new DataStream();
        one.outbox.add(Message.Kind.FRAME, new ByteSink().raw(new byte[8 * BLOCK - 2], 0, 8 * BLOCK - 2));
        assertEquals(
                8,
                round(one, other, 100, false, packet -> packet != 1 && packet != 5)
                        .size());
        round(other, one, 110, true, packet -> true);
        assertTrue(round(one, other, 115, true, packet -> true).get(0) < 20);
        assertEquals(2, round(one, other, 500, false, packet -> true).size());
        assertEquals(one.outbox.end(), other.inbox.received());
    }
}
