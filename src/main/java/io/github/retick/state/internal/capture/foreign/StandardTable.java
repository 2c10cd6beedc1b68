package io.github.retick.state.internal.capture.foreign;

import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.capture.schema.Slot;
import io.github.retick.state.internal.capture.shapes.Entries;
import io.github.retick.state.internal.capture.shapes.Fields;
import java.lang.reflect.Field;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A table that is a {@code Map}, a {@code Set} or a {@code List}, as those of fastutil and Kotlin are. */
final class StandardTable implements Table {
    /** The flag with which Kotlin's {@code buildMap} and {@code buildSet} seal their table; or null. */
    private final @Nullable Field seal;

    StandardTable(Fields fields) {
        seal = fields.slots.stream()
                .map(Slot::field)
                .filter(field -> field != null
                        && field.getName().equals("isReadOnly")
                        && field.getDeclaringClass().getName().startsWith("kotlin."))
                .findFirst()
                .orElse(null);
    }

    @Override
    public @Nullable Object[] entries(Object table) {
        return Entries.of(table);
    }

    @Override
    public void mend(Object table, @Nullable Object[] entries) {
        if (table instanceof List || findsAll(table, entries)) {
            return;
        }
        Object sealed = seal == null ? null : Fields.read(seal, table);
        setSeal(table, false);
        try {
            if (table instanceof Map<?, ?> map) {
                map.clear();
            } else {
                ((Collection<?>) table).clear();
            }
            Entries.add(table, entries, 0);
        } catch (UnsupportedOperationException readOnly) {
            throw new Refusal(
                    "its keys have other hash codes in this process, and it cannot be filled again. Give it a standIn",
                    readOnly);
        }
        setSeal(table, sealed);
    }

    private static boolean findsAll(Object table, @Nullable Object[] entries) {
        for (int i = 0; i < entries.length; i += table instanceof Map ? 2 : 1) {
            if (!(table instanceof Map<?, ?> map
                    ? map.containsKey(entries[i])
                    : ((Collection<?>) table).contains(entries[i]))) {
                return false;
            }
        }
        return true;
    }

    private void setSeal(Object table, @Nullable Object value) {
        if (seal != null) {
            Fields.write(seal, table, value);
        }
    }
}
