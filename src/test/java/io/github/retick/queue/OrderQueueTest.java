package io.github.retick.queue;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.command.ICommand;
import io.github.retick.command.Macro;
import io.github.retick.format.RecordingCodec;
import io.github.retick.queue.Order.Status;
import io.github.retick.state.Restorable;
import io.github.retick.state.StateCodec;
import io.github.retick.state.StateReader;
import io.github.retick.state.StateWriter;
import io.github.retick.state.internal.words.LoadableState;
import io.github.retick.state.internal.words.StateBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class OrderQueueTest {
    static final class Unit implements Restorable {
        @SuppressWarnings("unchecked")
        static final StateCodec<Order<Unit>> CODEC =
                (StateCodec<Order<Unit>>) (StateCodec<?>) RecordingCodec.<Unit>builder()
                        .command("say", Say.class)
                        .subtype("job", Job.class)
                        .subtype("command", CommandOrder.class)
                        .build()
                        .stateCodec(Order.class);

        final OrderQueue<Unit, Order<Unit>> orders = new OrderQueue<>(this);
        final List<String> log = new ArrayList<>();
        final Set<String> blocked = new HashSet<>();
        final Map<String, Runnable> hooks = new HashMap<>();

        void hear(String event) {
            log.add(event);
            hooks.getOrDefault(event, () -> {}).run();
        }

        void run(int ticks) {
            for (int i = 0; i < ticks; i++) {
                orders.advance();
            }
        }

        @Override
        public void save(StateWriter out) {
            orders.save(out, CODEC);
        }

        @Override
        public void load(StateReader in) {
            orders.load(in, CODEC);
        }
    }

    record Job(String name, int ticks) implements Order<Unit> {
        @Override
        public boolean canStart(Unit unit) {
            return !unit.blocked.contains(name);
        }

        @Override
        public void start(Unit unit) {
            unit.hear(name + " starts");
        }

        @Override
        public Status advance(Unit unit, long elapsed) {
            unit.hear(name + elapsed);
            return elapsed + 1 == ticks ? Status.SUCCEEDED : Status.RUNNING;
        }

        @Override
        public void end(Unit unit, Status status) {
            unit.hear(name + " " + status);
        }

        @Override
        public void discard(Unit unit, Status status) {
            unit.hear(name + " unstarted " + status);
        }
    }

    record Say(String word) implements ICommand<Unit> {
        @Override
        public boolean canExecute(Unit unit) {
            return !unit.blocked.contains(word);
        }

        @Override
        public void execute(Unit unit) {
            unit.hear(word);
        }
    }

    private static final Job A = new Job("a", 2);
    private static final Job B = new Job("b", 3);
    private static final Job C = new Job("c", 1);

    private final Unit unit = new Unit();
    private final OrderQueue<Unit, Order<Unit>> orders = unit.orders;

    private void queue(Job... jobs) {
        for (Job job : jobs) {
            assertTrue(orders.append(job));
        }
    }

    private void assertHeard(String events) {
        assertEquals(events, String.join(", ", unit.log));
        unit.log.clear();
    }

    private void throwOn(String event) {
        unit.hooks.put(event, () -> {
            throw new ArithmeticException(event);
        });
    }

    @Test
    void ordersOfTwoAndThreeTicksTakeFive() {
        queue(A, B);
        assertFalse(orders.isIdle());
        unit.run(4);
        assertSame(B, orders.current());
        assertEquals(2, orders.elapsed());
        assertFalse(orders.isIdle());
        unit.run(1);
        assertTrue(orders.isIdle());
        assertEquals(0, orders.elapsed());
        assertHeard("a starts, a0, a1, a SUCCEEDED, b starts, b0, b1, b2, b SUCCEEDED");
    }

    @Test
    void clearingCancelsTheMoveOnceAndNeverStartsTheAttack() {
        queue(B, A);
        unit.run(1);
        orders.clear();
        orders.clear();
        unit.run(3);
        assertHeard("b starts, b0, b CANCELLED, a unstarted CANCELLED");
    }

    @Test
    void anOrderPushedToTheFrontRunsAfterTheOneThatPushedIt() {
        unit.hooks.put("a0", () -> assertTrue(orders.pushFront(C)));
        queue(A, B);
        unit.run(4);
        assertHeard("a starts, a0, a1, a SUCCEEDED, c starts, c0, c SUCCEEDED, b starts, b0");
    }

    @Test
    void oneOrderGivenToThreeUnitsTakesEachThreeTicks() {
        List<Unit> squad = List.of(new Unit(), new Unit(), new Unit());
        squad.forEach(member -> member.orders.append(B));
        for (int tick = 1; tick <= 3; tick++) {
            for (Unit member : squad) {
                member.run(1);
                assertEquals(tick == 3, member.orders.isIdle());
            }
        }
    }

    @Test
    void anOrderThatBecameImpossibleFailsAtItsStartAndCostsNoTick() {
        queue(B, C);
        unit.blocked.add("b");
        unit.run(1);
        assertHeard("b unstarted FAILED, c starts, c0, c SUCCEEDED");
    }

    @Test
    void aRefusedOrNullOrderChangesNothing() {
        queue(A, C);
        unit.run(1);
        unit.blocked.add("b");
        assertFalse(orders.append(B));
        assertFalse(orders.pushFront(B));
        assertFalse(orders.replace(B));
        List<Consumer<Order<Unit>>> edits = List.of(orders::append, orders::pushFront, orders::replace);
        for (Consumer<Order<Unit>> edit : edits) {
            assertEquals(
                    "order",
                    assertThrows(NullPointerException.class, () -> edit.accept(null))
                            .getMessage());
        }
        assertEquals(List.of(C), orders.waiting());
        assertHeard("a starts, a0");
    }

    @Test
    void anInstantOrderThatQueuesItselfRunsOnceATick() {
        unit.hooks.put("c SUCCEEDED", () -> orders.pushFront(C));
        queue(C);
        unit.run(2);
        assertHeard("c starts, c0, c SUCCEEDED, c starts, c0, c SUCCEEDED");
    }

    @Test
    void anImpossibleOrderThatQueuesItselfCannotHangATick() {
        queue(C);
        unit.blocked.add("c");
        unit.hooks.put("c unstarted FAILED", () -> {
            unit.blocked.clear();
            orders.append(C);
            unit.blocked.add("c");
        });
        unit.run(1);
        assertHeard("c unstarted FAILED");
    }

    @Test
    void anImpossibleOrderMayCallOffTheRest() {
        queue(A, B);
        unit.blocked.add("a");
        unit.hooks.put("a unstarted FAILED", orders::clear);
        unit.run(1);
        assertHeard("a unstarted FAILED, b unstarted CANCELLED");
    }

    @Test
    void anOrderThatReplacesItselfEndsOnceItsCallHasReturned() {
        unit.hooks.put("c0", () -> {
            assertTrue(orders.replace(C));
            assertNull(orders.current());
            unit.hear("returning");
        });
        queue(C, A);
        unit.run(1);
        assertHeard("c starts, c0, a unstarted CANCELLED, returning, c CANCELLED");
        assertEquals(List.of(C), orders.waiting());
    }

    @Test
    void anOrderCancelledInItsStartNeverAdvances() {
        unit.hooks.put("a starts", orders::cancelCurrent);
        queue(A);
        unit.run(2);
        assertHeard("a starts, a CANCELLED");
    }

    @Test
    void ordersAreCancelledAndMovedOneAtATime() {
        queue(A, B, C, A);
        assertFalse(orders.cancelCurrent());
        unit.run(1);
        orders.move(0, 2);
        assertEquals(List.of(C, A, B), orders.waiting());
        assertSame(A, orders.cancel(1));
        assertTrue(orders.cancelCurrent());
        assertHeard("a starts, a0, a unstarted CANCELLED, a CANCELLED");
        for (int bad : new int[] {-1, 2}) {
            assertThrows(IndexOutOfBoundsException.class, () -> orders.move(0, bad));
            assertThrows(IndexOutOfBoundsException.class, () -> orders.move(bad, 0));
            assertThrows(IndexOutOfBoundsException.class, () -> orders.cancel(bad));
        }
        assertThrows(UnsupportedOperationException.class, () -> orders.waiting().remove(0));
        assertEquals(List.of(C, B), orders.waiting());
    }

    @Test
    void anOrderThatThrowsFailsOnceAndTheNextRuns() {
        throwOn("a0");
        throwOn("a FAILED");
        queue(A, C);
        Throwable thrown = assertThrows(ArithmeticException.class, orders::advance);
        assertEquals("a0", thrown.getMessage());
        assertEquals("a FAILED", thrown.getSuppressed()[0].getMessage());
        unit.run(1);
        assertHeard("a starts, a0, a FAILED, c starts, c0, c SUCCEEDED");
        orders.append((target, elapsed) -> null);
        assertThrows(NullPointerException.class, orders::advance);
        assertTrue(orders.isIdle());
    }

    @Test
    void everyOrderHearsOfAClearThoughOneThrows() {
        throwOn("a CANCELLED");
        queue(A, B, C);
        unit.run(1);
        assertThrows(ArithmeticException.class, orders::clear);
        assertHeard("a starts, a0, a CANCELLED, b unstarted CANCELLED, c unstarted CANCELLED");
        assertTrue(orders.isIdle());
    }

    @Test
    void aCallbackCannotAdvanceSaveOrLoadItsQueue() {
        byte[] saved = new StateBuffer().save(unit).toByteArray();
        Runnable meddle = () -> {
            assertThrows(IllegalStateException.class, orders::advance);
            assertThrows(IllegalStateException.class, () -> new StateBuffer().save(unit));
            assertThrows(IllegalStateException.class, () -> new LoadableState(saved).load(unit));
        };
        unit.hooks.put("a0", meddle);
        unit.hooks.put("a CANCELLED", meddle);
        queue(A);
        unit.run(1);
        orders.clear();
        assertHeard("a starts, a0, a CANCELLED");
    }

    @Test
    void plainCommandsRunOneATickAndAreAskedOnlyAtTheirTurn() {
        unit.blocked.addAll(Set.of("enter", "fly"));
        unit.hooks.put("open", () -> unit.blocked.remove("enter"));
        for (String word : List.of("open", "fly", "enter", "sit")) {
            assertTrue(orders.append(new CommandOrder<>(new Say(word))));
        }
        unit.run(2);
        assertHeard("open, enter");
        assertEquals(Status.SUCCEEDED, new CommandOrder<>(new Say("sit")).advance(unit, 0));
        assertEquals(Status.FAILED, new CommandOrder<>(Macro.of(new Say("fly"))).advance(unit, 0));
    }

    @Test
    void aLoadedOrderGoesOnWithoutStartingAgain() {
        queue(B);
        orders.append(new CommandOrder<>(new Say("done")));
        unit.run(1);
        byte[] saved = new StateBuffer().save(unit).toByteArray();
        orders.replace(A);
        unit.log.clear();
        new LoadableState(saved).load(unit);
        unit.run(4);
        assertHeard("b1, b2, b SUCCEEDED, done");
    }

    @Test
    void aDamagedStateLeavesTheQueueAsItWas() {
        queue(B, A);
        unit.run(1);
        byte[] saved = new StateBuffer().save(unit).toByteArray();
        orders.replace(C);
        for (int length = 0; length < saved.length; length += 4) {
            LoadableState cut = new LoadableState(Arrays.copyOf(saved, length));
            assertThrows(IllegalStateException.class, () -> cut.load(unit));
            assertNull(orders.current());
            assertEquals(List.of(C), orders.waiting());
        }
    }
}
