package io.github.retick.sim;

import io.github.retick.command.ICommand;
import io.github.retick.format.RecordingCodec;
import io.github.retick.replay.Recorder;
import io.github.retick.replay.Recording;
import io.github.retick.replay.RecordingInfo;
import io.github.retick.state.Capture;
import io.github.retick.state.Restorable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntConsumer;
import java.util.function.LongSupplier;

/** A game with no commands, which polls a pad and a clock, plays sounds, and saves its best score. */
class Arcade implements Simulation<Arcade> {
    enum Stick {
        LEFT,
        NONE,
        RIGHT
    }

    interface Pad {
        boolean isPressed(int button);

        Stick stick();

        String name() throws IOException;
    }

    interface Speaker {
        long play(String sound);
    }

    /** What lies outside the game. Its answers follow from its seed, and it counts what it is asked. */
    static final class Outside implements Pad {
        final Random random;
        final List<String> sounds = new ArrayList<>();
        final List<Integer> savedScores = new ArrayList<>();
        int asked;
        private int held;

        Outside(long seed) {
            random = new Random(seed);
        }

        @Override
        public boolean isPressed(int button) {
            asked++;
            held ^= random.nextInt(12) == 0 ? 1 << button : 0;
            return (held >> button & 1) == 1;
        }

        @Override
        public Stick stick() {
            asked++;
            return Stick.values()[random.nextInt(3)];
        }

        @Override
        public String name() throws IOException {
            asked++;
            if (random.nextBoolean()) {
                throw new IOException("unplugged", new IllegalStateException());
            }
            return "pad \"" + random.nextInt(3) + '"';
        }

        long time() {
            asked++;
            return random.nextLong();
        }
    }

    static final class World {
        long x;
        int score;
        String label = "";
    }

    /** Asks the clock in both of its methods. */
    record Stamp(int weight) implements ICommand<Arcade> {
        @Override
        public boolean canExecute(Arcade game) {
            return game.clock.getAsLong() % 3 != 0;
        }

        @Override
        public void execute(Arcade game) {
            game.world.x += weight * (game.clock.getAsLong() % 1000);
            game.speaker.play("stamp");
        }
    }

    static final RecordingInfo INFO = RecordingInfo.of("arcade", "1", 60, 0);
    static final RecordingCodec<Arcade> CODEC =
            RecordingCodec.<Arcade>builder().command("stamp", Stamp.class).build();

    final ExternalCalls calls = new ExternalCalls();
    final World world = new World();
    final Outside outside;
    final Pad pad;
    final LongSupplier clock;
    final IntConsumer disk;
    final Speaker speaker;

    Arcade() {
        this(-1);
    }

    Arcade(long seed) {
        outside = new Outside(seed);
        pad = calls.recorded("pad", Pad.class, outside);
        clock = calls.recorded("clock", LongSupplier.class, outside::time);
        disk = calls.recorded("disk", IntConsumer.class, outside.savedScores::add);
        speaker = calls.shownOnly(Speaker.class, sound -> outside.sounds.add(sound) ? 1 : 0);
    }

    static Recording<Arcade> play(Arcade game, int ticks) {
        Recorder<Arcade> recorder = Recorder.start(game, INFO);
        for (int tick = 0; tick < ticks; tick++) {
            recorder.step();
        }
        return recorder.stop();
    }

    @Override
    public Arcade target(int player) {
        return this;
    }

    @Override
    public void step(long tick) {
        if (pad.isPressed(0)) {
            world.x = 3 * world.x + pad.stick().ordinal() + clock.getAsLong() % 7 - clock.getAsLong() % 5;
        }
        if (pad.isPressed(1) && pad.isPressed(2)) {
            disk.accept(++world.score);
            speaker.play("coin " + world.score);
        }
        if (tick % 25 == 0) {
            try {
                world.label = pad.name();
            } catch (IOException unplugged) {
                world.label = unplugged.getMessage() + unplugged.getCause();
            }
        }
    }

    @Override
    public Restorable state() {
        return Capture.of(world);
    }

    @Override
    public ExternalCalls calls() {
        return calls;
    }
}
