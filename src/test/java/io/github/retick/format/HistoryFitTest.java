package io.github.retick.format;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;

import io.github.retick.command.ICommand;
import io.github.retick.command.Macro;
import io.github.retick.command.ReversibleCommand;
import io.github.retick.command.UndoableCommand;
import io.github.retick.undo.Invoker;
import io.github.retick.undo.Mergeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A history, or its journal, goes only with the document that it fits, and no command stops the journal. */
class HistoryFitTest {
    static class Level {
        final int[] tiles = new int[4];
        final List<Prop> props = new ArrayList<>(List.of(new Prop()));

        /** The level's file does not hold it. */
        int selected;
    }

    /** The content of a thread cannot be seen. */
    static final class OpaqueLevel extends Level {
        final Thread loader = Thread.currentThread();
    }

    static final class Prop {
        int x;
    }

    record Add(int cell, int by) implements UndoableCommand<Level> {
        @Override
        public void execute(Level level) {
            level.tiles[cell] += by;
        }

        @Override
        public void undo(Level level) {
            level.tiles[cell] -= by;
        }
    }

    record Put(int cell, int tile) implements ReversibleCommand<Level> {
        @Override
        public Put perform(Level level) {
            Put inverse = new Put(cell, level.tiles[cell]);
            level.tiles[cell] = tile;
            return inverse;
        }
    }

    /** Its inverse is a lambda. */
    record Flood(int tile) implements ReversibleCommand<Level> {
        @Override
        public ReversibleCommand<Level> perform(Level level) {
            int[] was = level.tiles.clone();
            Arrays.fill(level.tiles, tile);
            return same -> {
                System.arraycopy(was, 0, same.tiles, 0, was.length);
                return this;
            };
        }
    }

    /** Its inverse can be saved, and the inverse of that cannot. */
    record Prime() implements ReversibleCommand<Level> {
        @Override
        public Flood perform(Level level) {
            level.tiles[3] = 9;
            return new Flood(0);
        }
    }

    /** It merges into a class that is not registered. */
    record Nudge() implements Mergeable<Level>, UndoableCommand<Level> {
        @Override
        public void execute(Level level) {
            level.tiles[0]++;
        }

        @Override
        public void undo(Level level) {
            level.tiles[0]--;
        }

        @Override
        public ReversibleCommand<Level> mergeWith(ReversibleCommand<?> next) {
            return UndoableCommand.of(() -> {}, () -> {});
        }
    }

    record Bake(int cell) implements ICommand<Level> {
        @Override
        public void execute(Level level) {
            level.tiles[cell] *= 10;
        }
    }

    record Slide(Prop prop) implements UndoableCommand<Level> {
        @Override
        public void execute(Level level) {
            prop.x++;
        }

        @Override
        public void undo(Level level) {
            prop.x--;
        }
    }

    private static final RecordingCodec<Level> CODEC = RecordingCodec.<Level>builder()
            .command("add", Add.class)
            .command("put", Put.class)
            .command("flood", Flood.class)
            .command("prime", Prime.class)
            .command("nudge", Nudge.class)
            .command("bake", Bake.class)
            .command("slide", Slide.class)
            .build();

    private final Level level = new Level();
    private final Invoker<Level> invoker = new Invoker<>(level);
    private Path file;
    private Level opened;

    @BeforeEach
    void name(@TempDir Path folder) {
        file = folder.resolve("level.edits");
    }

    /** Loads a level from a file that has these tiles. */
    private Invoker<Level> open(int... tiles) {
        return open(new Level(), tiles);
    }

    private Invoker<Level> open(Level blank, int... tiles) {
        opened = blank;
        System.arraycopy(tiles, 0, opened.tiles, 0, tiles.length);
        return new Invoker<>(opened);
    }

    /** The journal as a crash would leave it. */
    private Path crashed() throws IOException {
        return Files.copy(file, file.resolveSibling("crashed"), StandardCopyOption.REPLACE_EXISTING);
    }

    /** The first two tiles, now and after each undo. */
    private String wayBack(Invoker<Level> editor) {
        StringJoiner seen = new StringJoiner(" ");
        do {
            seen.add(opened.tiles[0] + "," + opened.tiles[1]);
        } while (editor.undo());
        return seen.toString();
    }

    private void assertMisfit(Invoker<Level> editor, Executable load) {
        int[] before = opened.tiles.clone();
        assertThrows(RecordingFormatException.class, load);
        assertArrayEquals(before, opened.tiles);
        assertTrue(editor.history().isEmpty() && editor.isSaved());
    }

