package io.github.retick.net.internal.link;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.ByteReader;
import io.github.retick.format.internal.ByteSink;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LinkTest {
    private static final long MILLI = 1_000_000;
    private static final List<String> TERMS = Collections.nCopies(9, "same");

    private final List<byte[]> toOther = new ArrayList<>();
    private final List<byte[]> toOne = new ArrayList<>();
    private final Link one = new Link(
            Hello.of(false, 0, 2, 0, TERMS).to(1, 11, 1), "b", true, 0, packet -> toOther.add(packet.toByteArray()));
    private final Link other = new Link(
            Hello.of(false, 1, 2, 0, TERMS).to(0, 22, 2), "a", false, 0, packet -> toOne.add(packet.toByteArray()));
    private long now;

    /** Runs for a time in steps of 5 ms, and returns the kinds of the packets that the first link sent: Hello, Data or Closed. */
    private String run(int millis, boolean connected) throws BadInput {
        StringBuilder kinds = new StringBuilder();
        for (int i = 0; i < millis; i += 5, now += 5 * MILLI) {
            one.flush(now, 25 * MILLI, 0, Hearing.ALL_WELL);
            toOther.forEach(
                    packet -> kinds.append(packet[0] == Packets.HELLO ? 'H' : packet[0] == Packets.CLOSED ? 'C' : 'D'));
            deliver(toOther, other, connected);
            other.flush(now, 25 * MILLI, 0, Hearing.ALL_WELL);
            deliver(toOne, one, connected);
        }
        return kinds.toString();
    }

    private void deliver(List<byte[]> packets, Link to, boolean connected) throws BadInput {
        for (byte[] packet : connected ? packets : List.<byte[]>of()) {
            if (packet[0] == Packets.HELLO) {
                ByteReader in = Packets.open(packet, packet.length, 0);
                in.unsigned();
                to.receive(Hello.read(in), now);
            } else {
                to.receive(packet, packet.length, now);
            }
        }
        packets.clear();
    }

    @Test
    void itCallsUntilItIsAnsweredAndThenOnlyKeepsAlive() throws BadInput {
        assertEquals("HHH", run(300, false));
        assertEquals(300 * MILLI, one.silence(now));
        assertEquals("HHD", run(10, true));
        assertTrue(one.isGreeted() && other.isGreeted());
        assertEquals("DDD", run(300, true));
        assertTrue(one.silence(now) <= 100 * MILLI);
    }

    @Test
    void whatIsNotAcknowledgedIsRepeatedAtThePace() throws BadInput {
        run(50, true);
        one.send(Message.Kind.BYE, new ByteSink());
        assertEquals("DDDD", run(100, false));
        run(100, true);
        assertEquals(List.of(Message.Kind.BYE, 0L), List.of(other.next().kind(), one.backlog()));
    }

    @Test
    void aClosedLinkSaysSoForASecondAndThenOnlyWhenAsked() throws BadInput {
        run(50, true);
        one.send(Message.Kind.BYE, new ByteSink());
        one.close(5);
        assertEquals(0, one.backlog());
        assertEquals("C".repeat(10), run(2000, false));
        assertEquals("C", run(500, true));
        assertEquals(List.of(true, 5, true), List.of(other.isClosedByPeer(), other.group(), one.isClosedHere()));
    }

    @Test
    void aLinkThatHasStoppedCallingStillAnswers() throws BadInput {
        one.stopCalling();
        assertEquals("", run(300, true));
        assertTrue(one.receive(Hello.of(false, 1, 2, 0, TERMS).to(0, 22, 2), now));
        assertFalse(one.isGreeted());
        run(20, true);
        assertTrue(one.isGreeted());
        assertFalse(one.receive(Hello.of(false, 1, 2, 0, TERMS).to(0, 33, 3), now));
    }

    @ParameterizedTest
    @CsvSource({"false, 2, true", "false, 3, false", "true, 3, true"})
    void anEndingSessionMeetsOneStrangerAndOnlyOneThatFitsOrThatItRefuses(
            boolean refusing, int players, boolean answered) {
        one.becomeShy(refusing);
        assertEquals(answered, one.receive(Hello.of(false, 1, players, 0, TERMS).to(0, 22, 2), now));
        assertEquals(!answered, one.receive(Hello.of(false, 1, 2, 0, TERMS).to(0, 33, 3), now));
    }

    @Test
    void setsOfPlayersHaveNames() {
        assertEquals(List.of("player 7", "players 0, 2"), List.of(PlayerSets.name(128), PlayerSets.name(5)));
    }
}
