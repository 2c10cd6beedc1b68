package io.github.retick.format.internal;

/** Reads what a {@link ColumnWriter} wrote. */
public final class ColumnReader {
    private long[] numbers = new long[0];
    private int[] lengths = new int[0];

    /** Fills {@code cells[first]}, and every {@code stride}-th after it: {@code count} in all. */
    public void read(ByteSource in, long[] cells, int first, int stride, int count) throws BadInput {
        if (numbers.length < count) {
            numbers = new long[count];
            lengths = new int[count];
        }
        int layout = (int) in.unsigned(0, ((Long.BYTES + 1) << ColumnWriter.WIDTH_SHIFT) - 1, "a column's layout");
        boolean inRuns = (layout & ColumnWriter.RUNS) != 0;
        int size = inRuns ? readLengths(in, count) : count;
        readNumbers(in, layout >> ColumnWriter.WIDTH_SHIFT, size);
        long mask = (layout & ColumnWriter.DELTAS) == 0 ? 0 : -1;
        long value = 0;
        for (int i = 0, at = first; i < size; i++) {
            long number = ByteSource.unzigzag(numbers[i]);
            for (int left = inRuns ? lengths[i] : 1; left > 0; left--, at += stride) {
                value = (value & mask) + number;
                cells[at] = value;
            }
        }
    }

    private int readLengths(ByteSource in, int count) throws BadInput {
        int runs = (int) in.unsigned(1, count, "the number of runs");
        int left = count;
        for (int i = 0; i < runs; i++) {
            lengths[i] = (int) in.unsigned(i == runs - 1 ? Math.max(left, 1) : 1, left, "the length of a run");
            left -= lengths[i];
        }
        return runs;
    }

    private void readNumbers(ByteSource in, int width, int size) throws BadInput {
        for (int i = 0; i < size; i++) {
            numbers[i] = width == 0 ? in.unsigned() : 0;
        }
        byte[] bytes = in.array();
        for (int shift = 0; shift < 8 * width; shift += 8) {
            int start = in.take(size);
            for (int i = 0; i < size; i++) {
                numbers[i] |= (bytes[start + i] & 0xFFL) << shift;
            }
        }
    }
}
