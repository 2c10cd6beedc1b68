package io.github.retick.net.internal.rollback;

import io.github.retick.command.ICommand;
import io.github.retick.net.PeerListener;
import io.github.retick.replay.TickCause;
import io.github.retick.replay.internal.FrozenRecording;
import io.github.retick.replay.internal.RecordedFailure;
import io.github.retick.replay.internal.TickLog;
import io.github.retick.sim.ExternalCalls;
import io.github.retick.sim.internal.CallRouting;
import io.github.retick.sim.internal.WorldLease;
import io.github.retick.state.Restorable;
import io.github.retick.state.internal.words.LoadableState;
import io.github.retick.state.internal.words.StateBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs the simulation on known and predicted frames, corrects it, and records the ticks that are confirmed. Lockstep is
 * the case of a window of 0, in which nothing is predicted and so nothing is saved.
 */
public final class RollbackLoop<T> implements WorldLease.Holder {
    /** Hears of confirmed ticks. */
    public interface Witness {
        /** The frames of {@code tick} are final. */
        void onConfirmed(long tick);

        /** State {@code tick} is confirmed, and is due for comparison. The buffer is null in a game without a state. */
        void onCheckpoint(long tick, @Nullable StateBuffer state);
    }

    /** What it takes to confirm or take back one tick. */
    private final class Slot {
        /** The state before it, if it was run on a prediction. */
        final StateBuffer before = new StateBuffer();

        final List<InputFrame<T>> used = new ArrayList<>();
        final List<ICommand<? super T>> ran = new ArrayList<>();
        final List<Integer> ranBy = new ArrayList<>();
    }

    public final MatchRecording<T> recording;
    private final Settings<T> settings;
    private final InputFrameCodec<T> frames;
    private final PeerListener listener;
    private final @Nullable Restorable state;

    private final List<Slot> slots = new ArrayList<>();
    private final StateBuffer present = new StateBuffer();
    private final LoadableState loader = new LoadableState();
    private final WorldLease lease;
    private final @Nullable CallRouting routing;

    /** The present state, while a replay or another match has the world. */
    private final StateBuffer parked = new StateBuffer();

    /** Whether {@link #parked} holds the present state. */
    private boolean isParked;

    private final boolean hasStatics;

    private Inputs<T> inputs;
    private @Nullable Witness witness;

    /** Whether the world has been loaded with no tick run, of which the listener is yet to hear. */
    private boolean reloaded;

    private long tick;
    private long confirmed;
    /** Whether the game's end holds in the present state, which may be a predicted one. */
    private boolean atEnd;

    private boolean inGameCode;
    private boolean updating;
    private long rollbacks;
    private Absences absences = Absences.NONE;

    /** 0 for a follower. */
    private int window;

    private @Nullable RecordedFailure<T> failure;

    public RollbackLoop(Settings<T> settings, InputFrameCodec<T> frames, PeerListener listener) {
        this.settings = settings;
        this.frames = frames;
        this.listener = listener;
        inputs = new Inputs<>(frames, settings.held());
        recording = new MatchRecording<>(settings);
        state = settings.simulation().state();
        ExternalCalls calls = settings.simulation().calls();
        routing = calls == null ? null : calls.routing();
        if (routing != null) {
            // What was done before the match is in its first state.
            routing.clearIrreversible();
        }
        if (state == null && settings.window() > 0) {
            throw new IllegalArgumentException(
                    "rollback needs a state to go back to. Make the simulation implement Restorable, or use lockstep.");
        }
        recording.start(0, state == null ? null : recording.save(state, present));
        lease = new WorldLease(settings.simulation(), state, this);
        lease.open(present.objects());
        hasStatics = present.objects().hasStatics();
        setUpdating(false);
        while (slots.size() <= settings.window()) {
            slots.add(new Slot());
        }
    }

    public long tick() {
        return tick;
    }

    public long confirmed() {
        return confirmed;
    }

    public long rollbacks() {
        return rollbacks;
    }

    /** In the last confirmed state. */
    public Absences absences() {
        return absences;
    }

    /** Begins a time in a match, and returns its frames. Nothing may be predicted. A follower keeps its world until it is sent one. */
    public Inputs<T> begin(Witness newWitness) {
        witness = newWitness;
        inputs = new Inputs<>(frames, settings.held());
        window = 0;
        atEnd = false;
        return inputs;
    }

    /** Lends the world to what loads other states into it, and then puts it back. */
    public <V extends @Nullable Object> V lend(Function<Restorable, V> borrower) {
        Restorable world = Objects.requireNonNull(state);
        hold();
        StateBuffer kept = recording.save(world, new StateBuffer());
        try {
            return borrower.apply(world);
        } finally {
            loader.view(kept).load(world);
            reloaded = true;
            setUpdating(updating);
        }
    }

