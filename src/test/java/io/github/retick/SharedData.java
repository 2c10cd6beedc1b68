package io.github.retick;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** Finds the third-party data sets, which are kept beside the checkout and not in it. */
public final class SharedData {
    private SharedData() {}

    /** Skips the calling test if the file is absent, or fails it when {@code CI=true}. */
    public static Path path(String name) {
        Path path = Path.of("..", "shared", "data", name);
        if ("true".equals(System.getenv("CI"))) {
            assertTrue(Files.exists(path), path + " is missing");
        }
        assumeTrue(Files.exists(path), path + " is missing");
        return path;
    }
}
