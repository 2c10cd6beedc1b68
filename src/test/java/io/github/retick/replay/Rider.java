package io.github.retick.replay;

import io.github.retick.command.ICommand;
import io.github.retick.replay.internal.FrozenRecording;
import io.github.retick.sim.Simulation;
import io.github.retick.state.Restorable;
import io.github.retick.state.StateReader;
import io.github.retick.state.StateWriter;
import java.util.ArrayList;
import java.util.List;

/** A test game. Its {@code trail} depends on every command, its player, its tick and their order. */
class Rider implements Simulation<Rider>, Restorable {
    static final RecordingInfo INFO = RecordingInfo.of("rider", "1", 60, 7);
    static final long SECOND = 1_000_000_000;

    record Add(int amount) implements ICommand<Rider> {
        @Override
        public void execute(Rider rider) {
            rider.x += amount;
            rider.trail = rider.trail * 31 + amount + 1000L * rider.asked;
        }
    }

    long x;
    long distance;
    long trail;
    byte[] padding = {};
    // Not state.
    long steps;
    int asked;

    Rider() {}

    Rider(int padding) {
        this.padding = new byte[padding];
    }

    /** Records {@code ticks} with "add 1" on each. */
    static Recording<Rider> recordOnes(int ticks) {
        Recorder<Rider> recorder = Recorder.start(new Rider(), INFO);
        playOnes(recorder, ticks);
        return recorder.stop();
    }

    /** The recording from {@code start} on, as a file may have it: with its first state, and all commands since. */
    static <T> Recording<T> withLeadIn(Recording<T> whole, long start) {
        FrozenRecording<T> frozen = FrozenRecording.of(whole);
        return frozen.contents()
                .clip(0, frozen.contents().state(), start, whole.endTick(), true)
                .freeze(whole.info(), whole.endTick(), frozen.finalChecksum(), true);
    }

    static void playOnes(Recorder<Rider> recorder, int ticks) {
        for (int i = 0; i < ticks; i++) {
            recorder.execute(new Add(1));
            recorder.step();
        }
    }

    static void idle(Recorder<?> recorder, long until) {
        while (recorder.tick() < until) {
            recorder.step();
        }
    }

    /** A listener that writes down all it hears. */
    static TickListener logTo(List<String> log) {
        return new TickListener() {
            @Override
            public void onTick(long tick, TickCause cause) {
                log.add(cause + " " + tick);
            }

            @Override
            public void onJump(long tick) {
                log.add("jump " + tick);
            }

            @Override
            public void onFinished() {
                log.add("finished");
            }
        };
    }

    static List<String> commands(Recording.Cursor<?> cursor) {
        List<String> commands = new ArrayList<>();
        while (cursor.next()) {
            commands.add(cursor.tick() + " p" + cursor.player() + " " + cursor.command());
        }
        return commands;
    }

    /** The same game with its state hidden. */
    Simulation<Rider> stateless() {
        return new Simulation<>() {
            @Override
            public Rider target(int player) {
                return Rider.this.target(player);
            }

            @Override
            public void step(long tick) {
                Rider.this.step(tick);
            }
        };
    }

    List<Long> snapshot() {
        return List.of(x, distance, trail);
    }

    @Override
    public Rider target(int player) {
        asked = player;
        return this;
    }

    @Override
    public void step(long tick) {
        steps++;
        distance++;
        trail = trail * 17 + tick;
    }

    @Override
    public void save(StateWriter out) {
        out.writeLong("x", x);
        out.writeLong("distance", distance);
        out.writeLong("trail", trail);
        out.writeBytes("padding", padding);
    }

    @Override
    public void load(StateReader in) {
        x = in.readLong();
        distance = in.readLong();
        trail = in.readLong();
        in.readBytes(padding);
    }
}
