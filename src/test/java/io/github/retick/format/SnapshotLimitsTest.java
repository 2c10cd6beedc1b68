package io.github.retick.format;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.retick.ChildJvm;
import io.github.retick.format.internal.Budget;
import io.github.retick.format.internal.ByteSink;
import io.github.retick.format.internal.ChunkWriter;
import io.github.retick.format.internal.schema.BinarySchema;
import io.github.retick.format.internal.snapshot.BinarySnapshotWriter;
import io.github.retick.state.Snapshot;
import io.github.retick.state.internal.types.StateSchema;
import io.github.retick.state.internal.types.TypeSchema;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

class SnapshotLimitsTest {
    /** Reads hostile files in a small heap, and prints why each is refused. */
    static final class Bombs {
        private static final String START = "{\"kind\":\"retick-snapshot\",\"version\":1,";
        private static final Consumer<ByteSink> NO_SCHEMA =
                out -> out.unsigned(0).unsigned(0);

        public static void main(String[] args) throws IOException {
            refuse("column", binary(NO_SCHEMA, out -> runs(out.unsigned(0).unsigned(2), 1 << 28, 0)));
            refuse("fields", binary(NO_SCHEMA, out -> {
                out.unsigned(1).unsigned(12).string("a").string("A").unsigned(4);
                runs(out, 4_000_000, 1).unsigned(0).unsigned(0).unsigned(0);
            }));
            refuse("parts", binary(NO_SCHEMA, out -> {
                out.unsigned(1).unsigned(14).string("a").unsigned(4);
                runs(runs(out, 100_000, 1).unsigned(0), 100_000, 0).unsigned(0);
            }));
            refuse("array", binary(NO_SCHEMA, out -> {
                out.unsigned(1).unsigned(7).string("a").unsigned(4);
                runs(runs(out, 1, 1).unsigned(0), 1, 1 << 27).unsigned(0);
            }));
            TypeSchema.Member root = new TypeSchema.Member("", "Link", TypeSchema.Role.CONTENT);
            StateSchema chain = new StateSchema(List.of(type("Capture2", root), type("Link", root)), List.of());
            refuse("objects", binary(out -> BinarySchema.write(out, chain, StateSchema.NONE), out -> {
                out.unsigned(1).unsigned(13).string("").unsigned(12);
                runs(out, 1, 1)
                        .unsigned(2_000_000)
                        .unsigned(1)
                        .unsigned(2)
                        .unsigned(1)
                        .unsigned(1_999_999)
                        .signed(0)
                        .signed(1);
                runs(out.unsigned(0).unsigned(0), 1, -1).unsigned(0).unsigned(0).unsigned(0);
                runs(out, 2_000_000, -1).unsigned(0).unsigned(0).unsigned(0);
            }));
            refuse("types", binary(out -> repeat(out.unsigned(4_000_000), 3 * 4_000_000 + 1), out -> {}));
            refuse("versions", binary(out -> repeat(out.unsigned(2000), 3 * 2000 + 1), out -> {}));
            refuse("nesting", json("\"state\":", "["));
            refuse("values", json("\"state\":[", "0,"));
            refuse("string", json("\"state\":\"", "aaaaaaaa"));
            refuse("layouts", json("\"layouts\":[", "[],"));
            refuse("slots", json("\"schema\":[{\"type\":\"\",\"fields\":[", "[\"\",\"\"],"));
            String town = Saves.json(Saves.samples().get(0));
            String sparse = "{\"@type\":\"HashMap\",\"buckets\":1073741824,\"@value\":{}},";
            refuse(
                    "buckets",
                    town.replace("\"marks\": []", "\"marks\": [" + sparse.repeat(9) + "null]")
                            .getBytes(StandardCharsets.UTF_8));
        }

        private static TypeSchema type(String name, TypeSchema.Member member) {
            return new TypeSchema(name, 0, TypeSchema.Form.OBJECT, name, 0, "", List.of(member), "");
        }

        /** A column of one value. */
        private static ByteSink runs(ByteSink out, int length, long value) {
            return out.unsigned(length).unsigned(1).unsigned(1).unsigned(length).signed(value);
        }

        private static void repeat(ByteSink out, int zeros) {
            out.raw(new byte[zeros], 0, zeros);
        }

        private static byte[] binary(Consumer<ByteSink> schema, Consumer<ByteSink> state) throws IOException {
            ByteArrayOutputStream file = new ByteArrayOutputStream();
            try (ChunkWriter chunks =
                    new ChunkWriter(file, BinarySnapshotWriter.KIND, new Budget(ReadLimits.defaults()))) {
                schema.accept(chunks.begin());
                chunks.finish("HEAD");
                state.accept(chunks.begin());
                chunks.finish("STAT");
            }
            return file.toByteArray();
        }

        private static byte[] json(String start, String repeated) throws IOException {
            ByteArrayOutputStream file = new ByteArrayOutputStream();
            try (GZIPOutputStream out = new GZIPOutputStream(file)) {
                out.write((START + start).getBytes(StandardCharsets.UTF_8));
                byte[] many = repeated.repeat(100_000).getBytes(StandardCharsets.UTF_8);
                for (int i = 0; i < 60; i++) {
                    out.write(many);
                }
            }
            return file.toByteArray();
        }

        private static void refuse(String name, byte[] file) {
            String message = assertThrows(RecordingFormatException.class, () -> Saves.read(file))
                    .getMessage();
            Matcher reason = Pattern.compile("withMax\\w+|versions of one type").matcher(message);
            System.out.println(name + ": " + (reason.find() ? reason.group() : message));
        }
    }

    @Test
    void hostileFilesAreRefusedInASmallHeap() throws Exception {
        assertEquals(
                List.of(
                        "column: withMaxMemory",
                        "fields: withMaxMemory",
                        "parts: withMaxNesting",
                        "array: withMaxMemory",
                        "objects: withMaxMemory",
                        "types: withMaxMemory",
                        "versions: versions of one type",
                        "nesting: withMaxNesting",
                        "values: withMaxMemory",
                        "string: withMaxStringLength",
                        "layouts: withMaxMemory",
                        "slots: withMaxMemory",
                        "buckets: withMaxMemory"),
                ChildJvm.output(ChildJvm.start(Bombs.class, "-Xmx256m")).lines().toList());
    }

    @Test
    void aFileThatIsCutAnywhereIsRefused() throws IOException {
        Snapshot saved = Snapshot.of(Saves.Match.sample());
        for (byte[] file : List.of(Saves.binary(saved), Saves.asATool(Saves.json(saved)))) {
            for (int length = 0; length < file.length; length++) {
                byte[] cut = Arrays.copyOf(file, length);
                assertThrows(RecordingFormatException.class, () -> Saves.read(cut));
            }
        }
    }

    @Test
    void aBinaryFileWithAFlippedBitIsRefused() throws IOException {
        byte[] file = Saves.binary(Snapshot.of(Saves.Match.sample()));
        for (int at = 0; at < file.length; at++) {
            byte[] flipped = file.clone();
            flipped[at] ^= (byte) (1 << (at % 8));
            assertThrows(RecordingFormatException.class, () -> Saves.read(flipped));
        }
    }
}
