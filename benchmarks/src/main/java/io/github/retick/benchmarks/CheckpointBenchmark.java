package io.github.retick.benchmarks;

import io.github.retick.replay.Recorder;
import io.github.retick.replay.RecordingInfo;
import io.github.retick.replay.Replayer;
import io.github.retick.replay.Verdict;
import io.github.retick.sim.Simulation;
import io.github.retick.state.Restorable;
import io.github.retick.state.internal.words.LoadableState;
import io.github.retick.state.internal.words.StateBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** Records and seeks in large worlds, with the default budget and checksums. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(
        value = 1,
        jvmArgsAppend = {"-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch"})
@Warmup(iterations = 4, time = 1)
@Measurement(iterations = 5, time = 1)
public class CheckpointBenchmark {
    private static final RecordingInfo INFO = RecordingInfo.of("world", "1", 60, 0);

    /** In so many ticks, checksums and checkpoints come round together. */
    private static final int ROUND = 960;

    /** A world, and a copy of its state. */
    @State(Scope.Thread)
    public static class World {
        /** The megabytes of a map, or {@code dyn4j}. */
        @Param("5")
        public String world;

        final StateBuffer buffer = new StateBuffer();
        final LoadableState saved = new LoadableState();
        Simulation<Object> simulation;
        Restorable state;

        @Setup
        public void setUp() {
            simulation = world.equals("dyn4j") ? new Drum() : new Landscape(1_000_000 * Integer.parseInt(world));
            state = Objects.requireNonNull(simulation.state());
            saved.set(buffer.save(state));
        }
    }

    /** A take that has just begun. */
    @State(Scope.Thread)
    public static class Live {
        Recorder<Object> recorder;

        @Setup(Level.Iteration)
        public void start(World world) {
            recorder = Recorder.start(world.simulation, INFO);
        }
    }

    /** As many whole copies as the budget holds, which are reused in turn. */
    @State(Scope.Thread)
    public static class Copies {
        final List<LoadableState> ring = new ArrayList<>();
        int next;

        @Setup
        public void fill(World world) {
            while (ring.size() < (64 << 20) / world.saved.capacity()) {
                ring.add(new LoadableState().set(world.buffer));
            }
        }
    }

    /** Ten minutes, played through. */
    @State(Scope.Thread)
    public static class Played {
        private static final int TICKS = 36_000;

        /** Its golden section, so that even a few targets spread evenly. */
        private static final int STRIDE = 22_249;

        Replayer<Object> replayer;
        int target;
        long steps;
        long seeks;

        @Setup
        public void play(World world) {
            Recorder<Object> recorder = Recorder.start(world.simulation, INFO);
            recorder.setChecksumInterval(0);
            recorder.setCheckpointBudget(0);
            while (recorder.tick() < TICKS) {
                recorder.step();
            }
            replayer = Replayer.open(recorder.stop(), world.simulation);
            if (replayer.playToEnd() != Verdict.VERIFIED) {
                throw new IllegalStateException("the replay disagrees");
            }
            replayer.addListener((tick, cause) -> steps++);
            world.saved.set(world.buffer.save(world.state));
        }

        int nextTarget() {
            seeks++;
            return target = (target + STRIDE) % TICKS;
        }

        @TearDown
        public void report() {
            System.out.println("steps for each seek: " + steps / seeks + "; bytes: " + replayer.checkpointBytes());
        }
    }

    @Benchmark
    @OperationsPerInvocation(ROUND)
    public void recordRetick(Live live) {
        for (int tick = 0; tick < ROUND; tick++) {
            live.recorder.step();
        }
    }

    @Benchmark
    @OperationsPerInvocation(ROUND)
    public int recordWholeCopies(World world, Copies copies) {
        int checksums = 0;
        for (int tick = 1; tick <= ROUND; tick++) {
            world.simulation.step(tick);
            if (tick % 60 == 0 || tick % 64 == 0) {
                world.buffer.save(world.state);
            }
            checksums += tick % 60 == 0 ? world.buffer.checksum() : 0;
            if (tick % 64 == 0) {
                copies.ring.get(copies.next++ % copies.ring.size()).set(world.buffer);
            }
        }
        return checksums;
    }

    /** The recording has no checksums to compare on the way. */
    @Benchmark
    public void seek(Played played) {
        played.replayer.seek(played.nextTarget());
    }

    @Benchmark
    public void load(World world) {
        world.saved.load(world.state);
    }

    @Benchmark
    public void step(World world) {
        world.simulation.step(0);
    }
}
