package io.github.retick.keyframe;

/**
 * A blend between two values of a channel. The static methods are the built-in blends, for use in a game's own or by
 * themselves; their {@code t} runs from 0, which gives {@code from}, to 1. Any thread may call them.
 *
 * <p>A game's blend must be a pure function: it runs on whichever thread samples.
 */
@FunctionalInterface
public interface Lerp {
    /**
     * Writes the value a fraction {@code t} of the way between two keys. It is not called at a key, or across a
     * teleport. The arrays are distinct copies, as long as the channel is wide, and must not be kept. {@code out}
     * starts as a copy of {@code from}.
     */
    void blend(float[] from, float[] to, float t, float[] out);

    /** Blends along a straight line. */
    static float linear(float from, float to, float t) {
        return t == 1 ? to : Curves.linear(from, to, t);
    }

    /**
     * Blends angles the short way. Angles within 180 of each other blend as plain numbers, and so keep their count of
     * turns. Between others the result is from 0 to 360, or from -180 to 180 if either is negative.
     */
    static float degrees(float from, float to, float t) {
        return Curves.angle(from, to, t, 360);
    }

    /** Blends as {@link #degrees} does, with a turn of 2π. */
    static float radians(float from, float to, float t) {
        return Curves.angle(from, to, t, 2 * Math.PI);
    }

    /** Follows the Catmull-Rom curve through four evenly spaced values, between the middle two. */
    static float smooth(float before, float from, float to, float after, float t) {
        return Curves.smooth(before, from, to, after, 1, 1, t);
    }

    /**
     * Blends rotations, given as x, y, z, w, the short way. The result has unit length and is within 0.1° of true
     * slerp. {@code out} may be one of the other arrays.
     *
     * @throws IllegalArgumentException if an array does not hold four values, a quaternion is zero or not finite, or
     *     {@code t} is not from 0 to 1
     */
    static void quaternion(float[] from, float[] to, float t, float[] out) {
        Quaternions.blendChecked(from, to, t, out);
    }
}
