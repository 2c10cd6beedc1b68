package io.github.retick.input;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class AxisTest {
    private static final List<String> HALVES = List.of("x-", "x+", "y-", "y+");

    private record Lean(String half, double strength) {}

    private final List<Object> issued = new ArrayList<>();
    private final Bindings<String, Object> pad;

    AxisTest() {
        Bindings.Builder<String, Object> builder = Bindings.builder();
        for (String half : HALVES) {
            builder.press(half, half, half).release(half, half + "^").analog(half, size -> new Lean(half, size));
        }
        pad = builder.build();
    }

    private List<Object> poll() {
        issued.clear();
        pad.poll(issued::add);
        return issued;
    }

    private void tilt(double x, double y) {
        pad.stick("x-", "x+", x, "y-", "y+", y);
    }

    private List<String> down() {
        return HALVES.stream().filter(pad::isDown).toList();
    }

    @Property(seed = "1", tries = 200)
    void aSlowNoisyPullPressesOnceAndReleasesOnce(@ForAll long seed) {
        Random random = new Random(seed);
        pad.setDeadZone(0.03 + 0.8 * random.nextDouble());
        List<Object> edges = new ArrayList<>();
        for (int tick = -500; tick <= 500; tick++) {
            pad.axis("x-", "x+", 1 - Math.abs(tick) / 500.0 + 0.04 * (random.nextDouble() - 0.5));
            poll().stream().filter(String.class::isInstance).forEach(edges::add);
        }
        assertEquals(List.of("x+", "x+^"), edges);
    }

    @Test
    void aNoisyTurnOfTheStickPressesEachDirectionOnce() {
        Random random = new Random(1);
        List<Object> edges = new ArrayList<>();
        for (double degrees = 0; degrees <= 280; degrees += 0.1) {
            double angle = Math.toRadians(degrees);
            tilt(
                    0.5 * Math.cos(angle) + 0.02 * random.nextDouble(),
                    0.5 * Math.sin(angle) + 0.02 * random.nextDouble());
            poll().stream().filter(String.class::isInstance).forEach(edges::add);
        }
        assertEquals(List.of("x+", "y+", "x+^", "x-", "y+^", "y-", "x-^"), edges);
    }

    @Property(seed = "2", tries = 500)
    void strengthsKeepTheAngleAndRiseFromARoundDeadZone(@ForAll long seed) {
        Random random = new Random(seed);
        double x = 2 * random.nextDouble() - 1;
        double y = 2 * random.nextDouble() - 1;
        tilt(x, y);
        double[] aim = new double[2];
        for (Object command : poll()) {
            if (command instanceof Lean lean) {
                aim[lean.half.charAt(0) - 'x'] += lean.half.endsWith("-") ? -lean.strength : lean.strength;
            }
        }
        double length = Math.max(0, Math.min(1, Math.hypot(x, y)) - 0.2) / 0.8;
        assertEquals(length * Math.cos(Math.atan2(y, x)), aim[0], 1e-12);
        assertEquals(length * Math.sin(Math.atan2(y, x)), aim[1], 1e-12);
    }

    @Test
    void aStickALittleOffItsAxisAimsThereButPressesOneDirection() {
        tilt(0.96, 0.28);
        assertEquals(List.of("x+"), down());
        assertEquals(0.28, ((Lean) poll().get(2)).strength, 1e-12);
        tilt(0.19, 0.19);
        assertEquals(List.of("x+", "y+"), down());
        tilt(0.14, 0.14);
        assertEquals(List.of(), down());
    }

    @Test
    void anAxisThatIsNotDownYetHoldsNothingAndIsNoModifier() {
        Bindings<String, String> keys = Bindings.<String, String>builder()
                .hold("aim", "aim", "trigger")
                .press("jump", "jump", "a")
                .press("dodge", "dodge")
                .shortcut("dodge", "trigger", "a")
                .build();
        keys.axis("none", "trigger", 0.22);
        keys.keyDown("a");
        keys.poll(issued::add);
        assertEquals(List.of("jump"), issued);
    }

    @Test
    void anAxisThatIsNotDownYieldsToItsOpposite() {
        Bindings<String, String> keys = Bindings.<String, String>builder()
                .analog("left", strength -> "left", "a")
                .analog("right", strength -> "right", "x+")
                .opposites("left", "right", Bindings.Opposites.LAST_WINS)
                .build();
        keys.keyDown("a");
        keys.axis("x-", "x+", 0.22);
        keys.poll(issued::add);
        keys.keyUp("a");
        keys.poll(issued::add);
        keys.releaseAll();
        keys.poll(issued::add);
        assertEquals(List.of("left", "right"), issued);
    }

    @Test
    void aFullPushPressesWhateverTheDeadZone() {
        pad.setDeadZone(0.99);
        pad.axis("x-", "x+", Double.POSITIVE_INFINITY);
        assertEquals(List.of("x+", new Lean("x+", 1)), poll());
    }

    @Test
    void aBadStickChangesNothing() {
        assertThrows(IllegalArgumentException.class, () -> tilt(1, Double.NaN));
        assertThrows(IllegalArgumentException.class, () -> pad.stick("x-", "x+", 1, "y-", "x+", 0));
        assertFalse(pad.isDown("x+"));
        assertTrue(poll().isEmpty());
    }

    @Property(seed = "3", tries = 200)
    void everyPressHasItsReleaseOnceTheStickIsLetGo(@ForAll long seed) {
        Random random = new Random(seed);
        List<Object> all = new ArrayList<>();
        for (int i = 0; i < 100; i++) {
            tilt(0.3 * random.nextGaussian(), 0.3 * random.nextGaussian());
            if (random.nextBoolean()) {
                all.addAll(poll());
            }
        }
        tilt(0.1, -0.1);
        all.addAll(poll());
        assertEquals(List.of(), poll());
        HALVES.forEach(half -> assertEquals(Collections.frequency(all, half), Collections.frequency(all, half + "^")));
    }
}
