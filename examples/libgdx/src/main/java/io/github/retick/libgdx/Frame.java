package io.github.retick.libgdx;

import com.badlogic.gdx.Application;
import com.badlogic.gdx.ApplicationListener;
import com.badlogic.gdx.Input;
import com.badlogic.gdx.InputAdapter;
import com.badlogic.gdx.InputProcessor;
import com.badlogic.gdx.LifecycleListener;
import com.badlogic.gdx.math.RandomXS128;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.Timer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The root of a session's capture: the game, and all that libGDX would keep for it in static fields and in its backend. */
final class Frame {
    private static final InputProcessor DEAF = new InputAdapter();

    final Array<Timer> timers = new Array<>();
    final List<LifecycleListener> lifecycleListeners = new ArrayList<>();
    final Queue<Runnable> posted = new ArrayDeque<>();
    final Queue<Input.TextInputListener> textListeners = new ArrayDeque<>();
    final List<GameMusic.State> music = new ArrayList<>();

    // What the game has been told is down.
    final Set<Integer> heldKeys = new TreeSet<>();
    final List<Event.Touch> heldTouches = new ArrayList<>();

    Random random;

    @Nullable
    Timer mainTimer;

    @Nullable
    InputProcessor processor;

    Event.Window window = new Event.Window(0, 0, 0, 0);

    /** Null until the game has been created. */
    Application.@Nullable ApplicationType platform;

    long number = -1;
    float seconds;

    /** The time of the frames so far, without pauses. */
    long nanos;

    /** In the last whole second. */
    int framesASecond;

    long soundsPlayed;
    private int framesThisSecond;
    private boolean paused;
    private @Nullable ApplicationListener game;

    Frame(long seed) {
        random = new RandomXS128(seed);
    }

    ApplicationListener game() {
        return Driver.created(game);
    }

    void setGame(ApplicationListener made) {
        game = Objects.requireNonNull(made, "the supplier gave no game");
    }

    InputProcessor processor() {
        return processor == null ? DEAF : processor;
    }

    /** Moves the clocks on by a frame of this length. */
    void advance(float length) {
        number++;
        seconds = length;
        long second = TimeUnit.NANOSECONDS.toSeconds(nanos);
        nanos += paused ? 0 : Math.round(1e9 * length);
        framesThisSecond++;
        if (TimeUnit.NANOSECONDS.toSeconds(nanos) != second) {
            framesASecond = framesThisSecond;
            framesThisSecond = 0;
        }
    }

    void setPaused(boolean pausing) {
        paused = pausing;
        for (LifecycleListener listener : new ArrayList<>(lifecycleListeners)) {
            if (pausing) {
                listener.pause();
            } else {
                listener.resume();
            }
        }
        if (pausing) {
            game().pause();
        } else {
            game().resume();
        }
    }

    void dispose() {
        new ArrayList<>(lifecycleListeners).forEach(LifecycleListener::dispose);
        game().dispose();
    }
}
