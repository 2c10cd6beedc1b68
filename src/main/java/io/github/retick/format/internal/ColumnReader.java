package io.github.retick.format.internal;

import java.util.Arrays;

/** Reads what a {@link ColumnWriter} wrote. Each step is a loop of its own, which the JIT can vectorize. */
public final class ColumnReader {
    private long[] numbers = new long[0];
    private int[] starts = new int[0];

    /** Fills the first {@code count} of the cells. */
    public void read(ByteReader in, long[] cells, int count) throws BadInput {
        int layout = (int) in.unsigned(0, ((Long.BYTES + 1) << ColumnWriter.WIDTH_SHIFT) - 1, "a column's layout");
        int width = layout >> ColumnWriter.WIDTH_SHIFT;
        boolean deltas = (layout & ColumnWriter.DELTAS) != 0;
        if ((layout & ColumnWriter.RUNS) != 0) {
            readRuns(in, width, deltas, cells, count);
            return;
        }
        readNumbers(in, width, cells, count);
        if (deltas) {
            addUp(cells, count);
        }
    }

    /** Says whether the first {@code count} cells are all from {@code min}, at most 0, to {@code max}, at least 0. */
    public static boolean isWithin(long[] cells, int count, long min, long max) {
        long signs = 0;
        for (int i = 0; min != Long.MIN_VALUE && i < count; i++) {
            signs |= (cells[i] - min) | (max - cells[i]);
        }
        return signs >= 0;
    }

    private void readRuns(ByteReader in, int width, boolean deltas, long[] cells, int count) throws BadInput {
        int runs = (int) in.unsigned(1, count, "the number of runs");
        if (numbers.length < runs) {
            numbers = new long[runs + runs / 8];
            starts = new int[numbers.length];
        }
        for (int i = 0, left = count; i < runs; i++) {
            starts[i] = count - left;
            left -= (int) in.unsigned(i == runs - 1 ? Math.max(left, 1) : 1, left, "the length of a run");
        }
        readNumbers(in, width, numbers, runs);
        if (runs == 1 && !deltas) {
            Arrays.fill(cells, 0, count, numbers[0]);
            return;
        }
        // Marking the changes and adding them up spares a mispredicted branch for each run.
        Arrays.fill(cells, 0, count, 0);
        cells[0] = numbers[0];
        for (int i = 1; i < runs; i++) {
            cells[starts[i]] = numbers[i] - numbers[i - 1];
        }
        long number = 0;
        long sum = 0;
        for (int i = 0; i < count; i++) {
            number += cells[i];
            sum += number;
            cells[i] = deltas ? sum : number;
        }
    }

    private static void readNumbers(ByteReader in, int width, long[] into, int count) throws BadInput {
        if (width == 0) {
            in.signed(into, count);
            return;
        }
        byte[] bytes = in.array();
        int start = in.take(width * count);
        if (width == Integer.BYTES) {
            for (int i = 0, at = start; i < count; i++, at++) {
                int number = (bytes[at] & 0xFF)
                        | ((bytes[at + count] & 0xFF) << 8)
                        | ((bytes[at + 2 * count] & 0xFF) << 16)
                        | (bytes[at + 3 * count] << 24);
                into[i] = ByteReader.unzigzag(Integer.toUnsignedLong(number));
            }
            return;
        }
        Arrays.fill(into, 0, count, 0);
        for (int plane = 0; plane < width; plane++, start += count) {
            for (int i = 0; i < count; i++) {
                into[i] |= (bytes[start + i] & 0xFFL) << (8 * plane);
            }
        }
        for (int i = 0; i < count; i++) {
            into[i] = ByteReader.unzigzag(into[i]);
        }
    }

    private static void addUp(long[] cells, int count) {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            sum += cells[i];
            cells[i] = sum;
        }
    }
}
