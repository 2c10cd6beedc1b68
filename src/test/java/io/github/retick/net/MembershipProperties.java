package io.github.retick.net;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.net.PeerSession.Status;
import io.github.retick.net.Table.Peer;
import io.github.retick.replay.Recording;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

class MembershipProperties {
    private enum Trouble {
        DEAF,
        MUTE,
        OUTAGE,
        DEAF_TO_SOME,
        CRASH,
        CRASH_AND_RESTART,
        LEAVE,
        DESYNC,
        NEW_ADDRESS,
        NEW_PING
    }

    /** Matches for each try; {@code -Dretick.seeds=250} makes 10,000 in all. */
    private static final int SEEDS = Integer.getInteger("retick.seeds", 1);

    @net.jqwik.api.Tag("slow")
    @Property(seed = "1", tries = 40, shrinking = ShrinkingMode.OFF)
    void aHealthyMajorityStaysTogetherAndAllWhoFinishAgree(
            @ForAll long seed, @ForAll boolean rollback, @ForAll boolean relayed) {
        for (int i = 0; i < SEEDS; i++) {
            long each = new SplittableRandom(seed + (rollback ? 1L << 32 : 0)).nextLong() + i;
            assertDoesNotThrow(
                    () -> new Storm(each, rollback, relayed).run(), "seed " + each + ", " + rollback + ", " + relayed);
        }
    }

    /** The network splits for good, often in the last ticks, and its links fail one after another. */
    @net.jqwik.api.Tag("slow")
    @Property(seed = "1", tries = 40, shrinking = ShrinkingMode.OFF)
    void aMinorityNeverFinishesAndTheSameFinishMeansTheSameRecording(@ForAll long seed, @ForAll boolean relayed) {
        for (int i = 0; i < SEEDS; i++) {
            long each = new SplittableRandom(seed).nextLong() + i;
            assertDoesNotThrow(() -> split(each, relayed), "seed " + each + ", " + relayed);
        }
    }

    private static void split(long seed, boolean relayed) {
        Random random = new Random(new SplittableRandom(seed).nextLong());
        int players = 2 + random.nextInt(5);
        Table table = new Table(players, seed);
        if (relayed) {
            table.startRelay();
        }
        table.length = 100;
        table.network.setLoss(random.nextDouble() * 0.1);
        table.network.setLatency(Duration.ofMillis(random.nextInt(60)));
        table.script = (player, tick) -> List.of(new Arena.Stick(tick, player));
        table.start((player, builder) -> builder.rollback(random.nextInt(2) * 8).timeout(Duration.ofSeconds(2)));
        long at = random.nextInt(4) == 0 ? 20 + random.nextInt(60) : 85 + random.nextInt(16);
        table.runUntil(() -> table.peer(0).session.tick() >= at);
        int cutOff = 1 + random.nextInt(players / 2);
        for (int way = 0; way < 2; way++) {
            for (int one = 0; one < cutOff; one++) {
                for (int other : relayed
                        ? new int[] {Table.RELAY}
                        : IntStream.range(cutOff, players).toArray()) {
                    table.network.cut(way == (seed & 1) ? one : other, way == (seed & 1) ? other : one);
                    table.run(random.nextInt(3));
                }
            }
        }
        table.runOut();

        Peer last = table.peer(players - 1);
        Map<String, Recording<Arena.Hand>> finishes = new HashMap<>();
        for (Peer peer : table.peers) {
            Recording<Arena.Hand> recording = peer.session.recording();
            if (peer.session.status() == Status.FINISHED) {
                assertEquals(finishes.computeIfAbsent(peer.session.endReason(), reason -> recording), recording);
                assertTrue(2 * cutOff == players || recording.equals(last.session.recording()));
            } else {
                assertTrue(peer.address < cutOff, peer.session.endReason());
            }
        }
    }

    /** In these, a link fails within the handshake, or a rejoiner meets a player who has been dropped and does not know it. */
    @Example
    void rareMatchesEndWell() {
        for (long seed : new long[] {12_410, 16_524, 17_241, 18_376, 18_422, 18_880}) {
            new Storm(seed, seed % 2 == 0, false).run();
        }
    }

    /** A minority has one trouble after another, and tries to return whenever its session is over. */
    static final class Storm {
        private final Random random;
        private final Table table;
        private final int players;
        private final List<Integer> troubled = new ArrayList<>();
        private final long[][] cutUntil;
        // Of the way from and to the relay.
        private final long[] deafUntil = new long[8];
        private final long[] muteUntil = new long[8];

        private final long[] timeouts;
        private final long[] restartAt;
        private final List<Peer> past = new ArrayList<>();
        private final int[] addresses = IntStream.range(0, 8).toArray();
        private int nextAddress = 1000;
        private boolean desynced;

