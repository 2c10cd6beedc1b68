package io.github.retick.undo;

import io.github.retick.command.ReversibleCommand;
import io.github.retick.command.UndoableCommand;

/** A target of one number, and a command of each kind for it. */
final class Cell {
    int x;

    int swap(int value) {
        int old = x;
        x = value;
        return old;
    }

    record Add(int n) implements UndoableCommand<Cell> {
        @Override
        public void execute(Cell cell) {
            cell.x += n;
        }

        @Override
        public void undo(Cell cell) {
            cell.x -= n;
        }
    }

    record Put(int value) implements ReversibleCommand<Cell> {
        @Override
        public Put perform(Cell cell) {
            return new Put(cell.swap(value));
        }
    }

    record Times(int n) implements ReversibleCommand<Cell> {
        @Override
        public Put perform(Cell cell) {
            return new Put(cell.swap(cell.x * n));
        }
    }

    record Nudge(int n) implements UndoableCommand<Cell>, Mergeable<Cell> {
        @Override
        public void execute(Cell cell) {
            cell.x += n;
        }

        @Override
        public void undo(Cell cell) {
            cell.x -= n;
        }

        @Override
        public Nudge mergeWith(ReversibleCommand<?> next) {
            return next instanceof Nudge more ? new Nudge(n + more.n) : null;
        }

        @Override
        public boolean cancelsOut(Cell cell) {
            return n == 0;
        }
    }

    record Slide(int to) implements Mergeable<Cell> {
        @Override
        public Slide perform(Cell cell) {
            return new Slide(cell.swap(to));
        }

        @Override
        public Slide mergeWith(ReversibleCommand<?> next) {
            return next instanceof Slide last ? last : null;
        }

        @Override
        public boolean cancelsOut(Cell cell) {
            return cell.x == to;
        }
    }

    record Fail() implements UndoableCommand<Cell> {
        @Override
        public void execute(Cell cell) {
            throw new ArithmeticException("execute");
        }

        @Override
        public void undo(Cell cell) {
            throw new AssertionError("it never ran");
        }
    }

    record Wall() implements UndoableCommand<Cell> {
        @Override
        public boolean canExecute(Cell cell) {
            return false;
        }

        @Override
        public void execute(Cell cell) {
            throw new AssertionError("it was refused");
        }

        @Override
        public void undo(Cell cell) {
            throw new AssertionError("it never ran");
        }
    }

    /** Adds 100, and fails when told to. */
    static final class Flaky implements UndoableCommand<Cell> {
        boolean failExecute;
        boolean failUndo;

        @Override
        public void execute(Cell cell) {
            if (failExecute) {
                throw new ArithmeticException("execute");
            }
            cell.x += 100;
        }

        @Override
        public void undo(Cell cell) {
            if (failUndo) {
                throw new ArithmeticException("undo");
            }
            cell.x -= 100;
        }
    }
}
