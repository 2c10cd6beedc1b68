package io.github.retick.benchmarks;

import io.github.retick.input.Combo;
import io.github.retick.input.ComboMatcher;
import io.github.retick.input.InputHistoryBuffer;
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

/** Checks 50 combos of every kind over a full buffer. One operation is a tick that brings one new input. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Fork(
        value = 1,
        jvmArgsAppend = {"-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch"})
@Warmup(iterations = 3, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 500, timeUnit = TimeUnit.MILLISECONDS)
public class ComboBenchmark {
    private static final int BUTTONS = 8;

    /** The presses, and then their releases. */
    private enum Pad {
        U,
        D,
        L,
        R,
        A,
        B,
        X,
        Y,
        U_UP,
        D_UP,
        L_UP,
        R_UP,
        A_UP,
        B_UP,
        X_UP,
        Y_UP
    }

    @Param({"64", "65536"})
    public int capacity;

    private final Pad[] script = new Pad[4096];
    private InputHistoryBuffer<Pad> buffer;
    private ComboMatcher<Pad, Integer> matcher;
    private ComboMatcher<Pad, Integer> freeMatcher;
    private long tick;

    @Setup
    public void fill() {
        Random random = new Random(6);
        Pad[] pad = Pad.values();
        boolean[] held = new boolean[BUTTONS];
        for (int i = 0; i < script.length; i++) {
            int button = random.nextInt(BUTTONS);
            script[i] = pad[held[button] ? button + BUTTONS : button];
            held[button] = !held[button];
        }
        ComboMatcher.Builder<Pad, Integer> builder = ComboMatcher.builder();
        ComboMatcher.Builder<Pad, Integer> free =
                ComboMatcher.<Pad, Integer>builder().anyOrderWithinTick();
        for (int button = 0; button < BUTTONS; button++) {
            builder.button(pad[button], pad[button + BUTTONS]);
            free.button(pad[button], pad[button + BUTTONS]);
        }
        for (int move = 0; move < 50; move++) {
            Combo<Pad> combo = combo(
                    move % 5,
                    random.ints(0, BUTTONS)
                            .distinct()
                            .limit(5)
                            .mapToObj(i -> pad[i])
                            .toArray(Pad[]::new));
            builder.add(move, combo);
            free.add(move, combo, () -> tick % 8 != 0);
        }
        buffer = new InputHistoryBuffer<>(capacity);
        matcher = builder.build(buffer);
        freeMatcher = free.build(buffer);
        int fired = 0;
        for (int i = 0; i < 65_536; i++) {
            fired += retick() == null ? 0 : 1;
        }
        if (fired < 1000) {
            throw new IllegalStateException("too few moves fire for a fair measure: " + fired);
        }
        System.gc();
    }

    @Benchmark
    public Integer retick() {
        buffer.record(tick, script[(int) tick++ & (script.length - 1)]);
        return matcher.poll();
    }

    /** Three inputs on the tick, which count in any order, and a guard on each combo. */
    @Benchmark
    public Integer anyOrderWithGuards() {
        for (int i = 0; i < 3; i++) {
            buffer.record(tick, script[(int) (3 * tick + i) & (script.length - 1)]);
        }
        tick++;
        return freeMatcher.poll();
    }

    /** The share of the buffer. */
    @Benchmark
    public void recordOnly() {
        buffer.record(tick, script[(int) tick++ & (script.length - 1)]);
    }

    private static Combo<Pad> combo(int kind, Pad[] in) {
        return switch (kind) {
            case 0 -> Combo.of(in[0], in[1], in[2]).within(12);
            case 1 -> Combo.of(in[0], in[1], in[2], in[3]).within(15).tolerant();
            case 2 -> Combo.of(in).maxGap(6).tolerant();
            case 3 -> Combo.of(in[0]).thenChord(1, in[1], in[2]).within(10);
            default -> Combo.charge(20, in[0]).then(in[1], in[2]).within(8);
        };
    }
}
