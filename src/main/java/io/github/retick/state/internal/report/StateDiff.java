package io.github.retick.state.internal.report;

import io.github.retick.state.internal.report.StateTrace.Difference;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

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
    private final List<Difference> found = new ArrayList<>();

    /** Parts that lie within values which are the same in both. */
    private final Set<StatePart> settled = Collections.newSetFromMap(new IdentityHashMap<>());

    private final StatePath start;
    private final int most;

    private StateDiff(StatePart one, StatePart other, StatePath start, int most) {
        before = new StateOutline(one, start);
        after = new StateOutline(other, start);
        this.start = start;
        this.most = most;
        pair(one, other);
    }

    /** For two states that are known to differ, lines such as {@code units[3].hp: 17, then 18}. */
    public static List<String> between(StatePart one, StatePart other) {
        List<String> lines = new ArrayList<>();
        new StateDiff(one, other, StatePath.ROOT, Integer.MAX_VALUE)
                .run()
                .forEach(line -> lines.add(line.field() + ": " + line.traced() + ", then " + line.other()));
        return lines;
    }

    /** The difference nearest to the root, of two parts that lie at {@code path} and are known to differ. */
    public static Difference first(StatePart traced, StatePart other, StatePath path) {
        return new StateDiff(traced, other, path, 1).run().get(0);
    }

    private List<Difference> run() {
        pairSameObjects();
        while (!waiting.isEmpty() && found.size() < most) {
            StatePart one = waiting.remove();
            StatePart other = partners.getOrDefault(one, one);
            if (one instanceof WrittenPart named && named.whole != null && other instanceof UnnamedPart unnamed) {
                Difference difference = named.whole.firstDifference(before.path(one), unnamed.words);
                found.addAll(difference == null ? Collections.emptyList() : Collections.singleton(difference));
                forEachWithin(one, settled::add);
            } else {
                compareNamed(one, other);
                Alignment.forEach(one, other, partners, (i, j) -> compare(one, i, other, j));
            }
        }
        for (StatePart part : before.parts()) {
            if (!partners.containsKey(part) && !settled.contains(part) && found.size() < most) {
                before.forEachValue(part, (path, text) -> report(path, text, ABSENT));
            }
        }
        for (StatePart part : after.parts()) {
            if (!partners.containsKey(part) && !settled.contains(part) && found.size() < most) {
                after.forEachValue(part, (path, text) -> report(path, ABSENT, text));
            }
        }
        if (found.isEmpty()) {
            report(start.toString(), "objects of some classes or links", "of others");
        }
        return found;
    }

    /** Visits a part and those that it leads to, as far as {@code visitor} returns true. */
    private static void forEachWithin(@Nullable StatePart first, Predicate<StatePart> visitor) {
        List<@Nullable StatePart> open = new ArrayList<>(Collections.singletonList(first));
        while (!open.isEmpty()) {
            StatePart part = open.remove(open.size() - 1);
            if (part != null && visitor.test(part)) {
                for (int i = 0; i < part.size(); i++) {
                    open.add(part.part(i));
                }
            }
        }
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
            places.computeIfAbsent(nameOf(other, j), label -> new ArrayDeque<>(1))
                    .add(j);
        }
        boolean[] matched = new boolean[other.firstElement()];
        boolean reordered = false;
        int last = -1;
        for (int i = 0; i < one.firstElement(); i++) {
            Deque<Integer> same = places.get(nameOf(one, i));
            int j = same == null || same.isEmpty() ? -1 : same.remove();
            if (j >= 0) {
                matched[j] = true;
                reordered |= j < last;
                last = j;
            }
            compare(one, i, other, j);
        }
        for (int j = 0; j < matched.length; j++) {
            if (!matched[j]) {
                compare(one, -1, other, j);
            }
        }
        if (reordered && !one.isUnordered()) {
            report(after.path(other).toString(), "in one order", "in another");
        }
    }

    /** The list of {@code Arrays.asList} shows as its array. */
    private static String nameOf(StatePart part, int entry) {
        boolean counts = entry == part.firstElement() - 1 && part.label(entry).equals(".length");
        return counts ? ".size" : part.label(entry);
    }

    /** An entry of -1 is one that the state does not have. */
    private void compare(StatePart one, int i, StatePart other, int j) {
        StatePart from = i < 0 ? null : one.part(i);
        StatePart to = j < 0 ? null : other.part(j);
        if (i >= 0 && j >= 0 && one.hash(i) != 0 && one.hash(i) == other.hash(j)) {
            forEachWithin(from, settled::add);
            forEachWithin(to, settled::add);
            return;
        }
        if (from != null && to != null) {
            if (!partners.containsKey(from)
                    && !partners.containsKey(to)
                    && from.kind().equals(to.kind())) {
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
        if (from != null
                || to != null
                || i < 0
                || j < 0
                || !was.equals(is)
                || (one.hash(i) != other.hash(j) && one.hash(i) != 0 && other.hash(j) != 0)) {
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
        found.add(new Difference(path, was, is));
    }
}
