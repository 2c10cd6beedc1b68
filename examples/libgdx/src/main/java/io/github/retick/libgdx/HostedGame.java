package io.github.retick.libgdx;

import com.badlogic.gdx.Application;
import com.badlogic.gdx.ApplicationListener;
import com.badlogic.gdx.Game;
import com.badlogic.gdx.Screen;
import com.badlogic.gdx.assets.AssetManager;
import com.badlogic.gdx.math.MathUtils;
import com.badlogic.gdx.math.RandomXS128;
import io.github.retick.sim.ExternalCalls;
import io.github.retick.sim.Simulation;
import io.github.retick.state.Capture;
import io.github.retick.state.Restorable;
import io.github.retick.state.StateReader;
import io.github.retick.state.StateWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One instance of a game, as a simulation. */
final class HostedGame implements Simulation<HostedGame>, Restorable {
    /** How long a replay waits for what a thread of the game had posted by this frame. */
    private static final long WORKER_SECONDS = 5;

    /** What a frame asks of the outside before the game does. */
    interface Backend {
        float seconds();

        int postedByThreads();
    }

    final Frame frame;
    final Driver driver;
    final GameScreen screen = new GameScreen();
    final Queue<Runnable> postedByThreads = new ConcurrentLinkedQueue<>();

    /** The sounds and the music that it has played. */
    final Set<GameAudio> audio = Collections.newSetFromMap(new WeakHashMap<>());

    /** What the game has answered to the last event. */
    boolean handled;

    /** Set for a frame that is run only for its picture. */
    boolean muted;

    private final List<Consumer<? super Capture.Builder>> hints;
    private final GameStatics statics;
    private final NearObjects near;
    private final List<AssetManager> assets = new ArrayList<>();
    private final Backend backend;
    private @Nullable Capture capture;
    private @Nullable Screen lastScreen;
    private @Nullable Throwable thrown;
    private boolean disposed;

    HostedGame(
            Supplier<? extends ApplicationListener> games,
            List<Consumer<? super Capture.Builder>> hints,
            long seed,
            Driver driver) {
        this.hints = hints;
        this.driver = driver;
        frame = new Frame(seed);
        backend = Outside.CALLS.recorded("frame", Backend.class, new RealBackend());
        GameStatics.resetFor(games);
        Outside.run(this, () -> frame.setGame(games.get()));
        statics = new GameStatics(frame.game().getClass());
        near = new NearObjects(statics::isOfGame);
    }

    @Override
    public HostedGame target(int player) {
        return this;
    }

    @Override
    public ExternalCalls calls() {
        return Outside.CALLS;
    }

    @Override
    public void step(long tick) {
        run(() -> {
            frame.advance(backend.seconds());
            screen.onFrame();
            finishLoading();
            runPostedByThreads();
            GameTimer.update(frame);
            for (int left = frame.posted.size(); left > 0; left--) {
                frame.posted.remove().run();
            }
            frame.game().render();
        });
    }

    /** Runs code of the game. */
    void run(Runnable code) {
        Outside.run(this, () -> {
            try {
                code.run();
            } catch (RuntimeException | Error failure) {
                // A batch may be left in the middle of drawing, which no load mends.
                Outside.CALLS.markIrreversible();
                thrown = failure;
                throw failure;
            }
            Screen now = frame.game() instanceof Game game ? game.getScreen() : null;
            boolean changed = !Objects.equals(now, lastScreen);
            lastScreen = now;
            if (changed || statics.usesNativePhysics()) {
                Outside.CALLS.markIrreversible();
            }
            if (changed || frame.number <= 0) {
                assets.clear();
                nearObjects().stream()
                        .filter(AssetManager.class::isInstance)
                        .forEach(found -> assets.add((AssetManager) found));
            }
        });
    }

    void create(Application.ApplicationType platform) {
        frame.platform = platform;
        Outside.CALLS.markIrreversible();
        // Only the first game of a process runs these initializers, so they must not draw from its numbers.
        Random own = MathUtils.random;
        MathUtils.random = new RandomXS128(own.nextLong());
        statics.addThoseThatNeedLibgdx();
        MathUtils.random = own;
        frame.game().create();
    }

