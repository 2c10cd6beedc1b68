package io.github.retick.sim;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.replay.DesyncException;
import io.github.retick.replay.Determinism;
import io.github.retick.replay.Recorder;
import io.github.retick.replay.Recording;
import io.github.retick.replay.Replayer;
import io.github.retick.replay.TickCause;
import io.github.retick.replay.TickListener;
import io.github.retick.replay.Verdict;
import io.github.retick.state.Capture;
import io.github.retick.state.Restorable;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StartingAnewTest {
    /** It changes its screen in ticks 99 and 199, and notices a load from before. */
    private static class Screens extends Arcade {
        int screen;

        Screens(long seed) {
            super(seed);
        }

        @Override
        public void step(long tick) {
            assertEquals(Math.min(2, tick / 100), screen);
            super.step(tick);
            if (tick == 99 || tick == 199) {
                screen++;
                calls.markIrreversible();
            }
        }
    }

    private final List<Long> positions = new ArrayList<>();

    private Recorder<Arcade> record(Arcade game, int ticks) {
        Recorder<Arcade> recorder = Recorder.start(game, Arcade.INFO);
        for (int tick = 0; tick < ticks; tick++) {
            positions.add(game.world.x);
            recorder.step();
        }
        return recorder;
    }

    @Test
    void aGameWithNoStateSeeksBackAndPlaysInReverseInNewWorlds() {
        class Stateless extends Arcade {
            @Override
            public Restorable state() {
                return null;
            }
        }
        Replayer<Arcade> replayer = Replayer.open(record(new Stateless(), 200).stop(), Stateless::new);
        List<Long> jumps = new ArrayList<>();
        replayer.addListener(new TickListener() {
            @Override
            public void onTick(long tick, TickCause cause) {}

            @Override
            public void onJump(long tick) {
                jumps.add(tick);
            }
        });
        replayer.seek(150);
        Simulation<Arcade> first = replayer.simulation();
        replayer.seek(40);

        assertNotSame(first, replayer.simulation());
        assertEquals(positions.get(40), replayer.simulation().target(0).world.x);
        assertEquals(List.of(150L, 40L), jumps);
        replayer.setSpeed(-1);
        replayer.update(100_000_000);
        assertEquals(34, replayer.tick());
        assertEquals(positions.get(34), replayer.simulation().target(0).world.x);
        assertEquals(List.of(), replayer.simulation().target(0).outside.sounds);
    }

    @Test
    void aLiveRewindStopsAtTheLastIrreversibleTick() {
        Screens game = new Screens(1);
        Recorder<Arcade> recorder = record(game, 280);

        assertEquals(200, recorder.rewindLimit());
        assertTrue(assertThrows(IllegalStateException.class, () -> recorder.rewindTo(199))
                .getMessage()
                .endsWith("in tick 199"));
        assertEquals(280, recorder.tick());
        recorder.rewindTo(200);
        assertEquals(positions.get(200), game.world.x);
        recorder.step();
        assertEquals(
                Verdict.VERIFIED, Replayer.open(recorder.stop(), new Screens(0)).playToEnd());
    }

    @Test
    void aReplayKeepsItsWorldWithinAScreenAndTakesANewOneAcross() {
        Replayer<Arcade> replayer = Replayer.open(record(new Screens(1), 300).stop(), () -> new Screens(0));
        assertEquals(Verdict.VERIFIED, replayer.playToEnd());
        Simulation<Arcade> first = replayer.simulation();
        replayer.seek(200);
        assertSame(first, replayer.simulation());

        for (int tick : new int[] {199, 100, 299, 0, 128, 127}) {
            replayer.seek(tick);
            assertEquals(positions.get(tick), replayer.simulation().target(0).world.x);
        }
        assertNotSame(first, replayer.simulation());
        assertEquals(Verdict.VERIFIED, replayer.verdict());
    }

    @Test
    void withOneWorldASeekAcrossIsRefusedAndNothingMoves() {
        Replayer<Arcade> replayer = Replayer.open(record(new Screens(1), 300).stop(), new Screens(0));
        replayer.seek(150);

        assertThrows(IllegalStateException.class, () -> replayer.seek(50));
        assertEquals(150, replayer.tick());
        assertEquals(Verdict.VERIFIED, replayer.playToEnd());
    }

    @Test
    void noStateOfAnIrreversibleGameGoesToAnotherWorld() {
        Recorder<Arcade> recorder = Recorder.start(new Screens(1), Arcade.INFO);
        recorder.setSeekPointInterval(30);
        IntStream.range(0, 300).forEach(tick -> recorder.step());
        Recording<Arcade> whole = recorder.stop();
        Replayer<Arcade> unplayed = Replayer.open(whole, new Screens(0));

        for (Recording<Arcade> clip : List.of(recorder.clip(220, 240), unplayed.clip(220, 240))) {
            Replayer<Arcade> replayer = Replayer.open(clip, new Screens(0));
            assertEquals(220, replayer.tick());
            assertEquals(Verdict.VERIFIED, replayer.playToEnd());
        }
        unplayed.seek(290);
        assertEquals(Verdict.VERIFIED, unplayed.playToEnd());
        Determinism.check(whole, () -> new Screens(0));
    }

    @Test
    void aGameThatIsIrreversibleOnEveryTickIsNotSavedOnEach() {
        AtomicInteger saves = new AtomicInteger();
        Recorder<Arcade> recorder = record(
                new Arcade(1) {
                    @Override
                    public void step(long tick) {
                        if (tick < 100) {
                            calls.markIrreversible();
                        }
                    }

                    @Override
                    public Restorable state() {
                        return Capture.builder(world)
                                .beforeSave(saves::incrementAndGet)
                                .build();
                    }
                },
                110);

        assertEquals(4, saves.get());
        assertEquals(101, recorder.rewindLimit());
    }

    /** From a tick on, its state cannot be saved. */
    private static class Unsavable extends Arcade {
        final List<String> failures = new ArrayList<>();
        private final long from;
        private long ticks;

        Unsavable(long from) {
            this.from = from;
        }

        @Override
        public void step(long tick) {
            super.step(tick);
            ticks = tick + 1;
        }

        @Override
        public Restorable state() {
            return Capture.builder(world)
                    .beforeSave(() -> {
                        if (ticks >= from) {
                            throw new IllegalStateException("native");
                        }
                    })
                    .build();
        }

        @Override
        public void onSaveFailure(RuntimeException failure) {
            failures.add(failure.getMessage());
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 70, 250})
    void aGameThatAllowsItGoesOnWithoutItsStateAndIsUnverified(long from) {
        Unsavable game = new Unsavable(from);
        Recording<Arcade> recording = record(game, 250).stop();
        Replayer<Arcade> replayer = Replayer.open(recording, () -> new Unsavable(from));

        assertEquals(List.of("native"), game.failures);
        assertTrue(recording.isComplete());
        assertEquals(Verdict.UNVERIFIED, replayer.playToEnd());
        replayer.seek(130);
        assertEquals(positions.get(130), replayer.simulation().target(0).world.x);
    }

    @Test
    void aRewindIsRefusedOnceTheStateCannotBeSaved() {
        Unsavable game = new Unsavable(70);
        Recorder<Arcade> recorder = record(game, 80);
        long x = game.world.x;

        assertThrows(IllegalStateException.class, () -> recorder.rewindTo(10));
        assertEquals(x, game.world.x);
        recorder.step();
        assertEquals(81, recorder.rewindLimit());
    }

    @Test
    void theCheckOfDrawingNamesTheFieldThatARendererChanges() {
        Recording<Arcade> recording = Arcade.play(new Arcade(1), 200);
        List<Long> drawn = new ArrayList<>();
        Determinism.checkDrawing(recording, new Arcade(), game -> drawn.add(game.world.x));
        DesyncException desync = assertThrows(
                DesyncException.class,
                () -> Determinism.checkDrawing(
                        recording, new Arcade(), game -> game.world.score = Math.min(game.world.score, 4)));

        assertEquals(201, drawn.size());
        assertTrue(desync.getMessage().contains("drawing has changed score: 5, then 4."), desync.getMessage());
    }
}
