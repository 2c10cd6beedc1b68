package io.github.retick.format.internal.mapping;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a game has told a codec's builder. A {@link Mapping} takes a copy. */
public final class Registration {
    /** How a command of older rules is read, and what it becomes. */
    record Upgrade(Class<?> type, Function<Object, ?> transform) {}

    final Map<String, Class<?>> types = new LinkedHashMap<>();
    final Map<String, String> formerNames = new LinkedHashMap<>();
    /** By name of the type, then of the field. */
    final Map<String, Map<String, @Nullable Object>> defaults = new LinkedHashMap<>();
    /** By rules version, then by name. */
    final Map<String, Map<String, Upgrade>> upgrades = new LinkedHashMap<>();

    final List<com.fasterxml.jackson.databind.Module> modules = new ArrayList<>();

    public void addType(String name, Class<?> type) {
        checkFree(name);
        checkConcrete(type);
        types.forEach((taken, registered) -> {
            if (registered == type) {
                throw new IllegalArgumentException(type.getName() + " is already registered, as \"" + taken
                        + "\". For a name that old files have, use renamed(old, new)");
            }
        });
        types.put(name, type);
    }

    public void addFormerName(String former, String name) {
        checkFree(former);
        formerNames.put(former, Objects.requireNonNull(name, "name"));
    }

    public void addDefault(String name, String field, @Nullable Object value) {
        Objects.requireNonNull(field, "field");
        Map<String, @Nullable Object> fields =
                defaults.computeIfAbsent(Objects.requireNonNull(name, "name"), key -> new LinkedHashMap<>());
        if (fields.containsKey(field)) {
            throw new IllegalArgumentException("the field \"" + field + "\" of \"" + name + "\" already has a default");
        }
        fields.put(field, value);
    }

    public <O> void addUpgrade(String rules, String name, Class<O> type, Function<? super O, ?> transform) {
        Objects.requireNonNull(rules, "rulesVersion");
        Objects.requireNonNull(transform, "transform");
        checkName(name);
        checkConcrete(type);
        Upgrade upgrade = new Upgrade(type, old -> transform.apply(type.cast(old)));
        if (upgrades.computeIfAbsent(rules, key -> new LinkedHashMap<>()).putIfAbsent(name, upgrade) != null) {
            throw new IllegalArgumentException("\"" + name + "\" already has an upgrade from rules " + rules);
        }
    }

    public void addModule(com.fasterxml.jackson.databind.Module module) {
        modules.add(Objects.requireNonNull(module, "module"));
    }

    /** The types and the modules, which are all that {@link Databind} is set up from. */
    Registration copyOfTypes() {
        Registration copy = new Registration();
        copy.types.putAll(types);
        copy.modules.addAll(modules);
        return copy;
    }

    private void checkFree(String name) {
        checkName(name);
        if (types.containsKey(name) || formerNames.containsKey(name)) {
            throw new IllegalArgumentException("the name \"" + name + "\" is already taken");
        }
    }

    private static void checkName(String name) {
        if (Objects.requireNonNull(name, "name").trim().isEmpty()
                || name.startsWith("@")
                || name.equals("tick")
                || name.equals("player")) {
            throw new IllegalArgumentException(
                    "a name must not be blank, start with @, or be \"tick\" or \"player\", but is \"" + name + '"');
        }
    }

    private static void checkConcrete(Class<?> type) {
        if (Objects.requireNonNull(type, "type").isSynthetic() || type.isAnonymousClass()) {
            throw new IllegalArgumentException(
                    "a lambda or an anonymous class cannot be saved (" + type.getName() + "). Make it a record");
        }
        if (Modifier.isAbstract(type.getModifiers()) && !type.isEnum()) {
            throw new IllegalArgumentException(
                    type.getName() + " is abstract. Register each type that implements it, under a name of its own");
        }
    }
}
