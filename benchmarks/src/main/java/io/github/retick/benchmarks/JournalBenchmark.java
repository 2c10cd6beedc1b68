package io.github.retick.benchmarks;

import io.github.retick.format.Journal;
import io.github.retick.replay.Recorder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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

/**
 * The time of a journalled tick of three players, written to a real file. It shows that this does not grow: compare the
 * default with {@code -p earlierCommands=10000000}.
 */
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Fork(
        value = 1,
        jvmArgsAppend = {"-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch"})
@Warmup(iterations = 3)
@Measurement(iterations = 5)
@State(Scope.Thread)
public class JournalBenchmark {
    private static final int TICKS = 100_000;

    @Param("0")
    public int earlierCommands;

    /** In ticks. A journal's own default is 1, at which it writes each command and each step. */
    @Param("35")
    public int interval;

    private final SavedPlay.Input[] inputs = SavedPlay.sticks(3 * TICKS).commands();
    private Path path;
    private Recorder<Object> recorder;
    private Journal journal;

    @Setup(Level.Iteration)
    public void setUp() throws IOException {
        path = Files.createTempDirectory("journal").resolve("play.retick");
        recorder = SavedPlay.recorder();
        journal = SavedPlay.CODEC.journal(recorder, path);
        journal.setFlushInterval(10_000);
        for (int played = 0; played < earlierCommands; played += inputs.length) {
            retick();
        }
        journal.setFlushInterval(interval);
        System.gc();
    }

    @TearDown(Level.Iteration)
    public void tearDown() throws IOException {
        journal.close();
        Files.delete(path);
        Files.delete(path.getParent());
    }

    @Benchmark
    @OperationsPerInvocation(TICKS)
    public void retick() {
        for (int i = 0; i < inputs.length; ) {
            for (int player = 0; player < 3; player++) {
                recorder.execute(player, inputs[i++]);
            }
            recorder.step();
        }
    }
}