    public boolean isAtEnd() {
        return atEnd;
    }

    public boolean hasState() {
        return state != null;
    }

    public boolean isFinished() {
        return atEnd && confirmed == tick;
    }

    /** True while a command or a step runs, and for ever after one has thrown. */
    public boolean isInGameCode() {
        return inGameCode;
    }

    @Override
    public boolean isMidTick() {
        return updating && inGameCode;
    }

    @Override
    public boolean isLive() {
        return true;
    }

    @Override
    public void onDisplaced(boolean intact) {
        if (intact || !isParked) {
            park();
        }
    }

    @Override
    public void onDetour() {
        settings.effects().forEach(Effects::discardRaised);
    }

    /** Says whether an update is under way. Outside one, the game's code is not running, even if it has never returned. */
    public void setUpdating(boolean updating) {
        this.updating = updating;
        if (!updating && hasStatics && !isParked && lease.isHeld()) {
            // Merely building another world may change them, and a match has no checkpoint to go back to.
            park();
        }
    }

    public boolean canAdvance() {
        return !atEnd && (tick - window < inputs.complete());
    }

    public void startPredicting() {
        window = settings.window();
    }

    /** Starts from a state that was sent. If it cannot be loaded, or then has another checksum, this throws and changes nothing. */
    public void startAt(long start, byte[] bytes, int checksum, Absences absent) {
        if (state == null) {
            throw new IllegalStateException("this peer's simulation has no state");
        }
        hold();
        LoadableState sent = new LoadableState(bytes).under(settings.info().rulesVersion());
        new LoadableState().set(recording.save(state, present)).guard(state, () -> {
            sent.load(state);
            if (recording.save(state, present).checksum() != checksum) {
                throw new IllegalStateException("after load, save gives another checksum than the confirmed one");
            }
        });
        recording.start(start, present);
        tick = start;
        confirmed = start;
        reloaded = false;
        absences = absent;
        atEnd = start > 0 && settings.end().test(start);
    }

    public void advance() {
        run(TickCause.LIVE, true);
    }

    /** Confirms the ticks whose predictions came true, and runs the rest again if any prediction has changed. */
    public void correct() {
        if (!lease.isHeld()) {
            comeBack();
        }
        if (reloaded) {
            reloaded = false;
            listener.onJump(tick);
        }
        while (confirmed < Math.min(tick, inputs.complete()) && stillHolds(confirmed)) {
            confirm();
            announce(confirmed - 1);
        }
        for (long past = confirmed; past < tick; past++) {
            if (!stillHolds(past)) {
                rollBack(past);
                return;
            }
        }
    }

    /** Takes back all that is predicted. */
    public void retreat() {
        if (tick > confirmed) {
            goBackTo(confirmed);
            settings.effects().forEach(Effects::cancelRest);
            listener.onJump(tick);
        }
    }

    /** The last confirmed state, or null in a game without a state. */
    public @Nullable StateBuffer confirmedState() {
        if (state == null) {
            return null;
        }
        if (confirmed < tick) {
            return slot(confirmed).before;
        }
        return lease.isHeld() ? recording.save(state, present) : isParked ? parked : null;
    }

    public FrozenRecording<T> freeze(boolean complete) {
        StateBuffer last = complete ? confirmedState() : null;
        return recording.freeze(last == null ? null : last.checksum(), complete).withFailure(failure);
    }

    private void rollBack(long wrong) {
        long reached = tick;
        rollbacks++;
        goBackTo(wrong);
        while (tick < reached && !atEnd) {
            run(TickCause.RESIMULATION, tick > wrong);
        }
        settings.effects().forEach(Effects::cancelRest);
        listener.onJump(tick);
    }

    private void park() {
        isParked = false;
        if (state != null && !inGameCode) {
            try {
                recording.save(state, parked);
                isParked = true;
            } catch (RuntimeException unsavable) {
                // A world that the game has finished with may have been taken apart. A match that goes on fails.
            }
        }
    }

    /** Makes sure that the world is in this match's state, in order to change it. */
    private void hold() {
        if (!lease.isHeld()) {
            comeBack();
        }
        if (!lease.isHeld()) {
            // A listener has moved the other again.
            restore();
        }
        isParked = false;
    }

    private void comeBack() {
        boolean jumps = lease.haveObjectsMoved();
        restore();
        if (jumps) {
            onDetour();
            listener.onJump(tick);
        }
    }

