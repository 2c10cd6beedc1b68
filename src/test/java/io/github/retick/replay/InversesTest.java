package io.github.retick.replay;

import static io.github.retick.replay.Errors.assertBadState;
import static io.github.retick.replay.Errors.assertFails;
import static io.github.retick.replay.Rider.INFO;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.command.ICommand;
import io.github.retick.command.Macro;
import io.github.retick.command.ReversibleCommand;
import io.github.retick.command.UndoableCommand;
import io.github.retick.sim.Simulation;
import io.github.retick.undo.Invoker;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** A world that only commands change, and that has no state. */
class InversesTest {
    static final class Zoo {
        final List<Integer> ids = new ArrayList<>();
        int nextId = 7;
        int x;
    }

    record Spawn() implements ReversibleCommand<Zoo> {
        @Override
        public boolean canExecute(Zoo zoo) {
            return zoo.x >= 0;
        }

        @Override
        public Toggle perform(Zoo zoo) {
            return new Toggle(zoo.nextId++).perform(zoo);
        }
    }

    record Toggle(Integer id) implements ReversibleCommand<Zoo> {
        @Override
        public Toggle perform(Zoo zoo) {
            if (!zoo.ids.remove(id)) {
                zoo.ids.add(id);
            }
            return this;
        }
    }

    record SetX(int x) implements ReversibleCommand<Zoo> {
        @Override
        public SetX perform(Zoo zoo) {
            SetX inverse = new SetX(zoo.x);
            zoo.x = x;
            return inverse;
        }
    }

    record Nudge(int by) implements UndoableCommand<Zoo> {
        @Override
        public void execute(Zoo zoo) {
            zoo.x += by;
        }

        @Override
        public void undo(Zoo zoo) {
            zoo.x -= by;
        }
    }

    private final Zoo zoo = new Zoo();
    private final Zoo fresh = new Zoo();
    private final Recorder<Zoo> recorder = Recorder.start(Simulation.of(zoo), INFO);

    @Test
    void goingBackAndForthBringsBackTheSameIds() {
        play(new Spawn(), new Nudge(1), new Spawn());
        Replayer<Zoo> replayer = Replayer.open(recorder.stop(), Simulation.of(fresh));
        replayer.playToEnd();
        replayer.seek(0);
        assertEquals(List.of(), fresh.ids);
        replayer.playToEnd();
        assertEquals(List.of(7, 8), fresh.ids);
    }

    @Test
    void aRefusedCommandOrMacroLeavesNoInverse() {
        play(new SetX(-1));
        assertFalse(recorder.execute(new Spawn()));
        assertFalse(recorder.execute(Macro.of(new SetX(-5), new Spawn())));
        assertFalse(recorder.execute(Macro.of(new Spawn(), world -> {})));
        assertTrue(recorder.execute(Macro.of(new SetX(5), new Spawn())));
        recorder.rewindTo(1);
        assertEquals(-1, zoo.x);
        recorder.rewindTo(0);
        assertEquals(0, zoo.x);
    }

    @Test
    void anIrreversibleCommandIsAWallThatIsNamed() {
        play(new SetX(1), world -> world.x = 2, new SetX(3));
        assertBadState("at tick 1 is not known", () -> recorder.rewindTo(1));
        assertEquals(3, zoo.x);
        Replayer<Zoo> replayer = Replayer.open(recorder.recording(), Simulation.of(fresh));
        recorder.rewindTo(2);
        assertEquals(2, zoo.x);

        replayer.playToEnd();
        assertBadState("at tick 1 is not known", () -> replayer.seek(0));
        assertTrue(replayer.isFinished());
        assertTrue(replayer.stepBack());
        assertEquals(2, fresh.x);
    }

    @Test
    void playThroughAnInvokerReplaysWithItsUndos() {
        Invoker<Zoo> invoker = new Invoker<>(zoo);
        invoker.onApplied(recorder::record);
        invoker.execute(new SetX(0));
        recorder.step();
        invoker.execute(new Nudge(5));
        recorder.step();
        invoker.undo();
        recorder.step();
        Replayer<Zoo> replayer = Replayer.open(recorder.recording(), Simulation.of(fresh));
        replayer.playToEnd();
        assertEquals(0, fresh.x);
        replayer.stepBack();
        assertEquals(5, fresh.x);

        assertBadState("SetX[x=0] at tick 0", () -> recorder.rewindTo(0));
        recorder.rewindTo(2);
        assertEquals(5, zoo.x);
        recorder.rewindTo(1);
        assertEquals(0, zoo.x);
    }

    @Test
    void anInverseThatThrowsStopsTheReplay() {
        ReversibleCommand<Zoo> trap = world -> inner -> null;
        play(trap);
        Replayer<Zoo> replayer = Replayer.open(recorder.stop(), Simulation.of(fresh));
        replayer.playToEnd();
        assertFails(NullPointerException.class, "no inverse", replayer::stepBack);
        assertBadState("after the game threw", replayer::step);
    }

    @Test
    void anyWalkThroughBranchingPlayMatchesTheLiveGame() {
        Random random = new Random(1);
        List<Integer> states = new ArrayList<>(List.of(0));
        while (recorder.tick() < 5000) {
            recorder.execute(random.nextInt(3) == 0 ? new Nudge(random.nextInt(9)) : new SetX(random.nextInt()));
            recorder.step();
            states.add(zoo.x);
            if (random.nextInt(900) == 0) {
                int tick = Math.max(0, (int) recorder.tick() - random.nextInt(1200));
                recorder.rewindTo(tick);
                states.subList(tick + 1, states.size()).clear();
                assertEquals(states.get(tick), zoo.x);
            }
        }
        Replayer<Zoo> replayer = Replayer.open(recorder.stop(), Simulation.of(fresh));
        for (int i = 0; i < 200; i++) {
            replayer.seek(random.nextInt(states.size()));
            assertEquals(states.get((int) replayer.tick()), fresh.x);
        }
    }

    @SafeVarargs
    private void play(ICommand<Zoo>... commands) {
        for (ICommand<Zoo> command : commands) {
            assertTrue(recorder.execute(command));
            recorder.step();
        }
    }
}
