package io.github.retick.replay;

import static io.github.retick.replay.Errors.assertBadArgument;
import static io.github.retick.replay.Errors.assertBadState;
import static io.github.retick.replay.Rider.INFO;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.command.UndoableCommand;
import io.github.retick.playtest.Playtest;
import io.github.retick.replay.Rider.Add;
import io.github.retick.sim.Simulation;
import io.github.retick.state.Capture;
import io.github.retick.state.Restorable;
import io.github.retick.undo.Invoker;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Timelines that meet in one world, or in captured static fields. */
class SharedWorldTest {
    private final Rider world = new Rider();

    /** Its ids come from a static counter, on which even its constructor draws. */
    static final class Hive implements Simulation<Hive> {
        static int nextId;
        final List<Integer> ids = new ArrayList<>(List.of(nextId++));

        @Override
        public Hive target(int player) {
            return this;
        }

        @Override
        public void step(long tick) {
            ids.add(nextId++);
        }

        @Override
        public Restorable state() {
            return Capture.builder(this).statics(Hive.class, "nextId").build();
        }

        void assertCountsUpTo(int ticks) {
            assertEquals(ticks + 1, ids.size());
            assertEquals(ticks, ids.get(ticks) - ids.get(0));
        }
    }

    record Shift(int by) implements UndoableCommand<Rider> {
        @Override
        public void execute(Rider rider) {
            rider.x += by;
        }

        @Override
        public void undo(Rider rider) {
            rider.x -= by;
        }
    }

    @Test
    void aKillCamAndTheLiveGameTakeTurnsInOneWorld() {
        Recorder<Rider> recorder = Recorder.start(world, INFO);
        Rider.playOnes(recorder, 100);
        Replayer<Rider> killCam = Replayer.open(recorder.clip(50, 100), world);
        List<String> heard = new ArrayList<>();
        recorder.addListener(Rider.logTo(heard));
        for (int turn = 1; turn <= 50; turn++) {
            killCam.step();
            killCam.step();
            assertEquals(Math.min(100, 50 + 2 * turn), killCam.tick());
            assertTrue(turn > 25 || world.x == killCam.tick());
            Rider.playOnes(recorder, 1);
            assertEquals(100 + turn, world.x);
        }
        assertEquals(List.of("jump 100", "LIVE 100", "jump 101", "LIVE 101"), heard.subList(0, 4));
        assertEquals(Verdict.VERIFIED, killCam.verdict());
        assertEquals(Rider.recordOnes(150), recorder.stop());
    }

    @Test
    void aRecorderThatWasLeftRunningStopsWithoutTouchingTheWorld() {
        Recorder<Rider> recorder = Recorder.start(world, INFO);
        Rider.playOnes(recorder, 100);
        Replayer.open(recorder.recording(), world).seek(30);
        assertEquals(Rider.recordOnes(100), recorder.stop());
        assertEquals(30, world.x);
    }

    @Test
    void twoSimulationsOverOneCapturedRootAreOneWorld() {
        record Game(long[] cart) implements Simulation<long[]> {
            @Override
            public long[] target(int player) {
                return cart;
            }

            @Override
            public void step(long tick) {
                cart[0]++;
            }

            @Override
            public Restorable state() {
                return Capture.of(cart);
            }
        }
        long[] cart = {0};
        Recorder<long[]> recorder = Recorder.start(new Game(cart), INFO);
        Rider.idle(recorder, 10);
        Replayer.open(recorder.recording(), new Game(cart)).step();
        recorder.step();
        assertEquals(11, cart[0]);

        assertBadArgument("same world twice", () -> Determinism.check(recorder.recording(), () -> new Game(cart)));
        recorder.step();
        assertEquals(12, cart[0]);
    }

    @Test
    void aGhostSharesStaticFieldsWithTheLiveGame() {
        Recorder<Hive> earlier = Recorder.start(new Hive(), INFO);
        Rider.idle(earlier, 150);
        Recording<Hive> best = earlier.stop();
        Hive live = new Hive();
        Recorder<Hive> recorder = Recorder.start(live, INFO);
        Rider.idle(recorder, 70);

        Hive shown = new Hive();
        Replayer<Hive> ghost = Replayer.open(best, shown);
        recorder.addListener((tick, cause) -> ghost.seek(tick + 1));
        Rider.idle(recorder, 140);
        recorder.rewindTo(100);
        recorder.clip(80, 90);
        Rider.idle(recorder, 150);

        live.assertCountsUpTo(150);
        shown.assertCountsUpTo(150);
        assertEquals(Verdict.VERIFIED, ghost.playToEnd());
        assertEquals(
                Verdict.VERIFIED, Replayer.open(recorder.stop(), new Hive()).playToEnd());
    }

