package io.github.retick.replay;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.sim.Simulation;
import io.github.retick.state.Capture;
import io.github.retick.state.Restorable;
import io.github.retick.state.StateReader;
import io.github.retick.state.StateWriter;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class OneObjectGameTest {
    private static final RecordingInfo INFO = RecordingInfo.of("cart", 60);

    private static long laps;

    static class Cart {
        long x;
        long speed = 1;
        Thread engine;
        transient long boost;

        void roll() {
            x += speed;
        }
    }

    private static <T extends Cart> Recorder<T> ride(Simulation<T> game) {
        Recorder<T> recorder = Recorder.start(game, INFO);
        while (recorder.tick() < 200) {
            if (recorder.tick() == 100) {
                recorder.execute(3, cart -> cart.speed++);
            }
            recorder.step();
        }
        return recorder;
    }

    @Test
    void anObjectAndAStepRewindAndVerify() {
        Cart cart = new Cart();
        Recorder<Cart> recorder = ride(Simulation.of(cart, Cart::roll));
        recorder.rewindTo(150);
        Cart ghost = new Cart();
        assertEquals(
                Verdict.VERIFIED,
                Replayer.open(recorder.stop(), Simulation.of(ghost, Cart::roll)).playToEnd());
        assertEquals(List.of(200L, 200L), List.of(cart.x, ghost.x));
        assertEquals(RecordingInfo.of("cart", "1", 60, 0), recorder.info());
    }

    @Test
    void anotherStepIsADesync() {
        Recording<Cart> recording = ride(Simulation.of(new Cart(), Cart::roll)).stop();
        assertThrows(
                DesyncException.class,
                () -> Replayer.open(recording, Simulation.of(new Cart(), cart -> cart.x++))
                        .playToEnd());
    }

    @Test
    void twoSimulationsOfOneObjectTakeTurns() {
        Cart cart = new Cart();
        Recorder<Cart> recorder = ride(Simulation.of(cart, Cart::roll));
        Replayer.open(recorder.recording(), Simulation.of(cart, Cart::roll)).seek(10);
        recorder.step();
        assertEquals(302, cart.x);
    }

    @Test
    void whatCannotBeCapturedIsRefusedUntilAHintIsGiven() {
        Cart cart = new Cart();
        cart.engine = Thread.currentThread();
        String message = assertThrows(IllegalStateException.class, () -> ride(Simulation.of(cart, Cart::roll)))
                .getMessage();
        assertTrue(message.contains("java.lang.Thread"), message);
        ride(Simulation.of(
                        cart,
                        Cart::roll,
                        Capture.builder(cart).ignore(Thread.class).build()))
                .rewindTo(50);
        assertEquals(50, cart.x);
    }

    @Test
    void aWorldThatSavesItselfIsNotCaptured() {
        class Written extends Cart implements Restorable {
            @Override
            public void save(StateWriter out) {
                out.writeLong("x", x);
                out.writeLong("speed", speed);
            }

            @Override
            public void load(StateReader in) {
                x = in.readLong();
                speed = in.readLong();
            }
        }
        Written cart = new Written();
        cart.engine = Thread.currentThread();
        ride(Simulation.of(cart, Cart::roll)).rewindTo(50);
        assertEquals(50, cart.x);
    }

    @Test
    void theCheckNamesALostFieldAndAStaticOfTheStep() {
        String lost = causeOf(() -> Simulation.of(new Cart(), cart -> cart.x += cart.boost++));
        assertTrue(lost.contains(" boost ") && !lost.contains("world.boost"), lost);
        String shared = causeOf(() -> Simulation.of(new long[1], world -> world[0] += laps++));
        assertTrue(shared.contains("OneObjectGameTest.laps"), shared);
    }

    private static <T> String causeOf(Supplier<Simulation<T>> games) {
        Recorder<T> recorder = Recorder.start(games.get(), INFO);
        recorder.step();
        recorder.step();
        return assertThrows(DesyncException.class, () -> Determinism.check(recorder.stop(), games))
                .getMessage();
    }
}
