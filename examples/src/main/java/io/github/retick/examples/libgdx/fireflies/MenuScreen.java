package io.github.retick.examples.libgdx.fireflies;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.scenes.scene2d.Actor;
import com.badlogic.gdx.scenes.scene2d.actions.Actions;
import com.badlogic.gdx.scenes.scene2d.ui.Image;
import com.badlogic.gdx.scenes.scene2d.ui.Table;
import com.badlogic.gdx.scenes.scene2d.ui.TextButton;
import com.badlogic.gdx.scenes.scene2d.utils.ChangeListener;

final class MenuScreen extends StageScreen {
    MenuScreen(Fireflies game, String message) {
        super(game);
        Image light = new Image(glow);
        light.setColor(Color.GOLD);
        light.addAction(Actions.forever(Actions.sequence(Actions.alpha(0.3f, 0.8f), Actions.fadeIn(0.8f))));

        TextButton.TextButtonStyle style = new TextButton.TextButtonStyle();
        style.font = game.font;
        style.fontColor = Color.GOLD;
        style.downFontColor = Color.WHITE;
        TextButton play = new TextButton("Click here to play", style);
        play.addListener(new ChangeListener() {
            @Override
            public void changed(ChangeEvent event, Actor actor) {
                game.chime.play();
                game.setScreen(new PlayScreen(game));
            }
        });

        Table table = new Table();
        table.setFillParent(true);
        table.add(light).size(96).row();
        table.add(play).size(300, 120).row();
        table.add(label(message)).row();
        table.add(label("Best: " + game.scores.getInteger("best"))).padTop(16);
        stage.addActor(table);
    }
}
