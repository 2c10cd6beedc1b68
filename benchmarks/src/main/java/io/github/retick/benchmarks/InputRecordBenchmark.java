package io.github.retick.benchmarks;

import com.badlogic.gdx.utils.Queue;
import com.google.common.collect.EvictingQueue;
import io.github.retick.benchmarks.UndoContestants.Counter;
import io.github.retick.command.UndoableCommand;
import io.github.retick.input.InputHistoryBuffer;
import java.util.ArrayDeque;
import java.util.concurrent.TimeUnit;
import org.apache.commons.collections4.queue.CircularFifoQueue;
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

/** Records an input and its tick in a full ring. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Fork(
        value = 1,
        jvmArgsAppend = {"-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch"})
@Warmup(iterations = 3, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 500, timeUnit = TimeUnit.MILLISECONDS)
public class InputRecordBenchmark {

    private record Stamped(long tick, Object input) {}

    @Param("1000")
    public int capacity;

    private InputHistoryBuffer<Object> buffer;
    private ParallelArrays arrays;
    private ArrayDeque<Stamped> deque;
    private CircularFifoQueue<Stamped> commons;
    private EvictingQueue<Stamped> guava;
    private Queue<Stamped> gdx;
    private UndoableCommand<Counter>[] inputs;
    private long tick;

    /** Parallel arrays with no checks. */
    private static final class ParallelArrays {
        final long[] ticks;
        final Object[] inputs;
        int next;

        ParallelArrays(int capacity) {
            ticks = new long[capacity];
            inputs = new Object[capacity];
        }

        void record(long tick, Object input) {
            ticks[next] = tick;
            inputs[next] = input;
            next = next + 1 == ticks.length ? 0 : next + 1;
        }
    }

    @Setup
    public void fill() {
        buffer = new InputHistoryBuffer<>(capacity);
        arrays = new ParallelArrays(capacity);
        deque = new ArrayDeque<>(capacity);
        commons = new CircularFifoQueue<>(capacity);
        guava = EvictingQueue.create(capacity);
        gdx = new Queue<>(capacity);
        inputs = UndoContestants.commands(4);
        for (Runnable contestant : new Runnable[] {
            this::retick, this::floor, this::arrayDeque, this::circularFifoQueue, this::evictingQueue, this::gdxQueue
        }) {
            tick = 0;
            for (int i = 0; i < capacity + 7; i++) {
                contestant.run();
            }
        }
        Stamped oldest = new Stamped(buffer.tickAt(0), buffer.get(0));
        for (Stamped other : new Stamped[] {
            new Stamped(arrays.ticks[arrays.next], arrays.inputs[arrays.next]),
            deque.peek(),
            commons.peek(),
            guava.peek(),
            gdx.first()
        }) {
            if (!oldest.equals(other)) {
                throw new IllegalStateException("the contestants differ: " + oldest + " and " + other);
            }
        }
        System.gc();
        inputs = UndoContestants.commands(4);
    }

    private Object input() {
        return inputs[(int) tick & (UndoContestants.COMMANDS - 1)];
    }

    @Benchmark
    public void retick() {
        buffer.record(++tick, input());
    }

    @Benchmark
    public void floor() {
        arrays.record(++tick, input());
    }

    @Benchmark
    public void arrayDeque() {
        if (deque.size() == capacity) {
            deque.removeFirst();
        }
        deque.addLast(new Stamped(++tick, input()));
    }

    @Benchmark
    public void circularFifoQueue() {
        commons.add(new Stamped(++tick, input()));
    }

    @Benchmark
    public void evictingQueue() {
        guava.add(new Stamped(++tick, input()));
    }

    @Benchmark
    public void gdxQueue() {
        if (gdx.size == capacity) {
            gdx.removeFirst();
        }
        gdx.addLast(new Stamped(++tick, input()));
    }
}
