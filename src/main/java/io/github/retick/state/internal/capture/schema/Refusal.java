package io.github.retick.state.internal.capture.schema;

import io.github.retick.internal.Text;
import java.lang.reflect.InvocationTargetException;
import org.jspecify.annotations.Nullable;

/** Why an object cannot be saved or loaded. Whoever catches it knows the path, and makes the whole message. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    private transient @Nullable Advice advice;

    public Refusal(String reason) {
        super(reason);
    }

    public Refusal(String reason, @Nullable Throwable cause) {
        super(reason, cause);
    }

    /** For a reflective call, whose target has thrown or could not be reached. */
    public static RuntimeException unwrap(Throwable failure) {
        Throwable cause = failure instanceof InvocationTargetException ? failure.getCause() : failure;
        if (cause instanceof Error error) {
            throw error;
        }
        return cause instanceof RuntimeException unchecked ? unchecked : new Refusal(Text.show(cause), cause);
    }

    public Refusal with(Advice mend) {
        advice = mend;
        return this;
    }

    /** Null unless a hint is sure to be the cure. */
    public @Nullable Advice advice() {
        return advice;
    }
}
