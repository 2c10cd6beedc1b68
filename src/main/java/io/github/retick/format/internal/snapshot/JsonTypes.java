package io.github.retick.format.internal.snapshot;

import com.fasterxml.jackson.core.JsonToken;
import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.Budget;
import io.github.retick.internal.Text;
import io.github.retick.state.internal.content.TypeLayout;
import io.github.retick.state.internal.types.StateSchema;
import io.github.retick.state.internal.types.StateSchema.Constant;
import io.github.retick.state.internal.types.TypeSchema;
import io.github.retick.state.internal.types.TypeSchema.Form;
import io.github.retick.state.internal.types.TypeSchema.Member;
import io.github.retick.state.internal.types.TypeSchema.Role;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a JSON save calls the types and constants of its schema, and which type a value has if it names none. A reader adds those
 * that an edit has brought in, where it can know what a capture would say of them.
 */
final class JsonTypes {
    static final String ANY = "java.lang.Object";

    private static final String STRING = "java.lang.String";
    private static final String LIST = "java.util.ArrayList";
    private static final String MAP = "java.util.HashMap";
    private static final String WRITTEN = "written ";

    /** A longer name is neither shortened nor taken apart. */
    private static final int MAX_NAME = 400;

    private static final List<String> PRIMITIVES =
            Arrays.asList("boolean", "byte", "short", "char", "int", "long", "float", "double");
    private static final List<String> BOXES =
            Arrays.asList("Boolean", "Byte", "Short", "Character", "Integer", "Long", "Float", "Double");

    private final List<TypeSchema> types;
    private final List<Constant> constants;
    private final IdentityHashMap<TypeSchema, JsonType> bySchema = new IdentityHashMap<>();
    private final Map<String, JsonType> byLabel = new HashMap<>();
    private final Map<String, JsonType> byClass = new HashMap<>();
    private final Map<String, Map<String, Constant>> constantsByLabel = new HashMap<>();
    private final IdentityHashMap<Constant, String> constantLabels = new IdentityHashMap<>();

    /** The types whose constants are known by numbers, which no name can give. */
    private final Set<String> numbered = new HashSet<>();

    private final Keys labels = new Keys();
    private @Nullable StateSchema schema;

    JsonTypes(StateSchema schema) {
        this.schema = schema;
        types = new ArrayList<>(schema.types());
        constants = new ArrayList<>(schema.constants());
        Map<String, Integer> uses = new HashMap<>();
        types.forEach(type -> uses.merge(shortName(type.name()), 1, Integer::sum));
        for (TypeSchema type : types) {
            String label = shortName(type.name());
            index(type, Objects.equals(uses.get(label), 1) ? label : javaName(type.name()));
        }
        Map<String, Keys> names = new HashMap<>();
        for (Constant constant : constants) {
            index(
                    constant,
                    names.computeIfAbsent(constant.type(), type -> new Keys()).unique(constant.name()));
        }
    }

    /** The same object for as long as nothing is added. */
    StateSchema schema() {
        if (schema == null) {
            schema = new StateSchema(types, constants);
        }
        return schema;
    }

    /** Whether something has been added since {@link #schema} was last called. */
    boolean hasGrown() {
        return schema == null;
    }

    JsonType of(TypeSchema type) {
        return Objects.requireNonNull(bySchema.get(type));
    }

    String label(Constant constant) {
        return Objects.requireNonNull(constantLabels.get(constant));
    }

    /** The type of a value that starts with this token, where that type is declared; null if it must be named. */
    @Nullable
    JsonType implied(String declared, JsonToken token) {
        String erasure = erasure(declared);
        JsonType exact = erasure.equals(ANY) ? null : byClass.get(erasure);
        return exact != null ? exact : byClass.get(usualClass(erasure, token));
    }

    /** The same for a reader. A string where a game's class is declared that the file does not have can only name an enum's constant. */
    @Nullable
    JsonType impliedOrAdded(String declared, JsonToken token, Budget budget) throws BadInput {
        JsonType type = implied(declared, token);
        String erasure = erasure(declared);
        type = type != null ? type : addKnown(erasure);
        type = type != null ? type : addKnown(usualClass(erasure, token));
        if (type == null
                && token == JsonToken.VALUE_STRING
                && erasure.contains(".")
                && !erasure.startsWith("java.")
                && !erasure.endsWith("]")) {
            budget.take(1024);
            List<Member> slots = Arrays.asList(
                    new Member("", "int", Role.CONTENT),
                    new Member("hash", "long", Role.OWN_HASH),
                    new Member("fingerprint", "int", Role.ACCIDENT));
            return add(new TypeSchema(erasure, 0, Form.CONSTANT, erasure, TypeLayout.IMMUTABLE, "", slots, ""));
        }
        return type;
    }

    JsonType named(String label) throws BadInput {
        JsonType type = byLabel.getOrDefault(label, byClass.get(label));
        type = type != null
                ? type
                : addKnown(label.equals("ArrayList") ? LIST : label.contains(".") ? label : "java.lang." + label);
        if (type == null) {
            throw new BadInput("the file's schema has no type " + Text.quote(label) + "; it has: "
                    + BadInput.list(byLabel.keySet()));
        }
        return type;
    }

