package io.github.retick.format.internal.snapshot;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonToken;
import io.github.retick.format.internal.BadInput;
import io.github.retick.internal.Text;
import io.github.retick.state.internal.content.Kind;
import io.github.retick.state.internal.content.Packing;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Primitives and their arrays in JSON. What a tool that reads numbers as doubles would change is written as a string. */
final class JsonPrimitives {
    static final int MAX_DIGITS = 1000;

    private static final long MAX_EXACT = (1L << 53) - 1;

    /** Starts the bits of any NaN but the usual one. */
    private static final String NAN = "NaN:";

    private static final List<String> SPECIAL = Arrays.asList("NaN", "Infinity", "-Infinity", "-0.0");

    private JsonPrimitives() {}

    static void write(JsonGenerator json, Kind kind, long bits) throws IOException {
        if (kind == Kind.FLOAT || kind == Kind.DOUBLE) {
            writeReal(json, kind, bits);
        } else if (kind == Kind.BOOLEAN) {
            json.writeBoolean(bits != 0);
        } else if (kind == Kind.CHAR || bits > MAX_EXACT || bits < -MAX_EXACT) {
            json.writeString(key(kind, bits));
        } else {
            json.writeNumber(bits);
        }
    }

    /** Writes characters as a string. */
    static void writeArray(IndentedJson out, Kind kind, int[] words, int lengthAt) throws IOException {
        if (kind == Kind.CHAR) {
            out.text(text(words, lengthAt));
            return;
        }
        out.beginArray(true);
        for (int i = 0; i < words[lengthAt]; i++) {
            write(out.value(), kind, Words.get(Words.packed(kind), words, lengthAt + 1, i));
        }
        out.end();
    }

    static String text(int[] words, int lengthAt) {
        char[] text = new char[words[lengthAt]];
        Packing.unpack(words, lengthAt + 1, text, text.length);
        return new String(text);
    }

    /** A value as the key of an object. It is not a float or a double. */
    static String key(Kind kind, long bits) {
        return kind == Kind.BOOLEAN
                ? String.valueOf(bits != 0)
                : kind == Kind.CHAR ? String.valueOf((char) bits) : String.valueOf(bits);
    }

    static long readKey(Kind kind, String key) throws BadInput {
        long bits;
        try {
            bits = kind == Kind.BOOLEAN
                    ? (key.equals("true") ? 1 : 0)
                    : kind == Kind.CHAR && !key.isEmpty() ? key.charAt(0) : Long.parseLong(key);
        } catch (NumberFormatException notWhole) {
            bits = 0;
        }
        if (bits < Words.min(kind) || bits > Words.max(kind) || !key(kind, bits).equals(key)) {
            throw new BadInput("expected " + wanted(kind) + " as the key, but found " + Text.quote(key));
        }
        return bits;
    }

    static long read(JsonTree tree, int value, Kind kind) throws BadInput {
        JsonToken token = tree.token(value);
        String text = tree.text(value);
        boolean string = token == JsonToken.VALUE_STRING;
        Long bits;
        try {
            bits = switch (kind) {
                case BOOLEAN -> token.isBoolean() ? Long.valueOf(token == JsonToken.VALUE_TRUE ? 1 : 0) : null;
                case CHAR -> string && text.length() == 1 ? Long.valueOf(text.charAt(0)) : null;
                case FLOAT, DOUBLE -> token.isNumeric() || string ? real(kind, text, string) : null;
                default -> token.isNumeric() || (string && kind == Kind.LONG) ? whole(token, text) : null;
            };
        } catch (NumberFormatException | ArithmeticException unfit) {
            bits = null;
        }
        if (bits == null || bits < Words.min(kind) || bits > Words.max(kind)) {
            throw tree.expected(wanted(kind), value);
        }
        return bits;
    }

    static void readArray(JsonTree tree, int value, Kind kind, Words words) throws BadInput {
        if (kind == Kind.CHAR) {
            addText(tree.string(value), words);
            return;
        }
        int length = tree.length(value);
        int at = words.beginArray(kind, length);
        for (int i = 0; i < length; i++) {
            words.setElement(kind, at, i, read(tree, value + 1 + i, kind));
        }
    }

    static void addText(String text, Words words) throws BadInput {
        int at = words.beginArray(Kind.CHAR, text.length());
        Packing.pack(text, words.array(), at);
    }

    private static void writeReal(JsonGenerator json, Kind kind, long bits) throws IOException {
        double value = kind == Kind.FLOAT ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
        if (Double.isNaN(value) && bits != bitsOf(kind, "NaN")) {
            json.writeString(NAN + (kind == Kind.FLOAT ? Integer.toHexString((int) bits) : Long.toHexString(bits)));
        } else if (Double.isNaN(value) || Double.isInfinite(value) || (value == 0 && bits != 0)) {
            json.writeString(String.valueOf(value));
        } else if (kind == Kind.FLOAT) {
            json.writeNumber((float) value);
        } else {
            json.writeNumber(value);
        }
    }

    private static @Nullable Long real(Kind kind, String text, boolean string) {
        if (string && text.startsWith(NAN)) {
            String hex = text.substring(NAN.length());
            long bits = kind == Kind.FLOAT ? Integer.parseUnsignedInt(hex, 16) : Long.parseUnsignedLong(hex, 16);
            return (bits & Words.max(kind)) > bitsOf(kind, "Infinity") ? bits : null;
        } else if (string) {
            return SPECIAL.contains(text) ? bitsOf(kind, text) : null;
        }
        long bits = bitsOf(kind, text);
        return (bits & Words.max(kind)) == bitsOf(kind, "Infinity") ? null : bits;
    }

    private static long bitsOf(Kind kind, String text) {
        return kind == Kind.FLOAT
                ? Float.floatToIntBits(Float.parseFloat(text))
                : Double.doubleToLongBits(Double.parseDouble(text));
    }

    /** Takes {@code 5.0} for 5, unless it is so large that a tool has probably rounded it. */
    private static @Nullable Long whole(JsonToken token, String text) {
        if (token != JsonToken.VALUE_NUMBER_FLOAT) {
            return Long.parseLong(text);
        }
        long value = new BigDecimal(text).longValueExact();
        return value > MAX_EXACT || value < -MAX_EXACT ? null : value;
    }

    private static String wanted(Kind kind) {
        return switch (kind) {
            case BOOLEAN -> "true or false";
            case CHAR -> "a string of one character";
            case FLOAT -> "a number that fits a float";
            case DOUBLE -> "a number that fits a double";
            default -> "a whole number from " + Words.min(kind) + " to " + Words.max(kind);
        };
    }
}
