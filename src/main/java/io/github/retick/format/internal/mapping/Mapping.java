package io.github.retick.format.internal.mapping;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.deser.BeanDeserializer;
import com.fasterxml.jackson.databind.deser.DefaultDeserializationContext;
import com.fasterxml.jackson.databind.deser.SettableBeanProperty;
import io.github.retick.command.internal.Sequence;
import io.github.retick.command.internal.Undo;
import io.github.retick.format.ReadLimits;
import io.github.retick.format.internal.Budget;
import io.github.retick.format.internal.JsonInput;
import io.github.retick.state.StateCodec;
import java.io.IOException;
import java.lang.reflect.Type;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A game's types, and Databind set up to map them strictly. Immutable, and may be shared by any threads. */
public final class Mapping {
    private final ObjectMapper mapper;
    private final ReadLimits limits;
    private final JsonFactory parsers;
    private final Map<Class<?>, ValueType> byClass = new HashMap<>();
    private final Map<String, ValueType> byName = new HashMap<>();
    private final Map<String, Map<String, ValueType>> byOldRules = new HashMap<>();

    /**
     * Throws {@link IllegalArgumentException} if a type cannot be mapped, or the registration is at odds with itself.
     */
    public Mapping(Registration registration, ReadLimits limits) {
        this.limits = limits;
        parsers = JsonInput.factory(limits);
        mapper = StrictMapper.create(registration);
        addBuiltIn(BuiltIns.MACRO, Sequence.class);
        addBuiltIn(BuiltIns.UNDO, Undo.class);
        registration.types.forEach((name, type) -> add(describe(name, type, null)));
        registration.defaults.forEach(this::addDefaults);
        registration.formerNames.forEach((former, name) -> byName.put(former, registered(name)));
        registration.upgrades.forEach((rules, upgrades) -> {
            Map<String, ValueType> types = new HashMap<>(byName);
            upgrades.forEach((name, old) -> types.put(name, describe(name, old.type(), old.transform())));
            byOldRules.put(rules, types);
        });
    }

    public ReadLimits limits() {
        return limits;
    }

    /** The rules versions whose commands are transformed. */
    public Set<String> upgradedRules() {
        return byOldRules.keySet();
    }

    /** A reader for one file, made under these rules. */
    public ValueReader reader(String rulesVersion, Budget budget) {
        return new ValueReader(this, byOldRules.getOrDefault(rulesVersion, byName), budget);
    }

    /** A writer for one file. */
    public ValueWriter writer() {
        return new ValueWriter(this, false);
    }

    /** Throws {@link IllegalArgumentException} unless the command can be written and read back. */
    public void check(Object command) {
        ValueType type = typeOf(Objects.requireNonNull(command, "command"));
        if (type.flat() == null) {
            try {
                ValueWriter writer = writer();
                reader(new Budget(limits)).read(type, writer.text(json -> writer.write(type, command, json)));
            } catch (IOException failure) {
                throw unsavable("\"" + type.name() + '"', failure);
            }
        }
    }

    /** A codec that writes a value as its JSON, with sets and maps sorted. */
    public <V> StateCodec<V> stateCodec(Type declared) {
        JavaType type = mapper.constructType(declared);
        try {
            prepare(type);
            StrictBeans.checkDeclared("it", type, newContext());
        } catch (IOException | IllegalArgumentException failure) {
            throw unsavable(type.toCanonical(), failure);
        }
        return new JsonStateCodec<>(this, type);
    }

    /** Throws {@link IllegalArgumentException} if the value's type is not registered. */
    public ValueType typeOf(Object value) {
        ValueType type = byClass.get(NamedTyping.classOf(value));
        if (type == null) {
            throw NamedTyping.unregistered(NamedTyping.classOf(value));
        }
        return type;
    }

    /** The error for a type or value that Databind cannot map. */
    public static IllegalArgumentException unsavable(String what, Exception failure) {
        Throwable cause = failure;
        while (cause.getCause() != null) {
            cause = cause.getCause();
        }
        String why = cause instanceof JsonProcessingException json ? json.getOriginalMessage() : cause.getMessage();
        Matcher closed = Pattern.compile("module (\\S+) does not \"(?:opens|exports) (\\S+)\"")
                .matcher(String.valueOf(why));
        if (closed.find()) {
            why = closed.group(1).startsWith("java.")
                    ? "Databind cannot map a class of " + closed.group(2) + " by itself. Map it with a Jackson module"
                    : "its package is not open to Databind. Add \"opens " + closed.group(2)
                            + " to com.fasterxml.jackson.databind;\" to the module " + closed.group(1);
        }
        return new IllegalArgumentException(what + " cannot be saved: " + why, failure);
    }

    Collection<ValueType> types() {
        return byClass.values();
    }

    ObjectMapper mapper() {
        return mapper;
    }

    /** Makes parsers that keep to the limits. */
    public JsonFactory parsers() {
        return parsers;
    }

    ValueReader reader(Budget budget) {
        return new ValueReader(this, byName, budget);
    }

    DeserializationContext newContext() {
        return ((DefaultDeserializationContext) mapper.getDeserializationContext())
                .createInstance(mapper.getDeserializationConfig(), null, null);
    }

    private void add(ValueType type) {
        byName.put(type.name(), type);
        byClass.put(type.type().getRawClass(), type);
    }

    private void addBuiltIn(String name, Class<?> type) {
        add(new ValueType(new SerializedString(name), mapper.constructType(type), null, Collections.emptyMap(), null));
    }

    private ValueType registered(String name) {
        ValueType type = byName.get(name);
        if (type == null || !type.name().equals(name) || name.startsWith("@")) {
            throw new IllegalArgumentException("\"" + name + "\" is not registered. Add it with command(name, type)");
        }
        return type;
    }

    private ValueType describe(String name, Class<?> raw, @Nullable Function<Object, ?> upgrade) {
        JavaType type = mapper.constructType(raw);
        try {
            prepare(type);
            FlatForm flat = FlatForms.find(type, mapper, newContext());
            return new ValueType(new SerializedString(name), type, flat, Collections.emptyMap(), upgrade);
        } catch (IOException | ReflectiveOperationException | RuntimeException failure) {
            throw unsavable("\"" + name + "\" (" + raw.getName() + ")", failure);
        }
    }

    /** Has Databind look at the type now, so that what it cannot map fails early. */
    private void prepare(JavaType type) throws IOException {
        newContext().findRootValueDeserializer(type);
        mapper.getSerializerProviderInstance().findValueSerializer(type, null);
    }

    private void addDefaults(String name, Map<String, @Nullable Object> values) {
        ValueType type = registered(name);
        Map<String, String> texts = new LinkedHashMap<>();
        values.forEach((field, value) -> {
            try {
                JsonDeserializer<?> fields = newContext()
                        .findContextualValueDeserializer(type.type(), null)
                        .getDelegatee();
                SettableBeanProperty property =
                        fields instanceof BeanDeserializer bean ? bean.findProperty(field) : null;
                if (property == null) {
                    throw new IllegalArgumentException("there is no such field");
                }
                String text = writer().text(property.getType(), value);
                if (value != null || property.getType().isPrimitive()) {
                    reader(new Budget(limits)).read(property.getType(), text);
                }
                texts.put(field, text);
            } catch (IOException | RuntimeException failure) {
                throw unsavable("the default for \"" + field + "\" of \"" + name + '"', failure);
            }
        });
        add(new ValueType(type.key(), type.type(), type.flat(), texts, null));
    }
}
