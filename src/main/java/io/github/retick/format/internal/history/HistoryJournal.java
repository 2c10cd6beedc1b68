package io.github.retick.format.internal.history;

import io.github.retick.command.ICommand;
import io.github.retick.format.Journal;
import io.github.retick.format.ReadLimits;
import io.github.retick.format.internal.Budget;
import io.github.retick.format.internal.disk.JournalFile;
import io.github.retick.format.internal.disk.LiveJournal;
import io.github.retick.format.internal.mapping.Mapping;
import io.github.retick.format.internal.mapping.ValueWriter;
import io.github.retick.format.internal.recording.Rules;
import io.github.retick.internal.Warnings;
import io.github.retick.undo.Invoker;
import io.github.retick.undo.internal.StoredHistory;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * Keeps an invoker's history, and its edits since the document was saved, in a binary file. Each save starts the file anew. The part from
 * the save before is kept, because a game may mark a save whose writing then fails.
 */
final class HistoryJournal extends LiveJournal implements StoredHistory.Follower {
    private static final ReadLimits OWN_FILE =
            ReadLimits.defaults().withMaxBytes(Long.MAX_VALUE).withMaxMemory(Long.MAX_VALUE);

    private final Invoker<?> invoker;
    private final StoredHistory history;
    private final JournalFile own;
    private final HistoryHead head;
    private final Mapping mapping;

    /** Null if the game's text was for the first save alone. */
    private final @Nullable Callable<String> document;

    /** The JSON of the commands that have run since the last chunk. */
    private final List<String> edits = new ArrayList<>();

    private @Nullable HistoryJournalWriter writer;
    private SavedDocument lastSave = new SavedDocument(null, null);

    /** The last text that the game has given. */
    private String lastText = "";

    /** Whether the last save has the text of the one before, although it follows edits. */
    private boolean doubtful;

    /** Whether the game has shown that its text is not a constant. */
    private boolean textChanges;

    /** Set while the last save cannot be written, as nothing is known to tell its document by. */
    private @Nullable IllegalStateException unknowable;

    /** Whether the file has edits that neither a save nor a fingerprint follows. */
    private boolean unseen;

    // The numbers of the chunks of the last save, and of the last that is known to have reached the disk.
    private long saveChunk;
    private long safeChunk;

    // As the file has them.
    private long first;
    private long cursor;
    private long end;
    private int saved;

    /** If the file exists, recovers it into the invoker. */
    HistoryJournal(
            Invoker<?> invoker,
            JournalFile file,
            Callable<String> document,
            boolean asksAgain,
            Rules rules,
            Mapping mapping)
            throws IOException {
        super(file);
        this.invoker = invoker;
        history = invoker.stored();
        own = file;
        head = HistoryHead.of(rules);
        this.mapping = mapping;
        this.document = asksAgain ? document : null;
        begin(() -> {
            String text = ask(document);
            lastText = text;
            Fingerprint present = new Fingerprint(history.target());
            if (file.exists()) {
                recover(text, present, rules);
            } else {
                start(text, present);
            }
        });
    }

    private void start(String text, Fingerprint present) throws IOException {
        if (!invoker.isSaved() && !history.isAsInstalled()) {
            throw new IllegalStateException(
                    "the invoker has unsaved edits, so this journal would not lead on from the saved document."
                            + " Start it before the first edit, or after markSaved.");
        }
        SavedDocument now = new SavedDocument(text, present.value());
        if (!now.isKnowable()) {
            throw present.missing("Give a document text, such as a hash of its file");
        }
        HistoryFiles.checkShared(invoker, mapping);
        writeSave(now);
        follow(history.follow(this));
    }

