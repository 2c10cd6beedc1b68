package io.github.retick.undo;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.command.ICommand;
import io.github.retick.command.Macro;
import io.github.retick.undo.Cell.Add;
import io.github.retick.undo.Cell.Fail;
import io.github.retick.undo.Cell.Flaky;
import io.github.retick.undo.Cell.Nudge;
import io.github.retick.undo.Cell.Slide;
import io.github.retick.undo.Cell.Times;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class GroupTest {
    private final Cell cell = new Cell();
    private final Invoker<Cell> invoker = new Invoker<>(cell);

    @Test
    void groupIsUndoneLastFirst() {
        cell.x = 1;
        invoker.group("Both", () -> {
            invoker.execute(new Add(3));
            invoker.execute(new Times(2));
        });
        assertEquals(8, cell.x);
        invoker.undo();
        assertEquals(1, cell.x);
    }

    @Test
    void exceptionRollsTheGroupBackAndKeepsBothStacks() {
        invoker.execute(new Add(0));
        invoker.execute(new Add(7));
        invoker.undo();
        assertThrows(
                ArithmeticException.class,
                () -> invoker.group("Bad", () -> {
                    invoker.execute(new Add(1));
                    invoker.execute(new Add(2));
                    invoker.execute(new Fail());
                }));
        assertEquals(0, cell.x);
        assertEquals("Add[n=0]", invoker.undoLabel());
        assertEquals("Add[n=7]", invoker.redoLabel());
        invoker.group("Good", () -> invoker.execute(new Add(1)));
        assertEquals("Good", invoker.undoLabel());
    }

    @Test
    void failedInnerGroupTakesBackOnlyItsOwn() {
        invoker.group("Outer", () -> {
            invoker.execute(new Nudge(1));
            assertThrows(
                    ArithmeticException.class,
                    () -> invoker.group("Inner", () -> {
                        invoker.execute(new Nudge(2));
                        invoker.execute(new Fail());
                    }));
            invoker.group("Inner", () -> invoker.execute(new Add(4)));
        });
        assertEquals(5, cell.x);
        assertEquals("[Outer]", invoker.history().toString());
    }

    @Test
    void cancelledGestureBringsRedoBack() {
        invoker.execute(new Add(1));
        invoker.undo();
        Invoker.Gesture drag = invoker.beginGesture("Drag");
        invoker.execute(new Slide(5));
        assertFalse(invoker.redo());
        assertTrue(drag.isOpen());
        drag.cancel();
        drag.cancel();
        assertFalse(drag.isOpen());
        assertThrows(IllegalStateException.class, drag::commit);
        assertEquals(0, cell.x);
        assertTrue(invoker.redo());
        assertEquals(1, cell.x);
    }

    @Test
    void openGestureRefusesWhatWouldTearIt() {
        Invoker.Gesture drag = invoker.beginGesture("Drag");
        invoker.execute(new Add(1));
        assertThrows(IllegalStateException.class, invoker::clear);
        assertThrows(IllegalStateException.class, invoker::markSaved);
        assertThrows(IllegalStateException.class, () -> invoker.jumpTo(0));
        assertThrows(IllegalStateException.class, () -> invoker.execute(c -> c.x = 50));
        assertThrows(IllegalStateException.class, () -> invoker.group("Inside", drag::cancel));
        assertThrows(IllegalStateException.class, () -> invoker.group("Inside", drag::commit));
        assertThrows(
                IllegalStateException.class,
                () -> invoker.group("Leaky", () -> {
                    invoker.beginGesture("Left");
                    invoker.execute(new Add(2));
                }));
        invoker.group("Tidy", () -> {
            Invoker.Gesture inner = invoker.beginGesture("Inner");
            invoker.execute(new Add(4));
            inner.cancel();
        });
        assertEquals(1, cell.x);
        drag.commit();
        assertEquals("[Drag]", invoker.history().toString());
    }

    @Test
    void groupWhoseUndoFailsHalfwayIsPutBack() {
        Flaky flaky = new Flaky();
        invoker.group("Three", () -> {
            invoker.execute(flaky);
            invoker.execute(new Times(2));
            invoker.execute(new Add(1));
        });
        flaky.failUndo = true;
        assertThrows(ArithmeticException.class, invoker::undo);
        assertEquals(201, cell.x);
        flaky.failUndo = false;
        assertTrue(invoker.undo());
        assertEquals(0, cell.x);
    }

    @Test
    void stepThatCannotBePutBackEmptiesTheHistory() {
        Flaky first = new Flaky();
        Flaky second = new Flaky();
        invoker.group("Two", () -> {
            invoker.execute(first);
            invoker.execute(second);
        });
        invoker.markSaved();
        List<Integer> sizes = new ArrayList<>();
        invoker.onChange(() -> sizes.add(invoker.history().size()));
        first.failUndo = true;
        second.failExecute = true;
        assertThrows(ArithmeticException.class, invoker::undo);
        assertEquals(List.of(0), sizes);
        assertFalse(invoker.isSaved());
    }

    @Test
    void failedRollbackEndsEveryGestureAndEmptiesTheHistory() {
        invoker.execute(new Add(1));
        Flaky flaky = new Flaky();
        flaky.failUndo = true;
        Invoker.Gesture drag = invoker.beginGesture("Drag");
        Throwable failure = assertThrows(
                ArithmeticException.class,
                () -> invoker.group("Bad", () -> {
                    invoker.execute(flaky);
                    invoker.execute(new Fail());
                }));
        assertEquals("execute", failure.getMessage());
        assertEquals("undo", failure.getSuppressed()[0].getMessage());
        assertFalse(drag.isOpen());
        assertEquals(0, invoker.history().size());
        invoker.execute(new Add(1));
        assertTrue(invoker.undo());
    }

    @Test
    void macroThatIsLeftHalfRunEmptiesTheHistory() {
        invoker.execute(new Add(1));
        ICommand<Cell> wipe = c -> c.x = 50;
        assertThrows(ArithmeticException.class, () -> invoker.execute(Macro.of(wipe, new Fail())));
        assertFalse(invoker.canUndo());
    }

    @Test
    void groupThatCannotBeRolledBackIsReleasedAsApplied() {
        List<String> released = new ArrayList<>();
        invoker.onRelease(step -> released.add(step + " " + step.isApplied()));
        Flaky flaky = new Flaky();
        flaky.failUndo = true;
        Invoker.Gesture drag = invoker.beginGesture("Drag");
        invoker.execute(flaky);
        assertThrows(ArithmeticException.class, drag::cancel);
        assertEquals(List.of("Drag true"), released);
    }
}
