package io.github.retick.examples.maze;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.junit.jupiter.api.Test;

class MazeGameTest {
    private final MazeGame game = new MazeGame(n -> new Board(List.of("#######", "#@o$ .#", "#     #", "#######")));

    @Test
    void undoPutsBackBoxesGemsAndFootprints() {
        String start = game.board().toString();
        walkRight(3);
        assertTrue(game.board().isSolved());
        assertEquals("Push right", game.invoker().undoLabel());
        game.invoker().jumpTo(0);
        assertEquals(start, game.board().toString());
        assertEquals(0, game.board().moves);
        assertArrayEquals(new int[28], game.board().footprints);
        game.invoker().jumpTo(3);
        assertTrue(game.board().isSolved());
    }

    @Test
    void aBlockedMoveIsNoStepAndKeepsRedo() {
        walkRight(9);
        assertEquals(3, game.invoker().position());
        game.invoker().markSaved();
        game.invoker().undo();
        game.move(Direction.UP);
        assertTrue(game.invoker().canRedo());
        assertEquals(3, game.invoker().savedPosition());
    }

    @Test
    void theSavedMarkIsLostOnlyWithItsStep() {
        walkRight(1);
        game.invoker().markSaved();
        walkRight(1);
        assertFalse(game.invoker().isSaved());
        game.invoker().undo();
        assertTrue(game.invoker().isSaved());
        game.move(Direction.DOWN);
        assertEquals(1, game.invoker().savedPosition());
        game.invoker().jumpTo(0);
        game.walkTo(19);
        assertEquals(1, game.invoker().position());
        assertFalse(game.invoker().isSaved());
        assertEquals(-1, game.invoker().savedPosition());
    }

    @Test
    void aClickWalksRoundBoxesAsOneStep() {
        game.walkTo(0);
        game.walkTo(11);
        assertEquals(11, game.board().player);
        assertEquals("Walk 5 squares", game.invoker().undoLabel());
        game.invoker().undo();
        assertEquals(8, game.board().player);
        assertFalse(game.invoker().canUndo());
    }

    @Test
    void aNewGameClearsTheHistory() {
        walkRight(2);
        game.invoker().markSaved();
        game.invoker().undo();
        game.newGame();
        assertEquals(List.of(), game.invoker().history());
        assertTrue(game.invoker().isSaved());
        assertEquals(0, game.invoker().savedPosition());
        assertEquals(8, game.board().player);
    }

    @Test
    void everyGemOfAGeneratedMazeCanBeReached() {
        MazeGame mazes = new MazeGame(MazeGenerator::generate);
        for (int i = 0; i < 50; i++) {
            assertFalse(mazes.board().isSolved());
            for (int gem : mazes.board().gems.stream().toArray()) {
                mazes.walkTo(gem);
            }
            assertTrue(mazes.board().isSolved());
            mazes.newGame();
        }
    }

    private void walkRight(int times) {
        for (int i = 0; i < times; i++) {
            game.move(Direction.RIGHT);
        }
    }
}
