package io.github.retick.format.internal.mapping;

import io.github.retick.command.ICommand;
import io.github.retick.command.UndoableCommand;
import io.github.retick.command.internal.Sequence;
import io.github.retick.command.internal.Undo;
import io.github.retick.state.internal.words.StateLayout;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/**
 * Copies a value of a {@linkplain TypeSurvey#isPlain plain} type as writing and reading it would, with no JSON between.
 * Databind keeps such a value, so all that can change it is a constructor of the game's, and this calls each. They are
 * given copies, as one may change what it is given.
 */
final class DirectCopy {
    /** Beyond this, reading may need more stack than writing did. */
    static final int MAX_DEPTH = 100;

    /** Only the real way can tell what becomes of the value. */
    static final class Unsure extends Exception {
        private static final long serialVersionUID = 1;

        Unsure() {
            super(null, null, false, false);
        }
    }

    private final Databind databind;
    /** Null unless the values are those of a state. */
    private final @Nullable StateLayout layout;

    DirectCopy(Databind databind, @Nullable StateLayout layout) {
        this.databind = databind;
        this.layout = layout;
    }

    /** {@code depth} is the number of objects around the value. */
    @Nullable
    @SuppressWarnings("unchecked") // The copies are never run.
    Object of(@Nullable Object value, int depth) throws Unsure {
        if (value == null || ClassTraits.isAtom(value)) {
            return value;
        }
        if (depth == MAX_DEPTH) {
            throw new Unsure();
        }
        if (databind.traits(value.getClass()).isPlainList && value instanceof RandomAccess) {
            return ofList((List<?>) value, depth + 1);
        }
        BeanRecipe recipe = databind.recipe(value.getClass());
        if (recipe != null) {
            return recipe.copy(value, this, depth + 1);
        }
        if (value instanceof Collection || value instanceof Map) {
            return ofCollection(value, depth + 1);
        }
        if (value instanceof Sequence<?> macro) {
            return Sequence.of((List<ICommand<Object>>) (List<?>) ofList(macro.commands(), depth + 1));
        }
        if (value instanceof Undo<?> undo && of(undo.command(), depth + 1) instanceof UndoableCommand<?> command) {
            return new Undo<>(command);
        }
        if (!value.getClass().isArray()) {
            throw new Unsure();
        }
        Object copy = Array.newInstance(value.getClass().getComponentType(), Array.getLength(value));
        System.arraycopy(value, 0, copy, 0, Array.getLength(value));
        if (copy instanceof Object[] items) {
            for (int i = 0; i < items.length; i++) {
                items[i] = of(items[i], depth + 1);
            }
        }
        return copy;
    }

    private List<@Nullable Object> ofList(List<?> list, int depth) throws Unsure {
        List<@Nullable Object> copy = new ArrayList<>(list);
        for (int i = 0; i < copy.size(); i++) {
            Object item = copy.get(i);
            if (item != null && !ClassTraits.isAtom(item)) {
                copy.set(i, of(item, depth));
            }
        }
        return copy;
    }

    @SuppressWarnings("unchecked") // A new one takes any element.
    private Object ofCollection(Object value, int depth) throws Unsure {
        Object copy = emptyLike(value);
        if (value instanceof Map<?, ?> map) {
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                ((Map<@Nullable Object, @Nullable Object>) copy)
                        .put(of(entry.getKey(), depth), of(entry.getValue(), depth));
            }
        } else {
            for (Object item : (Collection<?>) value) {
                ((Collection<@Nullable Object>) copy).add(of(item, depth));
            }
        }
        return copy;
    }

    private Object emptyLike(Object value) throws Unsure {
        if (value instanceof EnumSet<?> set) {
            return set.clone();
        }
        if (value instanceof EnumMap<?, ?> map && value.getClass() == EnumMap.class) {
            return map.clone();
        }
        Object inner = Views.backing(value);
        if (!CollectionTraits.isUsual(inner)) {
            throw new Unsure();
        }
        CollectionKind kind = CollectionKind.inCommand(value, inner);
        if (layout != null && !CollectionKind.isRow(kind)) {
            kind = CollectionKind.inState(value, layout);
        }
        if (kind == null) {
            return new ArrayList<>(((Collection<?>) value).size());
        }
        boolean map = value instanceof Map;
        Object empty = layout == null ? kind.createInCommand(map) : kind.create(map);
        if (empty == null) {
            throw new Unsure();
        }
        return empty;
    }
}