    /** What the game, its screen, its input processor and its static fields hold within a few fields. */
    List<Object> nearObjects() {
        List<@Nullable Object> starts = new ArrayList<>(statics.values());
        Collections.addAll(
                starts, frame.game(), frame.game() instanceof Game game ? game.getScreen() : null, frame.processor);
        return near.around(starts);
    }

    /** An asset manager takes another number of frames each time. So what one has been asked for is loaded before the next. */
    private void finishLoading() {
        for (AssetManager manager : assets) {
            if (!manager.isFinished()) {
                Outside.CALLS.markIrreversible();
                manager.finishLoading();
            }
        }
    }

    /** Whether this has come from the game, and not from the recording of it. */
    boolean hasThrown(Throwable failure) {
        return failure.equals(thrown);
    }

    boolean isAudible() {
        return !muted && Outside.CALLS.isShown();
    }

    /** Makes what is heard agree with the state, after frames that were silent. */
    void settleAudio(boolean playing) {
        new ArrayList<>(audio).forEach(each -> each.settle(frame, playing));
    }

    /** @param forGood false if a new game is to follow in this session */
    void dispose(boolean forGood) {
        if (disposed) {
            return;
        }
        disposed = true;
        try {
            settleAudio(false);
            // The next game would draw with what a static field still holds.
            if (frame.platform != null && (forGood || !statics.keepResources())) {
                Outside.run(this, frame::dispose);
            }
        } finally {
            statics.onGameOver();
        }
    }

    /** Before it has been created, a game has no state. So a file holds none, and no object is ever made from its bytes. */
    @Override
    public void save(StateWriter out) {
        out.writeBoolean("created", frame.platform != null);
        if (frame.platform != null) {
            try {
                capture = capture != null ? capture : newCapture();
                capture.save(out);
            } catch (LinkageError unresolved) {
                throw new IllegalStateException(unresolved.toString(), unresolved);
            }
        }
    }

    @Override
    public void load(StateReader in) {
        if (in.readBoolean() != (capture != null)) {
            throw new IllegalStateException("a libGDX game gets to a frame only by playing");
        } else if (capture != null) {
            capture.load(in);
        }
    }

    @Override
    public void onSaveFailure(RuntimeException failure) {
        driver.warnOnce(
                "The game's state cannot be captured. It is still recorded and replayed, but UNVERIFIED, and with no rewind."
                        + " Give GdxSession.hints what this says"
                        + (statics.usesNativePhysics()
                                ? ", and likewise for each Body, Fixture, Joint, Shape or Contact that the game keeps: "
                                : ": ")
                        + failure.getMessage());
    }

    private Capture newCapture() {
        Capture.Builder builder = statics.addTo(SessionHints.builder(frame));
        hints.forEach(more -> more.accept(builder));
        Capture made = builder.build();
        List<String> unreached = statics.unreachedBy(made);
        if (!unreached.isEmpty()) {
            driver.warnOnce("The static fields " + unreached
                    + " change in play, but no rewind or seek puts them back, as their classes cannot be initialized"
                    + " early. Name them in GdxSession.hints, with statics, or move them into an object of the game.");
        }
        return made;
    }

    private void runPostedByThreads() {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(WORKER_SECONDS);
        for (int left = backend.postedByThreads(); left > 0; left--) {
            Outside.CALLS.markIrreversible();
            while (postedByThreads.isEmpty() && System.nanoTime() - deadline < 0) {
                LockSupport.parkNanos(1_000_000);
            }
            Runnable next = postedByThreads.poll();
            if (next == null) {
                return;
            }
            next.run();
        }
    }

    private final class RealBackend implements Backend {
        @Override
        public float seconds() {
            return Outside.GRAPHICS.real().getDeltaTime();
        }

        @Override
        public int postedByThreads() {
            return postedByThreads.size();
        }
    }
}
