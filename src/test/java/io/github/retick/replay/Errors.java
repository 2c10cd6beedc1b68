package io.github.retick.replay;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.function.Executable;

final class Errors {
    private Errors() {}

    static <E extends Throwable> E assertFails(Class<E> type, String words, Executable call) {
        E failure = assertThrows(type, call);
        assertTrue(failure.getMessage().contains(words), failure.getMessage());
        return failure;
    }

    static void assertBadArgument(String words, Executable call) {
        assertFails(IllegalArgumentException.class, words, call);
    }

    static void assertBadState(String words, Executable call) {
        assertFails(IllegalStateException.class, words, call);
    }
}
