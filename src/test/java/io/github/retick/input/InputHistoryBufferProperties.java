package io.github.retick.input;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class InputHistoryBufferProperties {
    private record Stamped(long tick, int input) {}

    @Property(seed = "20261225", tries = 300)
    void ringAgreesWithADeque(
            @ForAll @IntRange(min = 1, max = 9) int capacity,
            @ForAll @Size(max = 80) List<@IntRange(max = 19) Integer> actions) {
        InputHistoryBuffer<Integer> ring = new InputHistoryBuffer<>(capacity);
        Deque<Stamped> deque = new ArrayDeque<>();
        long tick = -5;
        int recorded = 0;
        int dropped = 0;
        for (int action : actions) {
            if (action == 10) {
                ring.clear();
                deque.clear();
                dropped = 0;
                tick -= 20;
            } else if (action == 11) {
                byte[] bytes = new InputHistoryBufferTest.Saved(ring).bytes();
                ring = new InputHistoryBuffer<>(capacity);
                ring.record(1000, -1);
                new InputHistoryBufferTest.Saved(ring).restore(bytes);
            } else {
                tick += action % 3;
                ring.record(tick, recorded);
                deque.addLast(new Stamped(tick, recorded++));
                if (deque.size() > capacity) {
                    deque.removeFirst();
                    dropped++;
                }
            }
            assertEquals(List.copyOf(deque), entries(ring));
            assertEquals(deque.isEmpty(), ring.isEmpty());
            assertEquals(recorded, ring.recordedCount());
            assertEquals(dropped, ring.droppedCount());
            long from = tick - action % 7;
            long to = from + action % 4;
            assertEquals(
                    deque.stream()
                            .filter(entry -> entry.tick >= from && entry.tick < to)
                            .toList(),
                    entries(ring.between(from, to)));
        }
    }

    private static List<Stamped> entries(InputHistoryBuffer<Integer> ring) {
        List<Stamped> entries = new ArrayList<>();
        for (int i = 0; i < ring.size(); i++) {
            entries.add(new Stamped(ring.tickAt(i), ring.get(i)));
        }
        return entries;
    }
}
