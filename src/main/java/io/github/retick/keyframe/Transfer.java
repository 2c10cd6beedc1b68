package io.github.retick.keyframe;

/**
 * Moves a run of entities between the game and a frame's columns: the hottest loops of a recorder. The first eight
 * columns are written out, because setting up an inner loop so short costs more than the copying. This way the JIT
 * checks each column once, and passes the values to an inlined accessor in registers.
 */
final class Transfer {
    private static final int UNSET_BITS = 0x7fc5e7a1;

    /** What an accessor finds in each value before it reads: a NaN that no arithmetic makes. */
    static final float UNSET = Float.intBitsToFloat(UNSET_BITS);

    private Transfer() {}

    static boolean isUnset(float value) {
        return Float.floatToRawIntBits(value) == UNSET_BITS;
    }

    /**
     * Marks each value as {@link #UNSET} once it has been taken, so that it cannot pass for the next entity's. All are
     * taken and marked before any is stored, which lets the JIT drop the accessor's own stores. A column that the layout
     * lacks stands for its last one, so they are stored from the last to the first.
     */
    static <E> void read(
            KeyframeAccessor<E> accessor, E[] entities, int from, int to, float[] values, float[][] columns) {
        if (values.length <= 4) {
            readNarrow(accessor, entities, from, to, values, columns);
        } else {
            readWide(accessor, entities, from, to, values, columns);
        }
    }

    private static <E> void readNarrow(
            KeyframeAccessor<E> accessor, E[] entities, int from, int to, float[] values, float[][] columns) {
        int width = values.length;
        float[] c0 = columns[0];
        float[] c1 = columns[Math.min(1, width - 1)];
        float[] c2 = columns[Math.min(2, width - 1)];
        float[] c3 = columns[Math.min(3, width - 1)];
        for (int slot = from; slot < to; slot++) {
            accessor.read(entities[slot], values);
            float v0 = values[0];
            float v1 = width > 1 ? values[1] : 0;
            float v2 = width > 2 ? values[2] : 0;
            float v3 = width > 3 ? values[3] : 0;
            values[0] = UNSET;
            if (width > 1) {
                values[1] = UNSET;
            }
            if (width > 2) {
                values[2] = UNSET;
            }
            if (width > 3) {
                values[3] = UNSET;
            }
            c3[slot] = v3;
            c2[slot] = v2;
            c1[slot] = v1;
            c0[slot] = v0;
        }
    }

    private static <E> void readWide(
            KeyframeAccessor<E> accessor, E[] entities, int from, int to, float[] values, float[][] columns) {
        int width = values.length;
        float[] c0 = columns[0];
        float[] c1 = columns[1];
        float[] c2 = columns[2];
        float[] c3 = columns[3];
        float[] c4 = columns[4];
        float[] c5 = columns[Math.min(5, width - 1)];
        float[] c6 = columns[Math.min(6, width - 1)];
        float[] c7 = columns[Math.min(7, width - 1)];
        for (int slot = from; slot < to; slot++) {
            accessor.read(entities[slot], values);
            float v0 = values[0];
            float v1 = values[1];
            float v2 = values[2];
            float v3 = values[3];
            float v4 = values[4];
            float v5 = width > 5 ? values[5] : 0;
            float v6 = width > 6 ? values[6] : 0;
            float v7 = width > 7 ? values[7] : 0;
            values[0] = UNSET;
            values[1] = UNSET;
            values[2] = UNSET;
            values[3] = UNSET;
            values[4] = UNSET;
            if (width > 5) {
                values[5] = UNSET;
            }
            if (width > 6) {
                values[6] = UNSET;
            }
            if (width > 7) {
                values[7] = UNSET;
            }
            c7[slot] = v7;
            c6[slot] = v6;
            c5[slot] = v5;
            c4[slot] = v4;
            c3[slot] = v3;
            c2[slot] = v2;
            c1[slot] = v1;
            c0[slot] = v0;
            for (int i = 8; i < width; i++) {
                columns[i][slot] = values[i];
                values[i] = UNSET;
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
