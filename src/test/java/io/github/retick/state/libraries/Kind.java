package io.github.retick.state.libraries;

import static io.github.retick.state.libraries.Keys.ByNumber.ORDER;

import com.badlogic.gdx.utils.ArrayMap;
import com.badlogic.gdx.utils.IdentityMap;
import com.badlogic.gdx.utils.IdentitySet;
import com.badlogic.gdx.utils.IntFloatMap;
import com.badlogic.gdx.utils.IntIntMap;
import com.badlogic.gdx.utils.IntMap;
import com.badlogic.gdx.utils.LongMap;
import com.badlogic.gdx.utils.ObjectFloatMap;
import com.badlogic.gdx.utils.ObjectIntMap;
import com.badlogic.gdx.utils.ObjectLongMap;
import com.badlogic.gdx.utils.ObjectMap;
import com.badlogic.gdx.utils.OrderedMap;
import com.badlogic.gdx.utils.OrderedSet;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.BiMap;
import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.EnumHashBiMap;
import com.google.common.collect.EnumMultiset;
import com.google.common.collect.HashBasedTable;
import com.google.common.collect.HashBiMap;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.ImmutableBiMap;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.ImmutableSetMultimap;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.ImmutableSortedMultiset;
import com.google.common.collect.ImmutableSortedSet;
import com.google.common.collect.ImmutableTable;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimap;
import com.google.common.collect.MultimapBuilder;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Multiset;
import com.google.common.collect.Sets;
import com.google.common.collect.Table;
import com.google.common.collect.TreeBasedTable;
import com.google.common.collect.TreeMultimap;
import com.google.common.collect.TreeMultiset;
import it.unimi.dsi.fastutil.ints.Int2IntLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectRBTreeMap;
import it.unimi.dsi.fastutil.ints.IntArraySet;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongLinkedOpenHashSet;
import it.unimi.dsi.fastutil.objects.Object2IntAVLTreeMap;
import it.unimi.dsi.fastutil.objects.Object2IntArrayMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import it.unimi.dsi.fastutil.objects.Object2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.objects.Object2ObjectMap;
import it.unimi.dsi.fastutil.objects.Object2ObjectMaps;
import it.unimi.dsi.fastutil.objects.Object2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.objects.Object2ObjectRBTreeMap;
import it.unimi.dsi.fastutil.objects.ObjectAVLTreeSet;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import it.unimi.dsi.fastutil.objects.ObjectArraySet;
import it.unimi.dsi.fastutil.objects.ObjectLinkedOpenHashSet;
import it.unimi.dsi.fastutil.objects.ObjectOpenHashBigSet;
import it.unimi.dsi.fastutil.objects.ObjectOpenHashSet;
import it.unimi.dsi.fastutil.objects.ObjectRBTreeSet;
import it.unimi.dsi.fastutil.objects.ObjectSets;
import it.unimi.dsi.fastutil.objects.Reference2IntOpenHashMap;
import it.unimi.dsi.fastutil.objects.Reference2ObjectArrayMap;
import it.unimi.dsi.fastutil.objects.Reference2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.objects.ReferenceLinkedOpenHashSet;
import it.unimi.dsi.fastutil.objects.ReferenceOpenHashSet;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import kotlin.Pair;
import kotlin.collections.CollectionsKt;
import kotlin.collections.MapsKt;
import kotlin.collections.SetsKt;

/**
 * One collection of another library.
 *
 * @param empty makes what the keys are added to, given a capacity
 * @param shown makes of that what the game keeps: itself, a view, a wrapper or a copy
 */
record Kind(String name, Order order, List<Keys> keys, IntFunction<Object> empty, Function<Object, Object> shown) {
    enum Order {
        /** That of insertion, or of a comparator. */
        KEPT,
        BY_HASH,
        BY_IDENTITY
    }

    static final List<Keys> ANY = List.of(Keys.ENUMS, Keys.OBJECTS, Keys.STRINGS, Keys.RECORDS);
    private static final List<Keys> INTS = List.of(Keys.INTS);
    private static final List<Keys> LONGS = List.of(Keys.LONGS);

