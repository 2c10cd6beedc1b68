package io.github.retick.libgdx;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.badlogic.gdx.ApplicationListener;
import com.badlogic.gdx.Game;
import com.badlogic.gdx.Input;
import io.github.retick.examples.libgdx.fireflies.Fireflies;
import io.github.retick.replay.Replayer;
import io.github.retick.replay.Verdict;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FirefliesTest {
    private static final int[] ARROWS = {Input.Keys.LEFT, Input.Keys.RIGHT, Input.Keys.UP, Input.Keys.DOWN};

    @TempDir
    Path folder;

    /** By the tick that each frame leads to. */
    private final Map<Long, Integer> pictures = new HashMap<>();

    /** Verifies a file, for a test on another JVM. */
    public static void main(String[] arguments) {
        try (Machine machine = new Machine(Path.of("."))) {
            System.out.print(machine.start(GdxSession.replay(Fireflies::new, Path.of(arguments[0])))
                    .replayer()
                    .playToEnd());
        }
    }

    /** Plays as a person might: half a second in each menu, and two or three keys a second. */
    private void play(Machine machine, GdxSession session, int frames, boolean jitter) {
        Random random = new Random(7);
        int inMenu = 0;
        for (int frame = 0; frame < frames; frame++) {
            inMenu = screenOf(session).startsWith("Menu") ? inMenu + 1 : 0;
            if (inMenu == 30) {
                machine.click(400, 240);
            } else if (random.nextInt(12) == 0) {
                machine.key(ARROWS[random.nextInt(4)], random.nextBoolean());
            } else if (random.nextInt(90) == 0) {
                machine.press(Input.Keys.SPACE);
            }
            machine.frame(1 / 60f + (jitter ? (float) random.nextGaussian() / 1000 : 0));
            pictures.put(session.recorder().tick(), machine.picture);
        }
    }

    private static String screenOf(GdxSession session) {
        return ((Game) session.game()).getScreen().getClass().getSimpleName();
    }

    private Machine record(int frames, boolean jitter) {
        try (Machine machine = new Machine(folder)) {
            machine.preferences.put("best", 2);
            play(machine, machine.start(GdxSession.record(Fireflies::new, file())), frames, jitter);
            assertEquals(List.of(), machine.errors);
            return machine;
        }
    }

    private Path file() {
        return folder.resolve("last.retick");
    }

    @Test
    void aReplayDrawsAndSoundsAsTheGameDidAndWritesNothing() {
        Machine live = record(1400, true);
        try (Machine viewer = new Machine(folder)) {
            GdxSession session = viewer.start(GdxSession.replay(Fireflies::new, file()));
            int compared = 0;
            for (long before = 0;
                    !session.replayer().isFinished();
                    before = session.replayer().tick()) {
                viewer.key(Input.Keys.A, before % 2 == 0);
                viewer.frame(1 / 120f);
                if (session.replayer().tick() == before + 1) {
                    assertEquals(pictures.get(before + 1), viewer.picture);
                    compared++;
                }
            }

            assertEquals(1400, compared);
            assertTrue(new HashSet<>(pictures.values()).size() > 1000);
            assertEquals(Verdict.VERIFIED, session.replayer().verdict());
            assertEquals(
                    Collections.frequency(live.heard, "Sound play"), Collections.frequency(viewer.heard, "Sound play"));
            assertEquals(1, live.flushes);
            assertEquals(Map.of(), viewer.preferences);
            assertEquals(0, viewer.flushes);
            assertEquals(List.of(), viewer.errors);
        }
    }

    @Test
    void seeksBothWaysAcrossScreensShowTheRecordedPictureInSilence() {
        record(1400, true);
        Machine viewer = new Machine(folder);
        GdxSession session = viewer.start(GdxSession.replay(Fireflies::new, file()));
        session.replayer().pause();
        Set<ApplicationListener> games = new HashSet<>();
        for (long tick : new long[] {900, 400, 128, 1390, 1240, 700, 10, 1300, 31, 30, 29}) {
            session.replayer().seek(tick);
            viewer.frames(1);
            assertEquals(pictures.get(tick), viewer.picture, "at tick " + tick);
            games.add(session.game());
        }
        viewer.close();

        assertTrue(games.size() > 2 && games.size() < 9, games.toString());
        assertFalse(viewer.heard.contains("Sound play"));
        assertEquals(Set.of(), viewer.textures);
    }

    @Test
    void aRewindWithinAScreenIsExactAndSilentAndStopsAtItsStart() {
        try (Machine machine = new Machine(folder)) {
            GdxSession session = machine.start(GdxSession.record(Fireflies::new, file()));
            play(machine, session, 100, false);
            IntStream.of(ARROWS).forEach(key -> machine.key(key, false));
            for (int frame = 100; frame < 700; frame++) {
                machine.frames(1);
                pictures.put(session.recorder().tick(), machine.picture);
            }
            machine.heard.clear();
            session.recorder().rewindTo(333);
            assertEquals(List.of(), machine.heard);
            for (long tick = 334; tick <= 700; tick++) {
                machine.frames(1);
                assertEquals(pictures.get(tick), machine.picture);
            }

            assertEquals(30, session.recorder().rewindLimit());
            assertThrows(IllegalStateException.class, () -> session.recorder().rewindTo(29));
            session.recorder().rewindTo(30);
            play(machine, session, 200, true);
        }
        assertEquals(Verdict.VERIFIED, verify());
    }

    @Test
    void holdingTheRewindKeyGoesBackToTheStartOfTheScreen() {
        try (Machine machine = new Machine(folder)) {
            GdxSession session =
                    machine.start(GdxSession.record(Fireflies::new, file()).rewindKey(Input.Keys.BACKSPACE));
            play(machine, session, 70, false);
            machine.key(Input.Keys.BACKSPACE, true);
            machine.frames(5);
            assertEquals(60, session.recorder().tick());
            assertNotEquals(0, machine.picture);
            machine.frames(30);
            assertEquals(31, session.recorder().tick());
            machine.key(Input.Keys.BACKSPACE, false);
            machine.frames(100);
            assertEquals(List.of(), machine.errors);
        }
        assertEquals(Verdict.VERIFIED, verify());
    }

    @Test
    void theViewersKeysPauseStepSeekAndChangeTheSpeed() {
        record(900, false);
        try (Machine viewer = new Machine(folder)) {
            Replayer<?> replayer =
                    viewer.start(GdxSession.replay(Fireflies::new, file())).replayer();
            viewer.frames(60);
            assertEquals(60, replayer.tick());
            viewer.press(Input.Keys.UP);
            viewer.frames(10);
            assertEquals(80, replayer.tick());
            viewer.press(Input.Keys.R);
            viewer.frames(5);
            assertEquals(70, replayer.tick());
            viewer.press(Input.Keys.SPACE);
            int[][] moves = {
                {Input.Keys.PERIOD, 71},
                {Input.Keys.RIGHT, 371},
                {Input.Keys.COMMA, 370},
                {Input.Keys.LEFT, 70},
                {Input.Keys.END, 900},
                {Input.Keys.HOME, 1}
            };
            for (int[] move : moves) {
                viewer.press(move[0]);
                for (int waited = 0; waited == 0 || (viewer.picture == 0 && waited < 1000); waited++) {
                    viewer.frames(1);
                }
                assertEquals(move[1], replayer.tick());
                assertEquals(pictures.get((long) move[1]), viewer.picture);
            }
            viewer.resize(400, 480);
            viewer.frames(1);
            assertArrayEquals(new int[] {0, 120, 400, 240}, viewer.viewport);
        }
    }

    @Test
    void aClipIsShownFromItsStart() throws IOException {
        try (Machine machine = new Machine(folder)) {
            GdxSession session = machine.start(GdxSession.record(Fireflies::new, folder.resolve("whole")));
            play(machine, session, 400, true);
            GdxSession.write(session.recorder().clip(200, 300), file());
        }
        try (Machine viewer = new Machine(folder)) {
            Replayer<?> replayer =
                    viewer.start(GdxSession.replay(Fireflies::new, file())).replayer();
            assertEquals(200, replayer.tick());
            assertEquals(List.of(), viewer.heard);
            assertEquals(Verdict.VERIFIED, replayer.playToEnd());
        }
    }

    @ParameterizedTest
    @CsvSource({"true, 20000", "false, 4000"})
    void aMinuteIsSmall(boolean jitter, long limit) throws IOException {
        record(3600, jitter);
        long size = java.nio.file.Files.size(file());

        System.out.println("a minute, with jitter " + jitter + ": " + size + " bytes");
        assertTrue(size < limit, size + " bytes");
    }

    @Test
    @EnabledIfEnvironmentVariable(named = "OTHER_JAVA_HOME", matches = ".+")
    void itVerifiesOnAnotherJdk() throws Exception {
        record(1400, true);
        Process other = new ProcessBuilder(
                        System.getenv("OTHER_JAVA_HOME") + "/bin/java",
                        "-cp",
                        System.getProperty("java.class.path"),
                        getClass().getName(),
                        file().toString())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();

        assertEquals("VERIFIED", new String(other.getInputStream().readAllBytes(), StandardCharsets.UTF_8));
        assertEquals(0, other.waitFor());
    }

    private Verdict verify() {
        try (Machine viewer = new Machine(folder)) {
            return viewer.start(GdxSession.replay(Fireflies::new, file()))
                    .replayer()
                    .playToEnd();
        }
    }
}
