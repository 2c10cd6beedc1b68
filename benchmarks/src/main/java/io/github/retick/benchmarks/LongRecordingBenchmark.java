package io.github.retick.benchmarks;

import io.github.retick.command.ICommand;
import io.github.retick.replay.Recorder;
import io.github.retick.replay.Recording;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Records hours at 60 Hz with a command on every tick, and no checkpoints, to show how all other memory grows. */
@State(Scope.Thread)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(
        value = 1,
        jvmArgsAppend = {"-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch"})
@Warmup(iterations = 3)
@Measurement(iterations = 5)
public class LongRecordingBenchmark {
    @Param({"1", "10"})
    public int hours;

    private final ICommand<Tally> command = new Tally.Add(1);

    @Benchmark
    public Recording<Tally> retick() {
        Recorder<Tally> recorder = Recorder.start(new Tally(true), Tally.INFO);
        recorder.setCheckpointBudget(0);
        while (recorder.tick() < hours * 216_000L) {
            recorder.execute(command);
            recorder.step();
        }
        return recorder.stop();
    }
}
