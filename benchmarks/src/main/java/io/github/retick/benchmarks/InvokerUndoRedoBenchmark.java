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
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.Blackhole;

/** Undoes and redoes steps of a full history. One operation is one undo and one redo. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Fork(
        value = 1,
        jvmArgsAppend = {"-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch"})
@Warmup(iterations = 3, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@OperationsPerInvocation(InvokerUndoRedoBenchmark.DEPTH)
public class InvokerUndoRedoBenchmark {

    // Several steps deep, so that the calls meet every command class, and the JIT cannot cancel an undo against its
    // redo.
    static final int DEPTH = 16;
    private static final int LIMIT = 1000;

    /** How many command classes are mixed. One is inlined; four are not. */
    @Param({"1", "4"})
    public int types;

    private Contestant contestant;

    @Setup
    public void fill(BenchmarkParams params) {
        contestant = UndoContestants.named(params.getBenchmark(), LIMIT);
        contestant.fill(LIMIT, types);
        UndoableCommand<Counter>[] young = UndoContestants.commands(types);
        for (int i = 0; i < DEPTH; i++) {
            contestant.execute(young[i]);
        }
    }

    private void undoThenRedo(Blackhole sink) {
        for (int i = 0; i < DEPTH; i++) {
            contestant.undo();
            sink.consume(contestant.counter.value);
        }
        for (int i = 0; i < DEPTH; i++) {
            contestant.redo();
            sink.consume(contestant.counter.value);
        }
    }

    @Benchmark
    public void retick(Blackhole sink) {
        undoThenRedo(sink);
    }

    @Benchmark
    public void floor(Blackhole sink) {
        undoThenRedo(sink);
    }

    @Benchmark
    public void deques(Blackhole sink) {
        undoThenRedo(sink);
    }

    @Benchmark
    public void undoFx(Blackhole sink) {
        undoThenRedo(sink);
    }

    @Benchmark
    public void swing(Blackhole sink) {
        undoThenRedo(sink);
    }
}
