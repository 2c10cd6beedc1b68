package io.github.retick.format;

import io.github.retick.format.internal.ChunkReader;
import io.github.retick.format.internal.ChunkWriter;
import io.github.retick.format.internal.Source;
import io.github.retick.format.internal.recording.Head;
import io.github.retick.replay.Recording;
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

/**
 * The target of {@code mvn -Pfuzz -Dquick test-compile exec:exec}. An input that starts with 0 is a list of chunks, each
 * a type, a length and the contents, which get valid CRCs and compression here so that the fuzzer reaches what lies
 * behind those. Any other input is a file.
 */
public final class ReaderFuzzer {
    private static final List<String> TYPES = List.of("HEAD", "STAT", "PLAY", "BACK", "DONE", "note");
    private static final ReadLimits LIMITS =
            ReadLimits.defaults().withMaxMemory(1 << 22).withMaxBytes(1 << 20).withMaxNesting(40);
    private static final RecordingCodec<Object> CODEC = codec().limits(LIMITS).build();
    private static final RecordingCodec<Object> UNLIMITED = codec().build();

    record Mix(int value, boolean added) implements Samples.Data {}

    private ReaderFuzzer() {}

    /** Jazzer calls this first, with the folder of the corpus. */
    public static void fuzzerInitialize(String[] args) throws IOException {
        Path corpus = Files.createDirectories(Path.of(args[0]));
        int number = 0;
        for (byte[] seed : seeds()) {
            Files.write(corpus.resolve("seed-" + number++), seed);
        }
    }

    /** Throws unless the input is refused as bad input, or gives a recording that both formats keep. */
    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        load(input);
    }

    /** Returns whether a recording came of it. */
    static boolean load(byte[] input) throws IOException {
        byte[] file = input.length > 0 && input[0] == 0 ? pack(input) : input;
        Recording<Object> recording;
        try {
            CODEC.readHeader(new ByteArrayInputStream(file));
            recording = CODEC.recover(new ByteArrayInputStream(file));
        } catch (RecordingFormatException refused) {
            return false;
        }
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
            seeds.add(unpack(Format.BINARY.write(recording)));
        }
        seeds.add(unpack(Samples.resource("journal-v1.retick")));
        seeds.add(new String(seeds.get(3), StandardCharsets.UTF_8).getBytes(StandardCharsets.UTF_16));
        return seeds;
    }

    private static RecordingCodec.Builder<Object> codec() {
        return Samples.builder()
                .command("mix", Mix.class)
                .defaultValue("mix", "added", true)
                .defaultValue("mixed", "text", "none")
                .renamed("t", "turn");
    }

    private static byte[] pack(byte[] input) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (ChunkWriter chunks = new ChunkWriter(file, Head.KIND)) {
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

    private static byte[] unpack(byte[] file) throws IOException {
        return ChunkReader.read(Source.of(new ByteArrayInputStream(file), LIMITS), Head.KIND, chunks -> {
            ByteBuffer out = ByteBuffer.allocate(1 << 16).put((byte) 0);
            for (String type = ""; !type.equals("DONE"); ) {
                type = chunks.next(TYPES.toArray(new String[0]));
                byte[] contents = chunks.contents().rest();
                out.put((byte) TYPES.indexOf(type))
                        .putChar((char) contents.length)
                        .put(contents);
            }
            return Arrays.copyOf(out.array(), out.position());
        });
    }
}
