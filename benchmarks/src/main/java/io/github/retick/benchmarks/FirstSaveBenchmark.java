package io.github.retick.benchmarks;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.retick.command.ICommand;
import io.github.retick.format.RecordingCodec;
import io.github.retick.replay.Recorder;
import io.github.retick.replay.Recording;
import io.github.retick.replay.RecordingInfo;
import io.github.retick.sim.Simulation;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * In a new JVM, builds a codec for ten records and saves one of each, beside plain Databind with {@code @JsonTypeInfo}.
 * Only the first shot of a fork means anything, so give it more forks, and never more iterations.
 */
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 0)
@Measurement(iterations = 1)
@State(Scope.Thread)
public class FirstSaveBenchmark {
    public interface Input extends ICommand<Object> {
        @Override
        default void execute(Object target) {}
    }

    public enum Stance {
        HOLD,
        CHARGE
    }

    public record Pos(int x, int y) {}

    public record Tic(int forward, int strafe, int turn, int buttons) implements Input {}

    public record Aim(float yaw, float pitch) implements Input {}

    public record Zoom(double factor) implements Input {}

    public record Crouch(boolean down) implements Input {}

    public record Pay(long coins, int to) implements Input {}

    public record Stand(int unit, Stance stance) implements Input {}

    public record Say(String text) implements Input {}

    public record Build(String kind, Pos at) implements Input {}

    public record Order(String verb, List<Integer> units, int x, int y) implements Input {}

    public record Patrol(int unit, List<Pos> stops) implements Input {}

    public record Entry(
            long tick,
            int player,

            @JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
            Input command) {}

    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private List<Input> commands;
    private Recording<Object> recording;
    private Entry[] entries;
    private Object codec;

    /** A game has played before it saves, so that is not measured. */
    @Setup
    public void setUp() {
        commands = List.of(
                new Tic(1, 2, 3, 4),
                new Aim(1.5f, 2.5f),
                new Zoom(2),
                new Crouch(true),
                new Pay(100, 1),
                new Stand(7, Stance.CHARGE),
                new Say("hello"),
                new Build("barracks", new Pos(3, 4)),
                new Order("move", List.of(1, 2, 3), 5, 6),
                new Patrol(7, List.of(new Pos(1, 1), new Pos(2, 2))));
        entries = new Entry[commands.size()];
        Recorder<Object> recorder = Recorder.start(Simulation.of(new Object()), RecordingInfo.of("game", "1", 60, 0));
        for (int tick = 0; tick < entries.length; tick++) {
            entries[tick] = new Entry(tick, 0, commands.get(tick));
            recorder.execute(commands.get(tick));
            recorder.step();
        }
        recording = recorder.stop();
    }

    @Benchmark
    public void retick() throws IOException {
        RecordingCodec.Builder<Object> builder = RecordingCodec.builder();
        for (Input command : commands) {
            builder.command(command.getClass().getSimpleName(), command.getClass());
        }
        RecordingCodec<Object> built = builder.build();
        built.writeBinary(recording, out);
        codec = built;
    }

    @Benchmark
    public void databind() throws IOException {
        ObjectMapper mapper = new ObjectMapper();
        for (Input command : commands) {
            mapper.registerSubtypes(command.getClass());
        }
        mapper.writeValue(out, entries);
        codec = mapper;
    }

    /** It comes last, as it would warm up what is measured. */
    @TearDown
    public void check() throws IOException {
        boolean same = codec instanceof RecordingCodec<?> retick
                ? retick.read(new ByteArrayInputStream(out.toByteArray())).equals(recording)
                : Arrays.equals(((ObjectMapper) codec).readValue(out.toByteArray(), Entry[].class), entries);
        if (!same) {
            throw new IllegalStateException("the file does not hold what was saved");
        }
    }
}
