package io.github.retick.format;

import io.github.retick.command.ICommand;
import io.github.retick.replay.Recorder;
import io.github.retick.replay.Recording;
import io.github.retick.sim.Simulation;
import io.github.retick.state.Capture;
import io.github.retick.state.Restorable;
import java.util.ArrayList;
import java.util.List;

/** A captured game whose state meets new classes and constants as it is played. */
final class Zoo implements Simulation<Object> {
    static final int KINDS = 6;

    enum Mood {
        CALM,
        HUNGRY,
        ASLEEP
    }

    static final class Lion {
        int roars = 3;
    }

    record Parrot(String says) {}

    /** Replaces the animals, so that a class may be in one state alone. */
    record Admit(int kind) implements ICommand<Object> {
        @Override
        public void execute(Object target) {
            List<Object> animals = ((Zoo) target).animals;
            animals.clear();
            animals.add(
                    switch (kind) {
                        case 0 -> new Lion();
                        case 1 -> new Parrot("hello");
                        case 2 -> new long[] {7};
                        default -> Mood.values()[kind - 3];
                    });
        }
    }

    final List<Object> animals = new ArrayList<>();
    long visitors;

    static RecordingCodec.Builder<Object> codec() {
        return RecordingCodec.builder().command("admit", Admit.class);
    }

    /** With a seek point at every second tick. */
    Recorder<Object> record() {
        Recorder<Object> recorder = Recorder.start(this, Samples.INFO);
        recorder.setChecksumInterval(1);
        recorder.setSeekPointInterval(2);
        return recorder;
    }

    /** Admits each kind in turn, for two ticks. */
    static Recording<Object> play(Recorder<Object> recorder, int ticks) {
        for (int tick = 0; tick < ticks; tick++) {
            recorder.execute(new Admit(tick / 2 % KINDS));
            recorder.step();
        }
        return recorder.recording();
    }

    @Override
    public Restorable state() {
        return Capture.of(this);
    }

    @Override
    public Object target(int player) {
        return this;
    }

    @Override
    public void step(long tick) {
        visitors++;
    }
}
