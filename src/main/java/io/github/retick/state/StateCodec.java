package io.github.retick.state;

import io.github.retick.state.internal.words.EnumCodec;
import io.github.retick.state.internal.words.StateBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Writes and reads one value inside a state: an enum, a list, an order. A codec for a single primitive writes it under
 * the empty name, so that reports show the name that the codec's caller gave.
 *
 * <p>The codecs made here hold no state, and may be shared by any threads. Keep them in constants.
 *
 * @param <V> the type of value
 */
public interface StateCodec<V extends @Nullable Object> {
    /** Writes at least one value, and the same bytes for equal values in every process. */
    void write(StateWriter out, V value);

    /** Reads exactly what {@link #write} wrote. */
    V read(StateReader in);

    /** Makes a codec of two functions. */
    static <V extends @Nullable Object> StateCodec<V> of(
            BiConsumer<StateWriter, V> writer, Function<StateReader, V> reader) {
        Objects.requireNonNull(writer, "writer");
        Objects.requireNonNull(reader, "reader");
        return new StateCodec<>() {
            @Override
            public void write(StateWriter out, V value) {
                writer.accept(out, value);
            }

            @Override
            public V read(StateReader in) {
                return reader.apply(in);
            }
        };
    }

    /** A codec for integers, such as ids and key codes. */
    static StateCodec<Integer> ofInt() {
        return of((out, value) -> out.writeInt("", StateBuffer.present("", value)), StateReader::readInt);
    }

    /** A codec for strings. */
    static StateCodec<String> ofString() {
        return of((out, value) -> out.writeString("", value), StateReader::readString);
    }

    /**
     * A codec that knows constants by their names, so that they can be added and reordered without changing a checksum.
     *
     * @throws IllegalArgumentException if two of the names have the same {@link String#hashCode}
     */
    static <E extends Enum<E>> StateCodec<E> ofEnum(Class<E> type) {
        return new EnumCodec<>(type);
    }

    /** A codec that loads each value into a new object from {@code factory}. */
    static <V extends Restorable> StateCodec<V> ofRestorable(Supplier<? extends V> factory) {
        Objects.requireNonNull(factory, "factory");
        return of((out, value) -> out.write("", value), in -> {
            V value = factory.get();
            value.load(in);
            return value;
        });
    }

    /** A codec for lists of this codec's values. It reads them into a new, modifiable list. */
    default StateCodec<List<V>> list() {
        return of(
                (out, values) -> {
                    out.writeCount("size", values.size());
                    for (int i = 0; i < values.size(); i++) {
                        out.write("", i, values.get(i), this);
                    }
                },
                in -> {
                    List<V> values = new ArrayList<>();
                    for (int left = in.readCount(); left > 0; left--) {
                        values.add(read(in));
                    }
                    return values;
                });
    }

    /** A codec for this codec's values, and null. */
    default StateCodec<@Nullable V> nullable() {
        return StateCodec.<@Nullable V>of(
                (out, value) -> {
                    out.writeBoolean("present", value != null);
                    if (value != null) {
                        write(out, value);
                    }
                },
                in -> in.readBoolean() ? read(in) : null);
    }
}
