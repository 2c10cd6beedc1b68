package io.github.retick.benchmarks;

import io.github.retick.command.ICommand;
import io.github.retick.replay.Recorder;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * The slowest single command of a recording: the one that finds all storage full. The recorder then needs a new chunk
 * and a longer index of chunks, and a list copies itself. The heap is large enough that no collection runs.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(
        value = 1,
        jvmArgsAppend = {"-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch"})
@Warmup(iterations = 3)
@Measurement(iterations = 10)
public class RecorderPauseBenchmark {
    @Param({"131072", "1048576", "8388608"})
    public int recorded;

    private final ICommand<Tally> command = new Tally.Add(1);
    private Recorder<Tally> recorder;
    private List<ICommand<Tally>> list;

    @Setup(Level.Iteration)
    public void fill() {
        recorder = Recorder.start(new Tally(false), Tally.INFO);
        list = new ArrayList<>(recorded);
        for (int i = 0; i < recorded; i++) {
            recorder.execute(command);
            list.add(command);
        }
        System.gc();
    }

    @Benchmark
    public boolean retick() {
        return recorder.execute(command);
    }

    @Benchmark
    public boolean arrayList() {
        return list.add(command);
    }
}
