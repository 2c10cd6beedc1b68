package io.github.retick.state;

import io.github.retick.state.internal.report.NamedState;
import io.github.retick.state.internal.report.StateDiff;
import io.github.retick.state.internal.report.StateOutline;
import io.github.retick.state.internal.report.StateTrace;
import io.github.retick.state.internal.words.LoadableState;
import io.github.retick.state.internal.words.StateBuffer;
import io.github.retick.state.internal.words.StateLayout;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A state at one moment: a quicksave, and the way to look inside a state.
 *
 * <pre>{@code
 * Snapshot before = Snapshot.of(state);
 * world.step();
 * before.diff(Snapshot.of(state));   // [units[3].hp: 18, then 17]
 * before.restore(state);
 * }</pre>
 *
 * <p>Two snapshots are equal if their content is, and so their checksums. A snapshot of a {@link Capture} keeps the
 * captured objects from being collected.
 *
 * <p>Immutable, and may be shared by any threads. Call {@link #of} and {@link #restore} on the thread that owns the state.
 */
public final class Snapshot {
    private final NamedState state;

    private Snapshot(NamedState state) {
        this.state = state;
    }

    /** Saves the state as it is now. */
    public static Snapshot of(Restorable state) {
        return new Snapshot(StateTrace.of(Objects.requireNonNull(state, "state"), StateLayout.TODAY));
    }

    /**
     * For the library's own readers.
     *
     * @hidden
     */
    public static Snapshot ofNamed(NamedState state) {
        return new Snapshot(state);
    }

    /**
     * For the library's own writers.
     *
     * @hidden
     */
    public NamedState named() {
        return state;
    }

    /**
     * Loads this into the world that it was taken from, or into another of its kind, any number of times.
     *
     * @throws IllegalStateException if it does not fit; the world is then as it was
     */
    public void restore(Restorable target) {
        LoadableState present = presentOf(Objects.requireNonNull(target, "target"));
        if (present == null) {
            state.load(target);
        } else {
            present.guard(target, () -> state.load(target));
        }
    }

    /** The size of the state in bytes, as a recording holds it before compression. */
    public int size() {
        return 4 * state.words().length;
    }

    /**
     * Returns every value by its path, as in {@code grid[1][2]} and {@code 41}. An object that is reached in two ways
     * has its values under the shorter, and the other shows {@code -> path}. The text is for people, and may change.
     */
    public Map<String, String> values() {
        return Collections.unmodifiableMap(new StateOutline(state.parts()).values());
    }

    /**
     * Returns a line for each value that differs, as in {@code units[3].hp: 18, then 17}, with this snapshot's value
     * first. Elements that have only shifted in their list are not reported. The text is for people, and may change.
     */
    public List<String> diff(Snapshot later) {
        if (equals(Objects.requireNonNull(later, "later"))) {
            return Collections.emptyList();
        }
        return Collections.unmodifiableList(StateDiff.between(state.parts(), later.state.parts()));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Snapshot snapshot && state.equals(snapshot.state);
    }

    @Override
    public int hashCode() {
        return state.hashCode();
    }

    @Override
    public String toString() {
        return "Snapshot[" + size() + " bytes]";
    }

    /** Null for a world that is too broken to save, which is when a quicksave is wanted most. */
    private static @Nullable LoadableState presentOf(Restorable target) {
        try {
            return new LoadableState().view(new StateBuffer().save(target, StateLayout.BACKUP));
        } catch (RuntimeException unsavable) {
            return null;
        }
    }
}