    private void recover(String text, Fingerprint present, Rules rules) throws IOException {
        if (!history.isUnused()) {
            throw new FileAlreadyExistsException(
                    own.name(), null, "it may hold unsaved edits; open it with a new invoker, or delete it");
        }
        SavedDocument asFound = new SavedDocument(text, present.value());
        HistoryJournalReader loaded = new HistoryJournalReader(own, text, present, rules, mapping);
        if (loaded.intact < own.size()) {
            Warnings.log(
                    Journal.class,
                    "The journal is cut or damaged at byte " + loaded.intact
                            + ", so later edits are lost; it is kept as " + own.keepAsDamaged());
        }
        // Before they run, since a command may note old values in its fields, or hand its objects to the document.
        ValueWriter values = mapping.writer(Budget.ofJournal(mapping.limits()));
        for (ICommand<?> edit : loaded.edits) {
            edits.add(HistoryJournalWriter.json(edit, values));
        }
        LoadedHistory steps = loaded.history;
        List<ICommand<?>> missing = loaded.edits.subList(loaded.applied, loaded.edits.size());
        history.install(missing, steps.steps, steps.position, steps.saved, () -> {
            follow(history.follow(this));
            // The edits are in the document now, so this must not throw. If it fails, the old file is still whole.
            attempt(() -> resume(loaded, asFound));
        });
    }

    /** Writes the file anew, in today's format and rules, from the save that the document was found at. */
    private void resume(HistoryJournalReader loaded, SavedDocument asFound) throws IOException {
        // The next load will give the document as this one has, which may differ from how it was when it was saved.
        lastSave = loaded.applied == 0 ? asFound : loaded.base;
        if (lastSave.text() != null && invoker.savedPosition() >= 0) {
            history.describeSave(lastSave.text(), lastSave.fingerprint());
        }
        replace(file -> {
            file.save(lastSave, HistoryJournalWriter.Steps.of(loaded.atSave));
            if (loaded.applied > 0) {
                List<String> applied = edits.subList(0, loaded.applied);
                file.edit(applied, 0, HistoryJournalWriter.Steps.of(new LoadedHistory()));
                file.seen(Objects.requireNonNull(asFound.fingerprint()));
                applied.clear();
            }
            unseen = !edits.isEmpty();
            file.edit(edits, 0, whole());
        });
        edits.clear();
    }

    @Override
    public void beforeRun(ICommand<?> command) {
        check(command);
    }

    @Override
    public void beforeKeep(ICommand<?> command, @Nullable ICommand<?> inverse) {
        if (inverse != null) {
            mapping.check(command);
        }
        check(inverse == null ? command : inverse);
    }

    private void check(ICommand<?> next) {
        if (unknowable != null) {
            throw new IllegalStateException(unknowable.getMessage(), unknowable.getCause());
        }
        mapping.check(next, history.target());
    }

    /** The command is saved at once, since it may note old values in its fields when it next runs. */
    @Override
    public void onApplied(ICommand<?> command) {
        attempt(() -> edits.add(HistoryJournalWriter.json(command, writer().values())));
    }

    @Override
    public void onCallEnded() {
        attempt(this::flush);
    }

    @Override
    public void onSaved(StoredHistory.Save previous) {
        attempt(() -> {
            safeChunk = previous.failed() || doubtful || unknowable != null ? safeChunk : saveChunk;
            String text = document != null ? ask(document) : lastText.isEmpty() ? "" : null;
            boolean same = text != null && !text.isEmpty() && text.equals(lastText);
            textChanges |= !same;
            // After edits, the same text may mean that the file has not been written, or has been written elsewhere.
            doubtful = same && (doubtful || saved != invoker.position());
            if (doubtful && textChanges) {
                // The earlier save's text can be trusted, so recovery is to start there.
                writeSave(new SavedDocument(null, null));
            } else {
                addSave(doubtful ? null : text);
            }
        });
    }

    @Override
    public void onWritten(String text) {
        attempt(() -> {
            if (!invoker.isSaved()) {
                writeFingerprint();
            } else if (document == null && !text.isEmpty() && (unknowable != null || lastSave.text() == null)) {
                addSave(text);
            }
        });
    }

    private void addSave(@Nullable String text) throws IOException {
        Fingerprint present = new Fingerprint(history.target());
        SavedDocument now = new SavedDocument(text, present.value());
        if (now.isKnowable() || doubtful) {
            unknowable = null;
            writeSave(now);
        } else {
            unknowable = present.missing(
                    "The document has been saved, so give journalHistory a function that returns its text");
        }
    }

