package io.github.retick.state.internal.capture.nodes;

import io.github.retick.internal.Text;
import io.github.retick.state.internal.capture.schema.AllowedClasses;
import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.report.StatePath;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Words the refusal of a load. */
public final class LoadProblems {
    private LoadProblems() {}

    public static IllegalStateException describe(@Nullable Node node, Throwable failure) {
        if (failure instanceof StackOverflowError) {
            return describe(
                    node, new Refusal("a key or a comparator holds itself, or is nested too deeply for the stack"));
        }
        String where = node == null || node.number == 1 ? "" : " at " + Text.show(node.path(StatePath.ROOT));
        String reason = failure instanceof Refusal ? failure.getMessage() : Text.show(failure);
        if (failure instanceof NullPointerException
                && node != null
                && node.previous == null
                && node.shape != null
                && !AllowedClasses.isJdk(node.shape.type)) {
            reason += ". A new " + node.shape.simpleName()
                    + " is made without its constructor. Give it a factory, or name it with reuse";
        }
        if (failure instanceof NullPointerException
                && node != null
                && node.shape != null
                && AllowedClasses.isJdk(node.shape.type)
                && Arrays.asList(node.children)
                        .subList(node.shape.tail == null ? 0 : node.shape.head.size(), node.children.length)
                        .contains(null)) {
            reason += ". It holds null, which this kind of collection may not";
        }
        return new IllegalStateException(
                "cannot load the captured state" + where + ": " + reason,
                failure instanceof Refusal ? failure.getCause() : failure);
    }
}
