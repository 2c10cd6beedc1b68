package io.github.retick.format.internal.snapshot;

import com.fasterxml.jackson.core.JsonToken;
import io.github.retick.state.internal.capture.nodes.Node;
import io.github.retick.state.internal.capture.nodes.NodeGraph;
import io.github.retick.state.internal.content.Kind;
import io.github.retick.state.internal.content.Marks;
import io.github.retick.state.internal.content.Packing;
import io.github.retick.state.internal.report.NamedState;
import io.github.retick.state.internal.report.TracedField;
import io.github.retick.state.internal.types.StateSchema.Constant;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Writes one capture. Each object stands where the shortest path leads to it, and is referred to from anywhere else. */
final class JsonCaptureWriter {
    /** An object that would lie deeper in the JSON is listed by itself, so that a chain of any length can be written and read. */
    private static final int MAX_DEPTH = 16;

    /** Turning a number into digits takes far more than linear time. */
    private static final int MAX_NUMBER_BYTES = 256;

    private final JsonSnapshotWriter file;
    private final IndentedJson out;
    private final JsonTypes types;
    private final TracedField field;
    private final NodeGraph graph;
    private final int[] words;
    private final int outerDepth;

    // By the objects' numbers.
    private final int[] referrers;
    private final int[] ids;

    private final Deque<Node> tooDeep = new ArrayDeque<>();
    private final Map<String, Node> withFacts = new LinkedHashMap<>();

    JsonCaptureWriter(JsonSnapshotWriter file, NamedState state, TracedField field) {
        this.file = file;
        this.field = field;
        out = file.out;
        types = file.types;
        graph = PartTree.parse(state, field, types.schema());
        words = state.words();
        outerDepth = out.depth();
        referrers = new int[graph.nodes.size() + 1];
        ids = new int[referrers.length];
        for (Node node : graph.nodes) {
            for (Node child : node.children) {
                referrers[child == null ? 0 : child.number]++;
            }
        }
    }

    void write() throws IOException {
        out.beginObject(false);
        writeKeys(graph.top(), Marks.TOP, false);
        if (!tooDeep.isEmpty()) {
            out.key(Keys.OBJECTS).beginArray(false);
            while (!tooDeep.isEmpty()) {
                writeObject(tooDeep.remove(), JsonTypes.ANY, true);
            }
            out.end();
        }
        if (!withFacts.isEmpty()) {
            out.key(Keys.FACTS).beginObject(false);
            for (Map.Entry<String, Node> constant : withFacts.entrySet()) {
                out.key(constant.getKey()).beginArray(true);
                JsonPrimitives.write(out.value(), Kind.LONG, Packing.pair(words, constant.getValue().start + 1));
                JsonPrimitives.write(out.value(), Kind.INT, words[constant.getValue().start + 3]);
                out.end();
            }
            out.end();
        }
        out.end();
    }

    private void writeChild(Node owner, int place, String declared) throws IOException {
        Node node = owner.children[place];
        if (node == null) {
            out.value().writeNull();
            return;
        }
        boolean leaf = typeOf(node).isLeaf();
        boolean home = Objects.equals(node.parent, owner) && node.place == place;
        if (leaf || (home && out.depth() - outerDepth < MAX_DEPTH)) {
            writeObject(node, declared, !leaf && referrers[node.number] > 1);
            return;
        } else if (home) {
            tooDeep.add(node);
        }
        out.beginObject(true);
        out.key(Keys.REF).value().writeNumber(idOf(node));
        out.end();
    }

    /** One with an id says all of itself, since a reader may come to it by any of its referrers. */
    private void writeObject(Node node, String declaredHere, boolean withId) throws IOException {
        JsonType type = typeOf(node);
        String declared = withId ? JsonTypes.ANY : declaredHere;
        boolean bare = !withId && type.hasValue();
        for (int slot = 0; bare && slot < type.keys.size(); slot++) {
            bare = isImplied(node, slot);
        }
        if (bare && type.equals(types.implied(declared, firstToken(node, declared)))) {
            writeValue(node, declared);
        } else {
            out.beginObject(type.isLeaf());
            writeKeys(node, declared, withId);
            out.end();
        }
    }

    private void writeKeys(Node node, String declared, boolean withId) throws IOException {
        JsonType type = typeOf(node);
        if (withId || !type.equals(types.implied(declared, JsonToken.START_OBJECT))) {
            out.key(Keys.TYPE).value().writeString(type.label);
        }
        if (withId) {
            out.key(Keys.ID).value().writeNumber(idOf(node));
        }
        for (int slot = 0, at = node.start; slot < type.keys.size(); slot++) {
            Kind kind = node.shape().head.get(slot).kind();
            if (kind == null) {
                out.key(type.keys.get(slot));
                writeChild(node, slot, JsonTypes.declaredSlot(type, slot, declared));
            } else if (!isImplied(node, slot)) {
                JsonPrimitives.write(out.key(type.keys.get(slot)).value(), kind, Words.get(kind, words, at, 0));
            }
            at += kind == null ? 1 : (int) kind.words(1);
        }
        if (type.hasValue()) {
            out.key(Keys.VALUE);
            writeValue(node, declared);
        } else if (type.body == JsonType.Body.WRITTEN) {
            file.writeWritten(PartTree.writtenBy(node, field));
        }
    }