    /** A game's subclass, which has a field of its own that its methods change. */
    static final class Bag extends ObjectMap<Object, Object> {
        int puts;

        @Override
        public Object put(Object key, Object value) {
            puts = size + 1;
            return super.put(key, value);
        }
    }

    @SuppressWarnings("serial")
    static final class Ledger extends Object2ObjectOpenHashMap<Object, Object> {
        int clears;

        @Override
        public void clear() {
            clears++;
            super.clear();
        }
    }

    static List<Kind> all() {
        List<Kind> all = new ArrayList<>();
        List.of(guava(), guavaImmutables(), fastutil(), kotlin(), gdx()).forEach(all::addAll);
        return all;
    }

    private static List<Kind> guava() {
        Kind biMap = of(Order.KEPT, ANY, HashBiMap::create);
        Kind lists = of(Order.BY_HASH, ANY, room -> ArrayListMultimap.create(room, room));
        Kind linked = of(Order.KEPT, ANY, room -> LinkedListMultimap.create(room));
        Kind multiset = of(Order.BY_HASH, ANY, room -> HashMultiset.create(room));
        Kind table = of(Order.KEPT, ANY, room -> HashBasedTable.create(room, room));
        return List.of(
                biMap,
                biMap.<BiMap<?, ?>>as("inverse", BiMap::inverse),
                biMap.<BiMap<?, ?>>as("unmodifiable", Maps::unmodifiableBiMap),
                biMap.<BiMap<?, ?>>as("synchronized", Maps::synchronizedBiMap),
                of(Order.BY_HASH, List.of(Keys.ENUMS), room -> EnumHashBiMap.create(Keys.Letter.class)),
                lists,
                lists.<Multimap<?, ?>>as("asMap", Multimap::asMap),
                lists.<Multimap<?, ?>>as("keySet", Multimap::keySet),
                lists.<Multimap<?, ?>>as("unmodifiable", Multimaps::unmodifiableMultimap),
                of(Order.BY_HASH, ANY, room -> HashMultimap.create(room, room)),
                of(Order.KEPT, ANY, room -> LinkedHashMultimap.create(room, room)),
                linked,
                linked.<Multimap<?, ?>>as("keySet", Multimap::keySet),
                of(Order.KEPT, ANY, room -> TreeMultimap.create(ORDER, ORDER)),
                of(
                        Order.KEPT,
                        ANY,
                        room -> MultimapBuilder.linkedHashKeys(room)
                                .hashSetValues()
                                .build()),
                multiset,
                multiset.<Multiset<?>>as("elementSet", Multiset::elementSet),
                of(Order.KEPT, ANY, room -> LinkedHashMultiset.create(room)),
                of(Order.KEPT, ANY, room -> TreeMultiset.create(ORDER)),
                of(Order.BY_IDENTITY, ANY, room -> ConcurrentHashMultiset.create()),
                of(Order.KEPT, List.of(Keys.ENUMS), room -> EnumMultiset.create(Keys.Letter.class)),
                table,
                table.<Table<?, ?, ?>>as("rowMap", Table::rowMap),
                of(Order.KEPT, ANY, room -> TreeBasedTable.create(ORDER, ORDER)));
    }

