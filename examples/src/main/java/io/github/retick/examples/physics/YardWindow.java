package io.github.retick.examples.physics;

import io.github.retick.examples.swing.Look;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Dimension;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.event.KeyAdapter;
import java.awt.event.KeyEvent;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.awt.event.WindowAdapter;
import java.awt.event.WindowEvent;
import java.awt.geom.Line2D;
import java.io.IOException;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.swing.JComponent;
import javax.swing.JFrame;
import javax.swing.Timer;
import org.dyn4j.dynamics.Body;
import org.dyn4j.geometry.Convex;
import org.dyn4j.geometry.Rectangle;
import org.dyn4j.geometry.Vector2;

/** Draws the yard above a timeline, and feeds the mouse, the keys and the clock to a session. */
@SuppressWarnings("serial")
final class YardWindow extends JComponent {
    private static final int WIDE = 960;
    private static final int HIGH = 620;
    private static final int BAR = 70;
    private static final int MARGIN = 24;
    private static final double METRE = 26;
    private static final int GROUND = 450;
    private static final Color SKY = new Color(0x1f2740);
    private static final Pattern NEWS_LINE = Pattern.compile(".{1,120}(?:\\s|$)|.{120}");

    private final YardSession session = new YardSession();
    private final Path saveFile;
    private long lastFrame = System.nanoTime();

    /** What came of the last quicksave or quickload, until the next shot. */
    private String news = "";

    private YardWindow(Path saveFile) {
        this.saveFile = saveFile;
    }

    static void fill(JFrame frame, Path saveFile) {
        new YardWindow(saveFile).open(frame);
    }

    private void open(JFrame frame) {
        setPreferredSize(new Dimension(WIDE, HIGH));
        frame.setResizable(false);
        frame.add(this);
        Timer timer = new Timer(16, event -> {
            long now = System.nanoTime();
            session.update(now - lastFrame);
            lastFrame = now;
            repaint();
            getToolkit().sync();
        });
        MouseAdapter mouse = new MouseAdapter() {
            private boolean onBar;

            @Override
            public void mousePressed(MouseEvent event) {
                onBar = event.getY() > HIGH - BAR;
                if (!onBar) {
                    news = "";
                    session.fire((event.getX() - WIDE / 2.0) / METRE, (GROUND - event.getY()) / METRE);
                }
                mouseDragged(event);
            }

            @Override
            public void mouseDragged(MouseEvent event) {
                if (onBar) {
                    session.scrub((event.getX() - MARGIN) / (WIDE - 2.0 * MARGIN));
                }
            }
        };
        addMouseListener(mouse);
        addMouseMotionListener(mouse);
        frame.addKeyListener(new KeyAdapter() {
            @Override
            public void keyPressed(KeyEvent event) {
                if (event.getKeyCode() == KeyEvent.VK_Z) {
                    session.setRewinding(true);
                } else if (event.getKeyCode() == KeyEvent.VK_SPACE) {
                    session.togglePause();
                } else if (event.getKeyCode() == KeyEvent.VK_F5 || event.getKeyCode() == KeyEvent.VK_F9) {
                    news = saveOrLoad(event.getKeyCode() == KeyEvent.VK_F5);
                }
            }

            @Override
            public void keyReleased(KeyEvent event) {
                if (event.getKeyCode() == KeyEvent.VK_Z) {
                    session.setRewinding(false);
                }
            }
        });
        frame.addWindowListener(new WindowAdapter() {
            @Override
            public void windowDeactivated(WindowEvent event) {
                session.setRewinding(false);
            }

            @Override
            public void windowClosed(WindowEvent event) {
                timer.stop();
            }
        });
        timer.start();
    }

    private String saveOrLoad(boolean saving) {
        try {
            if (saving) {
                session.quicksave(saveFile);
                return "Saved to " + saveFile + ".";
            }
            session.quickload(saveFile);
            return "Loaded " + saveFile + ".";
        } catch (IOException failure) {
            return String.valueOf(failure.getMessage());
        }
    }

    @Override
    protected void paintComponent(Graphics graphics) {
        Graphics2D g = Look.smooth(graphics);
        Look.box(g, SKY, 0, 0, WIDE, HIGH, 0);
        Graphics2D scene = Look.smooth(g);
        scene.translate(WIDE / 2, GROUND);
        scene.scale(METRE, -METRE);
        Look.oval(scene, Look.DIM, Yard.CANNON.x, Yard.CANNON.y, 0.7, 0.7);
        session.yard.world.getBodies().forEach(body -> draw(scene, body));
        scene.dispose();

        Color mood = session.isRewinding() ? Look.GOLD : session.isLive() ? Look.RED : Look.BLUE;
        String mode = session.isRewinding() ? "REWINDING" : session.isLive() ? "LIVE" : "REPLAY";
        Look.text(g, mood, 18, mode, MARGIN, 36, 0);
        Look.text(g, Look.TEXT, 14, session.yard.fallen + " crates have fallen", MARGIN, 60, 0);
        Matcher line = NEWS_LINE.matcher(news);
        for (int row = 0; row < 4 && line.find(); row++) {
            Look.text(g, Look.TEXT, 12, line.group().strip(), MARGIN, 84 + 16 * row, 0);
        }
        Look.box(g, Look.PANEL, 0, HIGH - BAR, WIDE, BAR, 0);
        double span = WIDE - 2.0 * MARGIN;
        double played = span * session.tick() / Math.max(1, session.length());
        Look.box(g, Look.RAISED, MARGIN, HIGH - 52, span, 8, 8);
        Look.box(g, mood, MARGIN, HIGH - 52, played, 8, 8);
        Look.oval(g, Look.TEXT, MARGIN + played, HIGH - 48, 8, 8);
        Look.text(g, Look.DIM, 12, "tick " + session.tick() + " / " + session.length(), MARGIN, HIGH - 16, 0);
        String keys =
                "click: fire    hold Z: rewind    drag the timeline: seek    Space: pause or play    F5: quicksave    F9: quickload";
        Look.text(g, Look.DIM, 12, keys, WIDE - MARGIN, HIGH - 16, 1);
        g.dispose();
    }

    private static void draw(Graphics2D scene, Body body) {
        Graphics2D g = Look.smooth(scene);
        Yard.Piece piece = (Yard.Piece) body.getUserData();
        Vector2 at = body.getWorldCenter();
        if (piece == Yard.Piece.WRECKER) {
            g.setColor(Look.DIM);
            g.setStroke(new BasicStroke(0.08f));
            g.draw(new Line2D.Double(Yard.PIVOT.x, Yard.PIVOT.y, at.x, at.y));
        }
        Color colour = switch (piece) {
            case LEDGE -> Look.DIM;
            case CRATE -> body.isAtRest() ? Look.GOLD.darker() : Look.GOLD;
            case SHOT -> Look.BLUE;
            case WRECKER -> Look.RED;
        };
        g.translate(at.x, at.y);
        g.rotate(body.getTransform().getRotationAngle());
        Convex shape = body.getFixture(0).getShape();
        if (shape instanceof Rectangle box) {
            double width = box.getWidth() - 0.06;
            double height = box.getHeight() - 0.06;
            Look.box(g, colour, -width / 2, -height / 2, width, height, 0.2);
        } else {
            Look.oval(g, colour, 0, 0, shape.getRadius(), shape.getRadius());
        }
        g.dispose();
    }
}
