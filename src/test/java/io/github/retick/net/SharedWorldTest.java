package io.github.retick.net;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.retick.format.RecordingCodec;
import io.github.retick.replay.Recording;
import io.github.retick.replay.RecordingInfo;
import io.github.retick.replay.Replayer;
import io.github.retick.replay.Verdict;
import io.github.retick.sim.Simulation;
import io.github.retick.state.Capture;
import io.github.retick.state.Restorable;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A match that shares its world, or captured static fields, with replays and with its own peer. */
class SharedWorldTest {
    private static final int TICKS = 150;

    private final SimulatedNetwork network = new SimulatedNetwork(1);

    static final class Hive implements Simulation<Hive> {
        static int nextId;
        long sum;

        @Override
        public Hive target(int player) {
            return this;
        }

        @Override
        public void step(long tick) {
            sum += nextId++;
        }

        @Override
        public Restorable state() {
            return Capture.builder(this).statics(Hive.class, "nextId").build();
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 8})
    void replaysSpoilNeitherTheMatchNorItsRecording(int window) {
        Hive.nextId = 0;
        network.setLatency(Duration.ofMillis(80));
        List<Hive> worlds = List.of(new Hive(), new Hive());
        List<PeerSession<Hive>> sessions = List.of(join(worlds, 0, window), join(worlds, 1, window));

        for (int frame = 0; frame < 4 * TICKS; frame++) {
            network.update(Table.FRAME);
            sessions.forEach(session -> session.update(Table.FRAME));
            if (frame == 50) {
                Replayer.open(sessions.get(0).recording(), worlds.get(0)).step();
            } else if (frame == 80) {
                // As a constructor that draws an id would.
                Hive.nextId++;
                Replayer.open(sessions.get(0).recording(), new Hive()).step();
            }
        }

        for (int player = 0; player < 2; player++) {
            assertEquals(PeerSession.Status.FINISHED, sessions.get(player).status());
            assertEquals(TICKS * (TICKS - 1) / 2, worlds.get(player).sum);
        }
        Recording<Hive> match = sessions.get(0).recording();
        Replayer<Hive> replayer = Replayer.open(match, worlds.get(0));
        replayer.seek(20);
        assertEquals(match, sessions.get(0).recording());
        assertEquals(Verdict.VERIFIED, replayer.playToEnd());
    }

    private PeerSession<Hive> join(List<Hive> worlds, int player, int window) {
        return PeerSession.builder(
                        worlds.get(player),
                        RecordingInfo.of("hive", "1", 60, 0),
                        RecordingCodec.<Hive>builder().build(),
                        network.transport(player))
                .localPlayer(player)
                .remotePlayer(1 - player, 1 - player)
                .rollback(window)
                .endWhen(tick -> tick == TICKS)
                .build();
    }
}
