package io.github.retick.state.internal.weight;

import java.io.ByteArrayOutputStream;
import java.lang.reflect.Modifier;
import java.math.BigInteger;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What an object of the JDK holds, as far as its public methods tell. Its fields are closed to reflection. */
final class JdkContents {
    private static final int ARRAY = 16;
    private static final int ELEMENT = 6;
    private static final int LINK = 24;
    private static final int ENTRY = 40;

    private final ToLongFunction<Object> bytes;
    private final Function<Object, Iterator<?>> parts;

    /** Whether the parts are the entries of a map. */
    private final boolean entries;

    private JdkContents(ToLongFunction<Object> bytes, Function<Object, Iterator<?>> parts, boolean entries) {
        this.bytes = bytes;
        this.parts = parts;
        this.entries = entries;
    }

    static boolean isJdk(Class<?> type) {
        return Stream.of("java.", "javax.", "jdk.", "sun.", "com.sun.").anyMatch(type.getName()::startsWith);
    }

    /** Null if the class is not known to hide anything. */
    static @Nullable JdkContents of(Class<?> type) {
        Class<?> base = type;
        while (!isJdk(base)) {
            base = base.getSuperclass();
        }
        if (Map.class.isAssignableFrom(base) || Collection.class.isAssignableFrom(base)) {
            return ofContainer(type, base);
        }
        if (Buffer.class.isAssignableFrom(base)) {
            // The array may be shared with other buffers, and so counts as an object of its own.
            return new JdkContents(
                    buffer -> hiddenBytes((Buffer) buffer),
                    buffer -> one(((Buffer) buffer).hasArray() ? ((Buffer) buffer).array() : null),
                    false);
        }
        if (base.getName().equals("java.awt.image.BufferedImage")) {
            return holding(image -> call(call(image, "getRaster"), "getDataBuffer"));
        }
        if (base.getName().startsWith("java.awt.image.DataBuffer")) {
            return sized(JdkContents::pixelBytes);
        }
        return ofSimple(base);
    }

    long bytes(Object object) {
        try {
            return Math.max(0, bytes.applyAsLong(object));
        } catch (RuntimeException unreadable) {
            return 0;
        }
    }

    /** Gives the parts, of which it takes up to {@code most}, and returns how many it took. */
    int forEach(Object object, int most, Consumer<@Nullable Object> action) {
        int count = 0;
        try {
            for (Iterator<?> all = parts.apply(object); count < most && all.hasNext(); count++) {
                Object part = all.next();
                if (entries && part instanceof Map.Entry<?, ?> entry) {
                    action.accept(entry.getKey());
                    action.accept(entry.getValue());
                } else {
                    action.accept(part);
                }
            }
            return count;
        } catch (RuntimeException unreadable) {
            // It is a stale view, or another thread is changing it.
            return count;
        }
    }

    private static @Nullable JdkContents ofContainer(Class<?> type, Class<?> base) {
        boolean map = Map.class.isAssignableFrom(base);
        if (Modifier.isAbstract(base.getModifiers())
                || EnumSet.class.isAssignableFrom(base)
                || !inherits(type, "size")
                || !inherits(type, map ? "entrySet" : "iterator")) {
            return null;
        }
        // The other nested classes are views and wrappers, whose room belongs to what they show.
        boolean ownsRoom = base.getName().indexOf('$') < 0 || base.getName().contains("ImmutableCollections$");
        if (map) {
            return new JdkContents(
                    object -> ownsRoom ? (long) ENTRY * ((Map<?, ?>) object).size() : 0,
                    object -> ((Map<?, ?>) object).entrySet().iterator(),
                    true);
        }
        long each = Set.class.isAssignableFrom(base) ? ENTRY : base.getName().contains("Linked") ? LINK : ELEMENT;
        return new JdkContents(
                object -> ownsRoom ? each * ((Collection<?>) object).size() : 0,
                object -> ((Collection<?>) object).iterator(),
                false);
    }

    private static @Nullable JdkContents ofSimple(Class<?> base) {
        if (base == String.class) {
            return sized(text -> ARRAY + ((String) text).length());
        } else if (base == StringBuilder.class) {
            return sized(text -> ARRAY + ((StringBuilder) text).capacity());
        } else if (base == StringBuffer.class) {
            return sized(text -> ARRAY + ((StringBuffer) text).capacity());
        } else if (base == BitSet.class) {
            return sized(bits -> ARRAY + ((BitSet) bits).size() / 8);
        } else if (base == BigInteger.class) {
            return sized(number -> ARRAY + ((BigInteger) number).bitLength() / 8);
        } else if (base == ByteArrayOutputStream.class) {
            return sized(stream -> ARRAY + ((ByteArrayOutputStream) stream).size());
        } else if (base == AtomicIntegerArray.class) {
            return sized(array -> 4L * ((AtomicIntegerArray) array).length());
        } else if (base == AtomicLongArray.class) {
            return sized(array -> 8L * ((AtomicLongArray) array).length());
        } else if (base == AtomicReferenceArray.class) {
            return new JdkContents(
                    array -> 4L * ((AtomicReferenceArray<?>) array).length(),
                    array -> IntStream.range(0, ((AtomicReferenceArray<?>) array).length())
                            .mapToObj(((AtomicReferenceArray<?>) array)::get)
                            .iterator(),
                    false);
        } else if (base == AtomicReference.class) {
            return holding(reference -> ((AtomicReference<?>) reference).get());
        }
        return base == Optional.class ? holding(optional -> ((Optional<?>) optional).orElse(null)) : null;
    }

    /** Whether a method is the JDK's own. One of the game's might change something. */
    private static boolean inherits(Class<?> type, String method) {
        try {
            return isJdk(type.getMethod(method).getDeclaringClass());
        } catch (NoSuchMethodException | LinkageError unknown) {
            return false;
        }
    }

    private static long hiddenBytes(Buffer buffer) {
        long count = buffer.hasArray() ? 0 : buffer.capacity();
        if (buffer instanceof LongBuffer || buffer instanceof DoubleBuffer) {
            return 8 * count;
        }
        if (buffer instanceof ShortBuffer || buffer instanceof CharBuffer) {
            return 2 * count;
        }
        return buffer instanceof ByteBuffer ? count : 4 * count;
    }

    /** To ask for the array itself would end the image's acceleration. */
    private static long pixelBytes(Object buffer) {
        // By the constants of DataBuffer: byte, unsigned short, short, int, float and double.
        int[] sizes = {1, 2, 2, 4, 4, 8};
        return (long) sizes[(int) call(buffer, "getDataType")]
                * (int) call(buffer, "getSize")
                * (int) call(buffer, "getNumBanks");
    }

    /** By name, because not every platform has {@code java.awt}. */
    private static Object call(Object object, String name) {
        Class<?> type = object.getClass();
        while (!type.getName().startsWith("java.")) {
            type = type.getSuperclass();
        }
        try {
            return type.getMethod(name).invoke(object);
        } catch (ReflectiveOperationException failure) {
            throw new IllegalStateException(failure);
        }
    }

    private static JdkContents sized(ToLongFunction<Object> bytes) {
        return new JdkContents(bytes, object -> Collections.emptyIterator(), false);
    }

    private static JdkContents holding(Function<Object, @Nullable Object> part) {
        return new JdkContents(object -> 0, object -> one(part.apply(object)), false);
    }

    private static Iterator<?> one(@Nullable Object part) {
        return part == null
                ? Collections.emptyIterator()
                : Collections.singleton(part).iterator();
    }
}
