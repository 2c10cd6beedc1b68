package io.github.retick.benchmarks;

import io.github.retick.command.ICommand;
import io.github.retick.replay.Recorder;
import io.github.retick.replay.Recording;
import io.github.retick.replay.Replayer;
import io.github.retick.sim.Simulation;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Plays a recording with one command on each tick. One operation is one tick, or {@code scale} ticks. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Fork(
        value = 1,
        jvmArgsAppend = {"-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch"})
@Warmup(iterations = 3, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@OperationsPerInvocation(PlaybackBenchmark.TICKS)
public class PlaybackBenchmark {
    static final int TICKS = 100_000;

    /** How many command classes are mixed. One is inlined; four are not. */
    @Param({"1", "4"})
    public int types;

    @Param("1")
    public int scale;

    private long[] ticks;
    private int[] players;
    private final Tally world = new Tally(false);
    private final Tally verifiedWorld = new Tally(true);
    private ICommand<Tally>[] commands;
    private Recording<Tally> recording;
    private Replayer<Tally> verifying;

    /** Keeps the JIT from dissolving the cursor. */
    Object escaped = world;

    @Setup
    public void record() {
        ticks = new long[scale * TICKS];
        players = new int[ticks.length];
        commands = Tally.commands(ticks.length, types);
        Arrays.setAll(ticks, i -> i);
        recording = record(new Tally(false));
        verifying = Replayer.open(record(new Tally(true)), verifiedWorld);
        if (retick() != floor()
                || retickByStep() != floor()
                || retickVerifying() != floor()
                || floorByStep() != floor()) {
            throw new IllegalStateException("the contestants disagree");
        }
    }

    private Recording<Tally> record(Tally live) {
        Recorder<Tally> recorder = Recorder.start(live, Tally.INFO);
        for (ICommand<Tally> command : commands) {
            recorder.execute(command);
            recorder.step();
        }
        return recorder.stop();
    }

    @Benchmark
    public long retick() {
        world.value = 0;
        Replayer.open(recording, world).playToEnd();
        return world.value;
    }

    @Benchmark
    public long retickByStep() {
        world.value = 0;
        Replayer<Tally> replayer = Replayer.open(recording, world);
        while (!replayer.isFinished()) {
            replayer.step();
        }
        return world.value;
    }

    /** More than the floor does: it also saves and checksums the state every 60 ticks, and keeps checkpoints. */
    @Benchmark
    public long retickVerifying() {
        verifying.seek(0);
        verifying.playToEnd();
        return verifiedWorld.value;
    }

    @Benchmark
    public long floor() {
        world.value = 0;
        Simulation<Tally> simulation = world;
        int next = 0;
        for (long tick = 0; tick < ticks.length; tick++) {
            for (; next < ticks.length && ticks[next] == tick; next++) {
                commands[next].execute(simulation.target(players[next]));
            }
            simulation.step(tick);
        }
        return world.value;
    }

    /** The floor for a game that calls once for each tick, so that the position cannot stay in registers. */
    @Benchmark
    public long floorByStep() {
        world.value = 0;
        Cursor cursor = new Cursor();
        escaped = cursor;
        while (cursor.tick < ticks.length) {
            cursor.step();
        }
        return world.value;
    }

    private final class Cursor {
        final Simulation<Tally> simulation = world;
        long tick;
        int next;

        void step() {
            for (; next < ticks.length && ticks[next] == tick; next++) {
                commands[next].execute(simulation.target(players[next]));
            }
            simulation.step(tick++);
        }
    }
}
