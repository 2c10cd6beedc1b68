package io.github.retick.examples.race;

import io.github.retick.examples.swing.Look;
import java.awt.BorderLayout;
import java.awt.Dimension;
import java.awt.GridLayout;
import java.awt.event.KeyAdapter;
import java.awt.event.KeyEvent;
import java.awt.event.WindowAdapter;
import java.awt.event.WindowEvent;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import javax.swing.JButton;
import javax.swing.JFileChooser;
import javax.swing.JFrame;
import javax.swing.JLabel;
import javax.swing.JOptionPane;
import javax.swing.JPanel;
import javax.swing.JTextArea;
import javax.swing.Timer;

/** Lays out the window, and feeds its events and the clock to a session. */
final class RaceWindow {
    private interface FileAction {
        void run(Path file) throws IOException;
    }

    private final RaceSession session = new RaceSession();
    private final Keyboard keyboard = session.keyboard;
    private final List<Runnable> refreshers = new ArrayList<>();
    private long lastFrame = System.nanoTime();

    static void fill(JFrame frame) {
        new RaceWindow().open(frame);
    }

    private void open(JFrame frame) {
        frame.add(new RaceView(session), BorderLayout.CENTER);
        frame.add(keyMap(frame), BorderLayout.EAST);
        frame.add(transport(), BorderLayout.SOUTH);
        Timer timer = new Timer(16, event -> {
            long now = System.nanoTime();
            session.update(now - lastFrame);
            lastFrame = now;
            refreshers.forEach(Runnable::run);
            frame.repaint();
            frame.getToolkit().sync();
        });
        frame.addKeyListener(new KeyAdapter() {
            @Override
            public void keyPressed(KeyEvent event) {
                keyboard.down(event.getKeyCode());
            }

            @Override
            public void keyReleased(KeyEvent event) {
                keyboard.up(event.getKeyCode());
            }
        });
        frame.addWindowListener(new WindowAdapter() {
            @Override
            public void windowDeactivated(WindowEvent event) {
                keyboard.bindings.releaseAll();
            }

            @Override
            public void windowClosed(WindowEvent event) {
                timer.stop();
            }
        });
        timer.start();
    }

    private void chooseFile(JFrame frame, boolean saving, FileAction action) {
        session.stop();
        JFileChooser chooser = new JFileChooser(".");
        chooser.setSelectedFile(new File("ride.retick"));
        if ((saving ? chooser.showSaveDialog(frame) : chooser.showOpenDialog(frame)) == JFileChooser.APPROVE_OPTION) {
            try {
                action.run(chooser.getSelectedFile().toPath());
            } catch (IOException failure) {
                tell(frame, String.valueOf(failure.getMessage()));
            }
        }
    }

    private void openRide(JFrame frame, Path file) throws IOException {
        Optional<String> doubt = session.open(file);
        if (doubt.isPresent()) {
            session.stop();
            tell(frame, doubt.get());
            session.playOrPause();
        }
    }

    /** A text area wraps, and takes no part of a file's name or content for HTML. */
    private void tell(JFrame frame, String sentence) {
        JTextArea text = new JTextArea(sentence, 4, 44);
        text.setEditable(false);
        text.setLineWrap(true);
        text.setWrapStyleWord(true);
        text.setOpaque(false);
        JOptionPane.showMessageDialog(frame, text);
    }

    private JPanel keyMap(JFrame frame) {
        JPanel rows = Look.panel(new GridLayout(0, 2, 6, 2), 0);
        JButton save = Look.button("Save", () -> chooseFile(frame, true, session::save));
        refreshers.add(() -> save.setEnabled(session.mode() == RaceSession.Mode.REPLAY));
        rows.add(save);
        rows.add(Look.button("Open", () -> chooseFile(frame, false, file -> openRide(frame, file))));
        for (Action action : Action.values()) {
            JButton key = Look.button(keyboard.keyOf(action), () -> keyboard.startRebinding(action));
            rows.add(Look.label(action.title, Look.TEXT));
            rows.add(key);
            refreshers.add(() -> {
                key.setText(keyboard.isRebinding(action) ? "?" : keyboard.keyOf(action));
                Look.light(key, keyboard.isRebinding(action) || keyboard.bindings.isDown(action.title));
            });
        }
        JLabel hint = Look.label(keyboard.hint(), Look.DIM);
        refreshers.add(() -> hint.setText(keyboard.hint()));
        JPanel panel = Look.panel(new BorderLayout(), 12);
        panel.setPreferredSize(new Dimension(200, 0));
        panel.setMinimumSize(new Dimension(200, 280));
        panel.add(rows, BorderLayout.CENTER);
        panel.add(hint, BorderLayout.SOUTH);
        return panel;
    }

    private JPanel transport() {
        JPanel buttons = Look.panel(new GridLayout(1, 0, 6, 0), 0);
        for (Action action : EnumSet.range(Action.RECORD, Action.TRACK)) {
            JButton button = Look.button(action.title, () -> action.execute(session));
            buttons.add(button);
            refreshers.add(() -> refresh(button, action));
        }
        JPanel panel = Look.panel(new BorderLayout(), 10);
        panel.add(new Timeline(session), BorderLayout.NORTH);
        panel.add(buttons, BorderLayout.SOUTH);
        return panel;
    }

    private void refresh(JButton button, Action action) {
        button.setEnabled(
                switch (action) {
                    case STOP, PLAY -> session.mode() != RaceSession.Mode.READY;
                    case FAST, REVERSE -> session.mode() == RaceSession.Mode.REPLAY;
                    case TAKE_OVER -> session.canTakeOver();
                    default -> true;
                });
        Look.light(
                button,
                switch (action) {
                    case RECORD -> session.mode() == RaceSession.Mode.RECORDING;
                    case PLAY -> session.isPlaying();
                    case FAST -> Math.abs(session.speed()) > 1;
                    case REVERSE -> session.speed() < 0;
                    default -> false;
                });
    }
}