    private static List<Kind> guavaImmutables() {
        Kind map = of(Order.KEPT, ANY, LinkedHashMap::new);
        Kind set = of(Order.KEPT, ANY, LinkedHashSet::new);
        Kind multiset = of(Order.KEPT, ANY, room -> LinkedHashMultiset.create());
        Kind multimap = of(Order.KEPT, ANY, room -> LinkedListMultimap.create());
        Kind table = of(Order.KEPT, ANY, room -> HashBasedTable.create());
        return List.of(
                map.<Map<?, ?>>as("ImmutableMap", ImmutableMap::copyOf),
                map.<Map<?, ?>>as(
                        "ImmutableMap.keySet", all -> ImmutableMap.copyOf(all).keySet()),
                map.<Map<?, ?>>as(
                        "ImmutableMap.values", all -> ImmutableMap.copyOf(all).values()),
                map.<Map<?, ?>>as("ImmutableBiMap", ImmutableBiMap::copyOf),
                map.<Map<?, ?>>as(
                        "ImmutableBiMap.inverse",
                        all -> ImmutableBiMap.copyOf(all).inverse()),
                map.<Map<?, ?>>as("ImmutableSortedMap", all -> ImmutableSortedMap.copyOf(all, ORDER)),
                set.<Set<?>>as("ImmutableSet", ImmutableSet::copyOf),
                set.<Set<?>>as("ImmutableList", ImmutableList::copyOf),
                set.<Set<?>>as("ImmutableSortedSet", all -> ImmutableSortedSet.copyOf(ORDER, all)),
                set.<Set<?>>as(
                        "ImmutableSortedSet.asList",
                        all -> ImmutableSortedSet.copyOf(ORDER, all).asList()),
                of(Order.KEPT, List.of(Keys.ENUMS), LinkedHashSet::new)
                        .<Set<Keys.Letter>>as("immutableEnumSet", Sets::immutableEnumSet),
                multiset.<Multiset<?>>as("ImmutableMultiset", ImmutableMultiset::copyOf),
                multiset.<Multiset<?>>as("ImmutableSortedMultiset", all -> ImmutableSortedMultiset.copyOf(ORDER, all)),
                multimap.<Multimap<?, ?>>as("ImmutableListMultimap", ImmutableListMultimap::copyOf),
                multimap.<Multimap<?, ?>>as("ImmutableSetMultimap", ImmutableSetMultimap::copyOf),
                table.<Table<?, ?, ?>>as("ImmutableTable", ImmutableTable::copyOf),
                table.<Table<Object, Object, Object>>as("dense ImmutableTable", Kind::dense));
    }

    private static Object dense(Table<Object, Object, Object> diagonal) {
        ImmutableTable.Builder<Object, Object, Object> cells = ImmutableTable.builder();
        diagonal.rowKeySet().forEach(row -> diagonal.rowKeySet().forEach(column -> cells.put(row, column, 1)));
        return cells.buildOrThrow();
    }

    private static List<Kind> fastutil() {
        Kind open = of(Order.BY_HASH, ANY, Object2ObjectOpenHashMap::new);
        Kind set = of(Order.BY_HASH, ANY, ObjectOpenHashSet::new);
        Kind tree = of(Order.KEPT, ANY, room -> new Object2ObjectRBTreeMap<>(ORDER));
        return List.of(
                open,
                open.<Map<?, ?>>as("keySet", Map::keySet),
                open.<Map<?, ?>>as("values", Map::values),
                open.<Object2ObjectMap<?, ?>>as("unmodifiable", Object2ObjectMaps::unmodifiable),
                open.<Object2ObjectMap<?, ?>>as("synchronized", Object2ObjectMaps::synchronize),
                open.<Map<?, ?>>as("wrapped by the JDK", Collections::unmodifiableMap),
                set,
                set.<it.unimi.dsi.fastutil.objects.ObjectSet<?>>as("unmodifiable", ObjectSets::unmodifiable),
                tree,
                tree.<Map<?, ?>>as("keySet", Map::keySet),
                of(Order.BY_HASH, ANY, room -> new Ledger()),
                of(Order.BY_HASH, ANY, Object2IntOpenHashMap::new),
                of(Order.BY_HASH, ANY, room -> new ObjectOpenHashBigSet<>(room)),
                of(Order.KEPT, ANY, Object2ObjectLinkedOpenHashMap::new),
                of(Order.KEPT, ANY, ObjectLinkedOpenHashSet::new),
                of(Order.BY_IDENTITY, ANY, Reference2ObjectOpenHashMap::new),
                of(Order.BY_IDENTITY, ANY, Reference2IntOpenHashMap::new),
                of(Order.BY_IDENTITY, ANY, ReferenceOpenHashSet::new),
                of(Order.KEPT, ANY, ReferenceLinkedOpenHashSet::new),
                of(Order.KEPT, ANY, Object2IntArrayMap::new),
                of(Order.KEPT, ANY, Reference2ObjectArrayMap::new),
                of(Order.KEPT, ANY, ObjectArraySet::new),
                of(Order.KEPT, ANY, ObjectArrayList::new),
                of(Order.KEPT, ANY, room -> new Object2IntAVLTreeMap<>(ORDER)),
                of(Order.KEPT, ANY, room -> new ObjectAVLTreeSet<>(ORDER)),
                of(Order.KEPT, ANY, room -> new ObjectRBTreeSet<>(ORDER)),
                of(Order.BY_HASH, INTS, Int2ObjectOpenHashMap::new),
                of(Order.BY_HASH, INTS, Int2IntOpenHashMap::new),
                of(Order.BY_HASH, INTS, IntOpenHashSet::new),
                of(Order.KEPT, INTS, Int2IntLinkedOpenHashMap::new),
                of(Order.KEPT, INTS, IntArraySet::new),
                of(Order.KEPT, INTS, room -> new Int2ObjectRBTreeMap<>()),
                of(Order.BY_HASH, LONGS, Long2ObjectOpenHashMap::new),
                of(Order.KEPT, LONGS, LongLinkedOpenHashSet::new));
    }

