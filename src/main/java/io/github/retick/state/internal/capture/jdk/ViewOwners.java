package io.github.retick.state.internal.capture.jdk;

import io.github.retick.state.internal.capture.schema.AllowedClasses;
import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.capture.shapes.SaveContext;
import io.github.retick.state.internal.capture.shapes.Shape;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds, among the objects of one save, the collection that a view belongs to. So it is asked when all else has been
 * written. Its answers rest on the world alone, and on nothing that an earlier save has seen.
 */
public final class ViewOwners {
    /** Stands for the {@code EnumSet} behind an unmodifiable wrapper, which serialization does not show. */
    static final class HiddenEnumSet {
        final Collection<?> wrapper;

        HiddenEnumSet(Collection<?> wrapper) {
            this.wrapper = wrapper;
        }
    }

    private record Owner(Object map, MapViewShape.View view) {}

    private static final String ADVICE = ". Keep a copy, such as an ArrayList, or make the view where it is used";

    private final SampledShapes shapes;
    private final Shape detached;
    private final SaveContext context;
    private final IdentityHashMap<Object, Owner> owners = new IdentityHashMap<>();
    private final List<List<?>> lists = new ArrayList<>();
    private final List<EnumSet<?>> enumSets = new ArrayList<>();

    /** The shape is one that {@link #newDetachedShape} has made. */
    public ViewOwners(SampledShapes shapes, Shape detached, SaveContext context) {
        this.shapes = shapes;
        this.detached = detached;
        this.context = context;
    }

    public static Shape newDetachedShape() {
        return new SubListShape.Detached();
    }

    /** Whether a class that has no other shape may be that of a view. */
    public static boolean mayBeView(Class<?> type) {
        if (type == HiddenEnumSet.class) {
            return true;
        }
        boolean inner =
                AllowedClasses.isJdk(type) && type.getName().contains("$") && Collection.class.isAssignableFrom(type);
        return inner && (!List.class.isAssignableFrom(type) || isSubList(type));
    }

    /** Hears of an object of the save. */
    public void offer(Object object) {
        if (object instanceof Map<?, ?> && !isWrapper(object)) {
            for (MapViewShape.View view : MapViewShape.View.values()) {
                if (view.owner.isInstance(object)) {
                    owners.put(view.of(object), new Owner(object, view));
                }
            }
        } else if (object instanceof List<?> list && !isWrapper(object)) {
            lists.add(list);
        } else if (object instanceof EnumSet<?> set) {
            enumSets.add(set);
        }
    }

    /** Returns the shape of a view, and tells the context what that needs. Throws a {@link Refusal} if there is none. */
    public Shape resolve(Object view) {
        if (view instanceof HiddenEnumSet hidden) {
            context.setOwner(view, findEnumSet(hidden.wrapper));
            return named(JdkViews.ENUM_SET);
        } else if (view instanceof List<?> list) {
            return resolveSubList(list);
        }
        Owner owner = owners.get(view);
        if (owner == null) {
            throw new Refusal("it is a view, and the JDK hides of what. It is of no map that is captured" + ADVICE);
        }
        context.setOwner(view, owner.map);
        return named(owner.view.shapeName);
    }

    private static boolean isSubList(Class<?> type) {
        return AllowedClasses.isJdk(type)
                && type.getName().endsWith("SubList")
                && !type.getName().contains("COW");
    }

    private static boolean isWrapper(Object object) {
        return object.getClass().getName().startsWith("java.util.Collections$");
    }

    private Shape named(String name) {
        return Objects.requireNonNull(shapes.named(name));
    }

    private Shape resolveSubList(List<?> view) {
        int size = SubListShape.sizeOf(view);
        if (size < 0) {
            return named(SubListShape.NAME);
        } else if (view.getClass().getName().startsWith("java.util.ImmutableCollections")) {
            return detached;
        } else if (size == 0) {
            throw new Refusal("it is an empty sublist, and the JDK hides of which list" + ADVICE);
        }
        List<SubListShape.Place> places = placesOfFirst(view);
        for (SubListShape.Place place : places) {
            if (!isSubList(place.list().getClass())) {
                context.setOwner(view, place);
                return named(SubListShape.NAME);
            }
        }
        if (!places.isEmpty()) {
            throw new Refusal("it overlaps another sublist of a list that is not captured" + ADVICE);
        }
        return detached;
    }

    /**
     * Where other lists have the view's first place. A copy has the same element too, so that is replaced for a moment,
     * which no sublist or iterator takes for a change.
     */
    @SuppressWarnings({"unchecked", "ReferenceEquality"}) // The list gets its element back.
    private List<SubListShape.Place> placesOfFirst(List<?> view) {
        Object first = view.get(0);
        List<SubListShape.Place> places = new ArrayList<>();
        for (List<?> list : lists) {
            if (list != view && SubListShape.sizeOf(list) > 0) {
                int at = 0;
                for (Object element : list) {
                    if (element == first) {
                        places.add(new SubListShape.Place(list, at));
                    }
                    at++;
                }
            }
        }
        if (!places.isEmpty()) {
            try {
                ((List<@Nullable Object>) view).set(0, first == null ? this : null);
            } catch (RuntimeException readOnly) {
                throw new Refusal("it is a sublist, and the JDK hides of which list" + ADVICE);
            }
            try {
                places.removeIf(place -> place.list().get(place.from()) == first);
            } finally {
                ((List<@Nullable Object>) view).set(0, first);
            }
        }
        return places;
    }

    /** If no captured set is behind the wrapper, none can change it, and a copy is as good. */
    private Object findEnumSet(Collection<?> wrapper) {
        for (EnumSet<?> set : enumSets) {
            if (set.size() == wrapper.size() && set.containsAll(wrapper) && follows(wrapper, set)) {
                return set;
            }
        }
        return copyOf(wrapper);
    }

    private static <E extends Enum<E>> boolean follows(Collection<?> wrapper, EnumSet<E> set) {
        EnumSet<E> before = set.clone();
        EnumSet<E> others = EnumSet.complementOf(set);
        set.clear();
        if (before.isEmpty()) {
            set.addAll(others);
        }
        boolean follows = wrapper.size() != before.size();
        set.clear();
        set.addAll(before);
        return follows;
    }

    @SuppressWarnings("unchecked") // It wraps an EnumSet.
    private static <E extends Enum<E>> Object copyOf(Collection<?> wrapper) {
        return wrapper.isEmpty() ? Collections.emptySet() : EnumSet.copyOf((Collection<E>) wrapper);
    }
}
