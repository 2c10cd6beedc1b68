package io.github.retick.examples.libgdx;

import com.badlogic.gdx.backends.headless.HeadlessApplication;
import com.badlogic.gdx.backends.headless.HeadlessApplicationConfiguration;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3Application;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3ApplicationConfiguration;
import io.github.retick.examples.Arguments;
import io.github.retick.examples.Main;
import java.io.IOException;
import java.io.PrintStream;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import org.lwjgl.glfw.GLFW;
import org.lwjgl.system.Platform;

/** Starts the game in a window, or its script on the headless backend. */
public final class LibgdxDemo implements Main.Program {
    /** For {@code Main}, which finds this class by name. */
    public LibgdxDemo() {}

    @Override
    public int run(Arguments arguments, PrintStream out) throws IOException {
        boolean headless = arguments.flag("--headless");
        arguments.end();
        return headless ? check(out) : play();
    }

    private static int check(PrintStream out) {
        HeadlessApplicationConfiguration configuration = new HeadlessApplicationConfiguration();
        configuration.updatesPerSecond = 0; // as fast as it can
        RewindCheck script = new RewindCheck();
        new HeadlessApplication(script, configuration);
        try {
            out.println(script.result.orTimeout(1, TimeUnit.MINUTES).join());
            return 0;
        } catch (CompletionException failure) {
            out.println("failed: " + failure.getCause());
            return 1;
        }
    }

    static void checkDisplay() throws IOException {
        // Left to find this out, libGDX prints a stack trace, and Wayland's library a complaint of its own.
        boolean unset = System.getenv("DISPLAY") == null && System.getenv("WAYLAND_DISPLAY") == null;
        if ((unset && Platform.get() == Platform.LINUX) || !GLFW.glfwInit()) {
            throw new IOException("no display: this example needs a desktop");
        }
        GLFW.glfwTerminate();
    }

    private static int play() throws IOException {
        checkDisplay();
        Lwjgl3ApplicationConfiguration configuration = new Lwjgl3ApplicationConfiguration();
        configuration.setTitle("Retick topple");
        configuration.setWindowedMode(ToppleView.WIDTH, ToppleView.HEIGHT);
        configuration.setBackBufferConfig(8, 8, 8, 8, 0, 0, 4);
        configuration.setForegroundFPS(Topple.TICK_RATE);
        configuration.disableAudio(true);
        new Lwjgl3Application(new ToppleApp(), configuration);
        return 0;
    }
}
