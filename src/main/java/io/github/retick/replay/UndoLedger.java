package io.github.retick.replay;

import io.github.retick.command.ICommand;
import io.github.retick.command.ReversibleCommand;
import io.github.retick.command.UndoableCommand;
import io.github.retick.command.internal.Sequence;
import io.github.retick.command.internal.Undo;
import io.github.retick.undo.Mergeable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What one player of an upload can undo and redo. A recording does not say where the steps of the player's invoker began,
 * so each command has an entry, and one undo may take several that merge.
 *
 * <p>Entries are only ever taken back last first. So whatever a file claims, the world goes only where honest undos could
 * have taken it.
 */
final class UndoLedger<T> {
    /** Bounds the search for merged steps, which is quadratic. It finds any of 4,000 commands. */
    private static final long WORK_FOR_EACH_COMMAND = 2000;

    /** Bounds the search for a redo, which each cancelled gesture since its undo puts one further back. */
    private static final int MOST_CANCELLED = 64;

    /** Where a redo leads: to an entry from which these redos go on in turn. */
    private record Redo<T>(ReversibleCommand<? super T> command, List<Redo<T>> next) {}

    private final List<ReversibleCommand<? super T>> undos = new ArrayList<>();

    /**
     * All that has been undone down to the bottom, and down to each entry, oldest first. A new command drops none of it, because an invoker keeps
     * its redos if that command is part of a gesture that is cancelled, which a recording does not show.
     */
    private final List<List<Redo<T>>> redos = new ArrayList<>();

    /** The same, by the state in which each arose. Entries that an invoker has never had, as they cancel out, may lie above its own. */
    private final Map<Long, Map<ReversibleCommand<? super T>, Redo<T>>> redosByState = new HashMap<>();

    private final Consumer<ICommand<? super T>> onRun;
    private final Supplier<@Nullable Long> fingerprints;
    private long work;

    /**
     * @param onRun hears of each command that is run
     * @param fingerprints tells one state from another; it gives null for a world without a state
     */
    UndoLedger(Consumer<ICommand<? super T>> onRun, Supplier<@Nullable Long> fingerprints) {
        this.onRun = onRun;
        this.fingerprints = fingerprints;
        clear();
    }

    @Nullable
    Long fingerprint() {
        return fingerprints.get();
    }

    boolean isEmpty() {
        return undos.isEmpty() && redosHere().isEmpty();
    }

    void clear() {
        undos.clear();
        redos.clear();
        redos.add(new ArrayList<>());
    }

    /** Runs a command that the game allows, whether it is new or an undo or a redo. */
    void runAllowed(ReversibleCommand<? super T> command, T target) {
        work += WORK_FOR_EACH_COMMAND;
        if (command.equals(last(undos))) {
            undo(undos.size() - 1, command, target);
        } else if (tryRedo(Collections.singletonList(command), target, false) == 0) {
            redo(new Redo<>(command, new ArrayList<>(0)), target);
        }
    }

    /** Runs the next undo or a redo, if that is a macro with which {@code claimed} begins. Returns its length, or 0. */
    int tryMacro(List<ICommand<? super T>> claimed, T target) {
        int taken = last(undos) instanceof Sequence ? tryUndo(undos.size() - 1, last(undos), claimed, target) : 0;
        return taken == 0 ? tryRedo(claimed, target, true) : taken;
    }

    /**
     * Runs the undo or redo with which {@code claimed} begins, and returns how many of those commands it stands for. It finds
     * the undo of a merged step, and one that lies under commands which have cancelled out. If it returns 0, it may have undone others.
     */
    int tryAny(List<ICommand<? super T>> claimed, T target) {
        int taken = tryUndo(undos.size() - 1, last(undos), claimed, target);
        taken = taken > 0 ? taken : tryRedo(claimed, target, false);
        taken = taken > 0 || claimed.get(0) instanceof Undo ? taken : tryRedoOfThisState(claimed, target);
        while (taken == 0 && !undos.isEmpty() && work > 0) {
            int cancelledFrom = -1;
            for (int from = undos.size() - 1; from >= 0 && taken == 0; from--) {
                ReversibleCommand<? super T> step = merged(from);
                if (step == null) {
                    break;
                }
                if (cancelledFrom < 0 && from < undos.size() - 1 && cancelsOut(step, target)) {
                    cancelledFrom = from;
                }
                taken = tryUndo(from, step, claimed, target);
            }
            if (taken == 0 && cancelledFrom >= 0) {
                dropFrom(cancelledFrom);
            } else if (taken == 0) {
                dropWhatComesToNothing(target);
            }
            taken = taken > 0 ? taken : tryRedo(claimed, target, false);
        }
        return taken;
    }

