package io.github.retick.state.internal.weight;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Counts what a row of saved states keeps alive. Each is charged for what it holds and the next one does not. So an object
 * counts once, for the last state that has it, and passes to the one before when that goes. The last state stands for the
 * live world, and is charged nothing.
 *
 * <p>States are weighed when their bytes are asked for, so that many changes at once cost one weighing.
 */
public final class Ledger implements History {
    /** The ages, in states added, at which a doubtful charge is weighed again. */
    private static final int[] REVIEWS = {2, 16, 128};

    /** Each new state pays for reviews of this many slots, and of a quarter of its own. */
    private static final int REVIEW_SLOTS = 4096;

    /** The sum of some charges. */
    public final class Account {
        private long bytes;

        private Account() {}

        public long bytes() {
            settle();
            return bytes;
        }
    }

    /** One saved state. */
    public final class Entry {
        /** In one run, the world went from each state to those with a later time, and never back. */
        public final int run;

        public final long time;

        /** Counts its weighings. A claim holds only until the next. */
        public int version;

        /** Whether the world still had some of what it refers to, outside the state. A fading corpse goes later. */
        boolean doubtful;

        private Holdings.@Nullable Source table;
        private @Nullable Entry previous;
        private @Nullable Entry next;
        private @Nullable Account account;

        /** Those that are not charged for something because this one is. */
        private @Nullable List<Entry> sharers;

        private long bytes;

        /** The part of the bytes that was taken over from later states unweighed. */
        private long inherited;

        private boolean stale;

        private Entry(Holdings.Source table, int run, long time) {
            this.table = table;
            this.run = run;
            this.time = time;
        }

        public Ledger ledger() {
            return Ledger.this;
        }

        /** It must not be the first of its row. */
        public Entry previous() {
            return Objects.requireNonNull(previous);
        }

        /** What it is charged. */
        public long bytes() {
            settle();
            return bytes;
        }

        /** Until it has an account, a state is outside the limit, and is not weighed. */
        public void chargeTo(Account other) {
            long charged = bytes;
            setBytes(0);
            account = other;
            setBytes(charged);
        }

        /** Takes the state out of the row, and lets go of its table. */
        public void remove() {
            if (next != null) {
                next.previous = previous;
            }
            if (previous != null) {
                previous.next = next;
                previous.inherit(this);
            }
            wakeSharers();
            setBytes(0);
            version++;
            table = null;
            next = null;
        }

        public Holdings.Source table() {
            return Objects.requireNonNull(table);
        }

        void weighAgain() {
            if (!stale && table != null) {
                stale = true;
                unsettled.add(this);
            }
        }

        void shareWith(Entry other) {
            if (sharers == null) {
                sharers = new ArrayList<>();
            }
            if (sharers.isEmpty() || !sharers.get(sharers.size() - 1).equals(other)) {
                // Every power of two, so that the list follows the number of states that are kept.
                if (Integer.bitCount(sharers.size()) == 1) {
                    sharers.removeIf(sharer -> sharer.table == null || sharer.equals(other));
                }
                sharers.add(other);
            }
        }

        /** It may hold all that the other did. While that is little beside its table, to find out is not worth the time. */
        private void inherit(Entry gone) {
            inherited += gone.bytes;
            doubtful |= gone.doubtful;
            if (next == null || gone.stale || gone.account == null || inherited > table().size()) {
                weighAgain();
            } else {
                setBytes(bytes + gone.bytes);
            }
        }

        private void wakeSharers() {
            if (sharers != null) {
                sharers.forEach(Entry::weighAgain);
                sharers = null;
            }
        }

        private void setBytes(long charged) {
            if (account != null) {
                account.bytes += charged - bytes;
            }
            bytes = charged;
        }
    }

    private final List<Entry> unsettled = new ArrayList<>();
    private final @Nullable Entry[] recent = new Entry[REVIEWS[REVIEWS.length - 1]];
    private @Nullable Weigher weigher;
    private Holdings.@Nullable Source origin;
    private int run;
    private long time;
    private int newest;
    private long reviewSlots;

    /** Names a table that is kept outside the limit, so that its objects cost nothing. */
    public void setOrigin(Holdings.Source table) {
        origin = table;
    }

    /** Hears that the world has been loaded, and so may have objects again that it had dropped. */
    public void onLoad() {
        run++;
    }

    /**
     * Adds a state, whose table must not change.
     *
     * @param when its tick, or any other count that goes up while the world goes forwards
     * @param previous the state that it follows, or null to start a row
     */
    public Entry add(Holdings.Source table, long when, @Nullable Entry previous) {
        run += when > time ? 0 : 1;
        time = when;
        Entry entry = new Entry(table, run, when);
        if (previous != null) {
            entry.previous = previous;
            entry.next = previous.next;
            previous.next = entry;
            previous.weighAgain();
        }
        if (entry.next == null) {
            review(entry);
        } else {
            entry.next.previous = entry;
            entry.weighAgain();
        }
        return entry;
    }

    public Account newAccount() {
        return new Account();
    }

    /** What one table keeps alive beyond that of a later moment, for a holder that keeps no row. */
    public long between(Holdings.Source table, long when, Holdings.Source later) {
        Entry entry = new Entry(table, run, when);
        long bytes = weigh(entry, new Entry(later, run, when + 1));
        entry.remove();
        return bytes;
    }

    private void review(Entry added) {
        int slots = added.table().size();
        reviewSlots = Math.min(reviewSlots + REVIEW_SLOTS + slots / 4, (long) REVIEWS.length * slots);
        newest = (newest + 1) % recent.length;
        for (int age : REVIEWS) {
            Entry entry = recent[(newest + recent.length - age) % recent.length];
            while (entry != null && entry.table == null) {
                entry = entry.previous;
            }
            if (entry != null && entry.doubtful && !entry.stale && reviewSlots >= slots) {
                reviewSlots -= slots;
                entry.weighAgain();
            }
        }
        recent[newest] = added;
    }

    private void settle() {
        while (!unsettled.isEmpty()) {
            Entry entry = unsettled.remove(unsettled.size() - 1);
            entry.stale = false;
            entry.doubtful = false;
            entry.inherited = 0;
            entry.version++;
            long bytes = entry.next == null || entry.account == null ? 0 : weigh(entry, entry.next);
            if (bytes < entry.bytes) {
                entry.wakeSharers();
            }
            entry.setBytes(bytes);
        }
    }

    private long weigh(Entry entry, Entry next) {
        if (entry.table().size() == 0) {
            return 0;
        }
        if (weigher == null) {
            weigher = entry.table().newWeigher();
        }
        return weigher.weigh(entry, next, origin);
    }
}
