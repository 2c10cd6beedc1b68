package io.github.retick.format.internal.snapshot;

import com.fasterxml.jackson.core.JsonToken;
import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.Budget;
import io.github.retick.internal.Text;
import io.github.retick.state.internal.content.Kind;
import io.github.retick.state.internal.content.Marks;
import io.github.retick.state.internal.content.Packing;
import io.github.retick.state.internal.types.StateSchema.Constant;
import java.math.BigDecimal;
import java.nio.IntBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads one capture, breadth first, which numbers its objects as its words must. Counts and padding follow from what is there. */
final class JsonCaptureReader {
    private static final int WAITING_BYTES = 48;
    private static final int VALUE_BYTES = 128;

    /**
     * An object that has its number, and whose words come later.
     *
     * @param bare whether the JSON is its value alone
     * @param body those of a value or a constant, which are known already
     */
    private record Waiting(
            JsonType type,
            int json,
            boolean bare,
            String declared,
            @Nullable IntBuffer body) {}

    private final JsonSnapshotReader file;
    private final JsonTree tree;
    private final JsonTypes types;
    private final Budget budget;
    private final PartBuilder part;
    private final CaptureBuilder capture;
    private final int depth;

    /** The JSON of the whole capture. */
    private final int start;

    private final Deque<Waiting> waiting = new ArrayDeque<>();

    // The numbers of the objects that have ids, by their JSON; and of the values, since equal ones are one object.
    private final Map<Integer, Integer> shared = new HashMap<>();
    private final Map<JsonType, Map<IntBuffer, Integer>> values = new HashMap<>();

    private Map<String, Integer> facts = Collections.emptyMap();
    private int lastNumber = 1;

    JsonCaptureReader(JsonSnapshotReader file, PartBuilder part, int start, int depth) {
        this.start = start;
        this.file = file;
        this.part = part;
        this.depth = depth;
        tree = file.tree;
        types = file.types;
        budget = file.budget;
        capture = new CaptureBuilder(part);
    }

    void read(String name) throws BadInput {
        Map<String, Integer> fields = tree.fields(start);
        Integer given = fields.get(Keys.FACTS);
        facts = given == null ? facts : tree.fields(given);
        JsonType top = typeOf(start, fields, Marks.TOP);
        capture.beginObject(top.schema);
        tree.requireOnly(fields, top.allKeys, Keys.TYPE, Keys.OBJECTS, Keys.FACTS);
        int root = tree.field(start, fields, top.keys.get(0));
        if (tree.token(root) == JsonToken.VALUE_NULL) {
            throw tree.expected("the root of the capture", root);
        }
        addSlots(top, start, fields, Marks.TOP, top.keys.size(), part.words);
        while (!waiting.isEmpty()) {
            Waiting next = waiting.remove();
            tree.at(next.json);
            capture.beginObject(next.type.schema);
            if (next.body != null) {
                part.words.add(next.body.array(), 0, next.body.limit());
            } else {
                addBody(next.type, next.json, next.bare, next.declared, part.words);
            }
            budget.take(-WAITING_BYTES);
        }
        tree.at(start);
        if (!types.hasGrown()) {
            capture.check();
        }
        capture.finish(name);
    }

    /** Returns the word that refers to a value of the JSON. */
    private int reference(int value, String declaredHere) throws BadInput {
        JsonToken token = tree.token(value);
        if (token == JsonToken.VALUE_NULL) {
            return Marks.NULL;
        }
        int json = value;
        Map<String, Integer> fields = token == JsonToken.START_OBJECT ? tree.fields(json) : Collections.emptyMap();
        Integer id = fields.get(Keys.REF);
        if (id != null) {
            tree.requireOnly(fields, Collections.singleton(Keys.REF));
            json = file.resolve(id);
            if (json <= start || json >= tree.end(start)) {
                throw new BadInput("the object of this id lies outside this capture");
            }
        }
        Integer number = shared.get(json);
        if (number != null) {
            return number;
        }
        fields = id == null ? fields : tree.fields(json);
        boolean withId = fields.containsKey(Keys.ID);
        String declared = withId ? JsonTypes.ANY : declaredHere;
        JsonType type = typeOf(json, fields, declared);
        boolean bare = token != JsonToken.START_OBJECT
                || (type.body == JsonType.Body.PAIRS
                        && !fields.containsKey(Keys.VALUE)
                        && !fields.containsKey(Keys.TYPE));
        if (bare && !type.hasValue()) {
            throw tree.expected("an object", json);
        }
        int word = Marks.NEW;
        if (type.isLeaf()) {
            Words body = new Words(budget);
            addBody(type, json, bare, declared, body);
            word = referToValue(type, json, body);
        } else {
            enqueue(new Waiting(type, json, bare, declared, null));
        }
        if (withId) {
            budget.take(VALUE_BYTES);
            shared.put(json, word == Marks.NEW ? lastNumber : word);
        }
        return word;
    }

