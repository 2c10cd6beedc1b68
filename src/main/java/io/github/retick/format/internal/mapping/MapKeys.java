package io.github.retick.format.internal.mapping;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.Version;
import com.fasterxml.jackson.core.io.NumberOutput;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.BeanProperty;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.KeyDeserializer;
import com.fasterxml.jackson.databind.SerializationConfig;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.deser.ContextualKeyDeserializer;
import com.fasterxml.jackson.databind.deser.std.StdKeyDeserializer;
import com.fasterxml.jackson.databind.deser.std.StdKeyDeserializers;
import com.fasterxml.jackson.databind.ser.BeanSerializerModifier;
import com.fasterxml.jackson.databind.ser.ContextualSerializer;
import com.fasterxml.jackson.databind.ser.std.StdKeySerializers;
import io.github.retick.format.internal.BadInput;
import io.github.retick.internal.Text;
import io.github.retick.state.internal.words.StateLayout;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The keys of maps, which JSON has as strings. A float is spelt the same on every JDK, and a key of a type that Databind
 * has no spelling for, such as a record, is its own JSON.
 */
final class MapKeys extends com.fasterxml.jackson.databind.Module {
    private final Databind databind;

    MapKeys(Databind databind) {
        this.databind = databind;
    }

    static JsonSerializer<Object> refusingNull() {
        return new JsonSerializer<>() {
            @Override
            public void serialize(@Nullable Object none, JsonGenerator json, SerializerProvider provider) {
                throw new IllegalArgumentException("a map has null as a key. Keep that entry in a field of its own");
            }
        };
    }

    @Override
    public String getModuleName() {
        return "retick-keys";
    }

    @Override
    public Version version() {
        return Version.unknownVersion();
    }

    @Override
    public void setupModule(SetupContext context) {
        context.addKeyDeserializers((type, config, bean) -> reader(type, config));
        context.addBeanSerializerModifier(new BeanSerializerModifier() {
            private static final long serialVersionUID = 1;

            @Override
            public JsonSerializer<?> modifyKeySerializer(
                    SerializationConfig config, JavaType type, BeanDescription bean, JsonSerializer<?> serializer) {
                return serializer instanceof StdKeySerializers.Default && isOurs(type)
                        ? new Writer(type, serializer, null)
                        : serializer;
            }
        });
    }

    private static boolean isFloat(JavaType type) {
        return type.hasRawClass(Float.class) || type.hasRawClass(Double.class);
    }

    private static boolean isOurs(JavaType type) {
        return isFloat(type)
                || !(type.isEnumType() || StdKeyDeserializer.forType(type.getRawClass()) != null || type.isPrimitive());
    }

    private static @Nullable KeyDeserializer reader(JavaType type, DeserializationConfig config)
            throws JsonMappingException {
        if (!isOurs(type)) {
            return null;
        }
        return new Reader(
                type, isFloat(type) ? null : StdKeyDeserializers.findStringBasedKeyDeserializer(config, type));
    }

    private static final class Reader extends KeyDeserializer implements ContextualKeyDeserializer {
        private final JavaType type;
        /** The type's own way from a string, such as a constructor, if it has one. */
        private final @Nullable KeyDeserializer fromString;

        Reader(JavaType type, @Nullable KeyDeserializer fromString) {
            this.type = type;
            this.fromString = fromString;
        }

        @Override
        public KeyDeserializer createContextual(DeserializationContext context, @Nullable BeanProperty field)
                throws JsonMappingException {
            if (fromString == null) {
                StrictBeans.checkDeclared("a key", type, context);
                context.findRootValueDeserializer(type);
            }
            return this;
        }

        @Override
        public @Nullable Object deserializeKey(String key, DeserializationContext context) throws IOException {
            if (isFloat(type)) {
                try {
                    return type.hasRawClass(Float.class) ? (Object) Float.valueOf(key) : (Object) Double.valueOf(key);
                } catch (NumberFormatException other) {
                    throw new BadInput("expected a number as a key, but found " + Text.quote(key), other);
                }
            }
            if (fromString != null && !isJson(key)) {
                return fromString.deserializeKey(key, context);
            }
            return Objects.requireNonNull(ValueReader.of(context).readKey(type, key), "a key is null");
        }

        /** Whether the text is one that its type makes this key of again. */
        boolean takes(String text, Object key, DeserializationContext context) {
            try {
                return fromString != null && !isJson(text) && key.equals(fromString.deserializeKey(text, context));
            } catch (IOException | RuntimeException refused) {
                return false;
            }
        }

        private static boolean isJson(String key) {
            return key.startsWith("{\"");
        }
    }

    private final class Writer extends JsonSerializer<Object> implements ContextualSerializer {
        private final JavaType type;
        private final JsonSerializer<Object> asString;
        private final @Nullable Reader reader;

        @SuppressWarnings("unchecked") // It calls toString.
        Writer(JavaType type, JsonSerializer<?> asString, @Nullable Reader reader) {
            this.type = type;
            this.asString = (JsonSerializer<Object>) asString;
            this.reader = reader;
        }

        /** A key that the game's own deserializer reads is its {@code toString}. */
        @Override
        public JsonSerializer<?> createContextual(SerializerProvider provider, @Nullable BeanProperty field)
                throws JsonMappingException {
            JsonDeserialize own = field == null ? null : field.getAnnotation(JsonDeserialize.class);
            if (own != null && own.keyUsing() != KeyDeserializer.None.class) {
                return asString;
            }
            DeserializationContext context = databind.context();
            return new Writer(
                    type,
                    asString,
                    context.getFactory().createKeyDeserializer(context, type) instanceof Reader ours ? ours : null);
        }

        @Override
        public void serialize(Object key, JsonGenerator json, SerializerProvider provider) throws IOException {
            ValueWriter writer = ValueWriter.find(provider);
            if (writer == null
                    || (StateLayout.FIRST.equals(writer.layout())
                            && (isFloat(type) || reader == null || reader.fromString != null))) {
                asString.serialize(key, json, provider);
            } else if (isFloat(type)) {
                json.writeFieldName(
                        key instanceof Float single
                                ? NumberOutput.toString(single, true)
                                : NumberOutput.toString((Double) key, true));
            } else if (reader == null) {
                writer.doubt();
                asString.serialize(key, json, provider);
            } else if (reader.fromString != null && reader.takes(key.toString(), key, databind.context())) {
                asString.serialize(key, json, provider);
            } else {
                json.writeFieldName(writer.text(type, key));
            }
        }
    }
}
