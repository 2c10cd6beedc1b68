package io.github.retick.examples.libgdx.fireflies;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.math.Interpolation;
import com.badlogic.gdx.math.MathUtils;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.scenes.scene2d.Actor;
import com.badlogic.gdx.scenes.scene2d.Group;
import com.badlogic.gdx.scenes.scene2d.InputEvent;
import com.badlogic.gdx.scenes.scene2d.InputListener;
import com.badlogic.gdx.scenes.scene2d.Touchable;
import com.badlogic.gdx.scenes.scene2d.actions.Actions;
import com.badlogic.gdx.scenes.scene2d.ui.Image;
import com.badlogic.gdx.scenes.scene2d.ui.Label;
import com.badlogic.gdx.utils.Align;
import com.badlogic.gdx.utils.Timer;

final class PlayScreen extends StageScreen {
    private static final float ROUND_SECONDS = 20;
    private static final float JAR_SPEED = 260;

    private final Texture glass = newGlass();
    private final Image jar = new Image(glass);
    private final Group swarm = new Group();
    private final Label status = label("");
    private final Timer.Task hatching = new Timer.Task() {
        @Override
        public void run() {
            hatch();
        }
    };
    private float secondsLeft = ROUND_SECONDS;
    private int caught;

    PlayScreen(Fireflies game) {
        super(game);
        jar.setPosition(Fireflies.WIDTH / 2f, Fireflies.HEIGHT / 2f, Align.center);
        jar.setOrigin(Align.center);
        status.setPosition(16, Fireflies.HEIGHT - 24);
        stage.addActor(swarm);
        stage.addActor(jar);
        stage.addActor(status);
        stage.addListener(new InputListener() {
            @Override
            public boolean keyDown(InputEvent event, int keycode) {
                if (keycode == Input.Keys.SPACE) {
                    lure();
                }
                return keycode == Input.Keys.SPACE;
            }
        });
        Timer.schedule(hatching, 0, 0.2f);
    }

    @Override
    public void render(float delta) {
        float step = JAR_SPEED * delta;
        jar.setX(MathUtils.clamp(
                jar.getX() + step * axis(Input.Keys.LEFT, Input.Keys.RIGHT), 0, Fireflies.WIDTH - jar.getWidth()));
        jar.setY(MathUtils.clamp(
                jar.getY() + step * axis(Input.Keys.DOWN, Input.Keys.UP), 0, Fireflies.HEIGHT - jar.getHeight()));
        for (Actor firefly : swarm.getChildren()) {
            float distance = Vector2.dst(
                    firefly.getX(Align.center),
                    firefly.getY(Align.center),
                    jar.getX(Align.center),
                    jar.getY(Align.center));
            if (firefly.isTouchable() && distance < 30) {
                catchIt(firefly);
            }
        }
        secondsLeft -= delta;
        status.setText("Caught " + caught + "     " + MathUtils.ceil(secondsLeft) + " s");
        super.render(delta);
        if (secondsLeft <= 0) {
            if (caught > game.scores.getInteger("best")) {
                game.scores.putInteger("best", caught).flush();
            }
            game.setScreen(new MenuScreen(game, "You caught " + caught + "."));
        }
    }

    @Override
    public void dispose() {
        super.dispose();
        hatching.cancel();
        glass.dispose();
    }

    private static int axis(int less, int more) {
        return (Gdx.input.isKeyPressed(more) ? 1 : 0) - (Gdx.input.isKeyPressed(less) ? 1 : 0);
    }

    private void hatch() {
        Image firefly = new Image(glow);
        firefly.setSize(44, 44);
        firefly.setOrigin(Align.center);
        firefly.setPosition(MathUtils.random(Fireflies.WIDTH - 44), MathUtils.random(Fireflies.HEIGHT - 44));
        firefly.setColor(MathUtils.random(0.7f, 1), 1, MathUtils.random(0.2f, 0.5f), 0);
        firefly.addAction(
                Actions.moveBy(MathUtils.random(-160, 160), MathUtils.random(-120, 120), 7, Interpolation.smooth));
        firefly.addAction(
                Actions.sequence(Actions.fadeIn(1), Actions.delay(5), Actions.fadeOut(1), Actions.removeActor()));
        swarm.addActor(firefly);
    }

    private void lure() {
        for (Actor firefly : swarm.getChildren()) {
            firefly.addAction(
                    Actions.moveBy((jar.getX() - firefly.getX()) / 5, (jar.getY() - firefly.getY()) / 5, 0.5f));
        }
    }

    private void catchIt(Actor firefly) {
        caught++;
        game.chime.play(0.6f, MathUtils.random(0.9f, 1.3f), 0);
        firefly.setTouchable(Touchable.disabled);
        firefly.clearActions();
        firefly.addAction(Actions.sequence(
                Actions.parallel(Actions.scaleTo(3, 3, 0.3f), Actions.fadeOut(0.3f)), Actions.removeActor()));
        jar.addAction(Actions.sequence(Actions.scaleTo(1.2f, 1.2f, 0.08f), Actions.scaleTo(1, 1, 0.15f)));
    }

    private static Texture newGlass() {
        Pixmap pixels = new Pixmap(44, 58, Pixmap.Format.RGBA8888);
        pixels.setBlending(Pixmap.Blending.None);
        pixels.setColor(0.7f, 0.9f, 1, 0.9f);
        pixels.fillRectangle(0, 10, 44, 48);
        pixels.setColor(0.7f, 0.9f, 1, 0.2f);
        pixels.fillRectangle(3, 13, 38, 42);
        pixels.setColor(0.8f, 0.55f, 0.3f, 1);
        pixels.fillRectangle(6, 0, 32, 10);
        return Fireflies.upload(pixels);
    }
}
