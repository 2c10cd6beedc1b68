package io.github.retick.format.golden;

import io.github.retick.command.ICommand;
import io.github.retick.format.RecordingCodec;
import io.github.retick.sim.Simulation;
import io.github.retick.state.Capture;
import io.github.retick.state.Restorable;
import io.github.retick.state.StateCodec;
import io.github.retick.state.StateReader;
import io.github.retick.state.StateWriter;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Keeps its commands' collections, and walks them. The golden files {@code caravan-*} hold its names and fields. */
public final class Caravan implements Simulation<Caravan> {
    static final RecordingCodec<Caravan> CODEC =
            RecordingCodec.<Caravan>builder().command("load", Load.class).build();

    private static final StateCodec<Cargo> CARGO = CODEC.stateCodec(Cargo.class).nullable();

    record Cargo(Set<String> flags, Map<String, Integer> goods, List<Set<Integer>> routes) {}

    record Load(Set<String> flags, Map<String, Integer> goods, List<Set<Integer>> routes) implements ICommand<Caravan> {
        @Override
        public void execute(Caravan caravan) {
            caravan.cargo = new Cargo(flags, Collections.unmodifiableMap(goods), routes);
        }
    }

    private final boolean captured;
    Cargo cargo;
    long walked;

    Caravan(boolean captured) {
        this.captured = captured;
    }

    @Override
    public Caravan target(int player) {
        return this;
    }

    @Override
    public void step(long tick) {
        walked += cargo == null ? 1 : ("" + cargo.flags + cargo.goods + cargo.routes).hashCode();
    }

    @Override
    public Restorable state() {
        if (captured) {
            return Capture.of(this);
        }
        return new Restorable() {
            @Override
            public void save(StateWriter out) {
                out.write("cargo", cargo, CARGO);
                out.writeLong("walked", walked);
            }

            @Override
            public void load(StateReader in) {
                cargo = in.read(CARGO);
                walked = in.readLong();
            }
        };
    }
}
