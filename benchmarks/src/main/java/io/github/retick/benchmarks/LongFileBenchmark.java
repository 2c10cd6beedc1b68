package io.github.retick.benchmarks;

import io.github.retick.replay.Recording;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Shows that a binary file's time and memory are linear: compare the default with {@code -p commands=10000000}. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(
        value = 1,
        jvmArgsAppend = {"-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch"})
@Warmup(iterations = 3, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@State(Scope.Thread)
public class LongFileBenchmark {
    @Param("1000000")
    public int commands;

    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private Recording<Object> recording;
    private byte[] file;

    @Setup
    public void setUp() throws IOException {
        recording = SavedPlay.sticks(commands).recording();
        file = write().toByteArray();
        if (!read().equals(recording)) {
            throw new IllegalStateException("the recording did not come back");
        }
        System.gc();
    }

    @Benchmark
    public ByteArrayOutputStream write() throws IOException {
        out.reset();
        SavedPlay.CODEC.writeBinary(recording, out);
        return out;
    }

    @Benchmark
    public Recording<Object> read() throws IOException {
        return SavedPlay.CODEC.read(new ByteArrayInputStream(file));
    }
}
