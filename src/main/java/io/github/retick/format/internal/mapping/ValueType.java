package io.github.retick.format.internal.mapping;

import io.github.retick.command.internal.Sequence;
import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.Budget;
import io.github.retick.internal.Text;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A command or subtype under the name that files give it. */
public final class ValueType {
    private final String name;
    final Class<?> type;
    final CommandForm form;
    /** What makes today's command of it, if this is a type of older rules. */
    final @Nullable Function<Object, ?> upgrade;

    ValueType(String name, Class<?> type, CommandForm form, @Nullable Function<Object, ?> upgrade) {
        this.name = name;
        this.type = type;
        this.form = form;
        this.upgrade = upgrade;
    }

    /** The class under which {@code value} is registered. */
    static Class<?> classOf(Object value) {
        if (value instanceof Enum<?> constant) {
            return constant.getDeclaringClass();
        }
        return value instanceof Sequence ? Sequence.class : value.getClass();
    }

    public String name() {
        return name;
    }

    /** Whether it is certain that its commands hold nothing that can be changed. */
    boolean isImmutable() {
        return form instanceof DirectForm direct && !direct.type.holdsList();
    }

    /** Whether what is read as this may be a {@code base}. */
    boolean fits(Class<?> base) {
        return upgrade != null || base.isAssignableFrom(type);
    }

    /** Makes today's command of one that was read as this type. */
    Object upgraded(Object value, Budget budget) throws BadInput {
        if (upgrade == null) {
            return value;
        }
        budget.take(64);
        try {
            return Objects.requireNonNull(upgrade.apply(value), "it returned null");
        } catch (RuntimeException failure) {
            throw new BadInput("the upgrade of " + Text.quote(name) + " failed: " + Text.show(failure), failure);
        }
    }
}
