package io.github.retick.libgdx;

import com.badlogic.gdx.Application;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.GL30;
import com.badlogic.gdx.graphics.GL31;
import com.badlogic.gdx.graphics.GL32;
import com.badlogic.gdx.math.MathUtils;
import com.badlogic.gdx.scenes.scene2d.utils.ClickListener;
import io.github.retick.sim.ExternalCalls;
import java.util.Objects;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * Puts the facades into the static fields of libGDX. Those are shared by the whole process, and a game may keep what it finds there in
 * static fields of its own. So there is one set of facades, which serves whichever game ran last.
 */
final class Outside {
    static final ExternalCalls CALLS = new ExternalCalls();
    static final AppFacade APP = new AppFacade();
    static final GraphicsFacade GRAPHICS = new GraphicsFacade();
    static final InputFacade INPUT = new InputFacade();
    private static final FilesFacade FILES = new FilesFacade();
    private static final AudioFacade AUDIO = new AudioFacade();
    private static final NetFacade NET = new NetFacade();
    private static final GlFacade<GL20> GL = new GlFacade<>(GL20.class);
    private static final GlFacade<GL20> GL_20 = new GlFacade<>(GL20.class);
    private static final GlFacade<GL30> GL_30 = new GlFacade<>(GL30.class);
    private static final GlFacade<GL31> GL_31 = new GlFacade<>(GL31.class);
    private static final GlFacade<GL32> GL_32 = new GlFacade<>(GL32.class);

    /** Set while the game's code runs, and for good in each thread that it starts. */
    private static final ThreadLocal<Boolean> OF_GAME = new InheritableThreadLocal<>();

    private static volatile @Nullable HostedGame last;
    private static @Nullable Thread running;

    private Outside() {}

    /** The game whose code or thread is calling, or null. */
    static @Nullable HostedGame gameOfThread() {
        return OF_GAME.get() == null ? null : last;
    }

    /** The game whose frame or event is running on this thread, or null. Only then may its state change. */
    static @Nullable HostedGame gameInFrame() {
        return Thread.currentThread().equals(running) ? last : null;
    }

    static HostedGame playingGame() {
        return Objects.requireNonNull(last);
    }

    /** Whether the calling code must leave no trace. */
    static boolean isWatching() {
        HostedGame hosted = gameOfThread();
        return hosted != null && hosted.driver.isWatching();
    }

    /** Runs code of a game, with libGDX as that game is to see it. */
    static void run(HostedGame hosted, Runnable code) {
        if (running != null) {
            throw new IllegalStateException(
                    "a game has moved a session from within its own frame. Do that between frames.");
        }
        last = hosted;
        installForGood();
        installForFrame();
        StaticPools.stopReuse();
        GameTimer.enter(hosted.frame);
        Random others = MathUtils.random;
        float flash = ClickListener.visualPressedDuration;
        MathUtils.random = hosted.frame.random;
        // A button would stay down by the clock, and its look is part of its state.
        ClickListener.visualPressedDuration = 0;
        running = Thread.currentThread();
        OF_GAME.set(true);
        try {
            code.run();
        } finally {
            OF_GAME.remove();
            running = null;
            ClickListener.visualPressedDuration = flash;
            hosted.frame.random = MathUtils.random;
            MathUtils.random = others;
            GameTimer.leave(hosted.frame);
            removeForFrame();
        }
    }

    /** A backend sets these again whenever its window changes, and casts them to its own classes. */
    static void installForFrame() {
        Gdx.graphics = GRAPHICS.over(Gdx.graphics);
        Gdx.input = INPUT.over(Gdx.input);
        Gdx.gl = GL.over(Gdx.gl);
        Gdx.gl20 = GL_20.over(Gdx.gl20);
        Gdx.gl30 = GL_30.over(Gdx.gl30);
        Gdx.gl31 = GL_31.over(Gdx.gl31);
        Gdx.gl32 = GL_32.over(Gdx.gl32);
    }

    static void removeForFrame() {
        Gdx.graphics = GRAPHICS.back(Gdx.graphics);
        Gdx.input = INPUT.back(Gdx.input);
        Gdx.gl = GL.back(Gdx.gl);
        Gdx.gl20 = GL_20.back(Gdx.gl20);
        Gdx.gl30 = GL_30.back(Gdx.gl30);
        Gdx.gl31 = GL_31.back(Gdx.gl31);
        Gdx.gl32 = GL_32.back(Gdx.gl32);
    }

    /** Ends a session. */
    static void remove() {
        GameTimer.stop();
        Gdx.app = APP.back(Gdx.app);
        Gdx.files = FILES.back(Gdx.files);
        Gdx.audio = AUDIO.back(Gdx.audio);
        Gdx.net = NET.back(Gdx.net);
    }

    /** Logs through the application, also in a frame that is not shown. */
    static void warn(String message) {
        APP.back(Gdx.app).error("Retick", message);
    }

    /** The game's threads use these between frames too. */
    private static void installForGood() {
        Application before = Gdx.app;
        Gdx.app = APP.over(before);
        if (!Objects.equals(before, Gdx.app)) {
            ManagedResources.share(before, Gdx.app);
        }
        Gdx.files = FILES.over(Gdx.files);
        Gdx.audio = AUDIO.over(Gdx.audio);
        Gdx.net = NET.over(Gdx.net);
    }
}