    @Test
    void aRewindThatFailsWhileAGhostHasTheStaticFieldsSpoilsNeither() {
        Recorder<Hive> earlier = Recorder.start(new Hive(), INFO);
        Rider.idle(earlier, 50);
        Replayer<Hive> ghost = Replayer.open(earlier.stop(), new Hive());
        Hive live = new Hive();
        Recorder<Hive> recorder = Recorder.start(live, INFO);
        Rider.idle(recorder, 40);
        recorder.addListener((tick, cause) -> {
            ghost.seek(tick + 1);
            if (tick == 10) {
                throw new ArithmeticException();
            }
        });

        assertThrows(ArithmeticException.class, () -> recorder.rewindTo(20));
        Rider.idle(recorder, 50);

        live.assertCountsUpTo(50);
        assertEquals(Verdict.VERIFIED, ghost.playToEnd());
    }

    @Test
    void aCheckAndAPlaytestLeaveTheStaticFieldsOfALiveGameRight() {
        Hive live = new Hive();
        Recorder<Hive> recorder = Recorder.start(live, INFO);
        Rider.idle(recorder, 10);
        Determinism.check(recorder.recording(), Hive::new);
        Rider.idle(recorder, 20);
        Playtest.of(Hive::new).until(hive -> hive.ids.size() > 5).shrink(recorder.recording(), 1000);
        Rider.idle(recorder, 30);

        live.assertCountsUpTo(30);
        assertEquals(
                Verdict.VERIFIED, Replayer.open(recorder.stop(), new Hive()).playToEnd());
    }

    @Test
    void anInvokerRunsItsCommandOnTheLiveStateAfterAKillCam() {
        Recorder<Rider> recorder = Recorder.start(world, INFO);
        Invoker<Rider> invoker = new Invoker<>(world);
        invoker.onApplied(recorder::record);
        invoker.execute(new Shift(5));
        recorder.step();
        Replayer.open(recorder.recording(), world);
        invoker.execute(new Shift(2));
        assertEquals(7, world.x);
        Replayer.open(recorder.recording(), world);
        invoker.undo();
        assertEquals(5, world.x);
        assertEquals(
                Verdict.VERIFIED, Replayer.open(recorder.stop(), new Rider()).playToEnd());
    }

    @Test
    void aCommandThatHasRunOnAReplaysStateIsNotRecorded() {
        Recorder<Rider> recorder = Recorder.start(world, INFO);
        Rider.playOnes(recorder, 10);
        Replayer.open(recorder.recording(), world);
        new Add(50).execute(world);
        assertBadState("while a replay had the recorder's world", () -> recorder.record(new Add(50)));
        assertEquals(Rider.recordOnes(10), recorder.stop());
    }

    @Test
    void anInvokerFeedsANewRecorderWhileTheOldOneStillListens() {
        Invoker<Rider> invoker = new Invoker<>(world);
        Recorder<Rider> first = Recorder.start(world, INFO);
        invoker.onApplied(first::record);
        invoker.execute(new Shift(5));
        Recorder<Rider> second = Recorder.start(world, INFO);
        invoker.onApplied(second::record);
        invoker.execute(new Shift(2));
        second.step();
        invoker.execute(new Shift(1));
        assertEquals(8, world.x);

        for (Recorder<Rider> recorder : List.of(second, first)) {
            Rider shown = new Rider();
            assertEquals(Verdict.VERIFIED, Replayer.open(recorder.stop(), shown).playToEnd());
            assertEquals(8, shown.x);
        }
    }

    @Test
    void withoutAStateTheOlderTimelineRefusesToGoOnAndKeepsItsRecording() {
        Simulation<Rider> blind = world.stateless();
        Recorder<Rider> recorder = Recorder.start(blind, INFO);
        Rider.playOnes(recorder, 10);
        world.x = 0;
        Replayer.open(recorder.recording(), blind).playToEnd();

        assertBadState("no state to bring back", recorder::step);
        assertBadState("no state to bring back", () -> recorder.execute(new Add(1)));
        assertEquals(10, world.x);
        assertEquals(10, recorder.stop().commandCount());
    }

    @Test
    void aCommandCannotOpenAReplayInTheWorldThatItRunsIn() {
        Recorder<Rider> recorder = Recorder.start(world, INFO);
        Rider.playOnes(recorder, 10);
        recorder.execute(rider -> assertBadState("between ticks", () -> Replayer.open(Rider.recordOnes(3), rider)));
        assertEquals(10, world.x);
    }

    @Test
    void aWorldThatTheGameHasDroppedIsCollected() throws InterruptedException {
        List<WeakReference<Object>> dropped = List.of(playIn(new Hive()), playIn(new Rider()));
        for (int tries = 0; tries < 20 && dropped.stream().anyMatch(weak -> weak.get() != null); tries++) {
            System.gc();
            Thread.sleep(10);
        }
        dropped.forEach(weak -> assertNull(weak.get()));
    }

    private static <T> WeakReference<Object> playIn(Simulation<T> simulation) {
        Recorder<T> recorder = Recorder.start(simulation, INFO);
        recorder.step();
        Replayer.open(recorder.recording(), simulation);
        return new WeakReference<>(simulation);
    }
}
