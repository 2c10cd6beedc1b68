package io.github.retick.benchmarks;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import io.github.retick.format.SnapshotCodec;
import io.github.retick.state.Capture;
import io.github.retick.state.Snapshot;
import io.github.retick.state.internal.words.LoadableState;
import io.github.retick.state.internal.words.StateBuffer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.apache.fory.Fory;
import org.apache.fory.config.Language;
import org.apache.fory.memory.MemoryBuffer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Saves and loads graphs whose shape changes every time. Each contestant writes into a buffer that it keeps. A load goes
 * to and fro between two states; Kryo and Fory can only make new objects.
 */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(
        value = 1,
        jvmArgsAppend = {"-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch"})
@Warmup(iterations = 4, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 300, timeUnit = TimeUnit.MILLISECONDS)
public class CaptureBenchmark {
    /** A crowd, and two states of it in the hands of each contestant. */
    @State(Scope.Thread)
    public static class Entities {
        @Param("1000")
        public int entities;

        Crowd crowd = new Crowd();
        Capture capture = Capture.of(crowd);
        // Not API: they are what checkpoints and rollback call, measured here without the rest of a tick.
        final StateBuffer buffer = new StateBuffer();
        final LoadableState[] captured = new LoadableState[2];
        final LoadableState[] written = new LoadableState[2];
        final LoadableState[] bytes = new LoadableState[2];
        final LoadableState[] described = new LoadableState[2];

        final Kryo kryo = new Kryo();
        final Output kryoOutput = new Output(1 << 16, -1);
        final Input[] kryoInputs = new Input[2];
        final Fory fory = Fory.builder()
                .withLanguage(Language.JAVA)
                .withRefTracking(true)
                .withAsyncCompilation(false)
                .build();
        final MemoryBuffer foryOutput = MemoryBuffer.newHeapBuffer(1 << 16);
        final byte[][] foryInputs = new byte[2][];
        int turn;

        @Setup
        public void setUp() throws IOException {
            crowd = Crowd.of(entities);
            capture = Capture.of(crowd);
            kryo.setReferences(true);
            kryo.register(ArrayList.class);
            for (Class<?> type : List.of(Crowd.class, Crowd.Member.class, Crowd.Vector.class)) {
                kryo.register(type);
                fory.register(type);
            }
            for (int i = 0; i < 2; i++) {
                crowd.members.remove(crowd.members.size() - 1);
                IntStream.range(0, entities / 20).forEach(n -> crowd.churn());
                crowd.move();
                captured[i] = new LoadableState().set(buffer.save(capture));
                bytes[i] = new LoadableState(captured[i].toByteArray());
                described[i] = new LoadableState(captured[i].toByteArray())
                        .describedBy(Snapshot.of(capture).named().schema());
                written[i] = new LoadableState().set(buffer.save(crowd));
                kryoOutput.reset();
                kryo.writeObject(kryoOutput, crowd);
                kryoInputs[i] = new Input(kryoOutput.toBytes());
                foryInputs[i] = fory.serialize(crowd);
            }
            check();
            printFileSizes();
            System.gc();
        }

        private void check() {
            for (int i = 0; i < 2; i++) {
                captured[i].load(capture);
                Crowd byHand = new Crowd();
                written[i].load(byHand);
                Object byKryo = kryo.readObject(kryoInputs[i], Crowd.class);
                for (Object other : List.of(byHand, byKryo, fory.deserialize(foryInputs[i]))) {
                    if (!Snapshot.of(Capture.of(other)).equals(Snapshot.of(capture))) {
                        throw new IllegalStateException("the contestants disagree");
                    }
                }
            }
            System.out.printf(
                    "bytes for each entity: words %d, with the table %d; written %d, Kryo %d, Fory %d%n",
                    captured[0].toByteArray().length / entities,
                    captured[0].capacity() / entities,
                    written[0].capacity() / entities,
                    kryoInputs[0].limit() / entities,
                    foryInputs[0].length / entities);
        }

        private void printFileSizes() throws IOException {
            ByteArrayOutputStream save = new ByteArrayOutputStream();
            SnapshotCodec.builder().build().writeBinary(Snapshot.of(capture), save);
            ByteArrayOutputStream packed = new ByteArrayOutputStream();
            try (GZIPOutputStream gzip = new GZIPOutputStream(packed)) {
                gzip.write(fory.serialize(crowd));
            }
            System.out.printf("bytes of a save file: Retick %d, Fory with gzip %d%n", save.size(), packed.size());
        }

