package io.github.retick.libgdx;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input;
import com.badlogic.gdx.math.MathUtils;
import io.github.retick.replay.Recorder;
import io.github.retick.replay.RecordingInfo;
import io.github.retick.replay.TickCause;
import io.github.retick.replay.TickListener;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Plays a game, and records it. Whatever becomes of the recording, the game goes on. */
final class LiveDriver extends Driver {
    /** Only for the times that tools show. A replay goes by the recorded time of each frame. */
    private static final int NOMINAL_RATE = 60;

    private static final int REWOUND_A_FRAME = 2;

    private final LongFunction<HostedGame> hosts;
    private final Path path;

    /** Events from other threads, and those that the backend raises in the middle of a frame. */
    private final Queue<Event> waiting = new ConcurrentLinkedQueue<>();

    private @Nullable HostedGame hosted;
    private @Nullable Recorder<HostedGame> recorder;
    private int rewindKey = Input.Keys.UNKNOWN;
    private boolean busy;
    private boolean rewound;

    LiveDriver(LongFunction<HostedGame> hosts, Path path) {
        this.hosts = hosts;
        this.path = path;
    }

    @Override
    HostedGame hosted() {
        return Driver.created(hosted);
    }

    Recorder<HostedGame> recorder() {
        return Driver.created(recorder);
    }

    void setRewindKey(int keycode) {
        rewindKey = keycode;
    }

    @Override
    boolean isWatching() {
        return false;
    }

    @Override
    void post(Event event) {
        waiting.add(event);
    }

    @Override
    public void create() {
        long seed = MathUtils.random.nextLong();
        hosted = hosts.apply(seed);
        recorder = Recorder.start(
                hosted, RecordingInfo.of(hosted.frame.game().getClass().getName(), "1", NOMINAL_RATE, seed));
        recorder.addListener(new TickListener() {
            @Override
            public void onTick(long tick, TickCause cause) {}

            @Override
            public void onJump(long tick) {
                rewound = true;
            }
        });
        try {
            SessionFile.journal(recorder, path);
        } catch (IOException failure) {
            Outside.warn("The game is recorded only in memory, as " + path + " cannot be written: " + failure);
        }
        Gdx.input.setInputProcessor(this);
        deliver(new Event.Create(Gdx.app.getType()));
    }

    @Override
    public void resize(int width, int height) {
        deliver(new Event.Resize(width, height));
    }

    @Override
    public void pause() {
        deliver(Event.Lifecycle.PAUSE);
    }

    @Override
    public void resume() {
        deliver(Event.Lifecycle.RESUME);
    }

    @Override
    public void render() {
        if (busy) {
            return;
        }
        HostedGame game = hosted();
        game.muted = rewindKey != Input.Keys.UNKNOWN && Gdx.input.isKeyPressed(rewindKey) && rewind();
        if (rewound) {
            game.settleAudio(!game.muted);
        }
        if (rewound && !game.muted) {
            rewound = false;
            releaseWhatIsUp(game.frame);
        }
        for (Event event = waiting.poll(); event != null; event = waiting.poll()) {
            deliver(event);
        }
        followWindow();
        run(recorder()::step, () -> game.step(0));
        game.muted = false;
    }

    @Override
    public void dispose() {
        try {
            if (recorder != null) {
                run(recorder::stop, () -> {});
            }
            if (hosted != null) {
                hosted.dispose(true);
            }
        } finally {
            Outside.remove();
        }
    }

    @Override
    public boolean keyDown(int keycode) {
        return (keycode != rewindKey || keycode == Input.Keys.UNKNOWN) && input(new Event.Key(keycode, true));
    }

    @Override
    public boolean keyUp(int keycode) {
        return (keycode != rewindKey || keycode == Input.Keys.UNKNOWN) && input(new Event.Key(keycode, false));
    }

    @Override
    public boolean keyTyped(char character) {
        return input(new Event.Typed(character));
    }

    @Override
    public boolean touchDown(int x, int y, int pointer, int button) {
        return input(new Event.Touch(Event.Touch.Phase.DOWN, x, y, pointer, button));
    }

    @Override
    public boolean touchUp(int x, int y, int pointer, int button) {
        return input(new Event.Touch(Event.Touch.Phase.UP, x, y, pointer, button));
    }

    @Override
    public boolean touchCancelled(int x, int y, int pointer, int button) {
        return input(new Event.Touch(Event.Touch.Phase.CANCELLED, x, y, pointer, button));
    }

    @Override
    public boolean touchDragged(int x, int y, int pointer) {
        return input(new Event.Touch(Event.Touch.Phase.DRAGGED, x, y, pointer, 0));
    }

    @Override
    public boolean mouseMoved(int x, int y) {
        return input(new Event.Move(x, y));
    }

    @Override
    public boolean scrolled(float x, float y) {
        return input(new Event.Scroll(x, y));
    }

    /** What the game does not listen to is not recorded. */
    private boolean input(Event event) {
        return hosted().frame.processor != null && deliver(event);
    }

    private boolean deliver(Event event) {
        if (busy) {
            post(event);
            return false;
        }
        followWindow();
        execute(event);
        return hosted().handled;
    }

    private void followWindow() {
        Event.Window window = Event.Window.of(Gdx.graphics);
        if (!window.equals(hosted().frame.window)) {
            execute(window);
        }
    }

    private void execute(Event event) {
        run(() -> recorder().execute(event), () -> event.execute(hosted()));
    }

    /** Only the game's own exceptions get out. */
    private void run(Runnable recorded, Runnable unrecorded) {
        busy = true;
        try {
            (recorder().isRecording() ? recorded : unrecorded).run();
        } catch (RuntimeException failure) {
            if (hosted().hasThrown(failure) || recorder().isRecording()) {
                throw failure;
            }
            Outside.warn("The recording has ended, and the game goes on: " + failure);
        } finally {
            busy = false;
        }
    }

    /** Goes back by one frame more, which is then played for its picture. */
    private boolean rewind() {
        Recorder<HostedGame> live = recorder();
        if (!live.isRecording() || live.rewindLimit() == live.tick()) {
            return false;
        }
        try {
            live.rewindTo(Math.max(live.rewindLimit(), live.tick() - REWOUND_A_FRAME - 1));
            return true;
        } catch (RuntimeException refused) {
            warnOnce("The rewind was refused, and the game goes on. Watch the replay to find the cause: " + refused);
            return false;
        }
    }

    /** After a rewind, the game would wait for ever for a key to be let go. */
    private void releaseWhatIsUp(Frame frame) {
        for (int key : new ArrayList<>(frame.heldKeys)) {
            if (!Gdx.input.isKeyPressed(key)) {
                deliver(new Event.Key(key, false));
            }
        }
        for (Event.Touch touch : new ArrayList<>(frame.heldTouches)) {
            if (!Gdx.input.isTouched(touch.pointer())) {
                // A cancelled touch clicks nothing, but few games listen for one.
                deliver(new Event.Touch(
                        Event.Touch.Phase.CANCELLED, touch.x(), touch.y(), touch.pointer(), touch.button()));
                deliver(new Event.Touch(Event.Touch.Phase.UP, touch.x(), touch.y(), touch.pointer(), touch.button()));
            }
        }
    }
}
