package io.github.retick.examples.maze;

import io.github.retick.examples.swing.Look;
import io.github.retick.undo.Invoker;
import java.awt.BorderLayout;
import java.awt.Component;
import java.awt.Dimension;
import java.awt.GridLayout;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.util.ArrayList;
import java.util.List;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JFrame;
import javax.swing.JLabel;
import javax.swing.JList;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.KeyStroke;

/** The board, the history panel, and the keys. Everything is refreshed from the invoker's {@code onChange}. */
final class MazeWindow {
    private final MazeGame game;
    private final JFrame frame;
    private final JList<String> history = new JList<>();
    private final JLabel saved = Look.label("", Look.GREEN);
    private final JButton undo;
    private final JButton redo;

    MazeWindow(MazeGame game, JFrame frame) {
        this.game = game;
        this.frame = frame;
        undo = button("Undo", "Z", () -> game.invoker().undo());
        redo = button("Redo", "Y", () -> game.invoker().redo());
    }

    void open() {
        for (Direction direction : Direction.values()) {
            bind(direction.name(), () -> game.move(direction));
        }
        bindShortcut("shift Z", () -> game.invoker().redo());
        JPanel buttons = Look.panel(new GridLayout(0, 1, 0, 6), 0);
        buttons.add(undo);
        buttons.add(redo);
        buttons.add(button("Mark saved", "S", () -> game.invoker().markSaved()));
        buttons.add(button("New game", "N", game::newGame));
        buttons.add(Look.label("Arrows or a click to walk", Look.DIM));

        JPanel heading = Look.panel(new BorderLayout(), 4);
        heading.add(Look.label("History", Look.TEXT), BorderLayout.WEST);
        heading.add(saved, BorderLayout.EAST);
        JPanel side = Look.panel(new BorderLayout(0, 8), 12);
        side.setPreferredSize(new Dimension(264, 0));
        side.add(heading, BorderLayout.NORTH);
        side.add(historyPanel(), BorderLayout.CENTER);
        side.add(buttons, BorderLayout.SOUTH);
        frame.add(new BoardView(game), BorderLayout.CENTER);
        frame.add(side, BorderLayout.EAST);
        game.onChange(this::refresh);
        refresh();
    }

    private JScrollPane historyPanel() {
        history.setFocusable(false);
        history.setBackground(Look.PANEL);
        history.setFixedCellHeight(24);
        history.setFixedCellWidth(100);
        history.setCellRenderer((list, text, position, selected, focused) -> row(text, position));
        history.addMouseListener(new MouseAdapter() {
            @Override
            public void mousePressed(MouseEvent event) {
                game.invoker().jumpTo(history.locationToIndex(event.getPoint()));
            }
        });
        JScrollPane scroller = new JScrollPane(history);
        scroller.setBorder(null);
        scroller.getVerticalScrollBar().setPreferredSize(new Dimension(0, 0));
        return scroller;
    }

    /** Row N is the position after N steps. Those that redo would bring back are dim. */
    private Component row(String text, int position) {
        int now = game.invoker().position();
        JPanel row = Look.panel(new BorderLayout(), 4);
        row.setBackground(position == now ? Look.RAISED : Look.PANEL);
        row.add(Look.label(text, position == now ? Look.BLUE : position < now ? Look.TEXT : Look.DIM.darker()));
        row.add(Look.label(position == game.invoker().savedPosition() ? "saved" : "", Look.GREEN), BorderLayout.EAST);
        return row;
    }

    private void refresh() {
        Invoker<Board> invoker = game.invoker();
        List<String> rows = new ArrayList<>(List.of("Start"));
        invoker.history().forEach(step -> rows.add(rows.size() + "  " + step.label()));
        history.setListData(rows.toArray(String[]::new));
        frame.validate();
        history.ensureIndexIsVisible(invoker.position());
        undo.setEnabled(invoker.canUndo());
        redo.setEnabled(invoker.canRedo());
        saved.setText(invoker.isSaved() ? "saved" : "changed");
        saved.setForeground(invoker.isSaved() ? Look.GREEN : Look.GOLD);
        frame.setTitle(invoker.isSaved() ? "Retick maze" : "Retick maze *");
        frame.repaint();
    }

    private JButton button(String name, String letter, Runnable action) {
        bindShortcut(letter, action);
        return Look.button(name + "  (Ctrl+" + letter + ")", action);
    }

    /** With Ctrl, or with a Mac's Command key. */
    private void bindShortcut(String key, Runnable action) {
        bind("ctrl " + key, action);
        bind("meta " + key, action);
    }

    private void bind(String key, Runnable action) {
        frame.getRootPane()
                .registerKeyboardAction(
                        event -> action.run(), KeyStroke.getKeyStroke(key), JComponent.WHEN_IN_FOCUSED_WINDOW);
    }
}
