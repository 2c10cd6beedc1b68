package io.github.retick.state.internal.capture.patch;

import io.github.retick.internal.Text;
import io.github.retick.state.internal.capture.code.LambdaOrigins;
import io.github.retick.state.internal.capture.code.LambdaShape;
import io.github.retick.state.internal.capture.nodes.GraphParser;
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
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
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
     */
    public record Gap(
            int number,
            Field field,
            PatchHints.@Nullable Source hint,
            @Nullable Object old,
            int extra) {
        public boolean isConversion() {
            return hint != null && hint.from() != null;
        }
    }

    private static final int MAX_LISTED = 100;

    private final Patch patch;
    private final Set<String> problems = new LinkedHashSet<>();
    private final Set<TypeMatch> met = new HashSet<>();
    private final Map<Class<?>, Boolean> hasPrototype = new HashMap<>();
    private final List<Gap> gaps = new ArrayList<>();
    private final List<@Nullable Node> extras = new ArrayList<>();
    private final Map<Shape, Integer> lambdaSites = new HashMap<>();

    /** Throws {@link IllegalStateException}, with every change that needs a hint, unless the capture can be rewritten. */
    public Migration(NodeGraph old, Patch patch) {
        super(old);
        this.patch = patch;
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
        return GraphParser.withExtras(words(), patch.shapes);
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
        Shape shape = match.shape;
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
                    problems.add(
                            type.name()
                                    + " has had two meanings in this recording, and its states do not say which they have. Rewrite a recording before you clip it or take it over");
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
        PatchHints.Source hint = match.hints[slot];
        int source = match.sources[slot];
        Kind was = source < 0 ? null : match.old.members().get(source).kind();
        if (hint != null) {
            boolean reference = source >= 0 && was == null;
            gaps.add(new Gap(
                    numberOf(node),
                    hint.field(),
                    hint,
                    was == null ? null : Primitives.box(was, bitsOf(node, source, was)),
                    reference ? extras.size() : -1));
            extras.addAll(reference ? Collections.singleton(node.children[source]) : Collections.emptySet());
        } else if (match.needsDefault(slot)) {
            gaps.add(new Gap(numberOf(node), Objects.requireNonNull(today.field()), null, null, -1));
            if (node.number > 2
                    && match.problems.isEmpty()
                    && !(shape instanceof EnumStateShape)
                    && !hasPrototype.computeIfAbsent(shape.type, this::canBeConstructed)) {
                problems.add(shape.simpleName() + " has gained " + TypeMatch.nameOf(shape, slot)
                        + ", and has no factory and no constructor without arguments to give it a value. Add added("
                        + TypeMatch.literal(shape, slot) + ", object -> ...)");
            }
        } else if (source >= 0 && was == null && today.kind() == null && !fits(node.children[source], today.type())) {
            problems.add(match.conversionAdvice(slot));
        }
        putSlot(node, hint != null || (was == null) != (today.kind() == null) ? -1 : source, today.kind());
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
