package io.github.retick.state.internal.delta;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class DeltaProperties {
    /** Edits as games make them: values change, and stretches come, go and change places. */
    private static int[] edit(int[] words, Random random, int bound) {
        List<Integer> list = new ArrayList<>(Arrays.stream(words).boxed().toList());
        for (int left = random.nextInt(6); left > 0; left--) {
            int from = random.nextInt(list.size() + 1);
            int length = random.nextInt(1 << random.nextInt(9));
            List<Integer> stretch = list.subList(from, Math.min(list.size(), from + length));
            switch (random.nextInt(5)) {
                case 0 -> stretch.clear();
                case 1 ->
                    list.addAll(from, random.ints(length, 0, bound).boxed().toList());
                case 2 -> Collections.rotate(stretch, length / 3);
                case 3 -> stretch.replaceAll(word -> 0);
                default -> list.replaceAll(word -> random.nextInt(100) == 0 ? random.nextInt() : word);
            }
        }
        return list.stream().mapToInt(Integer::intValue).toArray();
    }

    @Property(seed = "1", tries = 400)
    void aChainGivesEachStateBackWhateverIsTakenOutOfIt(@ForAll long seed, @ForAll boolean repetitive) {
        Random random = new Random(seed);
        int bound = repetitive ? 2 : Integer.MAX_VALUE;
        List<int[]> states = new ArrayList<>();
        states.add(
                random.ints(random.nextInt(1 << random.nextInt(14)), 0, bound).toArray());
        List<ChainedState> chain = new ArrayList<>(List.of(new ChainedState(0, states.get(0))));
        for (int tick = 1; tick < 20; tick++) {
            int[] words = edit(states.get(tick - 1), random, bound);
            ChainedState base = chain.get(tick - 1).nextBase();
            // The arrays of a buffer are longer than their contents.
            ChainedState next = ChainedState.difference(tick, padded(words), words.length, base, padded(base.words()));
            states.add(words);
            chain.add(next == null ? new ChainedState(tick, words) : next);
        }
        for (int round = 0; round < 10; round++) {
            for (ChainedState stored : chain) {
                int[] rebuilt = stored.words(random.ints(random.nextInt(9000)).toArray());
                assertArrayEquals(states.get((int) stored.tick()), Arrays.copyOf(rebuilt, stored.length()));
            }
            ChainedState some = chain.get(random.nextInt(chain.size()));
            if (some.base() != null && some.base().base() != null) {
                long foretold = some.bytesWithoutBase();
                some.skipBase();
                assertEquals(foretold, some.bytes());
            }
        }
    }

    @Property(seed = "2", tries = 100)
    void listsThatChangeTheirLengthsCostLittleMoreThanWhatIsNew(@ForAll long seed) {
        Random random = new Random(seed);
        int[] before = random.ints(100_000).toArray();
        List<Integer> list = new ArrayList<>(Arrays.stream(before).boxed().toList());
        int fresh = 50;
        for (int from = 80_000; from >= 0; from -= 20_000) {
            int length = random.nextInt(1 << random.nextInt(10));
            if (random.nextBoolean()) {
                list.subList(from, from + length).clear();
            } else {
                list.addAll(from, random.ints(length).boxed().toList());
                fresh += length;
            }
        }
        int[] after = list.stream().mapToInt(Integer::intValue).toArray();
        random.ints(50, 0, after.length).forEach(at -> after[at]++);

        ChainedState stored = ChainedState.difference(1, after, after.length, new ChainedState(0, before), before);

        assertArrayEquals(after, stored.words());
        assertTrue(
                stored.delta().positions().length <= fresh + 5 * 64,
                stored.delta().positions().length + " for " + fresh);
    }

    @Example
    void aStateThatHasAllChangedIsKeptWhole() {
        Random random = new Random(1);
        int[] before = random.ints(10_000).toArray();
        assertNull(
                ChainedState.difference(1, random.ints(10_000).toArray(), 10_000, new ChainedState(0, before), before));
    }

    private static int[] padded(int[] words) {
        int[] longer = Arrays.copyOf(words, words.length + 70);
        Arrays.fill(longer, words.length, longer.length, 1);
        return longer;
    }
}
