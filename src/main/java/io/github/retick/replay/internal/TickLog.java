package io.github.retick.replay.internal;

import java.util.Arrays;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Items stamped with a tick and a player, in order of tick, at 12 bytes each. They lie in chunks, so growing never
 * moves them, and a slice shares them. An item keeps its index when earlier ones are dropped.
 */
public final class TickLog<E> {
    public static final int MAX_PLAYER = 0xFFFF;
    public static final long MAX_TICK = (1L << 46) - 1;

    private static final int PLAYER_BITS = 16;
    private static final int CHUNK_BITS = 10;
    private static final int CHUNK = 1 << CHUNK_BITS;

    private static final class Chunk {
        final long[] stamps;
        final @Nullable Object[] items;
        /** Once a slice can see this chunk, what it holds is never overwritten. */
        boolean shared;

        Chunk(long[] stamps, @Nullable Object[] items) {
            this.stamps = stamps;
            this.items = items;
        }
    }

    /** Receives items in order. */
    public interface Visitor<E> {
        void visit(long index, long tick, int player, E item);
    }

    /** A place in a log that does not change, from which the items up to {@link #endTick} are read with no search and no test for the end. */
    public static final class Window<E> {
        private static final long[] NO_MORE = {Long.MAX_VALUE};

        private long[] stamps = NO_MORE;
        private @Nullable Object[] items = {};
        /** The index of the first slot. */
        private long base;

        private long endTick;

        public void open(TickLog<E> log, long index) {
            boolean any = index < log.end;
            stamps = any ? log.chunk(index).stamps : NO_MORE;
            items = any ? log.chunk(index).items : items;
            base = any ? index - slot(index) : index;
            endTick = any ? log.tick(Math.min(log.end - 1, index | (CHUNK - 1))) : Long.MAX_VALUE;
        }

        /** The first tick that may have items beyond its reach. */
        public long endTick() {
            return endTick;
        }

        public boolean isAt(long index, long tick) {
            return stamps[(int) (index - base)] >>> PLAYER_BITS == tick;
        }

        public int player(long index) {
            return (int) stamps[(int) (index - base)] & MAX_PLAYER;
        }

        @SuppressWarnings({"unchecked", "NullAway"}) // Only an E is added.
        public E get(long index) {
            return (E) items[(int) (index - base)];
        }
    }

    private Chunk[] chunks = new Chunk[4];
    /** The index that the first slot of {@code chunks[0]} has. */
    private long base;

    private long first;
    private long end;
    /** The chunk that takes the next item, or null if that has to be made or copied first. */
    private @Nullable Chunk open;

    /** The index of the oldest item. */
    public long first() {
        return first;
    }

    /** One more than the index of the newest item. */
    public long end() {
        return end;
    }

    public long size() {
        return end - first;
    }

    /** The tick of the newest item, or -1 if there is none. */
    public long lastTick() {
        return end == first ? -1 : tick(end - 1);
    }

    /** Appends an item. The caller has checked that the tick is in range and in order, and the player in range. */
    public void add(long tick, int player, E item) {
        int slot = slot(end);
        Chunk chunk = open;
        if (chunk == null || slot == 0) {
            chunk = openChunk();
        }
        chunk.stamps[slot] = tick << PLAYER_BITS | player;
        chunk.items[slot] = item;
        end++;
    }

    public long tick(long index) {
        return chunk(index).stamps[slot(index)] >>> PLAYER_BITS;
    }

    public int player(long index) {
        return (int) chunk(index).stamps[slot(index)] & MAX_PLAYER;
    }

    @SuppressWarnings({"unchecked", "NullAway"}) // Every slot from first to end holds an E.
    public E get(long index) {
        return (E) chunk(index).items[slot(index)];
    }

    /**
     * Visits the items from index {@code from} on that are stamped before {@code stopTick}, and returns the index of
     * the next. It looks up each chunk once, so it is faster than asking by index.
     */
    @SuppressWarnings({"unchecked", "NullAway"}) // Every slot from first to end holds an E.
    public long visit(long from, long stopTick, Visitor<E> visitor) {
        for (long start = from - slot(from), index = from; index < end; start += CHUNK, index = start) {
            long[] stamps = chunk(start).stamps;
            Object[] items = chunk(start).items;
            for (int slot = slot(index), limit = (int) Math.min(CHUNK, end - start); slot < limit; slot++) {
                long stamp = stamps[slot];
                if (stamp >>> PLAYER_BITS >= stopTick) {
                    return start + slot;
                }
                visitor.visit(start + slot, stamp >>> PLAYER_BITS, (int) stamp & MAX_PLAYER, (E) items[slot]);
            }
        }
        return end;
    }

