package io.github.retick.scenarios.engines;

import com.badlogic.ashley.core.Component;
import com.badlogic.ashley.core.ComponentMapper;
import com.badlogic.ashley.core.Entity;
import com.badlogic.ashley.core.Family;
import com.badlogic.ashley.systems.IteratingSystem;
import com.badlogic.gdx.math.RandomXS128;
import com.badlogic.gdx.math.Vector2;
import io.github.retick.state.Capture;
import java.util.ArrayList;
import java.util.List;

final class AshleyScene extends Scene {
    static final class Place implements Component {
        final Vector2 at = new Vector2();
    }

    static final class Motion implements Component {
        final Vector2 speed = new Vector2();
        int ticksLeft = 90;
    }

    private static final ComponentMapper<Place> PLACE = ComponentMapper.getFor(Place.class);
    private static final ComponentMapper<Motion> MOTION = ComponentMapper.getFor(Motion.class);
    private static final Family MOVING = Family.all(Place.class, Motion.class).get();
    private static final Family RESTING =
            Family.all(Place.class).exclude(Motion.class).get();

    static final class Movement extends IteratingSystem {
        /** It stands for such as a batch of sprites, which is no state. */
        final transient List<Entity> drawn = new ArrayList<>();

        Movement() {
            super(MOVING);
        }

        @Override
        protected void processEntity(Entity entity, float seconds) {
            drawn.add(entity);
            PLACE.get(entity).at.mulAdd(MOTION.get(entity).speed, seconds);
            if (--MOTION.get(entity).ticksLeft == 0) {
                entity.remove(Motion.class);
            }
        }
    }

    final com.badlogic.ashley.core.Engine engine = new com.badlogic.ashley.core.Engine();
    private final RandomXS128 random = new RandomXS128(7);

    AshleyScene() {
        engine.addSystem(new Movement());
        engine.addSystem(new IteratingSystem(RESTING, 1) {
            @Override
            protected void processEntity(Entity entity, float seconds) {
                if (random.nextInt(100) == 0) {
                    engine.removeEntity(entity);
                }
            }
        });
        for (int i = 0; i < 6; i++) {
            spawn(i);
        }
    }

    @Override
    Capture capture() {
        return Capture.builder(this)
                .allow("com.badlogic")
                .constant(MOVING, RESTING)
                .build();
    }

    @Override
    public void step(long tick) {
        engine.update(1 / 60f);
    }

    @Override
    void spawn(int x) {
        Entity entity = new Entity().add(new Place());
        PLACE.get(entity).at.x = x;
        engine.addEntity(entity);
        kick(things().size() - 1);
    }

    @Override
    void remove(int index) {
        engine.removeEntity(things().get(index));
    }

    @Override
    void kick(int index) {
        Motion motion = new Motion();
        motion.speed.set(random.nextFloat(), (float) random.nextGaussian());
        things().get(index).add(motion);
    }

    @Override
    List<Entity> things() {
        List<Entity> entities = new ArrayList<>();
        engine.getEntities().forEach(entities::add);
        return entities;
    }

    @Override
    public String picture() {
        return things().stream()
                        .map(entity -> PLACE.get(entity).at + " " + MOVING.matches(entity))
                        .toList() + " " + engine.getEntitiesFor(MOVING).size() + " " + random.getState(0);
    }
}
