package io.github.retick.state.internal.capture.patch;

import io.github.retick.internal.Text;
import io.github.retick.state.internal.capture.code.LambdaOrigins;
import io.github.retick.state.internal.capture.code.LambdaShape;
import io.github.retick.state.internal.capture.nodes.GraphParser;
import io.github.retick.state.internal.capture.nodes.GraphTrace;
import io.github.retick.state.internal.capture.nodes.Node;
import io.github.retick.state.internal.capture.nodes.NodeGraph;
import io.github.retick.state.internal.capture.nodes.StoredShape;
import io.github.retick.state.internal.capture.schema.PatchHints;
import io.github.retick.state.internal.capture.schema.Slot;
import io.github.retick.state.internal.capture.shapes.EnumStateShape;
import io.github.retick.state.internal.capture.shapes.NamedShape;
import io.github.retick.state.internal.capture.shapes.Primitives;
import io.github.retick.state.internal.capture.shapes.Shape;
import io.github.retick.state.internal.content.Kind;
import io.github.retick.state.internal.types.StateSchema;
import io.github.retick.state.internal.types.TypeSchema;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites an old capture as today's types, so that it loads as any other does. A field that the old words cannot fill
 * is written empty, and listed as a {@link Gap}. The old values of converted fields follow the capture, each as a
 * reference and what that leads to.
 */
public final class Migration extends Transcoder {
    /**
     * A field whose value the load must supply.
     *
     * @param number of its object, in the new words
     * @param hint null if it gets the value that it would have without the load
     * @param old for a conversion, the old primitive; or null
     * @param extra for a conversion, the index of the old reference among those that follow the capture; or -1
     * @param kept the field's slot if its contents are saved, and only the array or collection must be new; or -1
     */
    public record Gap(
            int number,
            Field field,
            PatchHints.@Nullable Source hint,
            @Nullable Object old,
            int extra,
            int kept) {
        public boolean isConversion() {
            return hint != null && hint.from() != null;
        }
    }

    /** The value of a field that has left the object of this number. The rest is as in a {@link Gap}. */
    public record Moved(
            int number, PatchHints.Move hint, @Nullable Object old, int extra) {}

    private static final int MAX_LISTED = 100;

    private final Patch patch;
    private final Set<String> problems = new LinkedHashSet<>();
    private final Set<TypeMatch> met = new HashSet<>();
    private final Map<Class<?>, Boolean> hasPrototype = new HashMap<>();
    private final List<Gap> gaps = new ArrayList<>();
    private final List<Moved> moved = new ArrayList<>();
    private final Rewrites leftToHints = new Rewrites();
    private final Set<Node> madeAnew = new HashSet<>();
    private final List<@Nullable Node> extras = new ArrayList<>();
    private final Map<Shape, Integer> lambdaSites = new HashMap<>();

    /** Throws {@link IllegalStateException}, with every change that needs a hint, unless the capture can be rewritten. */
    public Migration(NodeGraph old, Patch patch) {
        super(old);
        this.patch = patch;
        // A view may lead to a collection before its owner does.
        for (Node node : old.nodes) {
            TypeMatch match = patch.match(node.shape().schema());
            for (int slot = 0; slot < match.remakings.length; slot++) {
                plan(node, match, slot);
            }
        }
        writeWaiting();
        for (int i = 0; i < extras.size(); i++) {
            putReference(extras.get(i));
            writeWaiting();
        }
        if (!problems.isEmpty()) {
            StringBuilder message = new StringBuilder(
                    "cannot load the captured state, as the classes have changed since it was saved:");
            problems.stream()
                    .limit(MAX_LISTED)
                    .forEach(problem -> message.append("\n- ")
                            .append(
                                    problem.length() > 600
                                            ? Text.show(problem)
                                            : Text.escape(problem).replace("\\\"", "\""))
                            .append('.'));
            throw new IllegalStateException(message + (problems.size() > MAX_LISTED ? "\nThere are more." : ""));
        }
    }

    /** The capture in today's shapes. */
    public NodeGraph parse() {
        NodeGraph graph = GraphParser.withExtras(words(), patch.shapes);
        for (Node old : madeAnew) {
            int[] picks = rewrites.picks.getOrDefault(old, new int[0]);
            if (numberOf(old) > 0) {
                graph.nodes.get(numberOf(old) - 1).unsaved = IntStream.range(0, picks.length)
                        .filter(i -> picks[i] < 0)
                        .toArray();
            }
        }
        rewrites.types.keySet().stream()
                .filter(old -> numberOf(old) > 0)
                .forEach(old -> graph.nodes.get(numberOf(old) - 1).reordered = true);
        return graph;
    }

    /** Whether the words hold all that the loaded world will. A view of a collection changes its class with that. */
    public boolean tellsAll() {
        return gaps.isEmpty() && moved.isEmpty() && rewrites.types.isEmpty();
    }

