package io.github.retick.replay;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A view that blends the previous state into the present one, and resets on a jump. */
class BlendTest {
    private final Rider world = new Rider();
    private long previous;
    private long present;

    @ParameterizedTest
    @ValueSource(doubles = {0.3, 2.5, -0.3, -1, -2.5})
    void itMovesTheSameWayOnEveryFrame(double speed) {
        Replayer<Rider> replayer = Replayer.open(Rider.recordOnes(1200), world);
        replayer.addListener(new TickListener() {
            @Override
            public void onTick(long tick, TickCause cause) {
                previous = present;
                present = world.x;
            }

            @Override
            public void onJump(long tick) {
                present = world.x;
                previous = present;
            }
        });
        replayer.seek(600);
        replayer.step();
        replayer.setSpeed(speed);
        for (int frame = 1; frame <= 300; frame++) {
            replayer.update(Rider.SECOND / 100);
            assertEquals(600 + frame * 0.6 * speed, previous + (present - previous) * replayer.alpha(), 1e-6);
        }
    }
}
