package io.github.retick.format;

import io.github.retick.command.ICommand;
import io.github.retick.replay.Recorder;
import io.github.retick.replay.Recording;
import io.github.retick.replay.RecordingInfo;
import io.github.retick.sim.Simulation;
import io.github.retick.state.Restorable;
import io.github.retick.state.StateReader;
import io.github.retick.state.StateWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;

/** A game whose state depends on every command, its tick and its order. Run, it journals until it is killed. */
final class Tally implements Simulation<Tally>, Restorable {
    static final RecordingInfo INFO = RecordingInfo.of("tally", "1", 10, 7);
    static final RecordingCodec<Tally> CODEC =
            RecordingCodec.<Tally>builder().command("mix", Mix.class).build();

    record Mix(int value) implements ICommand<Tally> {
        @Override
        public void execute(Tally tally) {
            tally.total = 31 * tally.total + 1000 / value;
        }
    }

    long total;

    public static void main(String[] args) throws IOException {
        Recorder<Tally> recorder = start();
        CODEC.journal(recorder, Path.of(args[0]));
        // It waits for its parent's word before each tick, and stops when the parent is gone.
        while (System.in.read() >= 0) {
            play(recorder, 1);
            System.out.println(recorder.tick());
        }
    }

    static Recorder<Tally> start() {
        return Recorder.start(new Tally(), INFO);
    }

    /** Plays ticks with 0 to 2 commands, and now and then a marker. */
    static void play(Recorder<Tally> recorder, int ticks) {
        for (int i = 0; i < ticks; i++) {
            for (int player = 0; player < (recorder.tick() + 2) % 3; player++) {
                recorder.execute(player, new Mix(1 + i + player));
            }
            if (recorder.tick() % 7 == 3) {
                recorder.mark("m" + i);
            }
            recorder.step();
        }
    }

    /** What the golden journal holds. Never change it. */
    static Recording<Tally> journalled(OutputStream out) throws IOException {
        Recorder<Tally> recorder = start();
        CODEC.journal(recorder, out).setFlushInterval(10);
        play(recorder, 34);
        recorder.rewindTo(17);
        play(recorder, 15);
        recorder.execute(3, new Mix(9));
        return recorder.stop();
    }

    @Override
    public Tally target(int player) {
        return this;
    }

    @Override
    public void step(long tick) {
        total = 3 * total + tick;
    }

    @Override
    public void save(StateWriter out) {
        out.writeLong("total", total);
    }

    @Override
    public void load(StateReader in) {
        total = in.readLong();
    }
}
