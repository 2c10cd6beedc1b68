package io.github.retick.examples.libgdx;

import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input;
import com.badlogic.gdx.InputAdapter;
import io.github.retick.examples.Main;
import io.github.retick.sim.FixedTimestep;
import java.io.IOException;
import java.nio.file.NoSuchFileException;

/** The engine's loop. It stays the engine's: the library is only called from it. */
final class ToppleApp extends ApplicationAdapter {
    private final FixedTimestep timestep = new FixedTimestep(Topple.TICK_RATE);
    private Topple game;
    private ToppleView view;
    private SavedGame replay;
    private String notice = "";

    @Override
    public void create() {
        game = new Topple();
        view = new ToppleView();
        Gdx.input.setInputProcessor(new InputAdapter() {
            @Override
            public boolean touchDown(int x, int y, int pointer, int button) {
                if (replay == null) {
                    game.fire(view.toWorld(x, y));
                }
                return true;
            }

            @Override
            public boolean keyDown(int key) {
                notice = "";
                if (key == Input.Keys.N) {
                    endGame();
                    game = new Topple();
                    replay = null;
                } else if (key == Input.Keys.R) {
                    toggleReplay();
                }
                return true;
            }
        });
    }

    @Override
    public void render() {
        for (int ticks = timestep.update((long) (Gdx.graphics.getDeltaTime() * 1e9)); ticks > 0; ticks--) {
            if (replay == null) {
                game.tick(Gdx.input.isKeyPressed(Input.Keys.Z));
            } else if (!replay.advance()) {
                replay = null;
            }
        }
        if (replay == null) {
            view.draw(game, view.toWorld(Gdx.input.getX(), Gdx.input.getY()), notice);
        } else {
            view.draw(replay);
        }
    }

    private void toggleReplay() {
        try {
            replay = replay == null ? SavedGame.open(SavedGame.FILE) : null;
        } catch (NoSuchFileException none) {
            notice = "No attempt has been saved yet: fire, then press N.";
        } catch (IOException unreadable) {
            notice = "The last attempt cannot be shown: " + Main.describe(unreadable);
        }
    }

    /** A game without a shot does not replace the last attempt. */
    private void endGame() {
        try {
            if (game.ballsLeft() < Topple.BALLS) {
                SavedGame.save(game, SavedGame.FILE);
            }
        } catch (IOException unwritable) {
            notice = "The attempt was not saved: " + Main.describe(unwritable);
            Gdx.app.error("topple", notice);
        }
        game.dispose();
    }

    @Override
    public void resize(int width, int height) {
        view.resize(width, height);
    }

    @Override
    public void dispose() {
        endGame();
        view.dispose();
    }
}
