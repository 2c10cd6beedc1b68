package io.github.retick.libgdx;

import com.badlogic.gdx.Preferences;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** One file of preferences. What the game reads is recorded, and what it writes is written once, in live play. */
final class PreferencesFacade extends Facade<Preferences> {
    /** The whole map, in parts that can be recorded. */
    interface Entries {
        int size();

        String key(int index);

        @Nullable
        Object value(String key);
    }

    private final Entries entries;
    private Map<String, ?> all = Collections.emptyMap();
    private List<String> keys = Collections.emptyList();

    PreferencesFacade(String name) {
        super("preferences[" + name + "]", Preferences.class);
        entries = Outside.CALLS.recorded("preferences[" + name + "]", Entries.class, new RealEntries());
    }

    @Override
    @Nullable
    Object call(HostedGame hosted, Method method, @Nullable Object[] arguments) throws Throwable {
        if (method.getReturnType() == Map.class) {
            Map<String, @Nullable Object> copy = new HashMap<>();
            for (int i = 0, size = entries.size(); i < size; i++) {
                String key = entries.key(i);
                copy.put(key, entries.value(key));
            }
            return copy;
        }
        boolean writes = method.getReturnType() == void.class || method.getReturnType() == Preferences.class;
        return writes && hosted.driver.isWatching() ? proxy : record(method, arguments);
    }

    private final class RealEntries implements Entries {
        @Override
        public int size() {
            all = real().get();
            keys = new ArrayList<>(new TreeSet<>(all.keySet()));
            return keys.size();
        }

        @Override
        public String key(int index) {
            return keys.get(index);
        }

        @Override
        public @Nullable Object value(String key) {
            Object value = all.get(key);
            return value instanceof Collection ? value.toString() : value;
        }
    }
}
