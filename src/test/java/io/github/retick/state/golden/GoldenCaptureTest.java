package io.github.retick.state.golden;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.retick.ChildJvm;
import io.github.retick.state.Bytes;
import io.github.retick.state.Capture;
import io.github.retick.state.Snapshot;
import io.github.retick.state.internal.report.StateTrace;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The golden file is never regenerated. It also pins the fields of the library's own classes that a capture walks. */
class GoldenCaptureTest {
    private static byte[] golden() throws IOException {
        try (InputStream file =
                Capture.class.getClassLoader().getResourceAsStream("io/github/retick/state/capture-1.bin")) {
            return file.readAllBytes();
        }
    }

    @Test
    void theSameWorldIsWrittenAsItWas() throws IOException {
        Capture capture = new Museum().furnish().capture();
        assertNull(StateTrace.firstDifference(capture, golden()));
    }

    @Test
    void itLoadsIntoAnEmptyWorld() throws IOException {
        Museum museum = new Museum();
        Museum.visitors = 0;
        Bytes.load(golden(), museum.capture());
        assertEquals(12, Museum.visitors);
        assertEquals(new Museum.Label("a", Museum.Wing.WEST), museum.rooms.get(5));
        assertEquals(Snapshot.of(new Museum().furnish().capture()), Snapshot.of(museum.capture()));
    }

    @Test
    void anotherJdkWritesAndLoadsTheSame(@TempDir Path folder) throws Exception {
        String home = System.getenv("OTHER_JAVA_HOME");
        assumeTrue(home != null && !home.isEmpty(), "OTHER_JAVA_HOME is not set");
        String printed = ChildJvm.run(
                Path.of(home),
                folder,
                "-XX:+UnlockExperimentalVMOptions",
                "-XX:hashCode=3",
                "-cp",
                ChildJvm.CLASS_PATH,
                GoldenCaptureTest.class.getName());
        assertEquals("", printed);
    }

    public static void main(String[] args) throws IOException {
        new GoldenCaptureTest().theSameWorldIsWrittenAsItWas();
        new GoldenCaptureTest().itLoadsIntoAnEmptyWorld();
    }

    static final class Pair {
        Object left = "ab";
        Pair right = this;
        short size = -2;
    }

    /** Worked out from the specification alone. */
    @Test
    void aSmallStateHasTheWordsThatTheManualSpecifies() {
        List<Integer> words = new ArrayList<>();
        define(words, "Capture1", "");
        words.add(-1);
        define(words, Pair.class.getName(), "left:java.lang.Object;right:" + Pair.class.getName() + ";size:short;");
        words.addAll(List.of(-1, 2, -2));
        define(words, "java.lang.String", "");
        words.addAll(List.of(2, 'a' | 'b' << 16));

        ByteBuffer expected = ByteBuffer.allocate(4 * words.size()).order(ByteOrder.LITTLE_ENDIAN);
        words.forEach(expected::putInt);
        assertArrayEquals(expected.array(), Bytes.of(Capture.of(new Pair())));
    }

    private static void define(List<Integer> words, String name, String fields) {
        words.addAll(List.of(-1, name.length()));
        for (int i = 0; i < name.length(); i += 2) {
            words.add(name.charAt(i) | (i + 1 < name.length() ? name.charAt(i + 1) << 16 : 0));
        }
        words.add(fields.hashCode());
    }

    @Test
    void bytesThatEndInHalfAWordDifferAndDoNotThrow() {
        byte[] whole = Bytes.of(Capture.of(new Pair()));
        assertNotNull(StateTrace.firstDifference(Capture.of(new Pair()), Arrays.copyOf(whole, whole.length - 3)));
    }
}
