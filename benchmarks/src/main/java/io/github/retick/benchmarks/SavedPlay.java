package io.github.retick.benchmarks;

import io.github.retick.command.ICommand;
import io.github.retick.format.ReadLimits;
import io.github.retick.format.RecordingCodec;
import io.github.retick.replay.Recorder;
import io.github.retick.replay.Recording;
import io.github.retick.replay.RecordingInfo;
import io.github.retick.sim.Simulation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The play that the file benchmarks save, as plain arrays, which is how the peers are given it. */
public record SavedPlay(long[] ticks, int[] players, Input[] commands) {
    static final RecordingCodec<Object> CODEC = RecordingCodec.builder()
            .command("tic", Tic.class)
            .command("aim", Aim.class)
            .command("move", Move.class)
            .command("throw", Throw.class)
            .command("zoom", Zoom.class)
            .command("order", Order.class)
            .limits(ReadLimits.defaults().withMaxMemory(Long.MAX_VALUE))
            .build();
    static final List<Class<?>> TYPES = List.of(Tic.class, Aim.class, Move.class, Throw.class, Zoom.class, Order.class);

    public interface Input extends ICommand<Object> {
        @Override
        default void execute(Object target) {}
    }

    public record Tic(int forward, int strafe, int turn, int buttons) implements Input {}

    public record Aim(float yaw, float pitch) implements Input {}

    public record Move(float x, float y, float z) implements Input {}

    public record Throw(int item, float force) implements Input {}

    public record Zoom(float factor) implements Input {}

    public record Order(String verb, List<Integer> units, int x, int y) implements Input {}

    /** Takes "sticks" for play like a Doom demo's, "floats" for floats that never repeat, "orders" for
     * commands with a string and a list, "orders10" for ten times as many, or the path of a demo. */
    static SavedPlay of(String input) throws IOException {
        return switch (input) {
            case "sticks" -> sticks(21_000);
            case "floats" -> floats(100_000);
            case "orders" -> orders(20_000);
            case "orders10" -> orders(200_000);
            default -> demo(Files.readAllBytes(Path.of(input)));
        };
    }

    static SavedPlay sticks(int count) {
        Random random = new Random(1);
        int[][] held = new int[3][4];
        return generate(count, 3, i -> {
            int[] stick = held[i % 3];
            stick[0] = random.nextInt(8) == 0 ? 25 * (random.nextInt(5) - 2) : stick[0];
            stick[1] = random.nextInt(12) == 0 ? 40 * (random.nextInt(3) - 1) : stick[1];
            stick[2] = random.nextInt(3) == 0 ? (int) (2 * random.nextGaussian()) : stick[2];
            stick[3] = random.nextInt(20) == 0 ? random.nextInt(3) : stick[3];
            return new Tic(stick[0], stick[1], stick[2], stick[3]);
        });
    }

    private static SavedPlay floats(int count) {
        Random random = new Random(2);
        return generate(count, 4, i -> switch (random.nextInt(4)) {
            case 0 -> new Aim(360 * random.nextFloat(), 180 * random.nextFloat() - 90);
            case 1 -> new Move(random.nextFloat(), (float) random.nextGaussian(), 100 * random.nextFloat());
            case 2 -> new Throw(random.nextInt(9), random.nextFloat());
            default -> new Zoom(1 + 3 * random.nextFloat());
        });
    }

    private static SavedPlay orders(int count) {
        Random random = new Random(3);
        List<String> verbs = List.of("move", "attack", "patrol", "build barracks");
        return generate(count, 2, i -> {
            int first = random.nextInt(500);
            List<Integer> units = new ArrayList<>();
            IntStream.range(first, first + 1 + random.nextInt(12)).forEach(units::add);
            return new Order(verbs.get(random.nextInt(verbs.size())), units, random.nextInt(256), random.nextInt(256));
        });
    }

    private static SavedPlay demo(byte[] demo) {
        int players = demo[9] + demo[10] + demo[11] + demo[12];
        int count = 0;
        while (demo[13 + 4 * count] != (byte) 0x80) {
            count++;
        }
        return generate(
                count,
                players,
                i -> new Tic(demo[13 + 4 * i], demo[14 + 4 * i], demo[15 + 4 * i], demo[16 + 4 * i] & 0xFF));
    }

    private static SavedPlay generate(int count, int players, IntFunction<Input> command) {
        SavedPlay play = ofSize(count);
        for (int i = 0; i < count; i++) {
            play.set(i, i / players, i % players, command.apply(i));
        }
        return play;
    }

    static SavedPlay ofSize(int count) {
        return new SavedPlay(new long[count], new int[count], new Input[count]);
    }

    void set(int index, long tick, int player, Input command) {
        ticks[index] = tick;
        players[index] = player;
        commands[index] = command;
    }

    Recording<Object> recording() {
        Recorder<Object> recorder = recorder();
        for (int i = 0; i < commands.length; i++) {
            while (recorder.tick() < ticks[i]) {
                recorder.step();
            }
            recorder.record(players[i], commands[i]);
        }
        recorder.step();
        return recorder.stop();
    }

    static Recorder<Object> recorder() {
        Simulation<Object> world = new Simulation<>() {
            @Override
            public Object target(int player) {
                return this;
            }

            @Override
            public void step(long tick) {}
        };
        return Recorder.start(world, RecordingInfo.of("doom", "1.9", 35, 0));
    }

    /** Throws unless each contestant has read back what it was given. */
    void check(Recording<Object> retick, SavedPlay... peers) {
        Recording<Object> expected = recording();
        if (!retick.equals(expected)
                || !Stream.of(peers).allMatch(peer -> peer.recording().equals(expected))) {
            throw new IllegalStateException("the contestants disagree");
        }
    }
}
