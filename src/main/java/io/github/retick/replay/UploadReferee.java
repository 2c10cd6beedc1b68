package io.github.retick.replay;

import io.github.retick.command.ICommand;
import io.github.retick.command.ReversibleCommand;
import io.github.retick.command.internal.Sequence;
import io.github.retick.command.internal.Undo;
import io.github.retick.state.internal.words.StateBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Runs the commands of a recording that is not trusted. A command runs if {@code canExecute} allows it, or if it is the
 * undo or redo that an invoker of its player could have run. For those it runs the inverse that this world has made, and
 * not the file's, so no value in the file can change what an undo gives back.
 */
final class UploadReferee<T> implements Timeline.Referee<T> {
    private static final String REFUSED = "which a recorder would not have kept";
    private static final String STRAY = "which takes back nothing that this player has done and could still undo";
    private static final String HIDDEN = "which holds an inverse that nothing guards";

    private final Map<Integer, UndoLedger<T>> ledgers = new HashMap<>();
    private final CommandContents contents = new CommandContents();

    /** What has run in place of some commands, by their index. */
    private final Map<Long, ICommand<? super T>> substitutes = new HashMap<>();

    private final List<ICommand<? super T>> ran = new ArrayList<>();
    private long judged;
    private long liveFrom = Long.MAX_VALUE;

    @Override
    public @Nullable String judge(long index, int player, ICommand<? super T> command, Timeline<T> timeline) {
        ran.clear();
        UndoLedger<T> ledger =
                ledgers.computeIfAbsent(player, none -> new UndoLedger<>(ran::add, () -> fingerprint(timeline)));
        String fault = run(Sequence.<T>leavesOf(command), timeline.simulation.target(player), ledger);
        if (ran.size() != 1 || !isSame(ran.get(0), command)) {
            substitutes.put(index, Sequence.<T>of(ran));
        }
        judged = index + 1;
        return fault;
    }

    @Override
    public boolean hasJudged(long index) {
        return index < judged || index >= liveFrom;
    }

    @Override
    public void dropFrom(long index) {
        liveFrom = Math.min(liveFrom, index);
    }

    @Override
    public ICommand<? super T> asRun(long index, ICommand<? super T> command) {
        return index < liveFrom ? substitutes.getOrDefault(index, command) : command;
    }

    /** Runs the children of a macro, or one command, until one is not allowed. */
    private @Nullable String run(List<ICommand<? super T>> leaves, T target, UndoLedger<T> ledger) {
        for (int at = 0; at < leaves.size(); ) {
            ICommand<? super T> command = leaves.get(at);
            List<ICommand<? super T>> rest = leaves.subList(at, leaves.size());
            String fault = faultOf(command, target);
            int taken = fault == null ? ledger.tryMacro(rest, target) : ledger.tryAny(rest, target);
            if (taken == 0 && fault != null) {
                return fault;
            }
            if (taken == 0 && !runAllowed(command, target, ledger)) {
                return REFUSED;
            }
            at += Math.max(1, taken);
        }
        return null;
    }

    private @Nullable String faultOf(ICommand<? super T> command, T target) {
        if (command instanceof Undo) {
            return STRAY;
        }
        if (contents.holdsUndo(command)) {
            return HIDDEN;
        }
        return command.canExecute(target) ? null : REFUSED;
    }

    private boolean runAllowed(ICommand<? super T> command, T target, UndoLedger<T> ledger) {
        if (command instanceof ReversibleCommand<? super T> reversible) {
            ledger.runAllowed(reversible, target);
            return true;
        }
        // As in an invoker, no undo reaches past an irreversible command. One that changes no state, such as a chat
        // line, is harmless.
        Long before = ledger.isEmpty() ? null : ledger.fingerprint();
        if (!command.tryExecute(target)) {
            return false;
        }
        ran.add(command);
        if (before == null || !before.equals(ledger.fingerprint())) {
            ledger.clear();
        }
        return true;
    }

    /** A hash of the state, or null if there is none. Unlike a checksum, it cannot be aimed at by a sender. */
    private @Nullable Long fingerprint(Timeline<T> timeline) {
        if (timeline.states == null) {
            return null;
        }
        timeline.states.world.onChange();
        StateBuffer saved = timeline.states.world.save();
        long hash = (long) System.identityHashCode(this) << 32 ^ System.identityHashCode(ran);
        for (int i = 0; i < saved.size() / 4; i++) {
            hash = (hash + saved.words()[i]) * 0x9e3779b97f4a7c15L;
            hash = (hash ^ hash >>> 32) * 0xbf58476d1ce4e5b9L;
            hash ^= hash >>> 29;
        }
        return hash;
    }

    @SuppressWarnings("ReferenceEquality") // A game's equals may leave out a field.
    private static boolean isSame(ICommand<?> one, ICommand<?> other) {
        return one == other;
    }
}
