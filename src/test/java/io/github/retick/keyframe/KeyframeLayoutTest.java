package io.github.retick.keyframe;

import static io.github.retick.keyframe.Expect.badArgument;
import static io.github.retick.keyframe.Expect.badState;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import org.junit.jupiter.api.Test;

class KeyframeLayoutTest {
    private final KeyframeLayout.Builder builder =
            KeyframeLayout.builder().linear("position", 3).quaternion("rotation");

    @Test
    void channelsLieOneAfterAnother() {
        KeyframeLayout layout = builder.degrees("aim").build();
        assertEquals(8, layout.width());
        assertEquals(3, layout.channel("rotation").offset());
        assertEquals("[position: linear 3, rotation: quaternion 4, aim: degrees 1]", layout.toString());
        badArgument("unknown channel \"pos\"; the layout has: position, rotation, aim", () -> layout.channel("pos"));
    }

    @Test
    void aBadChannelChangesNothing() {
        KeyframeLayout before = builder.build();
        badArgument("already a channel", () -> builder.stepped("position", 1));
        badArgument("blank", () -> builder.radians(" "));
        badArgument("control", () -> builder.radians("a\nb"));
        badArgument("width 0", () -> builder.smooth("camera", 0));
        badArgument("at most 65536", () -> builder.smooth("camera", 65_530));
        assertEquals(before, builder.build());
        assertEquals(65_536, builder.smooth("camera", 65_529).build().width());
        assertEquals(7, before.width());
        badState("at least one channel", KeyframeLayout.builder()::build);
    }

    @Test
    void layoutsAreEqualIfTheyBlendAlike() {
        KeyframeLayout x = KeyframeLayout.builder().linear("x", 1).build();
        assertEquals(Game.X, x);
        assertEquals(Game.X.hashCode(), x.hashCode());
        assertNotEquals(x.hashCode(), builder.build().hashCode());
        assertNotEquals(x, KeyframeLayout.builder().linear("y", 1).build());
        assertNotEquals(x, KeyframeLayout.builder().linear("x", 2).build());
        assertNotEquals(x, KeyframeLayout.builder().smooth("x", 1).build());
        assertNotEquals(x.channel("x"), builder.linear("x", 1).build().channel("x"));
        assertNotEquals(
                KeyframeLayout.builder()
                        .custom("x", 1, (from, to, t, out) -> out[0] = from[0])
                        .build(),
                KeyframeLayout.builder()
                        .custom("x", 1, (from, to, t, out) -> out[0] = to[0])
                        .build());
    }
}