    private void writeSave(SavedDocument now) throws IOException {
        long kept = writer == null ? 0 : writer.count();
        replace(file -> {
            if (kept > 0) {
                file.copy(own.read(OWN_FILE), safeChunk, kept);
            }
            saveChunk = file.count();
            file.save(now, whole());
        });
        safeChunk = 0;
        lastSave = now;
        lastText = now.text() == null ? lastText : now.text();
        unseen = false;
        if (now.text() != null && invoker.isSaved()) {
            history.describeSave(now.text(), now.fingerprint());
        }
    }

    private interface Chunks {
        void writeTo(HistoryJournalWriter file) throws IOException;
    }

    private void replace(Chunks chunks) throws IOException {
        free();
        own.replace(() -> {
            writer = new HistoryJournalWriter(own, head, mapping);
            chunks.writeTo(writer);
        });
        noteWritten();
    }

    private void writeFingerprint() throws IOException {
        Integer fingerprint = unseen && !history.isGrouping() ? new Fingerprint(history.target()).value() : null;
        if (fingerprint != null) {
            writer().seen(fingerprint);
            unseen = false;
        }
    }

    @Override
    protected String place() {
        return "step " + (cursor - first);
    }

    /** It hears of every call, so the steps that have changed are those that the position has passed, or else the one before it. */
    @Override
    protected void flush() throws IOException {
        int size = invoker.history().size();
        long now = history.first() + invoker.position();
        boolean same =
                now == cursor && history.first() == first && first + size == end && invoker.savedPosition() == saved;
        if (history.isGrouping() || (same && edits.isEmpty())) {
            return;
        }
        boolean merged = now == cursor && !edits.isEmpty();
        int from = (int) Math.max(0, Math.min((merged ? now - 1 : Math.min(now, cursor)) - history.first(), size));
        int to = (int) Math.max(from, Math.min(Math.max(now, cursor) - history.first(), size));
        // A merge changes, adds or removes only the last part.
        int kept = merged && from < to ? Math.max(0, history.partCount(from) - 2) : 0;
        writer().edit(edits, kept, steps(history.first() - first, from, to, kept));
        unseen |= !edits.isEmpty();
        edits.clear();
        noteWritten();
    }

    @Override
    protected void finishEarly() throws IOException {
        flush();
        writeFingerprint();
    }

    @Override
    protected void dropUnsaved(JournalFile file) throws IOException {
        if (isLastSaveCertain()) {
            replace(only -> only.copy(file.read(OWN_FILE), saveChunk, saveChunk + 1));
        } else {
            file.delete();
        }
    }

    /** Whether the disk is known to have the document of the last save. */
    private boolean isLastSaveCertain() {
        return !history.lastSave().failed() && !doubtful && unknowable == null;
    }

    @Override
    protected void free() {
        if (writer != null) {
            writer.close();
        }
    }

    private HistoryJournalWriter.Steps whole() {
        return steps(0, 0, invoker.history().size(), 0);
    }

    private HistoryJournalWriter.Steps steps(long dropped, int from, int to, int kept) {
        List<StoredHistory.Step> steps = new ArrayList<>();
        for (int i = from; i < to; i++) {
            steps.add(history.step(i, kept));
        }
        return new HistoryJournalWriter.Steps(
                dropped, from, steps, invoker.history().size(), invoker.position(), invoker.savedPosition());
    }

    private void noteWritten() {
        first = history.first();
        cursor = first + invoker.position();
        end = first + invoker.history().size();
        saved = invoker.savedPosition();
    }

    private HistoryJournalWriter writer() {
        return Objects.requireNonNull(writer);
    }

    private static String ask(Callable<String> document) throws IOException {
        try {
            return Objects.requireNonNull(document.call(), "the document's text");
        } catch (IOException | RuntimeException failure) {
            throw failure;
        } catch (Exception failure) {
            throw new IOException("the document's text could not be had: " + failure, failure);
        }
    }
}