    /** The index of the first item stamped {@code tick} or later, or {@link #end} if there is none. */
    public long indexOf(long tick) {
        long low = first;
        long high = end;
        while (low < high) {
            long middle = (low + high) >>> 1;
            if (tick(middle) < tick) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** The first item stamped {@code tick}, or null if there is none. */
    public @Nullable E at(long tick) {
        long index = indexOf(tick);
        return index < end && tick(index) == tick ? get(index) : null;
    }

    /** The last item stamped {@code tick} or earlier, or null if there is none. */
    public @Nullable E floor(long tick) {
        long index = indexOf(tick + 1);
        return index == first ? null : get(index - 1);
    }

    /** The items stamped from {@code from} to before {@code to}, as a {@link #slice}. */
    public TickLog<E> between(long from, long to) {
        return slice(indexOf(from), indexOf(to));
    }

    /** A {@link #slice} of all. */
    public TickLog<E> copy() {
        return slice(first, end);
    }

    /** Returns a log of the items from index {@code from} to before {@code to}. Neither sees the other's changes. */
    public TickLog<E> slice(long from, long to) {
        TickLog<E> slice = new TickLog<>();
        if (from < to) {
            slice.chunks = Arrays.copyOfRange(chunks, position(from), position(to - 1) + 1);
            for (Chunk chunk : slice.chunks) {
                chunk.shared = true;
            }
            slice.base = from - slot(from);
            slice.first = from;
            slice.end = to;
        }
        return slice;
    }

    /** Drops the items from {@code index} on. */
    public void dropFrom(long index) {
        if (index >= end) {
            return;
        }
        Chunk last = chunk(index);
        if (!last.shared) {
            Arrays.fill(last.items, slot(index), (int) Math.min(CHUNK, slot(index) + end - index), null);
        }
        Arrays.fill(chunks, position(index) + 1, position(end - 1) + 1, null);
        open = last.shared ? null : last;
        end = index;
    }

    /** Drops the items before {@code index}, and lets go of each chunk that this empties. */
    public void dropBefore(long index) {
        int emptied = position(index);
        System.arraycopy(chunks, emptied, chunks, 0, chunks.length - emptied);
        Arrays.fill(chunks, chunks.length - emptied, chunks.length, null);
        base += (long) emptied * CHUNK;
        first = index;
    }

    /** Says whether the two hold equal items with equal stamps, whatever their indices. */
    public boolean sameAs(TickLog<?> other) {
        return sameAs(other, Object::equals);
    }

    /** The same, for items that are compared in another way. */
    public <O> boolean sameAs(TickLog<O> other, BiPredicate<? super E, ? super O> same) {
        if (size() != other.size()) {
            return false;
        }
        for (long i = first, j = other.first; i < end; i++, j++) {
            if (tick(i) != other.tick(j) || player(i) != other.player(j) || !same.test(get(i), other.get(j))) {
                return false;
            }
        }
        return true;
    }

    /** Lets go at once of what has been dropped, for a log of few and large items. Indices change. */
    public void compact() {
        TickLog<E> old = copy();
        chunks = new Chunk[4];
        open = null;
        base = 0;
        first = 0;
        end = 0;
        old.visit(old.first, Long.MAX_VALUE, (index, tick, player, item) -> add(tick, player, item));
    }

    private Chunk openChunk() {
        int position = position(end);
        if (position == chunks.length) {
            chunks = Arrays.copyOf(chunks, 2 * position);
        }
        Chunk chunk = new Chunk(new long[CHUNK], new Object[CHUNK]);
        if (slot(end) > 0) {
            System.arraycopy(chunks[position].stamps, 0, chunk.stamps, 0, slot(end));
            System.arraycopy(chunks[position].items, 0, chunk.items, 0, slot(end));
        }
        chunks[position] = chunk;
        open = chunk;
        return chunk;
    }

    private Chunk chunk(long index) {
        return chunks[position(index)];
    }

    private int position(long index) {
        return (int) ((index - base) >>> CHUNK_BITS);
    }

    private static int slot(long index) {
        return (int) index & (CHUNK - 1);
    }
}