    private JsonType typeOf(int json, Map<String, Integer> fields, String declared) throws BadInput {
        Integer label = fields.get(Keys.TYPE);
        if (label != null) {
            return types.named(tree.string(label));
        } else if (fields.containsKey(Keys.ID)) {
            tree.at(json);
            throw new BadInput("an object with an " + Keys.ID + " needs a " + Keys.TYPE);
        }
        JsonType type = types.impliedOrAdded(declared, tree.token(json), budget);
        if (type == null) {
            throw tree.expected("a " + Text.show(declared) + " with a " + Keys.TYPE + " of the file's schema", json);
        }
        return type;
    }

    private int referToValue(JsonType type, int json, Words body) throws BadInput {
        IntBuffer words = IntBuffer.wrap(body.finish());
        Integer number = values.computeIfAbsent(type, unseen -> new HashMap<>()).putIfAbsent(words, lastNumber + 1);
        if (number != null) {
            budget.take(-4L * body.size());
            return number;
        }
        budget.take(VALUE_BYTES);
        enqueue(new Waiting(type, json, true, "", words));
        return Marks.NEW;
    }

    private void enqueue(Waiting object) throws BadInput {
        budget.take(WAITING_BYTES);
        waiting.add(object);
        lastNumber++;
    }

    private void addBody(JsonType type, int json, boolean bare, String declared, Words words) throws BadInput {
        Map<String, Integer> fields = bare ? Collections.singletonMap(Keys.VALUE, json) : tree.fields(json);
        if (type.body == JsonType.Body.WRITTEN) {
            capture.addWritten(file.readWritten(json, fields, part.schema, depth + CaptureBuilder.NESTING));
            return;
        }
        tree.requireOnly(fields, type.allKeys, Keys.TYPE, Keys.ID);
        int value = type.hasValue() ? tree.field(json, fields, Keys.VALUE) : json;
        if (type.isBigNumber() && tree.token(value) != JsonToken.START_ARRAY) {
            tree.requireOnly(fields, Collections.singleton(Keys.VALUE), Keys.TYPE, Keys.ID);
            addBigNumber(type, value, words);
            return;
        }
        addSlots(type, json, fields, declared, type.bucketSlot < 0 ? type.keys.size() : type.bucketSlot, words);
        switch (type.body) {
            case CONSTANT -> addConstant(type, tree.string(value), words);
            case PRIMITIVE -> words.add(type.kind, JsonPrimitives.read(tree, value, type.kind));
            case PRIMITIVES -> JsonPrimitives.readArray(tree, value, type.kind, words);
            case REFERENCES, PAIRS -> addElements(type, value, fields, JsonTypes.declaredElements(type, declared));
            default -> {}
        }
    }

    private void addSlots(JsonType type, int json, Map<String, Integer> fields, String declared, int slots, Words words)
            throws BadInput {
        for (int slot = 0; slot < slots; slot++) {
            int value = tree.field(json, fields, type.keys.get(slot));
            Kind kind = type.schema.members().get(slot).kind();
            if (kind == null) {
                words.add(reference(value, JsonTypes.declaredSlot(type, slot, declared)));
            } else {
                words.add(kind, JsonPrimitives.read(tree, value, kind));
            }
        }
    }

    private void addBigNumber(JsonType type, int value, Words words) throws BadInput {
        String text = tree.text(value);
        BigDecimal number;
        try {
            number = text.length() > JsonPrimitives.MAX_DIGITS ? null : new BigDecimal(text);
        } catch (NumberFormatException | ArithmeticException malformed) {
            number = null;
        }
        if (number == null || (type.keys.isEmpty() && number.scale() != 0)) {
            throw tree.expected("the digits of a " + type.label + ", at most " + JsonPrimitives.MAX_DIGITS, value);
        } else if (!type.keys.isEmpty()) {
            words.add(number.scale());
        }
        byte[] bytes = number.unscaledValue().toByteArray();
        int at = words.beginArray(Kind.BYTE, bytes.length);
        Packing.pack(bytes, bytes.length, Kind.BYTE, words.array(), at);
    }

    private void addConstant(JsonType type, String label, Words words) throws BadInput {
        Constant constant = types.constant(type, label, budget);
        Integer given = facts.isEmpty() ? null : facts.get(type.label + "." + label);
        if (given != null && tree.length(given) != 2) {
            throw tree.expected("a hash and a fingerprint", given);
        }
        words.add(constant.word());
        words.add(Kind.LONG, given == null ? constant.hash() : JsonPrimitives.read(tree, given + 1, Kind.LONG));
        words.add(Kind.INT, given == null ? 0 : JsonPrimitives.read(tree, given + 2, Kind.INT));
    }

