package io.github.retick.benchmarks;

import io.github.retick.benchmarks.UndoContestants.Contestant;
import io.github.retick.benchmarks.UndoContestants.Counter;
import io.github.retick.command.UndoableCommand;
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
import org.openjdk.jmh.infra.BenchmarkParams;

/** Executes an undoable command and pushes it onto a full history. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Fork(
        value = 1,
        jvmArgsAppend = {"-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch"})
@Warmup(iterations = 3, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 500, timeUnit = TimeUnit.MILLISECONDS)
public class InvokerExecuteBenchmark {

    @Param({"1000", "100000"})
    public int limit;

    /** How many command classes are mixed. One is inlined; four are not. */
    @Param({"1", "4"})
    public int types;

    private Contestant contestant;
    private UndoableCommand<Counter>[] commands;
    private int next;

    @Setup
    public void fill(BenchmarkParams params) {
        contestant = UndoContestants.named(params.getBenchmark(), limit);
        contestant.fill(limit, types);
        commands = UndoContestants.commands(types);
    }

    private long execute() {
        contestant.execute(commands[next++ & (UndoContestants.COMMANDS - 1)]);
        return contestant.counter.value;
    }

    @Benchmark
    public long retick() {
        return execute();
    }

    @Benchmark
    public long floor() {
        return execute();
    }

    @Benchmark
    public long deques() {
        return execute();
    }

    @Benchmark
    public long undoFx() {
        return execute();
    }

    @Benchmark
    public long swing() {
        return execute();
    }
}
