package io.github.retick.benchmarks;

import io.github.retick.queue.Order;
import io.github.retick.queue.OrderQueue;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Random;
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

/** Advances 10,000 queues of three orders by one tick. An order that ends is queued again, as in a patrol. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(
        value = 1,
        jvmArgsAppend = {"-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch"})
@Warmup(iterations = 3, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 500, timeUnit = TimeUnit.MILLISECONDS)
public class OrderQueueBenchmark {
    private static final int UNITS = 10_000;

    /** How many classes of order there are. */
    @Param({"1", "4"})
    public int types;

    /** An order lasts from one tick to this many. */
    @Param({"4", "60"})
    public int longest;

    private final Unit[] queued = new Unit[UNITS];
    private final Unit[] plain = new Unit[UNITS];

    private static final class Unit {
        long work;
        OrderQueue<Unit, Job> orders;
        ArrayDeque<Job> deque;
        long elapsed;
    }

    private interface Job extends Order<Unit> {
        @Override
        default void end(Unit unit, Status status) {
            unit.orders.append(this);
        }
    }

    private record Walk(int ticks) implements Job {
        @Override
        public Status advance(Unit unit, long elapsed) {
            unit.work += 3;
            return after(elapsed, ticks);
        }
    }

    private record Attack(int ticks) implements Job {
        @Override
        public Status advance(Unit unit, long elapsed) {
            unit.work ^= elapsed;
            return after(elapsed, ticks);
        }
    }

    private record Build(int ticks) implements Job {
        @Override
        public Status advance(Unit unit, long elapsed) {
            unit.work += elapsed;
            return after(elapsed, ticks);
        }
    }

    private record Rest(int ticks) implements Job {
        @Override
        public Status advance(Unit unit, long elapsed) {
            unit.work--;
            return after(elapsed, ticks);
        }
    }

    private static Order.Status after(long elapsed, int ticks) {
        return elapsed + 1 < ticks ? Order.Status.RUNNING : Order.Status.SUCCEEDED;
    }

    @Setup
    public void check() {
        Random random = new Random(6);
        Job[] jobs = new Job[3 * UNITS];
        Arrays.setAll(jobs, i -> job(random.nextInt(types), 1 + random.nextInt(longest)));
        for (int i = 0; i < UNITS; i++) {
            Unit unit = new Unit();
            unit.orders = new OrderQueue<>(unit);
            Arrays.stream(jobs, 3 * i, 3 * i + 3).forEach(unit.orders::append);
            queued[i] = unit;
        }
        for (int i = 0; i < UNITS; i++) {
            plain[i] = new Unit();
            plain[i].deque = new ArrayDeque<>(Arrays.asList(jobs).subList(3 * i, 3 * i + 3));
        }
        for (int tick = 0; tick < 200; tick++) {
            retick();
            floor();
        }
        if (!Arrays.equals(queued, plain, (a, b) -> Long.compare(a.work, b.work))) {
            throw new IllegalStateException("the contestants disagree");
        }
        System.gc();
    }

    @Benchmark
    public void retick() {
        for (Unit unit : queued) {
            unit.orders.advance();
        }
    }

    /** No validation, and no start or end callbacks. */
    @Benchmark
    public void floor() {
        for (Unit unit : plain) {
            Job job = unit.deque.peekFirst();
            if (job != null && job.advance(unit, unit.elapsed++) != Order.Status.RUNNING) {
                unit.deque.addLast(unit.deque.pollFirst());
                unit.elapsed = 0;
            }
        }
    }

    private static Job job(int type, int ticks) {
        return switch (type) {
            case 0 -> new Walk(ticks);
            case 1 -> new Attack(ticks);
            case 2 -> new Build(ticks);
            default -> new Rest(ticks);
        };
    }
}