    /** Whether playing might have given a field another value or order than this does. */
    public boolean differsFromPlay() {
        return !rewrites.types.isEmpty() || gaps.stream().anyMatch(gap -> gap.hint == null);
    }

    public List<Moved> moved() {
        return moved;
    }

    public List<Gap> gaps() {
        return gaps;
    }

    /** The lambdas that were the only ones of their kind, and may now be others. Each has its site, or 0 if that is not known. */
    public Map<Shape, Integer> lambdaSites() {
        return lambdaSites;
    }

    @Override
    public void write(Node node) {
        TypeMatch match = matchOf(node);
        // Only a sorted map has such a view, and any map's keySet does as well.
        Shape shape = match.shape != null
                        && match.old.name().equals("navigableKeySet")
                        && node.children.length == 1
                        && rewrites.types.containsKey(node.children[0])
                ? patch.shapes.named("keySet")
                : match.shape;
        int known = problems.size();
        if (met.add(match)) {
            problems.addAll(match.problems);
            if (shape instanceof LambdaShape lambda
                    && !match.old.origin().isEmpty()
                    && !match.old.origin().equals(shape.schema().origin())) {
                lambdaSites.put(lambda, LambdaOrigins.findSite(lambda, match.old.origin()));
            }
        }
        if (shape == null) {
            // What it leads to may need hints too.
            Arrays.stream(node.children).forEach(this::putReference);
            return;
        } else if (node.number == 2 && shape != patch.shapes.top.rootShape()) {
            problems.add("its root is a " + match.old.name() + ", and not a " + patch.shapes.top.rootShape().name
                    + ". If that is the same class, add renamed");
        }
        putType(shape, () -> shape.definition);
        if (node.object instanceof StateSchema.Constant constant) {
            writeConstant(node, constant);
        } else if (isClass(node)) {
            putClass(node, patch.names::renamed);
        } else {
            for (int i = 0; i < shape.head.size(); i++) {
                writeSlot(node, match, shape, i);
            }
            for (int j = 0; j < match.targets.length; j++) {
                drop(node, match, shape, j);
            }
            putElements(node);
        }
        if (problems.size() > known && shape.type.isAnonymousClass()) {
            problems.add(
                    shape.simpleName() + " has no name that a hint could use. Make it a class Name, and add renamed(\""
                            + match.old.name() + "\", Name.class)");
        }
    }

    /** Two versions of a numbered class may have one name and the same fields. */
    private TypeMatch matchOf(Node node) {
        TypeSchema type = node.shape().schema();
        TypeMatch match = patch.match(type);
        if (!type.origin().isEmpty() && !met.contains(match)) {
            for (TypeSchema other : patch.schema.named(type.name())) {
                if (Arrays.equals(other.definition(true), node.shape().definition)
                        && (patch.match(other).shape != match.shape
                                || (Patch.isTable(type)
                                        && match.shape != null
                                        && !Arrays.equals(patch.numbersOf(type), patch.numbersOf(other))))) {
                    problems.add(twoMeanings(type.name()));
                }
            }
        }
        return match;
    }

    private void writeConstant(Node node, StateSchema.Constant old) {
        StateSchema.Constant today = patch.today(old, node.shape().schema());
        if (today == null) {
            String owner = StoredShape.simpleName(patch.names.renamed(old.type()));
            problems.add(
                    Patch.isTable(node.shape().schema())
                            ? old.name()
                                    + " is gone, or has changed and may have moved. Give constant(...) what the old release gave it, in that order, and then the new ones"
                            : owner + "." + old.name() + " is gone. Add renamed(" + owner + ".class, \"" + old.name()
                                    + "\", \"NEW_NAME\")");
            return;
        }
        put(today.word());
        put(Kind.LONG, today.hash());
        put(node.words[node.wordOf(NamedShape.FINGERPRINT)]);
    }

