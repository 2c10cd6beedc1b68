package io.github.retick.examples.race;

import static io.github.retick.examples.swing.Look.box;
import static io.github.retick.examples.swing.Look.text;

import io.github.retick.examples.swing.Look;
import io.github.retick.sim.Fixed;
import java.awt.Color;
import java.awt.Dimension;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.util.List;
import java.util.Locale;
import javax.swing.JComponent;

/** The road, and the instruments over it. */
@SuppressWarnings("serial")
final class RaceView extends JComponent {
    private static final Color GLASS = Look.fade(Look.PANEL, 200);

    private final RaceSession session;

    RaceView(RaceSession session) {
        this.session = session;
        setPreferredSize(new Dimension(Road.WIDTH, Road.HEIGHT));
        setMinimumSize(new Dimension(Road.WIDTH / 2, Road.HEIGHT / 2));
    }

    static String seconds(long ticks) {
        return String.format(Locale.ROOT, "%.2f s", (double) ticks / RaceSession.TICK_RATE);
    }

    @Override
    protected void paintComponent(Graphics graphics) {
        Graphics2D g = Look.smooth(graphics);
        box(g, Look.PANEL, 0, 0, getWidth(), getHeight(), 0);
        double zoom = Math.min((double) getWidth() / Road.WIDTH, (double) getHeight() / Road.HEIGHT);
        g.translate((getWidth() - zoom * Road.WIDTH) / 2, (getHeight() - zoom * Road.HEIGHT) / 2);
        g.scale(zoom, zoom);
        g.clipRect(0, 0, Road.WIDTH, Road.HEIGHT);
        new Road(session).draw(g);
        if (session.isRewinding()) {
            drawRewind(g);
        }
        drawStatus(g);
        drawAttempts(g);
        if (session.isUnverified()) {
            box(g, GLASS, 12, 104, 200, 28, 12);
            text(g, Look.GOLD, 14, "UNVERIFIED", 112, 123, 0.5);
        }
        if (session.mode() == RaceSession.Mode.READY) {
            drawBanner(
                    g,
                    session.circuit().title,
                    key(Action.RECORD) + " to ride. Hold " + key(Action.REWIND) + " to take a crash back.");
        } else if (session.circuit().isFinished(session.bike())) {
            drawBanner(
                    g,
                    seconds(session.tick()),
                    key(Action.RECORD) + " to race your ghost, " + key(Action.PLAY) + " to watch.");
        }
        g.dispose();
    }

    private String key(Action action) {
        return session.keyboard.keyOf(action);
    }

    /** The look of a video tape that is wound back. */
    private void drawRewind(Graphics2D g) {
        box(g, new Color(0x55205cff, true), 0, 0, Road.WIDTH, Road.HEIGHT, 0);
        for (int y = 0; y < Road.HEIGHT; y += 4) {
            box(g, Look.fade(Color.BLACK, 45), 0, y, Road.WIDTH, 1, 0);
        }
        for (int band = 0; band < 3; band++) {
            long y = (session.tick() * 3 + band * 150) % Road.HEIGHT;
            box(g, Look.fade(Color.WHITE, 50), 0, y, Road.WIDTH, 4 + 5 * band, 0);
        }
        for (int x = Road.WIDTH / 2 - 44; x <= Road.WIDTH / 2; x += 44) {
            Look.polygon(g, Look.TEXT, x, 70, x + 44, 44, x + 44, 96);
        }
    }

    private void drawStatus(Graphics2D g) {
        String status = switch (session.mode()) {
            case READY -> "READY";
            case RECORDING -> "REC";
            case REPLAY -> session.isPlaying() ? "PLAY " + (int) session.speed() + "x" : "PAUSED";
        };
        Color light =
                session.mode() == RaceSession.Mode.RECORDING ? Look.RED : session.isPlaying() ? Look.GREEN : Look.DIM;
        box(g, GLASS, 12, 12, 200, 84, 12);
        Look.oval(g, session.isRewinding() ? Look.BLUE : light, 31, 32, 7, 7);
        text(g, Look.TEXT, 14, session.isRewinding() ? "REWIND" : status, 45, 37, 0);
        text(g, Look.TEXT, 14, seconds(session.tick()), 200, 37, 1);
        Bike bike = session.bike();
        drawMeter(g, "Track", Look.BLUE, 60, Fixed.toDouble(bike.distance) / session.circuit().metres);
        drawMeter(
                g,
                "Turbo",
                bike.fuel < Bike.TURBO_FUEL ? Look.DIM : Look.GOLD,
                80,
                (double) bike.fuel / Bike.FULL_TANK);
    }

    private static void drawMeter(Graphics2D g, String name, Color colour, int y, double fraction) {
        text(g, Look.TEXT, 11, name, 24, y + 2, 0);
        box(g, Look.fade(Look.DIM, 70), 70, y - 6, 130, 8, 8);
        box(g, colour, 70, y - 6, 130 * Math.min(1, fraction), 8, 8);
    }

    private void drawAttempts(Graphics2D g) {
        List<Attempt> all = session.ghosts();
        List<Attempt> latest = all.subList(Math.max(0, all.size() - 5), all.size());
        int left = Road.WIDTH - 182;
        box(g, GLASS, left, 12, 170, 38 + 18 * latest.size(), 12);
        text(g, Look.TEXT, 14, session.circuit().title, left + 12, 37, 0);
        text(g, Look.TEXT, 11, session.circuit().metres + " m", left + 158, 37, 1);
        int y = 56;
        for (Attempt ghost : latest) {
            String result = ghost.resultAt(session.tick()).orElseGet(() -> seconds(ghost.recording.length()));
            text(g, Road.colourOf(ghost), 12, "Ghost " + ghost.number, left + 12, y, 0);
            text(g, Road.colourOf(ghost), 12, result, left + 158, y, 1);
            y += 18;
        }
    }

    private static void drawBanner(Graphics2D g, String title, String hint) {
        box(g, GLASS, 160, 165, Road.WIDTH - 320, 96, 16);
        text(g, Look.GOLD, 34, title, Road.WIDTH / 2.0, 211, 0.5);
        text(g, Look.TEXT, 14, hint, Road.WIDTH / 2.0, 242, 0.5);
    }
}
