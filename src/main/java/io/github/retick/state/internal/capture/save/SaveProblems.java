package io.github.retick.state.internal.capture.save;

import io.github.retick.internal.Text;
import io.github.retick.state.Restorable;
import io.github.retick.state.StateReader;
import io.github.retick.state.StateWriter;
import io.github.retick.state.internal.capture.catalog.Shapes;
import io.github.retick.state.internal.capture.code.Lambdas;
import io.github.retick.state.internal.capture.nodes.Node;
import io.github.retick.state.internal.capture.schema.Advice;
import io.github.retick.state.internal.capture.schema.AllowedClasses;
import io.github.retick.state.internal.capture.schema.Hints;
import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.capture.schema.Resources;
import io.github.retick.state.internal.capture.schema.Slot;
import io.github.retick.state.internal.report.StatePath;
import io.github.retick.state.internal.words.StateBuffer;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Words the refusal of a save: every problem with its path, and a builder call that mends those that a hint can. One
 * problem hides those behind it, so the hints are tried out, again and again, until no more are needed.
 */
final class SaveProblems {
    private static final int MAX_ROUNDS = 64;
    private static final int MAX_LISTED = 40;

    /** The problems of one class and reason, with the first as an example. */
    private static final class Entry {
        final String text;
        final boolean mended;
        int count;

        Entry(String text, boolean mended) {
            this.text = text;
            this.mended = mended;
        }
    }

    private final Hints hints;
    private final List<String> earlierCalls;
    private final Map<String, Entry> entries = new LinkedHashMap<>();
    private final Set<String> given = new HashSet<>();

    /** The classes of the game whose objects are refused. Ignoring a supertype of one would lose its fields. */
    private final Set<Class<?>> ofGame = new HashSet<>();

    private boolean leavesOut;

    private SaveProblems(Hints hints) {
        this.hints = hints.copy();
        earlierCalls = hints.asCode();
    }

    static IllegalStateException describe(List<GraphWriter.Problem> first, Shapes shapes, StateBuffer like) {
        SaveProblems all = new SaveProblems(shapes.hints);
        List<GraphWriter.Problem> problems = first;
        for (int round = 0; all.take(problems) && round < MAX_ROUNDS; round++) {
            problems = all.tryAgain(shapes.today, like);
        }
        return new IllegalStateException(all.message(), first.get(0).refusal().getCause());
    }

    /** Returns whether they have led to another hint. */
    private boolean take(List<GraphWriter.Problem> problems) {
        problems.stream()
                .filter(problem -> problem.node().number > 2)
                .map(problem -> problem.node().type())
                .filter(hints.allowed::isOfGame)
                .forEach(ofGame::add);
        Map<String, Integer> counts = new HashMap<>();
        List<Advice> more = new ArrayList<>();
        for (GraphWriter.Problem problem : problems) {
            Node resource = outermostResource(problem.node());
            Node node = resource != null ? resource : problem.node();
            Advice advice = resource != null
                    ? Advice.ignore(nameable(resource.type()))
                    : problem.refusal().advice();
            String key = advice != null
                    ? advice.code()
                    : node.type().getName() + problem.refusal().getMessage();
            if (!entries.containsKey(key)) {
                entries.put(
                        key,
                        new Entry(line(node, resource != null ? null : problem.refusal(), advice), advice != null));
            }
            entries.get(key).count = counts.merge(key, 1, Integer::sum);
            if (advice != null && given.add(key)) {
                more.add(advice);
                leavesOut |= key.startsWith("ignore");
            }
        }
        more.forEach(advice -> advice.effect().accept(hints));
        return !more.isEmpty();
    }

    private List<GraphWriter.Problem> tryAgain(boolean today, StateBuffer like) {
        List<GraphWriter.Problem> problems = new ArrayList<>();
        try {
            Hints tried = hints.copy();
            Shapes shapes = new Shapes(tried, today);
            GraphWriter writer = new GraphWriter(shapes, new ConstantWatch(tried, () -> shapes));
            new StateBuffer()
                    .save(
                            new Restorable() {
                                @Override
                                public void save(StateWriter out) {
                                    problems.clear();
                                    problems.addAll(writer.trySave((StateBuffer) out));
                                }

                                @Override
                                public void load(StateReader in) {
                                    throw new UnsupportedOperationException();
                                }
                            },
                            like.layout(),
                            like.rulesVersion());
        } catch (RuntimeException | LinkageError inUnknownCode) {
            // What has been found so far is still worth telling.
        }
        return problems;
    }

