package io.github.retick.net;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.command.ICommand;
import io.github.retick.format.SnapshotCodec;
import io.github.retick.replay.Recording;
import io.github.retick.replay.Replayer;
import io.github.retick.replay.Verdict;
import io.github.retick.replay.internal.FrozenRecording;
import io.github.retick.scenarios.engines.Scene;
import io.github.retick.scenarios.engines.Scene.Engine;
import io.github.retick.state.Snapshot;
import io.github.retick.state.internal.types.StateSchema;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("slow")
class CapturedPeersTest {
    private static final int TICKS = 120;

    @ParameterizedTest
    @EnumSource
    void twoPeersRollAnEngineBackInSync(Engine engine) {
        SimulatedNetwork network = new SimulatedNetwork(1);
        network.setLatency(Duration.ofMillis(60));
        network.setJitter(Duration.ofMillis(30));
        network.setLoss(0.05);
        List<Scene> scenes = List.of(engine.scene(), engine.scene());
        List<PeerSession<Scene>> sessions = List.of(join(scenes, network, 0), join(scenes, network, 1));

        for (int frame = 0; frame < 4 * TICKS; frame++) {
            network.update(Table.FRAME);
            sessions.forEach(session -> session.update(Table.FRAME));
        }

        for (PeerSession<Scene> session : sessions) {
            assertEquals(PeerSession.Status.FINISHED, session.status());
            assertTrue(session.rollbacks() > 10, session.rollbacks() + " rollbacks");
        }
        Scene offline = engine.scene();
        assertEquals(
                Verdict.VERIFIED,
                Replayer.open(sessions.get(0).recording(), offline).playToEnd());
        assertEquals(offline.picture(), scenes.get(0).picture());
        assertEquals(offline.picture(), scenes.get(1).picture());
        StateSchema schema =
                FrozenRecording.of(sessions.get(0).recording()).contents().schema();
        assertTrue(schema.types()
                .containsAll(Snapshot.of(offline.state()).named().schema().types()));
    }

    @ParameterizedTest
    @EnumSource
    void aMatchStartsFromALoadedSave(Engine engine, @TempDir Path folder) throws IOException {
        Scene host = engine.scene();
        for (int tick = 0; tick < 40; tick++) {
            host.step(tick);
        }
        SnapshotCodec saves = SnapshotCodec.builder().build();
        saves.writeBinary(Snapshot.of(host.state()), folder.resolve("save"));
        Scene guest = engine.scene();
        saves.read(folder.resolve("save")).restore(guest.state());

        SimulatedNetwork network = new SimulatedNetwork(1);
        List<Scene> scenes = List.of(host, guest);
        List<PeerSession<Scene>> sessions = List.of(join(scenes, network, 0), join(scenes, network, 1));
        for (int frame = 0; frame < 2 * TICKS; frame++) {
            network.update(Table.FRAME);
            sessions.forEach(session -> session.update(Table.FRAME));
        }
        sessions.forEach(session -> assertEquals(PeerSession.Status.FINISHED, session.status(), session.endReason()));
        assertEquals(host.picture(), guest.picture());
        assertEquals(
                Verdict.VERIFIED,
                Replayer.open(sessions.get(1).recording(), engine.scene()).playToEnd());
    }

    @Test
    void aDesyncNamesTheCapturedField() {
        SimulatedNetwork network = new SimulatedNetwork(1);
        List<Scene> scenes = List.of(Engine.ASHLEY.scene(), Engine.ASHLEY.scene());
        List<PeerSession<Scene>> sessions = List.of(join(scenes, network, 0), join(scenes, network, 1));
        List<String> reports = new ArrayList<>();
        sessions.get(0).addListener(new PeerListener() {
            @Override
            public void onDesync(long tick, String description) {
                reports.add(description);
            }
        });

        new Scene.Kick(0).execute(scenes.get(1));
        for (int frame = 0; frame < 60; frame++) {
            network.update(Table.FRAME);
            sessions.forEach(session -> session.update(Table.FRAME));
        }
        assertEquals(1, reports.size());
        assertTrue(
                reports.get(0).matches("desync at tick 5: random.seed0 is -?\\d+ here, and -?\\d+ for .*"),
                reports.get(0));
    }

