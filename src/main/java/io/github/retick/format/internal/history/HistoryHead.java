package io.github.retick.format.internal.history;

import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.Budget;
import io.github.retick.format.internal.cells.CommandDecoder;
import io.github.retick.format.internal.mapping.Mapping;
import io.github.retick.format.internal.recording.Rules;
import io.github.retick.internal.Text;
import org.jspecify.annotations.Nullable;

/**
 * The game that a history belongs to.
 *
 * @param game empty, as are the rules, if its codec names none
 */
record HistoryHead(String game, String rulesVersion) {
    static HistoryHead of(Rules rules) {
        return new HistoryHead(rules.game() == null ? "" : rules.game(), rules.current());
    }

    /** Checks a file's head, and returns the decoder of its commands. */
    CommandDecoder admit(Rules rules, Mapping mapping, Budget budget) throws BadInput {
        if (!game.isEmpty()) {
            rules.check("a history", game, rulesVersion);
        }
        return mapping.reader(rulesVersion, budget);
    }

    /** The refusal of a file that calls its document {@code found}, or nothing known, where the game says {@code given}. */
    static BadInput misfit(@Nullable String found, String given) {
        if (found != null && !found.equals(given)) {
            return new BadInput("this history belongs to " + name(found) + ", and not to " + name(given));
        }
        return new BadInput(
                "this history does not fit the document, whose content is not what it was. If only such things as its"
                        + " selection differ, make those fields transient, or give a document text each time that it is saved");
    }

    private static String name(String document) {
        return document.isEmpty() ? "an unnamed document" : "the document " + Text.quote(document);
    }
}
