package io.github.retick.examples.physics;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.examples.Main;
import io.github.retick.examples.Run;
import io.github.retick.format.SnapshotCodec;
import io.github.retick.replay.Replayer;
import io.github.retick.replay.Verdict;
import io.github.retick.state.Capture;
import io.github.retick.state.Snapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PhysicsTest {
    private static final long FRAME = 16_666_667;

    private final YardSession session = new YardSession();

    @TempDir
    Path folder;

    private void frames(int count) {
        IntStream.range(0, count).forEach(frame -> session.update(FRAME));
    }

    @Test
    void withoutAWindowItChecksItself() {
        Run run = Run.of("physics");
        assertEquals(0, run.code(), run.err());
        assertFalse(run.out().get(0).contains(" 0 crates"), run.out().get(0));
        assertTrue(run.out().get(2).endsWith("VERIFIED"));
    }

    @Test
    void rewindingAndScrubbingReachTheSameState() {
        session.fire(2, 5);
        frames(60);
        Snapshot atSixty = Snapshot.of(session.yard.state());
        frames(60);
        session.scrub(0.5);
        assertFalse(session.isLive());
        assertEquals(atSixty, Snapshot.of(session.yard.state()));

        session.togglePause();
        frames(20);
        session.setRewinding(true);
        frames(10);
        assertTrue(session.isLive());
        assertEquals(60, session.length());
        assertEquals(atSixty, Snapshot.of(session.yard.state()));
    }

    @Test
    void aQuicksaveOfAnotherProcessPlaysOnAlike() throws Exception {
        Path file = folder.resolve("yard.save");
        Process saver = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "physics",
                        "--quicksave",
                        "--file",
                        file.toString())
                .redirectErrorStream(true)
                .start();
        List<String> lines =
                new String(saver.getInputStream().readAllBytes(), UTF_8).lines().toList();
        assertEquals(0, saver.waitFor(), lines::toString);

        Run loader = Run.of("physics", "--quickload", "--file", file);

        assertEquals(0, loader.code(), loader.err());
        assertEquals(lines.get(lines.size() - 1), loader.lastLine());
        assertTrue(
                loader.lastLine().endsWith("VERIFIED") && !loader.lastLine().contains(" 0 crates"), loader.lastLine());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void recordingAndRewindingGoOnFromAQuickload(boolean inAReplay) throws IOException {
        Path file = folder.resolve("yard.save");
        session.fire(2, 5);
        frames(120);
        session.scrub(0.5);
        session.quicksave(file);
        Snapshot saved = Snapshot.of(session.yard.state());
        session.fire(3, 3);
        frames(200);
        if (inAReplay) {
            session.scrub(0.1);
        }

        session.quickload(file);

        assertEquals(saved, Snapshot.of(session.yard.state()));
        session.fire(4, 4);
        frames(100);
        assertEquals(100, session.length());
        assertEquals(
                Verdict.VERIFIED, Replayer.open(session.recording(), new Yard()).playToEnd());
        session.setRewinding(true);
        frames(80);
        assertEquals(saved, Snapshot.of(session.yard.state()));
    }

    @Test
    void aMissingOrRefusedQuicksaveIsASentenceAndLosesNothing() throws IOException {
        Snapshot start = Snapshot.of(session.yard.state());
        session.fire(2, 5);
        frames(60);
        Snapshot before = Snapshot.of(session.yard.state());
        Path cut = folder.resolve("cut");
        session.quicksave(cut);
        Files.write(cut, Arrays.copyOf(Files.readAllBytes(cut), 500));
        Path foreign = folder.resolve("foreign");
        SnapshotCodec.builder()
                .build()
                .writeBinary(Snapshot.of(Capture.of(new Yard.Fire[] {new Yard.Fire(1, 2)})), foreign);

        Map.of(
                        folder.resolve("none"),
                        "There is no quicksave at ",
                        cut,
                        "The quicksave was not loaded: ",
                        foreign,
                        "The quicksave does not fit this game: ")
                .forEach((file, words) -> {
                    String message = assertThrows(IOException.class, () -> session.quickload(file))
                            .getMessage();
                    assertTrue(message.startsWith(words) && !message.contains("Exception"), message);
                    assertEquals(before, Snapshot.of(session.yard.state()));
                    assertEquals(
                            new Run(1, List.of(), message + System.lineSeparator()),
                            Run.of("physics", "--quickload", "--file", file));
                });
        assertTrue(assertThrows(IOException.class, () -> session.quicksave(cut.resolve("below")))
                .getMessage()
                .startsWith("The game was not saved: "));

        frames(10);
        assertEquals(70, session.length());
        session.setRewinding(true);
        frames(40);
        assertEquals(start, Snapshot.of(session.yard.state()));
    }

    @Test
    void pausingALiveGameAndGoingOnLosesNothing() {
        frames(30);
        session.fire(2, 5);
        int bodies = session.yard.world.getBodyCount();
        session.togglePause();
        frames(10);
        assertEquals(30, session.tick());

        session.togglePause();
        frames(10);
        assertEquals(40, session.tick());
        assertEquals(bodies, session.yard.world.getBodyCount());
    }
}
