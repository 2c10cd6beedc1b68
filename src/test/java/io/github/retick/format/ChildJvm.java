package io.github.retick.format;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** Runs a test's {@code main} in a process of its own. */
final class ChildJvm {
    private ChildJvm() {}

    static Process start(Class<?> main, String option, String... args) throws IOException {
        List<String> command =
                new ArrayList<>(List.of(option, "-cp", System.getProperty("java.class.path"), main.getName()));
        command.addAll(List.of(args));
        return java(command);
    }

    static Process java(List<String> arguments) throws IOException {
        List<String> command = new ArrayList<>(arguments);
        command.add(0, Path.of(System.getProperty("java.home"), "bin", "java").toString());
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        // The JVM announces these on its error stream.
        builder.environment().keySet().removeAll(Set.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        return builder.start();
    }

    /** Waits for the process, and returns what it printed, which must be less than a pipe holds. */
    static String output(Process child) throws IOException, InterruptedException {
        try {
            assertTrue(child.waitFor(120, TimeUnit.SECONDS), "the child did not end");
            return new String(child.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        } finally {
            child.destroyForcibly();
        }
    }
}
