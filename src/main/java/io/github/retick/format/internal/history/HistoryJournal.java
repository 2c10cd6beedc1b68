package io.github.retick.format.internal.history;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.github.retick.command.ICommand;
import io.github.retick.format.RecordingCodec;
import io.github.retick.format.internal.AtomicFile;
import io.github.retick.format.internal.Budget;
import io.github.retick.format.internal.ByteSink;
import io.github.retick.format.internal.ChunkWriter;
import io.github.retick.format.internal.FileKind;
import io.github.retick.format.internal.JournalContents;
import io.github.retick.format.internal.JsonOutput;
import io.github.retick.format.internal.RewindableInput;
import io.github.retick.format.internal.mapping.Mapping;
import io.github.retick.format.internal.mapping.ValueWriter;
import io.github.retick.format.internal.recording.Rules;
import io.github.retick.internal.Warnings;
import io.github.retick.undo.Invoker;
import io.github.retick.undo.internal.StoredHistory;
import java.io.ByteArrayOutputStream;
import java.io.FileOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Appends an invoker's edits to a binary file. Each chunk has what one call did to the target, and the steps that it touched. */
public final class HistoryJournal implements JournalContents {
    public static final FileKind KIND = new FileKind("history-journal", 1);

    static final String HEAD = "HEAD";
    static final String EDIT = "EDIT";

    /** An edit that gives only the end of its step, so that a step that grows by merging is not written whole each time. */
    static final String MORE = "MORE";

    private static final JsonFactory JSON = JsonOutput.factory();

    private interface Text {
        void writeTo(JsonGenerator json) throws IOException;
    }

    /** The start of the file is saved atomically, and the rest appended. */
    private static final class Switchable extends FilterOutputStream {
        Switchable(OutputStream first) {
            super(first);
        }

        void switchTo(OutputStream next) {
            out = next;
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            out.write(bytes, offset, length);
        }
    }

    private final Invoker<?> invoker;
    private final StoredHistory history;
    private final Budget budget;
    private final ValueWriter values;
    private final Switchable stream = new Switchable(new ByteArrayOutputStream());
    private final List<String> edits = new ArrayList<>();
    private @Nullable ChunkWriter chunks;

    // As the file has them.
    private long first;
    private long cursor;
    private long end;
    private int saved;

    /** If the file exists, recovers it into the invoker. Then saves it anew, with the history as it is. */
    public HistoryJournal(Invoker<?> invoker, Path path, String document, Rules rules, Mapping mapping)
            throws IOException {
        this.invoker = invoker;
        history = invoker.stored();
        budget = Budget.ofSave(mapping.limits(), RecordingCodec.class);
        values = mapping.writer(budget);
        boolean exists = Files.exists(path);
        history.checkAtRest("journalHistory", false);
        if (history.undoesByState()) {
            throw new IllegalStateException(
                    "steps that are undone by state cannot be saved, so this invoker cannot have a journal");
        }
        if (exists && !invoker.history().isEmpty()) {
            throw new FileAlreadyExistsException(
                    path.toString(), null, "it may hold unsaved edits; open it with a new invoker, or delete it");
        }
        HistoryHead head = HistoryHead.of(rules, document);
        if (exists) {
            checkUnused(path);
            LoadedHistory loaded =
                    HistoryJournalReader.read(RewindableInput.of(path, mapping.limits()), document, rules, mapping);
            if (loaded.intact < Files.size(path)) {
                Path copy = Files.copy(
                        path,
                        path.resolveSibling(path.getFileName() + ".damaged"),
                        StandardCopyOption.REPLACE_EXISTING);
                Warnings.log(
                        RecordingCodec.class,
                        "the journal is cut or damaged at byte " + loaded.intact
                                + ", so later edits are lost; it is kept as " + copy);
            }
            for (ICommand<?> edit : loaded.edits) {
                onApplied(edit);
            }
            loaded.installIn(invoker);
        }
        first = history.first();
        try {
            AtomicFile.save(path, out -> {
                stream.switchTo(out);
                chunks = new ChunkWriter(stream, KIND, budget);
                chunks.begin().string(head.game()).string(head.rulesVersion()).string(head.document());
                chunks.finish(HEAD);
                write(first, first + invoker.history().size(), false);
            });
        } catch (IOException | RuntimeException failure) {
            close();
            throw failure;
        }
    }

    public void appendTo(FileOutputStream file) {
        stream.switchTo(file);
        tryLock(file);
    }

    private static void checkUnused(Path path) throws IOException {
        try (FileOutputStream file = new FileOutputStream(path.toFile(), true)) {
            if (!tryLock(file)) {
                throw new FileSystemException(path.toString(), null, "another editor is writing to this journal");
            }
        }
    }

    /** Locks a byte beyond any end, which hinders no reader, until the stream is closed. A file system may have no locks. */
    private static boolean tryLock(FileOutputStream file) {
        try {
            return file.getChannel().tryLock(Long.MAX_VALUE - 1, 1, false) != null;
        } catch (OverlappingFileLockException inThisProcess) {
            return false;
        } catch (IOException unsupported) {
            return true;
        }
    }

    /** The command is saved at once, since it may note old values in its fields when it next runs. */
    public void onApplied(ICommand<?> command) throws IOException {
        edits.add(text(json -> StepJson.write(command, json, values)));
    }

    @Override
    public String place() {
        return "step " + (cursor - first);
    }

    /** It hears of every call, so the steps that have changed are those that the position has passed, or else the one before it. */
    @Override
    public void flush() throws IOException {
        long now = history.first() + invoker.position();
        boolean same = now == cursor
                && history.first() == first
                && first + invoker.history().size() == end
                && invoker.savedPosition() == saved;
        if (!history.isGrouping() && !(same && edits.isEmpty())) {
            boolean merged = now == cursor && !edits.isEmpty();
            write(merged ? now - 1 : Math.min(now, cursor), Math.max(now, cursor), merged);
        }
    }

    @Override
    public void abandon() throws IOException {
        flush();
    }

    @Override
    public void close() {
        if (chunks != null) {
            chunks.close();
        }
    }

    private void write(long changedFrom, long changedTo, boolean merged) throws IOException {
        int size = invoker.history().size();
        int from = (int) Math.max(0, Math.min(changedFrom - history.first(), size));
        int to = (int) Math.max(from, Math.min(changedTo - history.first(), size));
        ChunkWriter file = Objects.requireNonNull(chunks);
        // A merge changes, adds or removes only the last part.
        int kept = merged && from < to ? Math.max(0, history.partCount(from) - 2) : 0;
        ByteSink out = file.begin();
        if (kept > 0) {
            out.unsigned(kept);
        }
        out.unsigned(edits.size());
        edits.forEach(out::string);
        out.unsigned(history.first() - first).unsigned(from).unsigned(to - from);
        for (int i = from; i < to; i++) {
            StoredHistory.Step step = history.step(i, kept);
            out.string(text(json -> StepJson.write(step, json, values, budget)));
        }
        out.unsigned(size).unsigned(invoker.position()).unsigned(invoker.savedPosition() + 1L);
        file.finish(kept > 0 ? MORE : EDIT);
        edits.clear();
        first = history.first();
        cursor = first + invoker.position();
        end = first + size;
        saved = invoker.savedPosition();
    }

    private static String text(Text content) throws IOException {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = JSON.createGenerator(text)) {
            content.writeTo(json);
        }
        return text.toString();
    }
}
