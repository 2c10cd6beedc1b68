package io.github.retick.libgdx;

import com.badlogic.gdx.audio.Music;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A piece of music. What the game has asked of it is part of the frame, so that the right one plays after a seek. */
final class GameMusic implements Music, GameAudio {
    private enum Status {
        STOPPED,
        PAUSED,
        PLAYING
    }

    /** What one game has asked of it. */
    static final class State {
        private final GameMusic music;
        private Status status = Status.STOPPED;
        private boolean looping;
        private float volume = 1;
        private @Nullable OnCompletionListener listener;

        private State(GameMusic music) {
            this.music = music;
        }

        void end() {
            status = Status.STOPPED;
            if (listener != null) {
                listener.onCompletion(music);
            }
        }
    }

    private final Music real;
    private final Music recorded;
    private Status heard = Status.STOPPED;
    private boolean disposed;

    GameMusic(Music real) {
        this.real = real;
        recorded = Outside.CALLS.recorded("music", Music.class, real);
        real.setOnCompletionListener(ended -> {
            HostedGame hosted = Outside.playingGame();
            hosted.driver.post(new Event.MusicEnded(indexIn(hosted.frame)));
        });
    }

    @Override
    public void play() {
        change(state -> state.status = Status.PLAYING, () -> turn(Status.PLAYING));
    }

    @Override
    public void pause() {
        change(state -> state.status = Status.PAUSED, () -> turn(Status.PAUSED));
    }

    @Override
    public void stop() {
        change(state -> state.status = Status.STOPPED, () -> turn(Status.STOPPED));
    }

    @Override
    public void setLooping(boolean looping) {
        change(state -> state.looping = looping, () -> real.setLooping(looping));
    }

    @Override
    public void setVolume(float volume) {
        change(state -> state.volume = volume, () -> real.setVolume(volume));
    }

    @Override
    public void setPan(float pan, float volume) {
        change(state -> state.volume = volume, () -> real.setPan(pan, volume));
    }

    @Override
    public void setPosition(float position) {
        change(state -> {}, () -> real.setPosition(position));
    }

    @Override
    public void setOnCompletionListener(@Nullable OnCompletionListener listener) {
        stateIn(Outside.playingGame()).listener = listener;
    }

    @Override
    public boolean isPlaying() {
        return recorded.isPlaying();
    }

    @Override
    public float getPosition() {
        return recorded.getPosition();
    }

    @Override
    public boolean isLooping() {
        HostedGame hosted = Outside.gameInFrame();
        return hosted == null ? real.isLooping() : stateIn(hosted).looping;
    }

    @Override
    public float getVolume() {
        HostedGame hosted = Outside.gameInFrame();
        return hosted == null ? real.getVolume() : stateIn(hosted).volume;
    }

    @Override
    public void dispose() {
        Outside.CALLS.markIrreversible();
        HostedGame hosted = Outside.gameInFrame();
        if (hosted != null) {
            hosted.frame.music.removeIf(state -> equals(state.music));
        }
        disposed = true;
        real.dispose();
    }

    @Override
    public void settle(Frame frame, boolean playing) {
        int index = indexIn(frame);
        State state = index < 0 ? new State(this) : frame.music.get(index);
        Status wanted = state.status == Status.PLAYING && !playing ? Status.PAUSED : state.status;
        if (!disposed) {
            real.setLooping(state.looping);
            real.setVolume(state.volume);
            if (wanted != heard) {
                turn(wanted);
            }
        }
    }

    private void change(Consumer<State> wanted, Runnable heardNow) {
        HostedGame hosted = Outside.gameInFrame();
        if (hosted != null) {
            wanted.accept(stateIn(hosted));
        }
        if (hosted == null || hosted.isAudible()) {
            heardNow.run();
        }
    }

    private void turn(Status status) {
        heard = status;
        switch (status) {
            case PLAYING -> real.play();
            case PAUSED -> real.pause();
            case STOPPED -> real.stop();
        }
    }

    private State stateIn(HostedGame hosted) {
        hosted.audio.add(this);
        if (indexIn(hosted.frame) < 0) {
            hosted.frame.music.add(new State(this));
        }
        return hosted.frame.music.get(indexIn(hosted.frame));
    }

    private int indexIn(Frame frame) {
        int index = frame.music.size() - 1;
        while (index >= 0 && !equals(frame.music.get(index).music)) {
            index--;
        }
        return index;
    }
}
