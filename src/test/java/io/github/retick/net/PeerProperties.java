package io.github.retick.net;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.command.ICommand;
import io.github.retick.command.Macro;
import io.github.retick.net.Arena.Claim;
import io.github.retick.net.Arena.Hit;
import io.github.retick.net.Arena.Stick;
import io.github.retick.net.Table.Peer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Tag;
import net.jqwik.api.constraints.IntRange;

@Tag("slow")
class PeerProperties {
    @Property(seed = "1", tries = 200)
    void everyPeerEndsAsAnOfflineRun(
            @ForAll long seed,
            @ForAll @IntRange(min = 2, max = 4) int players,
            @ForAll boolean rollback,
            @ForAll @IntRange(max = 30) int lossPercent,
            @ForAll @IntRange(max = 300) int jitterMillis) {
        Table table = table(seed, players, rollback, lossPercent, jitterMillis);
        table.watch(0, spectator -> {});
        table.runUntil(() -> table.peer(1).session.confirmedTick() > 50);
        table.assertAsOffline(table.peer(1));
        table.runOut();
        for (Peer peer : table.peers) {
            table.assertFinished(peer);
            assertEquals(Map.of(), peer.left);
            long appeared = peer.sounds.stream()
                    .filter(sound -> sound.matches("(certain|predicted).*"))
                    .count();
            assertEquals(peer.sounds.size(), 2 * appeared, "each effect appears once, and is settled once");
        }
    }

    @Property(seed = "1", tries = 200)
    void thoseWhoRemainAgreeOnWhenOthersWereLost(
            @ForAll long seed,
            @ForAll @IntRange(min = 3, max = 5) int players,
            @ForAll boolean rollback,
            @ForAll @IntRange(max = 30) int lossPercent,
            @ForAll @IntRange(max = 300) int jitterMillis) {
        Table table = table(seed, players, rollback, lossPercent, jitterMillis);
        table.watch(0, spectator -> {});
        Random random = new Random(seed);
        table.run(random.nextInt(120));
        for (int victim = 2; victim < Math.min(players, 4); victim++) {
            // First only some peers hear it, so that they hold different numbers of its frames.
            int loser = victim;
            int deaf = random.nextInt(players);
            table.block((from, to) -> from == loser && to == deaf);
            table.run(random.nextInt(20));
            if (random.nextInt(3) == 0) {
                table.peer(victim).session.leave();
            } else {
                table.peer(victim).frozen = true;
            }
            // The next is lost at once, or while the others are agreeing on this one.
            table.run(random.nextBoolean() ? random.nextInt(5) : 580 + random.nextInt(40));
        }
        table.network.setFilter(null);
        table.runOut();
        for (Peer peer : table.peers) {
            if (peer.address != 2 && peer.address != 3) {
                table.assertFinished(peer);
                assertEquals(table.peer(0).left, peer.left);
                assertTrue(peer.left.containsKey(2));
            }
        }
    }

    @Property(seed = "1", tries = 200)
    void theLastPlayerFinishesWhateverTheSettingsAndHoweverTheOthersGo(
            @ForAll long seed, @ForAll @IntRange(min = 2, max = 6) int players) {
        Random random = new Random(seed);
        Table table = new Table(players, seed);
        table.length = 1 + random.nextInt(300);
        table.checksumInterval = 1 + random.nextInt(random.nextBoolean() ? 7 : 600);
        table.network.setLoss(random.nextDouble() * 0.3);
        table.network.setJitter(Duration.ofMillis(random.nextInt(300)));
        table.script = (player, tick) -> List.of(new Stick(tick / 7, player));
        table.start((player, builder) -> builder.inputDelay(random.nextInt(random.nextBoolean() ? 3 : 121))
                .rollback(random.nextInt(random.nextBoolean() ? 2 : 121))
                .timeout(Duration.ofSeconds(3)));
        table.runUntil(() -> table.peer(0).session.tick() > 0);
        for (int victim = 1; victim < players; victim++) {
            int loser = victim;
            table.block((from, to) -> from == loser && to == 0);
            table.run(random.nextInt(40));
            table.peer(victim).session.leave();
            table.peer(victim).frozen = random.nextBoolean();
            table.peer(0).session.drop(victim);
        }
        table.runOut();
        table.assertFinished(table.peer(0));
    }

    private static Table table(long seed, int players, boolean rollback, int lossPercent, int jitterMillis) {
        Table table = new Table(players, seed);
        table.network.setLoss(lossPercent / 100.0);
        table.network.setDuplication(0.1);
        table.network.setJitter(Duration.ofMillis(jitterMillis));
        Random random = new Random(seed);
        table.length = 170 + random.nextInt(20);
        table.script = (player, tick) -> {
            List<ICommand<Arena.Hand>> commands = new ArrayList<>();
            if ((tick / 20 + player) % 3 != 0) {
                commands.add(new Stick(tick / 10, player));
            }
            switch (random.nextInt(30)) {
                case 0, 1 -> commands.add(new Claim(random.nextInt(16)));
                case 2, 3 -> commands.add(new Hit("hit" + random.nextInt(3)));
                case 4 -> commands.add(Macro.of(new Claim(1 + random.nextInt(15)), new Hit("combo")));
                default -> {}
            }
            return commands;
        };
        table.start((player, builder) -> {
            builder.inputDelay(random.nextInt(6)).rollback(rollback ? 1 + random.nextInt(20) : 0);
            if (player == 0) {
                builder.spectator(Table.GALLERY);
            }
        });
        return table;
    }
}
