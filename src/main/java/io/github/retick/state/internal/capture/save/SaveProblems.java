package io.github.retick.state.internal.capture.save;

import io.github.retick.state.internal.capture.code.Lambdas;
import io.github.retick.state.internal.capture.nodes.Node;
import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.capture.schema.Slot;
import io.github.retick.state.internal.report.StatePath;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Words the refusal of a save: the type, the path, and the hint that mends it. */
final class SaveProblems {
    private SaveProblems() {}

    /** @param nodes as far as they were written, which is at least up to the reference to the refused one */
    static IllegalStateException describe(List<Node> nodes, int number, Refusal refusal) {
        Node node = nodes.get(number - 1);
        Class<?> type = Objects.requireNonNull(node.object).getClass();
        boolean lambda = Lambdas.isLambda(type);
        StringBuilder message = new StringBuilder("cannot capture ")
                .append(lambda ? "a lambda" : type.getName())
                .append(" at ")
                .append(node.path(StatePath.ROOT))
                .append(": ")
                .append(refusal.getMessage())
                .append('.');
        List<String> hints = new ArrayList<>();
        Field field = nearestField(node);
        if (field != null && !Modifier.isStatic(field.getModifiers())) {
            hints.add("ignore(" + field.getDeclaringClass().getSimpleName() + ".class, \"" + field.getName() + "\")");
        }
        if (number > 2 && Modifier.isPublic(type.getModifiers())) {
            hints.add("ignore(" + type.getSimpleName() + ".class)");
        }
        if (!hints.isEmpty()) {
            message.append(" If it is not state, leave it out with ")
                    .append(String.join(" or ", hints))
                    .append(". If it never changes, name it with constant.");
        }
        return new IllegalStateException(message.toString(), refusal.getCause());
    }

    private static @Nullable Field nearestField(Node node) {
        for (Node child = node; child.parent != null; child = child.parent) {
            List<Slot> head = child.parent.shape().head;
            if (child.place < head.size() && head.get(child.place).field() != null) {
                return head.get(child.place).field();
            }
        }
        return null;
    }
}
