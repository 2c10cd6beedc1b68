package io.github.retick.keyframe;

import static io.github.retick.keyframe.Expect.badArgument;
import static io.github.retick.keyframe.Expect.badState;
import static io.github.retick.keyframe.Expect.sample;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TrackTest {
    private static final KeyframeLayout SMOOTH =
            KeyframeLayout.builder().smooth("x", 1).build();

    @Test
    void samplingClampsAtTheEnds() {
        Track track = Track.builder(Game.X).add(10, 1).add(20, 2).add(22, 6).build();
        double[][] cases = {{-1e300, 1}, {10, 1}, {12.5, 1.25}, {21.5, 5}, {20, 2}, {22, 6}, {1e300, 6}};
        for (double[] known : cases) {
            assertEquals(known[1], sample(track, known[0])[0]);
        }
        assertEquals(7, sample(Track.builder(Game.X).add(3, 7).build(), 0)[0]);
        assertEquals("Track of 3 keys, ticks 10 to 22, [x: linear 1]", track.toString());
    }

    @Test
    void eachChannelBlendsItsOwnWay() {
        KeyframeLayout layout = KeyframeLayout.builder()
                .stepped("health", 1)
                .degrees("aim")
                .radians("lean")
                .custom("eased", 2, (from, to, t, out) -> {
                    out[0] = Lerp.linear(from[0], to[0], t * t);
                    from[0] = 99;
                })
                .quaternion("rotation")
                .build();
        Track track = Track.builder(layout)
                .add(0, 100, 350, 3, 0, 5, 0, 0, 0, 2)
                .add(4, 50, 10, -3, 8, 6, 0, 0, 3, 0)
                .build();
        float half = (float) Math.sqrt(0.5);
        float[] expected = {100, 0, (float) Math.PI, 2, 5, 0, 0, half, half};
        float[] actual = sample(track, 2);
        actual[2] = Math.abs(actual[2]);
        assertArrayEquals(expected, actual, 1e-5f);
        assertArrayEquals(new float[] {100, 350, 3, 0, 5, 0, 0, 0, 1}, sample(track, 0));
    }

    @Test
    void aSmoothChannelFollowsAParabolaThroughUnevenKeys() {
        Track track = Track.builder(SMOOTH)
                .add(1, 1)
                .add(2, 4)
                .add(6, 36)
                .add(15, 225)
                .build();
        assertEquals(9, sample(track, 3)[0], 1e-5);
        assertEquals(25, sample(track, 5)[0], 1e-5);
    }

    @Test
    void aTeleportIsNeitherBlendedAcrossNorCurvedTowards() {
        Track track = Track.builder(SMOOTH)
                .teleport(8, 8)
                .add(9, 9)
                .teleport(10, 100)
                .add(12, 102)
                .build();
        assertEquals(8.5, sample(track, 8.5)[0]);
        assertEquals(9, sample(track, 9.5)[0]);
        assertEquals(100, sample(track, 10)[0]);
        assertEquals(101, sample(track, 11)[0]);
        assertFalse(track.isTeleport(0));
        assertTrue(track.isTeleport(2));
    }

    @Test
    void keysAreCopiedFromASharedVector() {
        Track.Builder builder = Track.builder(Game.X);
        float[] shared = new float[1];
        for (int tick = 1; tick <= 3; tick++) {
            shared[0] = tick;
            builder.add(tick, shared);
        }
        Track track = builder.build();
        builder.teleport(4, 4);
        assertEquals(Track.builder(Game.X).add(1, 1).add(2, 2).add(3, 3).build(), track);
        track.valuesAt(1, shared);
        assertEquals(2, shared[0]);
    }

    @Test
    void aBadKeyChangesNothing() {
        Track.Builder builder = Track.builder(
                KeyframeLayout.builder().linear("x", 1).quaternion("q").build());
        badState("at least one key", builder::build);
        badArgument("from 0 to", () -> builder.add(-1, 0, 0, 0, 0, 1));
        Track before = builder.add(5, 0, 0, 0, 0, 1).build();
        badArgument("tick 5 is not after the last one, 5; the next is 6", () -> builder.add(5, 0, 0, 0, 0, 1));
        badArgument("from 0 to", () -> builder.add((1L << 53) + 1, 0, 0, 0, 0, 1));
        badArgument("length 1, but a key has 5", () -> builder.add(6, 0));
        badArgument("at tick 6, value 0 of channel \"x\" is NaN", () -> builder.teleport(6, Float.NaN, 0, 0, 0, 1));
        badArgument("value 2 of channel \"q\" is Infinity", () -> builder.add(6, 0, 0, 0, Float.POSITIVE_INFINITY, 1));
        badArgument("zero quaternion", () -> builder.add(6, 1, 0, 0, 0, 0));
        assertEquals(before, builder.build());
        assertEquals(1L << 53, builder.add(1L << 53, 0, 0, 0, 0, 1).build().endTick());
    }

    @Test
    void badQuestionsAreRefused() {
        Track track = Track.builder(Game.X).add(0, 1).build();
        badArgument("tick must be finite", () -> track.sample(Double.NaN, new float[1]));
        badArgument("out has length 2", () -> track.sample(0, new float[2]));
        badArgument("out has length 0", () -> track.valuesAt(0, new float[0]));
        assertThrows(IndexOutOfBoundsException.class, () -> track.isTeleport(1));
        assertEquals(
                "there is no key -1; the keys are 0 to 0",
                assertThrows(IndexOutOfBoundsException.class, () -> track.tickAt(-1))
                        .getMessage());
    }

    @Test
    void everyPartCountsTowardsEquality() {
        Track track = Track.builder(Game.X).add(0, 1).add(1, 2).build();
        assertEquals(
                track.hashCode(),
                Track.builder(Game.X).add(0, 1).add(1, 2).build().hashCode());
        for (Track other : List.of(
                Track.builder(SMOOTH).add(0, 1).add(1, 2).build(),
                Track.builder(Game.X).add(0, 1).add(2, 2).build(),
                Track.builder(Game.X).add(0, 1).add(1, 3).build(),
                Track.builder(Game.X).add(0, 1).teleport(1, 2).build(),
                track.withMetadata("a", "1"))) {
            assertNotEquals(track, other);
            assertNotEquals(track.hashCode(), other.hashCode());
        }
        assertEquals(
                Map.of("a", "1", "b", "3"),
                track.withMetadata(Map.of("a", "1", "b", "2"))
                        .withMetadata("b", "3")
                        .metadata());
    }
}
