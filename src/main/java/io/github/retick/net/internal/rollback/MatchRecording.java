package io.github.retick.net.internal.rollback;

import io.github.retick.command.ICommand;
import io.github.retick.command.Subscription;
import io.github.retick.command.internal.ListenerList;
import io.github.retick.replay.Recording;
import io.github.retick.replay.RecordingInfo;
import io.github.retick.replay.internal.FrozenRecording;
import io.github.retick.replay.internal.LiveRecording;
import io.github.retick.replay.internal.MutableRecording;
import io.github.retick.replay.internal.RecordingLayout;
import io.github.retick.replay.internal.RecordingObserver;
import io.github.retick.state.Restorable;
import io.github.retick.state.internal.delta.ChainedState;
import io.github.retick.state.internal.words.StateBuffer;
import io.github.retick.state.internal.words.WordBytes;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The confirmed ticks of a session, as a recording that a journal can follow. */
public final class MatchRecording<T> implements LiveRecording {
    private final Settings<T> settings;
    private final ListenerList<RecordingObserver> observers = new ListenerList<>();
    private MutableRecording<T> contents = new MutableRecording<>();
    private RecordingLayout saver;

    /** The starting state, once a seek point has needed it. */
    private @Nullable ChainedState origin;

    private long seekPointInterval;
    private long end;

    MatchRecording(Settings<T> settings) {
        this.settings = settings;
        saver = new RecordingLayout(contents, settings.info());
    }

    @Override
    public RecordingInfo info() {
        return settings.info();
    }

    @Override
    public Subscription observe(RecordingObserver observer) {
        observer.onAttach(freeze(null, false));
        return observers.add(observer);
    }

    public void setSeekPointInterval(long ticks) {
        seekPointInterval = ticks;
    }

    /** Names the last confirmed tick. */
    public void mark(String name) {
        contents.addMarker(end, name);
        observers.tell(RecordingObserver::onMarker, end, name);
    }

    public void setDesync(Recording.Desync desync) {
        contents.setDesync(desync.tick(), desync.description());
        observers.tell(observer -> observer.onDesync(desync));
    }

    /** Tells the observers that nothing follows. */
    public void finish(FrozenRecording<T> whole) {
        observers.tell(observer -> observer.onEnd(whole));
    }

    public boolean isObserved() {
        return !observers.isEmpty();
    }

    /** Saves the world, and notes any new types of its captures. */
    public StateBuffer save(Restorable state, StateBuffer into) {
        return saver.save(state, into);
    }

    /** Drops all but a desync, and starts from a state that has just been saved; or from none, in a game without one. */
    public void start(long tick, @Nullable StateBuffer saved) {
        MutableRecording<T> before = contents;
        contents = new MutableRecording<>();
        contents.setSchema(before.schema());
        saver = new RecordingLayout(contents, settings.info());
        contents.setOrigin(tick, saved == null ? null : saved.toByteArray());
        contents.setStart(tick);
        Recording.Desync desync = before.desync();
        if (desync != null) {
            contents.setDesync(desync.tick(), desync.description());
        }
        origin = null;
        end = tick;
        observers.tell(observer -> observer.onAttach(freeze(null, false)));
    }

    /** Adds a command of the tick that is being confirmed. */
    void addCommand(int player, ICommand<? super T> command) {
        contents.addCommand(end, player, command);
        observers.tell((observer, issuer, ran) -> observer.onCommand((int) issuer, ran), player, command);
    }

    /** Whether the state of a tick is to have a checksum, and perhaps to be a seek point. */
    boolean keepsState(long tick) {
        return tick % settings.checksumInterval() == 0 || isSeekPoint(tick);
    }

    /** Ends the tick that is being confirmed. The state that it has led to must be given if the recording keeps it. */
    void step(@Nullable StateBuffer saved) {
        end++;
        if (saved != null && keepsState(end)) {
            int checksum = saved.checksum();
            contents.addChecksum(end, checksum);
            if (isObserved()) {
                observers.tell(observer -> observer.onChecksum(end, checksum, contents.schema()));
            }
            if (isSeekPoint(end)) {
                addSeekPoint(saved);
            }
        }
        observers.tell((observer, tick, none) -> observer.onStep(tick), end, this);
    }

    public FrozenRecording<T> freeze(@Nullable Integer finalChecksum, boolean complete) {
        return contents.freeze(settings.info(), end, finalChecksum, complete);
    }

    private boolean isSeekPoint(long tick) {
        return seekPointInterval > 0 && tick % seekPointInterval == 0;
    }

    private void addSeekPoint(StateBuffer saved) {
        if (origin == null) {
            origin = new ChainedState(contents.origin(), WordBytes.toWords(Objects.requireNonNull(contents.state())));
        }
        ChainedState point = contents.addSeekPoint(end, saved, origin, ChainedState::words);
        observers.tell(observer -> observer.onSeekPoint(point));
    }
}
