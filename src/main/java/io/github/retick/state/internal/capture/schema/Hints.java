package io.github.retick.state.internal.capture.schema;

import io.github.retick.internal.Text;
import io.github.retick.state.Capture;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What a game has said about its objects. {@code Capture.Builder} documents each hint. */
public final class Hints {
    public record StandIn(Class<?> type, UnaryOperator<Object> view, BiConsumer<Object, Object> refill) {}

    public record Naming(Function<Object, String> name, Function<String, ? extends @Nullable Object> lookup) {}

    public record Hook(Class<?> type, Consumer<Object> action) {}

    public final Object root;
    public final Function<Capture, Object> rootOf;
    public final AllowedClasses allowed;
    public final List<Object> constants = new ArrayList<>();

    /** The same, with each object that has been named in a list with its elements. */
    public final List<List<Object>> constantGroups = new ArrayList<>();

    final List<Class<?>> ignoredTypes = new ArrayList<>();
    /** Each field with the classes in which it is ignored, which may be subclasses of the one that declares it. */
    final Map<Field, List<Class<?>>> ignoredFields = new LinkedHashMap<>();

    public final Set<Field> statics = new LinkedHashSet<>();
    public final Map<Class<?>, Supplier<?>> factories = new HashMap<>();
    final List<StandIn> standIns = new ArrayList<>();
    public final List<Hook> hooks = new ArrayList<>();

    /** All that has been named a constant, or is an element of one, with the enums that {@link #constants} leaves out. */
    public final Set<Object> unchanging = Collections.newSetFromMap(new IdentityHashMap<>());

    public final PatchHints patches = new PatchHints();

    public final Map<Class<?>, Naming> namings = new HashMap<>();
    public final List<Runnable> beforeSave = new ArrayList<>();

    private final List<Class<?>> opaque = new ArrayList<>();

    public @Nullable VersionedLibrary versioned;

    private final List<Class<?>> reused = new ArrayList<>();
    private boolean ignoresResources;

    public Hints(Object root, Function<Capture, Object> rootOf) {
        this(root, rootOf, new AllowedClasses(root.getClass()));
    }

    private Hints(Object root, Function<Capture, Object> rootOf, AllowedClasses allowed) {
        this.root = root;
        this.rootOf = rootOf;
        this.allowed = allowed;
    }

    public Hints copy() {
        Hints copy = new Hints(root, rootOf, new AllowedClasses(allowed));
        copy.constants.addAll(constants);
        copy.constantGroups.addAll(constantGroups);
        copy.ignoredTypes.addAll(ignoredTypes);
        ignoredFields.forEach((field, owners) -> copy.ignoredFields.put(field, new ArrayList<>(owners)));
        copy.statics.addAll(statics);
        copy.statics.removeIf(ignoredFields::containsKey);
        copy.opaque.addAll(opaque);
        copy.versioned = versioned;
        copy.namings.putAll(namings);
        copy.beforeSave.addAll(beforeSave);
        copy.factories.putAll(factories);
        copy.standIns.addAll(standIns);
        copy.hooks.addAll(hooks);
        copy.unchanging.addAll(unchanging);
        copy.reused.addAll(reused);
        copy.patches.addAll(patches);
        return copy;
    }

    /** For looking into constants. Nothing is made from bytes there, so every class is allowed. */
    public Hints forWatching() {
        Hints copy = copy();
        copy.allowed.allowAll();
        copy.ignoresResources = true;
        return copy;
    }

    public void reuse(Class<?> type) {
        reused.add(type);
    }

    public boolean reuses(Class<?> type) {
        return !reused.isEmpty() && reused.stream().anyMatch(named -> named.isAssignableFrom(type));
    }

    /** The calls that give those of these hints that hold no objects and no code. */
    public List<String> asCode() {
        List<String> calls = new ArrayList<>();
        allowed.added().forEach(name -> calls.add(Advice.allow(name).code()));
        ignoredTypes.forEach(type -> calls.add(Advice.ignore(type).code()));
        ignoredFields.forEach((field, owners) -> owners.forEach(
                owner -> calls.add("ignore(" + Advice.literal(owner) + ", \"" + field.getName() + "\")")));
        statics.forEach(field -> calls.add(Advice.statics(field).code()));
        reused.forEach(type -> calls.add("reuse(" + Advice.literal(type) + ")"));
        return calls;
    }

