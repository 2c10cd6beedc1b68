package io.github.retick.playtest;

import io.github.retick.state.internal.weight.Ledger;
import io.github.retick.state.internal.words.ObjectTable;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** Counts the memory of the states that a search keeps, with the objects that they keep alive. */
final class SavedStates {
    /** The states that have a capture, in the order in which they were saved. */
    private static final class Captured {
        final Ledger ledger = new Ledger();
        final Ledger.Account dead = ledger.newAccount();
        final IdentityHashMap<Sandbox.Saved, Ledger.Entry> entries = new IdentityHashMap<>();
        Ledger.Entry last;

        Captured(ObjectTable start) {
            ledger.setOrigin(start);
            last = ledger.add(start, 0, null);
        }
    }

    private @Nullable Captured captured;
    private long bytes;

    long bytes() {
        return bytes + (captured == null ? 0 : captured.dead.bytes());
    }

    void add(Sandbox.Saved saved) {
        bytes += saved.bytes();
        if (!saved.state().objects().isEmpty()) {
            captured = captured == null ? new Captured(saved.start()) : captured;
            // A search goes back all the time, so the ticks do not tell what came after what.
            captured.last = captured.ledger.add(saved.state().objects(), 0, captured.last);
            captured.last.chargeTo(captured.dead);
            captured.entries.put(saved, captured.last);
        }
    }

    void remove(Sandbox.Saved saved) {
        bytes -= saved.bytes();
        Ledger.Entry entry = captured == null ? null : captured.entries.remove(saved);
        if (captured != null && entry != null) {
            captured.last = entry.equals(captured.last) ? entry.previous() : captured.last;
            entry.remove();
        }
    }
}