        int turn() {
            return turn ^= 1;
        }
    }

    /** The same members in a map, by their places on a square grid. A large one has crowded buckets. */
    @State(Scope.Thread)
    public static class Grid {
        record Place(int x, int y) {}

        @Param("1000")
        public int entities;

        final Map<Place, Crowd.Member> members = new HashMap<>();
        final Capture capture =
                Capture.builder(members).allow(Crowd.class.getPackageName()).build();
        final StateBuffer buffer = new StateBuffer();
        final LoadableState[] saved = new LoadableState[2];
        LoadableState bytes = new LoadableState();
        int turn;

        @Setup
        public void setUp() {
            int side = (int) Math.sqrt(entities);
            Crowd.of(entities)
                    .members
                    .forEach(member -> members.put(new Place(member.id % side, member.id / side), member));
            for (int i = 0; i < 2; i++) {
                members.remove(new Place(i, 0));
                saved[i] = new LoadableState().set(buffer.save(capture));
            }
            bytes = new LoadableState(saved[0].toByteArray());
            System.gc();
        }
    }

    /** A physics scene. */
    @State(Scope.Thread)
    public static class Boxes {
        final Drum drum = new Drum();
        final Capture capture = drum.state();
        final StateBuffer buffer = new StateBuffer();

        @Setup
        public void setUp() {
            System.out.println("bytes: " + buffer.save(capture).size() + ", and a table of "
                    + buffer.objects().bytes());
        }
    }

    @Benchmark
    public int saveRetick(Entities state) {
        state.crowd.churn();
        return state.buffer.save(state.capture).size();
    }

    @Benchmark
    public int saveAndChecksumRetick(Entities state) {
        state.crowd.churn();
        return state.buffer.save(state.capture).checksum();
    }

    @Benchmark
    public int saveWritten(Entities state) {
        state.crowd.churn();
        return state.buffer.save(state.crowd).size();
    }

    @Benchmark
    public int saveKryo(Entities state) {
        state.crowd.churn();
        state.kryoOutput.reset();
        state.kryo.writeObject(state.kryoOutput, state.crowd);
        return state.kryoOutput.position();
    }

    @Benchmark
    public int saveFory(Entities state) {
        state.crowd.churn();
        state.foryOutput.writerIndex(0);
        state.fory.serialize(state.foryOutput, state.crowd);
        return state.foryOutput.writerIndex();
    }

    @Benchmark
    public void loadRetick(Entities state) {
        state.captured[state.turn()].load(state.capture);
    }

    @Benchmark
    public void loadFromBytesRetick(Entities state) {
        state.bytes[state.turn()].load(state.capture);
    }

    /** The classes are unchanged, which it has to find out. */
    @Benchmark
    public void loadWithSchemaRetick(Entities state) {
        state.described[state.turn()].load(state.capture);
    }

    @Benchmark
    public void loadWritten(Entities state) {
        state.written[state.turn()].load(state.crowd);
    }

    @Benchmark
    public Object loadKryo(Entities state) {
        Input input = state.kryoInputs[state.turn()];
        input.setPosition(0);
        return state.kryo.readObject(input, Crowd.class);
    }

    @Benchmark
    public Object loadFory(Entities state) {
        return state.fory.deserialize(state.foryInputs[state.turn()]);
    }

    @Benchmark
    public int gridSaveAndChecksum(Grid state) {
        return state.buffer.save(state.capture).checksum();
    }

    @Benchmark
    public void gridLoad(Grid state) {
        state.saved[state.turn ^= 1].load(state.capture);
    }

    @Benchmark
    public void gridLoadFromBytes(Grid state) {
        state.bytes.load(state.capture);
    }

    @Benchmark
    @Warmup(iterations = 8, time = 1)
    @Measurement(iterations = 5, time = 1)
    public void physicsStep(Boxes state) {
        state.drum.step(0);
    }

    /** The save alone is this less {@link #physicsStep}. */
    @Benchmark
    @Warmup(iterations = 8, time = 1)
    @Measurement(iterations = 5, time = 1)
    public int physicsStepAndSave(Boxes state) {
        state.drum.step(0);
        return state.buffer.save(state.capture).size();
    }
}
