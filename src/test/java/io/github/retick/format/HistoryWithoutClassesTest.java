package io.github.retick.format;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.retick.command.ReversibleCommand;
import io.github.retick.undo.Invoker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HistoryWithoutClassesTest {
    record Add(int amount) implements ReversibleCommand<int[]> {
        @Override
        public Add perform(int[] total) {
            total[0] += amount;
            return new Add(-amount);
        }
    }

    private static final RecordingCodec<int[]> CODEC = RecordingCodec.<int[]>builder()
            .game("sums", "2")
            .command("add", Add.class)
            .build();

    @TempDir
    Path folder;

    private static HistoryFile.Command add(int amount) {
        return new HistoryFile.Command("add", "{\"amount\":" + amount + "}");
    }

    private static HistoryFile.Step step(int amount, int inverse) {
        return new HistoryFile.Step(null, List.of(new HistoryFile.Change(add(amount), add(inverse))));
    }

    /** Returns the journal as a crash would leave it, and writes the same history beside it. */
    @SuppressWarnings("try") // The journal works unseen.
    private byte[] edit() throws IOException {
        int[] total = {0};
        Invoker<int[]> invoker = new Invoker<>(total);
        try (Journal journal = CODEC.journalHistory(invoker, folder.resolve("journal"), () -> "sum " + total[0])) {
            invoker.execute(new Add(1));
            invoker.markSaved();
            invoker.execute(new Add(2));
            invoker.execute(new Add(3));
            invoker.undo();
            CODEC.writeHistory(invoker, folder.resolve("history"), "sum 1");
            return Files.readAllBytes(folder.resolve("journal"));
        }
    }

    private HistoryFile read(byte[] file) throws IOException {
        return HistoryFile.read(Files.write(folder.resolve("copy"), file));
    }

    @Test
    void aHistoryAndItsJournalShowTheSameSteps() throws IOException {
        HistoryFile journal = read(edit());
        HistoryFile history = HistoryFile.read(folder.resolve("history"));

        for (HistoryFile file : List.of(journal, history)) {
            assertEquals(List.of(step(1, -1), step(2, -2), step(3, 3)), file.steps());
            assertEquals(
                    List.of("sums", "2", "sum 1", 2, 1),
                    List.of(file.game(), file.rulesVersion(), file.document(), file.position(), file.savedPosition()));
        }
        assertEquals(List.of(true, false), List.of(journal.isJournal(), history.isJournal()));
        assertEquals(List.of(add(2), add(3), add(-3)), journal.unsavedCommands());
        assertEquals(List.of(), history.unsavedCommands());
    }

    @Test
    void aJournalThatIsCutAnywhereIsReadAsFarAsItIsWhole() throws IOException {
        byte[] whole = edit();
        List<Integer> positions = new ArrayList<>();
        for (int length = 0; length <= whole.length; length++) {
            try {
                int position = read(Arrays.copyOf(whole, length)).position();
                if (positions.isEmpty() || positions.get(positions.size() - 1) != position) {
                    positions.add(position);
                }
            } catch (RecordingFormatException beforeTheFirstSave) {
                assertEquals(List.of(), positions);
            }
        }

        assertEquals(List.of(1, 2, 3, 2), positions.subList(positions.size() - 4, positions.size()));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "history-v1.json",
                "history-journal-v1.retick",
                "history-journal-merged-v1.retick",
                "golden/harbour-history-v1.json",
                "golden/harbour-history-journal-v1.retick"
            })
    void theFilesOfEarlierReleasesAreRead(String name) throws IOException {
        HistoryFile file = read(Samples.resource(name));

        assertFalse(file.steps().isEmpty());
        assertEquals(name.contains("journal"), file.isJournal());
    }

    @Test
    void anotherKindOfFileOrOneOverALimitIsRefused() throws IOException {
        edit();

        Samples.assertSays(
                assertThrows(RecordingFormatException.class, () -> read(Samples.resource("recording-v1.json"))),
                "retick-recording");
        for (String name : List.of("history", "journal")) {
            Samples.assertSays(
                    assertThrows(
                            RecordingFormatException.class,
                            () -> HistoryFile.read(
                                    folder.resolve(name), ReadLimits.defaults().withMaxCommands(2))),
                    "withMaxCommands");
        }
    }
}
