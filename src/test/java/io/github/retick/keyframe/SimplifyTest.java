package io.github.retick.keyframe;

import static io.github.retick.keyframe.Expect.badArgument;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Map;
import org.junit.jupiter.api.Test;

class SimplifyTest {
    @Test
    void endsCornersTeleportsAndMetadataAreKept() {
        Track.Builder builder = Track.builder(Game.X);
        for (int tick = 0; tick < 30; tick++) {
            builder.append(tick, new float[] {tick < 20 ? Math.abs(tick - 7) : 100}, tick == 20);
        }
        Track expected = Track.builder(Game.X)
                .add(0, 7)
                .add(7, 0)
                .add(19, 12)
                .teleport(20, 100)
                .add(29, 100)
                .build();
        assertEquals(
                expected.withMetadata("lap", "3"),
                builder.build().withMetadata("lap", "3").simplify(Map.of("x", 0.01)));
    }

    @Test
    void aToleranceIsADistance() {
        Track track = Track.builder(KeyframeLayout.builder().linear("p", 2).build())
                .add(0, 0, 0)
                .add(1, 3, 4)
                .add(2, 0, 0)
                .build();
        assertEquals(2, track.simplify(Map.of("p", 5)).keyCount());
        assertEquals(3, track.simplify(Map.of("p", 4.99)).keyCount());
    }

    @Test
    void anglesAreMeasuredTheShortWayInTheirOwnUnit() {
        Track track = Track.builder(KeyframeLayout.builder()
                        .degrees("d")
                        .radians("r")
                        .quaternion("q")
                        .build())
                .add(0, 0, 0, 0, 0, 0, 1)
                .add(1, 358, (float) (2 * Math.PI - 0.2), 0, 0, (float) Math.sin(0.25), (float) -Math.cos(0.25))
                .add(2, 0, 0, 0, 0, 0, 1)
                .build();
        assertEquals(2, track.simplify(Map.of("d", 2.01, "r", 0.21, "q", 0.51)).keyCount());
        assertEquals(
                2,
                track.simplify(Map.of("d", 2.01, "r", 0.21, "q", Double.POSITIVE_INFINITY))
                        .keyCount());
        assertEquals(3, track.simplify(Map.of("d", 1.99, "r", 0.21, "q", 0.51)).keyCount());
        assertEquals(3, track.simplify(Map.of("d", 2.01, "r", 0.19, "q", 0.51)).keyCount());
        assertEquals(3, track.simplify(Map.of("d", 2.01, "r", 0.21, "q", 0.49)).keyCount());
    }

    @Test
    void aChannelWithNoToleranceIsKeptExact() {
        KeyframeLayout layout =
                KeyframeLayout.builder().stepped("gear", 1).quaternion("q").build();
        Track.Builder builder = Track.builder(layout);
        for (int tick = 0; tick < 20; tick++) {
            builder.add(tick, tick < 13 ? 1 : 2, 0.6f, 0, 0, 0.8f);
        }
        Track small = builder.build().simplify(Map.of("q", 0));
        assertEquals(3, small.keyCount());
        assertEquals(13, small.tickAt(1));
    }

    @Test
    void badTolerancesAreRefused() {
        Track track = Track.builder(Game.X).add(0, 1).build();
        badArgument("unknown channel \"y\"", () -> track.simplify(Map.of("y", 1)));
        badArgument("0 or more", () -> track.simplify(Map.of("x", -1)));
        badArgument("NaN", () -> track.simplify(Map.of("x", Double.NaN)));
        assertEquals(track, track.simplify(Map.of()));
    }

    /** The zigzag, which fades, takes Douglas-Peucker quadratic time and a million levels of recursion. */
    @Test
    void aMillionKeysOfALineOrAZigzag() {
        int count = 1_000_000;
        Track.Builder line = Track.builder(Game.X);
        Track.Builder zigzag =
                Track.builder(KeyframeLayout.builder().smooth("x", 1).build());
        for (int tick = 0; tick < count; tick++) {
            line.add(tick, tick);
            zigzag.add(tick, tick % 2 * (count - tick + 10));
        }
        assertEquals(2, line.build().simplify(Map.of("x", 1)).keyCount());
        assertEquals(count, zigzag.build().simplify(Map.of("x", 1)).keyCount());
    }
}