    /** Whether {@link #asCode} leaves none out. */
    public boolean areAllCode() {
        return constants.isEmpty()
                && opaque.isEmpty()
                && namings.isEmpty()
                && beforeSave.isEmpty()
                && factories.isEmpty()
                && standIns.isEmpty()
                && hooks.isEmpty()
                && patches.isEmpty();
    }

    public void allow(String name) {
        allowed.addPackage(name);
    }

    /**
     * Takes a constant with its elements.
     *
     * @param enums those of its elements that need no number
     */
    public void constants(List<Object> more, List<Object> enums) {
        constants.addAll(more);
        constantGroups.add(more);
        unchanging.addAll(more);
        unchanging.addAll(enums);
    }

    public void ignore(Class<?> type) {
        ignoredTypes.add(checkIgnorable(type));
    }

    public void opaque(Class<?> type) {
        opaque.add(checkIgnorable(type));
    }

    private static Class<?> checkIgnorable(Class<?> type) {
        if (type.isPrimitive() || type == Object.class) {
            throw new IllegalArgumentException(
                    "cannot ignore every " + type.getName() + ". Name the fields, with ignore(owner, field).");
        }
        return type;
    }

    public <C> void named(
            Class<C> type, Function<? super C, String> name, Function<String, ? extends @Nullable C> lookup) {
        namings.put(type, new Naming(object -> name.apply(type.cast(object)), lookup));
        allowed.addClass(type);
    }

    public void ignore(Class<?> owner, String name) {
        ignoredFields
                .computeIfAbsent(findAny(owner, name), field -> new ArrayList<>())
                .add(owner);
    }

    public void statics(Class<?> owner, String name) {
        statics.add(find(owner, name, true));
    }

    public void factory(Class<?> type, Supplier<?> factory) {
        factories.put(type, factory);
        allowed.addClass(type);
    }

    @SuppressWarnings("unchecked") // The view is one that the function made, or else its refill throws.
    public <C, V> void standIn(
            Class<C> type, Function<? super C, ? extends V> view, BiConsumer<? super C, ? super V> refill) {
        standIns.add(new StandIn(
                type,
                object -> view.apply(type.cast(object)),
                (object, saved) -> refill.accept(type.cast(object), (V) saved)));
        allowed.addClass(type);
    }

    public <C> void afterLoad(Class<C> type, Consumer<? super C> action) {
        hooks.add(new Hook(type, object -> action.accept(type.cast(object))));
    }

    /** Whether a state holds only where its objects lie. */
    public boolean isOpaque(Class<?> type) {
        return opaque.stream().anyMatch(kind -> kind.isAssignableFrom(type));
    }

    /** An array of what is ignored is ignored too. */
    public boolean ignores(Class<?> type) {
        return ignoredTypes.stream().anyMatch(ignored -> ignored.isAssignableFrom(type))
                || (ignoresResources && Resources.kindOf(type) != null)
                || (type.isArray() && ignores(type.getComponentType()));
    }

    public boolean ignores(Class<?> owner, Field field) {
        return ignores(field.getType())
                || ignoredFields.getOrDefault(field, Collections.emptyList()).stream()
                        .anyMatch(type -> type.isAssignableFrom(owner));
    }

    /** The last that was given for this very class, or else for an abstract supertype. */
    public @Nullable StandIn standInFor(Class<?> type) {
        StandIn found = null;
        for (StandIn standIn : standIns) {
            boolean inherited = Modifier.isAbstract(standIn.type.getModifiers()) && standIn.type.isAssignableFrom(type);
            if (standIn.type == type || (inherited && (found == null || found.type != type))) {
                found = standIn;
            }
        }
        return found;
    }

    public static Field find(Class<?> owner, String name, boolean isStatic) {
        Objects.requireNonNull(name, "field");
        Set<String> names = new TreeSet<>();
        for (Class<?> type = Objects.requireNonNull(owner, "owner"); type != null; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (Modifier.isStatic(field.getModifiers()) == isStatic) {
                    if (field.getName().equals(name)) {
                        return field;
                    }
                    names.add(field.getName());
                }
            }
        }
        throw new IllegalArgumentException(owner.getName() + " has no " + (isStatic ? "static" : "instance") + " field "
                + Text.quote(name) + "; it has [" + Text.list(names) + "]");
    }

    /** An instance field, or else a static one. */
    private static Field findAny(Class<?> owner, String name) {
        try {
            return find(owner, name, false);
        } catch (IllegalArgumentException absent) {
            try {
                return find(owner, name, true);
            } catch (IllegalArgumentException absentToo) {
                throw absent;
            }
        }
    }
}
