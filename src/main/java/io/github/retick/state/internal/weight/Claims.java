package io.github.retick.state.internal.weight;

import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * Remembers who is charged for each large object, so that one which states share counts once.
 *
 * <p>It also finds the objects that the game keeps where no walk from the world leads, as in a static cache. Such an object
 * comes back after the world has been without it. From then on it costs nothing.
 */
final class Claims {
    private static final class Claim extends WeakReference<Object> {
        final int hash;

        @Nullable
        Claim next;

        /** Null once the object is known to be the game's. */
        Ledger.@Nullable Entry payer;

        int version;

        /** When, in the payer's run, the world was without the object. */
        long absentAt;

        Claim(Object object, int hash) {
            super(object);
            this.hash = hash;
        }
    }

    private @Nullable Claim[] buckets = new Claim[16];
    private int size;

    /** Whether {@code entry} need not pay for an object, nor for what lies behind it. */
    boolean excuses(Ledger.Entry entry, Object object) {
        Claim claim = size == 0 ? null : find(object);
        if (claim == null) {
            return false;
        }
        Ledger.Entry payer = claim.payer;
        if (payer == null) {
            return true;
        }
        if (entry.run == payer.run && entry.time > claim.absentAt) {
            claim.payer = null;
            payer.weighAgain();
            return true;
        }
        boolean paid = claim.version == payer.version;
        if (paid) {
            payer.shareWith(entry);
        }
        return paid;
    }

    /** Notes that {@code entry} pays. The time is {@code Long.MAX_VALUE} unless the world surely lacked the object then. */
    void add(Ledger.Entry entry, Object object, long absentAt) {
        Claim claim = find(object);
        if (claim == null) {
            if (size == buckets.length) {
                sweep();
            }
            claim = new Claim(object, System.identityHashCode(object));
            link(claim);
        }
        claim.payer = entry;
        claim.version = entry.version;
        claim.absentAt = absentAt;
    }

    private @Nullable Claim find(Object object) {
        int hash = System.identityHashCode(object);
        Claim claim = buckets[hash & (buckets.length - 1)];
        while (claim != null && (claim.hash != hash || claim.get() != object)) {
            claim = claim.next;
        }
        return claim;
    }

    private void link(Claim claim) {
        int bucket = claim.hash & (buckets.length - 1);
        claim.next = buckets[bucket];
        buckets[bucket] = claim;
        size++;
    }

    /** Forgets the objects that have been collected, and leaves room for as many again as remain. */
    private void sweep() {
        relink(buckets.length);
        if (2 * size > buckets.length) {
            relink(2 * buckets.length);
        }
    }

    private void relink(int length) {
        @Nullable Claim[] old = buckets;
        buckets = new Claim[length];
        size = 0;
        for (Claim first : old) {
            for (Claim claim = first; claim != null; ) {
                Claim next = claim.next;
                if (claim.get() != null) {
                    link(claim);
                }
                claim = next;
            }
        }
    }
}
