package io.github.retick.libgdx;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.LifecycleListener;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.Timer;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/**
 * Runs libGDX's timers on the time of the frames. Their thread is kept paused. While it is, a task's time counts from the moment of the
 * pause, so that moment is moved along with the game.
 */
final class GameTimer {
    private static final Class<?> THREAD = Member.nested(Timer.class, "TimerThread");
    private static final Member PRESENT_THREAD = new Member(Timer.class, "thread");
    private static final Object LOCK = new Member(Timer.class, "threadLock").get(null);
    private static final Member FILES = new Member(THREAD, "files");
    private static final Member TIMERS = new Member(THREAD, "instances");
    private static final Member MAIN_TIMER = new Member(THREAD, "instance");
    private static final Member PAUSED_AT = new Member(THREAD, "pauseTimeMillis");
    private static final Member RUNNING_TASKS = new Member(THREAD, "runTasks");
    private static final Method UPDATE = findUpdate();

    private static @Nullable Object own;

    private GameTimer() {}

    /** Gives the thread the timers of a game. It must be called before the game's code counts as running. */
    static void enter(Frame frame) {
        synchronized (LOCK) {
            if (own == null || !own.equals(PRESENT_THREAD.get(null)) || FILES.get(own) != Gdx.files) {
                stop();
                Timer.instance();
                own = PRESENT_THREAD.get(null);
                Gdx.app.removeLifecycleListener((LifecycleListener) own);
            }
            PAUSED_AT.set(own, millis(frame));
            MAIN_TIMER.set(own, frame.mainTimer);
            Array<Timer> timers = TIMERS.get(own);
            timers.clear();
            timers.addAll(frame.timers);
            RUNNING_TASKS.<Array<?>>get(own).clear();
        }
    }

    static void leave(Frame frame) {
        synchronized (LOCK) {
            Array<Timer> timers = TIMERS.get(own);
            frame.mainTimer = MAIN_TIMER.get(own);
            frame.timers.clear();
            frame.timers.addAll(timers);
        }
    }

    /** Posts the tasks that are due. */
    static void update(Frame frame) {
        synchronized (LOCK) {
            PAUSED_AT.set(own, millis(frame));
            Array<Timer> timers = TIMERS.get(own);
            for (int i = 0; i < timers.size; i++) {
                try {
                    UPDATE.invoke(timers.get(i), own, millis(frame), 0L);
                } catch (ReflectiveOperationException failure) {
                    throw Member.unfit(Timer.class, "update", failure);
                }
                if (!timers.get(i).isEmpty()) {
                    // A game that renders on demand must still get to its tasks.
                    Gdx.graphics.requestRendering();
                }
            }
        }
    }

    /** Ends the thread. */
    static void stop() {
        if (own != null) {
            ((LifecycleListener) own).dispose();
            own = null;
        }
    }

    /** Zero would mean that the thread is not paused. */
    private static long millis(Frame frame) {
        return 1 + frame.nanos / 1_000_000;
    }

    private static Method findUpdate() {
        try {
            Method update = Timer.class.getDeclaredMethod("update", THREAD, long.class, long.class);
            update.setAccessible(true);
            return update;
        } catch (NoSuchMethodException absent) {
            throw Member.unfit(Timer.class, "update", absent);
        }
    }
}
