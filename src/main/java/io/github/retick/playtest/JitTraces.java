package io.github.retick.playtest;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Keeps HotSpot from dropping the stack traces by which a search tells bugs apart.
 *
 * <p>Once a line has caused one of the JVM's own exceptions a few times, the optimizing compiler makes it throw a shared
 * one, with no trace and no message. A search throws thousands of times, and the flag that turns this off cannot be set
 * in a running JVM. So a method that has thrown one is left to the simpler compiler, by a compiler directive, as
 * {@code jcmd Compiler.directives_add} does. That lasts as long as the process, and changes only that method's speed.
 *
 * <p>No result rests on this: where it fails, or comes too late, a crash {@link Crash#isAnonymous is anonymous}.
 */
final class JitTraces {
    /** For an error or a warning about an anonymous crash. */
    static final String WAY_OUT = "Start the JVM with -XX:-OmitStackTraceInFastThrow";

    private static final List<Class<?>> IMPLICIT = Arrays.asList(
            NullPointerException.class,
            ArithmeticException.class,
            ArrayIndexOutOfBoundsException.class,
            ArrayStoreException.class,
            ClassCastException.class);

    /** The methods that have thrown one. All this state is static, as the JVM's directives are. */
    private static final Set<String> KEPT = new LinkedHashSet<>();

    private static int searches;

    /** How many directives at the top of the JVM's stack are these. */
    private static int added;

    private JitTraces() {}

    /**
     * Runs a search with the optimizing compiler in step. If that worked in the background, it could compile a method
     * between its first throw and {@link #keep}.
     */
    static <R> R during(Supplier<R> search) {
        countSearch(1);
        try {
            return search.get();
        } finally {
            countSearch(-1);
        }
    }

    static boolean isOmitted(Throwable thrown) {
        return IMPLICIT.contains(thrown.getClass()) && thrown.getStackTrace().length == 0;
    }

    /** Asks that the game's methods which threw this, and its causes, go on giving traces. */
    static void keep(Crash crash) {
        for (Throwable thrown : crash.chain()) {
            if (IMPLICIT.contains(thrown.getClass())) {
                StackTraceElement[] trace = thrown.getStackTrace();
                if (trace.length > 0 && Crash.isTheGames(trace[0])) {
                    keep(Crash.method(trace[0]));
                }
            }
        }
    }

    private static synchronized void keep(String method) {
        // A directive cannot spell any other name.
        if (!KEPT.contains(method) && method.matches("[\\w.$]+::([\\w$]+|<init>)")) {
            KEPT.add(method);
            tellJvm();
        }
    }

    private static synchronized void countSearch(int change) {
        searches += change;
        tellJvm();
    }

    private static void tellJvm() {
        List<String> directives = new ArrayList<>();
        List<String> forAll = new ArrayList<>();
        if (!KEPT.isEmpty()) {
            directives.add("{match: [\"" + String.join("\", \"", KEPT) + "\"], c2: {Exclude: true}}");
            forAll.add("inline: [\"-" + String.join("\", \"-", KEPT) + "\"]");
        }
        if (searches > 0) {
            forAll.add("BackgroundCompilation: false");
        }
        if (!forAll.isEmpty()) {
            directives.add("{match: \"*::*\", c2: {" + String.join(", ", forAll) + "}}");
        }
        try {
            for (; added > 0; added--) {
                command("compilerDirectivesRemove");
            }
            if (!directives.isEmpty()) {
                add(directives);
            }
        } catch (IOException | ReflectiveOperationException | SecurityException unavailable) {
            // The search says so itself, if a trace then goes missing.
        }
    }

    private static void add(List<String> directives) throws IOException, ReflectiveOperationException {
        Path file = Files.createTempFile("retick-directives", ".json");
        try {
            Files.write(file, ("[" + String.join(", ", directives) + "]").getBytes(StandardCharsets.UTF_8));
            if (command("compilerDirectivesAdd", "\"" + file + "\"").contains("directives added")) {
                added = directives.size();
            }
        } finally {
            Files.delete(file);
        }
    }

    /** By reflection, as Android and small runtime images have no management classes. */
    private static String command(String command, String... arguments) throws ReflectiveOperationException {
        Class<?> name = Class.forName("javax.management.ObjectName");
        Object server = Class.forName("java.lang.management.ManagementFactory")
                .getMethod("getPlatformMBeanServer")
                .invoke(null);
        return String.valueOf(Class.forName("javax.management.MBeanServer")
                .getMethod("invoke", name, String.class, Object[].class, String[].class)
                .invoke(
                        server,
                        name.getConstructor(String.class).newInstance("com.sun.management:type=DiagnosticCommand"),
                        command,
                        arguments.length == 0 ? null : new Object[] {arguments},
                        arguments.length == 0 ? null : new String[] {String[].class.getName()}));
    }
}
