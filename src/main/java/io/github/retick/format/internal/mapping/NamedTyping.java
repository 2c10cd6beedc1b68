package io.github.retick.format.internal.mapping;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.BeanProperty;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializationConfig;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.jsontype.NamedType;
import com.fasterxml.jackson.databind.jsontype.TypeDeserializer;
import com.fasterxml.jackson.databind.jsontype.TypeIdResolver;
import com.fasterxml.jackson.databind.jsontype.TypeSerializer;
import com.fasterxml.jackson.databind.jsontype.impl.AsWrapperTypeDeserializer;
import com.fasterxml.jackson.databind.jsontype.impl.AsWrapperTypeSerializer;
import com.fasterxml.jackson.databind.jsontype.impl.StdTypeResolverBuilder;
import com.fasterxml.jackson.databind.jsontype.impl.TypeIdResolverBase;
import io.github.retick.command.ICommand;
import java.io.IOException;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Has a field that may hold several registered types, commands among them, written as {@code {"name": value}}. The name
 * is the key, so it comes before the value however a tool sorts the file.
 */
final class NamedTyping extends StdTypeResolverBuilder {
    private final Map<Class<?>, String> names;

    NamedTyping(Map<Class<?>, String> names) {
        this.names = names;
    }

    static IllegalArgumentException unregistered(Class<?> type) {
        boolean nameless = type.isSynthetic() || type.isAnonymousClass();
        return new IllegalArgumentException(
                nameless
                        ? "a lambda or an anonymous class cannot be saved (" + type.getName()
                                + "). Make it a record, and register that"
                        : type.getName() + " is not registered. Add it with "
                                + (ICommand.class.isAssignableFrom(type) ? "command" : "subtype") + "(name, "
                                + type.getSimpleName() + ".class)");
    }

    @Override
    public @Nullable TypeSerializer buildTypeSerializer(
            SerializationConfig config, JavaType base, Collection<NamedType> subtypes) {
        return isOpen(base) ? new AsWrapperTypeSerializer(new Names(), null) : null;
    }

    @Override
    public @Nullable TypeDeserializer buildTypeDeserializer(
            DeserializationConfig config, JavaType base, Collection<NamedType> subtypes) {
        return isOpen(base) ? new Reader(base, new Names()) : null;
    }

    @Override
    public StdTypeResolverBuilder withDefaultImpl(Class<?> ignored) {
        return this;
    }

    /** Whether that is how a field with this type serializer is written. */
    static boolean isBehind(TypeSerializer types) {
        return types.getTypeIdResolver() instanceof Names;
    }

    private boolean isOpen(JavaType base) {
        Class<?> declared = base.getRawClass();
        if (base.isEnumType() || base.isContainerType() || declared.getName().startsWith("java.")) {
            return false;
        }
        if (declared.isInterface() && ICommand.class.isAssignableFrom(declared)) {
            return true;
        }
        for (Class<?> type : names.keySet()) {
            if (type != declared && declared.isAssignableFrom(type)) {
                return true;
            }
        }
        return false;
    }

    /** Writes a macro or an inverse that stands in a field. */
    static final class BuiltIn extends JsonSerializer<Object> {
        @Override
        public void serialize(Object value, JsonGenerator json, SerializerProvider provider) throws IOException {
            ValueWriter.of(provider).writeNamed(value, json);
        }

        @Override
        public void serializeWithType(
                Object value, JsonGenerator json, SerializerProvider provider, TypeSerializer types)
                throws IOException {
            serialize(value, json, provider);
        }
    }

    private final class Names extends TypeIdResolverBase {
        private static final long serialVersionUID = 1;

        @Override
        public String idFromValue(Object value) {
            String name = names.get(ValueType.classOf(value));
            if (name == null) {
                throw unregistered(ValueType.classOf(value));
            }
            return name;
        }

        @Override
        public String idFromValueAndType(Object value, Class<?> type) {
            return idFromValue(value);
        }

        @Override
        public JsonTypeInfo.Id getMechanism() {
            return JsonTypeInfo.Id.CUSTOM;
        }
    }

    private static final class Reader extends AsWrapperTypeDeserializer {
        private static final long serialVersionUID = 1;

        Reader(JavaType base, TypeIdResolver names) {
            super(base, names, "", false, null);
        }

        @Override
        public TypeDeserializer forProperty(BeanProperty property) {
            return this;
        }

        @Override
        protected Object _deserialize(JsonParser parser, DeserializationContext context) throws IOException {
            return ValueReader.of(context).readNamed(parser, _baseType.getRawClass());
        }
    }
}
