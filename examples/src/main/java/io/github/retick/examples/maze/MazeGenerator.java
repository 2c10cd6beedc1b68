package io.github.retick.examples.maze;

import io.github.retick.sim.SeededRandom;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Digs a maze by a random walk that backs out of dead ends, and leaves gems in some of them. */
final class MazeGenerator {
    private static final int WIDTH = 21;
    private static final int HEIGHT = 15;
    private static final int GEMS = 6;

    private final char[][] rows = new char[HEIGHT][WIDTH];
    private final List<int[]> deadEnds = new ArrayList<>();
    private final SeededRandom random;

    private MazeGenerator(long seed) {
        random = new SeededRandom(seed, "maze");
    }

    static Board generate(long seed) {
        MazeGenerator maze = new MazeGenerator(seed);
        Arrays.stream(maze.rows).forEach(row -> Arrays.fill(row, '#'));
        maze.dig(1, 1);
        maze.rows[1][1] = '@';
        maze.random.shuffle(maze.deadEnds);
        maze.deadEnds.stream().limit(GEMS).forEach(end -> maze.rows[end[1]][end[0]] = 'o');
        return new Board(Arrays.stream(maze.rows).map(String::new).toList());
    }

    private void dig(int x, int y) {
        rows[y][x] = ' ';
        List<Direction> ways = Arrays.asList(Direction.values());
        random.shuffle(ways);
        boolean deadEnd = true;
        for (Direction way : ways) {
            int toX = x + 2 * way.dx;
            int toY = y + 2 * way.dy;
            if (toX > 0 && toX < WIDTH && toY > 0 && toY < HEIGHT && rows[toY][toX] == '#') {
                rows[y + way.dy][x + way.dx] = ' ';
                dig(toX, toY);
                deadEnd = false;
            }
        }
        if (deadEnd) {
            deadEnds.add(new int[] {x, y});
        }
    }
}