    /** The first on the way to a node that is known to be no state; or null. */
    private @Nullable Node outermostResource(Node node) {
        Node outermost = null;
        for (Node on = node; on != null && on.number > 2; on = on.parent) {
            Class<?> type = AllowedClasses.element(on.type());
            if (!hints.allowed.isOfGame(type)
                    && Resources.kindOf(type) != null
                    && ofGame.stream().noneMatch(nameable(type)::isAssignableFrom)) {
                outermost = on;
            }
        }
        return outermost;
    }

    /** The type by which to ignore a resource: its kind if that is an engine's or an interface, or else its nearest public class. */
    private static Class<?> nameable(Class<?> resource) {
        Class<?> type = AllowedClasses.element(resource);
        Class<?> kind = Objects.requireNonNull(Resources.kindOf(type));
        boolean open =
                Modifier.isPublic(type.getModifiers()) && type.getName().startsWith("java") && !kind.isInterface();
        return open || !Modifier.isPublic(kind.getModifiers()) ? type : kind;
    }

    /** The refusal is null for a resource. */
    private String line(Node node, @Nullable Refusal refusal, @Nullable Advice advice) {
        Class<?> type = node.type();
        String line = (Lambdas.isLambda(type) ? "a lambda" : type.getName()) + " at "
                + Text.show(node.path(StatePath.ROOT)) + ": "
                + (refusal == null ? "it draws, plays or runs, and cannot be looked into" : refusal.getMessage()) + ".";
        List<String> ways = new ArrayList<>();
        Field field = nearestField(node);
        if (field != null && !Modifier.isStatic(field.getModifiers())) {
            ways.add("ignore(" + field.getDeclaringClass().getSimpleName() + ".class, \"" + field.getName() + "\")");
        }
        if (node.number > 2 && Modifier.isPublic(type.getModifiers())) {
            ways.add("ignore(" + type.getSimpleName() + ".class)");
        }
        boolean ofConstant = advice != null && advice.code().startsWith("statics");
        return ways.isEmpty() || ofConstant
                ? line
                : line + " If it is not state, leave it out with " + String.join(" or ", ways)
                        + ". If it never changes, name it with constant.";
    }

    private String message() {
        StringBuilder message = new StringBuilder("cannot capture ");
        int listed = 0;
        for (Entry entry : entries.values()) {
            if (listed++ < MAX_LISTED || !entry.mended) {
                message.append(listed == 1 ? "" : "\nNor ")
                        .append(entry.text)
                        .append(entry.count > 1 ? " There are " + (entry.count - 1) + " more like it." : "");
            }
        }
        if (given.isEmpty()) {
            return message.toString();
        }
        long left = entries.values().stream().filter(entry -> !entry.mended).count();
        message.append("\nThe call below mends ")
                .append(
                        left == 0
                                ? "all of that"
                                : "all but " + left + " of these, for which only you can tell what is state")
                .append('.');
        message.append(
                leavesOut
                        ? " It leaves out only what draws, plays or runs. If one of those is state, give it a standIn instead."
                        : "");
        message.append(hints.areAllCode() ? "" : " Keep your other hints too.");
        message.append("\nCapture.builder(root)");
        List<String> calls = hints.asCode();
        if (!hints.areAllCode()) {
            calls.removeAll(earlierCalls);
        }
        calls.forEach(call -> message.append("\n        .").append(call));
        return message.append("\n        .build()").toString();
    }

    /** The field that holds a node, or the collection that it is in. */
    private static @Nullable Field nearestField(Node node) {
        for (Node child = node; child.parent != null; child = child.parent) {
            List<Slot> head = child.parent.shape().head;
            if (child.place < head.size()
                    && head.get(child.place).field() != null
                    && head.get(child.place).isContent()) {
                return head.get(child.place).field();
            }
        }
        return null;
    }
}
