package io.github.retick.examples.skirmish;

import io.github.retick.examples.swing.Look;
import io.github.retick.net.PeerSession;
import io.github.retick.sim.Fixed;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Dimension;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.event.KeyAdapter;
import java.awt.event.KeyEvent;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.awt.geom.Line2D;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.Locale;
import javax.swing.JComponent;
import javax.swing.SwingUtilities;
import org.jspecify.annotations.Nullable;

/** Draws the field and the state of the connection, and passes the mouse and the keys to a {@link Commander}. */
@SuppressWarnings("serial") // It is never serialized.
final class SkirmishView extends JComponent {
    private static final int MARGIN = 16;
    private static final int PANEL_WIDTH = 270;
    private static final Color[] COLOURS = {
        Look.BLUE,
        Look.RED,
        Look.GREEN,
        Look.GOLD,
        new Color(0xc58cff),
        new Color(0xff9450),
        new Color(0xff8fd0),
        Look.TEXT
    };

    private final SkirmishPeer peer;
    private final PeerSession<Skirmish.Side> session;
    private final Options options;
    private final Commander commander;
    private final boolean hosting;
    private @Nullable Point2D dragFrom;
    private @Nullable Rectangle2D dragged;
    private long drawnAt = System.nanoTime();

    /** {@code seatBots} is null unless this peer hosts the match. */
    SkirmishView(SkirmishPeer peer, Options options, @Nullable Runnable seatBots) {
        this.peer = peer;
        this.options = options;
        session = peer.session;
        hosting = seatBots != null;
        commander = new Commander(peer.world.target(peer.player), session::issue);
        setPreferredSize(new Dimension(640 + PANEL_WIDTH, 640));
        setFocusable(true);
        addKeyListener(new KeyAdapter() {
            @Override
            public void keyPressed(KeyEvent key) {
                if (key.getKeyCode() == KeyEvent.VK_SPACE) {
                    commander.recruit();
                } else if (key.getKeyCode() == KeyEvent.VK_A) {
                    commander.selectAll();
                } else if (key.getKeyCode() == KeyEvent.VK_B && seatBots != null) {
                    seatBots.run();
                }
            }
        });
        MouseAdapter mouse = new MouseAdapter() {
            @Override
            public void mousePressed(MouseEvent event) {
                requestFocusInWindow();
                Point2D place = place(event);
                if (SwingUtilities.isRightMouseButton(event)) {
                    commander.order(place.getX(), place.getY(), event.isShiftDown());
                } else {
                    dragFrom = place;
                    mouseDragged(event);
                }
            }

            @Override
            public void mouseDragged(MouseEvent event) {
                if (dragFrom != null) {
                    dragged = new Line2D.Double(dragFrom, place(event)).getBounds2D();
                    // An empty rectangle would touch nothing.
                    dragged.add(dragged.getMaxX() + 0.01, dragged.getMaxY() + 0.01);
                    commander.select(dragged);
                }
            }

            @Override
            public void mouseReleased(MouseEvent event) {
                dragFrom = null;
                dragged = null;
            }
        };
        addMouseListener(mouse);
        addMouseMotionListener(mouse);
    }

    /** The session is updated more often than the screen needs. */
    void refresh() {
        if (System.nanoTime() - drawnAt >= 15_000_000) {
            drawnAt = System.nanoTime();
            repaint();
        }
    }

    @Override
    protected void paintComponent(Graphics graphics) {
        Graphics2D g = Look.smooth(graphics);
        Look.box(g, Look.PANEL, 0, 0, getWidth(), getHeight(), 0);
        Graphics2D field = (Graphics2D) g.create();
        field.translate(MARGIN, MARGIN);
        field.scale(scale(), scale());
        drawField(field);
        field.dispose();
        drawPanel(g, 2 * MARGIN + Skirmish.SIZE * scale());
        drawNotice(g);
        g.dispose();
    }

    private void drawField(Graphics2D g) {
        Skirmish world = peer.world;
        Look.box(g, Look.RAISED, 0, 0, Skirmish.SIZE, Skirmish.SIZE, 2);
        int holder = world.holder();
        Look.oval(
                g,
                Look.fade(holder < 0 ? Look.DIM : COLOURS[holder], 60),
                Skirmish.SIZE / 2.0,
                Skirmish.SIZE / 2.0,
                Skirmish.HILL,
                Skirmish.HILL);
        for (int player = 0; player < options.players(); player++) {
            Look.box(
                    g,
                    Look.fade(COLOURS[player], 40),
                    Skirmish.HOMES[player][0] - 4,
                    Skirmish.HOMES[player][1] - 4,
                    8,
                    8,
                    2);
        }
        g.setStroke(new BasicStroke(0.12f));
        for (Unit unit : world.units) {
            double x = Fixed.toDouble(unit.x);
            double y = Fixed.toDouble(unit.y);
            Unit victim = unit.victim();
            if (victim != null) {
                g.setColor(Look.fade(COLOURS[unit.owner], 150));
                g.draw(new Line2D.Double(x, y, Fixed.toDouble(victim.x), Fixed.toDouble(victim.y)));
            }
            if (commander.selected.contains(unit.id) && unit.owner == peer.player) {
                Look.oval(g, Look.TEXT, x, y, 0.95, 0.95);
            }
            Look.oval(g, COLOURS[unit.owner], x, y, 0.75, 0.75);
            Look.box(g, Look.TEXT, x - 0.8, y - 1.4, 1.6 * unit.health / 100, 0.22, 0);
        }
        if (dragged != null) {
            g.setColor(Look.TEXT);
            g.draw(dragged);
        }
    }

