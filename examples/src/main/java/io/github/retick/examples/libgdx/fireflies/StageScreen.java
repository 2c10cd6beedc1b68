package io.github.retick.examples.libgdx.fireflies;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.ScreenAdapter;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.scenes.scene2d.Stage;
import com.badlogic.gdx.scenes.scene2d.ui.Label;
import com.badlogic.gdx.utils.ScreenUtils;
import com.badlogic.gdx.utils.viewport.FitViewport;

/** A screen that is one stage, and disposes of all that it has when it is left. */
abstract class StageScreen extends ScreenAdapter {
    final Fireflies game;
    final Stage stage;
    final Texture glow = Fireflies.newGlow();

    StageScreen(Fireflies game) {
        this.game = game;
        stage = new Stage(new FitViewport(Fireflies.WIDTH, Fireflies.HEIGHT), game.batch);
    }

    @Override
    public void show() {
        Gdx.input.setInputProcessor(stage);
    }

    @Override
    public void render(float delta) {
        ScreenUtils.clear(0.04f, 0.07f, 0.14f, 1);
        stage.act(delta);
        stage.draw();
    }

    @Override
    public void resize(int width, int height) {
        stage.getViewport().update(width, height, true);
    }

    @Override
    public void hide() {
        dispose();
    }

    @Override
    public void dispose() {
        stage.dispose();
        glow.dispose();
    }

    Label label(String text) {
        return new Label(text, new Label.LabelStyle(game.font, Color.WHITE));
    }
}
