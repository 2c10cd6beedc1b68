package io.github.retick.keyframe;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.function.Executable;

/** Assertions, and exact rotation arithmetic to compare with. */
final class Expect {
    private Expect() {}

    static void badArgument(String words, Executable call) {
        fails(IllegalArgumentException.class, words, call);
    }

    static void badState(String words, Executable call) {
        fails(IllegalStateException.class, words, call);
    }

    static float[] sample(Track track, double tick) {
        float[] out = new float[track.layout().width()];
        track.sample(tick, out);
        return out;
    }

    static void assertUnit(float[] q, int at) {
        assertEquals(1, Math.sqrt(dot(q, at, q, at)), 2e-6);
    }

    /** The rotation from one quaternion to another, whatever their signs and lengths. */
    static double degreesApart(float[] a, int atA, float[] b, int atB) {
        double cos = Math.abs(dot(a, atA, b, atB)) / Math.sqrt(dot(a, atA, a, atA) * dot(b, atB, b, atB));
        return Math.toDegrees(2 * Math.acos(Math.min(1, cos)));
    }

    static float[] slerp(float[] a, float[] b, double t) {
        double dot = dot(a, 0, b, 0);
        double angle = Math.acos(Math.min(1, Math.abs(dot)));
        double from = angle < 1e-6 ? 1 - t : Math.sin((1 - t) * angle) / Math.sin(angle);
        double to = angle < 1e-6 ? t : Math.sin(t * angle) / Math.sin(angle);
        float[] out = new float[4];
        for (int i = 0; i < 4; i++) {
            out[i] = (float) (a[i] * from + b[i] * (dot < 0 ? -to : to));
        }
        return out;
    }

    /** The rotation {@code q}, and then a turn about an axis of its own. */
    static float[] turned(float[] q, double degrees, double x, double y, double z) {
        double s = Math.sin(Math.toRadians(degrees) / 2) / Math.sqrt(x * x + y * y + z * z);
        double c = Math.cos(Math.toRadians(degrees) / 2);
        return new float[] {
            (float) (q[0] * c + s * (q[3] * x + q[1] * z - q[2] * y)),
            (float) (q[1] * c + s * (q[3] * y + q[2] * x - q[0] * z)),
            (float) (q[2] * c + s * (q[3] * z + q[0] * y - q[1] * x)),
            (float) (q[3] * c - s * (q[0] * x + q[1] * y + q[2] * z))
        };
    }

    private static double dot(float[] a, int atA, float[] b, int atB) {
        double dot = 0;
        for (int i = 0; i < 4; i++) {
            dot += (double) a[atA + i] * b[atB + i];
        }
        return dot;
    }

    private static void fails(Class<? extends Throwable> type, String words, Executable call) {
        String message = String.valueOf(assertThrows(type, call).getMessage());
        assertTrue(message.contains(words), message);
    }
}
