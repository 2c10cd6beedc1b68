package io.github.retick.format.internal.mapping;

import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.databind.JavaType;
import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.JsonProblems;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.List;

/**
 * The fast way to take apart and make the commonest commands: an enum, or a record of primitives and enums that nothing
 * customizes. A command is a row of longs, one for each field. The files are the same as Databind's would be.
 */
public final class FlatForm {
    /**
     * One field.
     *
     * @param type as declared
     * @param constants of an enum, the JSON of each, by ordinal
     */
    public record Field(SerializedString name, Scalar scalar, JavaType type, List<String> constants) {
        /** The JSON of an enum's value. */
        public String constant(long ordinal) {
            return ordinal < 0 ? "null" : constants.get((int) ordinal);
        }
    }

    static final int MAX_FIELDS = 63;

    private final Class<?> type;
    private final Field[] fields;
    private final int objectSize;
    private final MethodHandle taker;
    private final MethodHandle maker;

    /**
     * Joins the handles into one for each direction, which the JIT compiles as it would hand-written code.
     *
     * @param getters one for each field, from the command
     * @param constructor from all the fields
     */
    FlatForm(Class<?> type, List<Field> fields, List<MethodHandle> getters, MethodHandle constructor)
            throws ReflectiveOperationException {
        this.type = type;
        this.fields = fields.toArray(new Field[0]);
        int wide = (int) fields.stream()
                .filter(field -> field.scalar.max == Long.MAX_VALUE)
                .count();
        objectSize = type.isEnum() ? 0 : (12 + 4 * (fields.size() + wide) + 7) & ~7;
        MethodType taking = MethodType.methodType(void.class, long[].class, Object.class);
        MethodHandle nothing = MethodHandles.constant(int.class, 0).asType(MethodType.methodType(void.class));
        MethodHandle take = MethodHandles.dropArguments(nothing, 0, taking.parameterList());
        MethodHandle make = MethodHandles.dropArguments(constructor, fields.size(), long[][].class, int.class);
        for (int i = 0; i < fields.size(); i++) {
            Scalar scalar = fields.get(i).scalar;
            Class<?> declared = fields.get(i).type.getRawClass();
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
    }

    /** Whether the command is an enum constant, and so is its own only field, with no object around it. */
    public boolean isBare() {
        return type.isEnum();
    }

    /** The heap that one command takes. */
    public int objectSize() {
        return objectSize;
    }

    public int size() {
        return fields.length;
    }

    public Field field(int index) {
        return fields[index];
    }

    /** The index of a field, or -1. */
    public int indexOf(String name) {
        int index = fields.length - 1;
        while (index >= 0 && !fields[index].name.getValue().equals(name)) {
            index--;
        }
        return index;
    }

    List<String> names() {
        List<String> names = new ArrayList<>();
        for (Field field : fields) {
            names.add(field.name.getValue());
        }
        return names;
    }

    public void take(Object command, long[] row) {
        try {
            taker.invokeExact(row, command);
        } catch (RuntimeException | Error failure) {
            throw failure;
        } catch (Throwable checked) {
            throw new IllegalStateException(checked);
        }
    }

    /** Makes the command of one row, from a column for each field. */
    public Object make(long[][] columns, int row) throws BadInput {
        try {
            return (Object) maker.invokeExact(columns, row);
        } catch (VirtualMachineError failure) {
            throw failure;
        } catch (Throwable refusal) {
            throw new BadInput(JsonProblems.refusal(type, refusal), refusal);
        }
    }
}
