package io.github.retick.state.internal.capture.shapes;

import static java.lang.invoke.MethodHandles.dropArguments;
import static java.lang.invoke.MethodHandles.explicitCastArguments;
import static java.lang.invoke.MethodHandles.filterArguments;
import static java.lang.invoke.MethodHandles.filterReturnValue;
import static java.lang.invoke.MethodType.methodType;

import io.github.retick.state.internal.capture.schema.Slot;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.IntSupplier;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Joins all the fields of a class into one method handle, which the JIT compiles as a whole, to nearly the code that a
 * written {@code save} or {@code load} gives. Each handle takes the sink or source, and then the object.
 */
final class FieldHandles {
    private static final MethodType STEP = methodType(void.class, Object.class, Object.class);

    private static final MethodType WRITE = methodType(void.class, Object.class, Object.class, int[].class, int.class);

    private FieldHandles() {}

    /** It also takes the words, and the first of those that have been claimed for the fields. The receiver is an {@link ObjIntConsumer} of references. */
    static MethodHandle writer(List<Slot> slots, Class<? extends BodyWriter> receiver)
            throws ReflectiveOperationException {
        List<MethodHandle> steps = new ArrayList<>();
        MethodHandle store = MethodHandles.arrayElementSetter(int[].class);
        int offset = 0;
        for (Slot slot : slots) {
            if (slot.kind() == null) {
                MethodHandle put =
                        call(receiver, ObjIntConsumer.class, "accept", methodType(void.class, Object.class, int.class));
                steps.add(dropArguments(filterArguments(put, 1, get(slot), plus(offset++)), 2, int[].class));
            }
            for (int half = 0; slot.kind() != null && half < slot.words(); half++) {
                MethodHandle value = half == 0
                        ? get(slot)
                        : filterReturnValue(get(slot), with(Long.class, "rotateLeft", long.class, 32));
                MethodHandle put = filterArguments(
                        store, 1, plus(offset++), explicitCastArguments(value, methodType(int.class, Object.class)));
                steps.add(MethodHandles.permuteArguments(put, WRITE, 2, 3, 1));
            }
        }
        return inOrder(steps);
    }

    private static MethodHandle plus(int offset) throws ReflectiveOperationException {
        return with(Integer.class, "sum", int.class, offset);
    }

    /** A function of a number and an int, with the int given. */
    private static MethodHandle with(Class<?> owner, String name, Class<?> type, int second)
            throws ReflectiveOperationException {
        return MethodHandles.insertArguments(
                MethodHandles.lookup().findStatic(owner, name, methodType(type, type, int.class)), 1, second);
    }

    /** It compares a final field, and sets a reference only if it has changed, which spares the collector's barrier. */
    static MethodHandle restorer(List<Slot> slots) throws ReflectiveOperationException {
        List<MethodHandle> steps = new ArrayList<>();
        for (Slot slot : slots) {
            if (slot.fixed()) {
                steps.add(offer(slot));
            } else if (slot.kind() != null) {
                steps.add(set(slot));
            } else {
                MethodHandle test =
                        call(BodyReader.class, Predicate.class, "test", methodType(boolean.class, Object.class));
                MethodHandle nothing = dropArguments(
                        MethodHandles.identity(Object.class).asType(methodType(void.class, Object.class)),
                        0,
                        Object.class);
                steps.add(MethodHandles.guardWithTest(filterArguments(test, 1, get(slot)), set(slot), nothing));
            }
        }
        return inOrder(steps);
    }

    /** Passes a field's value to the reader, to compare. */
    private static MethodHandle offer(Slot slot) throws ReflectiveOperationException {
        Class<?> carrier = carrier(slot);
        Class<?> consumer =
                carrier == int.class ? IntConsumer.class : carrier == long.class ? LongConsumer.class : Consumer.class;
        return filterArguments(
                call(BodyReader.class, consumer, "accept", methodType(void.class, carrier)), 1, get(slot));
    }

    private static MethodHandle get(Slot slot) throws ReflectiveOperationException {
        MethodHandle getter = MethodHandles.lookup().unreflectGetter(slot.field());
        if (slot.type() == float.class) {
            getter = filterReturnValue(getter, convert(Float.class, "floatToIntBits", int.class, float.class));
        } else if (slot.type() == double.class) {
            getter = filterReturnValue(getter, convert(Double.class, "doubleToLongBits", long.class, double.class));
        }
        return explicitCastArguments(getter, methodType(carrier(slot), Object.class));
    }

    private static MethodHandle set(Slot slot) throws ReflectiveOperationException {
        Class<?> carrier = carrier(slot);
        MethodHandle read;
        if (carrier == int.class) {
            read = call(BodyReader.class, IntSupplier.class, "getAsInt", methodType(int.class));
        } else if (carrier == long.class) {
            read = call(BodyReader.class, LongSupplier.class, "getAsLong", methodType(long.class));
        } else {
            read = call(BodyReader.class, Supplier.class, "get", methodType(Object.class));
        }
        if (slot.type() == float.class) {
            read = filterReturnValue(read, convert(Float.class, "intBitsToFloat", float.class, int.class));
        } else if (slot.type() == double.class) {
            read = filterReturnValue(read, convert(Double.class, "longBitsToDouble", double.class, long.class));
        }
        MethodType fromSource = methodType(slot.type(), Object.class);
        read = slot.kind() == null ? read.asType(fromSource) : explicitCastArguments(read, fromSource);
        MethodHandle setter = filterArguments(MethodHandles.lookup().unreflectSetter(slot.field()), 1, read);
        return MethodHandles.permuteArguments(setter.asType(STEP), STEP, 1, 0);
    }

    private static Class<?> carrier(Slot slot) {
        return slot.kind() == null ? Object.class : slot.words() == 1 ? int.class : long.class;
    }

    /** Casts the receiver to its final class, so that the JIT inlines the call. */
    private static MethodHandle call(Class<?> receiver, Class<?> owner, String name, MethodType type)
            throws ReflectiveOperationException {
        return MethodHandles.lookup()
                .findVirtual(owner, name, type)
                .asType(type.insertParameterTypes(0, receiver))
                .asType(type.insertParameterTypes(0, Object.class));
    }

    private static MethodHandle convert(Class<?> owner, String name, Class<?> to, Class<?> from)
            throws ReflectiveOperationException {
        return MethodHandles.lookup().findStatic(owner, name, methodType(to, from));
    }

    /** A balanced tree, so that a class of many fields is not deeper than the JIT will inline. */
    private static MethodHandle inOrder(List<MethodHandle> steps) {
        if (steps.size() == 1) {
            return steps.get(0);
        }
        int half = steps.size() / 2;
        return MethodHandles.foldArguments(inOrder(steps.subList(half, steps.size())), inOrder(steps.subList(0, half)));
    }
}