        Storm(long seed, boolean rollback, boolean relayed) {
            random = new Random(new SplittableRandom(seed).nextLong());
            players = 3 + random.nextInt(6);
            table = new Table(players, seed);
            table.rejoining = true;
            if (relayed) {
                table.startRelay();
            }
            table.length = 500 + random.nextInt(500);
            table.checksumInterval = 1 + random.nextInt(random.nextBoolean() ? 5 : 90);
            table.network.setLoss(random.nextDouble() * 0.15);
            table.network.setDuplication(0.05);
            table.network.setLatency(Duration.ofMillis(random.nextInt(60)));
            table.network.setJitter(Duration.ofMillis(random.nextInt(60)));
            table.script =
                    (player, tick) -> random.nextInt(4) == 0 ? List.of(new Arena.Stick(tick / 9, player)) : List.of();
            cutUntil = new long[players][players];
            restartAt = new long[players];
            timeouts = random.longs(players, 2000, random.nextBoolean() ? 2001 : 5000)
                    .toArray();
            table.block((from, to) -> table.network.elapsedNanos()
                    < (from == Table.RELAY ? deafUntil[to] : to == Table.RELAY ? muteUntil[from] : cutUntil[from][to]));
            byte[] scenery = new byte[random.nextInt(random.nextInt(4) == 0 ? 20_000 : 10)];
            random.nextBytes(scenery);
            table.peers.forEach(peer -> peer.world.scenery = scenery);
            IntStream.range(0, players).forEach(troubled::add);
            Collections.shuffle(troubled, random);
            troubled.subList(1 + random.nextInt((players - 1) / 2), players).clear();
            if (random.nextBoolean()) {
                timeouts[troubled.get(0)] = 700;
            }
            boolean adaptive = random.nextInt(3) > 0;
            table.start((player, builder) -> (adaptive ? builder : builder.inputDelay(random.nextInt(10)))
                    .rollback(rollback ? 1 + random.nextInt(16) : 0)
                    .timeout(Duration.ofMillis(timeouts[player]))
                    .connectTimeout(Duration.ofSeconds(8)));
        }

        void run() {
            List<Peer> healthy = table.peers.stream()
                    .filter(peer -> !troubled.contains(peer.address))
                    .toList();
            table.run(random.nextInt(100));
            for (int troubles = 1 + random.nextInt(6); troubles > 0; troubles--) {
                strike(troubled.get(random.nextInt(troubled.size())), healthy);
                for (int frames = random.nextInt(random.nextBoolean() ? 40 : 500); frames > 0; frames--) {
                    table.run(1);
                    restart(healthy.get(0));
                }
            }
            table.runUntil(() -> {
                restart(healthy.get(0));
                return healthy.get(0).session.status().isOver();
            });
            table.runOut();

            List<Peer> finishers = new ArrayList<>(healthy);
            past.addAll(table.peers);
            for (Peer peer : past) {
                boolean astray = peer.session.status() == Status.DESYNCED || peer.session.status() == Status.REFUSED;
                assertTrue(desynced || !astray, peer.session.endReason());
                if (peer.session.status() == Status.FINISHED && !healthy.contains(peer)) {
                    finishers.add(peer);
                }
            }
            table.assertAgree(finishers);
            assertTrue(troubled.containsAll(healthy.get(0).left.keySet()));
        }

        private void strike(int victim, List<Peer> healthy) {
            Trouble trouble = Trouble.values()[random.nextInt(Trouble.values().length)];
            long millis = switch (random.nextInt(3)) {
                case 0 -> timeouts[random.nextInt(players)] + random.nextInt(400) - 200;
                case 1 -> random.nextInt(8000);
                default -> 20_000;
            };
            long until = table.network.elapsedNanos() + millis * Table.MILLI;
            for (int other = 0; other < players; other++) {
                if (trouble == Trouble.DEAF || trouble == Trouble.OUTAGE) {
                    cutUntil[other][victim] = until + random.nextInt(100) * Table.MILLI;
                    deafUntil[victim] = until;
                }
                if (trouble == Trouble.MUTE || trouble == Trouble.OUTAGE) {
                    cutUntil[victim][other] = until + random.nextInt(100) * Table.MILLI;
                    muteUntil[victim] = until;
                }
            }
            switch (trouble) {
                case DEAF_TO_SOME -> {
                    // Each is deaf to others: two that do not hear the same player would outvote it, and rightly.
                    for (int i = troubled.indexOf(victim); i < healthy.size(); i += troubled.size()) {
                        cutUntil[healthy.get(i).address][victim] =
                                i < troubled.size() || random.nextBoolean() ? until : 0;
                    }
                }
                case CRASH, CRASH_AND_RESTART -> {
                    table.peer(victim).frozen = true;
                    restartAt[victim] = trouble == Trouble.CRASH
                            ? until
                            : table.network.elapsedNanos() + random.nextInt(1000) * Table.MILLI;
                }
                case LEAVE -> table.peer(victim).session.leave();
                case DESYNC -> {
                    desynced = true;
                    table.peer(victim).world.faultAt =
                            table.peer(victim).session.tick() + random.nextInt(20);
                }
                case NEW_ADDRESS -> {
                    // Without a relay, peers that have not met yet cannot find each other again.
                    if (table.relay != null || healthy.get(0).session.confirmedTick() > 20) {
                        addresses[victim] = nextAddress++;
                        table.network.move(victim, addresses[victim]);
                    }
                }
                case NEW_PING ->
                    table.network.setLatency(Duration.ofMillis(random.nextInt(table.relay == null ? 150 : 75)));
                default -> {}
            }
        }

        private void restart(Peer witness) {
            for (int player : troubled) {
                Peer peer = table.peer(player);
                boolean down = peer.frozen || peer.session.status().isOver();
                if (down
                        && table.network.elapsedNanos() >= restartAt[player]
                        && !witness.session.status().isOver()) {
                    past.add(peer);
                    table.rejoin(player);
                    for (int other = 0; table.relay == null && other < players; other++) {
                        // The lobby's word.
                        if (other != player) {
                            table.peer(other).session.setRemoteAddress(player, addresses[player]);
                            table.peer(player).session.setRemoteAddress(other, addresses[other]);
                        }
                    }
                }
            }
        }
    }
}
