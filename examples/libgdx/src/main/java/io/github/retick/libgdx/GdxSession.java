package io.github.retick.libgdx;

import com.badlogic.gdx.ApplicationListener;
import io.github.retick.replay.Recorder;
import io.github.retick.replay.Recording;
import io.github.retick.replay.Replayer;
import io.github.retick.state.Capture;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.Supplier;

/**
 * Records a libGDX game, or shows a recording of it. The game needs no edit: start the session in its place.
 *
 * <pre>{@code
 * new Lwjgl3Application(GdxSession.record(MyGame::new, Path.of("last.retick")), config);
 * new Lwjgl3Application(GdxSession.replay(MyGame::new, Path.of("last.retick")), config);
 * }</pre>
 *
 * <p>One {@code render()} of the game is one tick. The recording has the input, the time of each frame, the window's size, pauses,
 * and what the game reads from its preferences and saved files. {@code MathUtils.random} and {@code Timer} follow from those.
 *
 * <p>Use it on the thread that renders.
 */
public final class GdxSession implements ApplicationListener {
    private final Supplier<? extends ApplicationListener> games;
    private final List<Consumer<? super Capture.Builder>> hints = new ArrayList<>();
    private final Driver driver;
    private boolean created;

    private GdxSession(
            Supplier<? extends ApplicationListener> games, Function<LongFunction<HostedGame>, Driver> driver) {
        this.games = Objects.requireNonNull(games, "games");
        this.driver = driver.apply(this::host);
    }

    /**
     * Plays a game, and writes each frame to a file at once. {@link #dispose} ends the file. If the game throws, the file has that
     * too. An earlier file of this name gets a number, as in {@code last.1.retick}.
     *
     * <p>Recording never stops the game. If the file cannot be written, or the state cannot be captured, one message in the log says why.
     *
     * @param games makes the game, and is called in {@link #create}
     */
    public static GdxSession record(Supplier<? extends ApplicationListener> games, Path path) {
        Objects.requireNonNull(path, "path");
        return new GdxSession(games, hosts -> new LiveDriver(hosts, path));
    }

    /**
     * Shows a recording, with a timeline over it that lists its keys. Live input does not reach the game. The game's writes to
     * its preferences and through {@code Gdx.files} are dropped, as are its HTTP requests. If the recorded game threw, playing to the end
     * throws again.
     *
     * @param games makes a new game each time. One is needed to go back across a change of screen
     * @throws UncheckedIOException if the file cannot be read. That of a game which was killed can
     */
    public static GdxSession replay(Supplier<? extends ApplicationListener> games, Path path) {
        Recording<HostedGame> recording = SessionFile.read(path);
        return new GdxSession(games, hosts -> new ReplayDriver(hosts, recording));
    }

    /**
     * Writes a recording of a session as a file that {@link #replay} shows, such as {@code recorder().clip(from, to)}. A game gets to a
     * frame only by playing, so a clip holds all the input before it too.
     */
    public static void write(Recording<?> recording, Path path) throws IOException {
        SessionFile.write(recording, path);
    }

    /**
     * Adds hints to those of {@link GdxCapture}. A replay must have the same as its recording had.
     *
     * @throws IllegalStateException after {@link #create}
     */
    public GdxSession hints(Consumer<? super Capture.Builder> more) {
        if (created) {
            throw new IllegalStateException("hints must be given before create()");
        }
        hints.add(Objects.requireNonNull(more, "more"));
        return this;
    }

    /**
     * Lets the player rewind by holding a key, back to the last change of screen.
     *
     * @param keycode one of {@code Input.Keys}
     * @throws IllegalStateException if this is a replay
     */
    public GdxSession rewindKey(int keycode) {
        live().setRewindKey(keycode);
        return this;
    }

    /**
     * The recorder, to rewind, mark or clip between two frames. A rewind is refused past the last change of screen, or the last
     * time that a texture, a mesh or a sound was disposed.
     *
     * @throws IllegalStateException before {@link #create}, or if this is a replay
     */
    public Recorder<?> recorder() {
        return live().recorder();
    }

    /**
     * The replayer, to seek, pause or change the speed, and for the verdict.
     *
     * @throws IllegalStateException before {@link #create}, or if this is no replay
     */
    public Replayer<?> replayer() {
        if (driver instanceof ReplayDriver replay) {
            return replay.replayer();
        }
        throw new IllegalStateException("this session records a game, and has no replayer");
    }

    /**
     * The game that runs now. A replay may replace it when it goes back.
     *
     * @throws IllegalStateException before {@link #create}
     */
    public ApplicationListener game() {
        return driver.hosted().frame.game();
    }

    @Override
    public void create() {
        if (created) {
            throw new IllegalStateException("a session runs once; make a new one");
        }
        created = true;
        driver.create();
    }

    @Override
    public void resize(int width, int height) {
        driver.resize(width, height);
    }

    @Override
    public void render() {
        driver.render();
    }

    @Override
    public void pause() {
        driver.pause();
    }

    @Override
    public void resume() {
        driver.resume();
    }

    @Override
    public void dispose() {
        driver.dispose();
    }

    private LiveDriver live() {
        if (driver instanceof LiveDriver live) {
            return live;
        }
        throw new IllegalStateException("this session shows a replay, and has no recorder");
    }

    private HostedGame host(long seed) {
        return new HostedGame(games, hints, seed, driver);
    }
}
