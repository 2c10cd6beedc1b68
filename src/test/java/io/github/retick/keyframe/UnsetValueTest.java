package io.github.retick.keyframe;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An accessor that skips a value of one entity. */
class UnsetValueTest {
    private float[][] bodies;
    private int forgetful = -1;
    private int skipped;

    /** Three bodies, with one tick recorded. Each value is a whole number, and differs from all others. */
    private KeyframeRecorder<Integer> recorder(KeyframeLayout layout) {
        bodies = new float[3][layout.width()];
        KeyframeRecorder<Integer> history = KeyframeRecorder.builder(layout, new KeyframeAccessor<Integer>() {
                    @Override
                    public void read(Integer id, float[] values) {
                        IntStream.range(0, values.length)
                                .filter(i -> id != forgetful || i != skipped)
                                .forEach(i -> values[i] = bodies[id][i]);
                    }

                    @Override
                    public void write(Integer id, float[] values) {
                        bodies[id] = values.clone();
                    }
                })
                .build();
        for (int id = 0; id < 3; id++) {
            for (int i = 0; i < layout.width(); i++) {
                bodies[id][i] = 1 + id + 3 * i;
            }
            history.add(id);
        }
        history.record(0);
        return history;
    }

    private void assertEveryGapIsRefused(KeyframeRecorder<Integer> history) {
        for (forgetful = 0; forgetful < 3; forgetful++) {
            for (skipped = 0; skipped < bodies[0].length; skipped++) {
                Expect.badArgument("entity " + forgetful + " at tick 1", () -> history.record(1));
                Expect.badArgument("left unset", () -> history.record(1));
                Expect.badArgument("left unset", () -> history.rewind().back(1));
                Expect.badArgument("left unset", () -> history.rewind(forgetful).back(1));
                assertFalse(history.rewind().isRewinding()
                        || history.rewind(forgetful).isRewinding());
            }
        }
        assertEquals(0, history.tick());
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9, 12})
    void anyValueOfAnyEntityIsRefusedAndRecordingGoesOn(int width) {
        KeyframeRecorder<Integer> history =
                recorder(KeyframeLayout.builder().linear("v", width).build());
        assertEveryGapIsRefused(history);

        history.record(1);
        float[] pose = new float[width];
        for (int id = 0; id < 3; id++) {
            history.sample(id, 1, pose);
            assertArrayEquals(bodies[id], pose);
        }
    }

    @Test
    void soIsAPartOfAnyKindOfChannel() {
        assertEveryGapIsRefused(recorder(KeyframeLayout.builder()
                .exactInt("score")
                .exactLong("gold")
                .quaternion("rotation")
                .stepped("frame", 1)
                .degrees("heading")
                .build()));
    }

    @Test
    void aValueThatHasBlownUpIsNotTakenForUnset() {
        KeyframeRecorder<Integer> history =
                recorder(KeyframeLayout.builder().linear("v", 1).build());
        bodies[1][0] = Float.NaN;
        Expect.badArgument("is NaN", () -> history.record(1));
        assertTrue(history.rewind().back(1));
        assertEquals(2, bodies[1][0]);
    }
}