    private void writeSlot(Node node, TypeMatch match, Shape shape, int slot) {
        Slot today = shape.head.get(slot);
        int source = match.sources[slot];
        Kind was = source < 0 ? null : match.old.members().get(source).kind();
        Remaking made = match.remakings[slot];
        Remaking.Need need = plan(node, match, slot);
        PatchHints.Source hint = made != null && need != Remaking.Need.NOTHING ? made.hint : match.hints[slot];
        if (made != null && need != Remaking.Need.NOTHING && isAmbiguous(node, match, source, made)) {
            problems.add(twoMeanings(shape.simpleName() + "." + TypeMatch.nameOf(shape, slot)));
        }
        if (hint != null) {
            gaps.add(new Gap(numberOf(node), hint.field(), hint, primitive(node, source), extra(node, source), -1));
        } else if (match.needsDefault(slot)) {
            gaps.add(new Gap(numberOf(node), Objects.requireNonNull(today.field()), null, null, -1, -1));
            if (match.problems.isEmpty() && !hasPrototype(node, shape)) {
                problems.add(shape.simpleName() + " has gained " + TypeMatch.nameOf(shape, slot)
                        + ", and has no factory and no constructor without arguments to give it a value. Add added("
                        + TypeMatch.literal(shape, slot) + ", object -> ...)");
            }
        } else if (source >= 0 && was == null && today.kind() == null && !fits(node.children[source], today.type())) {
            problems.add(match.conversionAdvice(slot));
        } else if (need == Remaking.Need.NEW_OWNER && hasPrototype(node, shape)) {
            gaps.add(new Gap(numberOf(node), Objects.requireNonNull(today.field()), null, null, -1, slot));
            makeAnew(GraphTrace.unwrapped(node.children[source]));
        } else if (made != null && need.compareTo(Remaking.Need.NEW_OWNER) >= 0) {
            problems.add(shape.simpleName() + "." + TypeMatch.nameOf(shape, slot) + " " + made.describe() + ". Add "
                    + match.converted(slot));
        }
        putSlot(node, hint != null || (was == null) != (today.kind() == null) ? -1 : source, today.kind());
    }

    private Remaking.Need plan(Node node, TypeMatch match, int slot) {
        Remaking made = match.remakings[slot];
        return made == null
                ? Remaking.Need.NOTHING
                : made.plan(node.children[match.sources[slot]], patch, made.hint == null ? rewrites : leftToHints);
    }

    /** Marks a collection, or an array with its rows. */
    private void makeAnew(@Nullable Node node) {
        if (node != null && madeAnew.add(node) && rewrites.needs.containsKey(node)) {
            Arrays.stream(node.children).filter(rewrites.needs::containsKey).forEach(this::makeAnew);
        }
    }

    /** Whether an array may be of a later release in the same recording, which has the same lengths. */
    private boolean isAmbiguous(Node node, TypeMatch match, int member, Remaking made) {
        return made.keepsLengths()
                && patch.schema.named(match.old.name()).stream()
                        .anyMatch(other -> Arrays.equals(other.definition(true), node.shape().definition)
                                && !other.members().get(member).making().equals(made.was));
    }

    private static String twoMeanings(String name) {
        return name
                + " has had two meanings in this recording, and its states do not say which they have. Rewrite a recording before you clip it or take it over";
    }

    /** Sees to it that the value of an old slot is lost only if its field has been removed. */
    private void drop(Node node, TypeMatch match, Shape shape, int member) {
        PatchHints.Move hint = match.moves[member];
        Field place = match.isDropped(member) ? patch.whereMoved(match, node, member) : null;
        if (hint != null) {
            moved.add(new Moved(numberOf(node), hint, primitive(node, member), extra(node, member)));
        } else if (place != null) {
            TypeSchema.Member old = match.old.members().get(member);
            String owner = node.number == 1 ? old.name().replaceFirst("\\..*", "") : shape.simpleName();
            problems.add(owner + " has lost " + MovedFields.nameOf(old) + ", and "
                    + place.getDeclaringClass().getSimpleName() + " has gained "
                    + (Modifier.isStatic(place.getModifiers()) ? "the static " : "") + place.getName()
                    + ", which may be its new place. Add moved(" + owner + ".class, \"" + MovedFields.nameOf(old)
                    + "\", "
                    + TypeMatch.literal(old)
                    + ", (object, old) -> ...), with {} for its body if the value is to be dropped");
        }
    }

    /** The value of an old slot that is a primitive; or null. */
    private static @Nullable Object primitive(Node node, int member) {
        Kind kind = member < 0 ? null : node.shape().head.get(member).kind();
        return kind == null ? null : Primitives.box(kind, bitsOf(node, member, kind));
    }

    /** Has an old slot that is a reference follow the capture. Returns its index there, or -1. */
    private int extra(Node node, int member) {
        if (member < 0 || node.shape().head.get(member).kind() != null) {
            return -1;
        }
        extras.add(node.children[member]);
        return extras.size() - 1;
    }

    private boolean hasPrototype(Node node, Shape shape) {
        return node.number <= 2
                || shape instanceof EnumStateShape
                || hasPrototype.computeIfAbsent(shape.type, this::canBeConstructed);
    }

    /** It is asked only so that one refusal can list all. The load checks every type again, and exactly. */
    private boolean fits(@Nullable Node child, Class<?> type) {
        Shape shape = child == null ? null : patch.match(child.shape().schema()).shape;
        return shape == null
                || type.isAssignableFrom(shape.type)
                || (shape.type.isAssignableFrom(type) && shape.form != Shape.Form.MUTABLE)
                || shape.type.isInterface();
    }

    private boolean canBeConstructed(Class<?> type) {
        return patch.shapes.hints.factories.containsKey(type)
                || Arrays.stream(type.getDeclaredConstructors())
                        .anyMatch(constructor -> constructor.getParameterCount() == 0);
    }
}
