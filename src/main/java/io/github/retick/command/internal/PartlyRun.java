package io.github.retick.command.internal;

/** Attached, as a suppressed exception, to the failure of a macro that could not put its target back. */
public final class PartlyRun extends IllegalStateException {
    private static final long serialVersionUID = 1;

    PartlyRun(String reason) {
        super("the macro left its target partly changed: " + reason);
    }

    /** Says whether {@code failure} left its target changed, so that older history no longer fits it. */
    public static boolean marks(Throwable failure) {
        for (Throwable suppressed : failure.getSuppressed()) {
            if (suppressed instanceof PartlyRun) {
                return true;
            }
        }
        return false;
    }
}
