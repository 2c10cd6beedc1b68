package io.github.retick.state.internal.report;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/**
 * Lists the values in which two states differ. Parts are paired by the game's object where both states are of one
 * world, and else by their place, so a value that has only moved is not reported.
 */
public final class StateDiff {
    private static final String ABSENT = "absent";

    private final StateOutline before;
    private final StateOutline after;
    private final IdentityHashMap<StatePart, StatePart> partners = new IdentityHashMap<>();
    private final Deque<StatePart> waiting = new ArrayDeque<>();
    private final List<String> lines = new ArrayList<>();

    private StateDiff(StatePart one, StatePart other) {
        before = new StateOutline(one);
        after = new StateOutline(other);
        pair(one, other);
    }

    /** Lines such as {@code units[3].hp: 17, then 18}. */
    public static List<String> between(StatePart one, StatePart other) {
        return new StateDiff(one, other).run();
    }

    private List<String> run() {
        pairSameObjects();
        while (!waiting.isEmpty()) {
            StatePart one = waiting.remove();
            StatePart other = partners.getOrDefault(one, one);
            compareNamed(one, other);
            Alignment.of(one, other, partners).forEach((i, j) -> compare(one, i, other, j));
        }
        for (StatePart part : before.parts()) {
            if (!partners.containsKey(part)) {
                before.forEachValue(part, (path, text) -> report(path, text, ABSENT));
            }
        }
        for (StatePart part : after.parts()) {
            if (!partners.containsKey(part)) {
                after.forEachValue(part, (path, text) -> report(path, ABSENT, text));
            }
        }
        return lines;
    }

    private void pairSameObjects() {
        IdentityHashMap<Object, StatePart> later = new IdentityHashMap<>();
        after.parts().forEach(part -> later.put(part.identity(), part));
        for (StatePart part : before.parts()) {
            StatePart same = part.identity() == null ? null : later.get(part.identity());
            if (same != null && !partners.containsKey(same)) {
                pair(part, same);
            }
        }
    }

    private void pair(StatePart one, StatePart other) {
        partners.put(one, other);
        partners.put(other, one);
        waiting.add(one);
    }

    private void compareNamed(StatePart one, StatePart other) {
        Map<String, Deque<Integer>> places = new HashMap<>();
        for (int j = 0; j < other.firstElement(); j++) {
            places.computeIfAbsent(other.label(j), label -> new ArrayDeque<>(1)).add(j);
        }
        boolean[] found = new boolean[other.firstElement()];
        boolean reordered = false;
        int last = -1;
        for (int i = 0; i < one.firstElement(); i++) {
            Deque<Integer> same = places.get(one.label(i));
            int j = same == null || same.isEmpty() ? -1 : same.remove();
            if (j >= 0) {
                found[j] = true;
                reordered |= j < last;
                last = j;
            }
            compare(one, i, other, j);
        }
        for (int j = 0; j < found.length; j++) {
            if (!found[j]) {
                compare(one, -1, other, j);
            }
        }
        if (reordered && !one.isUnordered()) {
            report(after.path(other).toString(), "in one order", "in another");
        }
    }

    /** An entry of -1 is one that the state does not have. */
    private void compare(StatePart one, int i, StatePart other, int j) {
        StatePart from = i < 0 ? null : one.part(i);
        StatePart to = j < 0 ? null : other.part(j);
        if (from != null && to != null) {
            if (!partners.containsKey(from)
                    && !partners.containsKey(to)
                    && from.type().equals(to.type())) {
                pair(from, to);
            }
            if (partners.get(from) == to) {
                return;
            }
        }
        // The values of a part that has come or gone are listed at the end.
        if ((j < 0 && before.leadsOn(one, i) && !partners.containsKey(from))
                || (i < 0 && after.leadsOn(other, j) && !partners.containsKey(to))) {
            return;
        }
        String was = i < 0 ? ABSENT : show(before, one, i, after);
        String is = j < 0 ? ABSENT : show(after, other, j, before);
        if (from != null || to != null || i < 0 || j < 0 || !was.equals(is)) {
            String path = j < 0
                    ? before.path(one).of(one.label(i))
                    : after.path(other).of(other.label(j));
            report(path, was, was.equals(is) ? "another " + is : is);
        }
    }

    /** An object that both states have is named by where the other state has it. */
    private String show(StateOutline own, StatePart owner, int entry, StateOutline opposite) {
        StatePart part = owner.part(entry);
        StatePart partner = partners.get(part);
        if (part != null && partner != null && own.owns(owner, entry, part)) {
            return "-> " + opposite.path(partner);
        }
        return own.show(owner, entry);
    }

    private void report(String path, String was, String is) {
        lines.add(path + ": " + was + ", then " + is);
    }
}