    private void addElements(JsonType type, int value, Map<String, Integer> fields, List<String> declared)
            throws BadInput {
        Words words = part.words;
        boolean map = type.body == JsonType.Body.PAIRS && tree.token(value) == JsonToken.START_OBJECT;
        Map<String, Integer> entries = map ? tree.fields(value) : new HashMap<>();
        Integer order = entries.remove(Keys.ORDER);
        int count = map ? entries.size() : tree.length(value);
        int buckets = type.bucketSlot < 0 ? 0 : addBuckets(type, fields, count);
        int countAt = words.size();
        words.add(count);
        if (map && count > 0) {
            addEntries(value, entries, order, buckets, declared);
        }
        for (int i = 0, element = value + 1; !map && i < count; i++, element = tree.end(element)) {
            if (type.body == JsonType.Body.REFERENCES) {
                words.add(reference(element, declared.get(0)));
            } else if (tree.token(element) == JsonToken.START_ARRAY && tree.length(element) == 2) {
                words.add(reference(element + 1, declared.get(0)));
                words.add(reference(tree.end(element + 1), declared.get(1)));
            } else {
                throw tree.expected("an array of a key and a value", element);
            }
        }
        tree.at(value);
        capture.endReferences(type.schema, countAt);
    }

    private int addBuckets(JsonType type, Map<String, Integer> fields, int count) throws BadInput {
        Integer givenFactor = fields.get(type.keys.get(type.bucketSlot + 1));
        float loadFactor = JsonType.USUAL_LOAD_FACTOR;
        if (givenFactor != null) {
            loadFactor = Float.intBitsToFloat((int) JsonPrimitives.read(tree, givenFactor, Kind.FLOAT));
            if (!(loadFactor >= 0.25f && loadFactor <= 4)) {
                throw tree.expected("a load factor from 0.25 to 4", givenFactor);
            }
        }
        Integer given = fields.get(type.keys.get(type.bucketSlot));
        int buckets = type.usualBuckets(count, loadFactor);
        if (given != null) {
            buckets = (int) JsonPrimitives.read(tree, given, Kind.INT);
            if (buckets < 0 || buckets == 1 || Integer.bitCount(buckets) > 1) {
                throw tree.expected("a power of two", given);
            }
            buckets = type.enoughBuckets(buckets, count, loadFactor);
        }
        part.words.add(buckets);
        part.words.add(Float.floatToIntBits(loadFactor));
        return buckets;
    }

    /** Those that the file gives an order come first. So an edit need not touch that. */
    private void addEntries(
            int object, Map<String, Integer> fields, @Nullable Integer order, int buckets, List<String> declared)
            throws BadInput {
        JsonType keyType = types.impliedOrAdded(declared.get(0), JsonToken.VALUE_STRING, budget);
        if (keyType == null || !keyType.isKey()) {
            throw tree.expected("an array of keys and values, since a key is a " + Text.show(declared.get(0)), object);
        }
        Map<String, Integer> entries = new HashMap<>();
        for (Map.Entry<String, Integer> field : fields.entrySet()) {
            String key = field.getKey().startsWith("@") ? field.getKey().substring(1) : field.getKey();
            tree.at(field.getValue());
            if (!Keys.escape(key).equals(field.getKey())) {
                throw new BadInput("a key that starts with @ is written with another before it");
            } else if (keyType.body == JsonType.Body.PRIMITIVE) {
                JsonPrimitives.readKey(keyType.kind, key);
            }
            entries.put(key, field.getValue());
        }
        for (int i = 0, length = order == null ? 0 : tree.length(order); order != null && i < length; i++) {
            String key = tree.string(order + 1 + i);
            Integer value = entries.remove(key);
            if (value != null) {
                addEntry(keyType, key, value, declared.get(1));
            }
        }
        List<Map.Entry<String, Integer>> rest = new ArrayList<>(entries.entrySet());
        rest.sort(Map.Entry.comparingByKey(keyType.keyOrder(buckets)));
        for (Map.Entry<String, Integer> entry : rest) {
            addEntry(keyType, entry.getKey(), entry.getValue(), declared.get(1));
        }
    }

    private void addEntry(JsonType keyType, String key, int value, String declared) throws BadInput {
        Words body = new Words(budget);
        tree.at(value);
        switch (keyType.body) {
            case CONSTANT -> addConstant(keyType, key, body);
            case PRIMITIVE -> body.add(keyType.kind, JsonPrimitives.readKey(keyType.kind, key));
            default -> JsonPrimitives.addText(key, body);
        }
        part.words.add(referToValue(keyType, value, body));
        part.words.add(reference(value, declared));
    }
}
