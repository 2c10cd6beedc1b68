package io.github.retick.format.golden;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.format.RecordingCodec;
import io.github.retick.replay.Recording;
import io.github.retick.replay.Replayer;
import io.github.retick.replay.Verdict;
import io.github.retick.undo.Invoker;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Retick 0.2.0 wrote these files of a captured game. They must open and verify for ever, so never change them. */
class HarbourGoldenTest {
    private static final String AT_THE_END = "5 boats at 1198, tea 16, toll 24";

    private static InputStream golden(String name) {
        return HarbourGoldenTest.class.getResourceAsStream(name);
    }

    @ParameterizedTest
    @CsvSource({
        "harbour-v2.json, 0, 13",
        "harbour-v2.retick, 0, 13",
        "harbour-journal-v2.retick, 0, 13",
        "harbour-clip-v2.json, 90, 6",
        "harbour-clip-v2.retick, 90, 6"
    })
    void aCapturedRecordingVerifiesAndSeeks(String name, long start, long commands) throws IOException {
        Recording<Harbour> recording = Harbour.CODEC.read(golden(name));
        Harbour played = new Harbour();
        Harbour sought = new Harbour();

        assertEquals(Verdict.VERIFIED, Replayer.open(recording, played).playToEnd());
        Replayer<Harbour> seeker = Replayer.open(recording, sought);
        seeker.seek(160);
        seeker.playToEnd();

        assertEquals(List.of(AT_THE_END, AT_THE_END), List.of(played.summary(), sought.summary()));
        assertEquals(List.of(start, commands), List.of(recording.startTick(), recording.commandCount()));
        assertEquals(List.of(new Recording.Marker("storm", 110)), recording.markers());
    }

    @ParameterizedTest
    @ValueSource(strings = {"harbour-upgraded-v2.json", "harbour-upgraded-v2.retick"})
    void aRecordingThatWasSavedAfterAnUpgradeVerifies(String name) throws IOException {
        RecordingCodec<Harbour> second = Harbour.commands().game("harbour", "2").build();
        Harbour played = new Harbour();

        assertEquals(
                Verdict.VERIFIED,
                Replayer.open(second.read(golden(name)), played).playToEnd());
        assertEquals(AT_THE_END, played.summary());
    }

    @Test
    void theJournalOfAKilledGameGivesItsWholeTicks() throws IOException {
        Recording<Harbour> recording = Harbour.CODEC.recover(golden("harbour-killed-v2.retick"));
        Harbour played = new Harbour();

        assertEquals(Verdict.INCOMPLETE, Replayer.open(recording, played).playToEnd());
        assertEquals(150, recording.length());
        assertEquals("4 boats at 724, tea 12, toll 18", played.summary());
    }

    @Test
    void aHistoryThatNamesNoDocumentLoads() throws IOException {
        Harbour harbour = new Harbour();
        harbour.toll = 8;
        Invoker<Harbour> invoker = new Invoker<>(harbour);

        Harbour.CODEC.readHistory(golden("harbour-history-v1.json"), invoker, "");

        assertHasTheThreeTolls(invoker, harbour);
    }

    @Test
    void aJournalThatNamesNoDocumentIsRecovered(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("edits");
        Files.copy(golden("harbour-history-journal-v1.retick"), file);
        Harbour harbour = new Harbour();
        Invoker<Harbour> invoker = new Invoker<>(harbour);

        Harbour.CODEC.journalHistory(invoker, file, "").close();

        assertHasTheThreeTolls(invoker, harbour);
    }

    private static void assertHasTheThreeTolls(Invoker<Harbour> invoker, Harbour harbour) {
        assertEquals(List.of(8, 2, 0), List.of(harbour.toll, invoker.position(), invoker.savedPosition()));
        assertTrue(invoker.redo());
        assertEquals(9, harbour.toll);
        invoker.jumpTo(1);
        assertEquals(List.of(5, "Five"), List.of(harbour.toll, invoker.undoLabel()));
    }
}
