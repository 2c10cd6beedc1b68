package io.github.retick.state.internal.capture.patch;

import io.github.retick.state.internal.capture.classfile.Making;
import io.github.retick.state.internal.capture.nodes.GraphTrace;
import io.github.retick.state.internal.capture.nodes.Node;
import io.github.retick.state.internal.capture.schema.AllowedClasses;
import io.github.retick.state.internal.capture.schema.PatchHints;
import io.github.retick.state.internal.capture.shapes.Shape;
import io.github.retick.state.internal.content.Kind;
import io.github.retick.state.internal.content.TypeLayout;
import io.github.retick.state.internal.types.TypeSchema;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A field whose array or collection today's code makes in another way than the schema's did: with another length, class
 * or order. An array that an enum sizes goes by the names of the constants, and a collection keeps its elements.
 */
final class Remaking {
    /** What a saved object needs to become one of today's, from least to most. */
    enum Need {
        NOTHING,
        REWRITING,
        /** Only a new owner can show its comparator, or its new elements. */
        NEW_OWNER,
        HINT
    }

    /** Classes whose objects a checksum cannot tell apart. */
    private static final Pattern LIST = Pattern.compile("java\\.util\\..*(List|Deque|Vector|Stack)\\(\\)");

    private static final int MAX_SHOWN = 150;

    /** Empty if it is not known. */
    final String was;

    final String now;
    final PatchHints.@Nullable Source hint;

    private final List<String> oldLengths;
    private final List<String> lengths;

    /** For each dimension that an enum sizes, the old index of each of today's elements; or null if that cannot be told. */
    private final List<int @Nullable []> sources = new ArrayList<>();

    Remaking(TypeSchema.Member old, String now, Field field, Class<?> owner, PatchHints given) {
        was = old.making();
        this.now = now;
        hint = given.sourceOf(owner, field, old.erasure());
        oldLengths = new ArrayList<>(Making.lengthsIn(was));
        lengths = Making.lengthsIn(now);

        for (int depth = 0; depth < lengths.size(); depth++) {
            oldLengths.add(Making.UNKNOWN);
            // An array of the constants themselves is no table by their ordinals.
            boolean table = !lengths.get(depth)
                    .startsWith(AllowedClasses.element(field.getType()).getName() + ":");
            int[] found = table ? sourcesOf(oldLengths.get(depth), lengths.get(depth), given) : new int[0];
            long kept = Arrays.stream(found).filter(source -> source >= 0).count();
            // One constant that is lost and one that is gained may be the same.
            boolean clear = kept == found.length || kept == Making.count(oldLengths.get(depth));
            sources.add(clear ? found : null);
        }
    }

    /** For each of today's constants, the old one's ordinal or -1. It is empty unless both texts are of enums. */
    static int[] sourcesOf(String oldEnum, String todaysEnum, PatchHints given) {
        List<String> old = Making.constantsIn(oldEnum);
        List<String> today = old.isEmpty() ? old : Making.constantsIn(todaysEnum);
        Map<String, Integer> ordinals = new HashMap<>();
        for (int i = 0; i < old.size() && !today.isEmpty(); i++) {
            for (String name : given.newNames(todaysEnum.substring(0, todaysEnum.indexOf(':')), old.get(i))) {
                ordinals.merge(name, i, (first, second) -> name.equals(old.get(second)) ? second : first);
            }
        }
        return today.stream().mapToInt(name -> ordinals.getOrDefault(name, -1)).toArray();
    }

    /** Whether a checksum that does not match may be due to this change alone. */
    boolean hidesChecksums() {
        boolean whole = !lengths.isEmpty();
        for (int depth = 0; depth < lengths.size(); depth++) {
            int[] from = sources.get(depth);
            int count = Making.count(oldLengths.get(depth));
            whole &= from != null
                    && (from.length == 0 ? count == Making.count(lengths.get(depth)) : count <= from.length);
        }
        return !was.isEmpty()
                && !whole
                && !(LIST.matcher(was).matches() && LIST.matcher(now).matches());
    }

    /** Whether it is of an array whose old and new objects look alike. */
    boolean keepsLengths() {
        return !lengths.isEmpty()
                && IntStream.range(0, lengths.size())
                        .allMatch(depth -> Making.count(lengths.get(depth)) == Making.count(oldLengths.get(depth)));
    }

    /** Such as {@code was made as [4], and is made as [8]}. */
    String describe() {
        return (was.isEmpty() ? "" : "was made as " + shown(was) + ", and ") + "is now made as " + shown(now);
    }

