package io.github.retick.examples.inspect;

import io.github.retick.format.HistoryFile;
import java.io.IOException;
import java.io.Writer;
import java.util.List;

/** {@code inspect info} of an undo history, or of the journal of one. */
final class HistorySummary {
    private HistorySummary() {}

    static void write(HistoryFile file, Writer out) throws IOException {
        List<HistoryFile.Step> steps = file.steps();
        out.write(file.isJournal() ? "the journal of an undo history\n" : "an undo history\n");
        out.write("game: " + orNone(file.game()) + "\n");
        out.write("rules version: " + orNone(file.rulesVersion()) + "\n");
        out.write("document: " + orNone(file.document()) + "\n");
        out.write("position: " + file.position() + "\n");
        out.write("saved position: " + (file.savedPosition() < 0 ? "none" : file.savedPosition()) + "\n");
        out.write("steps: " + steps.size() + "\n");
        for (int number = 1; number <= steps.size(); number++) {
            write(number, steps.get(number - 1), number > file.position(), out);
        }
        if (file.isJournal()) {
            List<HistoryFile.Command> unsaved = file.unsavedCommands();
            out.write("run since the last save: " + unsaved.size() + "\n");
            for (HistoryFile.Command command : unsaved) {
                out.write("  " + show(command) + "\n");
            }
        }
    }

    private static void write(int number, HistoryFile.Step step, boolean undone, Writer out) throws IOException {
        String label = step.label();
        out.write("  step " + number + (undone ? ", undone" : "") + (label == null ? "" : ": " + Words.plain(label))
                + "\n");
        for (HistoryFile.Change change : step.changes()) {
            HistoryFile.Command inverse = change.inverse();
            out.write("    " + show(change.command())
                    + (inverse == null ? "" : (undone ? "; redo: " : "; undo: ") + show(inverse)) + "\n");
        }
    }

    private static String show(HistoryFile.Command command) {
        return Words.plain(command.name() + " " + command.json());
    }

    private static String orNone(String text) {
        return text.isEmpty() ? "none" : Words.plain(text);
    }
}
