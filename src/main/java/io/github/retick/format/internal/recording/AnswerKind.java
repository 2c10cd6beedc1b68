package io.github.retick.format.internal.recording;

import io.github.retick.format.internal.BadInput;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The types of an answer. The order and the labels are those of files. */
enum AnswerKind {
    NULL,
    BOOLEAN,
    INT,
    FLOAT,
    STRING,
    LONG,
    DOUBLE,
    CHAR,
    SHORT,
    BYTE,
    THROWS;

    static final List<AnswerKind> ALL = Collections.unmodifiableList(Arrays.asList(values()));

    final String label = name().toLowerCase(Locale.ROOT);

    static AnswerKind of(@Nullable Object answer) {
        if (answer instanceof Number) {
            return answer instanceof Integer
                    ? INT
                    : answer instanceof Float
                            ? FLOAT
                            : answer instanceof Long
                                    ? LONG
                                    : answer instanceof Double ? DOUBLE : answer instanceof Short ? SHORT : BYTE;
        }
        return answer == null
                ? NULL
                : answer instanceof Boolean
                        ? BOOLEAN
                        : answer instanceof String ? STRING : answer instanceof Character ? CHAR : THROWS;
    }

    /** The number that stands for a primitive. */
    static long bitsOf(@Nullable Object answer) {
        if (answer instanceof Float single) {
            return Float.floatToIntBits(single);
        } else if (answer instanceof Double real) {
            return Double.doubleToLongBits(real);
        } else if (answer instanceof Number number) {
            return number.longValue();
        }
        return answer instanceof Character letter ? letter : Boolean.TRUE.equals(answer) ? 1 : 0;
    }

    /** The primitive that a number stands for, or null for that kind. */
    @Nullable
    Object ofBits(long bits) throws BadInput {
        Object answer = switch (this) {
            case BOOLEAN -> Boolean.valueOf(bits != 0);
            case INT -> Integer.valueOf((int) bits);
            case FLOAT -> Float.valueOf(Float.intBitsToFloat((int) bits));
            case LONG -> Long.valueOf(bits);
            case DOUBLE -> Double.valueOf(Double.longBitsToDouble(bits));
            case CHAR -> Character.valueOf((char) bits);
            case SHORT -> Short.valueOf((short) bits);
            case BYTE -> Byte.valueOf((byte) bits);
            default -> null;
        };
        if (bitsOf(answer) != bits) {
            throw new BadInput("the answer " + bits + " is no " + label);
        }
        return answer;
    }
}
