package io.github.retick.sim.internal;

import org.jspecify.annotations.Nullable;

/**
 * An exception as the answer of a call.
 *
 * @param type the name of its class
 */
public record Thrown(
        String type, @Nullable String message, @Nullable Thrown cause) {
    /** The most exceptions in a chain of causes. */
    public static final int MAX_DEPTH = 4;

    public static Thrown of(Throwable thrown) {
        return of(thrown, MAX_DEPTH);
    }

    private static Thrown of(Throwable thrown, int depth) {
        Throwable cause = thrown.getCause();
        return new Thrown(
                thrown.getClass().getName(),
                thrown.getMessage(),
                cause == null || depth == 1 ? null : of(cause, depth - 1));
    }

    @Override
    public String toString() {
        return "throws " + type + (message == null ? "" : ": " + message);
    }
}
