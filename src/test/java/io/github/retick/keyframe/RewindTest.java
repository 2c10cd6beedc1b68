package io.github.retick.keyframe;

import static io.github.retick.keyframe.Expect.badArgument;
import static io.github.retick.keyframe.Expect.badState;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.command.Subscription;
import org.junit.jupiter.api.Test;

class RewindTest {
    @Test
    void itStartsFromThePresentAndNotFromTheLastKey() {
        Game game = Game.played(64);
        assertEquals(64, game.rewind.remaining());
        for (int expected = 63; expected > 50; expected--) {
            assertTrue(game.rewind.back(1));
            assertEquals(expected, game.x(), 1e-5);
        }
        assertTrue(game.rewind.isRewinding());
        assertEquals(51, game.rewind.tick());
        assertEquals(51, game.rewind.remaining());
    }

    @Test
    void whenHistoryRunsOutItStaysThereAndSaysSoOnce() {
        Game game = Game.played(18);
        game.listenTo(game.rewind);
        for (int held = 0; held < 30; held++) {
            assertTrue(game.rewind.back(1));
        }
        assertEquals(0, game.x());
        assertEquals(0, game.rewind.remaining());
        game.assertHeard("start", "exhausted");
        game.rewind.back(-0.5);
        game.rewind.back(1);
        game.rewind.commit();
        game.rewind.commit();
        game.rewind.cancel();
        game.assertHeard("exhausted", "end");
        game.rewind.back(1);
        game.assertHeard("start", "exhausted");
    }

    @Test
    void aSingleKeyIsShownAndNeverTheOrigin() {
        Game game = new Game(Game.X, 5, 100);
        game.spawn("hero", 42);
        assertFalse(game.rewind.back(1));
        assertFalse(game.history.rewind("hero").back(1));
        assertEquals(0, game.rewind.remaining());
        game.history.record(7);
        game.pose("hero")[0] = 43;
        game.rewind.back(10);
        assertEquals(42, game.x());
        assertEquals(7, game.rewind.tick());
    }

    @Test
    void resumingLeavesNoHole() {
        Game game = Game.played(60);
        game.rewind.back(3);
        game.rewind.commit();
        game.play(12);
        assertEquals(69, game.x(), 1e-5);
        game.rewind.back(1);
        assertEquals(68, game.x(), 1e-5);
        assertEquals(58, game.sampled("hero", 58), 1e-5);
    }

    @Test
    void aPreviewDestroysNothingUntilItIsCommitted() {
        Game game = Game.played(100);
        game.rewind.seek(50);
        game.rewind.seek(80);
        assertEquals(80, game.x());
        game.rewind.back(-500);
        assertEquals(100, game.x());
        game.rewind.seek(72.9);
        game.rewind.commit();
        assertFalse(game.rewind.isRewinding());
        assertEquals(72, game.history.tick());
        assertEquals(72, game.x());
        assertEquals(72, game.sampled("hero", 80));
    }

    @Test
    void beforeAFatalFallHealthVelocityAndExistenceAreAsTheyWere() {
        Game game = new Game(
                KeyframeLayout.builder()
                        .linear("x", 1)
                        .linear("velocity", 1)
                        .stepped("health", 1)
                        .build(),
                5,
                100);
        game.spawn("hero", -1, 1, 100);
        game.play(14);
        game.poses.put("hero", new float[] {14, -30, 0});
        game.history.forceKey();
        game.record();
        game.history.remove("hero");
        game.play(10);
        game.rewind.seek(12);
        assertEquals(100, game.pose("hero")[2]);
        game.rewind.seek(8);
        game.rewind.commit();
        game.assertHeard("hero appears");
        assertTrue(game.history.contains("hero"));
        assertArrayEquals(new float[] {8, 1, 100}, game.pose("hero"));
    }

    @Test
    void cancellingRestoresEvenWhatWasNotYetRecorded() {
        Game game = Game.played(10);
        game.spawn("old", 0);
        game.play(2);
        game.history.remove("old");
        game.spawn("new", 7);
        game.pose("hero")[0] = Float.NaN;
        game.rewind.back(0.5);
        game.assertHeard("new vanishes", "old appears");
        game.history.forceKey();
        game.rewind.cancel();
        game.assertHeard("old vanishes", "new appears");
        assertEquals(Float.NaN, game.x());
        assertEquals(7, game.pose("new")[0]);
        assertEquals(12, game.history.tick());
    }

    @Test
    void anAllowanceIsSpentOnlyByGoingBackForGood() {
        Game game = Game.played(50);
        game.rewind.back(1);
        game.rewind.commit();
        assertEquals(Rewind.UNLIMITED, game.rewind.allowance());
        game.rewind.setAllowance(1);
        game.rewind.back(10);
        game.rewind.cancel();
        game.rewind.back(0);
        game.rewind.commit();
        assertEquals(1, game.rewind.allowance());
        game.rewind.back(9);
        game.rewind.commit();
        assertFalse(game.rewind.back(10));
        assertEquals(40, game.x());

        game.rewind.setAllowance(1);
        game.rewind.back(1);
        game.rewind.setAllowance(0);
        assertTrue(game.rewind.back(1));
        game.rewind.commit();
        assertEquals(0, game.rewind.allowance());
    }

    @Test
    void listenersMayUseTheControlAndBeRemoved() {
        Game game = Game.played(10);
        Subscription refuse = game.rewind.onStart(game.rewind::cancel);
        Subscription resume = game.rewind.onExhausted(game.rewind::commit);
        Subscription record = game.rewind.onEnd(game::record);
        assertFalse(game.rewind.back(5));
        assertEquals(11, game.history.tick());
        refuse.cancel();
        record.cancel();
        assertFalse(game.rewind.back(50));
        assertEquals(0, game.history.tick());
        resume.cancel();
        game.record();
        assertTrue(game.rewind.back(50));
    }

    @Test
    void ifTheAccessorThrowsTheRewindCanStillBeCancelled() {
        Game game = Game.played(10);
        game.spawn("crate", 0);
        game.play(5);
        Track before = game.history.track("hero");
        game.hook = method -> {
            if (method.equals("write")) {
                throw new IllegalStateException("locked");
            }
        };
        badState("locked", () -> game.rewind.seek(3));
        badState("locked", game.rewind::commit);
        game.hook = method -> {};
        game.rewind.cancel();
        game.assertHeard("crate vanishes", "crate appears");
        assertEquals(before, game.history.track("hero"));
    }

    @Test
    void mistakesAreNamed() {
        Game game = Game.played(10);
        badArgument("ticks must be finite", () -> game.rewind.back(Double.NaN));
        badArgument("tick must be finite", () -> game.rewind.seek(Double.NEGATIVE_INFINITY));
        badArgument("0 or more", () -> game.rewind.setAllowance(-1));
        assertFalse(game.rewind.isRewinding());
        game.rewind.back(1);
        badState("record was called in the middle of a rewind", game::record);
        badState("add was called", () -> game.history.add("crate"));
        badState("remove was called", () -> game.history.remove("hero"));
        badState("teleport was called", () -> game.history.teleport("hero"));
        badState("clear was called", game.history::clear);
    }
}
