package io.github.retick.format.internal.schema;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonToken;
import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.JsonInput;
import io.github.retick.format.internal.JsonOutput;
import io.github.retick.format.internal.JsonValues;
import io.github.retick.state.internal.types.StateSchema;
import io.github.retick.state.internal.types.StateSchema.Constant;
import io.github.retick.state.internal.types.TypeSchema;
import io.github.retick.state.internal.types.TypeSchema.Form;
import io.github.retick.state.internal.types.TypeSchema.Member;
import io.github.retick.state.internal.types.TypeSchema.Role;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** A schema as a JSON array, with a line for each type and for each run of constants. No order rests on that of keys. */
public final class JsonSchema {
    private static final List<String> ENTRY = Arrays.asList(
            "type", "signature", "form", "content", "traits", "elements", "fields", "origin", "constants");
    private static final List<String> CONSTANT = Arrays.asList("name", "word", "hash");
    private static final Pattern HASH = Pattern.compile("[0-9a-fA-F]{16}");

    private JsonSchema() {}

    /**
     * Writes the value of a field that the caller has begun: the entries that follow {@code prefix}, with which the schema must
     * start. For all, that is {@link StateSchema#NONE}.
     */
    public static void write(JsonOutput out, StateSchema schema, StateSchema prefix) throws IOException {
        out.beginArray();
        for (TypeSchema type : SchemaEntries.types(schema, prefix)) {
            write(out.element(), type);
        }
        for (List<Constant> run : SchemaEntries.runs(schema, prefix)) {
            JsonGenerator json = out.element();
            json.writeStartObject();
            json.writeStringField("type", run.get(0).type());
            json.writeArrayFieldStart("constants");
            for (Constant constant : run) {
                write(json, constant);
            }
            json.writeEndArray();
            json.writeEndObject();
        }
        out.endArray();
    }

    /** Returns {@code prefix} with the entries of the array that the input stands on. */
    public static StateSchema read(JsonInput in, StateSchema prefix) throws IOException {
        SchemaEntries entries = new SchemaEntries(in.budget());
        in.beginArray();
        while (in.nextElement()) {
            readEntry(in, entries);
        }
        return entries.appendTo(prefix);
    }

    private static void write(JsonGenerator json, TypeSchema type) throws IOException {
        json.writeStartObject();
        json.writeStringField("type", type.name());
        writeUnless(json, "signature", JsonOutput.hex(type.signature()), JsonOutput.hex(0));
        writeUnless(json, "form", nameOf(type.form()), nameOf(Form.OBJECT));
        writeUnless(json, "content", type.content(), type.name());
        if (type.traits() != 0) {
            json.writeNumberField("traits", type.traits());
        }
        writeUnless(json, "elements", type.elements(), "");
        writeUnless(json, "origin", type.origin(), "");
        if (!type.members().isEmpty()) {
            json.writeArrayFieldStart("fields");
            for (Member member : type.members()) {
                json.writeStartArray();
                json.writeString(member.name());
                json.writeString(member.type());
                if (member.role() != Role.CONTENT || !member.making().isEmpty()) {
                    json.writeString(nameOf(member.role()));
                }
                if (!member.making().isEmpty()) {
                    json.writeString(member.making());
                }
                json.writeEndArray();
            }
            json.writeEndArray();
        }
        json.writeEndObject();
    }

    private static void write(JsonGenerator json, Constant constant) throws IOException {
        if (SchemaEntries.isPlain(constant)) {
            json.writeString(constant.name());
            return;
        }
        json.writeStartObject();
        json.writeStringField("name", constant.name());
        if (constant.word() != constant.name().hashCode()) {
            json.writeNumberField("word", constant.word());
        }
        if (constant.hash() != 0) {
            json.writeStringField(
                    "hash", JsonOutput.hex((int) (constant.hash() >>> 32)) + JsonOutput.hex((int) constant.hash()));
        }
        json.writeEndObject();
    }