    private void assertRecoversAll(Journal journal) throws IOException {
        assertNull(journal.failure());
        Invoker<Level> next = open();
        CODEC.journalHistory(next, crashed()).close();
        assertArrayEquals(level.tiles, opened.tiles);
        assertEquals(invoker.history().toString(), next.history().toString());
        assertEquals(invoker.position(), next.position());
        journal.close();
    }

    @Test
    void withNoTextAHistoryGoesOnlyWithTheSameContent() throws IOException {
        invoker.execute(new Put(0, 1));
        invoker.markSaved();
        CODEC.writeHistory(invoker, file);

        Invoker<Level> other = open(7, 7);
        assertMisfit(other, () -> CODEC.readHistory(file, other));
        Invoker<Level> same = open(1);
        CODEC.readHistory(file, same);
        assertEquals("1,0 0,0", wayBack(same));
    }

    @Test
    void aDocumentThatHoldsItsInvokerOrIsAListHasAFingerprint() throws IOException {
        List<Object> list = new ArrayList<>(List.of(new Prop()));
        Invoker<List<Object>> editor = new Invoker<>(list);
        list.add(editor);
        RecordingCodec<List<Object>> codec =
                RecordingCodec.<List<Object>>builder().build();
        codec.writeHistory(editor, file);

        codec.readHistory(file, editor);
        ((Prop) list.get(0)).x++;
        assertThrows(RecordingFormatException.class, () -> codec.readHistory(file, editor));
    }

    @Test
    void whatHasNeitherTextNorFingerprintIsRefusedAtTheCall() throws IOException {
        Invoker<Level> editor = open(new OpaqueLevel());

        Samples.assertSays(
                assertThrows(IllegalStateException.class, () -> CODEC.writeHistory(editor, file)), "document text");
        assertThrows(IllegalStateException.class, () -> CODEC.journalHistory(editor, file));
        editor.execute(new Add(0, 1));
        Samples.assertSays(
                assertThrows(IllegalStateException.class, () -> CODEC.writeHistory(editor, file, "a")), "markSaved");
        assertEquals(List.of(), List.of(file.getParent().toFile().list()));
    }

