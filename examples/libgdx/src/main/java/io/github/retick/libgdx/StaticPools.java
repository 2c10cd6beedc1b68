package io.github.retick.libgdx;

import com.badlogic.gdx.scenes.scene2d.actions.Actions;
import com.badlogic.gdx.scenes.scene2d.ui.Table;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.ObjectMap;
import com.badlogic.gdx.utils.Pool;
import com.badlogic.gdx.utils.PoolManager;
import com.badlogic.gdx.utils.Pools;
import io.github.retick.state.Capture;
import java.util.SortedMap;
import java.util.TreeMap;

/** The pools that all of a process shares. They are made to hand out only new objects, so they hold nothing that a state could. */
final class StaticPools {
    private static final Member MAX = new Member(Pool.class, "max");
    private static final Member FREE = new Member(Pool.class, "freeObjects");
    private static final Member POOLS = new Member(PoolManager.class, "typePools");
    private static final ObjectMap<Class<?>, Pool<?>> ACTIONS = POOLS.get(Actions.ACTION_POOLS);

    @SuppressWarnings("deprecation") // Games still use it.
    private static final ObjectMap<Class<?>, Pool<?>> GENERAL = new Member(Pools.class, "typePools").get(null);

    private static final Pool<?> CELLS = new Member(Table.class, "cellPool").get(null);

    /** The number of pools when they were last gone through. */
    private static int known;

    private StaticPools() {}

    static synchronized void addTo(Capture.Builder builder) {
        known = 0;
        stopReuse();
        SortedMap<String, Pool<?>> ofActions = new TreeMap<>();
        for (ObjectMap.Entry<Class<?>, Pool<?>> entry : new ObjectMap.Entries<>(ACTIONS)) {
            if (entry.key.getName().startsWith("com.badlogic.gdx.")) {
                ofActions.put(entry.key.getName(), entry.value);
            }
        }
        builder.constant(ofActions.values().toArray()).beforeSave(StaticPools::stopReuse);
    }

    /** Does so for the pools that a game has added since, too. */
    static synchronized void stopReuse() {
        if (known != ACTIONS.size + GENERAL.size) {
            known = ACTIONS.size + GENERAL.size;
            stop(CELLS);
            new ObjectMap.Values<>(ACTIONS).forEach(StaticPools::stop);
            new ObjectMap.Values<>(GENERAL).forEach(StaticPools::stop);
        }
    }

    /** Unlike {@code clear}, this does not reset the objects, which a restore may just have revived. */
    static void forgetFreeObjects(PoolManager pools) {
        new ObjectMap.Values<Pool<?>>(POOLS.get(pools))
                .forEach(pool -> FREE.<Array<?>>get(pool).clear());
    }

    private static void stop(Pool<?> pool) {
        if (pool.max > 0) {
            MAX.set(pool, 0);
            pool.clear();
            pool.peak = 0;
        }
    }
}
