package io.github.retick.state;

import io.github.retick.state.internal.report.StateTrace;
import io.github.retick.state.internal.words.LoadableState;
import io.github.retick.state.internal.words.StateBuffer;
import io.github.retick.state.zoo.Zoo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** Fuzzes the load of a capture from bytes: {@code mvn -Pfuzz -Dquick test-compile exec:exec -Dfuzz.target=state.Capture}. */
public final class CaptureFuzzer {
    private static final Zoo ZOO = Zoo.of(1, 12);
    private static final Capture CAPTURE = Capture.of(ZOO);
    private static final LoadableState START = new LoadableState().set(new StateBuffer().save(CAPTURE));

    private CaptureFuzzer() {}

    /** Jazzer calls this first, with the folder of the corpus. */
    public static void fuzzerInitialize(String[] args) throws IOException {
        Path corpus = Files.createDirectories(Path.of(args[0]));
        for (int seed = 0; seed < 100; seed++) {
            Files.write(corpus.resolve("seed-" + seed), seed(seed));
        }
    }

    public static void fuzzerTestOneInput(byte[] input) {
        load(input);
    }

    static byte[] seed(int seed) {
        return Bytes.of(Capture.of(Zoo.of(seed, 2 + seed % 12)));
    }

    /** Returns whether it loaded. Throws unless it is refused and nothing has changed, or gives a world that saves. */
    static boolean load(byte[] input) {
        boolean loaded;
        try {
            new LoadableState(Arrays.copyOf(input, input.length & ~3)).load(CAPTURE);
            loaded = true;
        } catch (IllegalStateException refused) {
            // Words after a capture are found by whoever reads the whole state, which then puts the world back.
            loaded = refused.getMessage().contains("bytes unread");
            if (!loaded && !refused.getMessage().startsWith("cannot load the captured state")) {
                throw refused;
            }
            if (refused.getCause() instanceof Error || refused.getSuppressed().length > 0) {
                throw refused;
            }
        }
        if (loaded) {
            Snapshot.of(CAPTURE).values();
            START.load(CAPTURE);
        }
        // A desync report reads another peer's bytes too.
        StateTrace.firstDifference(CAPTURE, input);
        if (!Arrays.equals(START.toByteArray(), Bytes.of(CAPTURE))) {
            throw new AssertionError("the world is not as it was");
        }
        return loaded;
    }
}
