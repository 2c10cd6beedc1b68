package io.github.retick.keyframe;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class EntityRewindTest {
    private final Game game = Game.played(22);
    private final Rewind recall = game.history.rewind("hero");

    @Test
    void oneEntityGoesBackWhileTheOthersGoOn() {
        game.spawn("rival", 22);
        game.listenTo(recall);
        for (int held = 0; held < 4; held++) {
            game.pose("rival")[0]++;
            game.history.rewind("hero").back(2);
            game.record();
        }
        assertEquals(22 - 8, recall.remaining());
        recall.commit();
        assertEquals(14, game.x(), 1e-5);
        game.play(10);
        game.assertHeard("start", "end");
        assertEquals(36, game.pose("rival")[0]);
        assertEquals(36, recall.tick());
        assertEquals(22, game.sampled("hero", 22));
        assertEquals(18, game.sampled("hero", 24), 1e-5);
        assertEquals(14, game.sampled("hero", 26), 1e-5);
    }

    @Test
    void itsPathOutlastsTheWindow() {
        Game brief = new Game(Game.X, 5, 8);
        brief.spawn("hero", -1);
        brief.play(21);
        Rewind slow = brief.history.rewind("hero");
        for (int held = 0; held < 100; held++) {
            slow.back(0.25);
            brief.record();
        }
        assertEquals(12, brief.x());
    }

    @Test
    void itStopsWhereTheEntityWasLastAdded() {
        game.history.remove("hero");
        game.play(1);
        assertFalse(recall.back(1));
        assertEquals(0, recall.remaining());
        game.spawn("hero", 499);
        assertFalse(recall.back(1));
        game.play(7);
        game.listenTo(recall);
        assertEquals(6, recall.remaining());
        recall.back(100);
        assertEquals(500, game.x());
        game.assertHeard("start", "exhausted");
    }

    @Test
    void goingBackThroughATeleportIsOneToo() {
        game.pose("hero")[0] = 100;
        game.history.teleport("hero");
        game.record();
        game.play(2);
        recall.seek(23);
        game.record();
        recall.seek(22);
        game.record();
        recall.seek(21);
        game.record();
        assertEquals(101, game.sampled("hero", 25.5));
        assertEquals(100, game.sampled("hero", 26.5));
        assertEquals(21.5f, game.sampled("hero", 27.5));
    }

    @Test
    void cancellingJumpsBackToWhereItStarted() {
        recall.back(10);
        game.record();
        recall.cancel();
        assertEquals(22, game.x());
        game.record();
        assertEquals(12, game.sampled("hero", 23.5));
    }

    @Test
    void itEndsWhenTheWorldRewinds() {
        game.listenTo(recall);
        recall.back(10);
        game.rewind.back(1);
        game.assertHeard("start", "end");
        assertFalse(recall.back(1));
        assertEquals(21, game.x());
    }

    @Test
    void itEndsWhenTheEntityIsRemovedAndNeverMovesASuccessor() {
        recall.back(10);
        game.history.remove("hero");
        assertFalse(recall.isRewinding());
        game.history.clear();
        game.spawn("heir", 0);
        game.play(5);
        assertFalse(recall.back(1));
        assertTrue(game.history.rewind("heir").back(1));
        assertEquals(4, game.pose("heir")[0]);
    }
}
