package io.github.retick.format.internal.history;

import io.github.retick.command.Subscription;
import io.github.retick.format.Journal;
import io.github.retick.format.RecordingCodec;
import io.github.retick.replay.Recorder;
import io.github.retick.state.Capture;
import io.github.retick.state.Restorable;
import io.github.retick.state.internal.StateBuffer;
import io.github.retick.state.internal.StateLayout;
import io.github.retick.undo.Invoker;
import java.util.Arrays;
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

    /** Null if the target can neither save itself nor be captured. */
    @Nullable
    Integer value() {
        if (!taken) {
            taken = true;
            try {
                value = new StateBuffer()
                        .save(state(), StateLayout.SECOND_UNCHECKED)
                        .checksum();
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
                "the history could not be told from that of another document, because its target cannot be captured. "
                        + wayOut + ", or make the target Restorable.",
                failure);
    }

    /** No bytes are ever loaded, so every package may be allowed. */
    private Restorable state() {
        if (target instanceof Restorable own) {
            return own;
        }
        if (target.getClass() == Object.class) {
            throw new IllegalStateException("the invoker has no target");
        }
        Capture.Builder capture =
                Capture.builder(target).allow("", topOf(target.getClass().getName()));
        for (Package loaded : Package.getPackages()) {
            capture.allow(topOf(loaded.getName() + "."));
        }
        for (Class<?> tool : Arrays.asList(
                Invoker.class,
                Invoker.Gesture.class,
                Subscription.class,
                Journal.class,
                RecordingCodec.class,
                Recorder.class)) {
            capture.ignore(tool);
        }
        return capture.build();
    }

    private static String topOf(String name) {
        return name.startsWith("[") ? "" : name.substring(0, Math.max(0, name.indexOf('.')));
    }
}
