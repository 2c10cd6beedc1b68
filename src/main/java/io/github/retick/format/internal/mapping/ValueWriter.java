package io.github.retick.format.internal.mapping;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.jsontype.TypeSerializer;
import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.Budget;
import io.github.retick.format.internal.MeteredGenerator;
import io.github.retick.format.internal.cells.CellLayout;
import io.github.retick.format.internal.cells.CellRow;
import io.github.retick.format.internal.direct.DirectCheck;
import io.github.retick.state.internal.words.StateLayout;
import java.io.IOException;
import java.io.StringWriter;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes the values of one file, and refuses one that would not come back as it is. To know that, it compares each
 * value with a copy. Reading one back from its JSON is slow, so that is done only where a {@link DirectCheck} or a {@link DirectCopy}
 * leaves a doubt. Of what Databind maps, it is also done for the first command of each class, and for a type that is not
 * {@linkplain TypeSurvey#isPlain plain}. For one thread.
 */
public final class ValueWriter {
    /** Writes one value. */
    interface Content {
        void writeTo(JsonGenerator json) throws IOException;
    }

    /** A JSON recording has each command in an entry, in an array, in the document. */
    static final int AROUND_A_COMMAND = 3;

    /** A journal writes fewer commands than this at a time. */
    private static final int BULK = 1024;

    private final Mapping mapping;
    private final Budget budget;
    private final @Nullable StateLayout layout;
    private final DirectCheck check = new DirectCheck();
    private final Map<Class<?>, ValueType> tried = new HashMap<>();
    private final Set<Class<?>> nested = new HashSet<>();
    private @Nullable SerializerProvider provider;
    private @Nullable MeteredGenerator meter;
    private @Nullable JavaType expected;
    private boolean doubted;
    private boolean inBulk;
    private int written;

    /** The layout is null unless the values are those of a state. */
    ValueWriter(Mapping mapping, Budget budget, @Nullable StateLayout layout) {
        this.mapping = mapping;
        this.budget = budget;
        this.layout = layout;
    }

    static ValueWriter of(SerializerProvider provider) {
        return Objects.requireNonNull(
                find(provider),
                "a serializer must write commands with its provider's defaultSerializeValue, not with writeObject");
    }

    /** Null if a game's serializer has started a write of its own. */
    static @Nullable ValueWriter find(SerializerProvider provider) {
        return (ValueWriter) provider.getAttribute(ValueWriter.class);
    }

    /** Throws {@link IllegalArgumentException} if the command's type is not registered. */
    public ValueType typeOf(Object command) throws IOException {
        ValueType type = tried.get(command.getClass());
        if (type == null) {
            type = mapping.typeOf(command);
            if (type.form instanceof DatabindForm) {
                readBack(type, command, mapping.newUnlimitedBudget(), null);
            }
            tried.put(command.getClass(), type);
        }
        return type;
    }

    /** Hears how many commands are about to be written in one go. */
    public void expectCommands(long commands) {
        inBulk = commands >= BULK;
    }

    /** Writes the command alone, with no name. */
    public void writeJson(ValueType type, Object command, JsonGenerator json) throws IOException {
        type.form.writeJson(command, json, this);
        verify(type, command);
    }

    /** Fills the row, and returns its layout. */
    public CellLayout writeCells(ValueType type, Object command, CellRow row) throws IOException {
        CellLayout cells = type.form.writeCells(command, row, this);
        verify(type, command);
        return cells;
    }

    /** The JSON of a command. */
    public String text(ValueType type, Object command) throws IOException {
        return text(json -> type.form.writeJson(command, json, this));
    }

    /** Writes {@code {"name": value}}. */
    void writeNamed(Object value, JsonGenerator json) throws IOException {
        ValueType type = mapping.typeOf(value);
        json.writeStartObject();
        json.writeFieldName(type.name());
        // The first of its class is tried here too.
        doubted |= layout == null && type.form instanceof DatabindForm && nested.add(value.getClass());
        type.form.writeJson(value, json, this);
        json.writeEndObject();
    }

    /** The JSON of a value in a field of the declared type. */
    String text(JavaType declared, @Nullable Object value) throws IOException {
        if (value == null) {
            return "null";
        }
        SerializerProvider provider = provider();
        TypeSerializer names = provider.findTypeSerializer(declared);
        JsonSerializer<Object> serializer = names == null && declared.hasGenericTypes()
                ? provider.findValueSerializer(declared, null)
                : provider.findValueSerializer(value.getClass(), null);
        JavaType around = expected;
        expected = declared;
        try {
            return text(json -> {
                if (names == null) {
                    serializer.serialize(value, json, provider);
                } else {
                    serializer.serializeWithType(value, json, provider, names);
                }
            });
        } finally {
            expected = around;
        }
    }

    String text(Content content) throws IOException {
        return unmeteredText(json -> content.writeTo(newMeter(json)));
    }

    /** A text that is the same for a value and its copy. */
    String spell(@Nullable Object value) throws IOException {
        return value == null
                ? ""
                : new ValueWriter(mapping, mapping.newUnlimitedBudget(), layout)
                        .text(mapping.databind().type(value.getClass()), value);
    }

    String unmeteredText(Content content) throws IOException {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = mapping.generators().createGenerator(text)) {
            content.writeTo(json);
        }
        return text.toString();
    }

    /** What a form writes to, unless all its values are small. */
    @SuppressWarnings("ReferenceEquality") // A file's generator is given again for each command.
    JsonGenerator metered(JsonGenerator json) {
        if (json instanceof MeteredGenerator) {
            return json;
        }
        if (meter == null || meter.delegate() != json) {
            meter = newMeter(json);
        }
        return meter;
    }

    Budget budget() {
        return budget;
    }

    Databind databind() {
        return mapping.databind();
    }

    /** A type that is not plain raises a doubt, and gets a provider that remembers no object of an earlier command. */
    SerializerProvider providerFor(TypeSurvey survey) {
        doubted |= !survey.isPlain();
        return survey.isPlain() ? provider() : newProvider();
    }

    @Nullable
    StateLayout layout() {
        return layout;
    }

    /** Hears that what is being written may not come back as it is. */
    void doubt() {
        doubted = true;
    }

    /** What the elements of the collection that is being written are declared as; null outside one. */
    @Nullable
    JavaType expected() {
        return expected;
    }

    void expect(@Nullable JavaType declared) {
        expected = declared;
    }

    /** Throws unless the command that has just been written would come back as it is. */
    void verify(ValueType type, Object command) throws IOException {
        if (type.form instanceof DirectForm direct) {
            if (inBulk) {
                direct.type.count(++written);
            }
            if (check.reset().isKept(direct.type, command, null)) {
                return;
            }
        }
        if (!isSurelyKept(command, null)) {
            readBack(type, command, mapping.newUnlimitedBudget(), null);
        }
    }

    /** True if the value needs no reading back: there is no doubt of it, and its direct copy is the same. */
    boolean isSurelyKept(Object value, HeldObjects.@Nullable Judge judge) {
        try {
            if (!doubted && !isDirectlyKept(value, judge)) {
                compare(value, Objects.requireNonNull(new DirectCopy(databind(), layout).of(value, 0)), judge);
            }
            return !doubted;
        } catch (DirectCopy.Unsure | IOException | RuntimeException unsure) {
            return false;
        }
    }

    /** The judge, if any, hears of each mutable object that comes back as a copy. */
    void readBack(ValueType type, Object command, Budget limits, HeldObjects.@Nullable Judge judge) throws IOException {
        String json = text(type, command);
        doubted = false;
        Object copy;
        try {
            copy = type.form.readText(json, mapping.reader(limits, false));
        } catch (BadInput problem) {
            throw SaveRefusals.unreadable(problem);
        }
        if (!isDirectlyKept(command, judge)) {
            compare(command, copy, judge);
        }
    }

    void compare(Object value, Object copy, HeldObjects.@Nullable Judge judge) throws IOException {
        new Sameness(this, mapping.databind(), judge).require(value, copy);
    }

    private boolean isDirectlyKept(Object command, HeldObjects.@Nullable Judge judge) {
        return layout == null && mapping.isDirectlyKept(command, check.reset(), judge, 0);
    }

    private SerializerProvider provider() {
        if (provider == null) {
            provider = newProvider();
        }
        return provider;
    }

    private MeteredGenerator newMeter(JsonGenerator json) {
        json.setCodec(mapping.generators().getCodec());
        return new MeteredGenerator(json, budget, layout == null ? AROUND_A_COMMAND : 0);
    }

    private SerializerProvider newProvider() {
        SerializerProvider made = mapping.databind().provider();
        made.setAttribute(ValueWriter.class, this);
        return made;
    }
}
