package io.github.retick.benchmarks;

import io.github.retick.command.UndoableCommand;
import io.github.retick.undo.Invoker;
import java.util.ArrayDeque;
import java.util.Random;
import javax.swing.undo.AbstractUndoableEdit;
import javax.swing.undo.UndoManager;
import org.fxmisc.undo.UndoManagerFactory;
import org.reactfx.EventSource;

/** The undo histories that are compared, each in its own idiom, and the commands they all run. */
final class UndoContestants {
    static final int COMMANDS = 1024;

    private UndoContestants() {}

    static final class Counter {
        long value;
    }

    record Add(int amount) implements UndoableCommand<Counter> {
        @Override
        public void execute(Counter counter) {
            counter.value += amount;
        }

        @Override
        public void undo(Counter counter) {
            counter.value -= amount;
        }
    }

    record Subtract(int amount) implements UndoableCommand<Counter> {
        @Override
        public void execute(Counter counter) {
            counter.value -= amount;
        }

        @Override
        public void undo(Counter counter) {
            counter.value += amount;
        }
    }

    record Toggle(int bits) implements UndoableCommand<Counter> {
        @Override
        public void execute(Counter counter) {
            counter.value ^= bits;
        }

        @Override
        public void undo(Counter counter) {
            counter.value ^= bits;
        }
    }

    record Rotate(int distance) implements UndoableCommand<Counter> {
        @Override
        public void execute(Counter counter) {
            counter.value = Long.rotateLeft(counter.value, distance);
        }

        @Override
        public void undo(Counter counter) {
            counter.value = Long.rotateRight(counter.value, distance);
        }
    }

    /** The same seeded commands on every call, of the first {@code types} types. */
    @SuppressWarnings("unchecked")
    static UndoableCommand<Counter>[] commands(int types) {
        Random random = new Random(1);
        UndoableCommand<Counter>[] commands = (UndoableCommand<Counter>[]) new UndoableCommand<?>[COMMANDS];
        for (int i = 0; i < COMMANDS; i++) {
            int operand = 1 + random.nextInt(60);
            commands[i] = switch (random.nextInt(types)) {
                case 0 -> new Add(operand);
                case 1 -> new Subtract(operand);
                case 2 -> new Toggle(operand);
                default -> new Rotate(operand);
            };
        }
        return commands;
    }

    /** A fork measures one contestant, so calls through this class are inlined. */
    abstract static class Contestant {
        final Counter counter = new Counter();

        abstract void execute(UndoableCommand<Counter> command);

        abstract void undo();

        abstract void redo();

        /** Fills the history, checks the result against plain execution, and moves it all to the old generation. */
        final void fill(int limit, int types) {
            UndoableCommand<Counter>[] commands = commands(types);
            Counter expected = new Counter();
            long beforeLast = 0;
            for (int i = 0; i < limit + 100; i++) {
                beforeLast = expected.value;
                commands[i % COMMANDS].execute(expected);
                execute(commands[i % COMMANDS]);
            }
            undo();
            boolean undone = counter.value == beforeLast;
            redo();
            if (!undone || counter.value != expected.value) {
                throw new IllegalStateException(getClass().getSimpleName() + " gives the wrong result");
            }
            System.gc();
        }
    }

    static final class Retick extends Contestant {
        private final Invoker<Counter> invoker;

        Retick(int limit) {
            invoker = new Invoker<>(counter, limit);
        }

        @Override
        void execute(UndoableCommand<Counter> command) {
            invoker.execute(command);
        }

        @Override
        void undo() {
            invoker.undo();
        }

        @Override
        void redo() {
            invoker.redo();
        }
    }

    /** An array ring with no checks. */
    static final class Floor extends Contestant {
        private final UndoableCommand<Counter>[] ring;
        private int next;

        @SuppressWarnings("unchecked")
        Floor(int limit) {
            ring = (UndoableCommand<Counter>[]) new UndoableCommand<?>[limit];
        }

        @Override
        void execute(UndoableCommand<Counter> command) {
            command.execute(counter);
            ring[next] = command;
            next = next + 1 == ring.length ? 0 : next + 1;
        }

        @Override
        void undo() {
            next = (next == 0 ? ring.length : next) - 1;
            ring[next].undo(counter);
        }

        @Override
        void redo() {
            ring[next].execute(counter);
            next = next + 1 == ring.length ? 0 : next + 1;
        }
    }

    static final class Deques extends Contestant {
        private final ArrayDeque<UndoableCommand<Counter>> done = new ArrayDeque<>();
        private final ArrayDeque<UndoableCommand<Counter>> undone = new ArrayDeque<>();
        private final int limit;

        Deques(int limit) {
            this.limit = limit;
        }

        @Override
        void execute(UndoableCommand<Counter> command) {
            command.execute(counter);
            if (!undone.isEmpty()) {
                undone.clear();
            }
            if (done.size() == limit) {
                done.removeLast();
            }
            done.push(command);
        }

        @Override
        void undo() {
            UndoableCommand<Counter> command = done.pop();
            command.undo(counter);
            undone.push(command);
        }

        @Override
        void redo() {
            UndoableCommand<Counter> command = undone.pop();
            command.execute(counter);
            done.push(command);
        }
    }

    static final class UndoFx extends Contestant {
        private record Change(UndoableCommand<Counter> command, boolean forwards) {}

        private final EventSource<Change> changes = new EventSource<>();
        private final org.fxmisc.undo.UndoManager<Change> manager;

        UndoFx(int limit) {
            manager = UndoManagerFactory.fixedSizeHistorySingleChangeUM(
                    changes, change -> new Change(change.command, !change.forwards), this::apply, limit);
        }

        private void apply(Change change) {
            if (change.forwards) {
                change.command.execute(counter);
            } else {
                change.command.undo(counter);
            }
            changes.push(change);
        }

        @Override
        void execute(UndoableCommand<Counter> command) {
            apply(new Change(command, true));
        }

        @Override
        void undo() {
            manager.undo();
        }

        @Override
        void redo() {
            manager.redo();
        }
    }

    static final class Swing extends Contestant {
        private final UndoManager manager = new UndoManager();

        Swing(int limit) {
            manager.setLimit(limit);
        }

        @Override
        void execute(UndoableCommand<Counter> command) {
            command.execute(counter);
            manager.addEdit(new AbstractUndoableEdit() {
                @Override
                public void undo() {
                    super.undo();
                    command.undo(counter);
                }

                @Override
                public void redo() {
                    super.redo();
                    command.execute(counter);
                }
            });
        }

        @Override
        void undo() {
            manager.undo();
        }

        @Override
        void redo() {
            manager.redo();
        }
    }

    /** Makes the contestant that a benchmark method is named for. */
    static Contestant named(String benchmark, int limit) {
        return switch (benchmark.substring(benchmark.lastIndexOf('.') + 1)) {
            case "retick" -> new Retick(limit);
            case "floor" -> new Floor(limit);
            case "deques" -> new Deques(limit);
            case "undoFx" -> new UndoFx(limit);
            case "swing" -> new Swing(limit);
            default -> throw new IllegalArgumentException("no contestant for " + benchmark);
        };
    }
}
