package io.github.retick;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** Runs a program in a JVM of its own. */
public final class ChildJvm {
    public static final String CLASS_PATH = System.getProperty("java.class.path");
    public static final Path OWN_HOME = Path.of(System.getProperty("java.home"));

    private ChildJvm() {}

    /** Starts a test's {@code main}. */
    public static Process start(Class<?> main, String option, String... args) throws IOException {
        List<String> command = new ArrayList<>(List.of(option, "-cp", CLASS_PATH, main.getName()));
        command.addAll(List.of(args));
        return java(command);
    }

    public static Process java(List<String> arguments) throws IOException {
        return builder(OWN_HOME, arguments).start();
    }

    /** Runs in {@code folder}, and returns the {@link #output}. It must exit with 0. */
    public static String run(Path javaHome, Path folder, String... arguments) throws IOException, InterruptedException {
        Process child =
                builder(javaHome, List.of(arguments)).directory(folder.toFile()).start();
        String printed = output(child);
        assertEquals(0, child.exitValue(), printed);
        return printed;
    }

    /** Waits for the process, and returns what it printed, which must be less than a pipe holds. */
    public static String output(Process child) throws IOException, InterruptedException {
        try {
            assertTrue(child.waitFor(120, TimeUnit.SECONDS), "the child did not end");
            return new String(child.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        } finally {
            child.destroyForcibly();
        }
    }

    private static ProcessBuilder builder(Path javaHome, List<String> arguments) {
        List<String> command = new ArrayList<>(arguments);
        command.add(0, javaHome.resolve("bin/java").toString());
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        // The JVM announces these on its error stream.
        builder.environment().keySet().removeAll(Set.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        return builder;
    }
}
