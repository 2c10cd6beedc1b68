package io.github.retick.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.ChildJvm;
import io.github.retick.command.ICommand;
import io.github.retick.command.Macro;
import io.github.retick.command.ReversibleCommand;
import io.github.retick.command.UndoableCommand;
import io.github.retick.state.Capture;
import io.github.retick.undo.Invoker;
import io.github.retick.undo.Mergeable;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.function.ToLongFunction;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HistoryFileTest {
    static final class Page {
        final StringBuilder text = new StringBuilder();
        int zoom;
    }

    record Type(String more) implements Mergeable<Page>, UndoableCommand<Page> {
        @Override
        public void execute(Page page) {
            page.text.append(more);
        }

        @Override
        public void undo(Page page) {
            page.text.setLength(page.text.length() - more.length());
        }

        @Override
        public Type mergeWith(ReversibleCommand<?> next) {
            return next instanceof Type type ? new Type(more + type.more) : null;
        }
    }

    record Zoom(int to) implements Mergeable<Page> {
        @Override
        public Zoom perform(Page page) {
            Zoom inverse = new Zoom(page.zoom);
            page.zoom = to;
            return inverse;
        }

        @Override
        public Zoom mergeWith(ReversibleCommand<?> next) {
            return next instanceof Zoom last ? last : null;
        }

        @Override
        public boolean cancelsOut(Page page) {
            return page.zoom == to;
        }
    }

    /** It merges, but its inverse does not, so its step keeps a change for each. */
    record Key(String text) implements Mergeable<Page> {
        @Override
        public Erase perform(Page page) {
            page.text.append(text);
            return new Erase(text.length());
        }

        @Override
        public Key mergeWith(ReversibleCommand<?> next) {
            return next instanceof Key key ? new Key(text + key.text) : null;
        }
    }

    record Erase(int count) implements ReversibleCommand<Page> {
        @Override
        public Key perform(Page page) {
            Key inverse = new Key(page.text.substring(page.text.length() - count));
            page.text.setLength(page.text.length() - count);
            return inverse;
        }
    }

    /** It notes the old value in a field. */
    static final class Reset implements UndoableCommand<Page> {
        int old;

        @Override
        public void execute(Page page) {
            old = page.zoom;
            page.zoom = 0;
        }

        @Override
        public void undo(Page page) {
            page.zoom = old;
        }
    }

    record Stamp(int length) implements ICommand<Page> {
        @Override
        public void execute(Page page) {
            page.text.append("!".repeat(length));
        }
    }

    static final RecordingCodec<Page> CODEC = codec().game("notes", "1").build();

    private final Page page = new Page();
    private final Invoker<Page> invoker = new Invoker<>(page);

    @TempDir
    Path folder;

    static RecordingCodec.Builder<Page> codec() {
        return RecordingCodec.<Page>builder()
                .command("type", Type.class)
                .command("zoom", Zoom.class)
                .command("key", Key.class)
                .command("erase", Erase.class)
                .command("reset", Reset.class)
                .command("stamp", Stamp.class);
    }

    private void edit() {
        invoker.execute(new Type("Zoë"));
        invoker.execute(new Type(" \uD83D"));
        invoker.markSaved();
        invoker.group("Fit \"all\"", () -> {
            invoker.execute(new Zoom(5));
            invoker.execute(new Reset());
        });
        invoker.execute(Macro.of(new Type("?"), new Zoom(2)));
        invoker.undo();
    }

    /** All that can be seen of an invoker, at every position. It is left as it was. */
    private static List<Object> tour(Invoker<Page> editor, Page shown) {
        int position = editor.position();
        List<Object> seen = new ArrayList<>(
                List.of(position, editor.savedPosition(), editor.history().toString(), shown.text + "@" + shown.zoom));
        for (int i = 0; i <= editor.history().size(); i++) {
            editor.jumpTo(i);
            seen.add(shown.text + "@" + shown.zoom);
        }
        editor.jumpTo(position);
        return seen;
    }

    private Page copy() {
        return copy(page);
    }

    static Page copy(Page page) {
        Page copy = new Page();
        copy.text.append(page.text);
        copy.zoom = page.zoom;
        return copy;
    }

    static byte[] sample() throws IOException {
        HistoryFileTest test = new HistoryFileTest();
        test.edit();
        return test.json().getBytes(UTF_8);
    }

    private String json() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        CODEC.writeHistory(invoker, out, "a1");
        return out.toString(UTF_8);
    }

    @Test
    void theGoldenFilesGiveTheSameEditor() throws IOException {
        edit();
        assertEquals(
                new String(Samples.resource("history-v1.json"), UTF_8).replace("\"version\": 1", "\"version\": 2"),
                json().replaceFirst("  \"fits\".*\n", ""));
        Page same = copy();
        Invoker<Page> loaded = new Invoker<>(same);
        CODEC.readHistory(new ByteArrayInputStream(Samples.resource("history-v1.json")), loaded, "a1");
        assertEquals(tour(invoker, page), tour(loaded, same));

        Page blank = new Page();
        Invoker<Page> recovered = new Invoker<>(blank);
        CODEC.journalHistory(
                        recovered,
                        Files.write(folder.resolve("j"), Samples.resource("history-journal-v1.retick")),
                        "a0")
                .close();
        assertEquals(tour(invoker, page), tour(recovered, blank));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "a1" | "a2" | belongs to the document "a2", and not to the document "a1"
            "notes" | "chess" | a history of "chess", not of "notes"
            "rulesVersion": "1" | "rulesVersion": "" | under the rules ""
            "rulesVersion": "1" | "rulesVersion": "0" | acceptRules
            "version": 2 | "version": 3 | newer build
            "position": 2 | "position": 4 | the position is 4, but there are 3 steps
            "saved": 1 | "saved": 9 | the saved position is 9
            {"position":2, | {"position":0, | neither the present nor the saved one
            "reset" | "wipe" | unknown command "wipe"
            ,"inverse":{"zoom":{"to":0}} | '' | has no inverse
            "inverse":{"zoom":{"to":0}} | "inverse":{"stamp":{"length":0}} | cannot be an inverse
            {"old":5}} | {"old":5},"x":1} | nothing more after "reset"
            "steps": [ | "steps": [{"label":null,"changes":[]}, | no changes
            """)
    void aBadFileNamesTheCauseAndChangesNothing(String good, String bad, String expected) throws IOException {
        edit();
        Invoker<Page> empty = new Invoker<>(copy());
        empty.onChange(() -> {
            throw new AssertionError();
        });
        byte[] file = json().replace(good, bad).getBytes(UTF_8);
        String message = assertThrows(
                        RecordingFormatException.class,
                        () -> CODEC.readHistory(new ByteArrayInputStream(file), empty, "a1"))
                .getMessage();
        assertTrue(message.contains(expected), message);
        assertTrue(empty.history().isEmpty() && empty.isSaved());
    }

    @Test
    void whatCannotBeSavedLeavesTheOldFile() throws IOException {
        Path file = folder.resolve("history.json");
        edit();
        CODEC.writeHistory(invoker, file);
        Page asWritten = copy();
        Invoker.Gesture drag = invoker.beginGesture("Drag");
        assertThrows(IllegalStateException.class, () -> CODEC.writeHistory(invoker, file));
        drag.cancel();
        assertThrows(IllegalStateException.class, () -> CODEC.readHistory(file, invoker));
        invoker.execute(UndoableCommand.of(() -> {}, () -> {}));
        assertThrows(IllegalArgumentException.class, () -> CODEC.writeHistory(invoker, file));
        invoker.undo();
        invoker.undoByState(Capture.of(page));
        invoker.execute(new Stamp(1));
        assertTrue(assertThrows(IllegalArgumentException.class, () -> CODEC.writeHistory(invoker, file))
                .getMessage()
                .contains("undone by state"));
        assertThrows(IllegalStateException.class, () -> CODEC.journalHistory(invoker, folder.resolve("j"), ""));

        Invoker<Page> small = new Invoker<>(asWritten, 2);
        CODEC.readHistory(file, small);
        assertEquals(List.of(2, 1, 0), List.of(small.history().size(), small.position(), small.savedPosition()));
    }

    @Test
    void aJournalOfAnotherDocumentOrForAUsedInvokerIsRefusedAndKept() throws IOException {
        Path file = folder.resolve("edits");
        try (Journal journal = CODEC.journalHistory(invoker, file, "a")) {
            edit();
            journal.sync();
        }
        byte[] bytes = Files.readAllBytes(file);
        assertThrows(RecordingFormatException.class, () -> CODEC.journalHistory(new Invoker<>(new Page()), file, "b"));
        assertThrows(FileAlreadyExistsException.class, () -> CODEC.journalHistory(invoker, file, "a"));
        assertTrue(assertThrows(
                        RecordingFormatException.class, () -> CODEC.readHistory(file, new Invoker<>(new Page()), "a"))
                .getMessage()
                .contains("journalHistory"));
        assertArrayEquals(bytes, Files.readAllBytes(file));
    }

    @Test
    void aDamagedJournalIsKeptAndALiveOneIsNotTakenOver() throws IOException {
        Path file = folder.resolve("edits");
        try (Journal journal = CODEC.journalHistory(invoker, file, "")) {
            edit();
            journal.sync();
            assertTrue(assertThrows(
                            FileSystemException.class, () -> CODEC.journalHistory(new Invoker<>(new Page()), file, ""))
                    .getMessage()
                    .contains("another editor"));
            assertThrows(IllegalStateException.class, () -> invoker.undoByState(Capture.of(page)));
        }
        CODEC.journalHistory(new Invoker<>(new Page()), Files.copy(file, folder.resolve("whole")), "")
                .close();
        assertFalse(Files.exists(folder.resolve("whole.damaged")));
        byte[] bytes = Files.readAllBytes(file);
        bytes[bytes.length / 2] ^= 1;
        CODEC.journalHistory(new Invoker<>(new Page()), Files.write(file, bytes), "")
                .close();
        byte[] cut = Arrays.copyOf(Files.readAllBytes(file), (int) Files.size(file) - 1);
        CODEC.journalHistory(new Invoker<>(new Page()), Files.write(file, cut), "")
                .close();
        assertArrayEquals(bytes, Files.readAllBytes(folder.resolve("edits.damaged")));
        assertArrayEquals(cut, Files.readAllBytes(folder.resolve("edits.2.damaged")));
    }

    @Test
    void aStepThatGrowsByMergingIsNotWrittenAgainAndAgain() throws IOException {
        Path file = folder.resolve("edits");
        try (Journal journal = CODEC.journalHistory(invoker, file, "")) {
            new Random(1).ints(4000, 0, 1000).forEach(key -> invoker.execute(new Key("" + key)));
            journal.sync();
        }
        assertEquals(1, invoker.history().size());
        assertTrue(Files.size(file) < 4000 * 150, Files.size(file) + " bytes");

        Page blank = new Page();
        Invoker<Page> recovered = new Invoker<>(blank);
        CODEC.journalHistory(recovered, file, "").close();
        assertEquals(tour(invoker, page), tour(recovered, blank));
    }

    @Test
    void theGoldenJournalOfAGrowingStepOpens() throws IOException {
        Path file = Files.write(folder.resolve("j"), Samples.resource("history-journal-merged-v1.retick"));
        CODEC.journalHistory(invoker, file, "").close();

        assertEquals("abcde", page.text.toString());
        assertEquals(5, invoker.history().get(0).commands().size());
        invoker.undo();
        assertEquals("", page.text.toString());
    }

    @Test
    void aHistoryThatAnUndoLeftTooHeavyComesBackWhole() throws IOException {
        ToLongFunction<Object> weight = command -> command instanceof Key ? 10 : 1;
        invoker.setByteLimit(25, weight);
        invoker.execute(new Key("a"));
        invoker.barrier();
        invoker.execute(new Key("b"));
        invoker.undo();
        assertEquals(31, invoker.bytes());

        Page same = copy();
        Invoker<Page> loaded = new Invoker<>(same);
        loaded.setByteLimit(25, weight);
        CODEC.readHistory(new ByteArrayInputStream(json().getBytes(UTF_8)), loaded, "a1");
        assertEquals(tour(invoker, page), tour(loaded, same));
    }

    /** The file is copied at some moment, as a crash would leave it, perhaps with half a chunk more; and that again and again. */
    @Property(seed = "1", tries = 150)
    void aJournalRecoversEveryCommittedStepAndNoDrag(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        Path file = Files.createTempDirectory("edits").resolve("journal");
        Page live = new Page();
        Page[] onDisk = {new Page()};
        Invoker<Page> editor = new Invoker<>(live);
        Callable<String> name = random.nextBoolean() ? () -> "" : () -> onDisk[0].text + "@" + onDisk[0].zoom;
        Journal journal = CODEC.journalHistory(editor, file, name);
        for (int crashes = 0; crashes < 3; crashes++) {
            Invoker<Page> nested = editor;
            editor.onChange(() -> {
                if (nested.position() == 7 && nested.canUndo()) {
                    nested.jumpTo(2);
                    nested.execute(new Reset());
                }
            });
            for (int left = random.nextInt(60); left > 0; left--) {
                if (random.nextInt(18) == 0) {
                    onDisk[0] = copy(live);
                    editor.markSaved();
                } else {
                    act(editor, random);
                }
            }
            int position = editor.position();
            List<Object> expected =
                    List.of(live.text + "@" + live.zoom, editor.history().toString(), editor.savedPosition());
            ByteArrayOutputStream history = new ByteArrayOutputStream();
            CODEC.writeHistory(editor, history, "");
            byte[] whole = Files.readAllBytes(file);
            Invoker.Gesture drag = editor.beginGesture("Drag");
            editor.execute(new Type("half"));
            assertArrayEquals(whole, Files.readAllBytes(file));
            drag.commit();
            journal.close();
            Files.write(file, Arrays.copyOf(Files.readAllBytes(file), whole.length + random.nextInt(30)));

            live = copy(onDisk[0]);
            editor = new Invoker<>(live);
            journal = CODEC.journalHistory(editor, file, name);
            assertEquals(position, editor.position());
            assertEquals(
                    expected,
                    List.of(live.text + "@" + live.zoom, editor.history().toString(), editor.savedPosition()));
            ByteArrayOutputStream again = new ByteArrayOutputStream();
            CODEC.writeHistory(editor, again, "");
            assertEquals(
                    history.toString(UTF_8).replaceFirst("\"fits\".*", ""),
                    again.toString(UTF_8).replaceFirst("\"fits\".*", ""));
        }
        journal.close();
        for (String left : file.getParent().toFile().list()) {
            Files.delete(file.resolveSibling(left));
        }
        Files.delete(file.getParent());
    }

    private static void act(Invoker<Page> editor, Random random) {
        switch (random.nextInt(18)) {
            case 16, 17 -> random.ints(random.nextInt(7), 0, 9).forEach(key -> editor.execute(new Key("" + key)));
            case 0, 1, 2 -> editor.execute(new Type("" + random.nextInt(9)));
            case 3, 4, 5 -> editor.execute(new Zoom(random.nextInt(3)));
            case 6 -> editor.execute("Both", Macro.of(new Zoom(7), new Type("m")));
            case 7, 8 -> editor.undo();
            case 9 -> editor.redo();
            case 10 -> editor.jumpTo(random.nextInt(editor.history().size() + 1));
            case 11 -> editor.barrier();
            case 12 -> editor.setLimit(2 + random.nextInt(12));
            case 13 -> {
                Invoker.Gesture drag = editor.beginGesture("Drag");
                editor.execute(new Type("d"));
                editor.execute(new Reset());
                if (random.nextBoolean()) {
                    drag.commit();
                } else {
                    drag.cancel();
                }
            }
            case 14 -> editor.markUnsaved();
            default -> {
                if (random.nextInt(4) == 0) {
                    editor.clear();
                } else if (random.nextInt(4) == 0) {
                    editor.execute(new Stamp(1));
                }
            }
        }
    }

    /** Types numbers for ever, each as a drag, and prints each once it is committed. */
    public static void main(String[] args) throws IOException {
        Invoker<Page> editor = new Invoker<>(new Page());
        CODEC.journalHistory(editor, Path.of(args[0]), "doc");
        for (int step = 1; step < 1_000_000; step++) {
            Invoker.Gesture drag = editor.beginGesture("Drag");
            editor.execute(new Type(step + "("));
            editor.execute(new Zoom(step));
            editor.execute(new Type(")"));
            drag.commit();
            System.out.println(step);
        }
    }

    @Test
    @Tag("slow")
    void aProcessThatIsKilledLosesNoCommittedStep() throws Exception {
        Path file = folder.resolve("edits");
        Process child = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        ChildJvm.CLASS_PATH,
                        HistoryFileTest.class.getName(),
                        file.toString())
                .redirectOutput(folder.resolve("out").toFile())
                .start();
        try {
            while (child.isAlive() && Files.size(folder.resolve("out")) < 5000) {
                Thread.sleep(5);
            }
        } finally {
            child.destroyForcibly().waitFor();
        }
        int committed = Files.readAllLines(folder.resolve("out")).size();
        CODEC.journalHistory(invoker, file, "doc").close();
        assertTrue(committed > 1000);
        assertTrue(invoker.position() == committed || invoker.position() == committed + 1);
        assertEquals(invoker.position(), page.zoom);
        assertTrue(page.text.toString().endsWith(page.zoom + "()"));
        invoker.jumpTo(0);
        assertEquals("", page.text.toString());
    }
}
