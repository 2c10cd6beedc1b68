package io.github.retick.keyframe;

import java.util.Arrays;

/**
 * Slerp without trigonometry. A key's weight, sin(tθ) / sin θ, is a power series in the gap 1 - cos θ, whose first
 * coefficient is t and whose i-th is the one before times (i² - t²) / (i (2i + 1)). Five terms are used, the last
 * enlarged to stand for the rest.
 */
final class Quaternions {
    /** A squared length this close to 1 is left alone, so that normalizing twice changes no bit. */
    static final float UNIT_TOLERANCE = 1e-6f;

    private static final float REST = 1.75f;

    private Quaternions() {}

    static float term1(float t) {
        return t * (1 - t * t) * (1f / 3);
    }

    static float term2(float t) {
        return term1(t) * (4 - t * t) * (1f / 10);
    }

    static float term3(float t) {
        return term2(t) * (9 - t * t) * (1f / 21);
    }

    static float term4(float t) {
        return term3(t) * (16 - t * t) * (REST / 36);
    }

    /** What brings a blend with these weights to unit length: one step of Newton's method, as it is nearly there. */
    static float unitScale(float fromWeight, float toWeight, float gap) {
        float sum = fromWeight + toWeight;
        return 1.5f - 0.5f * sum * sum + fromWeight * toWeight * gap;
    }

    /** A number with the sign of a dot product, found without a branch. It is rounded and nudged, so never zero. */
    static float side(float dot) {
        return (dot + 2) - 2 + 1e-9f;
    }

    /** Blends the unit quaternions at two places of {@code keys}. */
    static void blend(float[] keys, int from, int to, float t, float[] out, int at) {
        float dot = 0;
        boolean same = true;
        for (int i = 0; i < 4; i++) {
            dot += keys[from + i] * keys[to + i];
            same &= keys[from + i] == keys[to + i];
        }
        if (same) {
            System.arraycopy(keys, from, out, at, 4);
            return;
        }
        float gap = 1 - Math.abs(dot);
        float fromWeight = weight(1 - t, gap);
        float toWeight = weight(t, gap);
        float scale = unitScale(fromWeight, toWeight, gap);
        fromWeight *= scale;
        toWeight *= side(dot) < 0 ? -scale : scale;
        for (int i = 0; i < 4; i++) {
            out[at + i] = keys[from + i] * fromWeight + keys[to + i] * toWeight;
        }
    }

    static void blendChecked(float[] from, float[] to, float t, float[] out) {
        if (from.length != 4 || to.length != 4 || out.length != 4) {
            throw new IllegalArgumentException("a quaternion is 4 values, x, y, z, w, but the arrays hold "
                    + from.length + ", " + to.length + " and " + out.length);
        }
        if (!(t >= 0 && t <= 1)) {
            throw new IllegalArgumentException("t must be from 0 to 1, but is " + t);
        }
        float[] keys = Arrays.copyOf(from, 8);
        System.arraycopy(to, 0, keys, 4, 4);
        if (!normalize(keys, 0) || !normalize(keys, 4)) {
            throw new IllegalArgumentException("a quaternion must be finite and not zero, but these are "
                    + Arrays.toString(from) + " and " + Arrays.toString(to));
        }
        blend(keys, 0, 4, t, out, 0);
    }

    /** Scales to unit length, or returns false if the quaternion is zero or not finite. */
    static boolean normalize(float[] values, int at) {
        double squared = 0;
        for (int i = at; i < at + 4; i++) {
            squared += (double) values[i] * values[i];
        }
        if (squared == 0 || !Double.isFinite(squared)) {
            return false;
        }
        if (Math.abs(squared - 1) > UNIT_TOLERANCE) {
            double length = Math.sqrt(squared);
            for (int i = at; i < at + 4; i++) {
                values[i] = (float) (values[i] / length);
            }
        }
        return true;
    }

    private static float weight(float t, float gap) {
        return t + gap * (term1(t) + gap * (term2(t) + gap * (term3(t) + gap * term4(t))));
    }
}
