package io.github.retick.state.internal.capture.jdk;

import java.io.IOException;
import java.io.ObjectOutput;
import java.io.ObjectOutputStream;

/** Collects what a {@code writeObject} writes, for {@link SerialHooks}. */
final class HookOutput extends ObjectOutputStream {
    private final SerialHooks.State state;

    HookOutput(SerialHooks.State state) throws IOException {
        this.state = state;
    }

    @Override
    protected void writeObjectOverride(Object object) {}

    @Override
    public void defaultWriteObject() {}

    @Override
    public void writeFields() {}

    @Override
    public void writeInt(int value) {
        state.numbers().add(value);
    }

    @Override
    public void writeFloat(float value) {
        state.numbers().add(value);
    }

    @Override
    public PutField putFields() {
        return new PutField() {
            @Override
            public void put(String name, Object value) {
                state.fields().put(name, value);
            }

            @Override
            public void put(String name, boolean value) {
                put(name, (Object) value);
            }

            @Override
            public void put(String name, byte value) {
                put(name, (Object) value);
            }

            @Override
            public void put(String name, char value) {
                put(name, (Object) value);
            }

            @Override
            public void put(String name, short value) {
                put(name, (Object) value);
            }

            @Override
            public void put(String name, int value) {
                put(name, (Object) value);
            }

            @Override
            public void put(String name, long value) {
                put(name, (Object) value);
            }

            @Override
            public void put(String name, float value) {
                put(name, (Object) value);
            }

            @Override
            public void put(String name, double value) {
                put(name, (Object) value);
            }

            @Override
            @SuppressWarnings("deprecation") // It is abstract all the same.
            public void write(ObjectOutput out) {}
        };
    }
}