    /** Plans how a saved object becomes one of today's. */
    Need plan(@Nullable Node node, Patch patch, Rewrites out) {
        if (!lengths.isEmpty()) {
            return planArray(node, 0, false, out);
        }
        Node inner = GraphTrace.unwrapped(node);
        if (inner == null || inner.isLeaf()) {
            return Need.NOTHING;
        }
        TypeSchema saved = inner.shape().schema();
        boolean settings = !now.endsWith("()");
        if (patch.names.renamed(saved.name()).equals(classOf(now))
                && (was.isEmpty()
                        || !classOf(was).equals(saved.name())
                        || settingsOf(was).equals(settingsOf(now)))) {
            return Need.NOTHING;
        }
        if (!(patch.shapeNamed(classOf(now)) instanceof Shape shape
                && isPlain(shape.schema())
                && isPlain(saved)
                && saved.elements().equals(shape.schema().elements()))) {
            return was.isEmpty() && !settings && !now.matches("java.*(Tree|SkipList|Priority).*")
                    ? Need.NOTHING
                    : Need.HINT;
        }
        out.types.put(inner, shape.schema());
        // Null is the usual comparator and the usual order of access.
        settings |= shape.settings() > 0
                && !Arrays.asList(Comparator.class, Boolean.class)
                        .contains(shape.head.get(0).type());
        return settings ? Need.NEW_OWNER : Need.REWRITING;
    }

    /** Plans how one of today's objects becomes what the old checksums have counted, as far as it can. */
    void planBack(@Nullable Node node, Patch patch, Rewrites out) {
        planArray(node, 0, true, out);
        Node inner = GraphTrace.unwrapped(node);
        for (TypeSchema old : patch.schema.named(classOf(was))) {
            TypeSchema type = inner == null ? old : inner.shape().schema();
            if (inner != null
                    && !old.name().equals(type.name())
                    && isPlain(old)
                    && isPlain(type)
                    && old.elements().equals(type.elements())) {
                out.types.put(inner, old);
            }
        }
    }

    private Need planArray(@Nullable Node node, int depth, boolean back, Rewrites out) {
        if (node == null
                || depth == lengths.size()
                || !node.shape().name.startsWith("[")
                || node.shape().tail == null) {
            return Need.NOTHING;
        } else if (out.needs.containsKey(node)) {
            return out.needs.get(node);
        }
        String old = oldLengths.get(depth);
        int oldCount = Making.count(old);
        int count = Making.count(lengths.get(depth));
        int[] from = sources.get(depth);
        Need need = Need.NOTHING;
        if (count < 0 || old.equals(lengths.get(depth)) || (oldCount < 0 && depth > 0)) {
            // The game may have put in rows of its own.
            from = new int[0];
        } else if (from == null || from.length == 0 || node.count != (back ? count : oldCount)) {
            need = node.count != count || (from == null && count == oldCount) ? Need.HINT : need;
            from = new int[0];
        }
        int[] picks = from;
        if (picks.length > 0
                && !Arrays.equals(picks, IntStream.range(0, oldCount).toArray())) {
            out.picks.put(node, back ? inverse(picks, oldCount) : picks);
            need = count > oldCount ? Need.NEW_OWNER : Need.REWRITING;
        }
        for (Node row : node.children) {
            Need inner = planArray(row, depth + 1, back, out);
            need = inner.compareTo(need) > 0 ? inner : need;
        }
        out.needs.put(node, need);
        return need;
    }

    private static int[] inverse(int[] picks, int length) {
        int[] inverse = new int[length];
        Arrays.fill(inverse, -1);
        IntStream.range(0, picks.length).filter(i -> picks[i] >= 0).forEach(i -> inverse[picks[i]] = i);
        return inverse;
    }

    /** Whether it is one of the JDK's mutable collections, which are no more than their settings and their elements. */
    private static boolean isPlain(TypeSchema type) {
        return type.name().startsWith("java.util.")
                && !type.name().contains(".atomic.")
                && !type.elements().isEmpty()
                && Kind.named(type.elements()) == null
                && (type.traits() & TypeLayout.IMMUTABLE) == 0;
    }

    private static String classOf(String making) {
        return making.substring(0, Math.max(0, making.indexOf('(')));
    }

    private static String settingsOf(String making) {
        return making.substring(classOf(making).length());
    }

    private static String shown(String making) {
        String text = making.length() > MAX_SHOWN ? making.substring(0, MAX_SHOWN) + "..." : making;
        return text.replaceAll("\\b([a-z_]\\w*\\.)+(\\w+\\$)*(?=[A-Z])|(?<=[(,])\\.", "");
    }
}
