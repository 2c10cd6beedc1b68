package io.github.retick.format.internal;

/** Writes one field of many rows in the layout that suits its values. {@link ColumnReader} reads it. */
public final class ColumnWriter {
    /** The column holds runs of equal numbers. */
    static final int RUNS = 1;
    /** Each number is the difference from the value before. */
    static final int DELTAS = 2;
    /** The layout's bits from here up hold the number of byte planes, or 0 for varints. */
    static final int WIDTH_SHIFT = 2;

    private static final int SAMPLE = 1024;
    private static final int MIN_NOISE = 256;

    private long[] numbers = new long[0];
    private int[] lengths = new int[0];

    /** Writes {@code cells[first]}, and every {@code stride}-th after it: {@code count} in all, and at least one. */
    public void write(long[] cells, int first, int stride, int count, ByteSink out) {
        if (numbers.length < count) {
            numbers = new long[count];
            lengths = new int[count];
        }
        boolean deltas = prefersDeltas(cells, first, stride, count);
        long mask = deltas ? -1 : 0;
        long previous = 0;
        long last = 0;
        long allBits = 0;
        int runs = 0;
        for (int i = 0, at = first; i < count; i++, at += stride) {
            long number = ByteSink.zigzag(cells[at] - (previous & mask));
            previous = cells[at];
            runs += number != last || i == 0 ? 1 : 0;
            last = number;
            allBits |= number;
            numbers[i] = number;
        }
        boolean inRuns = runs <= count - count / 4 - 1;
        int size = inRuns ? joinRuns(count) : count;
        int width = isWide(size) ? (bits(allBits) + 7) / 8 : 0;
        out.unsigned((inRuns ? RUNS : 0) | (deltas ? DELTAS : 0) | (width << WIDTH_SHIFT));
        if (inRuns) {
            out.unsigned(size);
            for (int i = 0; i < size; i++) {
                out.unsigned(lengths[i]);
            }
            out.endSection();
        }
        for (int plane = 0; plane < width; plane++) {
            writePlane(8 * plane, size, out);
        }
        for (int i = 0; width == 0 && i < size; i++) {
            out.unsigned(numbers[i]);
        }
        out.endSection();
    }

    /** Compares the two ways on a sample, by the bits of the numbers that start a run. */
    private static boolean prefersDeltas(long[] cells, int first, int stride, int count) {
        long plain = 0;
        long deltas = 0;
        for (int i = 2, step = 1 + count / SAMPLE; i < count; i += step) {
            int at = first + i * stride;
            long delta = cells[at] - cells[at - stride];
            plain += delta == 0 ? 0 : 4 + bits(ByteSink.zigzag(cells[at]));
            deltas += delta == cells[at - stride] - cells[at - 2 * stride] ? 0 : 4 + bits(ByteSink.zigzag(delta));
        }
        return deltas + deltas / 16 < plain;
    }

    private int joinRuns(int count) {
        int run = 0;
        int start = 0;
        for (int i = 1; i < count; i++) {
            if (numbers[i] != numbers[run]) {
                lengths[run] = i - start;
                start = i;
                numbers[++run] = numbers[i];
            }
        }
        lengths[run] = count - start;
        return run + 1;
    }

    /** Whether most numbers would take three bytes or more, as the bits of floats do. */
    private boolean isWide(int size) {
        int balance = 0;
        for (int i = 0, step = 1 + size / SAMPLE; i < size; i += step) {
            balance += bits(numbers[i]) > 14 ? 1 : -1;
        }
        return balance > 0;
    }

    private void writePlane(int shift, int size, ByteSink out) {
        int start = out.claim(size);
        byte[] bytes = out.array();
        for (int i = 0; i < size; i++) {
            bytes[start + i] = (byte) (numbers[i] >>> shift);
        }
        if (size >= MIN_NOISE && isNoise(bytes, start, size)) {
            out.markNoise(start);
        } else {
            out.endSection();
        }
    }

    /** Deflate is at its slowest on random bytes, and gains nothing. Two of those are equal one time in 256. */
    private static boolean isNoise(byte[] bytes, int start, int size) {
        int[] seen = new int[256];
        int taken = 0;
        int equalPairs = 0;
        for (int i = 0, step = 1 + size / SAMPLE; i < size; i += step, taken++) {
            equalPairs += seen[bytes[start + i] & 0xFF]++;
        }
        return equalPairs < taken * (taken - 1) / 2 / 170;
    }

    private static int bits(long value) {
        return Long.SIZE - Long.numberOfLeadingZeros(value);
    }
}
