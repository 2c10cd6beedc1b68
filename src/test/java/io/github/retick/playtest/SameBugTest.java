package io.github.retick.playtest;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.ChildJvm;
import io.github.retick.command.ICommand;
import io.github.retick.replay.Recorder;
import io.github.retick.replay.Recording;
import io.github.retick.replay.RecordingInfo;
import io.github.retick.replay.Replayer;
import io.github.retick.sim.Simulation;
import io.github.retick.state.Restorable;
import io.github.retick.state.StateReader;
import io.github.retick.state.StateWriter;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** Each game has two bugs that look alike. The player's needs the door open, and the other is that it is shut. */
class SameBugTest {
    private static final RecordingInfo INFO = RecordingInfo.of("house", "1", 60, 0);

    private enum Move implements ICommand<House> {
        OPEN,
        ENTER,
        WAIT;

        @Override
        public void execute(House house) {
            house.open |= this == OPEN;
            house.entered |= this == ENTER;
        }
    }

    private static final class House implements Simulation<House>, Restorable {
        private final Consumer<House> rules;
        boolean open;
        boolean entered;
        String key;
        String lamp;

        House(Consumer<House> rules) {
            this.rules = rules;
        }

        @Override
        public House target(int player) {
            return this;
        }

        @Override
        public void step(long tick) {
            rules.accept(this);
        }

        @Override
        public void save(StateWriter out) {
            out.writeBoolean("open", open);
            out.writeBoolean("entered", entered);
        }

        @Override
        public void load(StateReader in) {
            open = in.readBoolean();
            entered = in.readBoolean();
        }
    }

    private static Supplier<House> onEntering(Consumer<House> bugs) {
        return () -> new House(house -> {
            if (house.entered) {
                bugs.accept(house);
            }
        });
    }

    /** Played in a house that has no bugs, so that this JVM has seen none of them yet, as with a player's file. */
    private static Recording<House> visit(int ticks) {
        Recorder<House> recorder = Recorder.start(new House(house -> {}), INFO);
        for (int tick = 0; tick <= ticks; tick++) {
            recorder.execute(tick == ticks / 3 ? Move.OPEN : tick == ticks ? Move.ENTER : Move.WAIT);
            recorder.step();
        }
        return recorder.stop();
    }

    /** Returns the ticks that the result has before its crash. */
    private static long assertShrinksToThePlayersBug(Supplier<House> game, int ticks) {
        Recording<House> small = Playtest.of(game).shrink(visit(ticks), 10_000_000);
        House house = game.get();
        assertThrows(Throwable.class, Replayer.open(small, house)::playToFailure);
        assertTrue(house.open && house.entered);
        return small.length();
    }

    /** As HotSpot throws it from a hot method. */
    private static NullPointerException withoutTrace() {
        NullPointerException thrown = new NullPointerException();
        thrown.setStackTrace(new StackTraceElement[0]);
        return thrown;
    }

    @Test
    void twoAssertionsAreTwoBugsThoughTheyThrowFromOneHelper() {
        Supplier<House> game = onEntering(house -> {
            assertTrue(house.open);
            assertTrue(house.lamp != null);
        });
        assertEquals(0, assertShrinksToThePlayersBug(game, 100));
    }

    @Test
    void twoNullsOnOneLineAreTwoBugs() {
        Supplier<House> game = onEntering(house -> house.lamp = house.open ? house.lamp.trim() : house.key.trim());
        assertEquals(0, assertShrinksToThePlayersBug(game, 100));
    }

    private static int climb(int stair) {
        return climb(stair + 1) + 1;
    }

    private static int knock(int times) {
        return knock(times + 1) + 1;
    }

    @Test
    void twoEndlessRecursionsAreTwoBugs() {
        Supplier<House> game = onEntering(house -> house.lamp = "" + (house.open ? climb(0) : knock(0)));
        assertEquals(0, assertShrinksToThePlayersBug(game, 100));
    }

    private static final class Light extends RuntimeException {
        private static final long serialVersionUID = 1;

        Light(String message) {
            super(message, null, false, false);
        }
    }

    @Test
    void exceptionsThatTheGameMakesWithoutATraceAreToldApartByTheirWords() {
        int[] thrown = {0};
        Supplier<House> game = onEntering(house -> {
            throw new Light((house.open ? "dark " : "shut ") + thrown[0]++);
        });
        assertEquals(0, assertShrinksToThePlayersBug(game, 100));
    }

    @Test
    void onceTracesAreGoneTheLastProvenTryIsTheResult() {
        int[] thrown = {0};
        Supplier<House> game = onEntering(house -> {
            throw !house.open || ++thrown[0] > 2 ? withoutTrace() : new NullPointerException();
        });
        long length = assertShrinksToThePlayersBug(game, 100);
        assertTrue(length > 0 && length < 100, length + " ticks");
    }

    @Test
    void aCrashThatHasNoTraceToBeginWithIsRefused() {
        Playtest<House, House> test = Playtest.of(onEntering(house -> {
            throw new IllegalArgumentException("wrapped", withoutTrace());
        }));
        String message = assertThrows(IllegalStateException.class, () -> test.shrink(visit(10), 1000))
                .getMessage();
        assertTrue(message.contains("-XX:-OmitStackTraceInFastThrow"), message);
    }

    @Test
    void exploreDoesNotTakeAKnownBugWithoutItsTraceForANewOne() {
        Playtest<House, House> test = Playtest.of(onEntering(house -> {
                    throw withoutTrace();
                }))
                .moves((house, random) -> Move.values()[random.nextInt(3)])
                .cell(house -> house.open);
        assertTrue(test.explore(INFO, 1000).orElseThrow().failure().isPresent());

        test.untilThrown(thrown -> !String.valueOf(thrown.getMessage()).contains("key"));
        String message = assertThrows(IllegalStateException.class, () -> test.explore(INFO, 1000))
                .getMessage();
        assertTrue(message.contains("-XX:-OmitStackTraceInFastThrow"), message);
    }

    /** {@code -Xbatch} makes the compiler's timing the same on every run. */
    @Test
    void aHotMethodKeepsItsTracesUnderTheJvmsOwnFlags() throws Exception {
        assertEquals(
                "",
                ChildJvm.run(
                        ChildJvm.OWN_HOME,
                        Path.of("."),
                        "-Xbatch",
                        "-cp",
                        ChildJvm.CLASS_PATH,
                        getClass().getName()));
    }

    public static void main(String[] args) {
        Supplier<House> game = () -> new House(house -> {
            house.key = house.entered && !house.open ? null : "key";
            house.lamp = house.entered ? null : "lamp";
            house.key = house.key.trim();
            house.lamp = house.lamp.trim();
        });
        assertEquals(0, assertShrinksToThePlayersBug(game, 60_000));
        assertEquals(0, assertShrinksToThePlayersBug(game, 60_000));
    }
}
