package io.github.retick.undo;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.command.Macro;
import io.github.retick.command.ReversibleCommand;
import io.github.retick.command.UndoableCommand;
import io.github.retick.undo.Cell.Add;
import io.github.retick.undo.Cell.Flaky;
import io.github.retick.undo.Cell.Put;
import io.github.retick.undo.Cell.Times;
import io.github.retick.undo.Cell.Wall;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class InvokerTest {
    private final Cell cell = new Cell();
    private final Invoker<Cell> invoker = new Invoker<>(cell);

    private static final class Arena {
        final List<Integer> ids = new ArrayList<>();
        final Random dice = new Random(3);
        int nextId = 7;
        int damage;
    }

    private record Exists(int id, boolean alive) implements ReversibleCommand<Arena> {
        @Override
        public Exists perform(Arena arena) {
            if (alive) {
                arena.ids.add(id);
            } else {
                arena.ids.remove(Integer.valueOf(id));
            }
            return new Exists(id, !alive);
        }
    }

    private record Hit(int points) implements ReversibleCommand<Arena> {
        @Override
        public Hit perform(Arena arena) {
            arena.damage += points;
            return new Hit(-points);
        }
    }

    @Test
    void savePointIsLostWhenItsRedoTailIsDropped() {
        invoker.execute(new Add(1));
        invoker.execute(new Add(2));
        invoker.markSaved();
        invoker.undo();
        invoker.execute(new Add(3));
        assertFalse(invoker.isSaved());
        invoker.undo();
        invoker.redo();
        assertFalse(invoker.isSaved());
    }

    @Test
    void refusedMoveKeepsRedo() {
        invoker.execute(new Add(1));
        invoker.undo();
        assertFalse(invoker.execute(new Wall()));
        assertFalse(invoker.execute("Walk", new Wall()));
        assertTrue(invoker.redo());
        assertEquals(1, cell.x);
    }

    @Test
    void redoBringsBackTheSameIdAndTheSameRoll() {
        Arena arena = new Arena();
        Invoker<Arena> game = new Invoker<>(arena);
        ReversibleCommand<Arena> spawn = a -> new Exists(a.nextId++, true).perform(a);
        ReversibleCommand<Arena> roll = a -> new Hit(a.dice.nextInt(1000)).perform(a);
        game.execute(spawn);
        game.execute(roll);
        int rolled = arena.damage;
        game.undo();
        game.undo();
        assertEquals(List.of(), arena.ids);
        game.redo();
        game.redo();
        assertEquals(List.of(7), arena.ids);
        assertEquals(rolled, arena.damage);
    }

    @Test
    void failedUndoLeavesTheStepUndoable() {
        Flaky flaky = new Flaky();
        invoker.execute(flaky);
        flaky.failUndo = true;
        assertThrows(ArithmeticException.class, invoker::undo);
        assertFalse(invoker.redo());
        assertEquals(100, cell.x);
        flaky.failUndo = false;
        assertTrue(invoker.undo());
        assertEquals(0, cell.x);
        flaky.failExecute = true;
        assertThrows(ArithmeticException.class, invoker::redo);
        assertTrue(invoker.canRedo());
        assertFalse(invoker.canUndo());
    }

    @Test
    void commandThatCallsBackIsRefused() {
        List<Runnable> calls = List.of(
                () -> invoker.execute(new Add(1)),
                invoker::undo,
                invoker::redo,
                invoker::clear,
                invoker::barrier,
                invoker::markSaved,
                () -> invoker.jumpTo(0),
                () -> invoker.setLimit(1),
                () -> invoker.beginGesture("Drag"),
                () -> invoker.group("Paste", () -> {}));
        for (Runnable call : calls) {
            invoker.execute(UndoableCommand.of(() -> {}, call));
            int size = invoker.history().size();
            assertThrows(IllegalStateException.class, invoker::undo);
            assertThrows(IllegalStateException.class, () -> invoker.execute(UndoableCommand.of(call, () -> {})));
            assertEquals(size, invoker.position());
            assertEquals(size, invoker.history().size());
        }
        assertEquals(0, cell.x);
    }

    @Test
    void historyPanelShowsLabelsAndJumps() {
        List<Invoker.Step<Cell>> panel = invoker.history();
        assertNull(invoker.undoLabel());
        invoker.execute(new Add(1));
        invoker.execute("Double", new Times(2));
        invoker.group("Paste", () -> {
            invoker.execute(new Add(3));
            invoker.execute(new Put(9));
        });
        assertEquals("[Add[n=1], Double, Paste]", panel.toString());
        assertNull(invoker.redoLabel());
        assertEquals(List.of(new Add(3), new Put(9)), panel.get(2).commands());
        assertEquals(new Put(5), panel.get(2).inverses().get(0));
        invoker.jumpTo(1);
        assertEquals(1, cell.x);
        assertEquals("Add[n=1]", invoker.undoLabel());
        assertEquals("Double", invoker.redoLabel());
        assertTrue(panel.get(0).isApplied());
        assertFalse(panel.get(1).isApplied());
        assertEquals(List.of(new Add(3), new Put(9)), panel.get(2).inverses());
        invoker.jumpTo(3);
        assertEquals(9, cell.x);
        assertThrows(IndexOutOfBoundsException.class, () -> panel.get(3));
        assertThrows(IndexOutOfBoundsException.class, () -> panel.get(-1));
    }

    @Test
    void jumpStopsBeforeAStepThatThrowsAndSaysSo() {
        Flaky flaky = new Flaky();
        invoker.execute(flaky);
        invoker.execute(new Add(1));
        flaky.failUndo = true;
        List<Integer> seen = new ArrayList<>();
        invoker.onChange(() -> seen.add(invoker.position()));
        assertThrows(ArithmeticException.class, () -> invoker.jumpTo(0));
        assertThrows(ArithmeticException.class, () -> invoker.jumpTo(0));
        assertEquals(List.of(1), seen);
        assertEquals(100, cell.x);
    }

    @Test
    void longHistorySurvivesGrowingAndShrinking() {
        for (int i = 1; i <= 1000; i++) {
            invoker.execute(new Put(i));
        }
        invoker.setLimit(40);
        assertEquals(40, invoker.limit());
        invoker.jumpTo(0);
        assertEquals(960, cell.x);
        invoker.jumpTo(40);
        invoker.setLimit(300);
        for (int i = 1001; i <= 2000; i++) {
            invoker.execute(new Put(i));
        }
        for (int i = 1999; i >= 1700; i--) {
            invoker.undo();
            assertEquals(i, cell.x);
        }
        assertFalse(invoker.undo());
    }

    @Test
    void badArgumentsChangeNothing() {
        invoker.execute(new Add(1));
        assertThrows(IllegalArgumentException.class, () -> new Invoker<>(cell, 0));
        assertThrows(IllegalArgumentException.class, () -> invoker.setLimit(0));
        assertThrows(IllegalArgumentException.class, () -> invoker.jumpTo(2));
        assertThrows(IllegalArgumentException.class, () -> invoker.jumpTo(-1));
        assertThrows(NullPointerException.class, () -> invoker.execute(null));
        assertThrows(NullPointerException.class, () -> invoker.execute(null, new Add(1)));
        assertThrows(NullPointerException.class, () -> invoker.group("Paste", null));
        assertThrows(NullPointerException.class, () -> invoker.beginGesture(null));
        ReversibleCommand<Cell> noInverse = c -> null;
        assertThrows(NullPointerException.class, () -> invoker.execute(noInverse));
        assertEquals(1, invoker.position());
        assertTrue(invoker.undo());
        assertEquals(0, cell.x);
    }

    @Test
    void refusedIrreversibleCommandKeepsTheHistory() {
        invoker.execute(new Add(1));
        assertFalse(invoker.execute(Macro.<Cell>of(c -> c.x = 50, new Wall())));
        assertTrue(invoker.undo());
        assertEquals(0, cell.x);
    }
}
