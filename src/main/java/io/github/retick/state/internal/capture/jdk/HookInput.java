package io.github.retick.state.internal.capture.jdk;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectStreamClass;
import java.util.Iterator;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Answers what a {@code readObject} asks, for {@link SerialHooks}. */
final class HookInput extends ObjectInputStream {
    private final Map<String, Object> fields;
    private final Iterator<Number> numbers;

    private final @Nullable Iterator<?> objects;

    /** @param objects null for any number of nulls */
    HookInput(SerialHooks.State state, @Nullable Iterator<?> objects) throws IOException {
        SerialHooks.dropFilter(this);
        this.objects = objects;
        fields = state.fields();
        numbers = state.numbers().iterator();
    }

    @Override
    protected @Nullable Object readObjectOverride() {
        return objects == null ? null : objects.next();
    }

    @Override
    public void defaultReadObject() {}

    @Override
    public int readInt() {
        return numbers.next().intValue();
    }

    @Override
    public float readFloat() {
        return numbers.next().floatValue();
    }

    @Override
    public GetField readFields() {
        return new GetField() {
            @Override
            public @Nullable ObjectStreamClass getObjectStreamClass() {
                return null;
            }

            @Override
            public boolean defaulted(String name) {
                return !fields.containsKey(name);
            }

            @Override
            public Object get(String name, Object otherwise) {
                return fields.getOrDefault(name, otherwise);
            }

            @Override
            public boolean get(String name, boolean otherwise) {
                return (Boolean) fields.getOrDefault(name, otherwise);
            }

            @Override
            public byte get(String name, byte otherwise) {
                return (Byte) fields.getOrDefault(name, otherwise);
            }

            @Override
            public char get(String name, char otherwise) {
                return (Character) fields.getOrDefault(name, otherwise);
            }

            @Override
            public short get(String name, short otherwise) {
                return (Short) fields.getOrDefault(name, otherwise);
            }

            @Override
            public int get(String name, int otherwise) {
                return (Integer) fields.getOrDefault(name, otherwise);
            }

            @Override
            public long get(String name, long otherwise) {
                return (Long) fields.getOrDefault(name, otherwise);
            }

            @Override
            public float get(String name, float otherwise) {
                return (Float) fields.getOrDefault(name, otherwise);
            }

            @Override
            public double get(String name, double otherwise) {
                return (Double) fields.getOrDefault(name, otherwise);
            }
        };
    }
}
