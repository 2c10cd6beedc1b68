package io.github.retick.format;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.format.Saves.Match;
import io.github.retick.state.Capture;
import io.github.retick.state.Restorable;
import io.github.retick.state.Snapshot;
import io.github.retick.state.StateCodec;
import io.github.retick.state.StateReader;
import io.github.retick.state.StateWriter;
import io.github.retick.state.internal.report.NamedState;
import io.github.retick.state.internal.types.StateSchema;
import io.github.retick.state.internal.types.TypeSchema;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SnapshotCodecTest {
    static final class Link {
        int number;
        Link next;
        Link previous;
    }

    static final class Season {
        final Match match;

        Season(Match match) {
            this.match = match;
        }
    }

    @TempDir
    Path folder;

    @Test
    void aSaveComesBackFromAPathInEitherForm() throws IOException {
        Snapshot saved = Snapshot.of(Match.sample());
        Saves.CODEC.writeBinary(saved, folder.resolve("a"));
        Saves.CODEC.writeJson(saved, folder.resolve("b"));
        for (String name : List.of("a", "b")) {
            Snapshot read = Saves.CODEC.read(folder.resolve(name));
            assertEquals(saved, read);
            assertEquals(saved.values(), read.values());
            assertEquals("FIGHTING", read.values().get("job"));

            Match match = new Match();
            read.restore(match);
            assertEquals(saved, Snapshot.of(match));
            match.town.units.get(1).hp--;
            assertEquals(List.of("town.units[1].hp: 25, then 24"), read.diff(Snapshot.of(match)));
        }
    }

    @Test
    void aCaptureInAWrittenPartInACaptureKeepsItsNames() throws IOException {
        Season season = new Season(Match.sample());
        Snapshot saved = Snapshot.of(Capture.of(season));
        for (Snapshot read : bothWays(saved)) {
            assertEquals(saved.values(), read.values());
            assertEquals("25", read.values().get("match.town.units[1].hp"));
            Season other = new Season(new Match());
            read.restore(Capture.of(other));
            assertEquals(saved, Snapshot.of(Capture.of(other)));
        }
    }

    @Test
    void aSnapshotThatWasReadIsWrittenAsTheSameFile() throws IOException {
        for (Snapshot saved : Saves.samples()) {
            for (Snapshot read : bothWays(saved)) {
                assertEquals(Saves.json(saved), Saves.json(read));
                assertArrayEquals(Saves.binary(saved), Saves.binary(read));
            }
        }
    }

    @Test
    void playersTextIsNotEscaped() throws IOException {
        String text = "ë" + "\uD83D\uDE00".repeat(10_000);
        Snapshot saved = Snapshot.of(writing(out -> out.writeString("chat", text)));
        assertTrue(Saves.json(saved).contains("\"chat\": \"" + text + '"'));
        assertEquals(saved, Saves.read(Saves.json(saved)));
    }

    @Test
    void aStateThatWritesNothingIsSaved() throws IOException {
        Snapshot saved = Snapshot.of(writing(out -> {}));
        assertEquals(List.of(saved, saved), bothWays(saved));
    }

    @Test
    void partsOfAnyIndexesAndOrderKeepTheirNames() throws IOException {
        Snapshot saved = Snapshot.of(writing(out -> {
            out.writeCount("size", 2);
            for (int index : new int[] {0, 1, 7}) {
                out.write("a", index, index, StateCodec.ofInt());
                out.write("@layout", index, "half \uD83D", StateCodec.ofString());
            }
            out.write("none", List.of(), StateCodec.ofInt().list());
            out.write(
                    "nested",
                    List.of(List.of(), List.of(1, 2)),
                    StateCodec.ofInt().list().list());
            out.writeLongs("", new long[] {Long.MIN_VALUE, 1});
        }));
        for (Snapshot read : bothWays(saved)) {
            assertEquals(saved, read);
            assertEquals(saved.values(), read.values());
        }
    }

    @Test
    void aChainOfAHundredThousandObjectsIsNotNested() throws IOException {
        Link first = new Link();
        for (Link last = first; last.number < 100_000; last = last.next) {
            last.next = new Link();
            last.next.number = last.number + 1;
            last.next.previous = last;
        }
        Snapshot saved = Snapshot.of(Capture.of(first));
        SnapshotCodec shallow = SnapshotCodec.builder()
                .limits(ReadLimits.defaults().withMaxNesting(24))
                .build();
        shallow.writeJson(saved, folder.resolve("a"));
        shallow.writeBinary(saved, folder.resolve("b"));
        assertEquals(saved, shallow.read(folder.resolve("a")));
        assertEquals(saved, shallow.read(folder.resolve("b")));
    }

    @Test
    void aSaveOverTheLimitsIsRefusedAndTheOldFileStays() throws IOException {
        Path path = Files.writeString(folder.resolve("save"), "old");
        Snapshot large = Snapshot.of(writing(out -> out.writeInts("zeros", new int[1 << 18])));
        SnapshotCodec small = SnapshotCodec.builder()
                .limits(ReadLimits.defaults().withMaxMemory(1 << 20))
                .build();
        assertTrue(assertThrows(IllegalArgumentException.class, () -> small.writeBinary(large, path))
                .getMessage()
                .contains("withMaxMemory"));
        assertThrows(IllegalArgumentException.class, () -> small.writeJson(large, path));
        assertThrows(IllegalArgumentException.class, () -> small.writeBinary(large, new ByteArrayOutputStream()));
        assertEquals("old", Files.readString(path));
    }

    @Test
    void anotherKindOfFileIsNamed() throws IOException {
        for (String name : List.of("track-v1.json", "track-v2.retick")) {
            String message = assertThrows(RecordingFormatException.class, () -> Saves.read(Samples.resource(name)))
                    .getMessage();
            assertTrue(message.endsWith("kind \"retick-track\", not \"retick-snapshot\""), message);
        }
        Snapshot saved = Saves.samples().get(0);
        for (byte[] file : List.of(Saves.binary(saved), Saves.asATool(Saves.json(saved)))) {
            String message = assertThrows(
                            RecordingFormatException.class,
                            () -> Samples.builder().build().read(new ByteArrayInputStream(file)))
                    .getMessage();
            assertTrue(message.contains("kind \"retick-snapshot\""), message);
        }
    }

    @Test
    void thirtyClassesAddUnderTwoKilobytes() throws IOException {
        List<String> words = List.of(
                ("health armour speed target owner position velocity cooldown damage range level name inventory gold"
                                + " timer state path facing radius mass score lives ammo reload team orders queue effects duration amount")
                        .split(" "));
        List<String> declared =
                List.of("int", "float", "long", "boolean", "java.lang.String", "java.util.List<com.game.world.Unit>");
        Random random = new Random(1);
        List<TypeSchema> types = new ArrayList<>();
        for (String word : words) {
            String name = "com.game.world." + word.toUpperCase(Locale.ROOT).charAt(0) + word.substring(1) + "System";
            List<TypeSchema.Member> members = Stream.generate(() -> new TypeSchema.Member(
                            words.get(random.nextInt(words.size())),
                            declared.get(random.nextInt(declared.size())),
                            TypeSchema.Role.CONTENT))
                    .limit(8)
                    .toList();
            types.add(new TypeSchema(name, random.nextInt(), TypeSchema.Form.OBJECT, name, 0, "", members, ""));
        }
        StateSchema schema = new StateSchema(types, List.of());
        byte[] file = Saves.binary(Snapshot.ofNamed(new NamedState(new int[0], List.of(), schema)));
        assertTrue(file.length < 2000, file.length + " bytes");
        assertEquals(schema, Saves.read(file).named().schema());
    }

    static Restorable writing(Consumer<StateWriter> writer) {
        return new Restorable() {
            @Override
            public void save(StateWriter out) {
                writer.accept(out);
            }

            @Override
            public void load(StateReader in) {
                throw new UnsupportedOperationException();
            }
        };
    }

    private static List<Snapshot> bothWays(Snapshot saved) throws IOException {
        return List.of(Saves.read(Saves.binary(saved)), Saves.read(Saves.json(saved)));
    }
}