    private void drawPanel(Graphics2D g, double left) {
        double right = left + PANEL_WIDTH - MARGIN;
        long seconds = (options.ticks() - session.tick() + 59) / 60;
        Look.text(g, Look.TEXT, 24, String.format(Locale.ROOT, "%d:%02d", seconds / 60, seconds % 60), left, 38, 0);
        Look.text(g, Look.GOLD, 15, peer.world.gold[peer.player] + " gold", right, 36, 1);
        double y = 54;
        double row = Math.min(56, (getHeight() - 220.0) / options.players());
        for (int player = 0; player < options.players(); player++, y += row) {
            PeerSession.Presence presence = session.presence(player);
            Look.box(g, Look.RAISED, left, y, right - left, row - 6, 8);
            Look.text(
                    g,
                    COLOURS[player],
                    14,
                    "Player " + player + (player == peer.player ? " (you)" : ""),
                    left + 10,
                    y + 0.36 * row,
                    0);
            Look.text(g, Look.TEXT, 14, peer.world.score[player] / 60 + " points", right - 10, y + 0.36 * row, 1);
            Look.text(
                    g, colourOf(presence), 12, presence.name().toLowerCase(Locale.ROOT), left + 10, y + 0.72 * row, 0);
            if (player != peer.player
                    && (presence == PeerSession.Presence.PLAYING || presence == PeerSession.Presence.LAGGING)) {
                Look.text(
                        g,
                        colourOf(presence),
                        12,
                        "ping " + session.pingNanos(player) / 1_000_000 + " ms",
                        right - 10,
                        y + 0.72 * row,
                        1);
            }
        }
        String mode = options.rollback() ? session.rollbacks() + " rollbacks" : "lockstep";
        Look.text(g, Look.DIM, 12, "input delay " + session.inputDelay() + " ticks, " + mode, left, y + 14, 0);
        y = getHeight() - 128;
        for (String help : List.of(
                "Have the most units on the hill.",
                "Space: recruit, for " + Skirmish.PRICE + " gold",
                "Click or drag: select",
                "A: select all",
                "Right click: move or attack",
                "Shift and right click: queue that")) {
            y += 18;
            Look.text(g, Look.DIM, 12, help, left, y, 0);
        }
    }

    private void drawNotice(Graphics2D g) {
        int winner = Skirmish.leader(peer.world.score);
        List<String> lines = switch (session.status()) {
            case RUNNING -> List.of();
            case CONNECTING ->
                hosting && session.tick() == 0
                        ? List.of(
                                "Waiting for the others",
                                "The command to join is in the terminal. Or press B to play bots.")
                        : List.of("Connecting");
            case CLOSING -> List.of("Ending");
            case FINISHED ->
                List.of(winner < 0 ? "A draw" : "Player " + winner + " wins", String.valueOf(session.endReason()));
            default -> List.of("The match is over", String.valueOf(session.endReason()));
        };
        double side = Skirmish.SIZE * scale();
        for (int i = 0; i < lines.size(); i++) {
            if (i == 0) {
                Look.box(g, Look.fade(Look.PANEL, 220), MARGIN, MARGIN + side / 6, side, 36 + 24 * lines.size(), 0);
            }
            Look.text(
                    g,
                    Look.TEXT,
                    i == 0 ? 22 : 12,
                    lines.get(i),
                    MARGIN + side / 2,
                    MARGIN + side / 6 + 38 + 26 * i,
                    0.5);
        }
    }

    private static Color colourOf(PeerSession.Presence presence) {
        return switch (presence) {
            case PLAYING -> Look.GREEN;
            case GONE -> Look.RED;
            default -> Look.GOLD;
        };
    }

    private double scale() {
        return (Math.min(getWidth() - PANEL_WIDTH, getHeight()) - 2.0 * MARGIN) / Skirmish.SIZE;
    }

    private Point2D place(MouseEvent event) {
        return new Point2D.Double((event.getX() - MARGIN) / scale(), (event.getY() - MARGIN) / scale());
    }
}
