package io.github.retick.format.internal;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.NumberInput;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.core.json.DupDetector;
import com.fasterxml.jackson.core.json.JsonReadContext;
import io.github.retick.internal.Text;
import java.io.IOException;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Reads the parser's current token as exactly one kind of value, or says why it is not one. */
public final class JsonValues {
    /** Beyond this, a whole number that was written as a fraction has probably been rounded by a tool. */
    private static final BigDecimal MAX_EXACT = BigDecimal.valueOf((1L << 53) - 1);

    private JsonValues() {}

    /** Accepts {@code 5.0} and {@code 5e0} for 5. */
    public static long whole(JsonParser parser, long min, long max) throws IOException {
        JsonToken token = parser.currentToken();
        long value;
        JsonParser.NumberType size = token == JsonToken.VALUE_NUMBER_INT ? parser.getNumberType() : null;
        if (size == JsonParser.NumberType.INT) {
            value = parser.getIntValue();
        } else if (size == JsonParser.NumberType.LONG) {
            value = parser.getLongValue();
        } else if (token == JsonToken.VALUE_NUMBER_FLOAT) {
            value = wholeOfFraction(parser, min, max);
        } else {
            throw notWhole(parser, min, max);
        }
        if (value < min || value > max) {
            throw notWhole(parser, min, max);
        }
        return value;
    }

    /** Rounds the text once, straight to a float. Accepts the strings "NaN", "Infinity" and "-Infinity". */
    public static float single(JsonParser parser) throws IOException {
        String text = parser.getText();
        if (isSpecial(parser, text)) {
            return Float.parseFloat(text);
        }
        float value = NumberInput.parseFloat(text, true);
        if (Float.isInfinite(value)) {
            throw expected("a number that fits a float", parser);
        }
        return value;
    }

    public static double real(JsonParser parser) throws IOException {
        String text = parser.getText();
        if (isSpecial(parser, text)) {
            return Double.parseDouble(text);
        }
        double value = NumberInput.parseDouble(text, true);
        if (Double.isInfinite(value)) {
            throw expected("a number that fits a double", parser);
        }
        return value;
    }

    public static boolean bool(JsonParser parser) throws IOException {
        if (!parser.hasToken(JsonToken.VALUE_TRUE) && !parser.hasToken(JsonToken.VALUE_FALSE)) {
            throw expected("true or false", parser);
        }
        return parser.hasToken(JsonToken.VALUE_TRUE);
    }

    /**
     * Stops Jackson from looking for repeated keys in the object that has just begun, until the result is run. It would
     * fill a hash set for each object, which doubles the time, so a reader of a few known names notices them itself.
     */
    public static Runnable allowRepeatedKeys(JsonParser parser) {
        if (!(parser.getParsingContext() instanceof JsonReadContext object)) {
            return () -> {};
        }
        DupDetector detector = object.getDupDetector();
        object.withDupDetector(null);
        return () -> object.withDupDetector(detector);
    }

    /** Moves to the next field and returns its name, or null at the end. The likely name need not be looked up. */
    public static @Nullable String nextField(JsonParser parser, SerializedString likely) throws IOException {
        if (parser.nextFieldName(likely)) {
            return likely.getValue();
        }
        return parser.hasToken(JsonToken.FIELD_NAME) ? parser.currentName() : null;
    }

    public static void require(JsonParser parser, JsonToken token, String wanted) throws IOException {
        if (!parser.hasToken(token)) {
            throw expected(wanted, parser);
        }
    }

    public static BadInput expected(String wanted, JsonParser parser) throws IOException {
        JsonToken token = parser.currentToken();
        String name =
                token == null || token.isStructEnd() || token == JsonToken.FIELD_NAME ? null : parser.currentName();
        return new BadInput("expected " + wanted + (name == null ? "" : " for " + Text.quote(name)) + ", but found "
                + found(parser));
    }

    private static String found(JsonParser parser) throws IOException {
        JsonToken token = parser.currentToken();
        if (token == null) {
            return "the end of the file";
        }
        String text = Text.quote(parser.getText());
        return switch (token) {
            case START_OBJECT -> "an object";
            case START_ARRAY -> "an array";
            case VALUE_STRING -> "the string " + text;
            case FIELD_NAME -> "the field " + text;
            default -> text.substring(1, text.length() - 1);
        };
    }

    private static boolean isSpecial(JsonParser parser, @Nullable String text) throws IOException {
        if ("NaN".equals(text) || "Infinity".equals(text) || "-Infinity".equals(text)) {
            return true;
        }
        if (!parser.hasToken(JsonToken.VALUE_NUMBER_FLOAT) && !parser.hasToken(JsonToken.VALUE_NUMBER_INT)) {
            throw expected("a number", parser);
        }
        return false;
    }

    private static long wholeOfFraction(JsonParser parser, long min, long max) throws IOException {
        try {
            BigDecimal value = new BigDecimal(parser.getText());
            if (value.abs().compareTo(MAX_EXACT) > 0 && max == Long.MAX_VALUE) {
                throw expected("plain digits, as a number this large has been rounded,", parser);
            }
            return value.longValueExact();
        } catch (ArithmeticException | NumberFormatException inexact) {
            throw notWhole(parser, min, max);
        }
    }

    private static BadInput notWhole(JsonParser parser, long min, long max) throws IOException {
        return expected("a whole number from " + min + " to " + max, parser);
    }
}
