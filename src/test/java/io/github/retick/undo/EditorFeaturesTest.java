package io.github.retick.undo;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.command.ICommand;
import io.github.retick.command.Macro;
import io.github.retick.command.UndoableCommand;
import io.github.retick.state.Capture;
import io.github.retick.undo.Cell.Add;
import io.github.retick.undo.Cell.Put;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class EditorFeaturesTest {
    private final Cell cell = new Cell();
    private final Invoker<Cell> invoker = new Invoker<>(cell);

    record Named(String name) implements UndoableCommand<Object> {
        @Override
        public void execute(Object target) {}

        @Override
        public void undo(Object target) {}

        @Override
        public String toString() {
            return name;
        }
    }

    record Fill(List<Integer> cells) implements UndoableCommand<Object> {
        @Override
        public void execute(Object target) {}

        @Override
        public void undo(Object target) {}
    }

    private String labelOf(ICommand<? super Cell> command) {
        invoker.execute(command);
        return invoker.undoLabel();
    }

    @Test
    void defaultLabelsFitAMenu() {
        assertEquals("Add[n=1]", labelOf(new Add(1)));
        assertEquals("Add[n=2]", labelOf(Macro.of(Collections.nCopies(100_000, new Add(2)))));
        assertEquals("Fill", labelOf(new Fill(Collections.nCopies(999, 1))));
        assertEquals("Flaky", labelOf(new Cell.Flaky()));
        assertEquals("Edit", labelOf(UndoableCommand.of(() -> {}, () -> {})));
        assertEquals("Edit", labelOf(Macro.of()));
        assertEquals("Type a…", labelOf(new Named("Type a\nb")));
        assertEquals("x".repeat(47) + "…", labelOf(new Named("x".repeat(47) + "😀")));
        invoker.undoByState(Capture.of(cell));
        assertEquals("Edit", labelOf(target -> target.x++));
    }

    @Test
    void aCallThatChangesNothingTellsNoListener() {
        int[] heard = {0};
        invoker.markUnsaved();
        invoker.onChange(() -> heard[0]++);
        invoker.setLimit(Integer.MAX_VALUE);
        invoker.setByteLimit(5, command -> 1);
        invoker.clear();
        invoker.markUnsaved();
        invoker.jumpTo(0);
        invoker.undo();
        invoker.group("Empty", () -> {});
        assertThrows(ArithmeticException.class, () -> invoker.group("Bad", () -> invoker.execute(new Cell.Fail())));
        assertEquals(0, heard[0]);
        invoker.markSaved();
        invoker.markSaved();
        assertEquals(1, heard[0]);
    }

    @Test
    void theByteLimitCountsStatesAndInversesAndUndoDropsNothing() {
        int[] big = new int[25_000];
        Invoker<int[]> editor = new Invoker<>(big);
        editor.undoByState(Capture.of(new Object[] {big}));
        editor.setByteLimit(350_000, command -> 0);
        for (int i = 0; i < 10; i++) {
            editor.execute(cells -> Arrays.fill(cells, cells[0] + 1));
        }
        assertEquals(3, editor.history().size());
        assertEquals(300_000, editor.bytes(), 2000);

        invoker.setByteLimit(10, command -> ((Put) command).value());
        invoker.execute(new Put(1));
        invoker.execute(new Put(7));
        assertEquals(9, invoker.bytes());
        invoker.undo();
        assertEquals(List.of(15L, 2), List.of(invoker.bytes(), invoker.history().size()));
        invoker.execute(new Put(99));
        assertEquals(
                List.of(100L, 1), List.of(invoker.bytes(), invoker.history().size()));
    }

    @Test
    void withUndoByStateEachChildOfAMacroIsAskedInItsTurn() {
        invoker.undoByState(Capture.of(cell));
        ICommand<Cell> needsFive = new ICommand<>() {
            @Override
            public boolean canExecute(Cell target) {
                return target.x == 5;
            }

            @Override
            public void execute(Cell target) {
                target.x++;
            }
        };
        assertTrue(invoker.execute(Macro.<Cell>of(target -> target.x = 5, needsFive)));
        assertFalse(invoker.execute(Macro.<Cell>of(target -> target.x = 5, needsFive, needsFive)));
        assertEquals(List.of(6, 1), List.of(cell.x, invoker.position()));
    }

    @Test
    void aWeightThatFailsLosesNoStep() {
        invoker.setByteLimit(10, command -> -1);
        assertTrue(assertThrows(IllegalArgumentException.class, () -> invoker.execute(new Add(1)))
                .getMessage()
                .contains("negative"));
        assertEquals(1, invoker.history().size());
        assertThrows(IllegalArgumentException.class, () -> invoker.setByteLimit(-1, command -> 0));
    }

    @Test
    void aListenerThatACommandAddsHearsOfThatCommand() {
        List<Object> heard = new ArrayList<>();
        Invoker<Object> plain = Invoker.withoutTarget();
        UndoableCommand<Object> command = UndoableCommand.of(() -> plain.onApplied(heard::add), () -> {});
        plain.execute(command);
        assertEquals(List.of(command), heard);
    }

    @Test
    void commandsOfManyClassesAllTakeTheShortWayAndCannotCallBack() {
        List<ICommand<? super Cell>> commands = List.of(
                new Add(1),
                new Named("a"),
                new Fill(List.of()),
                new Cell.Flaky(),
                UndoableCommand.of(() -> {}, invoker::undo));
        for (int round = 0; round < 2; round++) {
            commands.forEach(invoker::execute);
        }
        assertThrows(IllegalStateException.class, invoker::undo);
        assertEquals(List.of(10, 202, false), List.of(invoker.position(), cell.x, invoker.isBusy()));
    }
}
