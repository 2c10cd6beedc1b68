package io.github.retick.command;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.command.internal.PartlyRun;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class MacroTest {
    private final List<String> stack = new ArrayList<>(List.of("a", "b"));
    private final ICommand<List<String>> wipe = List::clear;
    private final ReversibleCommand<List<String>> failing = list -> {
        throw new ArithmeticException("child");
    };

    private record Push(String item) implements UndoableCommand<List<String>> {
        @Override
        public void execute(List<String> list) {
            list.add(item);
        }

        @Override
        public void undo(List<String> list) {
            list.remove(list.size() - 1);
        }
    }

    private record Pop() implements ReversibleCommand<List<String>> {
        @Override
        public boolean canExecute(List<String> list) {
            return !list.isEmpty();
        }

        @Override
        public Push perform(List<String> list) {
            return new Push(list.remove(list.size() - 1));
        }
    }

    @Test
    void eachInverseIsTakenWhenItsChildRuns() {
        ReversibleCommand<? super List<String>> undo =
                Macro.<List<String>>reversible(List.of(new Pop(), new Pop())).perform(stack);
        assertEquals(List.of(), stack);
        ReversibleCommand<? super List<String>> redo = undo.perform(stack);
        assertEquals(List.of("a", "b"), stack);
        redo.execute(stack);
        assertEquals(List.of(), stack);
    }

    @Test
    void macroIsReversibleOnlyIfAllItsChildrenAre() {
        assertTrue(Macro.of(new Pop(), Macro.of(new Push("c"))) instanceof ReversibleCommand);
        assertFalse(Macro.of(new Pop(), Macro.of(wipe)) instanceof ReversibleCommand);
    }

    @Test
    void childSeesWhatTheEarlierOnesDid() {
        assertTrue(Macro.of(new Push("c"), Macro.of(new Pop(), new Pop()), new Pop())
                .tryExecute(stack));
        assertEquals(List.of(), stack);
    }

    @Test
    void refusalInANestedMacroTakesEverythingBack() {
        ICommand<List<String>> three = Macro.of(new Pop(), Macro.of(new Pop(), new Pop()));
        assertTrue(three.canExecute(stack));
        assertFalse(three.canExecute(List.of()));
        assertFalse(three.tryExecute(stack));
        assertEquals(List.of("a", "b"), stack);
    }

    @Test
    void exceptionTakesEverythingBack() {
        assertFalse(PartlyRun.marks(assertThrows(
                ArithmeticException.class,
                () -> Macro.of(new Pop(), new Push("c"), failing).execute(stack))));
        assertEquals(List.of("a", "b"), stack);
    }

    @Test
    void checkedExceptionFromAnotherLanguageTakesEverythingBackToo() {
        ICommand<List<String>> kotlin = list -> MacroTest.<RuntimeException>raise(new Exception());
        assertThrows(Exception.class, () -> Macro.of(new Pop(), kotlin).execute(stack));
        assertEquals(List.of("a", "b"), stack);
    }

    @Test
    void laterChildrenAreAskedBeforeAnIrreversibleOneRuns() {
        ICommand<List<String>> append = list -> list.add("c");
        assertFalse(Macro.of(new Pop(), new Pop(), append, new Pop()).tryExecute(stack));
        assertEquals(List.of("a", "b"), stack);
        assertTrue(Macro.of(append, new Pop(), new Pop()).tryExecute(stack));
        assertEquals(List.of("a"), stack);
    }

    @Test
    void failureAfterAnIrreversibleChildIsMarked() {
        assertTrue(PartlyRun.marks(assertThrows(
                IllegalStateException.class, () -> Macro.of(wipe, new Pop()).tryExecute(stack))));
        assertTrue(PartlyRun.marks(assertThrows(
                ArithmeticException.class, () -> Macro.of(wipe, failing).execute(stack))));
    }

    @Test
    void failedRollbackIsMarked() {
        ReversibleCommand<List<String>> oneWay = list -> failing;
        assertTrue(PartlyRun.marks(assertThrows(
                ArithmeticException.class, () -> Macro.of(oneWay, failing).execute(stack))));
        assertTrue(PartlyRun.marks(assertThrows(
                ArithmeticException.class, () -> Macro.of(oneWay, new Pop()).tryExecute(new ArrayList<>()))));
    }

    @Test
    void macrosAreValues() {
        List<ICommand<List<String>>> children = new ArrayList<>(List.of(new Pop()));
        ICommand<List<String>> macro = Macro.of(children);
        children.clear();
        assertEquals(Macro.of(new Pop()), macro);
        assertEquals(Macro.of(new Pop()).hashCode(), macro.hashCode());
        assertNotEquals(Macro.of(children), macro);
        assertEquals("Macro[Pop[]]", macro.toString());
        assertTrue(Macro.of(children).canExecute(stack));
        assertThrows(NullPointerException.class, () -> Macro.of(new Pop(), null));
    }

    @Test
    void singleCommandsAskBeforeTheyRun() {
        assertFalse(new Pop().tryExecute(List.of()));
        assertTrue(new Pop().tryExecute(stack));
        assertEquals(List.of("a"), stack);
    }

    @Test
    void pairOfActionsUndoesAndRedoesThroughItsInverse() {
        UndoableCommand<Object> pair = UndoableCommand.of(() -> stack.add("do"), () -> stack.add("undo"));
        pair.perform(this).perform(this).execute(this);
        assertEquals(List.of("a", "b", "do", "undo", "do"), stack);
    }

    @SuppressWarnings("unchecked")
    private static <X extends Throwable> void raise(Throwable failure) throws X {
        throw (X) failure;
    }
}
