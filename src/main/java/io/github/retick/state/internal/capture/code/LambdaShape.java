package io.github.retick.state.internal.capture.code;

import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.capture.shapes.BodyReader;
import io.github.retick.state.internal.capture.shapes.BodyWriter;
import io.github.retick.state.internal.capture.shapes.Fields;
import io.github.retick.state.internal.capture.shapes.Shape;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The lambdas that look alike from outside: those of one class, with the same interface, that capture the same types.
 * The words cannot say which of them is meant, so a load from bytes must be sure of that in another way.
 */
public final class LambdaShape extends Shape {
    public static final String PREFIX = "lambda ";
    public static final String ADVICE =
            "If it never changes, make every field on the way to it final, or keep it in a static final"
                    + " field, or ignore the field if that holds no other state. Otherwise use a class, a record or an enum";

    private final Map<Class<?>, Lambdas.Description> classes = new HashMap<>();
    private final Lambdas.Description first;
    private @Nullable Boolean unique;

    public LambdaShape(String name, Lambdas.Description first) {
        super(Form.IMMUTABLE, first.type(), name, Fields.NONE, first.captured(), null);
        this.first = first;
    }

    public LambdaShape add(Lambdas.Description lambda) {
        classes.putIfAbsent(lambda.type(), lambda);
        return this;
    }

    /** Throws unless the words can mean only one lambda. */
    public void requireUnique() {
        if (unique == null) {
            unique = first.descriptor() == null || CallSites.count(first.host(), first.descriptor()) == 1;
        }
        if (!unique) {
            throw new Refusal("it is one of several lambdas of " + first.host().getName()
                    + " that look alike, and bytes cannot say which. " + ADVICE);
        }
    }

    @Override
    public Object make(BodyReader in, @Nullable Object present) {
        Object[] values = new Object[head.size()];
        Arrays.setAll(values, i -> in.get());
        return (present == null ? first : describe(present)).maker().apply(values);
    }

    @Override
    public void writeContents(Object lambda, BodyWriter out) {
        for (Object value : describe(lambda).reader().apply(lambda)) {
            out.putReference(value);
        }
    }

    @Override
    public String simpleName() {
        return "a lambda of " + first.host().getSimpleName();
    }

    private Lambdas.Description describe(Object lambda) {
        return Objects.requireNonNull(classes.get(lambda.getClass()));
    }
}
