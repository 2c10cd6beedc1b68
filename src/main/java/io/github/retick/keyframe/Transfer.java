package io.github.retick.keyframe;

/**
 * Moves a run of entities between the game and a frame's columns: the hottest loops of a recorder. The first eight
 * columns are written out, because setting up an inner loop so short costs more than the copying. This way the JIT
 * checks each column once, and passes the values to an inlined accessor in registers.
 */
final class Transfer {
    private Transfer() {}

    static <E> void read(
            KeyframeAccessor<E> accessor, E[] entities, int from, int to, float[] values, float[][] columns) {
        int width = values.length;
        float[] c0 = columns[0];
        float[] c1 = columns[Math.min(1, width - 1)];
        float[] c2 = columns[Math.min(2, width - 1)];
        float[] c3 = columns[Math.min(3, width - 1)];
        float[] c4 = columns[Math.min(4, width - 1)];
        float[] c5 = columns[Math.min(5, width - 1)];
        float[] c6 = columns[Math.min(6, width - 1)];
        float[] c7 = columns[Math.min(7, width - 1)];
        for (int slot = from; slot < to; slot++) {
            accessor.read(entities[slot], values);
            c0[slot] = values[0];
            if (width > 1) {
                c1[slot] = values[1];
            }
            if (width > 2) {
                c2[slot] = values[2];
            }
            if (width > 3) {
                c3[slot] = values[3];
            }
            if (width > 4) {
                c4[slot] = values[4];
            }
            if (width > 5) {
                c5[slot] = values[5];
            }
            if (width > 6) {
                c6[slot] = values[6];
            }
            if (width > 7) {
                c7[slot] = values[7];
            }
            for (int i = 8; i < width; i++) {
                columns[i][slot] = values[i];
            }
        }
    }

    static <E> void write(
            KeyframeAccessor<E> accessor, E[] entities, int from, int to, float[] values, float[][] columns) {
        int width = values.length;
        float[] c0 = columns[0];
        float[] c1 = columns[Math.min(1, width - 1)];
        float[] c2 = columns[Math.min(2, width - 1)];
        float[] c3 = columns[Math.min(3, width - 1)];
        float[] c4 = columns[Math.min(4, width - 1)];
        float[] c5 = columns[Math.min(5, width - 1)];
        float[] c6 = columns[Math.min(6, width - 1)];
        float[] c7 = columns[Math.min(7, width - 1)];
        for (int slot = from; slot < to; slot++) {
            values[0] = c0[slot];
            if (width > 1) {
                values[1] = c1[slot];
            }
            if (width > 2) {
                values[2] = c2[slot];
            }
            if (width > 3) {
                values[3] = c3[slot];
            }
            if (width > 4) {
                values[4] = c4[slot];
            }
            if (width > 5) {
                values[5] = c5[slot];
            }
            if (width > 6) {
                values[6] = c6[slot];
            }
            if (width > 7) {
                values[7] = c7[slot];
            }
            for (int i = 8; i < width; i++) {
                values[i] = columns[i][slot];
            }
            accessor.write(entities[slot], values);
        }
    }
}
