package io.github.retick.state.internal.capture.jdk;

import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.capture.shapes.JdkAccess;
import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/**
 * Reads and sets the hidden state of one of the JDK's classes, through its own {@code writeObject} and
 * {@code readObject}, whose serial form the JDK specifies. The streams that they get write and read no bytes.
 */
final class SerialHooks {
    /** The named fields of a serial form, and the numbers that follow them. Every object in it is null. */
    record State(Map<String, Object> fields, List<Number> numbers) {}

    private final MethodHandle writeObject;
    private final MethodHandle readObject;

    /** @param alternative what a game can do where the hooks cannot be reached */
    SerialHooks(Class<?> type, String alternative) {
        if (!JdkAccess.isAvailable()) {
            throw new Refusal("this platform lacks the module jdk.unsupported, and so hides its state. " + alternative);
        }
        writeObject = JdkAccess.streamHook(type, "writeObject");
        readObject = JdkAccess.streamHook(type, "readObject");
    }

    State read(Object object) {
        State state = new State(new HashMap<>(), new ArrayList<>());
        try {
            writeObject.invokeExact(object, (Object) new HookOutput(state));
        } catch (Throwable failure) {
            throw Refusal.unwrap(failure);
        }
        return state;
    }

    /** Runs {@code readObject} until it asks for one object more than these. */
    void feedUntilExhausted(Object object, @Nullable Object[] objects) {
        Iterator<?> left = Arrays.asList(objects).iterator();
        try {
            readObject.invokeExact(object, (Object) new HookInput(new State(new HashMap<>(), Arrays.asList(0)), left));
        } catch (NoSuchElementException exhausted) {
            return;
        } catch (Throwable failure) {
            throw Refusal.unwrap(failure);
        }
        throw new Refusal("this JDK reads a " + object.getClass().getName() + " in an unknown way");
    }

    void write(Object object, State state) {
        try {
            readObject.invokeExact(object, (Object) new HookInput(state, null));
        } catch (Throwable failure) {
            throw Refusal.unwrap(failure);
        }
    }
}