    /** A file lists only the constants that its state has. Whether the game has any other is for the load to tell. */
    Constant constant(JsonType type, String label, Budget budget) throws BadInput {
        String owner = type.schema.name();
        Map<String, Constant> known = constantsByLabel.getOrDefault(owner, Collections.emptyMap());
        Constant constant = known.get(label);
        if (constant != null) {
            return constant;
        } else if (numbered.contains(owner)) {
            throw new BadInput("the file has no such constant as " + Text.quote(label) + "; it has: "
                    + BadInput.list(known.keySet()));
        }
        budget.take(512 + 2L * label.length());
        constant = new Constant(owner, label, label.hashCode(), 0);
        constants.add(constant);
        index(constant, label);
        schema = null;
        return constant;
    }

    /** What is declared for a slot. A wrapper passes on what is declared for itself. */
    static String declaredSlot(JsonType type, int slot, String declared) {
        return slot == 0 && (type.schema.traits() & TypeLayout.TRANSPARENT) != 0
                ? declared
                : type.schema.members().get(slot).type();
    }

    /** What is declared for the elements of a container, or for its keys and its values. */
    static List<String> declaredElements(JsonType type, String declared) {
        int stride = type.body == JsonType.Body.PAIRS ? 2 : 1;
        String array = declared.endsWith("[]") ? declared : javaName(type.schema.name());
        List<String> arguments = new ArrayList<>();
        if (array.endsWith("[]")) {
            arguments.add(array.length() > MAX_NAME ? ANY : array.substring(0, array.length() - 2));
        } else if (declared.length() <= MAX_NAME) {
            for (int i = 0, depth = 0, start = 0; i < declared.length(); i++) {
                char next = declared.charAt(i);
                if (depth == 1 && (next == ',' || next == '>')) {
                    String argument = declared.substring(start, i).trim();
                    arguments.add(
                            argument.startsWith("? extends ") ? argument.substring("? extends ".length()) : argument);
                }
                depth += next == '<' ? 1 : next == '>' ? -1 : 0;
                start = depth == 1 && (next == '<' || next == ',') ? i + 1 : start;
            }
        }
        return arguments.size() == stride ? arguments : Collections.nCopies(stride, ANY);
    }

    /** Empty if there is none. */
    private static String usualClass(String erasure, JsonToken token) {
        boolean array = token == JsonToken.START_ARRAY;
        boolean object = token == JsonToken.START_OBJECT;
        return switch (erasure) {
            case "java.util.List", "java.util.Collection", "java.lang.Iterable" -> array ? LIST : "";
            case "java.util.Set" -> array ? "java.util.HashSet" : "";
            case "java.util.Queue", "java.util.Deque" -> array ? "java.util.ArrayDeque" : "";
            case "java.util.Map" -> array || object ? MAP : "";
            case ANY ->
                array
                        ? LIST
                        : object
                                ? MAP
                                : token.isNumeric()
                                        ? "java.lang.Integer"
                                        : token.isBoolean() ? "java.lang.Boolean" : STRING;
            default -> "";
        };
    }

    private static String erasure(String declared) {
        if (declared.length() > MAX_NAME || declared.startsWith("?")) {
            return ANY;
        }
        int open = declared.indexOf('<');
        return open < 0
                ? declared
                : declared.substring(0, open) + declared.substring(Math.max(open, declared.lastIndexOf('>')) + 1);
    }

    /** Adds a string, a box or a list, or returns null for any other class. */
    private @Nullable JsonType addKnown(String name) {
        int box = name.startsWith("java.lang.") ? BOXES.indexOf(name.substring("java.lang.".length())) : -1;
        List<Member> members = box < 0
                ? Collections.emptyList()
                : Collections.singletonList(new Member("", PRIMITIVES.get(box), Role.CONTENT));
        if (byClass.containsKey(name)) {
            return byClass.get(name);
        } else if (box >= 0 || name.equals(STRING)) {
            return add(new TypeSchema(
                    name, 0, Form.VALUE, name, TypeLayout.IMMUTABLE, box < 0 ? "char" : "", members, ""));
        }
        return name.equals(LIST)
                ? add(new TypeSchema(name, 0, Form.OBJECT, "List", 0, TypeSchema.REFERENCES, members, ""))
                : null;
    }

    private JsonType add(TypeSchema type) {
        types.add(type);
        schema = null;
        return index(type, type.name());
    }

    private JsonType index(TypeSchema type, String label) {
        JsonType json = new JsonType(type, labels.unique(label));
        String name = javaName(type.name());
        bySchema.put(type, json);
        byLabel.put(json.label, json);
        if (!name.isEmpty()) {
            byClass.putIfAbsent(
                    type.isWritten() && name.startsWith(WRITTEN) ? name.substring(WRITTEN.length()) : name, json);
        }
        return json;
    }

    private void index(Constant constant, String label) {
        constantLabels.put(constant, label);
        constantsByLabel
                .computeIfAbsent(constant.type(), type -> new HashMap<>())
                .put(label, constant);
        if (constant.word() != constant.name().hashCode()) {
            numbered.add(constant.type());
        }
    }

    /** The name without packages. */
    private static String shortName(String name) {
        return name.length() > MAX_NAME
                ? name
                : javaName(name).replaceAll("(?<![\\w$.])(?:[a-z_]\\w*\\.)+(?=[A-Z])", "");
    }

    /** As Java writes it, which differs for an array. */
    private static String javaName(String name) {
        int dimensions = name.lastIndexOf('[') + 1;
        if (!name.startsWith("[") || dimensions == name.length() || name.length() > MAX_NAME) {
            return name;
        }
        int primitive = "ZBSCIJFD".indexOf(name.charAt(dimensions));
        return (primitive >= 0
                        ? PRIMITIVES.get(primitive)
                        : name.substring(dimensions + 1).replace(";", ""))
                + String.join("", Collections.nCopies(dimensions, "[]"));
    }
}
