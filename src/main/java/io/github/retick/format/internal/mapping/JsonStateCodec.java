package io.github.retick.format.internal.mapping;

import com.fasterxml.jackson.databind.JavaType;
import io.github.retick.format.internal.BadInput;
import io.github.retick.state.StateCodec;
import io.github.retick.state.StateReader;
import io.github.retick.state.StateWriter;
import io.github.retick.state.internal.words.StateBuffer;
import io.github.retick.state.internal.words.StateLayout;
import java.io.IOException;
import java.util.Objects;

/** Keeps a value in a state as one string, its JSON. The state is the game's own, so no limit applies. */
final class JsonStateCodec<V> implements StateCodec<V> {
    private final Mapping mapping;
    private final JavaType type;
    private final TypeSurvey survey;
    /** Whether a value has been read back. The first always is, as a file's first command of each class is. */
    private volatile boolean tried;

    JsonStateCodec(Mapping mapping, JavaType type, TypeSurvey survey) {
        this.mapping = mapping;
        this.type = type;
        this.survey = survey;
    }

    @Override
    public void write(StateWriter out, V value) {
        Objects.requireNonNull(value, "value");
        StateBuffer buffer = (StateBuffer) out;
        String json;
        try {
            json = text(value, buffer.layout());
        } catch (IllegalArgumentException refusal) {
            if (buffer.layout().check() != StateLayout.Check.FALL_BACK) {
                throw refusal;
            }
            json = text(value, StateLayout.FIRST);
        }
        out.writeString("", json);
    }

    @Override
    @SuppressWarnings("unchecked") // The type is that of V.
    public V read(StateReader in) {
        try {
            return (V) read(in.readString());
        } catch (IOException failure) {
            throw new IllegalStateException(
                    "the state does not hold a " + type.toCanonical() + ": " + failure.getMessage(), failure);
        }
    }

    private Object read(String json) throws IOException {
        Object value = mapping.reader(mapping.newUnlimitedBudget(), true).read(type, json);
        if (value == null) {
            throw new BadInput("expected a value, but found null");
        }
        return value;
    }

    private Object readBack(String json) throws IOException {
        try {
            return read(json);
        } catch (BadInput problem) {
            throw SaveRefusals.unreadable(problem);
        }
    }

    private String text(Object value, StateLayout layout) {
        ValueWriter writer = new ValueWriter(mapping, mapping.newUnlimitedBudget(), layout);
        try {
            String json = writer.text(type, value);
            boolean checked = layout.check() != StateLayout.Check.NONE;
            if (checked && !(tried && survey.isPlain() && writer.isSurelyKept(value, null))) {
                writer.compare(value, readBack(json), null);
                tried = true;
            }
            return json;
        } catch (IOException | RuntimeException | StackOverflowError failure) {
            throw SaveRefusals.unsavable(type.toCanonical(), failure);
        }
    }
}
