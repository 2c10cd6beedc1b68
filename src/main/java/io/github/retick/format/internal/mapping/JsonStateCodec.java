package io.github.retick.format.internal.mapping;

import com.fasterxml.jackson.databind.JavaType;
import io.github.retick.format.internal.Budget;
import io.github.retick.state.StateCodec;
import io.github.retick.state.StateReader;
import io.github.retick.state.StateWriter;
import java.io.IOException;
import java.util.Objects;

/** Keeps a value in a state as one string, its JSON. */
record JsonStateCodec<V>(Mapping mapping, JavaType type) implements StateCodec<V> {
    @Override
    public void write(StateWriter out, V value) {
        try {
            out.writeString("", new ValueWriter(mapping, true).text(type, Objects.requireNonNull(value, "value")));
        } catch (IOException failure) {
            throw Mapping.unsavable(type.toCanonical(), failure);
        }
    }

    @Override
    @SuppressWarnings("unchecked") // The type is that of V.
    public V read(StateReader in) {
        try {
            return (V) mapping.reader(new Budget(mapping.limits())).read(type, in.readString());
        } catch (IOException failure) {
            throw new IllegalStateException(
                    "the state does not hold a " + type.toCanonical() + ": " + failure.getMessage(), failure);
        }
    }
}
