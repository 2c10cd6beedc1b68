package io.github.retick.state.internal.report;

import io.github.retick.internal.Text;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;

/** Every part of a state, each with the shortest path that leads to it. */
public final class StateOutline {
    private record Place(StatePath path, StatePart owner, int entry) {}

    private final List<StatePart> parts = new ArrayList<>();
    private final IdentityHashMap<StatePart, Place> places = new IdentityHashMap<>();

    public StateOutline(StatePart root) {
        this(root, StatePath.ROOT);
    }

    public StateOutline(StatePart root, StatePath start) {
        parts.add(root);
        places.put(root, new Place(start, root, -1));
        for (int next = 0; next < parts.size(); next++) {
            StatePart owner = parts.get(next);
            StatePath path = path(owner);
            for (int i = 0; i < owner.size(); i++) {
                StatePart part = owner.part(i);
                if (part != null && !places.containsKey(part)) {
                    places.put(part, new Place(path.then(owner.label(i), parts.size()), owner, i));
                    parts.add(part);
                }
            }
        }
    }

    /** Every value by its path. Where a game writes one name twice, the second is {@code name#2}. */
    public Map<String, String> values() {
        Map<String, String> values = new LinkedHashMap<>();
        Map<String, Integer> repeats = new LinkedHashMap<>();
        for (StatePart part : parts) {
            forEachValue(part, (path, text) -> {
                if (values.putIfAbsent(path, text) != null) {
                    values.put(path + "#" + (repeats.merge(path, 1, Integer::sum) + 1), text);
                }
            });
        }
        return values;
    }

    /** The paths of the sets and maps whose order a load may not bring back. */
    public List<String> unordered() {
        List<String> paths = new ArrayList<>();
        for (StatePart part : parts) {
            if (part.mayLoseOrder()) {
                paths.add(path(part).toString());
            }
        }
        return paths;
    }

    /** A sentence, with a space before it, for the message of a desync that such containers may have caused; or nothing. */
    public static String orderAdvice(List<String> unordered) {
        return unordered.isEmpty()
                ? ""
                : " A capture cannot keep the order of " + Text.list(unordered)
                        + ". If the game walks through one of these, make it a LinkedHashMap or a LinkedHashSet.";
    }

    /** Nearest first. The first is the root. */
    public List<StatePart> parts() {
        return parts;
    }

    public StatePath path(StatePart part) {
        return place(part).path;
    }

    /** Whether an entry is the one that gives {@code part} its path. */
    boolean owns(StatePart owner, int entry, StatePart part) {
        return place(part).owner == owner && place(part).entry == entry;
    }

    /** Whether an entry is no value itself, because it only leads to values. */
    boolean leadsOn(StatePart owner, int entry) {
        StatePart part = owner.part(entry);
        return part != null && part.size() > 0 && owns(owner, entry, part);
    }

    /** A value; the type of a part; or an arrow to where a shared part has its values. */
    public String show(StatePart owner, int entry) {
        StatePart part = owner.part(entry);
        if (part == null) {
            return owner.text(entry);
        }
        return owns(owner, entry, part) ? part.type() : "-> " + path(part);
    }

    void forEachValue(StatePart part, BiConsumer<String, String> action) {
        StatePath path = path(part);
        for (int i = 0; i < part.size(); i++) {
            if (!leadsOn(part, i)) {
                action.accept(path.of(part.label(i)), show(part, i));
            }
        }
    }

    private Place place(StatePart part) {
        return Objects.requireNonNull(places.get(part));
    }
}
