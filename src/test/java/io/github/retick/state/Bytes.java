package io.github.retick.state;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.state.internal.words.LoadableState;
import io.github.retick.state.internal.words.StateBuffer;
import java.util.List;

/** Takes states as bytes alone, as a file or a peer gives them. */
public final class Bytes {
    private Bytes() {}

    public static byte[] of(Restorable state) {
        return new StateBuffer().save(state).toByteArray();
    }

    public static void load(byte[] bytes, Restorable state) {
        new LoadableState(bytes).load(state);
    }

    /** Loads one world's state into another, and returns that. */
    public static <W> W copy(W from, W into) {
        load(of(Capture.of(from)), Capture.of(into));
        return into;
    }

    /** The message with which a load is refused. It must leave the state as it was. */
    public static String refusal(byte[] bytes, Restorable state) {
        Snapshot before = Snapshot.of(state);
        String message = assertThrows(IllegalStateException.class, () -> load(bytes, state))
                .getMessage();
        assertEquals(List.of(), before.diff(Snapshot.of(state)));
        return message;
    }

    public static void assertSays(String text, String... parts) {
        for (String part : parts) {
            assertTrue(text.contains(part), "no \"" + part + "\" in: " + text);
        }
    }
}