    private static List<Kind> kotlin() {
        Kind map = of(Order.KEPT, ANY, MapsKt::createMapBuilder);
        Kind set = of(Order.KEPT, ANY, SetsKt::createSetBuilder);
        Kind list = of(Order.KEPT, ANY, CollectionsKt::createListBuilder);
        return List.of(
                map,
                map.<Map<Object, Object>>as("buildMap", MapsKt::build),
                map.<Map<Object, Object>>as(
                        "buildMap.keys", all -> MapsKt.build(all).keySet()),
                set.<Set<Object>>as("buildSet", SetsKt::build),
                list.<List<Object>>as("buildList", CollectionsKt::build),
                list.<List<Object>>as("listOf", all -> CollectionsKt.listOf(all.toArray())),
                list.<List<Object>>as("setOf", all -> SetsKt.setOf(all.toArray())),
                list.<List<Object>>as("mapOf", Kind::mapOf),
                of(Order.KEPT, ANY, kotlin.collections.ArrayDeque::new));
    }

    @SuppressWarnings({"unchecked", "rawtypes"})
    private static Object mapOf(Collection<Object> keys) {
        return MapsKt.mapOf(keys.stream().map(key -> new Pair<>(key, key)).toArray(Pair[]::new));
    }

    private static List<Kind> gdx() {
        return List.of(
                of(Order.BY_HASH, ANY, ObjectMap::new),
                of(Order.BY_HASH, ANY, com.badlogic.gdx.utils.ObjectSet::new),
                of(Order.BY_HASH, ANY, ObjectIntMap::new),
                of(Order.BY_HASH, ANY, ObjectFloatMap::new),
                of(Order.BY_HASH, ANY, ObjectLongMap::new),
                of(Order.BY_HASH, ANY, room -> new Bag()),
                of(Order.BY_IDENTITY, ANY, IdentityMap::new),
                of(Order.BY_IDENTITY, ANY, IdentitySet::new),
                of(Order.KEPT, ANY, OrderedMap::new),
                of(Order.KEPT, ANY, OrderedSet::new),
                of(Order.KEPT, ANY, room -> new ArrayMap<>(room)),
                of(Order.BY_HASH, INTS, IntMap::new),
                of(Order.BY_HASH, INTS, IntIntMap::new),
                of(Order.BY_HASH, INTS, IntFloatMap::new),
                of(Order.BY_HASH, INTS, com.badlogic.gdx.utils.IntSet::new),
                of(Order.BY_HASH, LONGS, LongMap::new),
                of(Order.BY_HASH, LONGS, com.badlogic.gdx.utils.LongSet::new));
    }

    private static Kind of(Order order, List<Keys> keys, IntFunction<Object> empty) {
        String name = empty.apply(1).getClass().getName();
        return new Kind(name.substring(name.lastIndexOf('.') + 1), order, keys, empty, table -> table);
    }

    @SuppressWarnings("unchecked")
    private <T> Kind as(String what, Function<T, Object> view) {
        return new Kind(name + " as " + what, order, keys, empty, table -> view.apply((T) table));
    }

    @Override
    public String toString() {
        return name;
    }
}
