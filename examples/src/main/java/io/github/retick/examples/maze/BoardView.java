package io.github.retick.examples.maze;

import static io.github.retick.examples.swing.Look.box;
import static io.github.retick.examples.swing.Look.oval;
import static io.github.retick.examples.swing.Look.polygon;

import io.github.retick.examples.swing.Look;
import java.awt.Color;
import java.awt.Dimension;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.util.BitSet;
import javax.swing.JComponent;

/** Draws the board. A click walks to a square. */
@SuppressWarnings("serial")
final class BoardView extends JComponent {
    private static final Color WALL = new Color(0x4d5b94);
    private static final Color FLOOR = new Color(0x202639);
    private static final int HEADER = 44;

    private final MazeGame game;

    BoardView(MazeGame game) {
        this.game = game;
        setPreferredSize(new Dimension(696, 536));
        addMouseListener(new MouseAdapter() {
            @Override
            public void mousePressed(MouseEvent event) {
                Board board = game.board();
                int x = Math.floorDiv(event.getX() - left(), side());
                int y = Math.floorDiv(event.getY() - top(), side());
                if (x >= 0 && x < board.width && y >= 0 && y < board.height) {
                    game.walkTo(y * board.width + x);
                }
            }
        });
    }

    private int side() {
        return Math.min(
                64,
                Math.min((getWidth() - 24) / game.board().width, (getHeight() - HEADER - 12) / game.board().height));
    }

    private int left() {
        return (getWidth() - side() * game.board().width) / 2;
    }

    private int top() {
        return (getHeight() + HEADER - 12 - side() * game.board().height) / 2;
    }

    @Override
    protected void paintComponent(Graphics graphics) {
        Board board = game.board();
        Graphics2D g = Look.smooth(graphics);
        box(g, Look.PANEL, 0, 0, getWidth(), getHeight(), 0);
        String task = board.goals.isEmpty() ? "Gems left: " + board.gems.cardinality() : "Push every box onto a goal";
        Look.text(g, board.isSolved() ? Look.GREEN : Look.TEXT, 16, board.isSolved() ? "Solved!" : task, 12, 29, 0);
        Look.text(g, Look.DIM, 16, "Moves: " + board.moves, getWidth() - 12, 29, 1);
        BitSet floor = board.floor();
        for (int square = 0; square < board.width * board.height; square++) {
            Graphics2D at = (Graphics2D) g.create();
            at.translate(left() + square % board.width * side(), top() + square / board.width * side());
            at.scale(side(), side());
            if (floor.get(square)) {
                box(at, FLOOR, 0, 0, 1, 1, 0);
            }
            drawSquare(at, board, square);
            at.dispose();
        }
        g.dispose();
    }

    private static void drawSquare(Graphics2D g, Board board, int square) {
        if (board.walls.get(square)) {
            box(g, WALL, 0, 0, 1, 1, 0);
            if (!board.walls.get(square + board.width)) {
                box(g, WALL.darker(), 0, 0.75, 1, 0.25, 0);
            }
        }
        if (board.goals.get(square)) {
            oval(g, Look.GREEN, 0.5, 0.5, 0.24, 0.24);
            oval(g, FLOOR, 0.5, 0.5, 0.17, 0.17);
        }
        if (board.footprints[square] > 0) {
            oval(g, Look.fade(Look.RED, 150), 0.5, 0.5, 0.09, 0.09);
        }
        if (board.gems.get(square)) {
            polygon(g, Look.BLUE, 0.14, 0.42, 0.32, 0.2, 0.68, 0.2, 0.86, 0.42, 0.5, 0.86);
            polygon(g, Look.fade(Color.WHITE, 150), 0.36, 0.42, 0.5, 0.2, 0.64, 0.42, 0.5, 0.86);
        }
        if (board.boxes.get(square)) {
            Color colour = board.goals.get(square) ? Look.GREEN : Look.GOLD;
            box(g, colour, 0.08, 0.08, 0.84, 0.84, 0.16);
            polygon(g, colour.darker(), 0.2, 0.2, 0.7, 0.2, 0.2, 0.7);
            polygon(g, colour.darker(), 0.8, 0.8, 0.3, 0.8, 0.8, 0.3);
        }
        if (square == board.player) {
            oval(g, Look.RED, 0.5, 0.5, 0.38, 0.38);
            for (double x = 0.36; x < 0.7; x += 0.28) {
                oval(g, Look.TEXT, x, 0.44, 0.11, 0.13);
                oval(g, Look.PANEL, x, 0.47, 0.055, 0.065);
            }
        }
    }
}
