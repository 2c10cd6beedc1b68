package io.github.retick.state.libraries;

import com.badlogic.gdx.utils.ArrayMap;
import com.badlogic.gdx.utils.IntSet;
import com.badlogic.gdx.utils.LongSet;
import com.badlogic.gdx.utils.ObjectSet;
import com.google.common.collect.BiMap;
import com.google.common.collect.ImmutableCollection;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.ImmutableSetMultimap;
import com.google.common.collect.Multimap;
import com.google.common.collect.Multiset;
import com.google.common.collect.SortedMultiset;
import com.google.common.collect.Table;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;

/** Uses any library's collection through its own methods. Each key is its own value, or else its number is. */
@SuppressWarnings("unchecked")
final class Tables {
    private Tables() {}

    static void add(Object table, Object key) {
        int number = Keys.numberOf(key);
        if (table instanceof Multiset<?> set) {
            ((Multiset<Object>) set).add(key, 1 + number * 1000);
        } else if (table instanceof Collection<?> all) {
            ((Collection<Object>) all).add(key);
        } else if (table instanceof Map<?, ?> map) {
            ((Map<Object, Object>) map).put(key, map.getClass().getName().contains("2Int") ? (Object) number : key);
        } else if (table instanceof Multimap<?, ?> map) {
            ((Multimap<Object, Object>) map).put(key, key);
        } else if (table instanceof Table<?, ?, ?> cells) {
            ((Table<Object, Object, Object>) cells).put(key, key, number);
        } else if (isGdxSet(table)) {
            call(table, "add", key);
        } else {
            boolean ofNumbers = method(table, "put", 2).getParameterTypes()[1].isPrimitive();
            call(table, "put", key, ofNumbers ? (Object) number : key);
        }
    }

    static void remove(Object table, Object key) {
        if (table instanceof Multiset<?> set) {
            set.elementSet().remove(key);
        } else if (table instanceof Collection<?> all) {
            all.remove(key);
        } else if (table instanceof Map<?, ?> map) {
            map.remove(key);
        } else if (table instanceof Multimap<?, ?> map) {
            map.removeAll(key);
        } else if (table instanceof Table<?, ?, ?> cells) {
            cells.remove(key, key);
        } else if (table instanceof ArrayMap<?, ?> map) {
            ((ArrayMap<Object, ?>) map).removeKey(key);
        } else if (method(table, "remove", 1) != null) {
            call(table, "remove", key);
        } else {
            call(table, "remove", key, 0);
        }
    }

    static boolean finds(Object table, Object key) {
        if (table instanceof Collection<?> all) {
            return all.contains(key);
        } else if (table instanceof BiMap<?, ?> map) {
            return map.containsKey(key) && map.inverse().containsKey(key);
        } else if (table instanceof Map<?, ?> map) {
            return map.containsKey(key) && map.keySet().contains(key);
        } else if (table instanceof Multimap<?, ?> map) {
            return map.containsEntry(key, key)
                    && map.asMap().containsKey(key)
                    && map.keySet().contains(key);
        } else if (table instanceof Table<?, ?, ?> cells) {
            return cells.contains(key, key) && cells.rowMap().containsKey(key);
        }
        return (Boolean) call(table, isGdxSet(table) ? "contains" : "containsKey", key);
    }

    /** The numbers of its keys, in the order in which it is walked. */
    static List<Integer> order(Object table) {
        List<Integer> numbers = new ArrayList<>();
        keys(table).forEach(key -> numbers.add(Keys.numberOf(key)));
        return numbers;
    }

    /** Asks for every view that it has, and walks each. Returns the number of elements met. */
    static int read(Object table) {
        List<Iterable<?>> views = new ArrayList<>(List.of(keys(table)));
        if (table instanceof Map<?, ?> map) {
            views.addAll(List.of(map.values(), map.entrySet()));
        } else if (table instanceof Multiset<?> set) {
            views.add(set.entrySet());
        } else if (table instanceof Multimap<?, ?> map) {
            views.addAll(
                    List.of(map.values(), map.entries(), map.keys(), map.asMap().entrySet()));
        } else if (table instanceof Table<?, ?, ?> cells) {
            views.addAll(List.of(cells.values(), cells.cellSet(), cells.columnKeySet()));
            views.addAll(List.of(cells.rowMap().entrySet(), cells.columnMap().entrySet()));
        }
        if (table instanceof BiMap<?, ?> map) {
            views.addAll(List.of(
                    map.inverse().keySet(),
                    map.inverse().values(),
                    map.inverse().entrySet()));
        } else if (table instanceof ImmutableSetMultimap<?, ?> map) {
            views.add(map.inverse().keySet());
        } else if (table instanceof ImmutableListMultimap<?, ?> map) {
            views.add(map.inverse().keySet());
        } else if (table instanceof SortedMultiset<?> set) {
            views.add(set.descendingMultiset().elementSet());
        } else if (table instanceof NavigableSet<?> set) {
            views.add(set.descendingSet());
        } else if (table instanceof ImmutableCollection<?> all && !(all instanceof Multiset)) {
            views.add(all.asList());
        }
        int met = 0;
        for (Iterable<?> view : views) {
            for (Object element : view) {
                met += element == null ? 0 : 1;
            }
        }
        return met;
    }

    private static Iterable<?> keys(Object table) {
        if (table instanceof Multiset<?> set) {
            return set.elementSet();
        } else if (table instanceof Map<?, ?> map) {
            return map.keySet();
        } else if (table instanceof Multimap<?, ?> map) {
            return map.keySet();
        } else if (table instanceof Table<?, ?, ?> cells) {
            return cells.rowKeySet();
        } else if (table instanceof Collection || table instanceof ObjectSet) {
            return (Iterable<?>) table;
        }
        Object keys = call(table, isGdxSet(table) ? "iterator" : "keys");
        if (keys instanceof Iterable<?> objects) {
            return objects;
        }
        Object numbers = call(call(keys, "toArray"), "toArray");
        return numbers instanceof int[] ints
                ? Arrays.stream(ints).boxed().toList()
                : Arrays.stream((long[]) numbers).boxed().toList();
    }

    private static boolean isGdxSet(Object table) {
        return table instanceof ObjectSet || table instanceof IntSet || table instanceof LongSet;
    }

    /** libGDX's collections share the names of their methods, but no interface. */
    private static Object call(Object target, String name, Object... arguments) {
        try {
            return method(target, name, arguments.length).invoke(target, arguments);
        } catch (ReflectiveOperationException failure) {
            throw new AssertionError(failure);
        }
    }

    private static Method method(Object target, String name, int parameters) {
        return Arrays.stream(target.getClass().getMethods())
                .filter(method -> method.getName().equals(name) && method.getParameterCount() == parameters)
                .findAny()
                .orElse(null);
    }
}
