package io.github.retick.input;

import io.github.retick.input.KeyTable.Binding;
import io.github.retick.input.Latch.Action;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The keys that have a strength, and the action that each holds. What a key holds is settled when it goes down, so
 * nothing can stick.
 */
final class HeldKeys<K, C> {
    /** What a report does to whether its key is touched. */
    enum Push {
        PRESSES,
        /** Between an axis's two thresholds, the key stays as it is. */
        KEEPS,
        RELEASES
    }

    private static final class Held<K, C> {
        final K key;

        @Nullable
        Binding<K, C> binding;

        double strength;
        boolean down;

        Held(K key) {
            this.key = key;
        }
    }

    private final Latch<C> latch;
    private final List<Held<K, C>> touched = new ArrayList<>();

    HeldKeys(Latch<C> latch) {
        this.latch = latch;
    }

    /** A strength of 0 lets the key go, whatever the push. */
    void report(K key, double strength, Push push, KeyTable<K, C> table) {
        Held<K, C> held = find(Objects.requireNonNull(key, "key"));
        if (held != null && (strength == 0 || (held.down && push == Push.RELEASES))) {
            release(held);
            held = null;
        }
        if (strength == 0) {
            return;
        }
        if (held == null) {
            held = new Held<>(key);
            touched.add(held);
        }
        if (!held.down) {
            unbind(held);
            held.binding = choose(table.of(key));
            held.down = push == Push.PRESSES;
            if (held.down && held.binding != null) {
                latch.down(held.binding.action());
            }
        }
        held.strength = strength;
        if (held.binding != null) {
            weigh(held.binding.action());
        }
    }

    void releaseAll() {
        while (!touched.isEmpty()) {
            release(touched.get(0));
        }
    }

    /** Lets go of the actions whose keys have changed. */
    void keepTo(KeyTable<K, C> table) {
        for (Held<K, C> held : touched) {
            if (!table.of(held.key).contains(held.binding)) {
                unbind(held);
            }
        }
    }

    private @Nullable Binding<K, C> choose(List<Binding<K, C>> bindings) {
        for (Binding<K, C> binding : bindings) {
            boolean all = true;
            for (K modifier : binding.modifiers()) {
                Held<K, C> held = find(modifier);
                all &= held != null && held.down;
            }
            if (all) {
                return binding;
            }
        }
        return null;
    }

    private void release(Held<K, C> held) {
        touched.remove(held);
        unbind(held);
        for (Held<K, C> other : touched) {
            if (other.binding != null && other.binding.modifiers().contains(held.key)) {
                unbind(other);
            }
        }
    }

    private void unbind(Held<K, C> held) {
        Binding<K, C> binding = held.binding;
        if (binding != null) {
            held.binding = null;
            weigh(binding.action());
            if (held.down) {
                latch.up(binding.action());
            }
        }
    }

    private void weigh(Action<C> action) {
        double strongest = 0;
        for (int i = 0; i < touched.size(); i++) {
            Held<K, C> held = touched.get(i);
            if (held.binding != null && held.binding.action().equals(action)) {
                strongest = Math.max(strongest, held.strength);
            }
        }
        action.touched = strongest > 0;
        action.strength = strongest > 0 ? strongest : action.strength;
    }

    private @Nullable Held<K, C> find(K key) {
        for (int i = 0; i < touched.size(); i++) {
            if (touched.get(i).key.equals(key)) {
                return touched.get(i);
            }
        }
        return null;
    }
}
