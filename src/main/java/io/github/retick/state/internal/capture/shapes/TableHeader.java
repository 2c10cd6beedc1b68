package io.github.retick.state.internal.capture.shapes;

import io.github.retick.state.internal.capture.schema.Hints;
import io.github.retick.state.internal.capture.schema.VersionedLibrary;
import io.github.retick.state.internal.content.ObjectHashes;
import io.github.retick.state.internal.types.SchemaChanges;
import io.github.retick.state.internal.types.SchemaLog;
import io.github.retick.state.internal.types.StateSchema;
import io.github.retick.state.internal.weight.Holdings;
import io.github.retick.state.internal.words.ObjectTable;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The first slot of a capture's run in an {@code ObjectTable}. The objects follow by their numbers.
 *
 * @param shapes in the order in which the words define them
 * @param putBackConstants undoes any change to a constant since the save; null if the save did not look
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
public record TableHeader(
        Hints hints,
        boolean today,
        Shape[] shapes,
        StateSchema.Constant[] constants,
        UnwrittenObjects asides,
        @Nullable Runnable putBackConstants,
        BiConsumer<StateSchema, SchemaChanges> comparer)
        implements ObjectTable.Header {
    public static TableHeader at(ObjectTable table, int base) {
        return (TableHeader) Objects.requireNonNull(table.slots()[base]);
    }

    @Override
    public void forEachOwner(Consumer<Object> action) {
        action.accept(hints.root);
        hints.statics.forEach(field -> action.accept(field.getDeclaringClass()));
        asides.forEachTable(inner -> inner.forEachOwner(action));
    }

    @Override
    public void describeTo(SchemaLog log) {
        VersionedLibrary library = hints.versioned;
        if (library != null) {
            log.add(library.entry());
        }
        for (int i = 0; today && i < shapes.length; i++) {
            if (library == null || !library.has(shapes[i].name)) {
                log.add(shapes[i].schema());
            }
        }
        for (StateSchema.Constant constant : constants) {
            if (library == null || !library.has(constant.type())) {
                log.add(constant);
            }
        }
        if (asides != UnwrittenObjects.NONE) {
            asides.forEachTable(inner -> inner.describeTo(log));
        }
    }

    @Override
    public void compare(StateSchema schema, SchemaChanges changes) {
        if (today) {
            comparer.accept(schema, changes);
        }
        asides.forEachTable(inner -> inner.compare(schema, changes));
    }

    @Override
    public void addTo(Holdings holdings) {
        holdings.addRoot(hints.root);
        for (Shape shape : shapes) {
            if (shape instanceof NamedShape named) {
                holdings.addConstants(named.objects());
            }
        }
        asides.addTo(holdings);
    }

    /** The digest of its capture, which is all of these words, but for what parts have written themselves. */
    public long digestWithoutParts(int[] words, int length) {
        return new ObjectHashes(
                        words,
                        0,
                        length,
                        today ? null : Arrays.stream(shapes).map(Shape::layout).collect(Collectors.toList()),
                        false,
                        0)
                .digest();
    }
}
