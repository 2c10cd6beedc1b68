package io.github.retick.queue;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.queue.OrderQueueTest.Job;
import io.github.retick.queue.OrderQueueTest.Unit;
import io.github.retick.state.internal.words.LoadableState;
import io.github.retick.state.internal.words.StateBuffer;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class OrderQueueProperties {
    enum Kind {
        APPEND,
        PUSH,
        REPLACE,
        CLEAR,
        INTERRUPT,
        CANCEL,
        MOVE,
        BLOCK,
        TICK
    }

    record Edit(Kind kind, int first, int second) {
        Job job(int id) {
            return new Job("job" + id + "_", 1 + first % 3);
        }

        void applyTo(Unit unit, int id) {
            OrderQueue<Unit, Order<Unit>> orders = unit.orders;
            int size = orders.waiting().size();
            if (size == 0 && List.of(Kind.CANCEL, Kind.MOVE, Kind.BLOCK).contains(kind)) {
                return;
            }
            switch (kind) {
                case APPEND -> orders.append(job(id));
                case PUSH -> orders.pushFront(job(id));
                case REPLACE -> orders.replace(job(id));
                case CLEAR -> orders.clear();
                case INTERRUPT -> orders.cancelCurrent();
                case CANCEL -> orders.cancel(first % size);
                case MOVE -> orders.move(first % size, second % size);
                case BLOCK -> unit.blocked.add(((Job) orders.waiting().get(first % size)).name());
                case TICK -> orders.advance();
            }
        }
    }

    @Provide
    Arbitrary<List<Edit>> edits() {
        Arbitrary<Kind> kinds = Arbitraries.oneOf(
                Arbitraries.of(Kind.class), Arbitraries.of(Kind.APPEND, Kind.PUSH, Kind.TICK, Kind.MOVE));
        Arbitrary<Integer> numbers = Arbitraries.integers().between(0, 20);
        return Combinators.combine(kinds, numbers, numbers)
                .as(Edit::new)
                .list()
                .ofMinSize(10)
                .ofMaxSize(80);
    }

    @Property(seed = "6", tries = 150)
    void aSaveAndLoadAtEveryPointChangesNothing(@ForAll("edits") List<Edit> edits) {
        Unit straight = new Unit();
        Unit reloaded = new Unit();
        for (int id = 0; id < edits.size(); id++) {
            byte[] saved = new StateBuffer().save(reloaded).toByteArray();
            reloaded = new Unit();
            reloaded.orders.append(new Job("mispredicted", 9));
            reloaded.orders.append(new Job("mispredicted", 9));
            reloaded.run(id % 3);
            reloaded.log.clear();
            new LoadableState(saved).load(reloaded);
            reloaded.blocked.addAll(straight.blocked);
            straight.log.clear();
            edits.get(id).applyTo(straight, id);
            edits.get(id).applyTo(reloaded, id);
            assertEquals(straight.log, reloaded.log);
            assertEquals(straight.orders.waiting(), reloaded.orders.waiting());
        }
    }

    @Property(seed = "6", tries = 500)
    void theWaitingOrdersAreEditedAsAListIs(@ForAll("edits") List<Edit> edits) {
        Unit unit = new Unit();
        List<Job> model = new ArrayList<>();
        for (int id = 0; id < edits.size(); id++) {
            Edit edit = edits.get(id);
            int size = model.size();
            if (edit.kind == Kind.APPEND || edit.kind == Kind.PUSH) {
                model.add(edit.kind == Kind.PUSH ? 0 : size, edit.job(id));
            } else if (edit.kind == Kind.CANCEL && size > 0) {
                model.remove(edit.first % size);
            } else if (edit.kind == Kind.MOVE && size > 0) {
                model.add(edit.second % size, model.remove(edit.first % size));
            } else {
                continue;
            }
            edit.applyTo(unit, id);
            assertEquals(model, unit.orders.waiting());
        }
    }

    @Property(seed = "6", tries = 300)
    void everyOrderEndsExactlyOnceWhateverItsCallbacksEdit(@ForAll("edits") List<Edit> edits) {
        Unit unit = new Unit();
        List<String> events = List.of(" starts", "0", "1", " SUCCEEDED", " CANCELLED", " unstarted CANCELLED");
        List<Job> accepted = new ArrayList<>();
        for (int i = 0; i + 1 < edits.size(); i += 2) {
            int id = i;
            Edit inner = edits.get(id + 1);
            if (inner.kind != Kind.TICK) {
                String event = edits.get(id).job(id).name() + events.get(inner.second % events.size());
                unit.hooks.put(event, () -> apply(inner, unit, id + 1, accepted));
            }
            apply(edits.get(id), unit, id, accepted);
            unit.run(inner.first % 2);
        }
        while (!unit.orders.isIdle()) {
            unit.orders.clear();
        }
        for (Job job : accepted) {
            String life = String.join(
                            "",
                            unit.log.stream()
                                    .filter(event -> event.startsWith(job.name()))
                                    .toList())
                    .replace(job.name(), "");
            String complete = " starts" + "012".substring(0, job.ticks()) + " SUCCEEDED";
            String broken = " starts(0(12?)?)? CANCELLED| unstarted (CANCELLED|FAILED)";
            assertTrue(life.matches(complete + "|" + broken), job + ":" + life);
        }
    }

    private static void apply(Edit edit, Unit unit, int id, List<Job> accepted) {
        if (List.of(Kind.APPEND, Kind.PUSH, Kind.REPLACE).contains(edit.kind)) {
            accepted.add(edit.job(id));
        }
        edit.applyTo(unit, id);
    }
}
