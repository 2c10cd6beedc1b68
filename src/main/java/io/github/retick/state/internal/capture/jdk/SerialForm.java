package io.github.retick.state.internal.capture.jdk;

import io.github.retick.state.internal.capture.schema.Refusal;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamConstants;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What one of the JDK's objects will not tell, learnt by serializing that object alone and reading the stream, whose
 * grammar the serialization specification gives. Each object that it holds is noted and replaced with a short marker. This
 * is slow, so callers remember the answers.
 */
final class SerialForm implements ObjectStreamConstants {
    /** No caller asks for more. The rest are replaced with null, so that a large collection leaves nothing behind. */
    private static final int MAX_OBJECTS = 8;

    private record Description(
            String name,
            int flags,
            Map<String, Character> fields,
            @Nullable Description parent) {}

    /** The objects that it holds, or what they serialize in their place, in the order of the stream. */
    private final List<Object> objects = new ArrayList<>();

    private final Map<String, Class<?>> classes = new HashMap<>();
    private final Map<String, @Nullable Object> fields = new HashMap<>();
    private final ByteArrayOutputStream numbers = new ByteArrayOutputStream();
    private final List<@Nullable Object> handles = new ArrayList<>();

    SerialForm(Object object) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            try (ObjectOutputStream out = new Output(bytes)) {
                out.writeObject(object);
            }
            DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes.toByteArray()));
            in.readInt();
            if (in.readByte() == TC_OBJECT) {
                Description description = (Description) read(in, in.readByte());
                handles.add(object);
                readClass(in, description);
            }
        } catch (IOException failure) {
            throw Refusal.unwrap(failure);
        }
    }

    /** A serial field of one of the JDK's classes, boxed; or null. */
    @Nullable
    Object field(String name) {
        return fields.get(name);
    }

    boolean isSet(String flag) {
        return Boolean.TRUE.equals(fields.get(flag));
    }

    /** The first object that it holds, or null. */
    @Nullable
    Object first() {
        return objects.isEmpty() ? null : objects.get(0);
    }

    /** The primitives that its {@code writeObject} writes after the fields. */
    ByteBuffer numbers() {
        return ByteBuffer.wrap(numbers.toByteArray());
    }

    /** Reads the data of the superclasses and then of this class, unless it is the game's, which may write anything. */
    private void readClass(DataInputStream in, @Nullable Description description) throws IOException {
        if (description == null || (description.flags & SC_EXTERNALIZABLE) != 0) {
            return;
        }
        readClass(in, description.parent);
        if (description.name.startsWith("java.")) {
            for (Map.Entry<String, Character> field : description.fields.entrySet()) {
                fields.put(field.getKey(), readField(in, field.getValue()));
            }
            if ((description.flags & SC_WRITE_METHOD) != 0) {
                readToEnd(in);
            }
        }
    }

    private @Nullable Object readField(DataInputStream in, char type) throws IOException {
        return switch (type) {
            case 'Z' -> in.readBoolean();
            case 'B' -> in.readByte();
            case 'C', 'S' -> in.readShort();
            case 'I' -> in.readInt();
            case 'J' -> in.readLong();
            case 'F' -> in.readFloat();
            case 'D' -> in.readDouble();
            default -> read(in, in.readByte());
        };
    }

    private void readToEnd(DataInputStream in) throws IOException {
        for (byte tag = in.readByte(); tag != TC_ENDBLOCKDATA; tag = in.readByte()) {
            if (tag == TC_BLOCKDATA || tag == TC_BLOCKDATALONG) {
                byte[] block = new byte[tag == TC_BLOCKDATA ? in.readUnsignedByte() : in.readInt()];
                in.readFully(block);
                numbers.write(block);
            } else {
                read(in, tag);
            }
        }
    }

    private @Nullable Object read(DataInputStream in, byte tag) throws IOException {
        return switch (tag) {
            case TC_NULL -> null;
            case TC_REFERENCE -> handles.get(in.readInt() - baseWireHandle);
            case TC_STRING -> {
                String text = in.readUTF();
                yield handle(text.length() == 1 ? objects.get(text.charAt(0) - '0') : text);
            }
            case TC_CLASS -> handle(classes.get(((Description) Objects.requireNonNull(read(in, in.readByte()))).name));
            case TC_CLASSDESC -> readDescription(in);
            default -> throw new Refusal("this JDK serializes it in an unknown way");
        };
    }

    private Description readDescription(DataInputStream in) throws IOException {
        int place = handles.size();
        handles.add(null);
        String name = in.readUTF();
        in.readLong();
        int flags = in.readByte();
        Map<String, Character> types = new LinkedHashMap<>();
        for (int left = in.readShort(); left > 0; left--) {
            char type = (char) in.readByte();
            types.put(in.readUTF(), type);
            if (type == 'L' || type == '[') {
                read(in, in.readByte());
            }
        }
        readToEnd(in);
        Description description = new Description(name, flags, types, (Description) read(in, in.readByte()));
        handles.set(place, description);
        return description;
    }

    private @Nullable Object handle(@Nullable Object object) {
        handles.add(object);
        return object;
    }

    private final class Output extends ObjectOutputStream {
        private boolean started;

        Output(OutputStream bytes) throws IOException {
            super(bytes);
            enableReplaceObject(true);
        }

        @Override
        protected void annotateClass(Class<?> type) {
            classes.put(type.getName(), type);
        }

        @Override
        protected @Nullable Object replaceObject(Object object) {
            if (!started) {
                started = true;
                return object;
            } else if (objects.size() == MAX_OBJECTS) {
                return null;
            }
            objects.add(object);
            return String.valueOf((char) ('0' + objects.size() - 1));
        }
    }
}
