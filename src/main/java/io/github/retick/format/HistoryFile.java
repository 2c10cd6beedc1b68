package io.github.retick.format;

import io.github.retick.command.ICommand;
import io.github.retick.format.internal.DatabindVersion;
import io.github.retick.format.internal.RewindableInput;
import io.github.retick.format.internal.history.SpeltHistory;
import io.github.retick.format.internal.recording.SpeltCommand;
import io.github.retick.undo.internal.StoredHistory;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Looks at the undo history of any program, or at the journal of one, with none of its classes and without its document.
 *
 * <pre>{@code
 * HistoryFile file = HistoryFile.read(path);
 * file.steps().forEach(step -> System.out.println(step.label() + " " + step.changes()));
 * }</pre>
 *
 * <p>A journal is read as far as it is whole, and is neither locked nor changed. All its text may be a stranger's.
 *
 * <p>Immutable, and may be shared by any threads.
 */
public final class HistoryFile {
    private final SpeltHistory history;

    private HistoryFile(SpeltHistory history) {
        this.history = history;
    }

    /**
     * Opens a history or its journal.
     *
     * @throws RecordingFormatException if it is neither, is damaged, or is over a default limit
     */
    public static HistoryFile read(Path path) throws IOException {
        return read(path, ReadLimits.defaults());
    }

    /** Opens one within other limits. */
    public static HistoryFile read(Path path, ReadLimits limits) throws IOException {
        Objects.requireNonNull(limits, "limits");
        DatabindVersion.check();
        return new HistoryFile(SpeltHistory.read(RewindableInput.of(path, limits)));
    }

    /** The game that its codec named, or an empty string. */
    public String game() {
        return history.game();
    }

    /** The rules version that its codec named, or an empty string. */
    public String rulesVersion() {
        return history.rulesVersion();
    }

    /** The program's text for the document, or an empty string. Of a journal, that of the last save, if it had a new one. */
    public String document() {
        return history.document();
    }

    /** The steps, oldest first. The list cannot be changed. */
    public List<Step> steps() {
        return map(history.steps(), step -> new Step(step.label(), map(step.parts(), Change::of)));
    }

    /** How many of the steps are applied. */
    public int position() {
        return history.position();
    }

    /** The position that was last saved, or -1. */
    public int savedPosition() {
        return history.saved();
    }

    /** Whether a {@link Journal} wrote it. */
    public boolean isJournal() {
        return history.edits() != null;
    }

    /** What a journal has run since the last save, undos too, in order; or none. The list cannot be changed. */
    public List<Command> unsavedCommands() {
        List<ICommand<?>> edits = history.edits();
        return edits == null ? Collections.emptyList() : map(edits, Command::of);
    }

    private static <A, B> List<B> map(List<A> items, Function<A, B> function) {
        List<B> results = new ArrayList<>(items.size());
        items.forEach(item -> results.add(function.apply(item)));
        return Collections.unmodifiableList(results);
    }

    /**
     * What one undo takes back.
     *
     * @param label its name in a menu, if it has one
     * @param changes at least one, in the order executed
     */
    public record Step(@Nullable String label, List<Change> changes) {}

    /**
     * One command of a step.
     *
     * @param command what was executed
     * @param inverse what its next undo performs, or its next redo if it is undone; null if the command undoes itself
     */
    public record Change(Command command, @Nullable Command inverse) {
        private static Change of(StoredHistory.Part part) {
            ICommand<?> inverse = part.inverse();
            return new Change(Command.of(part.command()), inverse == null ? null : Command.of(inverse));
        }
    }

    /**
     * One command of a file.
     *
     * @param name what it was registered as; or {@code @macro} or {@code @undo}
     * @param json its fields, on one line
     */
    public record Command(String name, String json) {
        private static Command of(ICommand<?> command) {
            SpeltCommand spelt = (SpeltCommand) command;
            return new Command(spelt.name(), spelt.json());
        }

        /** Returns one line, cut and escaped so that it is safe to log. */
        @Override
        public String toString() {
            return new SpeltCommand(name, json).toString();
        }
    }
}
