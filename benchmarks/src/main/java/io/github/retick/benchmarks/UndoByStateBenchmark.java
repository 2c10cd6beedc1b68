package io.github.retick.benchmarks;

import io.github.retick.state.Capture;
import io.github.retick.state.Snapshot;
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

/** Edits one value of a large document that is undone by its state. The set-up prints the document's size, and what a step keeps. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(
        value = 1,
        jvmArgsAppend = {"-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch"})
@Warmup(iterations = 3, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 500, timeUnit = TimeUnit.MILLISECONDS)
public class UndoByStateBenchmark {
    private static final int STEPS = 20;

    /** 20,000 take a megabyte. */
    @Param("20000")
    public int entities;

    private Crowd document;
    private Invoker<Crowd> invoker;
    private int edited;

    @Setup
    public void fill() {
        document = Crowd.of(entities);
        Capture state = Capture.of(document);
        invoker = new Invoker<>(document, STEPS);
        invoker.undoByState(state);
        invoker.setByteLimit(Long.MAX_VALUE / 2, command -> 0);
        for (int i = 0; i < STEPS; i++) {
            retick();
        }
        System.out.println("bytes: document " + Snapshot.of(state).size() + ", a step " + invoker.bytes() / STEPS);
    }

    @Benchmark
    public void retick() {
        edited = (edited + 1111) % entities;
        Crowd.Member member = document.members.get(edited);
        invoker.execute(crowd -> member.health++);
    }
}
