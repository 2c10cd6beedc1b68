package io.github.retick.internal;

import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.helpers.NOPLogger;

/**
 * The library's only way to the log. A logger is asked for only now, as SLF4J complains when it has no provider. A warning always means
 * that something is at risk, so without a provider it goes to {@code System.err}.
 */
public final class Warnings {
    private Warnings() {}

    /** Logs under the name of the public class that the game would look up. */
    public static void log(Class<?> source, String message) {
        Logger logger = loggerOf(source);
        if (logger == null || logger instanceof NOPLogger) {
            System.err.println(source.getName() + ": " + message);
        } else {
            logger.warn(message);
        }
    }

    private static @Nullable Logger loggerOf(Class<?> source) {
        try {
            // TeaVM compiles all that a direct call can reach, and cannot compile LoggerFactory. It does not follow
            // reflection, and finds no such method when this runs.
            return (Logger)
                    LoggerFactory.class.getMethod("getLogger", Class.class).invoke(null, source);
        } catch (ReflectiveOperationException noLogger) {
            return null;
        }
    }
}
