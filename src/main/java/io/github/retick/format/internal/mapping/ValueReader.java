package io.github.retick.format.internal.mapping;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.deser.DefaultDeserializationContext;
import io.github.retick.command.ICommand;
import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.Budget;
import io.github.retick.format.internal.JsonInput;
import io.github.retick.format.internal.JsonProblems;
import io.github.retick.format.internal.JsonValues;
import io.github.retick.format.internal.cells.CommandColumns;
import io.github.retick.format.internal.cells.CommandDecoder;
import io.github.retick.format.internal.direct.DirectJson;
import io.github.retick.internal.Text;
import java.io.IOException;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the values of one file. For one thread. What is wrong comes out as a {@link BadInput}. */
final class ValueReader implements CommandDecoder, DirectJson.Codec {
    private final Mapping mapping;
    private final Map<String, ValueType> types;
    private final Budget budget;
    private final boolean ofState;
    private @Nullable DefaultDeserializationContext context;
    private @Nullable DirectJson direct;
    private @Nullable StrictParser strict;
    private int openKeys;

    ValueReader(Mapping mapping, Map<String, ValueType> types, Budget budget, boolean ofState) {
        this.mapping = mapping;
        this.types = types;
        this.budget = budget;
        this.ofState = ofState;
    }

    static ValueReader of(DeserializationContext context) {
        return Objects.requireNonNull(
                find(context),
                "a deserializer must read commands and records with its context's readValue, not its parser's");
    }

    /** Null if a game's deserializer has started a read of its own. */
    static @Nullable ValueReader find(DeserializationContext context) {
        return (ValueReader) context.getAttribute(ValueReader.class);
    }

    @Override
    public boolean knows(String name) {
        ValueType type = types.get(name);
        return type != null && type.fits(ICommand.class);
    }

    @Override
    public BadInput unknown(String name, String where) {
        return unknown(name, ICommand.class, where);
    }

    @Override
    public Object decode(String name, JsonParser parser) throws IOException {
        ValueType type = Objects.requireNonNull(types.get(name));
        return type.upgraded(type.form.readJson(parser, this), budget);
    }

    @Override
    public void decode(CommandColumns columns) throws IOException {
        ValueType type = Objects.requireNonNull(types.get(columns.shape().name));
        type.form.readCells(columns, this);
        if (type.upgrade != null) {
            // What an upgrade makes may be mutable, so only held input stays one object.
            columns.change(
                    old -> type.upgraded(old, budget), type.form instanceof DirectForm direct && direct.type.isFlat());
        }
    }

    Budget budget() {
        return budget;
    }

    /** Whether the values are those of a state, and not commands. */
    boolean isOfState() {
        return ofState;
    }

    @Override
    public Map<String, String> defaults(Class<?> type) {
        return mapping.defaults(type);
    }

    @Override
    public Object readUnusual(Type declared, JsonParser parser) throws IOException {
        long before = budget.memory();
        Object value = bind(context().findContextualValueDeserializer(databind().type(declared), null), parser);
        // A constant takes no memory.
        budget.take(value instanceof Enum ? before - budget.memory() : 0);
        return value;
    }

    Databind databind() {
        return mapping.databind();
    }

    /** Whether the JSON can have the kind of a collection of this type, which it lacks if a module writes that. */
    boolean writesKinds(JavaType type) throws IOException {
        JsonSerializer<?> serializer = mapping.databind().provider().findValueSerializer(type);
        return serializer instanceof OrderedSerializer;
    }

    DirectJson direct() {
        if (direct == null) {
            direct = new DirectJson(this, budget);
        }
        return direct;
    }

    /** Reads a value as a field of the declared type would be read. */
    @Nullable
    Object read(JavaType declared, String json) throws IOException {
        JsonDeserializer<Object> deserializer = context().findRootValueDeserializer(declared);
        return JsonInput.parse(json, budget, in -> {
                    if (in.isNull() && declared.isPrimitive()) {
                        throw JsonValues.expected("a value", in.parser());
                    }
                    return in.isNull() ? Optional.empty() : Optional.of(bind(deserializer, in.parser()));
                })
                .orElse(null);
    }

    /** Reads the key of a map that is its own JSON. */
    @Nullable
    Object readKey(JavaType declared, String json) throws IOException {
        openKeys++;
        try {
            return read(declared, json);
        } finally {
            openKeys--;
        }
    }

    /** Whether a collection that is in no field has a declared type all the same. */
    boolean isInKey() {
        return openKeys > 0;
    }

    /** Reads {@code {"name": value}}. */
    Object readNamed(JsonParser parser, Class<?> base) throws IOException {
        JsonValues.require(parser, JsonToken.START_OBJECT, "an object whose one key is a registered name");
        parser.nextToken();
        JsonValues.require(parser, JsonToken.FIELD_NAME, "a registered name");
        String name = parser.currentName();
        if (!types.containsKey(name)) {
            throw unknown(name, base, "");
        }
        parser.nextToken();
        Object value = decode(name, parser);
        if (!base.isInstance(value)) {
            throw new BadInput(Text.quote(name) + " cannot stand here, as it is no " + base.getSimpleName());
        }
        if (parser.nextToken() != JsonToken.END_OBJECT) {
            throw JsonValues.expected("nothing more after " + Text.quote(name), parser);
        }
        return value;
    }

    /** Hands a value other than null to Databind. */
    Object bind(JsonDeserializer<Object> deserializer, JsonParser source) throws IOException {
        JsonParser parser = source instanceof StrictParser ? source : strictOn(source);
        Object value;
        try {
            // Databind asks its context for the parser when it reports an error.
            value = deserializer.deserialize(
                    parser, context().createInstance(context().getConfig(), parser, null));
        } catch (JsonMappingException | RuntimeException problem) {
            throw new BadInput(JsonProblems.describe(problem, parser, budget), problem);
        } catch (StackOverflowError tooDeep) {
            throw new BadInput("it nests too deep for the stack of this thread. Keep a long chain in a list");
        }
        if (value == null) {
            throw JsonValues.expected("a value", parser);
        }
        return value;
    }

    private DefaultDeserializationContext context() {
        if (context == null) {
            DefaultDeserializationContext blank = databind().context();
            context = blank.createInstance(blank.getConfig().withAttribute(ValueReader.class, this), null, null);
        }
        return context;
    }

    private StrictParser strictOn(JsonParser source) throws IOException {
        // A game's deserializer may ask the parser for its codec.
        source.setCodec(mapping.databind().mapper());
        if (strict == null || !strict.isIdleOn(source)) {
            strict = new StrictParser(source, this);
        }
        return strict.begin();
    }

    private BadInput unknown(String name, Class<?> base, String where) {
        List<String> known = new ArrayList<>();
        types.forEach((key, type) -> {
            if (key.equals(type.name()) && !key.startsWith("@") && type.fits(base)) {
                known.add(key);
            }
        });
        String what = ICommand.class.isAssignableFrom(base) ? "command" : "subtype";
        return new BadInput("unknown " + what + " " + Text.quote(name) + where + "; registered: " + BadInput.list(known)
                + ". Add it with " + what + "(" + Text.quote(name) + ", ...)");
    }
}
