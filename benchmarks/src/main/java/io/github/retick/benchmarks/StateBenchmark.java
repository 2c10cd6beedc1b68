package io.github.retick.benchmarks;

import io.github.retick.state.internal.words.StateBuffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.concurrent.TimeUnit;
import java.util.zip.CRC32;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Saves and checksums a state of 1,000 entities. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(
        value = 1,
        jvmArgsAppend = {"-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch"})
@Warmup(iterations = 3, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 500, timeUnit = TimeUnit.MILLISECONDS)
public class StateBenchmark {
    private final Swarm swarm = new Swarm(1000);
    // Not API: it is what a recorder and a replayer call for each checksum, measured here without the rest of a tick.
    private final StateBuffer state = new StateBuffer();
    private final ByteBuffer buffer =
            ByteBuffer.allocate(1000 * Swarm.ENTITY_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    private final CRC32 crc = new CRC32();

    @Setup
    public void check() {
        swarm.step(0);
        if (retick() != byteBuffer()) {
            throw new IllegalStateException("the contestants disagree");
        }
    }

    @Benchmark
    public int retick() {
        return state.save(swarm).checksum();
    }

    @Benchmark
    public int byteBuffer() {
        ByteBuffer out = buffer.clear();
        for (Swarm.Entity entity : swarm.entities) {
            out.putLong(entity.x).putLong(entity.y).putLong(entity.dx).putLong(entity.dy);
            out.putFloat(entity.heading).putInt(entity.id).putInt(entity.health).putInt(entity.ammunition);
        }
        crc.reset();
        crc.update(out.array(), 0, out.position());
        return (int) crc.getValue();
    }
}
