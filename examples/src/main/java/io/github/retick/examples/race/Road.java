package io.github.retick.examples.race;

import static io.github.retick.examples.swing.Look.box;
import static io.github.retick.examples.swing.Look.oval;
import static io.github.retick.examples.swing.Look.polygon;

import io.github.retick.examples.swing.Look;
import io.github.retick.sim.Fixed;
import java.awt.AlphaComposite;
import java.awt.Color;
import java.awt.GradientPaint;
import java.awt.Graphics2D;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;

/** Draws one frame of the race, from behind the rider. The bends are only drawn: to the rules, the road is straight. */
final class Road {
    static final int WIDTH = 760;
    static final int HEIGHT = 440;
    private static final int HORIZON = 170;
    private static final int SIGHT = 130;
    private static final int STRIPE = 4;
    private static final double BEHIND = 9;
    private static final double EDGE = Fixed.toDouble(Course.HALF_WIDTH) + 0.6;
    private static final Color TARMAC = new Color(0x343a4d);
    private static final Color[] GHOSTS = {Look.BLUE, Look.GREEN, Look.GOLD, new Color(0xc79bff)};

    private record Theme(int sky, int haze, int sun, int hills, int ground, int stripe, int tree, int rock) {}

    private static final Theme[] THEMES = {
        new Theme(0x45307d, 0xff9d6b, 0xffe9a8, 0x8a3f63, 0xdb8f57, 0xd2854f, 0x3d7352, 0xc9a58c),
        new Theme(0x2f7fd1, 0xd3efff, 0xffffff, 0x7ba7d4, 0xf0f7fd, 0xe0edf8, 0x2a6670, 0x9fdcf5),
        new Theme(0x070820, 0x53257a, 0xff6fb1, 0x1b1442, 0x141a3a, 0x1a2148, 0x27b3ad, 0xd580ff)
    };

    /** Something that stands on the ground, and draws itself in metres from its foot. */
    private record Sprite(double x, double z, Consumer<Graphics2D> shape) {}

    private final RaceSession session;
    private final Theme theme;
    private final double cameraX;
    private final double cameraZ;
    private final double bend;

    Road(RaceSession session) {
        this.session = session;
        theme = THEMES[session.circuit().ordinal()];
        cameraX = 0.6 * Fixed.toDouble(session.bike().x);
        cameraZ = distance(session.bike(), true) - BEHIND;
        bend = Math.sin(cameraZ / 70) / 330;
    }

    static Color colourOf(Attempt attempt) {
        return GHOSTS[(attempt.number - 1) % GHOSTS.length];
    }

    void draw(Graphics2D g) {
        drawSky(g);
        List<Sprite> sprites = new ArrayList<>();
        for (int z = (int) (cameraZ + SIGHT) / STRIPE * STRIPE; z + STRIPE > cameraZ + 6; z -= STRIPE) {
            drawGround(g, z);
            if (z % (3 * STRIPE) == 0) {
                sprites.add(new Sprite((z % 24 == 0 ? 1 : -1) * (11 + Math.floorMod(z, 7)), z, this::drawTree));
            }
        }
        double stretch = Fixed.toDouble(Course.STRETCH);
        for (int i = (int) Math.max(0, cameraZ / stretch); (i + 1) * stretch < cameraZ + SIGHT; i++) {
            sprites.add(new Sprite(Fixed.toDouble(session.course().rock(i)), (i + 1) * stretch, this::drawRock));
        }
        sprites.add(new Sprite(0, session.circuit().metres, Road::drawFinish));
        for (Attempt ghost : session.ghosts()) {
            Bike bike = ghost.bikeAt(session.tick());
            double z = distance(bike, session.tick() < ghost.recording.endTick());
            sprites.add(new Sprite(Fixed.toDouble(bike.x), z, at -> {
                at.setComposite(AlphaComposite.SrcOver.derive(0.6f));
                drawBike(at, bike, colourOf(ghost));
            }));
        }
        Bike bike = session.bike();
        sprites.add(new Sprite(Fixed.toDouble(bike.x), cameraZ + BEHIND, at -> drawBike(at, bike, Look.RED)));

        sprites.removeIf(sprite -> sprite.z < cameraZ + 6 || sprite.z > cameraZ + SIGHT);
        sprites.sort(Comparator.comparingDouble(sprite -> -sprite.z));
        for (Sprite sprite : sprites) {
            Graphics2D at = (Graphics2D) g.create();
            at.translate(screenX(sprite.x, sprite.z), screenY(sprite.z));
            at.scale(scale(sprite.z), scale(sprite.z));
            sprite.shape.accept(at);
            at.dispose();
        }
    }

    private double distance(Bike bike, boolean moving) {
        return Fixed.toDouble(bike.distance) + (moving ? session.alpha() * Fixed.toDouble(bike.speed) : 0);
    }

    /** Pixels to a metre. */
    private double scale(double z) {
        return 430 / Math.max(1, z - cameraZ);
    }

