package io.github.retick.format.internal.direct;

import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.JsonProblems;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads the fields of one class of record, and calls its constructor. It starts with reflection, which is ready at once,
 * and changes to {@link RecordHandles} once they will pay. May be shared by any threads.
 */
final class RecordAccess {
    private static final int MANY = 1 << 16;

    /** The heap that one record takes. */
    final int size;

    private final Constructor<?> constructor;
    private final Field[] fields;
    private final DirectType[] parts;

    // Threads may race for these, as either way gives the same, and the handles' fields are final.
    private long counted;
    private @Nullable RecordHandles handles;

    RecordAccess(Constructor<?> constructor, Field[] fields, DirectType[] parts) {
        this.constructor = constructor;
        this.fields = fields;
        this.parts = parts;
        int words = 0;
        for (DirectType part : parts) {
            words += part.isCell ? part.kind.max == Long.MAX_VALUE ? 2 : 1 : part.kind.isNumber() ? 2 : 1;
        }
        size = (12 + 4 * words + 7) & ~7;
    }

    /** Handles take milliseconds to join. So only the saving and loading of whole files counts, and never a frame of a game. */
    void count(int records) {
        if (handles == null && (counted += records) >= MANY) {
            try {
                handles = new RecordHandles(constructor, fields, parts);
            } catch (ReflectiveOperationException impossible) {
                throw new IllegalStateException(impossible);
            }
        }
    }

    @Nullable
    Object get(Object record, int index) {
        try {
            return fields[index].get(record);
        } catch (IllegalAccessException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    /** Sets the cell of each field that {@linkplain DirectType#isCell is one}. */
    void take(Object record, long[] cells) {
        RecordHandles joined = handles;
        if (joined != null) {
            joined.take(record, cells);
            return;
        }
        for (int i = 0; i < parts.length; i++) {
            if (parts[i].isCell) {
                cells[i] = parts[i].kind.cell(Objects.requireNonNull(get(record, i)));
            }
        }
    }

    /** True only if the constructor, given this record's very fields, stores them. False may also mean that it is not known. */
    boolean isSurelyKept(Object record) {
        RecordHandles joined = handles;
        return joined != null && joined.isKept(record);
    }

    Object make(@Nullable Object[] values) throws BadInput {
        try {
            return constructor.newInstance(values);
        } catch (InvocationTargetException thrown) {
            throw refusal(Objects.requireNonNull(thrown.getCause()));
        } catch (ReflectiveOperationException | LinkageError failure) {
            throw refusal(failure);
        }
    }

    /** Takes each field that is a cell from its column, and any other from {@code objects}. */
    Object make(long[][] columns, int row, @Nullable Object[] objects) throws BadInput {
        RecordHandles joined = handles;
        if (joined != null) {
            try {
                return joined.make(columns, row, objects);
            } catch (Throwable thrown) {
                throw refusal(thrown);
            }
        }
        @Nullable Object[] values = new Object[parts.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = parts[i].isCell ? parts[i].kind.box(columns[i][row]) : objects[i];
        }
        return make(values);
    }

    private BadInput refusal(Throwable thrown) {
        if (thrown instanceof VirtualMachineError failure) {
            throw failure;
        }
        return new BadInput(JsonProblems.refusal(constructor.getDeclaringClass(), thrown), thrown);
    }
}
