package io.github.retick.state.internal.types;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The types and constants that some captured states use, each once, in the order in which they were first met. Immutable.
 *
 * <p>A recording that was played on after a patch has two versions of a type. Its checksums are always of the first.
 */
public final class StateSchema {
    /** Of a state that has no capture, or has come from a file of 0.2.0. */
    public static final StateSchema NONE = new StateSchema(Collections.emptyList(), Collections.emptyList());

    /**
     * An enum's constant, or another object that states only name.
     *
     * @param type the name of its {@link TypeSchema}
     * @param word what states name it by; the hash code of its name, unless it is known by a number
     * @param hash its {@link TypeLayout#OWN_HASH}
     */
    public record Constant(String type, String name, int word, long hash) {}

    private final List<TypeSchema> types;
    private final List<Constant> constants;
    private final Map<String, List<TypeSchema>> typesByName = new HashMap<>();
    private final Map<String, Map<Integer, Constant>> constantsByType = new HashMap<>();

    public StateSchema(List<TypeSchema> types, List<Constant> constants) {
        this.types = Collections.unmodifiableList(new ArrayList<>(types));
        this.constants = Collections.unmodifiableList(new ArrayList<>(constants));
        types.forEach(type -> typesByName
                .computeIfAbsent(type.name(), name -> new ArrayList<>(1))
                .add(type));
        constants.forEach(constant -> constantsByType
                .computeIfAbsent(constant.type, type -> new HashMap<>())
                .putIfAbsent(constant.word, constant));
    }

    public List<TypeSchema> types() {
        return types;
    }

    public List<Constant> constants() {
        return constants;
    }

    public boolean isEmpty() {
        return types.isEmpty();
    }

    /** The versions of a type, oldest first. */
    public List<TypeSchema> named(String name) {
        return typesByName.getOrDefault(name, Collections.emptyList());
    }

    public @Nullable Constant constant(String type, int word) {
        return constantsByType.getOrDefault(type, Collections.emptyMap()).get(word);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof StateSchema schema && types.equals(schema.types) && constants.equals(schema.constants);
    }

    @Override
    public int hashCode() {
        return types.hashCode();
    }
}