    @Test
    void aTextLetsTheDocumentDifferInWhatItsFileDoesNotHold() throws IOException {
        level.selected = 3;
        invoker.execute(new Put(0, 1));
        invoker.markSaved();
        CODEC.writeHistory(invoker, file, "hash");

        Invoker<Level> next = open(1);
        CODEC.readHistory(file, next, "hash");
        assertEquals("1,0 0,0", wayBack(next));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "hash"})
    void afterQuittingWithoutSavingTheHistoryIsThatOfTheSavedDocument(String text) throws IOException {
        invoker.execute(new Put(0, 1));
        invoker.markSaved();
        CODEC.writeHistory(invoker, file, text);
        invoker.execute(new Add(1, 5));
        CODEC.writeHistory(invoker, file, text);

        Invoker<Level> saved = open(1);
        CODEC.readHistory(file, saved, text);
        assertTrue(saved.isSaved() && !saved.canRedo());
        assertEquals("1,0 0,0", wayBack(saved));

        Invoker<Level> autosaved = open(1, 5);
        CODEC.readHistory(file, autosaved, text);
        assertFalse(autosaved.isSaved());
        assertEquals("1,5 1,0 0,0", wayBack(autosaved));
    }

    @Test
    void stepsUndoneSinceTheSaveComeBackAsFarAsTheirUndoIsKnown() throws IOException {
        invoker.execute(new Put(0, 1));
        invoker.execute(new Put(0, 2));
        invoker.execute(new Add(1, 5));
        invoker.markSaved();
        invoker.jumpTo(1);
        CODEC.writeHistory(invoker, file, "hash");

        Invoker<Level> saved = open(2, 5);
        CODEC.readHistory(file, saved, "hash");
        assertTrue(saved.isSaved());
        assertEquals("2,5 2,0", wayBack(saved));
    }

    @Test
    void whereTheSavedDocumentCannotBeReachedItsHistoryIsRefused() throws IOException {
        invoker.execute(new Put(0, 1));
        invoker.markSaved();
        invoker.undo();
        invoker.execute(new Add(1, 5));
        CODEC.writeHistory(invoker, file, "hash");

        Invoker<Level> saved = open(1);
        assertMisfit(saved, () -> CODEC.readHistory(file, saved, "hash"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "never changes"})
    void aJournalIsNotRunTwice(String text) throws IOException {
        Journal journal = CODEC.journalHistory(invoker, file, text);
        invoker.execute(new Add(0, 2));
        Path crashed = crashed();
        journal.close();

        CODEC.journalHistory(open(), crashed, text).close();
        Invoker<Level> again = new Invoker<>(opened);
        try (Journal resumed = CODEC.journalHistory(again, crashed, text)) {
            again.execute(new Add(1, 3));
            resumed.sync();
            Files.copy(crashed, file, StandardCopyOption.REPLACE_EXISTING);
        }
        assertEquals("2,3 2,0 0,0", wayBack(again));

        for (Invoker<Level> either : List.of(open(), open(2))) {
            opened = (Level) either.stored().target();
            CODEC.journalHistory(either, crashed(), text).close();
            assertEquals("2,3 2,0 0,0", wayBack(either));
        }
    }

    @Test
    void withNoTextAJournalIsNotRunOnAnotherDocument() throws IOException {
        try (Journal journal = CODEC.journalHistory(invoker, file)) {
            invoker.execute(new Add(0, 2));
            journal.sync();
        }
        byte[] bytes = Files.readAllBytes(file);

        Invoker<Level> other = open(7);
        assertMisfit(other, () -> CODEC.journalHistory(other, file));
        assertArrayEquals(bytes, Files.readAllBytes(file));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "first"})
    void editsAfterASaveAreRecoveredOntoTheSavedDocument(String text) throws IOException {
        try (Journal journal = CODEC.journalHistory(invoker, file, text)) {
            invoker.execute(new Add(0, 1));
            invoker.markSaved();
            invoker.execute(new Add(1, 2));
            journal.sync();

            Invoker<Level> next = open(1);
            CODEC.journalHistory(next, crashed(), text.isEmpty() ? "" : "second")
                    .close();
            assertEquals(1, next.savedPosition());
            assertEquals("1,2 1,0 0,0", wayBack(next));
        }
    }

    @Test
    void aTextThatNeverChangesDoesNotRunSavedEditsAgain() throws IOException {
        try (Journal journal = CODEC.journalHistory(invoker, file, "level 1")) {
            level.selected = 2;
            invoker.execute(new Add(0, 1));
            invoker.markSaved();
            journal.sync();

            Invoker<Level> next = open(1);
            assertMisfit(next, () -> CODEC.journalHistory(next, crashed(), "level 1"));
        }
    }

    @Test
    void aFunctionNamesEachSaveOfADocumentThatCannotBeCaptured() throws IOException {
        Invoker<Level> editor = open(new OpaqueLevel());
        String[] hash = {"a"};
        try (Journal journal = CODEC.journalHistory(editor, file, () -> hash[0])) {
            editor.execute(new Add(0, 1));
            hash[0] = "b";
            editor.markSaved();
            editor.execute(new Add(1, 2));
            journal.sync();

            Invoker<Level> next = open(new OpaqueLevel(), 1);
            CODEC.journalHistory(next, crashed(), () -> "b").close();
            assertEquals("1,2 1,0 0,0", wayBack(next));
        }
    }

    @Test
    void anEditThatNoSaveCouldBeFoundForIsRefusedUntilTheSaveIsNamed() throws IOException {
        Invoker<Level> editor = open(new OpaqueLevel());
        try (Journal journal = CODEC.journalHistory(editor, file, "a")) {
            editor.execute(new Add(0, 1));
            editor.markSaved();
            assertThrows(IllegalStateException.class, () -> editor.execute(new Add(1, 9)));
            CODEC.writeHistory(editor, file.resolveSibling("history"), "b");
            editor.execute(new Add(1, 2));
            journal.sync();

            Invoker<Level> next = open(new OpaqueLevel(), 1);
            CODEC.journalHistory(next, crashed(), "b").close();
            assertEquals("1,2 1,0 0,0", wayBack(next));
        }
    }

    @Test
    void savesThatAreMarkedAndThenFailLoseNoEdit() throws IOException {
        try (Journal journal = CODEC.journalHistory(invoker, file)) {
            for (int attempt = 0; attempt < 3; attempt++) {
                invoker.execute(new Add(0, 1));
                invoker.markSaved();
                invoker.markUnsaved();
            }
            invoker.execute(new Add(1, 1));
            invoker.markSaved();
            journal.sync();

            Invoker<Level> next = open();
            CODEC.journalHistory(next, crashed()).close();
            assertFalse(next.isSaved());
            assertEquals("3,1 3,0 2,0 1,0 0,0", wayBack(next));
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSaveThatLeftTheTextAsItWasIsNotTakenForTheFileOnDisk(boolean opaque) throws IOException {
        Supplier<Level> blank = opaque ? OpaqueLevel::new : Level::new;
        Invoker<Level> editor = open(blank.get());
        Journal journal = CODEC.journalHistory(editor, file, () -> "the first file's hash");
        for (int elsewhere = 0; elsewhere < 3; elsewhere++) {
            editor.execute(new Add(0, 1));
            editor.markSaved();
        }
        editor.execute(new Add(1, 1));
        journal.close();

        Invoker<Level> next = open(blank.get());
        CODEC.journalHistory(next, file, () -> "the first file's hash").close();
        assertFalse(next.isSaved());
        assertEquals("3,1 3,0 2,0 1,0 0,0", wayBack(next));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSaveOfEditsThatCameToNothingLosesNoLaterEdit(boolean restarts) throws IOException {
        String[] hash = {"a"};
        Invoker<Level> editor = open();
        Journal journal = CODEC.journalHistory(editor, file, () -> hash[0]);
        opened.selected = 1;
        editor.execute(new Put(0, 1));
        hash[0] = "b";
        editor.markSaved();
        if (restarts) {
            journal.close();
            editor = open(1);
            journal = CODEC.journalHistory(editor, file, () -> hash[0]);
        }
        opened.selected = 2;
        editor.execute(new Put(0, 1));
        editor.markSaved();
        editor.execute(new Add(1, 4));
        journal.close();

        Invoker<Level> next = open(1);
        CODEC.journalHistory(next, file, () -> "b").close();
        assertEquals("1,4 1,0 1,0 0,0", wayBack(next));
    }

    @Test
    void aTextThatIsAskedForBeforeTheFileIsWrittenLosesNoEdit() throws IOException {
        String[] hash = {"0"};
        try (Journal journal = CODEC.journalHistory(invoker, file, () -> hash[0])) {
            invoker.execute(new Add(0, 1));
            invoker.markSaved();
            hash[0] = "1";
            invoker.execute(new Add(1, 2));
            invoker.markSaved();
            journal.sync();

            Invoker<Level> next = open(1);
            CODEC.journalHistory(next, crashed(), () -> "1").close();
            assertEquals("1,2 1,0 0,0", wayBack(next));
        }
    }

    @Test
    void aSaveIsPreferredToALaterPlaceWithTheSameContent() throws IOException {
        Journal journal = CODEC.journalHistory(invoker, file);
        invoker.execute(new Add(0, 1));
        invoker.markSaved();
        invoker.markUnsaved();
        invoker.undo();
        journal.close();

        CODEC.journalHistory(open(), file).discard();

        Invoker<Level> next = open();
        CODEC.journalHistory(next, file).close();
        assertTrue(next.isSaved() && next.history().isEmpty());
    }

    @Test
    void aJournalDoesNotGrowAcrossSaves() throws IOException {
        invoker.setLimit(5);
        try (Journal journal = CODEC.journalHistory(invoker, file)) {
            for (int save = 0; save < 50; save++) {
                IntStream.range(0, 10).forEach(edit -> invoker.execute(new Add(0, 1)));
                invoker.markSaved();
            }
            journal.sync();
            assertTrue(Files.size(file) < 2000, Files.size(file) + " bytes");
        }
    }

    @Test
    void discardingKeepsTheHistoryAsItWasAtTheSave() throws IOException {
        Journal journal = CODEC.journalHistory(invoker, file);
        invoker.execute(new Put(0, 1));
        invoker.execute(new Put(1, 2));
        invoker.markSaved();
        invoker.jumpTo(0);
        invoker.execute(new Add(0, 9));
        journal.close();

        // The player is asked whether to recover, and says no.
        CODEC.journalHistory(open(1, 2), file).discard();
        assertEquals(9, opened.tiles[0]);

        Invoker<Level> next = open(1, 2);
        CODEC.journalHistory(next, file).close();
        assertTrue(next.isSaved());
        assertEquals("1,2 1,0 0,0", wayBack(next));
    }

    @Test
    void aJournalCannotStartAfterUnsavedEdits() {
        invoker.execute(new Add(0, 1));

        Samples.assertSays(
                assertThrows(IllegalStateException.class, () -> CODEC.journalHistory(invoker, file)), "markSaved");
        assertEquals(List.of(), List.of(file.getParent().toFile().list()));
    }

    @Test
    void anEditThatAListenerMakesDuringRecoveryIsJournalled() throws IOException {
        try (Journal journal = CODEC.journalHistory(invoker, file)) {
            invoker.execute(new Add(0, 1));
            journal.sync();
        }
        Invoker<Level> eager = open();
        eager.onChange(() -> {
            if (eager.position() == 1) {
                eager.execute(new Add(1, 4));
            }
        });
        CODEC.journalHistory(eager, file).close();

        Invoker<Level> next = open();
        CODEC.journalHistory(next, file).close();
        assertEquals("1,4 1,0 0,0", wayBack(next));
    }

    @Test
    void whatCannotBeSavedIsRefusedAndTheJournalGoesOn() throws IOException {
        Journal journal = CODEC.journalHistory(invoker, file);
        List<Object> heard = new ArrayList<>();
        invoker.execute(new Add(0, 1));
        invoker.execute(new Add(1, 1));
        invoker.undo();
        invoker.onApplied(heard::add);
        UndoableCommand<Level> unregistered = UndoableCommand.of(() -> fail("it ran"), () -> {});

        for (ICommand<Level> command : List.<ICommand<Level>>of(
                unregistered,
                target -> fail("it ran"),
                Macro.of(new Add(2, 1), unregistered),
                new Flood(5),
                Macro.of(new Add(2, 1), new Flood(5)),
                new Slide(level.props.get(0)))) {
            assertThrows(IllegalArgumentException.class, () -> invoker.execute(command));
            assertThrows(IllegalArgumentException.class, () -> invoker.group("Both", () -> invoker.execute(command)));
        }
        level.tiles[3] = 8;
        assertThrows(
                IllegalArgumentException.class,
                () -> invoker.addApplied(UndoableCommand.of(() -> {}, () -> level.tiles[3] = 0)));

        assertArrayEquals(new int[] {1, 0, 0, 0}, level.tiles);
        assertEquals(0, level.props.get(0).x);
        assertEquals(List.of(), heard);
        assertTrue(invoker.redo());
        assertRecoversAll(journal);
    }

    @Test
    void anUndoWhoseRedoCouldNotBeSavedIsRefused() throws IOException {
        Journal journal = CODEC.journalHistory(invoker, file);
        invoker.execute(new Prime());

        assertThrows(IllegalArgumentException.class, invoker::undo);

        assertEquals(List.of(9, 1), List.of(level.tiles[3], invoker.position()));
        assertRecoversAll(journal);
    }

    @Test
    void commandsWhoseMergerCouldNotBeSavedAreBothKept() throws IOException {
        Journal journal = CODEC.journalHistory(invoker, file);
        invoker.execute(new Nudge());
        invoker.execute(new Nudge());

        assertEquals(List.of(new Nudge(), new Nudge()), invoker.history().get(0).commands());
        assertRecoversAll(journal);
    }

    @Test
    void whatAMacroDidBeforeItStoppedIsInTheJournalAndInAMirror() throws IOException {
        Journal journal = CODEC.journalHistory(invoker, file);
        Level mirror = new Level();
        invoker.onApplied(command -> command.execute(mirror));
        invoker.execute(new Add(0, 1));

        assertThrows(
                ArrayIndexOutOfBoundsException.class,
                () -> invoker.execute(
                        Macro.of(new Add(1, 2), new Bake(0), new Add(2, 3), new Bake(99), new Add(3, 4))));
        invoker.execute(new Add(3, 1));

        assertArrayEquals(new int[] {10, 2, 3, 1}, level.tiles);
        assertArrayEquals(level.tiles, mirror.tiles);
        assertRecoversAll(journal);
    }

    @Test
    void aHistoryThatHoldsAnObjectOfTheDocumentIsNotWritten() {
        invoker.execute(new Slide(level.props.get(0)));
        invoker.markSaved();

        Samples.assertSays(
                assertThrows(IllegalArgumentException.class, () -> CODEC.writeHistory(invoker, file, "a")),
                "prop",
                "id");
        assertThrows(IllegalArgumentException.class, () -> CODEC.journalHistory(invoker, file, "a"));
        assertFalse(Files.exists(file));
    }
}
