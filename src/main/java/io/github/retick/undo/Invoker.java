package io.github.retick.undo;

import io.github.retick.command.ICommand;
import io.github.retick.command.Subscription;
import io.github.retick.command.UndoableCommand;
import io.github.retick.state.Restorable;
import io.github.retick.undo.internal.StoredHistory;
import java.util.AbstractList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Runs commands on one target, and keeps the history to undo and redo them.
 *
 * <p><b>Failures.</b> If a command throws, in execution, undo or redo, the history stays as it was. Only if taking back
 * half of a step fails as well does the history no longer fit the target; it is then emptied. If a listener or a merge
 * throws, the call still completes and the other listeners still hear; the call then throws the first exception.
 *
 * <p><b>Re-entrancy.</b> Commands, and the listeners of {@link #onApplied} and {@link #onRelease}, get an
 * {@link IllegalStateException} if they try to change the invoker. Those of {@link #onChange} may call anything.
 *
 * <p>Use an invoker only on the thread that owns its target.
 *
 * @param <T> what the commands act on
 */
public final class Invoker<T> {
    private final InvokerCalls<T> calls;
    private final InvokerListeners<T> listeners = new InvokerListeners<>();
    private final StepRing<T> history;
    private final StepBuilder<T> editor;
    private final Groups<T> groups;
    private final HistoryAccess<T> stored;

    /** Makes an invoker with no limit. Its target counts as saved. */
    public Invoker(T target) {
        this(target, Integer.MAX_VALUE);
    }

    /** Makes an invoker that keeps the newest {@code limit} steps, at least 1. Its target counts as saved. */
    public Invoker(T target, int limit) {
        Objects.requireNonNull(target, "target");
        PlainCommands plain = new PlainCommands();
        history = new StepRing<>(checkLimit(limit), listeners);
        editor = new StepBuilder<>(target, history, listeners, plain);
        calls = new InvokerCalls<>(target, history, editor, listeners, plain);
        groups = new Groups<>(calls, editor, listeners);
        stored = new HistoryAccess<>(target, calls, history, editor, listeners);
        listeners.setFeed(new RecorderLink<>(calls, editor, listeners));
    }

    /** Makes an invoker for commands that know their own receivers, such as those of {@link UndoableCommand#of}. */
    public static Invoker<Object> withoutTarget() {
        return new Invoker<>(new Object());
    }

    /**
     * Runs a command as a new step, in place of all that could be redone. An irreversible command empties the history,
     * unless {@link #undoByState} has been called.
     *
     * @return false if the command was refused, which changes nothing
     * @throws IllegalStateException before running an irreversible command in a group or gesture
     * @throws IllegalArgumentException if a journal could not save the command or its inverse; nothing has then changed
     */
    public boolean execute(ICommand<? super T> command) {
        return calls.execute(command);
    }

    /** As {@link #execute(ICommand)}, and gives the step a label if the command starts one. */
    public boolean execute(String label, ICommand<? super T> command) {
        return calls.run(Objects.requireNonNull(label, "label"), command);
    }

    /**
     * Adds a step for a command whose effect is in the target already, as for an edit that a text field has made. It is not run.
     *
     * <p>If a journal cannot save it, it is taken back, and the refusal is thrown.
     */
    public void addApplied(UndoableCommand<? super T> command) {
        keep(null, command);
    }

    /** The same, with a label. */
    public void addApplied(String label, UndoableCommand<? super T> command) {
        keep(Objects.requireNonNull(label, "label"), command);
    }

    private void keep(@Nullable String label, UndoableCommand<? super T> command) {
        Objects.requireNonNull(command, "command");
        calls.change(() -> {
            editor.addApplied(label, command);
            return true;
        });
    }

    /** Says whether a command is being run, undone or redone, so that a listener of the target can tell those changes from a user's. */
    public boolean isBusy() {
        return calls.isBusy();
    }

    /**
     * From now on, makes plain commands undoable too: before each, {@code state} is saved, and undo and redo load what
     * was saved. If such a command throws, the state is restored. Reversible commands still use their inverses.
     *
     * <p>Each such command costs one save, and its step keeps what it has changed. The undo
     * or redo of one is not a command that can be saved, or run on another target, so do not record it.
     *
     * <p>Each undo or redo costs a save and a load, and takes back everything in the state, also what has changed
     * outside the invoker since. If a command stores something that cannot be captured, the next such command is
     * refused until that one has been undone.
     *
     * <p>The invoker keeps one whole state. A byte limit also counts the removed objects that a captured state keeps
     * alive, and costs each command a second save.
     *
     * @param state all that the commands change, such as a {@link io.github.retick.state.Capture} of the target
     */
    public void undoByState(Restorable state) {
        calls.checkIdle();
        if (!listeners.followers.isEmpty()) {
            throw new IllegalStateException(
                    "steps that are undone by state cannot be saved, and this invoker has a journal");
        }
        editor.undoByState(Objects.requireNonNull(state, "state"));
    }

    /** Takes back the last step. Returns false, and does nothing, unless {@link #canUndo}. */
    public boolean undo() {
        return calls.undo();
    }

    /** Applies the step last undone. Returns false, and does nothing, unless {@link #canRedo}. */
    public boolean redo() {
        return calls.redo();
    }

    /** Says whether there is a step to undo, and no group or gesture is open. */
    public boolean canUndo() {
        return history.canUndo() && !editor.isGrouping();
    }

    /** Says whether there is a step to redo, and no group or gesture is open. */
    public boolean canRedo() {
        return history.canRedo() && !editor.isGrouping();
    }

    /**
     * Makes one step of all that {@code body} executes. If it throws, they are taken back and the history is as it was.
     * A refused command is skipped. Groups nest, and the outermost gives the label; an empty one leaves no step.
     */
    public void group(String label, Runnable body) {
        groups.run(label, body);
    }

    /** Opens a group that lasts across frames, such as a drag. All commands join it until it ends. Gestures nest. */
    public Gesture beginGesture(String label) {
        return groups.beginGesture(label);
    }

    /**
     * Stops the last step from {@linkplain Mergeable merging} with the next command, as after a word or a pause. Undo,
     * saving and both ends of a group or gesture are barriers too.
     */
    public void barrier() {
        calls.checkIdle();
        editor.barrier();
    }

    /**
     * Notes that the target, as it is now, has been saved. A journal of this invoker goes on from here.
     *
     * @throws IllegalStateException if a group or gesture is open
     */
    public void markSaved() {
        calls.checkNoGroup("markSaved");
        editor.barrier();
        calls.change(() -> {
            boolean was = history.isSaved();
            history.markSaved();
            stored.onSaved();
            return !was;
        });
    }

    /** Notes that no step of the history is the saved one, as after a failed save or a change outside the invoker. */
    public void markUnsaved() {
        calls.change(() -> {
            boolean had = savedPosition() >= 0;
            history.markUnsaved();
            stored.onUnsaved();
            return had;
        });
    }

    /** Returns the {@link #position} that was last saved, for a history panel; -1 if it can no longer be reached. */
    public int savedPosition() {
        return history.savedPosition();
    }

    /**
     * Says whether the history stands where it was last saved, with nothing uncommitted.
     *
     * <p>The saved state is lost if the limit pushes it out, or a new command drops it with the redo steps. This is
     * then false until the next {@link #markSaved}.
     */
    public boolean isSaved() {
        return history.isSaved() && !editor.hasUncommitted();
    }

    /** Returns a live, read-only view of the steps, oldest first. The first {@link #position()} of them are applied. */
    public List<Step<T>> history() {
        return new AbstractList<>() {
            @Override
            public Step<T> get(int index) {
                if (index < 0 || index >= size()) {
                    throw new IndexOutOfBoundsException("no step " + index + " in a history of " + size());
                }
                return history.step(index);
            }

            @Override
            public int size() {
                return history.size();
            }
        };
    }

    /** Returns how many steps of the history are applied. */
    public int position() {
        return history.position();
    }

    /** Returns the label of the step that {@link #undo} would take back, or null unless {@link #canUndo}. */
    public @Nullable String undoLabel() {
        return canUndo() ? history.step(position() - 1).label() : null;
    }

    /** Returns the label of the step that {@link #redo} would apply, or null unless {@link #canRedo}. */
    public @Nullable String redoLabel() {
        return canRedo() ? history.step(position()).label() : null;
    }

    /**
     * Undoes or redoes until {@code position} steps are applied. If a step throws, the jump stops before it.
     *
     * @throws IllegalArgumentException unless the position is from 0 to the size of the history
     * @throws IllegalStateException if a group or gesture is open
     */
    public void jumpTo(int position) {
        calls.checkNoGroup("jumpTo");
        if (position < 0 || position > history.size()) {
            throw new IllegalArgumentException("position must be from 0 to " + history.size() + ", not " + position);
        }
        if (position != position()) {
            calls.jumpTo(position);
        }
    }

    /** Returns the most steps that are kept; {@link Integer#MAX_VALUE} means no limit. */
    public int limit() {
        return history.limit();
    }

    /** Sets the limit, at least 1. Steps over it go at once: the oldest undo steps, then the farthest redo steps. */
    public void setLimit(int limit) {
        checkLimit(limit);
        calls.change(() -> {
            boolean other = limit != limit();
            history.setLimit(limit);
            return other;
        });
    }

    /**
     * Also limits the history by size. Whenever a step is added or grows, steps go as for {@link #setLimit} until the rest weigh no
     * more than {@code bytes}, but the last one stays. Undo and redo never drop a step.
     *
     * @param weight is asked of each command and each inverse that is kept, and of a macro's children. The states of {@link #undoByState}
     *     are counted without it
     */
    public void setByteLimit(long bytes, ToLongFunction<? super ICommand<? super T>> weight) {
        if (bytes < 0) {
            throw new IllegalArgumentException("the limit must be 0 bytes or more, not " + bytes);
        }
        Objects.requireNonNull(weight, "weight");
        calls.change(() -> {
            int size = history.size();
            history.setWeights(new StepWeights<>(bytes, weight, listeners));
            return history.size() != size;
        });
    }

    /** Returns what the steps weigh; 0 without a {@link #setByteLimit byte limit}. */
    public long bytes() {
        StepWeights<T> weights = history.weights();
        return weights == null ? 0 : weights.total();
    }

    /**
     * Empties the history. The target, and whether it counts as saved, stay as they are.
     *
     * @throws IllegalStateException if a group or gesture is open
     */
    public void clear() {
        calls.checkNoGroup("clear");
        editor.barrier();
        calls.change(() -> {
            boolean any = history.size() > 0;
            history.clear();
            return any;
        });
    }

    /**
     * Adds a listener that hears each command that has changed the target, those of undo, redo and rollback too.
     * Executing them in order on a copy of the starting target gives the same target. A macro is heard as one command.
     *
     * <p>If the listener gives the commands to a recorder's {@code record}, a rewind of that recorder takes the history back to what it was
     * at that tick. With a listener of {@link #onRelease}, a rewind that would bring back a step which has been undone since empties the history instead.
     *
     * <p>A macro that is taken back is not heard at all, so its inverses must restore everything, id counters and
     * random generators included. One that stops halfway, after an irreversible command, is heard as a macro of the
     * commands that ran. The undo or redo of a step that is undone by state is heard as a command that works only on
     * this target.
     *
     * <p>If it feeds a recorder, cancel it when you stop that recorder.
     */
    public Subscription onApplied(Consumer<? super ICommand<? super T>> listener) {
        return calls.listen(listeners.applied, listener);
    }

    /**
     * Adds a listener that hears each step once, when the invoker lets go of it, and can free what the step holds. That
     * includes a group that is rolled back, as undone, and merged commands that cancel out, as applied.
     */
    public Subscription onRelease(Consumer<? super Step<T>> listener) {
        return calls.listen(listeners.released, listener);
    }

    /** Adds a listener that runs at the end of each call that has changed the target or what a menu shows. */
    public Subscription onChange(Runnable listener) {
        return calls.listen(listeners.changed, listener);
    }

    /**
     * The history as plain data.
     *
     * @hidden For the file formats. Its type is not exported, and it is not API.
     */
    public StoredHistory stored() {
        return stored;
    }

    private static int checkLimit(int limit) {
        if (limit < 1) {
            throw new IllegalArgumentException("limit must be at least 1, not " + limit);
        }
        return limit;
    }

    /**
     * A step of the history, as it stood when it was asked for. Only the library implements this. Use it on the
     * invoker's thread.
     *
     * @param <T> what the commands act on
     */
    public sealed interface Step<T> permits StepRecord.Snapshot {
        /** Returns the label that the step was given, or else a short one from its first command's {@code toString()} or class. */
        String label();

        /** Says whether the step's effect is in the target, rather than undone. */
        boolean isApplied();

        /** Returns the commands in the order executed, with those that merged into one as that one. */
        List<ICommand<? super T>> commands();

        /** Returns what would undo the step, or redo it if it is undone. These hold whatever the target lost. */
        List<ICommand<? super T>> inverses();
    }

    /**
     * An open step. A command that throws leaves it open, for its owner to end. Only the library implements this. Use
     * it on the invoker's thread.
     */
    public sealed interface Gesture permits Groups.OpenGesture {
        /**
         * Ends the gesture as one step, or as none if it is empty.
         *
         * @throws IllegalStateException if it has ended, or a group or gesture is open inside it
         */
        void commit();

        /**
         * Takes back its commands, and those of gestures inside it; what could be redone before can be redone again.
         * Does nothing if it has ended.
         *
         * @throws IllegalStateException if called from a group inside it
         */
        void cancel();

        /** Says whether the gesture has yet to end. */
        boolean isOpen();
    }
}
