package io.github.retick.state.internal.delta;

import io.github.retick.state.internal.content.StateContent;
import io.github.retick.state.internal.words.WordBytes;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The words of one tick's state: whole, or as their difference from an earlier one, its base. Rebuilding copies the
 * whole state at the start of the chain once, and then writes each change once.
 *
 * <p>One that is in a recording never changes, and may be shared by any threads. Only checkpoints are changed.
 */
public final class ChainedState {
    private static final int[] NO_WORDS = {};

    private long tick;
    private int length;
    private int[] words = NO_WORDS;
    private @Nullable ChainedState base;
    private @Nullable StateDelta delta;

    /** Of its chain, at most: the differences before it may since have been merged. */
    private ChainCost cost = ChainCost.WHOLE;

    /** Keeps the array itself. */
    public ChainedState(long tick, int[] words) {
        this.tick = tick;
        this.words = words;
        length = words.length;
    }

    /** The difference must fit the base. */
    public ChainedState(long tick, ChainedState base, StateDelta delta) {
        this.tick = tick;
        this.base = base;
        this.delta = delta;
        length = delta.length();
        cost = base.cost.after(delta);
    }

    /**
     * The state in {@code words} as a difference from {@code base}, or null if that would take over half as much as the
     * whole.
     */
    public static @Nullable ChainedState difference(
            long tick, int[] words, int length, ChainedState base, int[] baseWords) {
        StateDelta delta = DeltaFinder.between(baseWords, base.length, words, length);
        return delta == null ? null : new ChainedState(tick, base, delta);
    }

    public long tick() {
        return tick;
    }

    /** In words. */
    public int length() {
        return length;
    }

    /** Null if it is whole. */
    public @Nullable ChainedState base() {
        return base;
    }

    /** Null if it is whole. */
    public @Nullable StateDelta delta() {
        return delta;
    }

    /** The memory of its own arrays. */
    public long bytes() {
        return delta == null ? 4L * words.length : delta.bytes();
    }

    public ChainCost cost() {
        return cost;
    }

    /**
     * What the next state is to be compared with: this one, or the start of its chain once a rebuild costs as much
     * again as the copy.
     */
    public ChainedState nextBase() {
        ChainedState next = this;
        while (!cost.allowsMore(length) && next.base != null) {
            next = next.base;
        }
        return next;
    }

    /**
     * Returns an array that starts with the words, and which nobody may change. Unless the state is whole, that is
     * {@code room}, or a new one if that is too short.
     */
    public int[] words(int[] room) {
        if (base == null) {
            return words;
        }
        int[] into = room.length >= length ? room : new int[room.length == 0 ? length : length + length / 8];
        StateDelta[] deltas = new StateDelta[cost.depth()];
        Moves[] since = new Moves[cost.depth()];
        Moves moves = Moves.none(length);
        ChainedState link = this;
        int count = 0;
        for (; link.delta != null; link = Objects.requireNonNull(link.base)) {
            deltas[count] = link.delta;
            since[count++] = moves;
            moves = moves.through(link.delta.moves());
        }
        moves.copy(link.words, into, length);
        while (count-- > 0) {
            deltas[count].applyChanges(since[count], into);
        }
        return into;
    }

    /** The same, with no room to reuse. */
    public int[] words() {
        return words(NO_WORDS);
    }

    public byte[] toByteArray() {
        return WordBytes.toBytes(words(), length);
    }

    /** Says whether the two are of equal worlds. */
    public boolean sameAs(ChainedState other) {
        return equals(other) || new StateContent().same(words(), length, other.words(), other.length);
    }

    /** Says whether two states, either of which may be absent, are of equal worlds. */
    public static boolean same(byte @Nullable [] one, byte @Nullable [] other) {
        if (one == null || other == null || (one.length | other.length) % 4 != 0) {
            return Arrays.equals(one, other);
        }
        return new ChainedState(0, WordBytes.toWords(one)).sameAs(new ChainedState(0, WordBytes.toWords(other)));
    }

    /** Becomes a whole copy of other words, in the array that it has if that is large enough. */
    public void set(long newTick, int[] source, int newLength) {
        if (newLength > words.length) {
            // A state that has grown once tends to grow again.
            words = new int[words.length == 0 ? newLength : newLength + newLength / 8];
        }
        System.arraycopy(source, 0, words, 0, newLength);
        tick = newTick;
        length = newLength;
    }

    /** What {@link #bytes} would be after {@link #skipBase}. */
    public long bytesWithoutBase() {
        StateDelta merged = merged();
        return merged == null ? 4L * length : merged.bytes();
    }

    /** Stops depending on its base, which must itself be a difference. It may become whole. */
    public void skipBase() {
        StateDelta merged = merged();
        if (merged == null) {
            makeWhole();
        } else {
            delta = merged;
            base = Objects.requireNonNull(Objects.requireNonNull(base).base);
            cost = base.cost.after(merged);
        }
    }

    public void makeWhole() {
        words = words();
        base = null;
        delta = null;
        cost = ChainCost.WHOLE;
    }

    private @Nullable StateDelta merged() {
        StateDelta earlier = Objects.requireNonNull(Objects.requireNonNull(base).delta);
        StateDelta merged = earlier.then(Objects.requireNonNull(delta));
        return merged.positions().length > StateDelta.mostChanges(length) ? null : merged;
    }
}
