package io.github.retick.state;

import static io.github.retick.state.Bytes.assertSays;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.utils.Array;
import io.github.retick.ChildJvm;
import java.awt.Canvas;
import java.awt.Font;
import java.awt.image.BufferedImage;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Calendar;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.logging.Logger;
import javax.swing.DefaultListModel;
import javax.tools.ToolProvider;
import org.jbox2d.common.Vec2;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One refusal lists every problem, and ends in a call that mends them. */
public class CaptureAdviceTest {
    public static final class Alien {
        final Vector2 place = new Vector2();
        final Array<Object> parts = new Array<>();
        final BufferedImage sprite = new BufferedImage(1, 1, BufferedImage.TYPE_INT_RGB);
    }

    public static final class Invaders {
        final List<Alien> aliens = List.of(new Alien(), new Alien());
        final Thread loop = new Thread(() -> {});
        final ExecutorService loader = Executors.newCachedThreadPool();
        final Logger log = Logger.getLogger("invaders");
        Object more;

        public Invaders() {
            // These lie behind a class that is refused itself.
            aliens.get(0).parts.add(new Vec2(1, 2));
            aliens.get(0).parts.add(new Font("Dialog", Font.PLAIN, 9));
        }
    }

    private static String refusal(Capture.Builder hints) {
        return assertThrows(IllegalStateException.class, () -> Snapshot.of(hints.build()))
                .getMessage();
    }

    private static String call(String message) {
        return message.substring(message.indexOf("Capture.builder(root)"));
    }

    @Test
    void theFirstSaveListsEveryProblemAndItsCallCompilesAndMendsThemAll(@TempDir Path folder) throws Exception {
        String message = refusal(Capture.builder(new Invaders()).ignore(Logger.class));
        assertSays(
                message,
                "Thread at loop",
                "at loader",
                "Vector2 at aliens[0].place",
                "BufferedImage at aliens[0].sprite",
                "There are 1 more like it",
                "Vec2 at aliens[0].parts.items[0]",
                "Font at aliens[0].parts.items[1]",
                "mends all of that");
        Path source = Files.writeString(
                folder.resolve("Pasted.java"),
                "import io.github.retick.state.*; public class Pasted { public static Capture of(Object root) { return "
                        + call(message) + "; } }");
        assertEquals(
                0,
                ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "-cp", ChildJvm.CLASS_PATH, source.toString()),
                message);
        try (URLClassLoader loader = new URLClassLoader(
                new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
            Capture pasted = (Capture)
                    loader.loadClass("Pasted").getMethod("of", Object.class).invoke(null, new Invaders());
            assertEquals("2.0", Snapshot.of(pasted).values().get("aliens[0].parts.items[0].y"));
        }
    }

    static final class Playlist extends DefaultListModel<String> {}

    static final class Token extends Thread {
        int owner;
    }

    @Test
    void theCallLeavesOutNothingThatMayBeState() {
        for (Object state : List.of(new SplittableRandom(), new Playlist(), Calendar.getInstance(), new Token())) {
            Invaders world = new Invaders();
            world.more = state;
            String message = refusal(Capture.builder(world));
            assertSays(message, state.getClass().getName() + " at more", "mends all but");
            for (Class<?> type = state.getClass(); type != null; type = type.getSuperclass()) {
                assertFalse(call(message).contains(type.getSimpleName() + ".class"), message);
            }
            assertFalse(call(message).contains("more"), message);
        }
        assertFalse(refusal(Capture.builder(new Playlist())).contains("ignore("));
    }

    static final class Board extends Canvas {
        final Vector2 ship = new Vector2();
    }

    @Test
    void aRootThatExtendsAWindowIsLookedIntoToo() {
        assertEquals(
                "Capture.builder(root).allow(\"com.badlogic.gdx.math\").ignore(java.awt.Canvas.class).build()",
                call(refusal(Capture.builder(new Board()))).replaceAll("\\s", ""));
    }
}
