package io.github.retick.examples.libgdx;

import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input;
import com.badlogic.gdx.InputAdapter;
import com.badlogic.gdx.math.Vector2;
import io.github.retick.sim.FixedTimestep;

/** The engine's loop. It stays the engine's: the library is only called from it. */
final class ToppleApp extends ApplicationAdapter {
    private final FixedTimestep timestep = new FixedTimestep(Topple.TICK_RATE);
    private Topple game;
    private ToppleView view;

    @Override
    public void create() {
        game = new Topple();
        view = new ToppleView();
        Gdx.input.setInputProcessor(new InputAdapter() {
            @Override
            public boolean touchDown(int x, int y, int pointer, int button) {
                game.fire(view.toWorld(x, y));
                return true;
            }

            @Override
            public boolean keyDown(int key) {
                if (key == Input.Keys.N) {
                    game.dispose();
                    game = new Topple();
                }
                return true;
            }
        });
    }

    @Override
    public void render() {
        for (int ticks = timestep.update((long) (Gdx.graphics.getDeltaTime() * 1e9)); ticks > 0; ticks--) {
            game.tick(Gdx.input.isKeyPressed(Input.Keys.Z));
        }
        Vector2 aim = view.toWorld(Gdx.input.getX(), Gdx.input.getY());
        view.draw(game, aim);
    }

    @Override
    public void resize(int width, int height) {
        view.resize(width, height);
    }

    @Override
    public void dispose() {
        game.dispose();
        view.dispose();
    }
}
