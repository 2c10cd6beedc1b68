package io.github.retick.benchmarks;

import io.github.retick.command.ICommand;
import io.github.retick.format.RecordingCodec;
import io.github.retick.net.PeerListener;
import io.github.retick.net.PeerSession;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.AuxCounters;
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

/** A minute of two players at 60 Hz and a round trip of 100 ms. Both sticks move at random on every tick. */
@State(Scope.Thread)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 1)
@Measurement(iterations = 1)
public class TrafficBenchmark {
    private static final int SECONDS = 60;

    record ByteStick(byte x, byte y) implements ICommand<Tally> {
        @Override
        public void execute(Tally tally) {
            tally.value += x + y;
        }
    }

    record FloatStick(float x, float y) implements ICommand<Tally> {
        @Override
        public void execute(Tally tally) {
            tally.value += (long) (100 * (x + y));
        }
    }

    /** The result. JMH adds it up over iterations, so there is only one. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Sent {
        public long bytesPerSecond;
    }

    @Param({"byte", "float"})
    public String axes;

    @Benchmark
    public void retick(Sent sent) {
        Cable cable = new Cable(3);
        List<PeerSession<Tally>> peers = List.of(session(cable, 0), session(cable, 1));
        for (; cable.frame < 60 * SECONDS; cable.frame++) {
            peers.forEach(peer -> peer.update(Cable.FRAME_NANOS));
        }
        if (peers.get(0).confirmedTick() < 59 * SECONDS || Math.abs(peers.get(0).pingNanos(1) - 1e8) > 2e6) {
            throw new IllegalStateException("the match did not run as described");
        }
        sent.bytesPerSecond = Math.max(peers.get(0).bytesSent(), peers.get(1).bytesSent()) / SECONDS;
    }

    private PeerSession<Tally> session(Cable cable, int player) {
        RecordingCodec<Tally> codec = RecordingCodec.<Tally>builder()
                .command("byte", ByteStick.class)
                .command("float", FloatStick.class)
                .build();
        PeerSession<Tally> session = PeerSession.builder(new Tally(true), Tally.INFO, codec, cable.end(player))
                .localPlayer(player)
                .remotePlayer(1 - player, 1 - player)
                .rollback(8)
                .heldInput(command -> true)
                .build();
        SplittableRandom random = new SplittableRandom(player);
        session.addListener(new PeerListener() {
            @Override
            public void onInput(long tick) {
                session.issue(
                        axes.equals("byte")
                                ? new ByteStick((byte) random.nextInt(), (byte) random.nextInt())
                                : new FloatStick(random.nextFloat(), random.nextFloat()));
            }
        });
        return session;
    }
}
