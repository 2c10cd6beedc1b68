package io.github.retick.format.internal.history;

import io.github.retick.format.internal.mapping.ContentHash;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A checksum of a document's content, by which a history knows it where the game gives no text. */
final class Fingerprint {
    private final Object target;
    private boolean taken;
    private @Nullable Integer value;
    private @Nullable RuntimeException failure;

    /** It is taken when it is first asked for, so the target must not change meanwhile. */
    Fingerprint(Object target) {
        this.target = target;
    }

    /** Null if some of the content cannot be seen. */
    @Nullable
    Integer value() {
        if (!taken) {
            taken = true;
            try {
                value = ContentHash.of(target);
            } catch (RuntimeException unsavable) {
                failure = unsavable;
            }
        }
        return value;
    }

    boolean is(@Nullable Integer other) {
        return other != null && other.equals(value());
    }

    /** The refusal of a call that needs a fingerprint, where there is none. */
    IllegalStateException missing(String wayOut) {
        return new IllegalStateException(
                "the history could not be told from that of another document: "
                        + Objects.requireNonNull(failure).getMessage() + ". " + wayOut
                        + "; or make such a field transient, or the target Restorable.",
                failure);
    }
}
