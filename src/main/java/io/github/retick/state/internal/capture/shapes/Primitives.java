package io.github.retick.state.internal.capture.shapes;

import io.github.retick.state.internal.capture.schema.Slot;
import io.github.retick.state.internal.content.Kind;
import org.jspecify.annotations.Nullable;

/** Turns a boxed primitive into its words, and back. */
public final class Primitives {
    private Primitives() {}

    public static void write(Kind kind, Object box, BodyWriter out) {
        switch (kind) {
            case BOOLEAN -> out.accept((Boolean) box ? 1 : 0);
            case CHAR -> out.accept((int) (Character) box);
            case BYTE, SHORT, INT -> out.accept(((Number) box).intValue());
            case LONG -> out.accept((long) (Long) box);
            case FLOAT -> out.accept(Float.floatToIntBits((Float) box));
            case DOUBLE -> out.accept(Double.doubleToLongBits((Double) box));
        }
    }

    public static Object read(Kind kind, BodyReader in) {
        return box(kind, kind.words(1) == 1 ? in.getAsInt() : in.getAsLong());
    }

    public static Object box(Kind kind, long bits) {
        return switch (kind) {
            case BOOLEAN -> (bits & 1) != 0;
            case BYTE -> (byte) bits;
            case SHORT -> (short) bits;
            case CHAR -> (char) bits;
            case INT -> (int) bits;
            case LONG -> bits;
            case FLOAT -> Float.intBitsToFloat((int) bits);
            case DOUBLE -> Double.longBitsToDouble(bits);
        };
    }

    /** What a field of this type holds before it is set. */
    public static @Nullable Object zero(Class<?> type) {
        Kind kind = Slot.kindOf(type);
        return kind == null ? null : box(kind, 0);
    }
}
