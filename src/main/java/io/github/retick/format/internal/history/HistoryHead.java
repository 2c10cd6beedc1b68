package io.github.retick.format.internal.history;

import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.Budget;
import io.github.retick.format.internal.cells.CommandDecoder;
import io.github.retick.format.internal.mapping.Mapping;
import io.github.retick.format.internal.recording.Rules;
import io.github.retick.internal.Text;
import java.util.Objects;

/**
 * What a history belongs to.
 *
 * @param game empty, as are the rules, if its codec names none
 */
public record HistoryHead(String game, String rulesVersion, String document) {
    public static HistoryHead of(Rules rules, String document) {
        return new HistoryHead(
                rules.game() == null ? "" : rules.game(),
                rules.current(),
                Objects.requireNonNull(document, "document"));
    }

    /** Checks a file's head, and returns the decoder of its commands. */
    CommandDecoder admit(Rules rules, String expected, Mapping mapping, Budget budget) throws BadInput {
        if (!game.isEmpty()) {
            rules.check("a history", game, rulesVersion);
        }
        if (!document.equals(expected)) {
            throw new BadInput("this history belongs to " + name(document) + ", and not to " + name(expected));
        }
        return mapping.reader(rulesVersion, budget);
    }

    private static String name(String document) {
        return document.isEmpty() ? "an unnamed document" : "the document " + Text.quote(document);
    }
}
