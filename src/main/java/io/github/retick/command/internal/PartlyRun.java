package io.github.retick.command.internal;

import io.github.retick.command.ICommand;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Attached, as a suppressed exception, to the failure of a macro or undo step that could not put its target back. */
public final class PartlyRun extends IllegalStateException {
    private static final long serialVersionUID = 1;

    private boolean mended;

    // Of a macro: its target, and a macro of the commands that did run on it.
    private transient @Nullable Object target;
    private transient @Nullable ICommand<?> ran;

    private PartlyRun(String reason, @Nullable Throwable cause) {
        super("the target is left partly changed: " + reason, cause);
    }

    /** Notes on {@code failure} that it left its target changed. */
    public static void mark(Throwable failure, String reason, @Nullable Throwable cause) {
        failure.addSuppressed(new PartlyRun(reason, cause));
    }

    /** The same for a macro, with the commands that it had run on {@code target}. */
    static <T> void mark(Throwable failure, String reason, @Nullable Throwable cause, T target, ICommand<T> ran) {
        PartlyRun mark = new PartlyRun(reason, cause);
        mark.target = target;
        mark.ran = ran;
        failure.addSuppressed(mark);
    }

    /** What a macro that ended in {@code failure} has done to {@code target}, or null if none did anything. It is given once. */
    @SuppressWarnings("unchecked") // The commands have run on this very target.
    public static <T> @Nullable ICommand<? super T> whatRan(Throwable failure, T target) {
        List<ICommand<? super T>> parts = new ArrayList<>();
        for (Throwable suppressed : failure.getSuppressed()) {
            if (suppressed instanceof PartlyRun mark && !mark.mended && mark.target == target && mark.ran != null) {
                // A macro that a child runs is marked first, but ran last.
                parts.add(0, (ICommand<? super T>) mark.ran);
                mark.ran = null;
            }
        }
        return parts.isEmpty() ? null : parts.size() == 1 ? parts.get(0) : Sequence.<T>of(parts);
    }

    /** Notes that the target has been put back in another way since. */
    public static void mend(Throwable failure) {
        for (Throwable suppressed : failure.getSuppressed()) {
            if (suppressed instanceof PartlyRun mark) {
                mark.mended = true;
            }
        }
    }

    @Override
    public @Nullable String getMessage() {
        return mended ? "the target was partly changed, and has been restored from its state" : super.getMessage();
    }

    /** Says whether {@code failure} left its target changed, so that older history no longer fits it. */
    public static boolean marks(Throwable failure) {
        for (Throwable suppressed : failure.getSuppressed()) {
            if (suppressed instanceof PartlyRun mark && !mark.mended) {
                return true;
            }
        }
        return false;
    }
}
