package io.github.retick.format.golden;

import io.github.retick.command.ICommand;
import io.github.retick.command.ReversibleCommand;
import io.github.retick.format.RecordingCodec;
import io.github.retick.replay.Recorder;
import io.github.retick.replay.RecordingInfo;
import io.github.retick.sim.SeededRandom;
import io.github.retick.sim.Simulation;
import io.github.retick.state.Capture;
import io.github.retick.state.Restorable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The captured game of the golden files {@code harbour-*}. They hold its names and fields, so never change those. */
public final class Harbour implements Simulation<Harbour> {
    static final RecordingInfo INFO = RecordingInfo.of("harbour", "1", 10, 7);
    static final RecordingCodec<Harbour> CODEC = commands().build();

    final SeededRandom random = new SeededRandom(7);
    final List<Boat> boats = new ArrayList<>();
    final Map<String, Integer> stock = new HashMap<>();
    int toll;

    static final class Boat {
        String name;
        long x;
    }

    record Launch(String name) implements ICommand<Harbour> {
        @Override
        public void execute(Harbour harbour) {
            Boat boat = new Boat();
            boat.name = name;
            harbour.boats.add(boat);
        }
    }

    record Unload(Collection<String> goods, Set<String> crew, Map<String, Integer> tips) implements ICommand<Harbour> {
        @Override
        public void execute(Harbour harbour) {
            goods.forEach(good -> harbour.stock.merge(good, crew.size(), Integer::sum));
            tips.values().forEach(tip -> harbour.toll += tip);
        }
    }

    record SetToll(int toll) implements ReversibleCommand<Harbour> {
        @Override
        public SetToll perform(Harbour harbour) {
            SetToll inverse = new SetToll(harbour.toll);
            harbour.toll = toll;
            return inverse;
        }
    }

    static RecordingCodec.Builder<Harbour> commands() {
        return RecordingCodec.<Harbour>builder()
                .command("launch", Launch.class)
                .command("unload", Unload.class)
                .command("toll", SetToll.class);
    }

    /** Plays up to a tick, as the golden files were played. */
    static void play(Recorder<Harbour> recorder, long end) {
        for (long tick = recorder.tick(); tick < end; tick++) {
            if (tick % 40 == 0) {
                recorder.execute(new Launch("boat " + tick));
            }
            if (tick % 25 == 0) {
                recorder.execute(
                        1,
                        new Unload(
                                new LinkedHashSet<>(List.of("tea", "salt " + tick)),
                                new LinkedHashSet<>(List.of("mate", "cook")),
                                new TreeMap<>(Map.of("b", 2, "a", 1))));
            }
            recorder.step();
        }
    }

    /** What a replay must arrive at. */
    String summary() {
        return boats.size() + " boats at "
                + boats.stream().mapToLong(boat -> boat.x).sum() + ", tea " + stock.get("tea") + ", toll " + toll;
    }

    @Override
    public Harbour target(int player) {
        return this;
    }

    @Override
    public void step(long tick) {
        boats.forEach(boat -> boat.x += random.nextInt(5));
    }

    @Override
    public Restorable state() {
        return Capture.of(this);
    }
}
