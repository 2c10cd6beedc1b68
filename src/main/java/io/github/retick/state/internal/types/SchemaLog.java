package io.github.retick.state.internal.types;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Collects the schema of one save after another. What it has, it keeps in its place, so each schema starts with the one before. */
public final class SchemaLog {
    private final Set<TypeSchema> types;
    private final Map<List<Object>, StateSchema.Constant> constants = new LinkedHashMap<>();

    /** The very objects that it has been given. A capture gives the same ones in every save. */
    private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());

    private @Nullable StateSchema schema;

    public SchemaLog(StateSchema start) {
        types = new LinkedHashSet<>(start.types());
        start.constants().forEach(this::add);
        schema = start;
    }

    public void add(TypeSchema type) {
        schema = isNew(type) && types.add(type) ? null : schema;
    }

    public void add(StateSchema.Constant constant) {
        schema = isNew(constant)
                        && constants.putIfAbsent(Arrays.asList(constant.type(), constant.word()), constant) == null
                ? null
                : schema;
    }

    /** It is the same object for as long as nothing is added. */
    public StateSchema schema() {
        if (schema == null) {
            schema = new StateSchema(new ArrayList<>(types), new ArrayList<>(constants.values()));
        }
        return schema;
    }

    private boolean isNew(Object entry) {
        // A check makes a new capture for every tick.
        if (seen.size() > 4 * (types.size() + constants.size()) + 64) {
            seen.clear();
        }
        return seen.add(entry);
    }
}
