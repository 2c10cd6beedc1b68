package io.github.retick.format.internal.mapping;

import io.github.retick.format.internal.cells.ColumnKind;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** A type of field that fits in a long: a float as its bits, an enum as its ordinal, with -1 for null. */
enum Scalar {
    BOOLEAN(boolean.class, ColumnKind.BOOL, 0, 1),
    BYTE(byte.class, ColumnKind.INT, Byte.MIN_VALUE, Byte.MAX_VALUE),
    SHORT(short.class, ColumnKind.INT, Short.MIN_VALUE, Short.MAX_VALUE),
    INT(int.class, ColumnKind.INT, Integer.MIN_VALUE, Integer.MAX_VALUE),
    LONG(long.class, ColumnKind.INT, Long.MIN_VALUE, Long.MAX_VALUE),
    FLOAT(float.class, ColumnKind.FLOAT, Integer.MIN_VALUE, Integer.MAX_VALUE),
    DOUBLE(double.class, ColumnKind.DOUBLE, Long.MIN_VALUE, Long.MAX_VALUE),
    ENUM(Enum.class, ColumnKind.JSON, -1, Integer.MAX_VALUE);

    final long min;
    final long max;
    final ColumnKind column;
    private final Class<?> type;

    Scalar(Class<?> type, ColumnKind column, long min, long max) {
        this.column = column;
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
            case ENUM ->
                MethodHandles.publicLookup()
                        .findVirtual(
                                ToLongFunction.class, "applyAsLong", MethodType.methodType(long.class, Object.class))
                        .bindTo((ToLongFunction<Object>) Scalar::ordinal);
            default -> MethodHandles.identity(declared);
        };
        return MethodHandles.explicitCastArguments(handle, MethodType.methodType(long.class, declared));
    }

    /** The way back. */
    MethodHandle unpacker(Class<?> declared) throws ReflectiveOperationException {
        MethodHandle handle = switch (this) {
            case FLOAT -> find(Float.class, "intBitsToFloat", float.class, int.class);
            case DOUBLE -> find(Double.class, "longBitsToDouble", double.class, long.class);
            case ENUM -> {
                // Null comes first, so that the index is one more than the ordinal.
                Object[] constants = new Object[declared.getEnumConstants().length + 1];
                System.arraycopy(declared.getEnumConstants(), 0, constants, 1, constants.length - 1);
                yield MethodHandles.filterReturnValue(
                        MethodHandles.insertArguments(
                                find(Integer.class, "sum", int.class, int.class, int.class), 1, 1),
                        MethodHandles.arrayElementGetter(Object[].class).bindTo(constants));
            }
            default -> MethodHandles.identity(declared);
        };
        return MethodHandles.explicitCastArguments(handle, MethodType.methodType(declared, long.class));
    }

    @SuppressWarnings("EnumOrdinal") // Files hold the name; the ordinal never leaves the process.
    static long ordinal(@Nullable Object constant) {
        return constant == null ? -1 : ((Enum<?>) constant).ordinal();
    }

    /** Only the JDK's methods are looked up by name, as a shrinker renames this library's. */
    static MethodHandle find(Class<?> owner, String name, Class<?> result, Class<?>... parameters)
            throws ReflectiveOperationException {
        return MethodHandles.lookup().findStatic(owner, name, MethodType.methodType(result, parameters));
    }
}
