package io.github.retick.state.internal.delta;

import io.github.retick.state.internal.words.LoadableState;
import io.github.retick.state.internal.words.ObjectTable;
import io.github.retick.state.internal.words.StateBuffer;
import java.nio.IntBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Keeps states of one world, any of which may be dropped by letting go of it. The one that was last kept or read is whole, and each other is
 * its difference from a neighbour on the way there. So nothing depends on the oldest, and reading one next to the last takes one step.
 */
public final class StateStore {
    /** A state of fewer words is no larger than a difference. */
    private static final int LEAST_COMPARED = 64;

    /** One saved state. */
    public static final class Kept {
        private final Node node;
        private final ObjectTable runs;

        /** The first slot of each run. Two states that are otherwise the same may differ in these. */
        private final @Nullable Object[] headers;

        private Kept(Node node, ObjectTable runs, @Nullable Object[] headers) {
            this.node = node;
            this.runs = runs;
            this.headers = headers;
        }

        public boolean hasObjects() {
            return !runs.isEmpty();
        }

        /** Its memory as it is now, without that of the game's objects. */
        public long bytes() {
            return node.bytes() + runs.bytes();
        }
    }

    /** Either it has words and slots, or a base and differences. */
    private static final class Node {
        int[] words;

        @Nullable
        Object[] slots;

        @Nullable
        Node base;

        @Nullable
        StateDelta delta;

        @Nullable
        SlotDelta slotDelta;

        Node(int[] words, @Nullable Object[] slots) {
            this.words = words;
            this.slots = slots;
        }

        long bytes() {
            return delta == null || slotDelta == null
                    ? 4L * words.length + 4L * slots.length
                    : delta.bytes() + slotDelta.bytes();
        }

        /** Becomes the difference from another whole one, if that is much smaller. */
        void leanOn(Node whole) {
            delta = words.length < LEAST_COMPARED
                    ? null
                    : DeltaFinder.between(whole.words, whole.words.length, words, words.length);
            if (delta != null) {
                slotDelta = SlotDelta.between(whole.slots, slots);
                base = whole;
                words = NO_WORDS;
                slots = NO_SLOTS;
            }
        }

        /** Changes places with its base, which is whole. */
        void becomeWhole() {
            Node whole = Objects.requireNonNull(base);
            words = Objects.requireNonNull(delta).applyTo(whole.words);
            slots = Objects.requireNonNull(slotDelta).applyTo(whole.slots);
            base = null;
            delta = null;
            slotDelta = null;
            whole.leanOn(this);
        }

        boolean holds(StateBuffer saved, @Nullable Object[] others) {
            boolean same = slots.length == others.length
                    && IntBuffer.wrap(words).equals(IntBuffer.wrap(saved.words(), 0, saved.size() / 4));
            for (int i = 0; same && i < slots.length; i++) {
                same = slots[i] == others[i];
            }
            return same;
        }
    }

    private static final int[] NO_WORDS = {};
    private static final Object[] NO_SLOTS = {};
    private static final ObjectTable NO_OBJECTS = new ObjectTable();

    private Node last = new Node(NO_WORDS, NO_SLOTS);
    private long lastDifference;

    /** Keeps a copy of a save. */
    public Kept keep(StateBuffer saved) {
        ObjectTable table = saved.objects();
        @Nullable Object[] slots = table.isEmpty() ? NO_SLOTS : Arrays.copyOf(table.slots(), table.size());
        @Nullable Object[] headers = table.isEmpty() ? NO_SLOTS : table.takeHeaders(slots);
        lastDifference = 0;
        if (!last.holds(saved, slots)) {
            Node before = last;
            last = new Node(Arrays.copyOf(saved.words(), saved.size() / 4), slots);
            before.leanOn(last);
            lastDifference = before.base == null ? 0 : before.bytes();
        }
        return new Kept(last, table.isEmpty() ? NO_OBJECTS : table.withoutSlots(), headers);
    }

    /** The memory of the difference that the last {@link #keep} has left between its state and the one before. */
    public long lastDifference() {
        return lastDifference;
    }

    /** Whether this is the whole one, whose memory does not yet show what it will take. */
    public boolean isLast(Kept state) {
        return state.node.equals(last);
    }

    /** Returns a state to load, which stays valid. */
    public LoadableState read(Kept state) {
        Deque<Node> way = new ArrayDeque<>();
        for (Node node = state.node; node.base != null; node = node.base) {
            way.push(node);
        }
        way.forEach(Node::becomeWhole);
        last = state.node;
        ObjectTable table = new ObjectTable();
        table.setRuns(state.runs);
        System.arraycopy(last.slots, 0, table.slots(), 0, last.slots.length);
        table.putHeaders(state.headers);
        return new LoadableState().view(last.words, last.words.length, table);
    }
}
