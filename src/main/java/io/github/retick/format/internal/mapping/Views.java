package io.github.retick.format.internal.mapping;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.OutputStream;
import java.util.Collection;
import java.util.EnumSet;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Sees through the wrappers that {@link java.util.Collections} makes. The JDK's fields are closed to reflection, but a
 * wrapper is serializable, and so hands what it wraps to an object stream. This stream takes that, and writes nothing.
 */
final class Views extends ObjectOutputStream {
    private static final String PREFIX = "java.util.Collections$";
    private static final String[] WRAPPERS = {"Unmodifiable", "Synchronized", "Checked", "SetFromMap"};

    private static final OutputStream NOWHERE = new OutputStream() {
        @Override
        public void write(int ignored) {}

        @Override
        public void write(byte[] ignored, int offset, int length) {}
    };

    private @Nullable Object inner;

    private Views() throws IOException {
        super(NOWHERE);
        enableReplaceObject(true);
    }

    /**
     * The collection or map that is behind a wrapper, or else the value itself. Ask it for its kind, and not for its
     * elements: an {@link EnumSet} hands over only a proxy, so an empty one stands for it.
     */
    static Object backing(Object value) {
        if (!isWrapper(value)) {
            return value;
        }
        try (Views views = new Views()) {
            views.writeObject(value);
            if (views.inner != null && views.inner.getClass().getEnclosingClass() == EnumSet.class) {
                return EnumSet.noneOf(CollectionKind.class);
            }
            return views.inner instanceof Collection || views.inner instanceof Map ? views.inner : value;
        } catch (IOException unserializable) {
            return value;
        }
    }

    static boolean isWrapper(Object value) {
        String name = value.getClass().getName();
        if (name.startsWith(PREFIX)) {
            for (String wrapper : WRAPPERS) {
                if (name.startsWith(wrapper, PREFIX.length())) {
                    return true;
                }
            }
        }
        return false;
    }

    @Override
    protected @Nullable Object replaceObject(Object object) {
        if (inner == null && !isWrapper(object)) {
            inner = object;
        }
        return inner == null ? object : null;
    }

    @Override
    protected void writeClassDescriptor(ObjectStreamClass ignored) {}
}