    private double screenX(double x, double z) {
        double ahead = z - cameraZ - BEHIND;
        return WIDTH / 2.0 + (x - cameraX + bend * ahead * ahead) * scale(z);
    }

    private double screenY(double z) {
        return HORIZON - 18 + 5.3 * scale(z);
    }

    private void drawSky(Graphics2D g) {
        g.setPaint(new GradientPaint(0, 0, new Color(theme.sky), 0, HORIZON, new Color(theme.haze)));
        g.fillRect(0, 0, WIDTH, HORIZON);
        double pan = 140 * Math.cos(cameraZ / 70);
        oval(g, new Color(theme.sun), 420 + pan, HORIZON - 50, 46, 46);
        for (int i = -2; i < 10; i++) {
            double x = 110 * i + pan;
            double peak = HORIZON - 22 - Math.floorMod(i * 29, 47);
            polygon(g, new Color(theme.hills), x - 110, HORIZON, x, peak, x + 110, HORIZON);
        }
        box(g, new Color(theme.ground), 0, HORIZON, WIDTH, HEIGHT - HORIZON, 0);
    }

    private void drawGround(Graphics2D g, int z) {
        boolean even = z / STRIPE % 2 == 0;
        if (even) {
            box(g, new Color(theme.stripe), 0, screenY(z + STRIPE), WIDTH, screenY(z) - screenY(z + STRIPE), 0);
        }
        drawStrip(g, even ? Look.TEXT : Look.RED, z, -EDGE - 0.5, -EDGE);
        drawStrip(g, even ? Look.TEXT : Look.RED, z, EDGE, EDGE + 0.5);
        drawStrip(g, TARMAC, z, -EDGE, EDGE);
        if (even) {
            drawStrip(g, Look.DIM, z, -2.28, -2.12);
            drawStrip(g, Look.DIM, z, 2.12, 2.28);
        }
    }

    private void drawStrip(Graphics2D g, Color colour, int near, double left, double right) {
        int far = near + STRIPE;
        // Whole pixels, so that no seam shows between two strips.
        double top = Math.floor(screenY(far));
        double bottom = Math.floor(screenY(near));
        polygon(
                g,
                colour,
                screenX(left, near),
                bottom,
                screenX(left, far),
                top,
                screenX(right, far),
                top,
                screenX(right, near),
                bottom);
    }

    private void drawTree(Graphics2D g) {
        box(g, TARMAC, -0.2, -1, 0.4, 1, 0);
        polygon(g, new Color(theme.tree), -1.5, -0.9, 0, -5.5, 1.5, -0.9);
        polygon(g, new Color(theme.tree).darker(), 0, -0.9, 0, -5.5, 1.5, -0.9);
    }

    private void drawRock(Graphics2D g) {
        oval(g, Look.fade(Color.BLACK, 70), 0, 0, 1.2, 0.2);
        polygon(g, new Color(theme.rock), -1, 0, -0.8, -0.8, -0.2, -1.3, 0.6, -1, 1, 0);
        polygon(g, new Color(theme.rock).darker(), 0.1, 0, -0.2, -1.3, 0.6, -1, 1, 0);
    }

    private static void drawFinish(Graphics2D g) {
        box(g, Look.TEXT, -7.5, -7, 0.3, 7, 0);
        box(g, Look.TEXT, 7.2, -7, 0.3, 7, 0);
        for (int i = 0; i < 40; i++) {
            box(
                    g,
                    (i + i / 20) % 2 == 0 ? Look.TEXT : Look.PANEL,
                    i % 20 * 0.75 - 7.5,
                    i / 20 * 0.75 - 7,
                    0.75,
                    0.75,
                    0);
        }
    }

    private static void drawBike(Graphics2D g, Bike bike, Color colour) {
        oval(g, Look.fade(Color.BLACK, 80), 0, 0, 0.6, 0.13);
        g.rotate(bike.lean / 250.0);
        box(g, Color.BLACK, -0.17, -0.8, 0.34, 0.8, 0.3);
        box(g, Look.PANEL, -0.47, -1.2, 0.94, 0.7, 0.4);
        box(g, Look.DIM, -0.68, -1.45, 1.36, 0.09, 0.09);
        polygon(g, colour.darker(), -0.3, -1.05, 0.3, -1.05, 0.2, -0.55, -0.2, -0.55);
        polygon(g, colour, -0.3, -1.05, -0.55, -1.45, -0.38, -1.8, 0.38, -1.8, 0.55, -1.45, 0.3, -1.05);
        box(g, Look.TEXT, -0.06, -1.8, 0.12, 0.75, 0);
        oval(g, Look.TEXT, 0, -1.97, 0.25, 0.26);
        box(g, Look.GOLD, -0.14, -0.88, 0.28, 0.1, 0.1);
        if (bike.turbo > 0) {
            for (double side = -0.36; side < 1; side += 0.72) {
                polygon(g, Look.GOLD, side - 0.15, -0.5, side + 0.15, -0.5, side * 1.5, 0.3 + bike.turbo % 3 * 0.12);
                oval(g, Look.TEXT, side, -0.5, 0.15, 0.15);
            }
        }
    }
}
