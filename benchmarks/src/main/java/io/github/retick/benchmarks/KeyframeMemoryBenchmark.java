package io.github.retick.benchmarks;

import io.github.retick.benchmarks.Poses.Actor;
import io.github.retick.keyframe.KeyframeRecorder;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Fills a history of 128 keys for 1,000 entities. An operation is one key, so with {@code -prof gc}, B/op is all that
 * is allocated for a key, garbage included: an upper bound on what it keeps.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Fork(
        value = 1,
        jvmArgsAppend = {"-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch"})
@Warmup(iterations = 3, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@OperationsPerInvocation(KeyframeMemoryBenchmark.ENTITIES * Poses.KEYS)
public class KeyframeMemoryBenchmark {
    static final int ENTITIES = 1000;

    private final Actor[] actors = Actor.many(ENTITIES);
    private Poses poses;

    @Setup
    public void setUp() throws IOException {
        poses = new Poses("");
    }

    /** Goes once past the window and rewinds, so that the working space is counted too. */
    @Benchmark
    public Object retick() {
        KeyframeRecorder<Actor> recorder = poses.recorder(actors);
        recorder.record(Poses.KEYS);
        recorder.rewind().back(0.5);
        return recorder;
    }

    @Benchmark
    public Object libGdx() {
        return poses.keyObjects(ENTITIES);
    }

    @Benchmark
    public Object floor() {
        return poses.columns(ENTITIES);
    }
}
