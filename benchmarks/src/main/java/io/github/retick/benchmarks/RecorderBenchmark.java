package io.github.retick.benchmarks;

import io.github.retick.benchmarks.UndoContestants.Counter;
import io.github.retick.command.ICommand;
import io.github.retick.replay.Recorder;
import io.github.retick.replay.Recording;
import io.github.retick.sim.Simulation;
import io.github.retick.undo.Invoker;
import java.util.ArrayList;
import java.util.List;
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

/** Records a long game, four commands to a tick. One operation is one command, which exists already. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Fork(
        value = 1,
        jvmArgsAppend = {"-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch"})
@Warmup(iterations = 3, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@OperationsPerInvocation(RecorderBenchmark.COMMANDS)
public class RecorderBenchmark {
    static final int COMMANDS = 1 << 18;

    private record Entry(long tick, int player, ICommand<Tally> command) {}

    private final ICommand<Tally>[] commands = Tally.commands(1024, 4);

    @Setup
    public void check() {
        if (retick().commandCount() != entryList().size()) {
            throw new IllegalStateException("the contestants disagree");
        }
    }

    @Benchmark
    public Recording<Tally> retick() {
        Recorder<Tally> recorder = Recorder.start(new Tally(false), Tally.INFO);
        for (int i = 0; i < COMMANDS; i++) {
            recorder.execute(i & 3, commands[i & 1023]);
            if ((i & 3) == 3) {
                recorder.step();
            }
        }
        return recorder.stop();
    }

    /** A puzzle or an editor, whose invoker feeds the recorder. */
    @Benchmark
    public Recording<Counter> throughInvoker() {
        Counter counter = new Counter();
        Invoker<Counter> invoker = new Invoker<>(counter, 1000);
        Recorder<Counter> recorder = Recorder.start(Simulation.of(counter), Tally.INFO);
        invoker.onApplied(recorder::record);
        ICommand<Counter> command = new UndoContestants.Add(1);
        for (int i = 0; i < COMMANDS; i++) {
            invoker.execute(command);
            if ((i & 3) == 3) {
                recorder.step();
            }
        }
        return recorder.stop();
    }

    /** What the tutorials do. */
    @Benchmark
    public List<?> entryList() {
        Tally tally = new Tally(false);
        List<Entry> entries = new ArrayList<>();
        for (int i = 0; i < COMMANDS; i++) {
            commands[i & 1023].execute(tally);
            entries.add(new Entry(i >> 2, i & 3, commands[i & 1023]));
            if ((i & 3) == 3) {
                tally.step(i >> 2);
            }
        }
        return entries;
    }
}
