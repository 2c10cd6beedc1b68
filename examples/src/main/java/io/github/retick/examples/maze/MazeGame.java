package io.github.retick.examples.maze;

import io.github.retick.command.Macro;
import io.github.retick.undo.Invoker;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;
import java.util.function.IntFunction;

/** The game behind the window: a board, and the history of the moves on it. */
final class MazeGame {
    private final IntFunction<Board> levels;
    private Runnable onChange = () -> {};
    private int level;
    private Board board;
    private Invoker<Board> invoker;

    /** {@code levels} makes the board of game 0, 1, 2 and so on. */
    MazeGame(IntFunction<Board> levels) {
        this.levels = levels;
        newGame();
    }

    /** An invoker is bound to its target, so a new board gets a new one, whose history is empty. */
    void newGame() {
        board = levels.apply(level++);
        invoker = new Invoker<>(board);
        invoker.onChange(() -> onChange.run());
        onChange.run();
    }

    /** A move that is refused changes nothing, so it leaves redo as it was. */
    void move(Direction direction) {
        int next = board.player + direction.offset(board);
        String way = direction.name().toLowerCase(Locale.ROOT);
        Moves.Walk walk = new Moves.Walk(direction);
        if (board.boxes.get(next)) {
            invoker.execute("Push " + way, Macro.of(new Moves.Shove(next, next + direction.offset(board)), walk));
        } else if (board.gems.get(next)) {
            invoker.execute("Take a gem", Macro.of(walk, new Moves.TakeGem(next)));
        } else {
            invoker.execute("Step " + way, walk);
        }
    }

    /** Walks the shortest way to a square, if there is one, as a single step of the history. */
    void walkTo(int square) {
        Direction[] arrivals = Direction.search(board, board::isFree);
        Deque<Direction> way = new ArrayDeque<>();
        for (int at = square; arrivals[at] != null; at -= arrivals[at].offset(board)) {
            way.push(arrivals[at]);
        }
        if (way.size() == 1) {
            move(way.pop());
        } else if (!way.isEmpty()) {
            invoker.group("Walk " + way.size() + " squares", () -> way.forEach(this::move));
        }
    }

    void onChange(Runnable listener) {
        onChange = listener;
    }

    Board board() {
        return board;
    }

    Invoker<Board> invoker() {
        return invoker;
    }
}
