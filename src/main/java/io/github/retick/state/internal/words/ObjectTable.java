package io.github.retick.state.internal.words;

import io.github.retick.state.internal.types.SchemaChanges;
import io.github.retick.state.internal.types.SchemaLog;
import io.github.retick.state.internal.types.StateSchema;
import io.github.retick.state.internal.weight.Holdings;
import io.github.retick.state.internal.weight.ReflectiveWeigher;
import io.github.retick.state.internal.weight.Weigher;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The live objects that lie beside the words of a state, so that a {@code Capture} can restore those very objects. Each
 * capture in the state has one run of slots, which it finds by the word at which it starts. A state that was written by
 * hand, or that came from bytes, has none.
 */
public final class ObjectTable implements Holdings.Source {
    /** What the first slot of each run holds. */
    public interface Header {
        /** Does {@link ObjectTable#forEachOwner} for its capture, and for those inside it. */
        void forEachOwner(Consumer<Object> action);

        /** Adds what the run holds beside its slots, and names its root and the constants that may be among them. */
        void addTo(Holdings holdings);

        /** Does {@link ObjectTable#describeTo} for its capture, and for those inside it. */
        void describeTo(SchemaLog log);

        /** Does {@link ObjectTable#compare} for its capture, and for those inside it. */
        void compare(StateSchema schema, SchemaChanges changes);

        /** It is asked of a header, so that a game which captures nothing reaches no reflection. */
        default Weigher newWeigher() {
            return new ReflectiveWeigher();
        }
    }

    private static final Object[] NO_SLOTS = {};
    private static final int[] NO_RUNS = {};

    private @Nullable Object[] slots = NO_SLOTS;
    private int size;
    /** Slots from {@link #size} up to here may still hold the objects of an earlier state. */
    private int used;

    private int[] starts = NO_RUNS;
    private int[] bases = NO_RUNS;
    private int runs;
    private long otherBytes;
    private boolean hasStatics;

    public boolean isEmpty() {
        return runs == 0;
    }

    /** Whether the state includes static fields, which every world of the process shares. */
    public boolean hasStatics() {
        return hasStatics;
    }

    /** Gives the root of each capture, and each class whose static fields one includes. */
    public void forEachOwner(Consumer<Object> action) {
        for (int run = 0; run < runs; run++) {
            header(run).forEachOwner(action);
        }
    }

    /** Adds the types and the constants of each capture. */
    public void describeTo(SchemaLog log) {
        for (int run = 0; run < runs; run++) {
            header(run).describeTo(log);
        }
    }

    /** Adds how the classes of each capture differ from a schema. */
    public void compare(StateSchema schema, SchemaChanges changes) {
        for (int run = 0; run < runs; run++) {
            header(run).compare(schema, changes);
        }
        for (int i = 0; i < size; i++) {
            changes.addObject(slots[i]);
        }
    }

    @Override
    public void addTo(Holdings holdings) {
        addTo(holdings, slots, 0, size);
    }

    /** Adds the slots from {@code at} on, of which {@code part} has {@code length}. It needs no slots of its own. */
    public void addTo(Holdings holdings, @Nullable Object[] part, int at, int length) {
        int found = Arrays.binarySearch(bases, 0, runs, at);
        int from = 0;
        for (int run = found < 0 ? ~found : found; run < runs && bases[run] < at + length; run++) {
            int base = bases[run] - at;
            holdings.addCaptured(part, from, base);
            ((Header) Objects.requireNonNull(part[base])).addTo(holdings);
            from = base + 1;
        }
        holdings.addCaptured(part, from, length);
    }

    @Override
    public Weigher newWeigher() {
        return header(0).newWeigher();
    }

    /** The memory of the table, without that of the objects. */
    public long bytes() {
        return 4L * slots.length + 8L * starts.length + otherBytes;
    }

    /** Valid until the next change. */
    public @Nullable Object[] slots() {
        return slots;
    }

    /**
     * Adds a run for the capture that starts at the word {@code start}, and returns its first slot.
     *
     * @param bytes the memory of whatever the run holds that is not the game's
     */
    public int add(int start, int length, long bytes, boolean statics) {
        if (runs == starts.length) {
            starts = Arrays.copyOf(starts, 2 * runs + 1);
            bases = Arrays.copyOf(bases, 2 * runs + 1);
        }
        if (size + length > slots.length) {
            slots = Arrays.copyOf(slots, size + length + (size + length) / 2);
        }
        starts[runs] = start;
        bases[runs] = size;
        size += length;
        used = Math.max(used, size);
        otherBytes += bytes;
        hasStatics |= statics;
        return bases[runs++];
    }

    /** The first slot of the capture that starts at the word {@code start}, or -1. */
    public int find(int start) {
        int run = Arrays.binarySearch(starts, 0, runs, start);
        return run < 0 ? -1 : bases[run];
    }

    public ObjectTable copy() {
        ObjectTable copy = new ObjectTable();
        copy.set(this);
        return copy;
    }

    /** The number of slots in use. */
    @Override
    public int size() {
        return size;
    }

    /** A copy that is good only for {@link #setRuns}, and to be given its slots in parts. */
    public ObjectTable withoutSlots() {
        ObjectTable copy = new ObjectTable();
        copy.copyRuns(this);
        return copy;
    }

    /** Takes the first slot of each run out of a copy of the slots, and returns those. */
    public @Nullable Object[] takeHeaders(@Nullable Object[] copy) {
        @Nullable Object[] headers = new Object[runs];
        for (int run = 0; run < runs; run++) {
            headers[run] = copy[bases[run]];
            copy[bases[run]] = null;
        }
        return headers;
    }

    /** Puts them back, into its own slots. */
    public void putHeaders(@Nullable Object[] headers) {
        for (int run = 0; run < runs; run++) {
            slots[bases[run]] = headers[run];
        }
    }

    /** Becomes a copy of {@code other}, in the memory that it has if that is enough. */
    public void set(ObjectTable other) {
        setRuns(other);
        System.arraycopy(other.slots, 0, slots, 0, size);
    }

    /** Does the same, but leaves the slots for the caller to fill. */
    public void setRuns(ObjectTable other) {
        if (other.size > slots.length) {
            slots = new Object[slots.length == 0 ? other.size : other.size + other.size / 8];
            used = 0;
        }
        copyRuns(other);
        trim();
    }

    private Header header(int run) {
        return (Header) Objects.requireNonNull(slots[bases[run]]);
    }

    private void copyRuns(ObjectTable other) {
        if (other.runs > starts.length) {
            starts = new int[other.runs];
            bases = new int[other.runs];
        }
        size = other.size;
        runs = other.runs;
        otherBytes = other.otherBytes;
        hasStatics = other.hasStatics;
        System.arraycopy(other.starts, 0, starts, 0, runs);
        System.arraycopy(other.bases, 0, bases, 0, runs);
    }

    /** Forgets every run, and keeps their objects until {@link #trim}. */
    public void clear() {
        size = 0;
        runs = 0;
        otherBytes = 0;
        hasStatics = false;
    }

    /** Lets go of the objects that are in no run, so that they can be collected. */
    public void trim() {
        if (used > size) {
            Arrays.fill(slots, size, used, null);
        }
        used = size;
    }
}
