package io.github.retick.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.replay.Recorder;
import io.github.retick.replay.Recording;
import io.github.retick.replay.Replayer;
import io.github.retick.replay.internal.FrozenRecording;
import io.github.retick.replay.internal.MutableRecording;
import io.github.retick.sim.Simulation;
import io.github.retick.state.Capture;
import io.github.retick.state.Restorable;
import io.github.retick.state.Snapshot;
import io.github.retick.state.internal.types.StateSchema;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RecordingSchemaTest {
    private static final RecordingCodec<Object> CODEC = Zoo.codec().build();

    @TempDir
    Path folder;

    private static Recording<Object> played(int ticks) {
        return Zoo.play(new Zoo().record(), ticks);
    }

    private static StateSchema schemaOf(Recording<?> recording) {
        return FrozenRecording.of(recording).contents().schema();
    }

    private static Recording<Object> withSchema(Recording<Object> recording, StateSchema schema) {
        FrozenRecording<Object> frozen = FrozenRecording.of(recording);
        MutableRecording<Object> contents = frozen.contents().copy();
        contents.setSchema(schema);
        return contents.freeze(frozen.info(), frozen.endTick(), frozen.finalChecksum(), frozen.isComplete());
    }

    private static int count(String part, byte[] file) {
        return new String(file, ISO_8859_1).split(part, -1).length - 1;
    }

    private RecordingFile open(byte[] file) throws IOException {
        return RecordingFile.read(Files.write(Files.createTempFile(folder, "", ""), file));
    }

    @ParameterizedTest
    @EnumSource(Format.class)
    void aRecordingAndItsClipKeepTheSchema(Format format) throws IOException {
        Recorder<Object> recorder = new Zoo().record();
        Recording<Object> whole = Zoo.play(recorder, 20);

        assertFalse(schemaOf(whole).named(Zoo.Parrot.class.getName()).isEmpty());
        assertEquals(schemaOf(whole), schemaOf(format.roundTrip(CODEC, whole)));
        assertEquals(schemaOf(whole), schemaOf(format.roundTrip(CODEC, recorder.clip(3, 9))));
        ByteArrayOutputStream json = new ByteArrayOutputStream();
        open(format.write(CODEC, whole)).writeJson(json);
        assertEquals(schemaOf(whole), schemaOf(Samples.read(CODEC, json.toByteArray())));
    }

    @ParameterizedTest
    @EnumSource(Format.class)
    void itIsStoredOnceHoweverManySeekPointsThereAre(Format format) throws IOException {
        List<Integer> added = new ArrayList<>();
        for (Recording<Object> recording : List.of(played(12), played(600))) {
            added.add(format.write(CODEC, recording).length
                    - format.write(CODEC, withSchema(recording, StateSchema.NONE)).length);
        }

        assertTrue(added.get(0) > 0);
        assertEquals(added.get(0), added.get(1));
    }

    @Test
    void thirtyClassesAddLessThanTwoKilobytes() throws Exception {
        String[] words =
                ("health armour speed target owner level range damage cooldown ammo weight price colour angle radius timer"
                                + " charge morale stamina shield depth height width score bonus phase count limit offset growth")
                        .split(" ");
        String[] types = {"int", "float", "long", "boolean", "double", "String", "java.util.List<String>", "int[]"};
        Random random = new Random(1);
        StringBuilder source = new StringBuilder("package com.studio.game; class Game {");
        for (String word : words) {
            source.append("public static class Unit_").append(word).append(" {");
            for (int field : random.ints(0, 900).distinct().limit(6).toArray()) {
                source.append(
                        types[random.nextInt(types.length)] + " " + words[field / 30] + "_" + words[field % 30] + ";");
            }
            source.append('}');
        }
        ClassLoader loader = Compiled.load(source + "}");
        List<Object> units = new ArrayList<>();
        for (String word : words) {
            units.add(loader.loadClass("com.studio.game.Game$Unit_" + word)
                    .getConstructor()
                    .newInstance());
        }
        Capture state = Capture.builder(units).allow("com.studio.game").build();
        Recording<Object> recording = Recorder.start(
                        new Simulation<Object>() {
                            @Override
                            public Restorable state() {
                                return state;
                            }

                            @Override
                            public Object target(int player) {
                                return units;
                            }

                            @Override
                            public void step(long tick) {}
                        },
                        Samples.INFO)
                .stop();

        int added = Format.BINARY.write(CODEC, recording).length
                - Format.BINARY.write(CODEC, withSchema(recording, StateSchema.NONE)).length;

        assertTrue(schemaOf(recording).types().size() >= 30);
        assertTrue(added > 0 && added < 2000, added + " bytes");
    }

    @Test
    void aFileWithNoCaptureHasNoSchema() throws IOException {
        assertEquals(0, count("SCHM", Format.BINARY.write(Samples.golden())));
        assertEquals(0, count("schema", Format.JSON.write(Samples.golden())));
    }

    @ParameterizedTest
    @EnumSource(Format.class)
    void aFileThatIsCutAnywhereIsRecoveredWithItsSchemaOrNotAtAll(Format format) throws IOException {
        Recording<Object> whole = played(8);
        byte[] file = format.write(CODEC, whole);

        List<Recording<Object>> parts = recoverEveryCut(file);

        assertTrue(parts.size() > 100);
        parts.forEach(part -> assertEquals(schemaOf(whole), schemaOf(part)));
    }

    private static List<Recording<Object>> recoverEveryCut(byte[] file) throws IOException {
        List<Recording<Object>> parts = new ArrayList<>();
        for (int length = 0; length <= file.length; length++) {
            try {
                parts.add(CODEC.recover(new ByteArrayInputStream(file, 0, length)));
            } catch (RecordingFormatException beforeTheState) {
                assertEquals(List.of(), parts, beforeTheState::getMessage);
            }
        }
        return parts;
    }

    /** A move admits a kind, steps, rewinds, or sets a maximum length. */
    @Property(tries = 12, seed = "24")
    void aJournalThatIsCutAnywhereHasAllThatItsStatesAndChecksumsUse(
            @ForAll @Size(min = 10, max = 24) List<@IntRange(max = 15) Integer> moves,
            @ForAll @IntRange(min = 1, max = 3) int flushInterval)
            throws IOException {
        Recorder<Object> recorder = new Zoo().record();
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        CODEC.journal(recorder, file).setFlushInterval(flushInterval);
        for (int move : moves) {
            if (move < Zoo.KINDS) {
                recorder.execute(new Zoo.Admit(move));
            } else if (move == 6) {
                recorder.rewindTo(Math.max(recorder.startTick(), recorder.tick() - 2));
            } else if (move == 7) {
                recorder.setMaxLength(3);
            } else {
                recorder.step();
            }
        }
        recorder.execute(new Zoo.Admit(moves.size() % Zoo.KINDS));
        recorder.stop();

        Recording<Object> previous = null;
        for (Recording<Object> part : recoverEveryCut(file.toByteArray())) {
            if (!part.equals(previous)) {
                assertHasAllItUses(part);
            }
            previous = part;
        }
        assertTrue(previous.isComplete());
    }

    /** Every tick has a checksum, and a complete recording has one of its very end. */
    private static void assertHasAllItUses(Recording<Object> recording) {
        Zoo zoo = new Zoo();
        Replayer<Object> replayer = Replayer.open(recording, zoo);
        for (long tick = recording.startTick();
                tick <= recording.endTick() + (recording.isComplete() ? 1 : 0);
                tick++) {
            replayer.seek(tick);
            StateSchema used = Snapshot.of(zoo.state()).named().schema();
            assertTrue(schemaOf(recording).types().containsAll(used.types()), "at tick " + tick);
            assertTrue(schemaOf(recording).constants().containsAll(used.constants()), "at tick " + tick);
        }
    }

    @Test
    void aJournalWritesEachEntryOnceAndIsCompactedToOneChunk() throws IOException {
        Recorder<Object> recorder = new Zoo().record();
        Path path = folder.resolve("journal");
        ByteArrayOutputStream stream = new ByteArrayOutputStream();
        CODEC.journal(recorder, path);
        CODEC.journal(recorder, stream);
        Zoo.play(recorder, 60);
        Recording<Object> whole = recorder.stop();

        assertTrue(count("SCHM", stream.toByteArray()) > 1);
        assertEquals(schemaOf(whole), schemaOf(Samples.read(CODEC, stream.toByteArray())));
        assertEquals(1, count("SCHM", Files.readAllBytes(path)));
        assertEquals(schemaOf(whole), schemaOf(CODEC.read(path)));
        assertEquals(
                60,
                CODEC.readHeader(new ByteArrayInputStream(stream.toByteArray())).endTick());
    }

    @Test
    void aJournalOfThousandsOfAdditionsIsWithinTheDefaultLimits() throws IOException {
        Forgery journal = new Forgery();
        for (int i = 0; i < 5000; i++) {
            journal.chunk("SCHM", 1, "Card" + i, 0, 0, 0);
        }

        assertEquals(5000, schemaOf(Samples.read(CODEC, journal.done())).types().size());
    }

    @Test
    void aHostileSchemaIsAFormatError() throws IOException {
        Forgery versions = new Forgery();
        for (int i = 0; i < 1001; i++) {
            versions.chunk("SCHM", 1, "Card", 0, 1, "field" + i, "int", 0);
        }
        String json = Samples.json(CODEC, played(2));
        Map<byte[], String> causes = Map.of(
                versions.done(), "versions of one type",
                new Forgery().chunk("SCHM", 1, "Card", 2, 0, 0).done(), "no capture has a type like",
                new Forgery().chunk("SCHM", 1L << 40).done(), "",
                new Forgery().chunk("SCHM", 0, 0, 9).done(), "",
                json.replace("\"schema\": [", "\"schema\": [{\"type\":\"A\",\"traits\":7},")
                                .getBytes(UTF_8),
                        "no capture has a type like",
                json.replace("\"version\": 3", "\"version\": 2").getBytes(UTF_8), "schema");

        causes.forEach((file, cause) -> Samples.assertSays(
                assertThrows(RecordingFormatException.class, () -> CODEC.recover(new ByteArrayInputStream(file))),
                cause));
    }

    @ParameterizedTest
    @EnumSource(Format.class)
    void aSchemaCountsAgainstTheLimitsOfAReadAndOfASave(Format format) throws IOException {
        RecordingCodec<Object> strict = Zoo.codec()
                .limits(ReadLimits.defaults().withMaxStringLength(24))
                .build();
        Recording<Object> recording = played(4);
        byte[] file = format.write(CODEC, recording);

        assertEquals(recording, format.roundTrip(strict, withSchema(recording, StateSchema.NONE)));
        Samples.assertSays(
                assertThrows(RecordingFormatException.class, () -> Samples.read(strict, file)), "withMaxStringLength");
        Samples.assertSays(
                assertThrows(IllegalArgumentException.class, () -> format.write(strict, recording)),
                "withMaxStringLength");
    }

    @ParameterizedTest
    @EnumSource(Format.class)
    void aFileGivesItsStatesWithTheNamesOfTheirValues(Format format) throws IOException {
        Zoo zoo = new Zoo();
        RecordingFile file = open(format.write(CODEC, Zoo.play(zoo.record(), 8)));

        assertEquals(List.of(0L, 2L, 4L, 6L, 8L), file.stateTicks());
        assertEquals("0", file.state(0).values().get("visitors"));
        assertEquals("3", file.state(2).values().get("animals[0].roars"));
        assertEquals(Snapshot.of(zoo.state()).values(), file.state(8).values());
        assertTrue(file.state(2).diff(file.state(4)).contains("visitors: 2, then 4"));
        Zoo other = new Zoo();
        file.state(4).restore(other.state());
        assertEquals(List.of(new Zoo.Parrot("hello")), other.animals);
    }

    @Test
    void aTickWithNoStateIsToldThoseThatHaveOne() throws IOException {
        RecordingFile few = open(Format.BINARY.write(CODEC, played(4)));
        RecordingFile many = open(Format.BINARY.write(CODEC, played(200)));

        Samples.assertSays(assertThrows(IllegalArgumentException.class, () -> few.state(3)), "tick 3", "ticks 0, 2, 4");
        Samples.assertSays(
                assertThrows(IllegalArgumentException.class, () -> many.state(101)),
                "101, from tick 0 to 200",
                "100, 102");
    }

    @Test
    void aStateThatHasNoSchemaOrAnotherIsAFormatError() throws IOException {
        RecordingFile old = open(Samples.resource("golden/caravan-captured-v2.json"));
        RecordingFile bare = open(Format.JSON.write(CODEC, withSchema(played(4), StateSchema.NONE)));
        RecordingFile other = open(Format.JSON.write(CODEC, withSchema(played(4), schemaOf(played(0)))));

        Samples.assertSays(
                assertThrows(
                        RecordingFormatException.class,
                        () -> old.state(old.stateTicks().get(0))),
                "0.2.0",
                "Recorder.rewrite");
        Samples.assertSays(assertThrows(RecordingFormatException.class, () -> bare.state(0)), "schema is missing");
        Samples.assertSays(assertThrows(RecordingFormatException.class, () -> other.state(2)), "tick 2", "Lion");
    }
}