    @ParameterizedTest
    @EnumSource
    void aCapturedEngineIsRepairedAndItsMatchCanBeSought(Engine engine, @TempDir Path folder) throws IOException {
        SimulatedNetwork network = new SimulatedNetwork(1);
        List<Scene> scenes = List.of(engine.scene(), engine.scene(), engine.scene());
        List<PeerSession<Scene>> sessions = IntStream.range(0, 3)
                .mapToObj(player -> join(scenes, network, player, builder -> builder.rejoinCommand(new Scene.Kick(0))))
                .toList();
        sessions.get(0).setSeekPointInterval(25);
        sessions.get(2).journal(folder.resolve("repaired"));
        new Scene.Kick(0).execute(scenes.get(2));
        Map<Integer, Snapshot> states = Map.of();
        for (int frame = 0; frame < 3 * TICKS; frame++) {
            network.update(Table.FRAME);
            sessions.forEach(session -> session.update(Table.FRAME));
            states = states.isEmpty() ? sessions.get(0).desyncStates() : states;
        }

        for (int player = 0; player < 3; player++) {
            assertEquals("the game ended at tick " + TICKS, sessions.get(player).endReason());
            assertEquals(scenes.get(1).picture(), scenes.get(player).picture());
        }
        assertNotEquals(List.of(), states.get(0).diff(states.get(2)));
        assertEquals(states, sessions.get(2).desyncStates());
        for (Recording<Scene> recording :
                List.of(sessions.get(0).recording(), Scene.CODEC.read(folder.resolve("repaired")))) {
            Scene sought = engine.scene();
            Replayer<Scene> replayer = Replayer.open(recording, sought);
            replayer.seek(110);
            replayer.playToEnd();
            assertEquals(scenes.get(1).picture(), sought.picture());
            assertEquals(
                    Verdict.VERIFIED, Replayer.open(recording, engine.scene()).playToEnd());
        }
    }

    @ParameterizedTest
    @EnumSource
    void aPlayerReturnsToACapturedEngine(Engine engine) {
        SimulatedNetwork network = new SimulatedNetwork(1);
        List<Scene> scenes = new ArrayList<>(List.of(engine.scene(), engine.scene()));
        List<PeerSession<Scene>> sessions = new ArrayList<>();
        for (int player = 0; player < 2; player++) {
            sessions.add(join(scenes, network, player, builder -> builder.rejoinCommand(new Scene.Kick(0))));
        }
        for (int frame = 0; frame < 3 * TICKS; frame++) {
            if (frame == 50) {
                scenes.set(1, engine.scene());
                sessions.set(
                        1,
                        join(
                                scenes,
                                network,
                                1,
                                builder ->
                                        builder.rejoinCommand(new Scene.Kick(0)).rejoin()));
            }
            network.update(Table.FRAME);
            sessions.forEach(session -> session.update(Table.FRAME));
        }
        sessions.forEach(session -> assertEquals(PeerSession.Status.FINISHED, session.status(), session.endReason()));
        assertTrue(sessions.get(1).recording().startTick() > 0);
        assertEquals(
                Verdict.VERIFIED,
                Replayer.open(sessions.get(1).recording(), engine.scene()).playToEnd());
        assertEquals(scenes.get(0).picture(), scenes.get(1).picture());
    }

    private static PeerSession<Scene> join(List<Scene> scenes, SimulatedNetwork network, int player) {
        return join(scenes, network, player, builder -> builder);
    }

    private static PeerSession<Scene> join(
            List<Scene> scenes,
            SimulatedNetwork network,
            int player,
            UnaryOperator<PeerSession.Builder<Scene, Integer>> options) {
        PeerSession.Builder<Scene, Integer> builder = options.apply(
                        PeerSession.builder(scenes.get(player), Scene.INFO, Scene.CODEC, network.transport(player)))
                .localPlayer(player)
                .inputDelay(0)
                .rollback(8)
                .checksumInterval(5)
                .endWhen(tick -> tick == TICKS);
        IntStream.range(0, scenes.size())
                .filter(other -> other != player)
                .forEach(other -> builder.remotePlayer(other, other));
        PeerSession<Scene> session = builder.build();
        session.addListener(new PeerListener() {
            @Override
            public void onInput(long tick) {
                ICommand<Scene> command = Scene.script(player, tick);
                if (command != null) {
                    session.issue(command);
                }
            }
        });
        return session;
    }
}
