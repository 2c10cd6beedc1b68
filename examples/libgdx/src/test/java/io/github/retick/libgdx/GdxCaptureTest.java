package io.github.retick.libgdx;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.badlogic.ashley.core.Component;
import com.badlogic.ashley.core.ComponentMapper;
import com.badlogic.ashley.core.Entity;
import com.badlogic.ashley.core.Family;
import com.badlogic.ashley.core.PooledEngine;
import com.badlogic.ashley.systems.IteratingSystem;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g2d.BitmapFont;
import com.badlogic.gdx.graphics.g2d.GlyphLayout;
import com.badlogic.gdx.graphics.g2d.Sprite;
import com.badlogic.gdx.math.Interpolation;
import com.badlogic.gdx.scenes.scene2d.Actor;
import com.badlogic.gdx.scenes.scene2d.actions.Actions;
import com.badlogic.gdx.scenes.scene2d.actions.TemporalAction;
import com.badlogic.gdx.utils.Array;
import io.github.retick.state.Capture;
import io.github.retick.state.Snapshot;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class GdxCaptureTest {
    @BeforeEach
    void startLibgdx() {
        new Machine(Path.of("."));
    }

    static final class Scene {
        final Actor hero = new Actor();
    }

    static final class Blink extends TemporalAction {
        @Override
        protected void update(float percent) {
            target.setY(percent);
        }
    }

    @Test
    void aRestoreRevivesNoActionThatAnotherActorHasBeenGiven() {
        Scene scene = new Scene();
        Capture state = GdxCapture.builder(scene).build();
        Actions.registerAction(Blink.class, Blink::new);
        scene.hero.addAction(Actions.moveBy(10, 0, 1));
        scene.hero.addAction(Actions.action(Blink.class));
        Snapshot saved = Snapshot.of(state);
        scene.hero.act(2);
        Actor menu = new Actor();
        menu.addAction(Actions.moveBy(50, 0, 1));
        menu.addAction(Actions.action(Blink.class));
        saved.restore(state);
        menu.act(2);

        assertEquals(List.of(50f, 1f, 0f, 0f), List.of(menu.getX(), menu.getY(), scene.hero.getX(), scene.hero.getY()));
        scene.hero.act(0.5f);
        assertEquals(5, scene.hero.getX());
    }

    @Test
    void anActionThatIsHalfDoneGoesOnInAnotherWorld() {
        Scene live = new Scene();
        live.hero.addAction(Actions.sequence(Actions.moveBy(10, 0, 1, Interpolation.pow2), Actions.color(Color.RED)));
        live.hero.act(0.5f);
        Scene other = new Scene();
        Snapshot.of(GdxCapture.builder(live).build())
                .restore(GdxCapture.builder(other).build());
        other.hero.act(0.5f);
        other.hero.act(0.5f);

        assertEquals(10, other.hero.getX());
        assertEquals(Color.RED, other.hero.getColor());
    }

    static final class Shooter {
        final Texture sheet = new Texture(8, 8, Pixmap.Format.RGBA8888);
        final Array<Sprite> bullets = new Array<>();
        final BitmapFont font = new BitmapFont();
        final GlyphLayout score = new GlyphLayout(font, "1");
    }

    @Test
    void aRestoreBringsBackWhichTextureASpriteHadAndWhatALayoutSaid() {
        Shooter game = new Shooter();
        game.bullets.add(new Sprite(game.sheet));
        Capture state = GdxCapture.builder(game).build();
        Snapshot saved = Snapshot.of(state);
        String layout = game.score.toString();
        game.bullets.first().setTexture(new Texture(2, 2, Pixmap.Format.RGBA8888));
        game.score.setText(game.font, "1000");
        saved.restore(state);

        assertSame(game.sheet, game.bullets.first().getTexture());
        assertEquals(layout, game.score.toString());
    }

    @Test
    void inAnotherWorldASpriteGetsThatWorldsTextureOrTheLoadIsRefused() {
        Shooter live = new Shooter();
        live.bullets.add(new Sprite(live.sheet));
        Shooter other = new Shooter();
        Capture state = GdxCapture.builder(other).build();
        Snapshot.of(GdxCapture.builder(live).build()).restore(state);
        assertSame(other.sheet, other.bullets.first().getTexture());

        live.bullets.add(new Sprite(new Texture(2, 2, Pixmap.Format.RGBA8888)));
        Snapshot unfit = Snapshot.of(GdxCapture.builder(live).build());
        String message = assertThrows(IllegalStateException.class, () -> unfit.restore(state))
                .getMessage();
        assertTrue(message.contains("texture") && message.contains("opaque"), message);
        assertEquals(1, other.bullets.size);
    }

    static final class Health implements Component {
        int points = 3;
    }

    static final class Poison implements Component {}

    static final class Poisoning extends IteratingSystem {
        final ComponentMapper<Health> health = ComponentMapper.getFor(Health.class);

        Poisoning() {
            super(Family.all(Health.class, Poison.class).get());
        }

        @Override
        protected void processEntity(Entity entity, float delta) {
            if (--health.get(entity).points == 0) {
                entity.remove(Poison.class);
            }
        }
    }

    static final class Level {
        final PooledEngine engine = new PooledEngine();

        Level() {
            engine.addSystem(new Poisoning());
        }

        List<Integer> play() {
            IntStream.range(0, 5).forEach(step -> engine.update(1));
            List<Integer> points = new ArrayList<>();
            engine.getEntitiesFor(Family.all(Health.class).exclude(Poison.class).get())
                    .forEach(entity -> points.add(entity.getComponent(Health.class).points));
            return points;
        }
    }

    @Test
    void ashleyComesBackInPlaceAndInAnotherWorldWithNoNumberOfItsProcess() {
        Level live = new Level();
        live.engine.addEntity(live.engine.createEntity().add(new Health()).add(new Poison()));
        live.engine.addEntity(live.engine.createEntity().add(new Health()));
        live.engine.update(1);
        Capture state = GdxCapture.builder(live).build();
        Snapshot saved = Snapshot.of(state);
        assertEquals(List.of(0, 3), live.play());
        saved.restore(state);
        Level other = new Level();
        saved.restore(GdxCapture.builder(other).build());

        assertEquals(saved, Snapshot.of(state));
        assertEquals(List.of(0, 3), live.play());
        assertEquals(List.of(0, 3), other.play());
        assertTrue(saved.values().keySet().stream()
                .noneMatch(path -> path.matches(".*(index|familyBits|componentBits).*")));
    }
}
