package io.github.retick.examples.libgdx;

import com.badlogic.gdx.Input;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3Application;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3ApplicationConfiguration;
import io.github.retick.examples.Arguments;
import io.github.retick.examples.Main;
import io.github.retick.examples.libgdx.fireflies.Fireflies;
import io.github.retick.libgdx.GdxSession;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;

/** The launcher of a game that knows nothing of Retick. */
public final class FirefliesDemo implements Main.Program {
    /** For {@code Main}, which finds this class by name. */
    public FirefliesDemo() {}

    @Override
    public int run(Arguments arguments, PrintStream out) throws IOException {
        boolean replay = arguments.flag("--replay");
        boolean mute = arguments.flag("--mute");
        Path file = Path.of(arguments.word().orElse("fireflies.retick"));
        arguments.end();
        GdxSession session;
        try {
            session = replay
                    ? GdxSession.replay(Fireflies::new, file)
                    : GdxSession.record(Fireflies::new, file).rewindKey(Input.Keys.BACKSPACE);
        } catch (UncheckedIOException unreadable) {
            throw unreadable.getCause();
        }
        LibgdxDemo.checkDisplay();
        Lwjgl3ApplicationConfiguration configuration = new Lwjgl3ApplicationConfiguration();
        configuration.setTitle(replay ? "Fireflies: " + file : "Fireflies: hold Backspace to rewind");
        configuration.setWindowedMode(800, 480);
        configuration.setForegroundFPS(60);
        configuration.disableAudio(mute);
        new Lwjgl3Application(session, configuration);
        if (!replay) {
            out.println("To watch it: examples/run fireflies --replay " + file);
        }
        return 0;
    }
}
