package io.github.retick.benchmarks;

import io.github.retick.sim.Simulation;
import io.github.retick.state.Restorable;
import io.github.retick.state.StateReader;
import io.github.retick.state.StateWriter;
import java.util.SplittableRandom;

/** A game whose step moves every entity. Each takes 48 bytes of state. */
final class Swarm implements Simulation<Swarm>, Restorable {
    static final int ENTITY_BYTES = 48;

    static final class Entity implements Restorable {
        long x;
        long y;
        long dx;
        long dy;
        float heading;
        int id;
        int health;
        int ammunition;

        @Override
        public void save(StateWriter out) {
            out.writeLong("x", x);
            out.writeLong("y", y);
            out.writeLong("dx", dx);
            out.writeLong("dy", dy);
            out.writeFloat("heading", heading);
            out.writeInt("id", id);
            out.writeInt("health", health);
            out.writeInt("ammunition", ammunition);
        }

        @Override
        public void load(StateReader in) {
            x = in.readLong();
            y = in.readLong();
            dx = in.readLong();
            dy = in.readLong();
            heading = in.readFloat();
            id = in.readInt();
            health = in.readInt();
            ammunition = in.readInt();
        }
    }

    final Entity[] entities;

    Swarm(int size) {
        SplittableRandom random = new SplittableRandom(1);
        entities = new Entity[size];
        for (int i = 0; i < size; i++) {
            entities[i] = new Entity();
            entities[i].id = i;
            entities[i].dx = random.nextInt();
            entities[i].dy = random.nextInt();
            entities[i].heading = random.nextFloat();
        }
    }

    @Override
    public Swarm target(int player) {
        return this;
    }

    @Override
    public void step(long tick) {
        for (Entity entity : entities) {
            entity.x += entity.dx;
            entity.y += entity.dy;
        }
    }

    @Override
    public void save(StateWriter out) {
        for (int i = 0; i < entities.length; i++) {
            out.write("entities", i, entities[i]);
        }
    }

    @Override
    public void load(StateReader in) {
        for (Entity entity : entities) {
            in.read(entity);
        }
    }
}
