package io.github.retick.state.internal.capture.jdk;

import io.github.retick.internal.NotOnAndroid;
import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.capture.shapes.JdkAccess;
import java.io.InvalidClassException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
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

    private SerialHooks(Class<?> type) {
        writeObject = JdkAccess.streamHook(type, "writeObject");
        readObject = JdkAccess.streamHook(type, "readObject");
    }

    /** Null where the platform lacks {@code jdk.unsupported}. */
    static @Nullable SerialHooks of(Class<?> type) {
        return JdkAccess.isAvailable() ? new SerialHooks(type) : null;
    }

    /** Lets a stream past the serial filter of the process, which is there for strangers' bytes. Android has no filters. */
    @NotOnAndroid
    static void dropFilter(ObjectInputStream stream) {
        try {
            stream.setObjectInputFilter(new NoFilter());
        } catch (LinkageError | IllegalStateException fixed) {
            // If a filter stays and objects, the caller hears of that.
        }
    }

    @NotOnAndroid
    private static final class NoFilter implements ObjectInputFilter {
        @Override
        public Status checkInput(FilterInfo info) {
            return Status.ALLOWED;
        }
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

    /** Returns false if a serial filter that cannot be dropped has objected. The object may then be half changed. */
    boolean write(Object object, State state) {
        try {
            readObject.invokeExact(object, (Object) new HookInput(state, null));
            return true;
        } catch (InvalidClassException filtered) {
            return false;
        } catch (Throwable failure) {
            throw Refusal.unwrap(failure);
        }
    }
}
