package io.github.retick.format;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.retick.state.Restorable;
import io.github.retick.state.StateCodec;
import io.github.retick.state.StateReader;
import io.github.retick.state.StateWriter;
import io.github.retick.state.internal.words.LoadableState;
import io.github.retick.state.internal.words.StateBuffer;
import io.github.retick.state.internal.words.StateLayout;

/** Single values as states. */
final class States {
    private States() {}

    static <V> StateBuffer save(StateCodec<V> codec, V value, StateLayout layout) {
        return new StateBuffer()
                .save(
                        new Restorable() {
                            @Override
                            public void save(StateWriter out) {
                                out.write("value", value, codec);
                            }

                            @Override
                            public void load(StateReader in) {}
                        },
                        layout);
    }

    /** The JSON, with single quotes. */
    static <V> String text(StateCodec<V> codec, V value, StateLayout layout) {
        return new LoadableState(save(codec, value, layout).toByteArray())
                .readString()
                .replace('"', '\'');
    }

    static <V> String text(StateCodec<V> codec, V value) {
        return text(codec, value, StateLayout.TODAY);
    }

    static <V> V load(StateCodec<V> codec, String text) {
        return new LoadableState(save(StateCodec.ofString(), text.replace('\'', '"'), StateLayout.TODAY)
                        .toByteArray())
                .read(codec);
    }

    /** Saves and loads, and checks that the result is saved the same. */
    static <V> V reloaded(StateCodec<V> codec, V value) {
        V loaded = new LoadableState(save(codec, value, StateLayout.TODAY).toByteArray()).read(codec);
        assertEquals(text(codec, value), text(codec, loaded));
        return loaded;
    }
}
