package io.github.retick.replay;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.retick.replay.internal.TickLog;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class TickLogProperties {
    @Property(seed = "1", tries = 60)
    void behavesAsAListAndNeverChangesASlice(@ForAll long seed) {
        Random random = new Random(seed);
        List<TickLog<Integer>> logs = new ArrayList<>(List.of(new TickLog<>()));
        List<List<Integer>> models = new ArrayList<>(List.of(new ArrayList<>()));
        int serial = 0;
        for (int round = 0; round < 40; round++) {
            int which = random.nextBoolean() ? 0 : random.nextInt(logs.size());
            TickLog<Integer> log = logs.get(which);
            List<Integer> model = models.get(which);
            int to = random.nextInt(model.size() + 1);
            // Half of the cuts fall on the edge of a chunk.
            to = random.nextBoolean() ? to : (int) Math.max(0, to - (log.first() + to) % 1024);
            switch (random.nextInt(6)) {
                case 0 -> {
                    log.dropFrom(log.first() + to);
                    model.subList(to, model.size()).clear();
                }
                case 1 -> {
                    log.dropBefore(log.first() + to);
                    model.subList(0, to).clear();
                }
                case 2 -> {
                    int from = random.nextInt(to + 1);
                    logs.add(log.slice(log.first() + from, log.first() + to));
                    models.add(new ArrayList<>(model.subList(from, to)));
                }
                default -> {
                    for (int left = random.nextInt(2500); left > 0; left--) {
                        log.add(++serial / 3, serial % 5, serial);
                        model.add(serial);
                    }
                }
            }
        }
        for (int which = 0; which < logs.size(); which++) {
            assertHolds(models.get(which), logs.get(which));
        }
    }

    private static void assertHolds(List<Integer> model, TickLog<Integer> log) {
        assertEquals(model.size(), log.size());
        for (int i = 0; i < model.size(); i++) {
            long index = log.first() + i;
            int item = model.get(i);
            assertEquals(item, log.get(index));
            assertEquals(item / 3, log.tick(index));
            assertEquals(item % 5, log.player(index));
            assertEquals(i == 0 || model.get(i - 1) / 3 != item / 3, log.indexOf(item / 3) == index);
        }
    }
}
