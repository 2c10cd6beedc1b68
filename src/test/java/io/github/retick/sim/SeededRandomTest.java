package io.github.retick.sim;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.state.internal.words.LoadableState;
import io.github.retick.state.internal.words.StateBuffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class SeededRandomTest {
    @Test
    void matchesTheReferenceOutputsOfXoshiro256PlusPlus() {
        long[] reference = {
            41943041L,
            58720359L,
            3588806011781223L,
            3591011842654386L,
            Long.parseUnsignedLong("9228616714210784205"),
            Long.parseUnsignedLong("9973669472204895162")
        };
        assertArrayEquals(reference, draw(withState(1, 2, 3, 4), 6));
    }

    @Test
    void isSeededAsTheJdksSplitMix64Gives() {
        SplittableRandom splitMix = new SplittableRandom(42);
        SeededRandom expected =
                withState(splitMix.nextLong(), splitMix.nextLong(), splitMix.nextLong(), splitMix.nextLong());
        assertArrayEquals(draw(expected, 20), draw(new SeededRandom(42), 20));
    }

    @Test
    void everyKindOfDrawIsPinned() {
        SeededRandom random = new SeededRandom(42, "combat");
        List<Integer> deck = new ArrayList<>(List.of(1, 2, 3, 4, 5));
        random.shuffle(deck);
        assertEquals(
                "[1, 5, 3, 4, 2] 40 4 true 0x1.e9274p-5 0x1.0c03d3b8971c4p-2",
                deck + " " + random.nextInt(100) + " " + random.nextInt(-5, 5) + " " + random.nextBoolean() + " "
                        + Float.toHexString(random.nextFloat()) + " " + Double.toHexString(random.nextDouble()));
    }

    @Test
    void aLoadGoesOnFromTheSavedDraw() {
        SeededRandom random = new SeededRandom(1);
        draw(random, 17);
        SeededRandom other = new SeededRandom(2);
        new LoadableState(new StateBuffer().save(random).toByteArray()).load(other);
        assertArrayEquals(draw(random, 5), draw(other, 5));
    }

    @Test
    void streamsShareNoNumbersAndNoBits() {
        long[] one = draw(new SeededRandom(1, "a"), 10_000);
        for (SeededRandom random : List.of(new SeededRandom(1, "b"), new SeededRandom(1), new SeededRandom(2, "a"))) {
            long[] other = draw(random, 10_000);
            assertEquals(
                    20_000,
                    LongStream.concat(LongStream.of(one), LongStream.of(other))
                            .distinct()
                            .count());
            double differing = IntStream.range(0, one.length)
                    .map(i -> Long.bitCount(one[i] ^ other[i]))
                    .average()
                    .orElseThrow();
            assertEquals(32, differing, 0.2);
        }
    }

    @Test
    void aWideRangeIsNotBiased() {
        SeededRandom random = new SeededRandom(3);
        int bound = Integer.MIN_VALUE + (3 << 30);
        long inFirstThird = IntStream.generate(() -> random.nextInt(Integer.MIN_VALUE, bound))
                .limit(30_000)
                .filter(draw -> draw < Integer.MIN_VALUE + (1 << 30))
                .count();
        assertEquals(10_000, inFirstThird, 400);
    }

    @Test
    void everyOrderOfAShuffleIsAsLikely() {
        SeededRandom random = new SeededRandom(4);
        Map<List<Integer>, Integer> counts = new HashMap<>();
        for (int i = 0; i < 60_000; i++) {
            List<Integer> list = new ArrayList<>(List.of(1, 2, 3));
            random.shuffle(list);
            counts.merge(list, 1, Integer::sum);
        }
        assertEquals(6, counts.size());
        assertTrue(counts.values().stream().allMatch(count -> Math.abs(count - 10_000) < 400), counts.toString());
    }

    @Test
    void badInputDrawsNothing() {
        SeededRandom random = new SeededRandom(5);
        assertThrows(IllegalArgumentException.class, () -> random.nextInt(0));
        assertThrows(IllegalStateException.class, () -> new LoadableState(new byte[32]).load(random));
        assertEquals(new SeededRandom(5).nextLong(), random.nextLong());
    }

    private static SeededRandom withState(long... words) {
        ByteBuffer bytes = ByteBuffer.allocate(32).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asLongBuffer().put(words);
        SeededRandom random = new SeededRandom(0);
        new LoadableState(bytes.array()).load(random);
        return random;
    }

    private static long[] draw(SeededRandom random, int count) {
        return LongStream.generate(random::nextLong).limit(count).toArray();
    }
}
