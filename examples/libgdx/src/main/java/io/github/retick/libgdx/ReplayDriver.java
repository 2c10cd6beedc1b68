package io.github.retick.libgdx;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.math.MathUtils;
import io.github.retick.replay.DesyncException;
import io.github.retick.replay.Recording;
import io.github.retick.replay.Replayer;
import java.math.BigDecimal;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Shows a recording at the pace of its own frames. A game draws only as it plays, so every picture comes from running a tick. */
final class ReplayDriver extends Driver {
    /** A recorded frame is shown for at least and at most so many seconds. */
    private static final float SHORTEST_FRAME = 0.001f;

    private static final float LONGEST_FRAME = 0.25f;

    /** The most time that one real frame catches up, so that a slow machine does not fall further and further behind. */
    private static final float MAX_ELAPSED = 2;

    private static final long SEEK_NANOS_A_FRAME = 50_000_000;

    private final LongFunction<HostedGame> hosts;
    private final Recording<HostedGame> recording;
    private final Overlay overlay = new Overlay();
    private @Nullable Replayer<HostedGame> replayer;
    private @Nullable HostedGame hosted;

    /** The recorded seconds that are due; negative in reverse. */
    private double owed;

    /** The tick that a seek is on its way to, or -1. */
    private long sought = -1;

    /** The tick that the picture shows, or -1. */
    private long pictured = -1;

    private boolean audioIsStale;
    private boolean wasPlaying;

    /** Set after slow work, whose time must not count as play. */
    private boolean skipsElapsed;

    private boolean hasFailed;
    private @Nullable String problem;

    ReplayDriver(LongFunction<HostedGame> hosts, Recording<HostedGame> recording) {
        this.hosts = hosts;
        this.recording = recording;
    }

    @Override
    HostedGame hosted() {
        return Driver.created(hosted);
    }

    Replayer<HostedGame> replayer() {
        return Driver.created(replayer);
    }

    @Override
    boolean isWatching() {
        return true;
    }

    @Override
    void post(Event event) {
        // The recording has those that count.
    }

    @Override
    public void create() {
        replayer = Replayer.open(recording, () -> {
            if (hosted != null) {
                hosted.dispose(false);
            }
            hosted = hosts.apply(recording.info().seed());
            return hosted;
        });
        replayer.addListener((tick, cause) -> audioIsStale |= !cause.isShown());
        Gdx.input.setInputProcessor(new ReplayKeys(this));
    }

    /** The tick that is shown, or about to be. */
    long position() {
        return sought >= 0 ? sought : replayer().tick();
    }

    /** Goes to a tick over the next frames. */
    void seek(long tick) {
        sought = Math.min(recording.endTick(), Math.max(recording.startTick() + 1, tick));
    }

    /** After a desync, playing on means without checks. */
    void togglePause() {
        Replayer<HostedGame> replay = replayer();
        if (!replay.isPaused()) {
            replay.pause();
            return;
        }
        replay.setVerifying(problem == null);
        replay.resume();
    }

    void toggleOverlay() {
        overlay.toggle();
    }

    @Override
    public void render() {
        Replayer<HostedGame> replay = replayer();
        float elapsed = skipsElapsed ? 0 : Math.min(MAX_ELAPSED, Gdx.graphics.getDeltaTime());
        skipsElapsed = false;
        boolean playing = sought < 0 && !replay.isPaused() && replay.speed() > 0 && !replay.isFinished();
        if (audioIsStale || playing != wasPlaying) {
            hosted().settleAudio(playing);
        }
        audioIsStale = false;
        wasPlaying = playing;
        boolean drawn = false;
        try {
            drawn = sought >= 0 ? seekOn() : !replay.isPaused() && play(elapsed * replay.speed());
            if (!drawn && sought < 0 && !playing && pictured != replay.tick()) {
                drawn = paint(replay.tick());
            }
        } catch (DesyncException desync) {
            onDesync(desync);
        }
        pictured = drawn ? replay.tick() : pictured;
        overlay.draw(drawn, position(), status(), problem, recording);
    }

    @Override
    public void resize(int width, int height) {
        pictured = -1;
    }

    @Override
    public void pause() {
        hosted().settleAudio(false);
    }

    @Override
    public void resume() {
        audioIsStale = true;
        pictured = -1;
    }

    @Override
    public void dispose() {
        try {
            overlay.dispose();
            if (hosted != null) {
                hosted.dispose(true);
            }
        } finally {
            Outside.remove();
        }
    }

    /** Returns whether it has drawn. */
    private boolean play(double seconds) {
        Replayer<HostedGame> replay = replayer();
        owed += seconds;
        if (replay.speed() < 0) {
            long frames = Math.round(-owed / frameSeconds());
            owed += frames * frameSeconds();
            long target = Math.max(recording.startTick() + 1, replay.tick() - frames);
            return target < replay.tick() && paint(target);
        }
        boolean drawn = false;
        while (seconds > 0 && owed > frameSeconds() / 2 && !replay.isPaused() && replay.step()) {
            owed -= frameSeconds();
            drawn = true;
        }
        if (replay.isFinished()) {
            owed = 0;
            fail(drawn);
        }
        return drawn;
    }

    /** Playing into the end of a game that threw throws again, once. */
    private void fail(boolean justArrived) {
        if (justArrived && !hasFailed && recording.failure().isPresent()) {
            hasFailed = true;
            replayer().playToFailure();
        }
    }

    private float frameSeconds() {
        return MathUtils.clamp(hosted().frame.seconds, SHORTEST_FRAME, LONGEST_FRAME);
    }

    private boolean seekOn() {
        skipsElapsed = true;
        for (long start = System.nanoTime(); replayer().seekGradually(sought - 1, 20) < 1; ) {
            if (System.nanoTime() - start > SEEK_NANOS_A_FRAME) {
                return false;
            }
        }
        long target = sought;
        sought = -1;
        return paint(target);
    }

    /** Runs the frame that leads to a tick, in silence. */
    private boolean paint(long tick) {
        if (tick <= recording.startTick()) {
            return false;
        }
        HostedGame before = hosted();
        replayer().seek(tick - 1);
        HostedGame game = hosted();
        skipsElapsed |= !game.equals(before);
        game.muted = true;
        audioIsStale = true;
        try {
            return replayer().step();
        } finally {
            game.muted = false;
        }
    }

    private void onDesync(DesyncException desync) {
        Replayer<HostedGame> replay = replayer();
        replay.pause();
        sought = -1;
        owed = 0;
        skipsElapsed = true;
        if (problem == null) {
            problem = hasFailed ? desync.getMessage() : Divergence.explain(desync, replay, this::hosted);
            Outside.warn(String.valueOf(problem));
        }
        pictured = replay.tick();
    }

    private String status() {
        Replayer<HostedGame> replay = replayer();
        if (sought >= 0) {
            return "seeking, at frame " + replay.tick();
        } else if (problem != null) {
            return "DESYNC";
        } else if (replay.isFinished()) {
            try {
                return recording
                        .failure()
                        .map(failure -> "the next frame threw")
                        .orElse(replay.verdict().name());
            } catch (DesyncException metByTheCaller) {
                return "DESYNC";
            }
        }
        return replay.isPaused()
                ? "paused"
                : BigDecimal.valueOf(replay.speed()).stripTrailingZeros().toPlainString() + "x";
    }
}
