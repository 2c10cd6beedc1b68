package io.github.retick.format.internal.mapping;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;

/** A type of field that fits in a long: a float as its bits, an enum as its ordinal, with -1 for null. */
public enum Scalar {
    BOOLEAN(boolean.class, 0, 1),
    BYTE(byte.class, Byte.MIN_VALUE, Byte.MAX_VALUE),
    SHORT(short.class, Short.MIN_VALUE, Short.MAX_VALUE),
    INT(int.class, Integer.MIN_VALUE, Integer.MAX_VALUE),
    LONG(long.class, Long.MIN_VALUE, Long.MAX_VALUE),
    FLOAT(float.class, Integer.MIN_VALUE, Integer.MAX_VALUE),
    DOUBLE(double.class, Long.MIN_VALUE, Long.MAX_VALUE),
    ENUM(Enum.class, -1, Integer.MAX_VALUE);

    public final long min;
    public final long max;
    private final Class<?> type;

    Scalar(Class<?> type, long min, long max) {
        this.type = type;
        this.min = min;
        this.max = max;
    }

    static @Nullable Scalar of(Class<?> type) {
        for (Scalar scalar : values()) {
            if (scalar.type == (type.isEnum() ? Enum.class : type) && type != Enum.class) {
                return scalar;
            }
        }
        return null;
    }

    /** A handle from a field of the declared type to its long. */
    MethodHandle packer(Class<?> declared) throws ReflectiveOperationException {
        MethodHandle handle = switch (this) {
            case FLOAT -> find(Float.class, "floatToIntBits", int.class, float.class);
            case DOUBLE -> find(Double.class, "doubleToLongBits", long.class, double.class);
            case ENUM -> find(Scalar.class, "ordinal", long.class, Object.class);
            default -> MethodHandles.identity(declared);
        };
        return MethodHandles.explicitCastArguments(handle, MethodType.methodType(long.class, declared));
    }

    /** The way back. */
    MethodHandle unpacker(Class<?> declared) throws ReflectiveOperationException {
        MethodHandle handle = switch (this) {
            case FLOAT -> find(Float.class, "intBitsToFloat", float.class, int.class);
            case DOUBLE -> find(Double.class, "longBitsToDouble", double.class, long.class);
            case ENUM ->
                find(Scalar.class, "constant", Object.class, Object[].class, long.class)
                        .bindTo(declared.getEnumConstants());
            default -> MethodHandles.identity(declared);
        };
        return MethodHandles.explicitCastArguments(handle, MethodType.methodType(declared, long.class));
    }

    @SuppressWarnings("EnumOrdinal") // Files hold the name; the ordinal never leaves the process.
    static long ordinal(@Nullable Object constant) {
        return constant == null ? -1 : ((Enum<?>) constant).ordinal();
    }

    static @Nullable Object constant(Object[] constants, long ordinal) {
        return ordinal < 0 ? null : constants[(int) ordinal];
    }

    private static MethodHandle find(Class<?> owner, String name, Class<?> result, Class<?>... parameters)
            throws ReflectiveOperationException {
        return MethodHandles.lookup().findStatic(owner, name, MethodType.methodType(result, parameters));
    }
}
