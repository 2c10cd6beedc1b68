package io.github.retick.libgdx;

import com.badlogic.gdx.audio.Sound;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;

/** A sound whose ids are counted in the frame, since a game may keep them in its state. */
final class GameSound implements Sound, GameAudio {
    private static final int MAX_REMEMBERED = 256;

    private final Sound real;

    /** The real ids of the last that were heard, by the game's. */
    private final SortedMap<Long, Long> ids = new ConcurrentSkipListMap<>();

    private boolean disposed;

    GameSound(Sound real) {
        this.real = real;
    }

    @Override
    public long play() {
        return start(real::play);
    }

    @Override
    public long play(float volume) {
        return start(() -> real.play(volume));
    }

    @Override
    public long play(float volume, float pitch, float pan) {
        return start(() -> real.play(volume, pitch, pan));
    }

    @Override
    public long loop() {
        return start(real::loop);
    }

    @Override
    public long loop(float volume) {
        return start(() -> real.loop(volume));
    }

    @Override
    public long loop(float volume, float pitch, float pan) {
        return start(() -> real.loop(volume, pitch, pan));
    }

    @Override
    public void stop() {
        if (isAudible()) {
            real.stop();
        }
    }

    @Override
    public void pause() {
        if (isAudible()) {
            real.pause();
        }
    }

    @Override
    public void resume() {
        if (isAudible()) {
            real.resume();
        }
    }

    @Override
    public void stop(long id) {
        change(id, real::stop);
    }

    @Override
    public void pause(long id) {
        change(id, real::pause);
    }

    @Override
    public void resume(long id) {
        change(id, real::resume);
    }

    @Override
    public void setLooping(long id, boolean looping) {
        change(id, own -> real.setLooping(own, looping));
    }

    @Override
    public void setPitch(long id, float pitch) {
        change(id, own -> real.setPitch(own, pitch));
    }

    @Override
    public void setVolume(long id, float volume) {
        change(id, own -> real.setVolume(own, volume));
    }

    @Override
    public void setPan(long id, float pan, float volume) {
        change(id, own -> real.setPan(own, pan, volume));
    }

    @Override
    public void dispose() {
        Outside.CALLS.markIrreversible();
        disposed = true;
        real.dispose();
    }

    /** A loop would go on for ever if the frame that stops it has been skipped. */
    @Override
    public void settle(Frame frame, boolean playing) {
        if (!disposed && !ids.isEmpty()) {
            real.stop();
        }
        ids.clear();
    }

    private static boolean isAudible() {
        HostedGame hosted = Outside.gameInFrame();
        return hosted == null || hosted.isAudible();
    }

    private long start(LongSupplier sound) {
        HostedGame hosted = Outside.gameInFrame();
        if (hosted == null) {
            return sound.getAsLong();
        }
        long id = hosted.frame.soundsPlayed++;
        if (hosted.isAudible()) {
            hosted.audio.add(this);
            ids.put(id, sound.getAsLong());
        }
        if (ids.size() > MAX_REMEMBERED) {
            ids.remove(ids.firstKey());
        }
        return id;
    }

    private void change(long id, LongConsumer action) {
        Long own = ids.get(id);
        if (own != null && isAudible()) {
            action.accept(own);
        }
    }
}
