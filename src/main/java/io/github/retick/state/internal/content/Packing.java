package io.github.retick.state.internal.content;

import java.util.Arrays;

/** Turns strings and arrays of primitives into words, and back. Narrow elements share a word, lowest first. */
public final class Packing {
    private Packing() {}

    public static void pack(CharSequence text, int[] words, int at) {
        int length = text.length();
        for (int i = 0; i < length; i += 2) {
            words[at + i / 2] = text.charAt(i) | (i + 1 < length ? text.charAt(i + 1) << 16 : 0);
        }
    }

    public static void pack(Object array, int length, Kind kind, int[] words, int at) {
        if (array instanceof int[] values) {
            System.arraycopy(values, 0, words, at, length);
        } else if (array instanceof float[] values) {
            for (int i = 0; i < length; i++) {
                words[at + i] = Float.floatToIntBits(values[i]);
            }
        } else if (array instanceof long[] values) {
            for (int i = 0; i < length; i++) {
                setPair(words, at + 2 * i, values[i]);
            }
        } else if (array instanceof double[] values) {
            for (int i = 0; i < length; i++) {
                setPair(words, at + 2 * i, Double.doubleToLongBits(values[i]));
            }
        } else {
            Arrays.fill(words, at, at + (int) kind.words(length), 0);
            packNarrow(array, length, words, at);
        }
    }

    public static void unpack(int[] words, int at, Object array, int length) {
        if (array instanceof int[] values) {
            System.arraycopy(words, at, values, 0, length);
        } else if (array instanceof float[] values) {
            for (int i = 0; i < length; i++) {
                values[i] = Float.intBitsToFloat(words[at + i]);
            }
        } else if (array instanceof long[] values) {
            for (int i = 0; i < length; i++) {
                values[i] = pair(words, at + 2 * i);
            }
        } else if (array instanceof double[] values) {
            for (int i = 0; i < length; i++) {
                values[i] = Double.longBitsToDouble(pair(words, at + 2 * i));
            }
        } else {
            unpackNarrow(words, at, array, length);
        }
    }

    public static long pair(int[] words, int at) {
        return (words[at] & 0xffffffffL) | (long) words[at + 1] << 32;
    }

    public static void setPair(int[] words, int at, long value) {
        words[at] = (int) value;
        words[at + 1] = (int) (value >>> 32);
    }

    private static void packNarrow(Object array, int length, int[] words, int at) {
        if (array instanceof byte[] values) {
            for (int i = 0; i < length; i++) {
                words[at + (i >> 2)] |= (values[i] & 0xff) << (8 * (i & 3));
            }
        } else if (array instanceof boolean[] values) {
            for (int i = 0; i < length; i++) {
                words[at + (i >> 2)] |= (values[i] ? 1 : 0) << (8 * (i & 3));
            }
        } else if (array instanceof short[] values) {
            for (int i = 0; i < length; i++) {
                words[at + (i >> 1)] |= (values[i] & 0xffff) << (16 * (i & 1));
            }
        } else {
            char[] values = (char[]) array;
            for (int i = 0; i < length; i++) {
                words[at + (i >> 1)] |= values[i] << (16 * (i & 1));
            }
        }
    }

    private static void unpackNarrow(int[] words, int at, Object array, int length) {
        if (array instanceof byte[] values) {
            for (int i = 0; i < length; i++) {
                values[i] = (byte) (words[at + (i >> 2)] >> (8 * (i & 3)));
            }
        } else if (array instanceof boolean[] values) {
            for (int i = 0; i < length; i++) {
                values[i] = (byte) (words[at + (i >> 2)] >> (8 * (i & 3))) != 0;
            }
        } else if (array instanceof short[] values) {
            for (int i = 0; i < length; i++) {
                values[i] = (short) (words[at + (i >> 1)] >> (16 * (i & 1)));
            }
        } else {
            char[] values = (char[]) array;
            for (int i = 0; i < length; i++) {
                values[i] = (char) (words[at + (i >> 1)] >> (16 * (i & 1)));
            }
        }
    }
}
