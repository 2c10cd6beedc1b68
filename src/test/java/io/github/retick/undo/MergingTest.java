package io.github.retick.undo;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.command.ReversibleCommand;
import io.github.retick.undo.Cell.Add;
import io.github.retick.undo.Cell.Nudge;
import io.github.retick.undo.Cell.Put;
import io.github.retick.undo.Cell.Slide;
import java.util.List;
import org.junit.jupiter.api.Test;

class MergingTest {
    private final Cell cell = new Cell();
    private final Invoker<Cell> invoker = new Invoker<>(cell);

    /** Types a digit. Its inverse does not merge. */
    private record Digit(int value) implements Mergeable<Cell> {
        @Override
        public Put perform(Cell cell) {
            return new Put(cell.swap(Integer.parseInt(cell.x + "" + value)));
        }

        @Override
        public Digit mergeWith(ReversibleCommand<?> next) {
            return next instanceof Digit more ? new Digit(Integer.parseInt(value + "" + more.value)) : null;
        }
    }

    private record Aim(int at) implements Mergeable<Cell> {
        @Override
        public Aim perform(Cell cell) {
            return new Aim(cell.swap(at));
        }

        @Override
        public Aim mergeWith(ReversibleCommand<?> next) {
            return next instanceof Aim last ? last : null;
        }
    }

    private record Clumsy() implements Mergeable<Cell> {
        @Override
        public Put perform(Cell cell) {
            return new Put(cell.x++);
        }

        @Override
        public Clumsy mergeWith(ReversibleCommand<?> next) {
            throw new ArithmeticException("merge");
        }
    }

    @Test
    void mergeDoesNotCrossASavePoint() {
        invoker.execute(new Nudge(1));
        invoker.markSaved();
        invoker.execute(new Nudge(1));
        invoker.undo();
        assertEquals(1, cell.x);
        assertTrue(invoker.isSaved());
    }

    @Test
    void mergeAfterAnUndoStartsANewStepAndDropsRedo() {
        invoker.execute(new Nudge(1));
        invoker.barrier();
        invoker.execute(new Nudge(2));
        invoker.undo();
        invoker.execute(new Nudge(4));
        assertFalse(invoker.canRedo());
        invoker.undo();
        assertEquals(1, cell.x);
    }

    @Test
    void mergingRunsNothingTwice() {
        invoker.execute(new Nudge(1));
        invoker.execute(new Nudge(1));
        invoker.execute(new Nudge(1));
        assertEquals(3, cell.x);
        assertEquals(1, invoker.history().size());
        invoker.undo();
        assertEquals(0, cell.x);
        invoker.redo();
        assertEquals(3, cell.x);
    }

    @Test
    void stepThatCancelsOutVanishes() {
        invoker.execute(new Add(1));
        invoker.execute(new Nudge(5));
        invoker.execute(new Nudge(-5));
        invoker.execute(new Slide(8));
        invoker.execute(new Slide(1));
        assertEquals(1, invoker.history().size());
        invoker.undo();
        assertEquals(0, cell.x);
    }

    @Test
    void typingJoinsUntilABarrierEvenIfItsInversesDoNotMerge() {
        invoker.execute(new Digit(1));
        invoker.execute(new Digit(2));
        invoker.barrier();
        invoker.execute(new Digit(3));
        invoker.execute(new Digit(4));
        invoker.undo();
        assertEquals(12, cell.x);
        invoker.undo();
        assertEquals(0, cell.x);
        invoker.jumpTo(2);
        assertEquals(1234, cell.x);
        assertEquals(
                List.of(new Digit(3), new Digit(4)), invoker.history().get(1).commands());
    }

    @Test
    void longDragHoldsOneCommand() {
        Invoker.Gesture drag = invoker.beginGesture("Drag");
        for (int i = 1; i <= 100_000; i++) {
            invoker.execute(new Slide(i));
        }
        drag.commit();
        for (int i = 1; i <= 100_000; i++) {
            invoker.execute(new Nudge(1));
        }
        assertEquals(List.of(new Slide(100_000)), invoker.history().get(0).commands());
        assertEquals(List.of(new Slide(0)), invoker.history().get(0).inverses());
        assertEquals(List.of(new Nudge(100_000)), invoker.history().get(1).commands());
    }

    @Test
    void commandWhoseMergeThrowsGetsItsOwnStep() {
        invoker.execute(new Clumsy());
        assertThrows(ArithmeticException.class, () -> invoker.execute(new Clumsy()));
        assertEquals(2, cell.x);
        invoker.undo();
        assertEquals(1, cell.x);
    }

    @Test
    void stepStaysUnlessItsCommandSaysThatItCancelsOut() {
        invoker.execute(new Aim(5));
        invoker.execute(new Aim(0));
        assertEquals(List.of(new Aim(0)), invoker.history().get(0).commands());
    }
}
