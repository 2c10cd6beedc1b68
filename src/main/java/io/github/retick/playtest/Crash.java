package io.github.retick.playtest;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a game threw, and whether that is the same bug as another.
 *
 * @param command the class of the command that threw, or null if it was the step
 */
record Crash(Throwable thrown, @Nullable Class<?> command) {
    private static final int MAX_CAUSES = 8;
    private static final String OWN_CALLER = Sandbox.class.getName();

    /** The JDK's frames, and those by which the library runs a command, can differ between two throws of one bug. */
    private static final String[] NOT_THE_GAMES = {
        "java.", "jdk.", "sun.", "io.github.retick.command.", "io.github.retick.replay.", "io.github.retick.sim."
    };

    /** The exception, and its causes. */
    List<Throwable> chain() {
        List<Throwable> chain = new ArrayList<>();
        for (Throwable link = thrown; link != null && chain.size() < MAX_CAUSES; link = link.getCause()) {
            chain.add(link);
        }
        return chain;
    }

    /** Whether the JVM has left out a stack trace, so that this could be any bug of its class. */
    boolean isAnonymous() {
        return chain().stream().anyMatch(JitTraces::isOmitted);
    }

    /** False also where that cannot be told. */
    boolean isSameAs(Crash other) {
        return !isAnonymous() && !other.isAnonymous() && identity().equals(other.identity());
    }

    static boolean isTheGames(StackTraceElement frame) {
        for (String prefix : NOT_THE_GAMES) {
            if (frame.getClassName().startsWith(prefix)) {
                return false;
            }
        }
        return true;
    }

    /** Messages tend to hold ticks and values, so they count only where the trace does not tell enough. */
    private List<@Nullable Object> identity() {
        List<@Nullable Object> identity = new ArrayList<>();
        for (Throwable link : chain()) {
            StackTraceElement[] trace = link.getStackTrace();
            identity.add(link.getClass());
            identity.add(link instanceof StackOverflowError ? recursion(trace) : place(trace));
            if (trace.length == 0) {
                identity.add(command);
                identity.add(Objects.toString(link.getMessage()).replaceAll("-?\\d+", "0"));
            } else if (link instanceof NullPointerException
                    && Objects.toString(link.getMessage()).startsWith("Cannot ")) {
                // The JVM's own text, which says which of a line's references was null.
                identity.add(link.getMessage());
            }
        }
        return identity;
    }

    /**
     * Every line of the game on the way to the throw, as the first few may be those of a helper that many bugs share,
     * such as an assertion. It is a set, so that the depth of a recursion does not count.
     */
    private static Set<String> place(StackTraceElement[] trace) {
        Set<String> lines = new HashSet<>();
        for (int i = 0; i < trace.length && !trace[i].getClassName().equals(OWN_CALLER); i++) {
            if (isTheGames(trace[i])) {
                lines.add(method(trace[i]) + ':' + trace[i].getLineNumber());
            }
        }
        return lines;
    }

    /** The methods that call each other without end. Where the stack runs out is chance, so its top is left out. */
    private static Set<String> recursion(StackTraceElement[] trace) {
        Set<String> methods = new HashSet<>();
        for (int i = trace.length / 4; i < trace.length / 4 * 3; i++) {
            methods.add(method(trace[i]));
        }
        return methods;
    }

    static String method(StackTraceElement frame) {
        return frame.getClassName() + "::" + frame.getMethodName();
    }
}
