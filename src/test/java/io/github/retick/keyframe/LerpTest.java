package io.github.retick.keyframe;

import static io.github.retick.keyframe.Expect.badArgument;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class LerpTest {
    private static final float[] TILT = {0.6f, 0, 0, 0.8f};

    @Test
    void aLineIsExactAtItsEndsAndNeverOverflows() {
        assertEquals(2.5f, Lerp.linear(2, 4, 0.25f));
        assertEquals(1e-9f, Lerp.linear(1e9f, 1e-9f, 1));
        assertEquals(0.1f, Lerp.linear(0.1f, 0.1f, 0.37f));
        assertEquals(Float.MAX_VALUE / 2, Lerp.linear(-Float.MAX_VALUE, Float.MAX_VALUE, 0.75f), 1e32f);
    }

    @Test
    void anglesGoTheShortWay() {
        assertEquals(0, Lerp.degrees(350, 10, 0.5f));
        assertEquals(0, Lerp.degrees(-10, 730, 0.5f));
        assertEquals(355, Lerp.degrees(350, 10, 0.25f));
        assertEquals(5, Lerp.degrees(10, 350, 0.25f));
        assertEquals(355, Lerp.degrees(0, 350, 0.5f));
        assertEquals(355, Lerp.degrees(350, 0, 0.5f));
        assertEquals(-175, Lerp.degrees(170, -170, 0.75f));
        assertEquals(-175, Lerp.degrees(-170, 170, 0.25f));
        assertEquals(0.05, Lerp.radians((float) (2 * Math.PI - 0.1), 0.1f, 0.75f), 1e-6);
    }

    @Test
    void anglesKeepTheirTurnsWhereTheyCan() {
        assertEquals(720, Lerp.degrees(710, 730, 0.5f));
        assertEquals(810, Lerp.degrees(720, 900, 0.5f));
        assertEquals(730, Lerp.degrees(-10, 730, 1));
        assertEquals(730, Lerp.degrees(730, -10, 0));
    }

    @Test
    void theSmoothCurveIsCatmullRom() {
        assertEquals((-1 + 9 * 2 + 9 * 7 - 3) / 16f, Lerp.smooth(1, 2, 7, 3, 0.5f));
        assertEquals(2, Lerp.smooth(1, 2, 7, 3, 0));
        assertEquals(7, Lerp.smooth(1, 2, 7, 3, 1));
        assertEquals(1.25f * 1.25f, Lerp.smooth(0, 1, 4, 9, 0.25f));
        assertEquals(Float.MAX_VALUE, Lerp.smooth(0, Float.MAX_VALUE, Float.MAX_VALUE, 0, 0.5f));
    }

    @Test
    void equalNegatedAndNearlyEqualRotationsStayPut() {
        float[] out = new float[4];
        Lerp.quaternion(TILT, TILT, 0.3f, out);
        assertArrayEquals(TILT, out);
        for (float[] other : new float[][] {{-0.6f, 0, 0, -0.8f}, {0.6f, 1e-8f, 0, 0.8f}, {3, 0, 0, 4}}) {
            Lerp.quaternion(TILT, other, 0.5f, out);
            assertArrayEquals(TILT, out, 1e-6f);
        }
    }

    @Test
    void badRotationsAreRefused() {
        float[] out = new float[4];
        badArgument("not zero", () -> Lerp.quaternion(new float[4], TILT, 0.5f, out));
        badArgument("finite", () -> Lerp.quaternion(TILT, new float[] {0, 0, 0, Float.NaN}, 0.5f, out));
        badArgument("3, 4 and 4", () -> Lerp.quaternion(new float[3], TILT, 0.5f, out));
        badArgument("4, 3 and 4", () -> Lerp.quaternion(TILT, new float[3], 0.5f, out));
        badArgument("4, 4 and 5", () -> Lerp.quaternion(TILT, TILT, 0.5f, new float[5]));
        badArgument("from 0 to 1", () -> Lerp.quaternion(TILT, TILT, 1.5f, out));
        badArgument("from 0 to 1", () -> Lerp.quaternion(TILT, TILT, -0.5f, out));
        assertArrayEquals(new float[4], out);
    }
}
