package io.github.retick.state.internal.content;

import io.github.retick.internal.Text;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The kinds of value in a state, with how a report shows each. */
public enum Kind {
    BOOLEAN(4),
    BYTE(1),
    SHORT(2),
    CHAR(2),
    INT(4),
    LONG(8),
    FLOAT(4),
    DOUBLE(8);

    /** In bytes. Only the elements of an array are narrower than a word.  */
    public final int width;

    Kind(int width) {
        this.width = width;
    }

    /** The words that {@code length} of these take, the last filled up with zeros. */
    public long words(int length) {
        return ((long) length * width + 3) / 4;
    }

    /** The kind of the primitive type of this name; null for any other. */
    public static @Nullable Kind named(String type) {
        return switch (type) {
            case "boolean", "byte", "short", "char", "int", "long", "float", "double" ->
                valueOf(type.toUpperCase(Locale.ROOT));
            default -> null;
        };
    }

    /** The bits of an element of the array whose elements start at the word {@code at}. */
    public long bits(int[] words, int at, int element) {
        return switch (width) {
            case 1 -> words[at + (element >> 2)] >> (8 * (element & 3)) & 0xff;
            case 2 -> words[at + (element >> 1)] >> (16 * (element & 1)) & 0xffff;
            case 4 -> words[at + element];
            default -> Packing.pair(words, at + 2 * element);
        };
    }

    /** Shows such an element. A single value is element 0. */
    public String show(int[] words, int at, int element) {
        long bits = bits(words, at, element);
        return switch (this) {
            case BOOLEAN -> String.valueOf(bits != 0);
            case BYTE -> String.valueOf((byte) bits);
            case SHORT -> String.valueOf((short) bits);
            case CHAR -> "'" + Text.escape(String.valueOf((char) bits)) + "'";
            case INT, LONG -> String.valueOf(bits);
            case FLOAT -> String.valueOf(Float.intBitsToFloat((int) bits));
            case DOUBLE -> String.valueOf(Double.longBitsToDouble(bits));
        };
    }

    /** The first element in which two such arrays differ, given the first word in which they do. */
    public int firstDifferent(int[] one, int[] other, int at, int word) {
        int within = word < other.length ? Integer.numberOfTrailingZeros(one[word] ^ other[word]) / 8 : 0;
        return (int) ((4L * (word - at) + within) / width);
    }

    /** Shows, in quotes, as much as there is of the string whose length stands at the word {@code at}. */
    public static String showText(int[] words, int at, int maxChars) {
        int shown = Math.min(Math.min(words[at], maxChars), 2 * (words.length - at - 1));
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < shown; i++) {
            text.append((char) CHAR.bits(words, at + 1, i));
        }
        return '"' + Text.escape(text.toString()) + (shown < words[at] ? "...\"" : "\"");
    }
}