    /** Whether a slot follows from the value, and is left out. */
    private boolean isImplied(Node node, int slot) {
        JsonType type = typeOf(node);
        if (type.bucketSlot < 0 || slot < type.bucketSlot) {
            return isShownAsNumber(node);
        }
        float loadFactor = Float.intBitsToFloat(words[node.countAt - 1]);
        return slot == type.bucketSlot
                ? words[node.countAt - 2] == type.usualBuckets(node.count, loadFactor)
                : loadFactor == JsonType.USUAL_LOAD_FACTOR;
    }

    private boolean isShownAsNumber(Node node) {
        return typeOf(node).isBigNumber() && node.count > 0 && node.count <= MAX_NUMBER_BYTES;
    }

    /** As far as it bears on which type is implied. */
    private JsonToken firstToken(Node node, String declared) {
        JsonType type = typeOf(node);
        return switch (type.body) {
            case PAIRS -> hasSimpleKeys(node, declared) ? JsonToken.START_OBJECT : JsonToken.START_ARRAY;
            case REFERENCES -> JsonToken.START_ARRAY;
            case PRIMITIVE -> type.kind == Kind.BOOLEAN ? JsonToken.VALUE_TRUE : JsonToken.VALUE_NUMBER_INT;
            default -> JsonToken.VALUE_STRING;
        };
    }

    private void writeValue(Node node, String declared) throws IOException {
        JsonType type = typeOf(node);
        if (type.body == JsonType.Body.CONSTANT) {
            out.text(keyOf(node));
        } else if (type.body == JsonType.Body.PRIMITIVE) {
            JsonPrimitives.write(out.value(), type.kind, Words.get(type.kind, words, node.start, 0));
        } else if (isShownAsNumber(node)) {
            byte[] bytes = new byte[node.count];
            Packing.unpack(words, node.countAt + 1, bytes, bytes.length);
            out.text(new BigDecimal(new BigInteger(bytes), type.keys.isEmpty() ? 0 : words[node.start]).toString());
        } else if (type.body == JsonType.Body.PRIMITIVES) {
            JsonPrimitives.writeArray(out, type.kind, words, node.countAt);
        } else if (type.body == JsonType.Body.PAIRS && hasSimpleKeys(node, declared)) {
            writeMap(node, JsonTypes.declaredElements(type, declared).get(1));
        } else {
            writeElements(node, JsonTypes.declaredElements(type, declared));
        }
    }

    private void writeElements(Node node, List<String> declared) throws IOException {
        out.beginArray(false);
        for (int place = typeOf(node).keys.size(); place < node.children.length; place += declared.size()) {
            if (declared.size() == 1) {
                writeChild(node, place, declared.get(0));
            } else {
                out.beginArray(false);
                writeChild(node, place, declared.get(0));
                writeChild(node, place + 1, declared.get(1));
                out.end();
            }
        }
        out.end();
    }

    /** A tool may reorder the keys of an object, so their order is given too, unless a reader would come to it by itself. */
    private void writeMap(Node node, String declaredValue) throws IOException {
        JsonType type = typeOf(node);
        List<String> keys = new ArrayList<>();
        Comparator<String> order = null;
        boolean inOrder = true;
        out.beginObject(false);
        for (int place = type.keys.size(); place < node.children.length; place += 2) {
            Node keyNode = Objects.requireNonNull(node.children[place]);
            String key = keyOf(keyNode);
            order = order != null ? order : typeOf(keyNode).keyOrder(type.bucketSlot < 0 ? 0 : words[node.countAt - 2]);
            inOrder &= keys.isEmpty() || order.compare(keys.get(keys.size() - 1), key) < 0;
            keys.add(key);
            out.key(Keys.escape(key));
            writeChild(node, place + 1, declaredValue);
        }
        // Where the order is content, a reader of the file must see what decides it.
        if (!inOrder || (keys.size() > 1 && type.schema.name().endsWith("LinkedHashMap"))) {
            out.key(Keys.ORDER).beginArray(true);
            for (String key : keys) {
                out.text(key);
            }
            out.end();
        }
        out.end();
    }

    private boolean hasSimpleKeys(Node map, String declared) {
        JsonType type = typeOf(map);
        JsonType keyType =
                types.implied(JsonTypes.declaredElements(type, declared).get(0), JsonToken.VALUE_STRING);
        for (int place = type.keys.size(); place < map.children.length; place += 2) {
            Node key = map.children[place];
            if (key == null || !typeOf(key).equals(keyType) || !typeOf(key).isKey()) {
                return false;
            }
        }
        return true;
    }

    private String keyOf(Node leaf) {
        JsonType type = typeOf(leaf);
        if (type.body != JsonType.Body.CONSTANT) {
            return type.isText()
                    ? JsonPrimitives.text(words, leaf.countAt)
                    : JsonPrimitives.key(type.kind, Words.get(type.kind, words, leaf.start, 0));
        }
        Constant constant = Objects.requireNonNull(types.schema().constant(type.schema.name(), words[leaf.start]));
        if (Packing.pair(words, leaf.start + 1) != constant.hash() || words[leaf.start + 3] != 0) {
            withFacts.put(type.label + "." + types.label(constant), leaf);
        }
        return types.label(constant);
    }

    private int idOf(Node node) {
        if (ids[node.number] == 0) {
            ids[node.number] = file.newId();
        }
        return ids[node.number];
    }

    private JsonType typeOf(Node node) {
        return types.of(node.shape().schema());
    }
}
