package io.github.retick.format.internal.mapping;

import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.JsonProblems;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;

/** Takes a flat command apart into a row of longs, one for each field, and makes it again. */
final class FlatHandles {
    private final Class<?> type;
    private final int size;
    private final int objectSize;
    private final MethodHandle taker;
    private final MethodHandle maker;
    private final MethodHandle changed;

    /**
     * Joins the handles into one for each direction, which the JIT compiles as it would hand-written code.
     *
     * @param getters one for each field, from the command
     * @param constructor from all the fields
     */
    FlatHandles(Class<?> type, List<FlatForm.Field> fields, List<MethodHandle> getters, MethodHandle constructor)
            throws ReflectiveOperationException {
        this.type = type;
        size = fields.size();
        int words = fields.stream()
                .mapToInt(field -> field.scalar().max == Long.MAX_VALUE ? 2 : 1)
                .sum();
        objectSize = type.isEnum() ? 0 : (12 + 4 * words + 7) & ~7;
        MethodType taking = MethodType.methodType(void.class, long[].class, Object.class);
        MethodHandle nothing = MethodHandles.constant(int.class, 0).asType(MethodType.methodType(void.class));
        MethodHandle take = MethodHandles.dropArguments(nothing, 0, taking.parameterList());
        MethodHandle make = MethodHandles.dropArguments(constructor, fields.size(), long[][].class, int.class);
        for (int i = 0; i < fields.size(); i++) {
            Scalar scalar = fields.get(i).scalar();
            Class<?> declared = getters.get(i).type().returnType();
            MethodHandle store = MethodHandles.insertArguments(MethodHandles.arrayElementSetter(long[].class), 1, i);
            MethodHandle get = MethodHandles.filterReturnValue(getters.get(i), scalar.packer(declared));
            take = MethodHandles.foldArguments(
                    take, MethodHandles.filterArguments(store, 1, get).asType(taking));
            MethodHandle column = MethodHandles.insertArguments(MethodHandles.arrayElementGetter(long[][].class), 1, i);
            MethodHandle load =
                    MethodHandles.filterArguments(MethodHandles.arrayElementGetter(long[].class), 0, column);
            // Each round works out the first argument that is left from the last two: the columns and the row.
            List<Class<?>> later = make.type().parameterList().subList(1, fields.size() - i);
            make = MethodHandles.foldArguments(
                    make,
                    MethodHandles.dropArguments(
                            MethodHandles.filterReturnValue(load, scalar.unpacker(declared)), 0, later));
        }
        taker = take;
        maker = make.asType(MethodType.methodType(Object.class, long[][].class, int.class));
        changed = changedBy(constructor, fields, getters).asType(MethodType.methodType(boolean.class, Object.class));
    }

    /**
     * A handle that makes a command again from its own fields, and tells whether any differs. The copy goes nowhere, so
     * the JIT does not allocate it, and of a constructor that only stores its values nothing is left.
     */
    private MethodHandle changedBy(MethodHandle constructor, List<FlatForm.Field> fields, List<MethodHandle> getters)
            throws ReflectiveOperationException {
        MethodHandle or = Scalar.find(Boolean.class, "logicalOr", boolean.class, boolean.class, boolean.class);
        // The cast keeps the lowest bit, which both -1 and 1 have.
        MethodHandle unequal = MethodHandles.explicitCastArguments(
                Scalar.find(Long.class, "compare", int.class, long.class, long.class),
                MethodType.methodType(boolean.class, long.class, long.class));
        MethodHandle differs = MethodHandles.dropArguments(MethodHandles.constant(boolean.class, false), 0, type, type);
        MethodHandle[] own = new MethodHandle[size];
        for (int i = 0; i < size; i++) {
            Class<?> declared = getters.get(i).type().returnType();
            own[i] = getters.get(i).asType(MethodType.methodType(declared, type));
            MethodHandle cell = MethodHandles.filterReturnValue(
                    own[i], fields.get(i).scalar().packer(declared));
            MethodHandle field = MethodHandles.filterArguments(unequal, 0, cell, cell);
            differs = MethodHandles.foldArguments(MethodHandles.collectArguments(or, 1, field), differs);
        }
        MethodHandle copy = MethodHandles.permuteArguments(
                MethodHandles.filterArguments(constructor, 0, own), MethodType.methodType(type, type), new int[size]);
        return MethodHandles.foldArguments(differs, copy);
    }

    /** False if the constructor changes this command's values, or refuses them. */
    boolean isKept(Object command) {
        try {
            return !(boolean) changed.invokeExact(command);
        } catch (VirtualMachineError failure) {
            throw failure;
        } catch (Throwable refusal) {
            return false;
        }
    }

    /** The number of fields. */
    int size() {
        return size;
    }

    /** The heap that one command takes. */
    int objectSize() {
        return objectSize;
    }

    void take(Object command, long[] row) {
        try {
            taker.invokeExact(row, command);
        } catch (RuntimeException | Error failure) {
            throw failure;
        } catch (Throwable checked) {
            throw new IllegalStateException(checked);
        }
    }

    /** Makes the command of one row, from a column for each field. */
    Object make(long[][] columns, int row) throws BadInput {
        try {
            return (Object) maker.invokeExact(columns, row);
        } catch (VirtualMachineError failure) {
            throw failure;
        } catch (Throwable refusal) {
            throw new BadInput(JsonProblems.refusal(type, refusal), refusal);
        }
    }
}
