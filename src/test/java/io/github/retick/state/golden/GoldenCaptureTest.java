package io.github.retick.state.golden;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.retick.ChildJvm;
import io.github.retick.state.Bytes;
import io.github.retick.state.Capture;
import io.github.retick.state.Snapshot;
import io.github.retick.state.internal.report.StateTrace;
import io.github.retick.state.internal.words.StateBuffer;
import io.github.retick.state.internal.words.StateLayout;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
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
        assertArrayEquals(
                golden(),
                new StateBuffer()
                        .save(capture, new StateLayout(2, StateLayout.Check.STRICT))
                        .toByteArray());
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
        define(words, "Capture2", "", 0, 2);
        words.add(-1);
        define(
                words,
                Pair.class.getName(),
                "left:java.lang.Object;right:" + Pair.class.getName() + ";size:short;",
                0,
                2,
                2,
                0);
        words.addAll(List.of(-1, 2, -2));
        define(words, "java.lang.String", "", 8 + 2);
        words.addAll(List.of(2, 'a' | 'b' << 16));

        ByteBuffer expected = ByteBuffer.allocate(4 * words.size()).order(ByteOrder.LITTLE_ENDIAN);
        words.forEach(expected::putInt);
        assertArrayEquals(expected.array(), Bytes.of(Capture.of(new Pair())));
    }

    private static void define(List<Integer> words, String name, String fields, int traits, int... slots) {
        words.addAll(List.of(-1, name.length()));
        for (int i = 0; i < name.length(); i += 2) {
            words.add(name.charAt(i) | (i + 1 < name.length() ? name.charAt(i + 1) << 16 : 0));
        }
        words.addAll(List.of(fields.hashCode(), traits, name.hashCode(), slots.length));
        if (slots.length > 0) {
            words.add(
                    IntStream.range(0, slots.length).map(i -> slots[i] << 4 * i).sum());
        }
    }

    @Test
    void bytesThatEndInHalfAWordDifferAndDoNotThrow() {
        byte[] whole = Bytes.of(Capture.of(new Pair()));
        assertNotNull(StateTrace.firstDifference(Capture.of(new Pair()), Arrays.copyOf(whole, whole.length - 3)));
    }
}