    private static void writeUnless(JsonGenerator json, String name, String value, String usual) throws IOException {
        if (!value.equals(usual)) {
            json.writeStringField(name, value);
        }
    }

    private static void readEntry(JsonInput in, SchemaEntries entries) throws IOException {
        String name = "";
        int signature = 0;
        Form form = Form.OBJECT;
        String content = null;
        int traits = 0;
        String elements = "";
        String origin = "";
        List<Member> members = Collections.emptyList();
        List<Constant> constants = null;
        int keys = 0;
        JsonInput.Fields fields = in.fields(1, ENTRY);
        for (String key = fields.next(); key != null; key = fields.next(), keys++) {
            switch (key) {
                case "type" -> name = in.text();
                case "signature" -> signature = in.checksum();
                case "form" -> form = oneOf(in, Form.values());
                case "content" -> content = in.text();
                case "traits" -> traits = (int) in.whole(0, 255);
                case "elements" -> elements = in.text();
                case "origin" -> origin = in.text();
                case "fields" -> members = list(in, member -> readMember(member, entries));
                default -> constants = list(in, JsonSchema::readConstant);
            }
        }
        if (constants == null) {
            entries.addType(name, signature, form, content == null ? name : content, traits, elements, members, origin);
        } else if (keys > 2) {
            throw new BadInput("an entry with \"constants\" has only \"type\" beside that");
        } else {
            for (Constant constant : constants) {
                entries.addConstant(name, constant.name(), constant.word(), constant.hash());
            }
        }
    }

    private static Member readMember(JsonInput in, SchemaEntries entries) throws IOException {
        in.beginArray();
        in.nextElement();
        String name = in.text();
        in.nextElement();
        String type = in.text();
        boolean more = in.nextElement();
        Role role = more ? oneOf(in, Role.values()) : Role.CONTENT;
        more = more && in.nextElement();
        String making = more ? in.text() : "";
        if (more && in.nextElement()) {
            throw new BadInput("a field of the schema has a name, a type, a role, a making and no more");
        }
        return entries.member(name, type, role, making);
    }

    /** It has no type yet, since that key may come later. */
    private static Constant readConstant(JsonInput in) throws IOException {
        String name = "";
        Integer word = null;
        long hash = 0;
        if (in.parser().hasToken(JsonToken.START_OBJECT)) {
            JsonInput.Fields fields = in.fields(1, CONSTANT);
            for (String key = fields.next(); key != null; key = fields.next()) {
                switch (key) {
                    case "name" -> name = in.text();
                    case "word" -> word = (int) in.whole(Integer.MIN_VALUE, Integer.MAX_VALUE);
                    default -> hash = readHash(in);
                }
            }
        } else {
            name = in.text();
        }
        return new Constant("", name, word == null ? name.hashCode() : word, hash);
    }

    private static long readHash(JsonInput in) throws IOException {
        String text = in.text();
        if (!HASH.matcher(text).matches()) {
            throw JsonValues.expected("a string of 16 hex digits", in.parser());
        }
        return Long.parseUnsignedLong(text, 16);
    }

    private static <T> List<T> list(JsonInput in, JsonInput.Body<T> element) throws IOException {
        List<T> list = new ArrayList<>();
        in.beginArray();
        while (in.nextElement()) {
            list.add(element.read(in));
        }
        return list;
    }

    private static <E extends Enum<E>> E oneOf(JsonInput in, E[] choices) throws IOException {
        String text = in.text();
        List<String> names = new ArrayList<>();
        for (E choice : choices) {
            if (nameOf(choice).equals(text)) {
                return choice;
            }
            names.add(nameOf(choice));
        }
        throw JsonValues.expected("one of " + BadInput.list(names), in.parser());
    }

    private static String nameOf(Enum<?> choice) {
        return choice.name().toLowerCase(Locale.ROOT);
    }
}
