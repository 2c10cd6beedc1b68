package io.github.retick.benchmarks;

import io.github.retick.command.ICommand;
import io.github.retick.format.RecordingCodec;
import io.github.retick.net.PeerListener;
import io.github.retick.net.PeerSession;
import io.github.retick.replay.RecordingInfo;
import io.github.retick.replay.TickCause;
import io.github.retick.state.internal.words.LoadableState;
import io.github.retick.state.internal.words.StateBuffer;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * One frame of a peer that rolls back 8 ticks of 1,000 units and then runs a new one, packets and checksums included.
 * The other player's input changes on every tick, so every prediction is wrong. That player's frame is not timed.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(
        value = 1,
        jvmArgsAppend = {"-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch"})
@Warmup(iterations = 3, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 500, timeUnit = TimeUnit.MILLISECONDS)
public class RollbackBenchmark {
    private static final int DEPTH = 8;
    private static final int UNITS = 1000;

    record Push(int force) implements ICommand<Swarm> {
        @Override
        public void execute(Swarm swarm) {
            swarm.entities[0].dx += force;
        }
    }

    /** Two sessions. */
    @State(Scope.Thread)
    public static class Sessions {
        private final Cable cable = new Cable(DEPTH);
        private final PeerSession<Swarm> timed = session(0);
        private final PeerSession<Swarm> other = session(1);
        private long resimulated;

        @Setup
        public void connect() {
            timed.addListener(new PeerListener() {
                @Override
                public void onTick(long tick, TickCause cause) {
                    resimulated += cause == TickCause.RESIMULATION ? 1 : 0;
                }
            });
            for (int frame = 0; frame < 200; frame++) {
                otherFrame();
                timed.update(Cable.FRAME_NANOS);
            }
            check();
        }

        @Setup(Level.Invocation)
        public void otherFrame() {
            cable.frame++;
            other.update(Cable.FRAME_NANOS);
        }

        @TearDown
        public void check() {
            resimulated = 0;
            otherFrame();
            timed.update(Cable.FRAME_NANOS);
            if (resimulated != DEPTH) {
                throw new IllegalStateException("a frame ran " + resimulated + " ticks again, not " + DEPTH);
            }
        }

        private PeerSession<Swarm> session(int player) {
            RecordingCodec<Swarm> codec =
                    RecordingCodec.<Swarm>builder().command("push", Push.class).build();
            PeerSession<Swarm> session = PeerSession.builder(
                            new Swarm(UNITS), RecordingInfo.of("swarm", "1", 60, 0), codec, cable.end(player))
                    .localPlayer(player)
                    .remotePlayer(1 - player, 1 - player)
                    .inputDelay(0)
                    .rollback(DEPTH + 1)
                    .heldInput(command -> true)
                    .build();
            session.addListener(new PeerListener() {
                @Override
                public void onInput(long tick) {
                    session.issue(new Push((int) tick % 50));
                }
            });
            return session;
        }
    }

    /** The same load, steps and saves in a plain loop. A second world runs in between, as the other session does. */
    @State(Scope.Thread)
    public static class Loops {
        private final Loop timed = new Loop();
        private final Loop other = new Loop();

        @Setup(Level.Invocation)
        public void otherFrame() {
            other.frame();
        }
    }

    private static final class Loop {
        private final Swarm swarm = new Swarm(UNITS);
        private final StateBuffer[] saved = new StateBuffer[DEPTH + 1];
        private final LoadableState loader = new LoadableState();
        private final Push push = new Push(1);
        private int oldest;

        Loop() {
            Arrays.setAll(saved, i -> new StateBuffer().save(swarm));
        }

        long frame() {
            loader.view(saved[oldest]).load(swarm);
            for (int i = 0; i <= DEPTH; i++) {
                if (i > 0) {
                    saved[(oldest + i) % saved.length].save(swarm);
                }
                push.execute(swarm);
                push.execute(swarm);
                swarm.step(i);
            }
            oldest = (oldest + 1) % saved.length;
            return swarm.entities[0].x;
        }
    }

    @Benchmark
    public long retick(Sessions sessions) {
        sessions.timed.update(Cable.FRAME_NANOS);
        return sessions.timed.tick();
    }

    @Benchmark
    public long byHand(Loops loops) {
        return loops.timed.frame();
    }
}
