package io.github.retick.format;

import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.Budget;
import io.github.retick.format.internal.ChunkReader;
import io.github.retick.format.internal.ChunkWriter;
import io.github.retick.format.internal.FileKind;
import io.github.retick.format.internal.RewindableInput;
import io.github.retick.format.internal.recording.Head;
import io.github.retick.format.internal.recording.RecordedStates;
import io.github.retick.format.internal.snapshot.BinarySnapshotWriter;
import io.github.retick.format.internal.track.JsonTrackReader;
import io.github.retick.format.internal.track.JsonTrackSet;
import io.github.retick.keyframe.Track;
import io.github.retick.keyframe.TrackSet;
import io.github.retick.replay.Recorder;
import io.github.retick.replay.Recording;
import io.github.retick.replay.internal.FrozenRecording;
import io.github.retick.replay.internal.MutableRecording;
import io.github.retick.state.Snapshot;
import io.github.retick.undo.Invoker;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * The target of {@code mvn -Pfuzz -Dquick test-compile exec:exec}. An input that starts with 0 (a recording), 1 (a track), 2 (a set), 3 (a history's journal), 4 (one of version 1) or 5 (a snapshot) is a list of chunks, each a type, a length and the contents, which get valid CRCs and compression here so that
 * the fuzzer reaches what lies behind those. Any other input is a file.
 */
public final class ReaderFuzzer {
    private static final List<String> TYPES = List.of(
            "HEAD", "STAT", "PLAY", "BACK", "DONE", "note", "KEYS", "LAYT", "RULE", "SEEK", "FAIL", "GRID", "LIFE",
            "EVTS", "EDIT", "MORE", "SAVE", "SEEN", "SCHM", "DSYN");
    private static final ReadLimits LIMITS =
            ReadLimits.defaults().withMaxMemory(1 << 22).withMaxBytes(1 << 20).withMaxNesting(40);
    private static final RecordingCodec<Object> CODEC = codec().limits(LIMITS).build();
    private static final RecordingCodec<Object> UNLIMITED = codec().build();

    private static final RecordingCodec<HistoryFileTest.Page> HISTORIES =
            HistoryFileTest.codec().limits(LIMITS).build();
    private static final TrackCodec TRACKS = TrackCodec.builder().limits(LIMITS).build();
    private static final FileKind HISTORY_JOURNAL = new FileKind("history-journal", 2);
    private static final List<FileKind> KINDS = List.of(
            Head.KIND,
            JsonTrackReader.KIND,
            JsonTrackSet.KIND,
            HISTORY_JOURNAL,
            new FileKind(HISTORY_JOURNAL.name(), 1),
            BinarySnapshotWriter.KIND);
    private static final HistoryJournalReading JOURNALS = new HistoryJournalReading(LIMITS);

    record Mix(int value, boolean added) implements Samples.Data {}

    record Dig(int depth) implements Samples.Data {}

    record Storm() implements Samples.Data {}

    record Keyed(Map<Samples.Point, Long> places, Map<Float, String> names) implements Samples.Data {}

    private ReaderFuzzer() {}

    /** Jazzer calls this first, with the folder of the corpus. */
    public static void fuzzerInitialize(String[] args) throws IOException {
        Path corpus = Files.createDirectories(Path.of(args[0]));
        int number = 0;
        for (byte[] seed : seeds()) {
            Files.write(corpus.resolve("seed-" + number++), seed);
        }
    }

    /** Throws unless the input is refused as bad input, or gives a recording or a track that both formats keep. */
    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        load(input);
    }

    /** Returns whether anything came of it. */
    static boolean load(byte[] input) throws IOException {
        byte[] file = input.length > 0 && input[0] >= 0 && input[0] < KINDS.size() ? pack(input) : input;
        if (input.length > 0
                && input[0] >= KINDS.indexOf(HISTORY_JOURNAL)
                && input[0] < KINDS.indexOf(BinarySnapshotWriter.KIND)) {
            return JOURNALS.load(file);
        }
        return loadRecording(file)
                || loadTrack(file)
                || loadSet(file)
                || loadHistory(file)
                || loadBindings(file)
                || loadSnapshot(file);
    }

    private static boolean loadSnapshot(byte[] file) throws IOException {
        Snapshot snapshot;
        try {
            snapshot = SnapshotCodec.builder().limits(LIMITS).build().read(new ByteArrayInputStream(file));
        } catch (RecordingFormatException refused) {
            return false;
        }
        Map<String, String> values = snapshot.values();
        if (!Saves.read(Saves.binary(snapshot)).equals(snapshot)) {
            throw new AssertionError("changed: " + values);
        }
        return true;
    }

    private static boolean loadHistory(byte[] file) throws IOException {
        Invoker<HistoryFileTest.Page> invoker = new Invoker<>(new HistoryFileTest.Page());
        try {
            HISTORIES.readHistory(new ByteArrayInputStream(file), invoker, "a1");
        } catch (RecordingFormatException refused) {
            return false;
        }
        HISTORIES.writeHistory(invoker, new ByteArrayOutputStream(), "a1");
        return true;
    }

    private static boolean loadBindings(byte[] file) throws IOException {
        try {
            BindingsCodec.ofString().read(new ByteArrayInputStream(file), BindingsVersion2Test.declared());
            return true;
        } catch (RecordingFormatException refused) {
            return false;
        }
    }

    private static boolean loadSet(byte[] file) throws IOException {
        TrackSet set;
        try {
            set = TRACKS.readSet(new ByteArrayInputStream(file));
        } catch (RecordingFormatException refused) {
            return false;
        }
        TrackCodec codec = TrackCodec.builder().build();
        ByteArrayOutputStream json = new ByteArrayOutputStream();
        ByteArrayOutputStream binary = new ByteArrayOutputStream();
        codec.writeJson(set, json);
        codec.writeBinary(set, binary);
        for (ByteArrayOutputStream saved : List.of(json, binary)) {
            if (!codec.readSet(new ByteArrayInputStream(saved.toByteArray())).equals(set)) {
                throw new AssertionError("changed: " + set);
            }
        }
        return true;
    }

    private static boolean loadTrack(byte[] file) throws IOException {
        Track track;
        try {
            track = TRACKS.read(new ByteArrayInputStream(file));
        } catch (RecordingFormatException refused) {
            return false;
        }
        ByteArrayOutputStream json = new ByteArrayOutputStream();
        ByteArrayOutputStream binary = new ByteArrayOutputStream();
        TRACKS.writeJson(track, json);
        TRACKS.writeBinary(track, binary);
        for (ByteArrayOutputStream saved : List.of(json, binary)) {
            if (!TrackCodec.builder()
                    .build()
                    .read(new ByteArrayInputStream(saved.toByteArray()))
                    .equals(track)) {
                throw new AssertionError("changed: " + track);
            }
        }
        return true;
    }

    private static boolean loadRecording(byte[] file) throws IOException {
        Recording<Object> recording;
        try {
            CODEC.readHeader(new ByteArrayInputStream(file));
            recording = CODEC.recover(new ByteArrayInputStream(file));
        } catch (RecordingFormatException refused) {
            return false;
        }
        showStates(recording);
        for (Format format : Format.values()) {
            if (!format.roundTrip(UNLIMITED, recording).equals(recording)) {
                throw new AssertionError("changed by " + format + ": " + recording);
            }
        }
        return true;
    }

    static List<byte[]> seeds() throws IOException {
        Samples.Scalars flat = new Samples.Scalars(true, (byte) 1, (short) 2, 3, 4, 5, 6, Samples.Gear.LOW);
        Samples.Mixed mixed = new Samples.Mixed(true, (byte) 1, (short) 2, 3, 4, 5, 6, Samples.Gear.LOW, "7");
        List<byte[]> seeds = new ArrayList<>();
        for (Recording<Object> recording : List.of(Samples.golden(), Samples.of(flat, flat, mixed, flat, flat, flat))) {
            seeds.add(Format.JSON.write(recording));
            seeds.add(Format.BINARY.write(recording));
            seeds.add(unpack(Format.BINARY.write(recording), 0));
        }
        seeds.add(unpack(Samples.resource("journal-v1.retick"), 0));
        seeds.add(unpack(Samples.resource("track-v1.retick"), 1));
        seeds.add(Samples.resource("track-v1.json"));
        seeds.add(unpack(Samples.resource("track-v2.retick"), 1));
        seeds.add(unpack(Samples.resource("track-set-v1.retick"), 2));
        seeds.add(Samples.resource("track-set-v1.json"));
        seeds.add(Samples.resource("history-v1.json"));
        seeds.add(unpack(Samples.resource("history-journal-merged-v1.retick"), 4));
        seeds.add(unpack(JOURNALS.sample(), 3));
        seeds.add(HistoryFileTest.sample());
        seeds.add(Samples.resource("bindings-v2.json"));
        seeds.add(Samples.resource("terrain-v2.json"));
        seeds.add(unpack(Samples.resource("terrain-journal-v2.retick"), 0));
        Recording<Object> keyed = Samples.of(new Keyed(Map.of(new Samples.Point(1, 2), 3L), Map.of(0.5f, "\uD83D")));
        MutableRecording<Object> second = FrozenRecording.of(keyed).contents().copy();
        second.setStateLayout(2);
        seeds.add(Format.JSON.write(UNLIMITED, second.freeze(Samples.INFO, 1, null, true)));
        seeds.add(unpack(Format.BINARY.write(UNLIMITED, second.freeze(Samples.INFO, 1, null, true)), 0));
        seeds.add(new String(seeds.get(3), StandardCharsets.UTF_8).getBytes(StandardCharsets.UTF_16));
        seeds.add(Format.JSON.write(UNLIMITED, DirectFormTest.marches()));
        seeds.add(unpack(Format.BINARY.write(UNLIMITED, DirectFormTest.marches()), 0));
        seeds.add(Format.JSON.write(AnswerFilesTest.sample()));
        seeds.add(unpack(Format.BINARY.write(AnswerFilesTest.sample()), 0));
        seeds.addAll(capturedSeeds());
        for (Snapshot snapshot : Saves.samples()) {
            seeds.add(Saves.json(snapshot).getBytes(StandardCharsets.UTF_8));
            seeds.add(unpack(Saves.binary(snapshot), KINDS.indexOf(BinarySnapshotWriter.KIND)));
        }
        return seeds;
    }

    /** A recording with a schema in both formats, and a journal that adds to its schema. */
    private static List<byte[]> capturedSeeds() throws IOException {
        Recorder<Object> recorder = new Zoo().record();
        ByteArrayOutputStream journal = new ByteArrayOutputStream();
        UNLIMITED.journal(recorder, journal);
        Zoo.play(recorder, 8);
        Recording<Object> whole = recorder.stop();
        return List.of(
                Format.JSON.write(UNLIMITED, whole),
                unpack(Format.BINARY.write(UNLIMITED, whole), 0),
                unpack(journal.toByteArray(), 0));
    }

    /** Each state has its values, or is refused as bad input. */
    private static void showStates(Recording<Object> recording) {
        RecordedStates states = new RecordedStates(FrozenRecording.of(recording).contents());
        for (long tick : states.ticks()) {
            Snapshot state;
            try {
                state = states.at(tick);
            } catch (BadInput refused) {
                continue;
            }
            state.values();
        }
    }

    private static RecordingCodec.Builder<Object> codec() {
        return Samples.builder()
                .command("march", DirectFormTest.March.class)
                .command("mix", Mix.class)
                .command("dig", Dig.class)
                .command("storm", Storm.class)
                .command("admit", Zoo.Admit.class)
                .command("keyed", Keyed.class)
                .defaultValue("mix", "added", true)
                .defaultValue("mixed", "text", "none")
                .renamed("t", "turn");
    }

    private static byte[] pack(byte[] input) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (ChunkWriter chunks = new ChunkWriter(file, KINDS.get(input[0]), new Budget(ReadLimits.defaults()))) {
            for (ByteBuffer in = ByteBuffer.wrap(input).position(1); in.remaining() >= 3; ) {
                String type = TYPES.get(Math.floorMod(in.get(), TYPES.size()));
                int length = Math.min(in.getChar(), in.remaining());
                chunks.begin().raw(input, in.position(), length);
                chunks.finish(type);
                in.position(in.position() + length);
            }
        }
        return file.toByteArray();
    }

    private static byte[] unpack(byte[] file, int kind) throws IOException {
        return ChunkReader.read(RewindableInput.of(new ByteArrayInputStream(file), LIMITS), KINDS.get(kind), chunks -> {
            ByteBuffer out = ByteBuffer.allocate(1 << 16).put((byte) kind);
            for (String type = ""; !type.equals("DONE"); ) {
                try {
                    type = chunks.next(TYPES.toArray(new String[0]));
                } catch (BadInput end) {
                    // Only the journal of a history has no end mark.
                    if (kind < KINDS.indexOf(HISTORY_JOURNAL)) {
                        throw end;
                    }
                    break;
                }
                byte[] contents = chunks.contents().rest();
                out.put((byte) TYPES.indexOf(type))
                        .putChar((char) contents.length)
                        .put(contents);
            }
            return Arrays.copyOf(out.array(), out.position());
        });
    }
}
