package io.github.retick.sim.internal;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A method of a recorded proxy, as a recording knows it. An answer is null, a box, a string, or a {@link Thrown}. An enum's
 * constant is its name.
 */
public abstract class RecordedMethod {
    /** Stands for an argument that is no value. */
    private static final Object OBJECT = new Object();

    private final String name;

    /** @param name with that of its proxy, as in {@code input.getX} */
    protected RecordedMethod(String name) {
        this.name = name;
    }

    public static boolean isBoxOrString(Object value) {
        return value instanceof Integer
                || value instanceof Boolean
                || value instanceof Float
                || value instanceof String
                || value instanceof Long
                || value instanceof Double
                || value instanceof Character
                || value instanceof Short
                || value instanceof Byte;
    }

    /** Whether it gives the game nothing, so that only an exception is worth recording. */
    public abstract boolean isVoid();

    /** Whether the method could give this answer. */
    public abstract boolean fits(@Nullable Object answer);

    /** What it answers when nothing is known. */
    public abstract @Nullable Object zero();

    /** The text by which files know a call, such as {@code input.isKeyPressed(62)}. It is the same on every JVM. */
    public final String describe(@Nullable Object @Nullable [] arguments) {
        StringBuilder text = new StringBuilder(name).append('(');
        for (int i = 0; arguments != null && i < arguments.length; i++) {
            text.append(i == 0 ? "" : ", ").append(spell(keyOf(arguments[i])));
        }
        return text.append(')').toString();
    }

    /** What {@link #describe} looks at, with no reference to an object of the game. */
    public static @Nullable Object[] keysOf(@Nullable Object @Nullable [] arguments) {
        @Nullable Object[] keys = new Object[arguments == null ? 0 : arguments.length];
        for (int i = 0; arguments != null && i < keys.length; i++) {
            keys[i] = keyOf(arguments[i]);
        }
        return keys;
    }

    /** Whether arguments of one method have these keys. */
    public static boolean haveKeys(@Nullable Object @Nullable [] arguments, @Nullable Object[] keys) {
        for (int i = 0; arguments != null && i < keys.length; i++) {
            if (!Objects.equals(keys[i], keyOf(arguments[i]))) {
                return false;
            }
        }
        return true;
    }

    private static @Nullable Object keyOf(@Nullable Object argument) {
        return argument == null || isBoxOrString(argument) || argument instanceof Enum ? argument : OBJECT;
    }

    private static String spell(@Nullable Object key) {
        if (key instanceof String || key instanceof Character) {
            return '"' + key.toString().replace("\\", "\\\\").replace("\"", "\\\"") + '"';
        } else if (key instanceof Float || key instanceof Double) {
            double real = ((Number) key).doubleValue();
            // The digits of toString differ between JDKs.
            return real == 0 || !Double.isFinite(real)
                    ? key.toString()
                    : new BigDecimal(real)
                            .round(new MathContext(key instanceof Float ? 9 : 17))
                            .toString();
        }
        return key instanceof Enum<?> constant ? constant.name() : OBJECT.equals(key) ? "_" : String.valueOf(key);
    }
}
