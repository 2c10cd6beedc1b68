package io.github.retick.benchmarks;

import io.github.retick.replay.Recorder;
import io.github.retick.replay.Replayer;
import io.github.retick.sim.ExternalCalls;
import io.github.retick.sim.Simulation;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** A tick that polls its input 50 times, with the same answers as the tick before. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(value = 1, jvmArgsAppend = "-XX:+AlwaysPreTouch")
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
public class ExternalCallsBenchmark {
    private static final int PLAYED_TICKS = 10_000;

    public interface Input {
        boolean isKeyPressed(int key);

        int x(int pointer);

        float pressure();
    }

    private static final class Device implements Input {
        @Override
        public boolean isKeyPressed(int key) {
            return key % 7 == 0;
        }

        @Override
        public int x(int pointer) {
            return 400 + pointer;
        }

        @Override
        public float pressure() {
            return 0.5f;
        }
    }

    private static final class Game implements Simulation<Game> {
        final ExternalCalls calls;
        final Input input;
        double sum;

        Game(boolean recorded) {
            calls = recorded ? new ExternalCalls() : null;
            input = recorded ? calls.recorded("input", Input.class, new Device()) : new Device();
        }

        @Override
        public Game target(int player) {
            return this;
        }

        @Override
        public void step(long tick) {
            for (int key = 100; key < 140; key++) {
                sum += input.isKeyPressed(key) ? 1 : 0;
            }
            for (int pointer = 0; pointer < 5; pointer++) {
                sum += input.x(pointer) + input.pressure();
            }
        }

        @Override
        public ExternalCalls calls() {
            return calls;
        }
    }

    private Recorder<Game> direct;
    private Recorder<Game> recording;
    private Replayer<Game> replayer;

    @Setup(Level.Trial)
    public void start() {
        Game plain = new Game(false);
        direct = Recorder.start(plain, Tally.INFO);
        recording = Recorder.start(new Game(true), Tally.INFO);
        for (int tick = 0; tick < PLAYED_TICKS; tick++) {
            direct.step();
            recording.step();
        }
        replayer = Replayer.open(recording.recording(), () -> new Game(true));
        replayer.playToEnd();
        if (replayer.simulation().target(0).sum != plain.sum) {
            throw new IllegalStateException("the contestants disagree");
        }
        replayer.setLooping(true);
    }

    @Benchmark
    public void direct() {
        direct.step();
    }

    @Benchmark
    public void recorded() {
        recording.step();
    }

    @Benchmark
    public boolean playedBack() {
        return replayer.step();
    }
}
