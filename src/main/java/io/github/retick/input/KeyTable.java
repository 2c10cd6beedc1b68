package io.github.retick.input;

import io.github.retick.input.Latch.Action;
import io.github.retick.internal.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Which shortcuts the actions have. A plain key is a shortcut with no modifier. Immutable. */
final class KeyTable<K, C> {
    /** A key that does an action while all the modifiers are down, of which a plain key has none. */
    record Binding<K, C>(K key, Set<K> modifiers, Action<C> action) {}

    final Map<String, List<List<K>>> shortcuts;

    /** Those with the most modifiers come first. */
    private final Map<K, List<Binding<K, C>>> byKey = new HashMap<>();

    /** Copies the map. Throws {@link IllegalArgumentException} if a shortcut is malformed, or bound twice. */
    KeyTable(Map<String, ? extends List<? extends List<? extends K>>> given, Function<String, Action<C>> actions) {
        Map<String, List<List<K>>> all = new LinkedHashMap<>();
        given.forEach((name, own) -> {
            Action<C> action = actions.apply(name);
            List<List<K>> copy = new ArrayList<>();
            own.forEach(shortcut -> copy.add(checked(shortcut)));
            copy.forEach(shortcut -> bind(shortcut, action));
            all.put(name, Collections.unmodifiableList(copy));
        });
        shortcuts = Collections.unmodifiableMap(all);
    }

    static <K> List<K> checked(List<? extends K> shortcut) {
        shortcut.forEach(key -> Objects.requireNonNull(key, "key"));
        if (shortcut.isEmpty() || shortcut.size() > Byte.SIZE || new HashSet<>(shortcut).size() < shortcut.size()) {
            throw new IllegalArgumentException(
                    "a shortcut needs up to 7 modifiers and then a key, all different, not " + Text.list(shortcut));
        }
        return Collections.unmodifiableList(new ArrayList<>(shortcut));
    }

    /** Those that end in this key, with the most modifiers first. */
    List<Binding<K, C>> of(K key) {
        return byKey.getOrDefault(Objects.requireNonNull(key, "key"), Collections.emptyList());
    }

    /** Who has these modifiers, in any order, with the last key. */
    Optional<String> owner(List<K> stroke) {
        Set<K> modifiers = new HashSet<>(stroke.subList(0, stroke.size() - 1));
        for (Binding<K, C> binding : of(stroke.get(stroke.size() - 1))) {
            if (binding.modifiers.equals(modifiers)) {
                return Optional.of(binding.action.name);
            }
        }
        return Optional.empty();
    }

    private void bind(List<K> stroke, Action<C> action) {
        Optional<String> other = owner(stroke);
        if (other.isPresent()) {
            throw new IllegalArgumentException((stroke.size() == 1 ? "the key " : "the shortcut ") + Text.list(stroke)
                    + " is bound to both " + Text.quote(other.get()) + " and " + Text.quote(action.name)
                    + ". Take it from one of them.");
        }
        K key = stroke.get(stroke.size() - 1);
        List<Binding<K, C>> own = byKey.computeIfAbsent(key, unused -> new ArrayList<>());
        own.add(new Binding<>(key, new HashSet<>(stroke.subList(0, stroke.size() - 1)), action));
        own.sort((one, another) -> another.modifiers.size() - one.modifiers.size());
    }
}
