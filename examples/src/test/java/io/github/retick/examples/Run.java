package io.github.retick.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** What an example printed, and its exit code. */
public record Run(int code, List<String> out, String err) {
    public static Run of(Object... args) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int code = Main.run(
                Arrays.stream(args).map(String::valueOf).toList(),
                new PrintStream(out, true, UTF_8),
                new PrintStream(err, true, UTF_8));
        return new Run(code, out.toString(UTF_8).lines().toList(), err.toString(UTF_8));
    }

    /** A third-party file, kept beside the checkout. Without it the test is skipped, or fails when {@code CI=true}. */
    public static Path data(String name) {
        Path path = Path.of("..", "..", "shared", "data", name);
        if ("true".equals(System.getenv("CI"))) {
            assertTrue(Files.exists(path), path + " is missing");
        }
        assumeTrue(Files.exists(path), path + " is missing");
        return path;
    }

    public String lastLine() {
        return out.isEmpty() ? err : out.get(out.size() - 1);
    }
}