    private void restore() {
        if (state == null || !isParked) {
            throw new IllegalStateException("another recorder, replay or match has been opened in this world, which has"
                    + " no state to bring back. Give each a world of its own, or make it implement Restorable.");
        }
        lease.take();
        inGameCode = true;
        loader.view(parked).load(state);
        inGameCode = false;
    }

    private void goBackTo(long past) {
        hold();
        inGameCode = true;
        loader.view(slot(past).before).load(Objects.requireNonNull(state));
        inGameCode = false;
        tick = past;
        atEnd = false;
        for (Effects<?> effects : settings.effects()) {
            effects.recall(past);
        }
    }

    private void run(TickCause cause, boolean unsaved) {
        hold();
        Slot slot = slot(tick);
        boolean certain = tick == confirmed && tick < inputs.complete();
        inGameCode = true;
        if (!certain && unsaved) {
            recording.save(Objects.requireNonNull(state), slot.before);
        }
        CallRouting.Run outer = routing == null ? null : routing.begin(null, cause.isShown());
        try {
            runCommands(slot);
            settings.simulation().step(tick);
            if (routing != null && routing.isMarkedIrreversible()) {
                throw new IllegalStateException(
                        "a match must be able to load an earlier state, so its ticks cannot call markIrreversible."
                                + " Do what cannot be taken back outside the simulation, once the tick is confirmed.");
            }
        } catch (Throwable thrown) {
            failure = describe(thrown);
            throw thrown;
        } finally {
            if (routing != null) {
                routing.resume(outer);
            }
        }
        atEnd = settings.end().test(tick + 1);
        inGameCode = false;
        tick++;
        if (certain) {
            confirm();
        }
        for (Effects<?> effects : settings.effects()) {
            effects.collect(tick - 1, certain);
        }
        if (certain) {
            announce(tick - 1);
        }
        listener.onTick(tick - 1, cause);
    }

    private void runCommands(Slot slot) {
        slot.used.clear();
        slot.ran.clear();
        slot.ranBy.clear();
        for (int player = 0; player < inputs.players(); player++) {
            InputFrame<T> frame = inputs.best(player, tick);
            slot.used.add(frame);
            for (ICommand<? super T> command : frame.commands) {
                T target = settings.simulation().target(player);
                // It is noted first, as it may throw.
                int last = slot.ran.size();
                slot.ran.add(command);
                slot.ranBy.add(player);
                ICommand<? super T> ran = Macros.tryRun(command, target);
                if (ran == null) {
                    slot.ran.remove(last);
                    slot.ranBy.remove(last);
                } else {
                    slot.ran.set(last, ran);
                }
            }
        }
    }

    /** The ticks since the last that was confirmed led up to it, as they were predicted. */
    private RecordedFailure<T> describe(Throwable thrown) {
        TickLog<ICommand<? super T>> commands = new TickLog<>();
        for (long past = confirmed; past <= tick; past++) {
            Slot slot = slot(past);
            for (int i = 0; i < slot.ran.size(); i++) {
                commands.add(past, slot.ranBy.get(i), slot.ran.get(i));
            }
        }
        return new RecordedFailure<>(tick, RecordedFailure.describe(thrown), commands);
    }

    private boolean stillHolds(long past) {
        for (int player = 0; player < inputs.players(); player++) {
            if (!slot(past).used.get(player).sameAs(inputs.best(player, past))) {
                return false;
            }
        }
        return true;
    }

    private void confirm() {
        long done = confirmed++;
        Slot slot = slot(done);
        for (int i = 0; i < slot.ran.size(); i++) {
            recording.addCommand(slot.ranBy.get(i), slot.ran.get(i));
        }
        for (int player = 0; player < slot.used.size(); player++) {
            absences = absences.after(slot.used.get(player).event, player, done);
        }
        StateBuffer saved = null;
        try {
            saved = recording.keepsState(confirmed) || isFinished() ? confirmedState() : null;
        } finally {
            // The tick is whole, even if the game cannot save what it has led to.
            recording.step(saved);
        }
        Objects.requireNonNull(witness).onConfirmed(done);
        if (confirmed % settings.checksumInterval() == 0 || isFinished()) {
            witness.onCheckpoint(confirmed, saved);
        }
    }

    private void announce(long done) {
        for (Effects<?> effects : settings.effects()) {
            effects.confirm(done);
        }
        for (int player = 0; player < inputs.players(); player++) {
            InputFrame.Event event = slot(done).used.get(player).event;
            if (event == InputFrame.Event.LEFT) {
                listener.onPlayerLeft(player, done);
            } else if (event == InputFrame.Event.RETURNED) {
                listener.onPlayerRejoined(player, done);
            }
        }
    }

    private Slot slot(long of) {
        return slots.get((int) (of % slots.size()));
    }
}
