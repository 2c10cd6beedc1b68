package io.github.retick.examples.maze;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

enum Direction {
    LEFT(-1, 0),
    UP(0, -1),
    RIGHT(1, 0),
    DOWN(0, 1);

    final int dx;
    final int dy;

    Direction(int dx, int dy) {
        this.dx = dx;
        this.dy = dy;
    }

    /** What a step adds to a square's number. */
    int offset(Board board) {
        return dx + dy * board.width;
    }

    /** For each square, the last step of a shortest way to it from the player; null where there is none. */
    static @Nullable Direction[] search(Board board, IntPredicate open) {
        Direction[] arrivals = new Direction[board.width * board.height];
        Queue<Integer> queue = new ArrayDeque<>(List.of(board.player));
        while (!queue.isEmpty()) {
            int square = queue.remove();
            for (Direction direction : values()) {
                int next = square + direction.offset(board);
                if (!board.isEdge(square) && next != board.player && arrivals[next] == null && open.test(next)) {
                    arrivals[next] = direction;
                    queue.add(next);
                }
            }
        }
        return arrivals;
    }
}
