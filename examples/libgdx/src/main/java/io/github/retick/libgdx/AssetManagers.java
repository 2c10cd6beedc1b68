package io.github.retick.libgdx;

import com.badlogic.gdx.ApplicationListener;
import com.badlogic.gdx.Game;
import com.badlogic.gdx.assets.AssetManager;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An asset manager takes another number of frames each time. So what one has been asked for is loaded before the next frame. */
final class AssetManagers {
    /** How many fields may lie between the game, or a static field, and a manager. */
    private static final int MAX_DEPTH = 3;

    private final Set<AssetManager> found = new LinkedHashSet<>();

    void finishLoading() {
        for (AssetManager manager : found) {
            if (!manager.isFinished()) {
                Outside.CALLS.markIrreversible();
                manager.finishLoading();
            }
        }
    }

    void findIn(ApplicationListener game, GameStatics statics) {
        found.clear();
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        List<@Nullable Object> level = new ArrayList<>(statics.values());
        level.add(game);
        level.add(game instanceof Game screens ? screens.getScreen() : null);
        for (int depth = 0; depth <= MAX_DEPTH; depth++) {
            List<@Nullable Object> next = new ArrayList<>();
            for (Object object : level) {
                if (object instanceof AssetManager manager) {
                    found.add(manager);
                } else if (object != null && seen.add(object)) {
                    addFields(object, statics, next);
                }
            }
            level = next;
        }
    }

    private static void addFields(Object object, GameStatics statics, List<@Nullable Object> values) {
        for (Class<?> type = object.getClass(); statics.isOfGame(type); type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers()) && !field.getType().isPrimitive()) {
                    values.add(new Member(field).get(object));
                }
            }
        }
    }
}
