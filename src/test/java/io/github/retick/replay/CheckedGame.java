package io.github.retick.replay;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.retick.sim.Simulation;
import io.github.retick.state.Capture;
import io.github.retick.state.Restorable;
import io.github.retick.state.StateReader;
import io.github.retick.state.StateWriter;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** A sound game for the check of determinism, which each test breaks in its own way. */
abstract class CheckedGame implements Simulation<CheckedGame> {
    long score;

    /** It differs after a load, and does no harm. */
    private transient int frames;

    private transient Restorable state = Capture.of(this);

    abstract void play(long tick);

    @Override
    public CheckedGame target(int player) {
        return this;
    }

    @Override
    public void step(long tick) {
        frames++;
        play(tick);
    }

    @Override
    public Restorable state() {
        return state;
    }

    CheckedGame hinted(UnaryOperator<Capture.Builder> hints) {
        state = hints.apply(Capture.builder(this)).build();
        return this;
    }

    /** Saves only the score. */
    CheckedGame savedByHand() {
        state = new Restorable() {
            @Override
            public void save(StateWriter out) {
                out.writeLong("score", score);
            }

            @Override
            public void load(StateReader in) {
                score = in.readLong();
            }
        };
        return this;
    }

    static Recording<CheckedGame> record(Supplier<CheckedGame> game, int ticks) {
        Recorder<CheckedGame> recorder = Recorder.start(game.get(), Rider.INFO);
        Rider.idle(recorder, ticks);
        return recorder.stop();
    }

    static String report(Supplier<CheckedGame> game, int ticks) {
        return report(record(game, ticks), game);
    }

    static String report(Recording<CheckedGame> recording, Supplier<CheckedGame> game) {
        return assertThrows(DesyncException.class, () -> Determinism.check(recording, game))
                .getMessage();
    }

    static void assertOmits(String report, String... words) {
        for (String word : words) {
            assertFalse(report.contains(word), word + " in: " + report);
        }
    }
}
