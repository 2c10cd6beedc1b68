package io.github.retick.state.internal.capture.jdk;

import io.github.retick.state.internal.capture.schema.Refusal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Learns what one of the JDK's objects will not tell, by serializing that object alone: every object that it holds is
 * noted and replaced with null. This is slow, so the answers are remembered; none of them ever changes.
 */
final class SerialPeek extends ObjectOutputStream {
    private static final String LOAD_FACTOR_FOLLOWS = "\u0000\tthresholdxp";

    private final ByteArrayOutputStream bytes;
    private final List<Class<?>> classes = new ArrayList<>();
    private boolean started;
    private @Nullable Object first;

    private SerialPeek(ByteArrayOutputStream bytes) throws IOException {
        super(bytes);
        this.bytes = bytes;
        enableReplaceObject(true);
    }

    /** The first object that a wrapper holds, or what that object serializes in its place. */
    static Object wrapped(Object wrapper) {
        return Objects.requireNonNull(of(wrapper).first);
    }

    static Object keyType(Object enumMap) {
        return of(enumMap).classes.stream()
                .filter(Class::isEnum)
                .findFirst()
                .orElseThrow(() -> new Refusal("its key type is hidden"));
    }

    static Object loadFactor(Object hashMap) {
        byte[] written = of(hashMap).bytes.toByteArray();
        int at = loadFactorAt(written);
        return at < 0 ? 0.75f : ByteBuffer.wrap(written).getFloat(at);
    }

    /** It follows the load factor, the threshold, and an empty map's block of 11 bytes. */
    static Object accessOrder(Object linkedHashMap) {
        Map<?, ?> empty = (Map<?, ?>) ((LinkedHashMap<?, ?>) linkedHashMap).clone();
        empty.clear();
        byte[] written = of(empty).bytes.toByteArray();
        int at = loadFactorAt(written);
        return at >= 0 && written[at + 8 + 11] != 0;
    }

    /** It is the first value after the description of the class {@code HashMap}, whose last field is the threshold. */
    private static int loadFactorAt(byte[] written) {
        int at = new String(written, StandardCharsets.ISO_8859_1).indexOf(LOAD_FACTOR_FOLLOWS);
        return at < 0 ? -1 : at + LOAD_FACTOR_FOLLOWS.length();
    }

    private static SerialPeek of(Object object) {
        try (SerialPeek peek = new SerialPeek(new ByteArrayOutputStream())) {
            peek.writeObject(object);
            return peek;
        } catch (IOException failure) {
            throw Refusal.unwrap(failure);
        }
    }

    @Override
    protected void annotateClass(Class<?> type) {
        classes.add(type);
    }

    @Override
    protected @Nullable Object replaceObject(Object object) {
        if (!started) {
            started = true;
            return object;
        }
        if (first == null) {
            first = object;
        }
        return null;
    }
}
