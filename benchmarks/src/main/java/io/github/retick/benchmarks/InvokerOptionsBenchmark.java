package io.github.retick.benchmarks;

import io.github.retick.benchmarks.UndoContestants.Counter;
import io.github.retick.command.ICommand;
import io.github.retick.state.Capture;
import io.github.retick.undo.Invoker;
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

/** What each option adds to executing a command onto a full history. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Fork(
        value = 1,
        jvmArgsAppend = {"-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch"})
@Warmup(iterations = 3, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 500, timeUnit = TimeUnit.MILLISECONDS)
public class InvokerOptionsBenchmark {
    private static final int STEPS = 1000;

    @Param({"none", "onChange", "byteLimit", "undoByState"})
    public String option;

    private final Counter counter = new Counter();
    private final Invoker<Counter> invoker = new Invoker<>(counter, STEPS);
    private ICommand<Counter> command;
    private long changes;

    @Setup
    public void fill() {
        switch (option) {
            case "none" -> {}
            case "onChange" -> invoker.onChange(() -> changes++);
            case "byteLimit" -> {
                invoker.setLimit(Integer.MAX_VALUE);
                invoker.setByteLimit(16 * STEPS, weighed -> 16);
            }
            case "undoByState" -> invoker.undoByState(Capture.of(counter));
            default -> throw new IllegalArgumentException("no option " + option);
        }
        command = newCommand();
        for (int i = 0; i < 2 * STEPS; i++) {
            retick();
        }
        invoker.jumpTo(0);
        if (counter.value != STEPS) {
            throw new IllegalStateException("the history has not kept " + STEPS + " steps");
        }
        System.gc();
        // Made after the collection, as a game's commands are young.
        command = newCommand();
    }

    private ICommand<Counter> newCommand() {
        return option.equals("undoByState") ? target -> target.value++ : new UndoContestants.Add(1);
    }

    @Benchmark
    public long retick() {
        invoker.execute(command);
        return counter.value + changes;
    }
}
