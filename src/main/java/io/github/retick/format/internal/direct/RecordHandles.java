package io.github.retick.format.internal.direct;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.List;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** A record's fields and constructor, joined into one handle for each job of {@link RecordAccess}. The JIT compiles it as it would hand-written code. */
final class RecordHandles {
    private final MethodHandle taker;
    private final MethodHandle maker;
    private final MethodHandle changed;

    /** The members are accessible, so the game need not open its package to this module. */
    RecordHandles(Constructor<?> canonical, Field[] fields, DirectType[] parts) throws ReflectiveOperationException {
        Class<?> type = canonical.getDeclaringClass();
        MethodHandle constructor = MethodHandles.lookup().unreflectConstructor(canonical);
        MethodHandle[] getters = new MethodHandle[fields.length];
        MethodType taking = MethodType.methodType(void.class, long[].class, Object.class);
        MethodHandle nothing = MethodHandles.constant(int.class, 0).asType(MethodType.methodType(void.class));
        MethodHandle take = MethodHandles.dropArguments(nothing, 0, taking.parameterList());
        MethodHandle make =
                MethodHandles.dropArguments(constructor, fields.length, long[][].class, int.class, Object[].class);
        MethodHandle or = find(Boolean.class, "logicalOr", boolean.class, boolean.class, boolean.class);
        MethodHandle differs = MethodHandles.dropArguments(MethodHandles.constant(boolean.class, false), 0, type, type);
        for (int i = 0; i < fields.length; i++) {
            Class<?> declared = fields[i].getType();
            getters[i] =
                    MethodHandles.lookup().unreflectGetter(fields[i]).asType(MethodType.methodType(declared, type));
            if (parts[i].isCell) {
                MethodHandle store =
                        MethodHandles.insertArguments(MethodHandles.arrayElementSetter(long[].class), 1, i);
                take = MethodHandles.foldArguments(
                        take,
                        MethodHandles.filterArguments(store, 1, cell(getters[i]))
                                .asType(taking));
            }
            // Each round works out the first argument that is left from the last three.
            List<Class<?>> later = make.type().parameterList().subList(1, fields.length - i);
            make = MethodHandles.foldArguments(
                    make, MethodHandles.dropArguments(argument(i, declared, parts[i].isCell), 0, later));
            differs = MethodHandles.foldArguments(
                    MethodHandles.collectArguments(or, 1, unequal(getters[i], parts[i].isPrimitive)), differs);
        }
        taker = take;
        maker = make.asType(make.type().changeReturnType(Object.class));
        // The copy goes nowhere, so the JIT does not allocate it, and of a constructor that only stores its values
        // nothing is left.
        MethodHandle copy = MethodHandles.permuteArguments(
                MethodHandles.filterArguments(constructor, 0, getters),
                MethodType.methodType(type, type),
                new int[fields.length]);
        changed = MethodHandles.foldArguments(differs, copy).asType(MethodType.methodType(boolean.class, Object.class));
    }

    boolean isKept(Object record) {
        try {
            return !(boolean) changed.invokeExact(record);
        } catch (VirtualMachineError failure) {
            throw failure;
        } catch (Throwable refusal) {
            return false;
        }
    }

    void take(Object record, long[] cells) {
        try {
            taker.invokeExact(cells, record);
        } catch (RuntimeException | Error failure) {
            throw failure;
        } catch (Throwable checked) {
            throw new IllegalStateException(checked);
        }
    }

    Object make(long[][] columns, int row, @Nullable Object[] objects) throws Throwable {
        return (Object) maker.invokeExact(columns, row, objects);
    }

    /** From the columns, the row and the objects, to one argument of the constructor. */
    private static MethodHandle argument(int index, Class<?> declared, boolean isCell)
            throws ReflectiveOperationException {
        if (!isCell) {
            MethodHandle load =
                    MethodHandles.insertArguments(MethodHandles.arrayElementGetter(Object[].class), 1, index);
            return MethodHandles.dropArguments(
                    load.asType(load.type().changeReturnType(declared)), 0, long[][].class, int.class);
        }
        MethodHandle column = MethodHandles.insertArguments(MethodHandles.arrayElementGetter(long[][].class), 1, index);
        MethodHandle load = MethodHandles.filterArguments(MethodHandles.arrayElementGetter(long[].class), 0, column);
        MethodHandle value = declared == float.class
                ? find(Float.class, "intBitsToFloat", float.class, int.class)
                : declared == double.class
                        ? find(Double.class, "longBitsToDouble", double.class, long.class)
                        : MethodHandles.identity(declared);
        value = MethodHandles.explicitCastArguments(value, MethodType.methodType(declared, long.class));
        return MethodHandles.dropArguments(MethodHandles.filterReturnValue(load, value), 2, Object[].class);
    }

    /** From a record to the cell of one of its primitives. */
    private static MethodHandle cell(MethodHandle getter) throws ReflectiveOperationException {
        Class<?> declared = getter.type().returnType();
        MethodHandle bits = declared == float.class
                ? find(Float.class, "floatToIntBits", int.class, float.class)
                : declared == double.class
                        ? find(Double.class, "doubleToLongBits", long.class, double.class)
                        : MethodHandles.identity(declared);
        return MethodHandles.filterReturnValue(
                getter, MethodHandles.explicitCastArguments(bits, MethodType.methodType(long.class, declared)));
    }

    /** From two records to whether a field differs. An object must be the very same. */
    @SuppressWarnings("ReferenceEquality")
    private static MethodHandle unequal(MethodHandle getter, boolean primitive) throws ReflectiveOperationException {
        if (primitive) {
            // The cast keeps the lowest bit, which both -1 and 1 have.
            MethodHandle compare = MethodHandles.explicitCastArguments(
                    find(Long.class, "compare", int.class, long.class, long.class),
                    MethodType.methodType(boolean.class, long.class, long.class));
            return MethodHandles.filterArguments(compare, 0, cell(getter), cell(getter));
        }
        MethodHandle test = MethodHandles.publicLookup()
                .findVirtual(
                        BiPredicate.class, "test", MethodType.methodType(boolean.class, Object.class, Object.class))
                .bindTo((BiPredicate<Object, Object>) (one, other) -> one != other);
        MethodHandle object = getter.asType(getter.type().changeReturnType(Object.class));
        return MethodHandles.filterArguments(test, 0, object, object);
    }

    /** Only the JDK's methods are looked up by name, as a shrinker renames this library's. */
    private static MethodHandle find(Class<?> owner, String name, Class<?> result, Class<?>... parameters)
            throws ReflectiveOperationException {
        return MethodHandles.lookup().findStatic(owner, name, MethodType.methodType(result, parameters));
    }
}
