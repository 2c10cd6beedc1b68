package io.github.retick.format.internal.history;

import io.github.retick.command.ICommand;
import io.github.retick.format.internal.RewindableInput;
import io.github.retick.format.internal.disk.JournalFile;
import io.github.retick.format.internal.disk.LiveJournal;
import io.github.retick.format.internal.disk.Save;
import io.github.retick.format.internal.mapping.Mapping;
import io.github.retick.format.internal.mapping.SharedObjects;
import io.github.retick.format.internal.recording.Rules;
import io.github.retick.undo.Invoker;
import io.github.retick.undo.internal.StoredHistory;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;

/**
 * The history files of one codec, and the rule by which each is tied to its document. The game's text names a document as it was saved.
 * Any other state, and any document with no text, is known by its {@link Fingerprint}. Immutable, and may be shared by any threads.
 */
public final class HistoryFiles {
    /** Where a file goes. */
    public interface Destination {
        void take(Save save) throws IOException;
    }

    private final Mapping mapping;
    private final Rules rules;

    public HistoryFiles(Mapping mapping, Rules rules) {
        this.mapping = mapping;
        this.rules = rules;
    }

    public void write(Invoker<?> invoker, String document, Destination destination) throws IOException {
        Objects.requireNonNull(document, "document");
        StoredHistory history = invoker.stored();
        history.checkAtRest("writeHistory", false);
        checkShared(invoker, mapping);
        List<JsonHistory.Fit> fits = fits(invoker, document);
        destination.take(new Save(
                mapping.limits(),
                (out, budget) ->
                        JsonHistory.write(invoker, HistoryHead.of(rules), document, fits, mapping, out, budget),
                source -> JsonHistory.read(source, document, rules, mapping)));
        if (invoker.isSaved()) {
            history.describeSave(document, fits.get(0).fingerprint());
        }
        history.onWritten(document);
    }

    /** Closes the source. */
    public void read(RewindableInput source, Invoker<?> invoker, String document) throws IOException {
        JsonHistory file;
        try (source) {
            Objects.requireNonNull(document, "document");
            invoker.stored().checkAtRest("readHistory", true);
            file = JsonHistory.read(source, document, rules, mapping);
        }
        Fingerprint present = new Fingerprint(invoker.stored().target());
        JsonHistory.Fit fit = file.fits.stream()
                .filter(one -> one.fingerprint() == null || present.is(one.fingerprint()))
                .findFirst()
                .orElseThrow(() -> source.error(
                        String.valueOf(HistoryHead.misfit(null, document).getMessage()), null));
        LoadedHistory loaded = file.history;
        if (fit.position() != loaded.position) {
            loaded.goToSaved();
        }
        invoker.stored().install(Collections.emptyList(), loaded.steps, loaded.position, loaded.saved, () -> {
            if (invoker.isSaved()) {
                invoker.stored().describeSave(document, fit.fingerprint());
            }
        });
    }

    /** The text is asked for now. With {@code asksAgain} it is also asked for at each save; without, it names only the document as it is now. */
    public LiveJournal journal(Invoker<?> invoker, Path path, Callable<String> document, boolean asksAgain)
            throws IOException {
        invoker.stored().checkAtRest("journalHistory", false);
        if (invoker.stored().undoesByState()) {
            throw new IllegalStateException(
                    "steps that are undone by state cannot be saved, so this invoker cannot have a journal");
        }
        return new HistoryJournal(invoker, new JournalFile(path), document, asksAgain, rules, mapping);
    }

    /** Refuses a history if what it would run next holds an object of the document, or one that another of its commands holds. */
    static void checkShared(Invoker<?> invoker, Mapping mapping) {
        SharedObjects shared = mapping.sharedObjects(invoker.stored().target());
        for (int i = 0; i < invoker.history().size(); i++) {
            for (StoredHistory.Part part : invoker.stored().step(i, 0).parts()) {
                ICommand<?> next = part.inverse() == null ? part.command() : part.inverse();
                shared.refuseIn(next);
            }
        }
    }

    /**
     * With unsaved edits, the text may be that of the saved document, as on quitting without a save, or of the present one, as in an
     * autosave. The present one is tried first, since it is known exactly.
     */
    private static List<JsonHistory.Fit> fits(Invoker<?> invoker, String document) {
        List<JsonHistory.Fit> fits = new ArrayList<>();
        boolean named = !document.isEmpty();
        if (named && invoker.isSaved()) {
            fits.add(new JsonHistory.Fit(invoker.position(), null));
            return fits;
        }
        Fingerprint present = new Fingerprint(invoker.stored().target());
        if (present.value() != null) {
            fits.add(new JsonHistory.Fit(invoker.position(), present.value()));
        }
        StoredHistory.Save save = invoker.stored().lastSave();
        boolean known = named
                ? save.marked() && (save.text() == null || document.equals(save.text()))
                : save.fingerprint() != null;
        if (known && !invoker.isSaved() && invoker.savedPosition() >= 0) {
            fits.add(new JsonHistory.Fit(invoker.savedPosition(), named ? null : save.fingerprint()));
        }
        if (fits.isEmpty()) {
            throw present.missing(
                    named
                            ? "Call markSaved when the document is saved"
                            : "Give a document text, such as a hash of its file");
        }
        return fits;
    }
}