    /** Takes back entries until the state is again what it is now, or none is left. */
    private void dropWhatComesToNothing(T target) {
        Long state = fingerprint();
        do {
            ReversibleCommand<? super T> undo = undos.get(undos.size() - 1);
            dropFrom(undos.size() - 1);
            perform(undo, target);
        } while (!undos.isEmpty() && !Objects.equals(state, fingerprint()));
    }

    /** {@code step} takes back the entries from index {@code from} on. */
    private int tryUndo(
            int from, @Nullable ReversibleCommand<? super T> step, List<ICommand<? super T>> claimed, T target) {
        int taken = step == null ? 0 : lengthIfClaimed(step, claimed);
        if (step != null && taken > 0) {
            undo(from, step, target);
        }
        return taken;
    }

    private int tryRedo(List<ICommand<? super T>> claimed, T target, boolean onlyMacros) {
        List<Redo<T>> known = redosHere();
        for (int i = known.size() - 1; i >= Math.max(0, known.size() - MOST_CANCELLED); i--) {
            ReversibleCommand<? super T> command = known.get(i).command;
            int taken = onlyMacros && !(command instanceof Sequence) ? 0 : lengthIfClaimed(command, claimed);
            if (taken > 0) {
                redo(known.remove(i), target);
                return taken;
            }
        }
        return 0;
    }

    private int tryRedoOfThisState(List<ICommand<? super T>> claimed, T target) {
        for (Redo<T> known :
                redosByState.getOrDefault(fingerprint(), Collections.emptyMap()).values()) {
            int taken = work-- > 0 ? lengthIfClaimed(known.command, claimed) : 0;
            if (taken > 0) {
                redo(known, target);
                return taken;
            }
        }
        return 0;
    }

    /** A macro that {@code perform} has returned is an inverse only as a whole. */
    private int lengthIfClaimed(ICommand<? super T> own, List<ICommand<? super T>> claimed) {
        List<ICommand<? super T>> leaves = Sequence.leavesOf(own);
        for (int i = 0; i < leaves.size(); i++) {
            if (i == claimed.size() || !CommandContents.areAlike(leaves.get(i), claimed.get(i))) {
                return 0;
            }
        }
        return leaves.size();
    }

    private void undo(int from, ReversibleCommand<? super T> step, T target) {
        List<Redo<T>> next = redosHere();
        dropFrom(from);
        ReversibleCommand<? super T> redo = perform(step, target);
        if (redo != null) {
            Redo<T> known = new Redo<>(redo, next);
            redosHere().add(known);
            Long state = fingerprint();
            if (state != null) {
                redosByState
                        .computeIfAbsent(state, first -> new LinkedHashMap<>())
                        .put(redo, known);
            }
        }
    }

    private void redo(Redo<T> redo, T target) {
        ReversibleCommand<? super T> undo = perform(redo.command, target);
        if (undo != null) {
            undos.add(undo);
            redos.add(redo.next);
        }
    }

    private List<Redo<T>> redosHere() {
        return redos.get(undos.size());
    }

    private void dropFrom(int entry) {
        undos.subList(entry, undos.size()).clear();
        redos.subList(entry + 1, redos.size()).clear();
    }

    /** A command that fails to return its inverse is as one that has none. */
    private @Nullable ReversibleCommand<? super T> perform(ReversibleCommand<? super T> command, T target) {
        ReversibleCommand<? super T> inverse = command.perform(target);
        onRun.accept(command);
        if (inverse == null) {
            clear();
        }
        return inverse;
    }

    /** The inverse of the entries from this one on, merged in the order in which an invoker does it; or null. */
    private @Nullable ReversibleCommand<? super T> merged(int from) {
        ReversibleCommand<? super T> step = undos.get(from);
        for (int i = from + 1; step != null && i < undos.size(); i++) {
            step = work-- > 0 ? merge(step, undos.get(i)) : null;
        }
        return step;
    }

    @SuppressWarnings("unchecked") // A command for a supertype of T accepts a T.
    private @Nullable ReversibleCommand<? super T> merge(
            ReversibleCommand<? super T> earlier, ReversibleCommand<? super T> later) {
        if (earlier instanceof Undo<?> first && later instanceof Undo<?> second) {
            return first.command() instanceof Mergeable<?> mergeable
                            && mergeable.mergeWith(second.command()) instanceof UndoableCommand<?> both
                    ? new Undo<>((UndoableCommand<T>) both)
                    : null;
        }
        return later instanceof Mergeable<? super T> mergeable ? mergeable.mergeWith(earlier) : null;
    }

    @SuppressWarnings("unchecked") // A command for a supertype of T accepts a T.
    private boolean cancelsOut(ReversibleCommand<? super T> step, T target) {
        Object undoer = step instanceof Undo<?> undo ? undo.command() : step;
        return undoer instanceof Mergeable<?> mergeable && ((Mergeable<T>) mergeable).cancelsOut(target);
    }

    private static <C> @Nullable C last(List<C> entries) {
        return entries.isEmpty() ? null : entries.get(entries.size() - 1);
    }
}
