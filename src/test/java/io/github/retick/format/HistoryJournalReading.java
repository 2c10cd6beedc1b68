package io.github.retick.format;

import io.github.retick.command.UndoableCommand;
import io.github.retick.undo.Invoker;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Opens any bytes as the journal of an undo history, for {@link ReaderFuzzer}. Recovery runs commands, so these do nothing. */
final class HistoryJournalReading {
    interface Idle extends UndoableCommand<Object> {
        @Override
        default void execute(Object target) {}

        @Override
        default void undo(Object target) {}
    }

    record Key(String text) implements Idle {}

    record Erase(int count) implements Idle {}

    static final class Blank {}

    private final RecordingCodec<Object> codec;

    HistoryJournalReading(ReadLimits limits) {
        codec = RecordingCodec.builder()
                .command("key", Key.class)
                .command("erase", Erase.class)
                .limits(limits)
                .build();
    }

    /** A journal with two saves. */
    byte[] sample() throws IOException {
        Path path = Files.createTempDirectory("edits").resolve("sample");
        Invoker<Object> invoker = new Invoker<>(new Blank());
        Journal journal = codec.journalHistory(invoker, path);
        invoker.execute(new Key("a"));
        invoker.markSaved();
        invoker.execute(new Erase(1));
        invoker.undo();
        journal.close();
        byte[] bytes = Files.readAllBytes(path);
        Files.delete(path);
        Files.delete(path.getParent());
        return bytes;
    }

    /** Returns false if the file is refused as bad input. */
    boolean load(byte[] file) throws IOException {
        Path path = Files.write(Files.createTempFile("edits", null), file);
        Invoker<Object> invoker = new Invoker<>(new Blank());
        try {
            codec.journalHistory(invoker, path, "").close();
        } catch (RecordingFormatException refused) {
            return false;
        } finally {
            Files.delete(path);
            Files.deleteIfExists(Path.of(path + ".damaged"));
        }
        codec.writeHistory(invoker, new ByteArrayOutputStream(), "");
        invoker.jumpTo(0);
        invoker.jumpTo(invoker.history().size());
        return true;
    }
}
