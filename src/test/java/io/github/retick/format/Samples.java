package io.github.retick.format;

import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.annotation.JsonAlias;
import io.github.retick.command.ICommand;
import io.github.retick.command.Macro;
import io.github.retick.command.UndoableCommand;
import io.github.retick.format.internal.recording.Head;
import io.github.retick.replay.Recording;
import io.github.retick.replay.RecordingInfo;
import io.github.retick.replay.internal.MutableRecording;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Commands of every shape, and recordings of them. */
final class Samples {
    static final RecordingInfo INFO = RecordingInfo.of("race", "1.0", 60, 42);

    private Samples() {}

    /** The commands here are data, and are never run. */
    interface Data extends ICommand<Object> {
        @Override
        default void execute(Object target) {}
    }

    enum Gear implements Data {
        LOW,
        HIGH {
            @Override
            public String toString() {
                return "a constant with a body";
            }
        }
    }

    record Turn(int amount) implements Data {
        public boolean isNoop() {
            return amount == 0;
        }

        public int getTwice() {
            return 2 * amount;
        }
    }

    record Scalars(boolean on, byte b, short s, int i, long l, float f, double d, Gear gear) implements Data {}

    /** The fields of {@link Scalars}, but the annotation sends it through Databind. */
    record Mixed(
            boolean on,
            byte b,
            short s,
            int i,
            long l,
            float f,
            double d,
            Gear gear,
            @JsonAlias("words") String text) implements Data {}

    sealed interface Area {}

    record Circle(float radius) implements Area {}

    record Box(int width, int height) implements Area {}

    record Point(float x, float y) {}

    record Build(String name, Point at, Area area, List<Area> more, Map<String, Long> costs) implements Data {}

    record Later(int ticks, ICommand<Object> command) implements Data {}

    record Add(int n) implements UndoableCommand<Object> {
        @Override
        public void execute(Object target) {}

        @Override
        public void undo(Object target) {}
    }

    static final class Honk implements Data {
        @Override
        public boolean equals(Object other) {
            return other instanceof Honk;
        }

        @Override
        public int hashCode() {
            return 1;
        }
    }

    static RecordingCodec.Builder<Object> builder() {
        return RecordingCodec.builder()
                .command("gear", Gear.class)
                .command("turn", Turn.class)
                .command("scalars", Scalars.class)
                .command("mixed", Mixed.class)
                .command("build", Build.class)
                .command("later", Later.class)
                .command("add", Add.class)
                .command("honk", Honk.class)
                .subtype("circle", Circle.class)
                .subtype("box", Box.class);
    }

    static final RecordingCodec<Object> CODEC = builder().build();

    /** One command on each tick. */
    @SafeVarargs
    static Recording<Object> of(ICommand<Object>... commands) {
        MutableRecording<Object> contents = new MutableRecording<>();
        for (int i = 0; i < commands.length; i++) {
            contents.addCommand(i, 0, commands[i]);
        }
        return contents.freeze(INFO, commands.length, null, true);
    }

    /** What the golden files hold: a clip with every part that a recording can have. Never change it. */
    static Recording<Object> golden() {
        MutableRecording<Object> contents = new MutableRecording<>();
        contents.setOrigin(10, new byte[] {1, 2, 3, -1});
        contents.setStart(12);
        contents.addPlayer(3);
        contents.addCommand(10, 0, new Turn(-3));
        contents.addCommand(12, 1, Gear.HIGH);
        contents.addCommand(
                12, 0, new Scalars(true, (byte) -128, (short) 300, 70_000, -5_000_000_000L, 0.1f, -2.5e-9, Gear.LOW));
        contents.addCommand(
                13,
                2,
                new Build(
                        "Zoë's \"hut\"",
                        new Point(1.5f, -0.25f),
                        new Circle(2),
                        List.of(new Box(1, 2)),
                        Map.of("wood", 7L)));
        contents.addCommand(20, 0, Macro.of(new Turn(1), new Honk(), Macro.of(Gear.LOW)));
        contents.addCommand(20, 0, new Add(5).perform(""));
        contents.addCommand(25, 1, new Later(3, new Turn(4)));
        contents.addCommand(30, 0, new Turn(-3));
        contents.addChecksum(20, 0x00C0FFEE);
        contents.addChecksum(30, 0xDEADBEEF);
        contents.addMarker(12, "start");
        contents.addMarker(25, "lap");
        RecordingInfo info =
                RecordingInfo.of("race", "1.0", 59.94, Long.MIN_VALUE + 1).withMetadata("level", "Côte d'Azur");
        return contents.freeze(info, 30, 0x12345678, true);
    }

    /** Values that are held, that ramp, that wander and that are noise, for another golden file. Never change it. */
    static Recording<Object> columns() {
        MutableRecording<Object> contents = new MutableRecording<>();
        Random random = new Random(1);
        double wander = 1;
        for (int i = 0; i < 300; i++) {
            wander += random.nextInt(1000) / 1e9;
            contents.addCommand(
                    i,
                    0,
                    new Scalars(
                            i % 50 < 9,
                            (byte) random.nextInt(5),
                            (short) (3 * i),
                            i / 20 * 1_000_003,
                            i * (long) i,
                            random.nextFloat(),
                            wander,
                            Gear.values()[i / 7 % 2]));
        }
        return contents.freeze(INFO, 300, null, true);
    }

    static List<Object> commands(Recording<?> recording) {
        List<Object> commands = new ArrayList<>();
        for (Recording.Cursor<?> cursor = recording.cursor(); cursor.next(); ) {
            commands.add(cursor.command());
        }
        return commands;
    }

    static <T> String json(RecordingCodec<T> codec, Recording<T> recording) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        codec.writeJson(recording, out);
        return out.toString(StandardCharsets.UTF_8);
    }

    static <T> Recording<T> read(RecordingCodec<T> codec, String json) throws IOException {
        return read(codec, json.getBytes(StandardCharsets.UTF_8));
    }

    static <T> Recording<T> read(RecordingCodec<T> codec, byte[] bytes) throws IOException {
        return codec.read(new ByteArrayInputStream(bytes));
    }

    static byte[] resource(String name) throws IOException {
        try (InputStream in = Samples.class.getResourceAsStream(name)) {
            return in.readAllBytes();
        }
    }

    /** A golden JSON recording as today's version has it, which differs in nothing but its number. */
    static byte[] inTodaysVersion(String name) throws IOException {
        return new String(resource(name), StandardCharsets.UTF_8)
                .replaceFirst("\"version\": \\d", "\"version\": " + Head.KIND.version())
                .getBytes(StandardCharsets.UTF_8);
    }

    static void assertSays(Throwable failure, String... parts) {
        for (String part : parts) {
            assertTrue(failure.getMessage().contains(part), () -> "no " + part + " in: " + failure.getMessage());
        }
    }
}
