package io.github.retick.undo;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.command.ICommand;
import io.github.retick.command.Macro;
import io.github.retick.command.Subscription;
import io.github.retick.undo.Cell.Add;
import io.github.retick.undo.Cell.Fail;
import io.github.retick.undo.Cell.Put;
import io.github.retick.undo.Cell.Times;
import io.github.retick.undo.Cell.Wall;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class ListenersTest {
    private final Cell cell = new Cell();
    private final Invoker<Cell> invoker = new Invoker<>(cell);

    @Test
    void macroIsHeardAsOneCommand() {
        List<ICommand<? super Cell>> heard = new ArrayList<>();
        invoker.onApplied(heard::add);
        ICommand<Cell> macro = Macro.of(new Add(1), new Times(3));
        invoker.execute(macro);
        assertEquals(List.of(macro), heard);
        invoker.undo();
        assertEquals(2, heard.size());
    }

    @Test
    void listenerThatThrowsStopsNeitherTheCallNorTheOthers() {
        List<String> heard = new ArrayList<>();
        invoker.onApplied(command -> {
            throw new ArithmeticException("first");
        });
        invoker.onApplied(command -> heard.add("applied"));
        invoker.onChange(() -> {
            throw new ArithmeticException("second");
        });
        invoker.onChange(() -> heard.add("changed"));
        Throwable failure = assertThrows(ArithmeticException.class, () -> invoker.execute(new Add(1)));
        assertEquals("first", failure.getMessage());
        assertEquals("second", failure.getSuppressed()[0].getMessage());
        assertEquals(List.of("applied", "changed"), heard);
        assertEquals(1, invoker.position());
        assertThrows(ArithmeticException.class, invoker::undo);
        assertEquals(0, cell.x);
        assertTrue(invoker.canRedo());
    }

    @Test
    void gestureIsNotLeftOpenWhenAListenerThrowsAtItsStart() {
        invoker.execute(new Add(1));
        invoker.onChange(() -> {
            throw new ArithmeticException();
        });
        assertThrows(ArithmeticException.class, () -> invoker.beginGesture("Drag"));
        assertTrue(invoker.canUndo());
    }

    @Test
    void onlyChangeListenersMayCallBack() {
        Subscription meddler = invoker.onApplied(command -> invoker.undo());
        assertThrows(IllegalStateException.class, () -> invoker.execute(new Add(1)));
        meddler.cancel();
        invoker.onChange(invoker::markSaved);
        invoker.execute(new Add(1));
        assertTrue(invoker.isSaved());
        assertEquals(2, cell.x);
    }

    @Test
    void removedListenerHearsNoMore() {
        List<Object> gone = new ArrayList<>();
        List<Object> kept = new ArrayList<>();
        Consumer<Object> twice = kept::add;
        List<Subscription> subscriptions = List.of(
                invoker.onApplied(twice), invoker.onRelease(gone::add), invoker.onChange(() -> gone.add("change")));
        invoker.onApplied(twice);
        invoker.onRelease(kept::add);
        invoker.onChange(() -> kept.add("change"));
        subscriptions.forEach(Subscription::cancel);
        subscriptions.forEach(Subscription::cancel);
        invoker.execute(new Add(1));
        invoker.clear();
        assertEquals(List.of(), gone);
        assertEquals("[Add[n=1], change, Add[n=1], change]", kept.toString());
    }

    @Test
    void callsThatChangeNothingAreSilent() {
        List<Integer> heard = new ArrayList<>();
        invoker.onChange(() -> heard.add(cell.x));
        invoker.undo();
        invoker.redo();
        invoker.jumpTo(0);
        invoker.markSaved();
        invoker.execute(new Wall());
        assertThrows(ArithmeticException.class, () -> invoker.execute(new Fail()));
        assertEquals(List.of(), heard);
        invoker.execute(new Add(1));
        invoker.execute(new Add(1));
        invoker.jumpTo(0);
        invoker.redo();
        assertEquals(List.of(1, 2, 0, 1), heard);
    }

    @Test
    void releasedStepsAreToldOnceAndCanBeCollected() {
        List<String> released = new ArrayList<>();
        invoker.onRelease(step -> released.add(step + " " + step.isApplied()));
        invoker.setLimit(2);
        List<WeakReference<Object>> gone = new ArrayList<>();
        Runnable issue = () -> {
            Add add = new Add(gone.size());
            gone.add(new WeakReference<>(add));
            invoker.execute(add);
        };
        issue.run();
        issue.run();
        issue.run();
        invoker.undo();
        invoker.undo();
        Invoker.Gesture drag = invoker.beginGesture("Drag");
        issue.run();
        drag.cancel();
        invoker.execute(new Put(9));
        assertEquals(List.of("Add[n=0] true", "Drag false", "Add[n=2] false", "Add[n=1] false"), released);
        System.gc();
        for (WeakReference<Object> command : gone) {
            assertNull(command.get());
        }
        assertFalse(drag.isOpen());
        assertTrue(invoker.canUndo());
    }
}
