package io.github.retick.benchmarks;

import io.github.retick.replay.Recorder;
import io.github.retick.replay.RecordingInfo;
import io.github.retick.replay.Replayer;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Goes to a random tick in an hour at 60 Hz, with a state of 50 kB and the default budget, once played through. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(
        value = 1,
        jvmArgsAppend = {"-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch"})
@Warmup(iterations = 3, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 500, timeUnit = TimeUnit.MILLISECONDS)
public class SeekBenchmark {
    private static final int HOUR = 216_000;
    private static final int ENTITIES = 1042;
    /** The golden section of an hour, so that even a few targets spread evenly. */
    private static final int STRIDE = 133_493;

    private final Swarm swarm = new Swarm(ENTITIES);
    private Replayer<Swarm> replayer;
    private int target;

    @Setup
    public void playThrough() {
        Recorder<Swarm> recorder = Recorder.start(swarm, RecordingInfo.of("swarm", "1", 60, 0));
        while (recorder.tick() < HOUR) {
            recorder.step();
        }
        replayer = Replayer.open(recorder.stop(), swarm);
        replayer.playToEnd();
        long sought = retick();
        target = 0;
        if (sought != fromTheStart()) {
            throw new IllegalStateException("the contestants disagree");
        }
    }

    @Benchmark
    public long retick() {
        replayer.seek(nextTarget());
        return swarm.entities[0].x;
    }

    @Benchmark
    public long fromTheStart() {
        Swarm fresh = new Swarm(ENTITIES);
        for (int tick = 0, end = nextTarget(); tick < end; tick++) {
            fresh.step(tick);
        }
        return fresh.entities[0].x;
    }

    private int nextTarget() {
        target = (target + STRIDE) % HOUR;
        return target;
    }
}
