package io.github.retick.format.internal.direct;

import io.github.retick.format.internal.cells.ColumnKind;
import org.jspecify.annotations.Nullable;

/** What a value is. Those of a number's kind fit a <i>cell</i>, which is a long: a float as its bits, a boolean as 0 or 1. */
enum Kind {
    BOOLEAN(boolean.class, Boolean.class, ColumnKind.BOOL, 0, 1),
    BYTE(byte.class, Byte.class, ColumnKind.INT, Byte.MIN_VALUE, Byte.MAX_VALUE),
    SHORT(short.class, Short.class, ColumnKind.INT, Short.MIN_VALUE, Short.MAX_VALUE),
    INT(int.class, Integer.class, ColumnKind.INT, Integer.MIN_VALUE, Integer.MAX_VALUE),
    LONG(long.class, Long.class, ColumnKind.INT, Long.MIN_VALUE, Long.MAX_VALUE),
    FLOAT(float.class, Float.class, ColumnKind.FLOAT, Integer.MIN_VALUE, Integer.MAX_VALUE),
    DOUBLE(double.class, Double.class, ColumnKind.DOUBLE, Long.MIN_VALUE, Long.MAX_VALUE),
    CHAR(char.class, Character.class, ColumnKind.JSON, 0, Character.MAX_VALUE),
    STRING(String.class, String.class, ColumnKind.JSON, 0, 0),
    ENUM(null, null, ColumnKind.JSON, 0, 0),
    LIST(null, null, ColumnKind.LIST, 0, 0),
    RECORD(null, null, ColumnKind.OBJECT, 0, 0);

    /** The class that a description names, which is the primitive where there is one. */
    final @Nullable Class<?> plain;

    final ColumnKind column;
    final long min;
    final long max;
    private final @Nullable Class<?> box;

    Kind(@Nullable Class<?> plain, @Nullable Class<?> box, ColumnKind column, long min, long max) {
        this.plain = plain;
        this.box = box;
        this.column = column;
        this.min = min;
        this.max = max;
    }

    /** Null unless the class is a primitive, a box or {@code String}. */
    static @Nullable Kind of(Class<?> type) {
        for (Kind kind : values()) {
            if (kind.plain == type || kind.box == type) {
                return kind;
            }
        }
        return null;
    }

    boolean isNumber() {
        return compareTo(DOUBLE) <= 0;
    }

    /** Whether that is the class of a primitive's box, or of a string, of this kind. */
    boolean isBox(Class<?> type) {
        return type == box;
    }

    long cell(Object value) {
        return switch (this) {
            case BOOLEAN -> (Boolean) value ? 1 : 0;
            case BYTE -> (Byte) value;
            case SHORT -> (Short) value;
            case INT -> (Integer) value;
            case FLOAT -> Float.floatToIntBits((Float) value);
            case DOUBLE -> Double.doubleToLongBits((Double) value);
            case CHAR -> (Character) value;
            default -> (Long) value;
        };
    }

    Object box(long cell) {
        return switch (this) {
            case BOOLEAN -> Boolean.valueOf(cell != 0);
            case BYTE -> Byte.valueOf((byte) cell);
            case SHORT -> Short.valueOf((short) cell);
            case INT -> Integer.valueOf((int) cell);
            case FLOAT -> Float.valueOf(Float.intBitsToFloat((int) cell));
            case DOUBLE -> Double.valueOf(Double.longBitsToDouble(cell));
            case CHAR -> Character.valueOf((char) cell);
            default -> Long.valueOf(cell);
        };
    }
}
