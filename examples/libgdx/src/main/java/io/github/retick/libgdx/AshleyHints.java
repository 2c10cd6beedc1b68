package io.github.retick.libgdx;

import com.badlogic.ashley.core.Component;
import com.badlogic.ashley.core.ComponentType;
import com.badlogic.ashley.core.Engine;
import com.badlogic.ashley.core.Entity;
import com.badlogic.ashley.core.Family;
import com.badlogic.ashley.utils.Bag;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.Bits;
import com.badlogic.gdx.utils.ObjectMap;
import io.github.retick.state.Capture;
import java.util.Arrays;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;

/**
 * Ashley numbers its component types and families as a process first uses them. So a state knows those by the names of their classes, and
 * leaves out the tables that the numbers index. They are built again after a load.
 */
final class AshleyHints {
    private static final Class<?> MANAGER = managerClass();
    private static final Member TYPES = new Member(ComponentType.class, "assignedComponentTypes");
    private static final Member COMPONENTS = new Member(Entity.class, "components");
    private static final Member COMPONENT_BITS = new Member(Entity.class, "componentBits");
    private static final Member FAMILY_BITS = new Member(Entity.class, "familyBits");
    private static final Member FAMILIES = new Member(MANAGER, "families");
    private static final List<Member> RULES = Arrays.asList(
            new Member(Family.class, "all"), new Member(Family.class, "one"), new Member(Family.class, "exclude"));

    private AshleyHints() {}

    static void addTo(Capture.Builder builder) {
        builder.allow("com.badlogic.ashley")
                .named(
                        ComponentType.class,
                        type -> names(index -> index == type.getIndex()),
                        name -> ComponentType.getFor(load(name)))
                .named(Family.class, AshleyHints::nameOf, AshleyHints::familyNamed)
                .ignore(Entity.class, "components", "componentBits", "familyBits")
                .afterLoad(Entity.class, AshleyHints::indexComponents)
                .afterLoad(MANAGER, AshleyHints::indexFamilies);
    }

    private static void indexComponents(Entity entity) {
        Bag<Component> components = new Bag<>();
        Bits bits = new Bits();
        for (int i = 0; i < entity.getComponents().size(); i++) {
            Component component = entity.getComponents().get(i);
            int index = ComponentType.getIndexFor(component.getClass());
            components.set(index, component);
            bits.set(index);
        }
        COMPONENTS.set(entity, components);
        COMPONENT_BITS.set(entity, bits);
        FAMILY_BITS.set(entity, new Bits());
    }

    private static void indexFamilies(Object manager) {
        for (ObjectMap.Entry<Family, Array<Entity>> family :
                new ObjectMap.Entries<Family, Array<Entity>>(FAMILIES.get(manager))) {
            for (int i = 0; i < family.value.size; i++) {
                FAMILY_BITS.<Bits>get(family.value.get(i)).set(family.key.getIndex());
            }
        }
    }

    private static String nameOf(Family family) {
        return RULES.stream().map(rule -> names(rule.<Bits>get(family)::get)).collect(Collectors.joining(";"));
    }

    private static String names(IntPredicate index) {
        SortedSet<String> names = new TreeSet<>();
        for (ObjectMap.Entry<Class<?>, ComponentType> type :
                new ObjectMap.Entries<Class<?>, ComponentType>(TYPES.get(null))) {
            if (index.test(type.value.getIndex())) {
                names.add(type.key.getName());
            }
        }
        return String.join(",", names);
    }

    private static Family familyNamed(String name) {
        String[] rules = name.split(";", -1);
        return Family.all(loadAll(rules[0]))
                .one(loadAll(rules[1]))
                .exclude(loadAll(rules[2]))
                .get();
    }

    @SuppressWarnings("unchecked") // Each has been checked.
    private static Class<? extends Component>[] loadAll(String names) {
        return (Class<? extends Component>[]) Arrays.stream(names.split(","))
                .filter(name -> !name.isEmpty())
                .map(AshleyHints::load)
                .toArray(Class<?>[]::new);
    }

    private static Class<? extends Component> load(String name) {
        try {
            return Class.forName(name, false, Thread.currentThread().getContextClassLoader())
                    .asSubclass(Component.class);
        } catch (ClassNotFoundException absent) {
            throw new IllegalStateException("this build has no such component", absent);
        }
    }

    private static Class<?> managerClass() {
        return new Member(Engine.class, "familyManager").field.getType();
    }
}
