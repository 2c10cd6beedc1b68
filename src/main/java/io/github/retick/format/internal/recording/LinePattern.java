package io.github.retick.format.internal.recording;

import com.fasterxml.jackson.core.io.NumberInput;
import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.JsonOutput;
import io.github.retick.format.internal.mapping.FlatForm;
import io.github.retick.format.internal.mapping.FlatReader;
import io.github.retick.format.internal.mapping.Scalar;
import io.github.retick.format.internal.mapping.ValueType;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * Matches a flat command of one type just as {@link JsonRecordingWriter} writes it, several times faster than a parser
 * can. It reports nothing: a line that differs in any way is left to the parser, which accepts it or says what is
 * wrong.
 */
final class LinePattern {
    private static final byte[][] BOOLEANS = {utf8("false"), utf8("true")};

    final ValueType type;

    private final FlatReader flat;
    /** The text before each field, and then that after the last. */
    private final byte[][] texts;
    /** Of each field that is a boolean or an enum, the text of each value. */
    private final byte[][][] words;

    LinePattern(String name, ValueType type, FlatReader flat) {
        this.type = type;
        this.flat = flat;
        FlatForm form = flat.form();
        texts = new byte[form.size() + 1][];
        words = new byte[form.size()][][];
        String text = "," + JsonOutput.quote(name) + (form.isBare() ? ":" : ":{");
        for (int i = 0; i < words.length; i++) {
            FlatForm.Field field = form.field(i);
            texts[i] = utf8(
                    form.isBare()
                            ? text
                            : text + (i == 0 ? "" : ",")
                                    + JsonOutput.quote(field.name().getValue()) + ":");
            words[i] = field.scalar() == Scalar.BOOLEAN
                    ? BOOLEANS
                    : field.constants().stream().map(LinePattern::utf8).toArray(byte[][]::new);
            text = "";
        }
        texts[words.length] = utf8(text + (form.isBare() ? "}" : "}}"));
    }

    static byte[] utf8(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }

    /** Matches the text up to the first value, or stays where it is. */
    boolean begins(ByteScanner in) {
        return in.skip(texts[0]);
    }

    /** Matches the rest of the entry, and returns its command, or null. */
    @Nullable
    Object rest(ByteScanner in, int player) throws BadInput {
        for (int i = 0; i < words.length; i++) {
            long value = value(in, i);
            if (value == ByteScanner.NONE || !in.skip(texts[i + 1])) {
                return null;
            }
            flat.set(player, i, value);
        }
        return flat.make(player);
    }

    private long value(ByteScanner in, int field) {
        Scalar scalar = flat.form().field(field).scalar();
        if (scalar == Scalar.FLOAT || scalar == Scalar.DOUBLE) {
            String text = in.real();
            double value = text == null
                    ? Double.NaN
                    : scalar == Scalar.FLOAT ? NumberInput.parseFloat(text, true) : NumberInput.parseDouble(text, true);
            if (!Double.isFinite(value)) {
                return ByteScanner.NONE;
            }
            return scalar == Scalar.FLOAT ? Float.floatToIntBits((float) value) : Double.doubleToLongBits(value);
        }
        if (scalar != Scalar.BOOLEAN && scalar != Scalar.ENUM) {
            return in.whole(scalar.min, scalar.max);
        }
        for (int i = 0; i < words[field].length; i++) {
            if (in.skip(words[field][i])) {
                return i;
            }
        }
        return ByteScanner.NONE;
    }
}
