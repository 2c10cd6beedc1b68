package io.github.retick.net;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.net.PeerSession.Status;
import io.github.retick.net.Table.Peer;
import io.github.retick.net.internal.link.Hearing;
import io.github.retick.net.internal.link.Limits;
import io.github.retick.net.internal.membership.DropRule;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DropRuleTest {
    private Table table;

    private void start(int players, boolean rejoining, int... timeoutSeconds) {
        table = new Table(players, 1);
        table.rejoining = rejoining;
        table.length = 400;
        table.network.setLatency(Duration.ofMillis(30));
        table.script = (player, tick) -> List.of(new Arena.Stick(tick / 5, player));
        table.start((player, builder) ->
                builder.timeout(Duration.ofSeconds(player < timeoutSeconds.length ? timeoutSeconds[player] : 5)));
        table.run(60);
    }

    /** Each cut is a sender and a receiver. */
    private void cut(String cuts) {
        table.block((from, to) -> (from + "" + to).matches(cuts));
    }

    /** For each player, whom it finishes with, or a dash. */
    private String outcome() {
        table.runOut();
        StringJoiner all = new StringJoiner(" ");
        for (Peer peer : table.peers) {
            all.add(
                    peer.session.status() != Status.FINISHED
                            ? "-"
                            : IntStream.range(0, table.players)
                                    .filter(player -> !peer.left.containsKey(player))
                                    .mapToObj(String::valueOf)
                                    .collect(Collectors.joining()));
        }
        return all.toString();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            4; .0;                   - 123 123 123
            4; 0.;                   - 123 123 123
            4; 0.|.0;                - 123 123 123
            3; 20;                   - 12 12
            3; 02;                   01 01 -
            3; 01|10;                02 - 02
            4; 01|02;                - 123 123 123
            4; [01][23]|[23][01];    01 01 23 23
            5; [01][234]|[234][01];  - - 234 234 234
            2; 01|10;                0 1
            2; 10;                   0 1
            """)
    void theLargestGroupThatHearsEachOtherStays(int players, String cuts, String expected) {
        start(players, false);
        cut(cuts);

        assertEquals(expected, outcome());
    }

    @ParameterizedTest
    @CsvSource({"2.|.2, 012 012 012", "2., 012 012 012", "02|20, 012 012 012", "20, - 12 12"})
    void aShortTimeoutGetsNobodyElseDropped(String cuts, String expected) {
        start(3, false, 1);
        cut(cuts);
        table.run(4 * 60);
        cut("");
        assertEquals(expected, outcome());
    }

    @Tag("slow")
    @Test
    void anOutageNearTheTimeoutCostsAtMostThatPlayer() {
        for (int frames = 290; frames < 312; frames++) {
            start(4, true);
            table.network.setJitter(Duration.ofMillis(80));
            cut("0.|.0");
            table.run(frames);
            cut("");
            assertTrue(outcome().matches("0123 0123 0123 0123|- 123 123 123"), outcome());
        }
    }

    @Tag("slow")
    @Test
    void whateverLinksFailSomePairThatHearsEachOtherPlaysOn() {
        Random random = new Random(1);
        for (int round = 0; round < 80; round++) {
            List<String> cuts = new ArrayList<>();
            for (int left = 2 + random.nextInt(5); left > 0; left--) {
                cuts.add(random.nextInt(4) + "" + random.nextInt(4));
            }
            start(4, false, 2, 2, 2, 2);
            cut(String.join("|", cuts));
            boolean pairExists = Stream.of("01", "02", "03", "12", "13", "23")
                    .anyMatch(pair -> !cuts.contains(pair)
                            && !cuts.contains(new StringBuilder(pair).reverse().toString()));
            assertEquals(pairExists, outcome().matches(".*\\d\\d.*"), cuts + ": " + outcome());
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            0.|.0;    0; this peer has lost players 1, 2, who are the majority
            12|21;    2; player 0 at 0 has dropped this peer: nothing came from player 1
            2.;       2; player . at . has dropped this peer: players 0, 1 did not hear this peer|this peer was dropped: players 0, 1 did not hear this peer
            01|12|20; 2; .*dropped.*: nothing came from player 1, and player 0 did not hear this peer
            """)
    void theReasonNamesTheLinkThatFailed(String cuts, int player, String expected) {
        start(3, false);
        cut(cuts);
        outcome();

        String reason = table.peer(player).session.endReason();
        assertTrue(reason.matches(expected), reason);
    }

    @Test
    void theHalvesOfAMatchThatHasSplitSayWhomTheyFinishWithout() {
        start(2, false);
        cut("01|10");
        outcome();

        for (Peer peer : table.peers) {
            int other = 1 - peer.address;
            assertEquals(
                    "the game ended at tick 400, without player " + other + " from tick " + peer.left.get(other),
                    peer.session.endReason());
        }
    }

    @Test
    void aCommandIssuedJustBeforeLeavingStillRuns() {
        start(2, false);
        table.peer(1).session.issue(new Arena.Claim(3));
        table.peer(1).session.leave();
        assertEquals("0 -", outcome());
        assertEquals(2, table.peer(0).world.owners[3]);
    }

    @Test
    void aPlayerIsGoneOnceNobodyWaitsForThem() {
        start(3, false);
        table.peer(2).frozen = true;
        table.peer(0).session.drop(2);
        table.run(100);
        assertEquals(Map.of(), table.peer(0).left);
        table.peer(1).session.drop(2);
        table.run(20);
        assertEquals(Set.of(2), table.peer(0).left.keySet());
        table.peer(1).session.drop(2);
        assertEquals("01 01 -", outcome());
    }

    @Test
    void oneVoteAgainstAHealthyPlayerDoesNothingAndAllVotesDo() {
        start(3, true);
        table.peer(0).session.drop(2);
        assertEquals("012 012 012", outcome());
        start(3, true);
        table.peer(0).session.drop(2);
        table.peer(1).session.drop(2);
        assertEquals("01 01 -", outcome());
        for (int player : new int[] {-1, 0, 3}) {
            assertThrows(
                    IllegalArgumentException.class, () -> table.peer(0).session.drop(player));
        }
    }

    @Test
    void thoseWhoAreKnownToBeLostDoNotCountAsAMajority() {
        start(3, true);
        for (int player = 1; player < 3; player++) {
            table.peer(player).frozen = true;
            table.peer(0).session.drop(player);
        }
        assertEquals("0 - -", outcome());
    }

    @Test
    void oneOfTwoWhoWasAwayGivesWay() {
        start(2, true);
        table.peer(1).frozen = true;
        table.run(400);
        table.peer(1).frozen = false;
        assertEquals("0 -", outcome());
    }

    @ParameterizedTest
    @CsvSource({"0, 1000", "1, 1500", "2, 2000", "3, 6000"})
    void thoseWhoStayActInTurnAndOneWhoIsOutActsLast(int local, int millis) {
        Hearing[] said = new Hearing[Limits.MAX_PLAYERS];
        Arrays.fill(said, Hearing.ALL_WELL);
        said[3] = new Hearing(0, 1 << 1, 0, false);
        DropRule rule = new DropRule(local);
        assertEquals(0b1111, rule.decide(0b1111, said, 7));
        assertEquals(0b1111, rule.decide(0b1111, said, 7 + millis * Table.MILLI - 1));
        assertEquals(local == 3 ? 0b1101 : 0b0111, rule.decide(0b1111, said, 7 + millis * Table.MILLI));
    }

    @Test
    void oneOfTwoWhoseLastFramesAreLostSaysThatTheEndIsNotConfirmed() {
        table = new Table(2, 1);
        table.start((player, builder) -> builder.inputDelay(8));
        table.block((from, to) -> table.peer(1).session.tick() > (from == 1 ? 188 : 199));
        table.runOut();

        assertEquals(
                "the game ended at tick 200, without player 1 from tick 196",
                table.peer(0).session.endReason());
        assertEquals(
                "the game ended at tick 200; player 0 has not confirmed that",
                table.peer(1).session.endReason());
    }
}
