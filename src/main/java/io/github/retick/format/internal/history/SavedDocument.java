package io.github.retick.format.internal.history;

import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.ByteReader;
import io.github.retick.format.internal.ByteSink;
import org.jspecify.annotations.Nullable;

/**
 * How a journal knows the document as it was at one save.
 *
 * @param text the game's; empty if it gives none, and null if it gave one only for an earlier save
 * @param fingerprint null if the document has none, or the journal is of version 1
 */
record SavedDocument(@Nullable String text, @Nullable Integer fingerprint) {
    static SavedDocument read(ByteReader in) throws BadInput {
        return new SavedDocument(in.flag() ? in.string() : null, in.flag() ? in.fixed() : null);
    }

    void write(ByteSink out) {
        out.flag(text != null);
        if (text != null) {
            out.string(text);
        }
        out.flag(fingerprint != null);
        if (fingerprint != null) {
            out.fixed(fingerprint);
        }
    }

    boolean isKnowable() {
        return fingerprint != null || (text != null && !text.isEmpty());
    }

    /** Whether the document has the very content, and no other text. */
    boolean isExactly(String given, Fingerprint present) {
        return (text == null || text.equals(given)) && present.is(fingerprint);
    }

    /** Whether the text alone vouches for it. Its content may then differ in what is not saved, such as a selection. */
    boolean isNamed(String given) {
        return given.equals(text) && (!given.isEmpty() || fingerprint == null);
    }
}
