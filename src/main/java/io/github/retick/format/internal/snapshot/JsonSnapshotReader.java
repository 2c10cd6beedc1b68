package io.github.retick.format.internal.snapshot;

import com.fasterxml.jackson.core.JsonToken;
import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.Budget;
import io.github.retick.format.internal.JsonInput;
import io.github.retick.format.internal.RewindableInput;
import io.github.retick.format.internal.schema.JsonSchema;
import io.github.retick.internal.Text;
import io.github.retick.state.internal.content.Kind;
import io.github.retick.state.internal.report.NamedState;
import io.github.retick.state.internal.types.StateSchema;
import io.github.retick.state.internal.types.TypeSchema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;

/** Reads a state from a tree of named values, in the order that its layouts and its schema give. */
public final class JsonSnapshotReader {
    final JsonTree tree;
    final JsonTypes types;
    final Budget budget;

    private final List<PartLayout> layouts;

    /** For each id, the objects that have it. There are several where an object has been copied. */
    private final Map<String, NavigableSet<Integer>> ids = new HashMap<>();

    private JsonSnapshotReader(JsonTree tree, List<PartLayout> layouts, StateSchema schema, Budget budget)
            throws BadInput {
        this.tree = tree;
        this.layouts = layouts;
        this.budget = budget;
        for (TypeSchema type : schema.types()) {
            budget.take(512 + 4L * type.name().length() + 160L * type.members().size());
        }
        budget.take(160L * schema.constants().size());
        types = new JsonTypes(schema);
    }

    public static NamedState read(RewindableInput source) throws IOException {
        JsonInput.checkEnvelope(source, BinarySnapshotWriter.KIND);
        return JsonInput.pass(source, true, in -> {
            JsonTree tree = null;
            StateSchema schema = StateSchema.NONE;
            List<PartLayout> layouts = new ArrayList<>();
            int layout = 0;
            JsonInput.Fields fields = in.fields("kind", "version", "state", "layout", "layouts", "schema");
            for (String key = fields.next(); key != null; key = fields.next()) {
                switch (key) {
                    case "state" -> tree = new JsonTree(in);
                    case "layout" -> layout = (int) in.whole(0, Integer.MAX_VALUE);
                    case "layouts" -> {
                        for (in.beginArray(); in.nextElement(); ) {
                            layouts.add(PartLayout.read(in, layouts.size()));
                        }
                    }
                    case "schema" -> schema = JsonSchema.read(in, StateSchema.NONE);
                    default -> in.skip();
                }
            }
            in.end();
            JsonTree state = Objects.requireNonNull(tree);
            try {
                return new JsonSnapshotReader(state, layouts, schema, in.budget()).readRoot(layout);
            } catch (BadInput problem) {
                throw state.locate(source.name(), problem);
            }
        });
    }

    /** The object that a reference means: the one of that id. Of several, it is the one that it lies in, so that a copy refers to itself. */
    int resolve(int reference) throws BadInput {
        String id = idOf(reference);
        NavigableSet<Integer> objects = ids.get(id);
        if (objects == null) {
            throw new BadInput("no object has the id " + Text.show(id)
                    + ". If you have removed it, make this null or remove it too");
        }
        int around = reference;
        while (objects.size() > 1 && around > 0 && !objects.contains(around)) {
            around = tree.parent(around);
        }
        int nearest = objects.contains(around) ? around : objects.first();
        Integer other = objects.contains(around) ? null : objects.higher(nearest);
        if (other != null) {
            throw new BadInput("the objects at the lines " + tree.line(nearest) + " and " + tree.line(other)
                    + " both have the id " + Text.show(id) + ". Give the copy another " + Keys.ID + ", or none");
        }
        return nearest;
    }

    /** Reads what an object of a capture has written itself. */
    NamedState readWritten(int object, Map<String, Integer> fields, StateSchema schema, int depth) throws BadInput {
        PartBuilder part = new PartBuilder(schema, budget);
        PartLayout layout = layout(JsonPrimitives.read(tree, tree.field(object, fields, Keys.LAYOUT), Kind.INT));
        tree.requireOnly(fields, layout.allKeys, Keys.LAYOUT, Keys.TYPE, Keys.ID);
        readEntries(part, layout, object, fields, depth);
        return part.build();
    }

    private NamedState readRoot(int layout) throws BadInput {
        for (int value = 0; value < tree.size(); value++) {
            if (Keys.ID.equals(tree.key(value))) {
                String id = idOf(value);
                budget.take(256 + 2L * id.length());
                ids.computeIfAbsent(id, unseen -> new TreeSet<>()).add(tree.parent(value));
            }
        }
        // If an edit has brought in a type or a constant, the state is made again, with a schema that has it.
        NamedState state = readWith(types.schema(), layout);
        return types.hasGrown() ? readWith(types.schema(), layout) : state;
    }

    private NamedState readWith(StateSchema schema, int layout) throws BadInput {
        PartBuilder part = new PartBuilder(schema, budget);
        tree.at(0);
        readPart(part, layout(layout), 0, 1);
        return part.build();
    }

    private String idOf(int value) throws BadInput {
        return tree.token(value) == JsonToken.VALUE_STRING
                ? tree.text(value)
                : String.valueOf(JsonPrimitives.read(tree, value, Kind.INT));
    }

    private PartLayout layout(long number) throws BadInput {
        if (number < 0 || number >= layouts.size()) {
            throw new BadInput("the file has no layout " + number);
        }
        return layouts.get((int) number);
    }

    private void readPart(PartBuilder part, PartLayout layout, int value, int depth) throws BadInput {
        budget.checkNesting(depth);
        if (layout.isBare()) {
            readEntry(part, layout.entries.get(0), value, depth);
        } else {
            Map<String, Integer> fields = tree.fields(value);
            tree.requireOnly(fields, layout.allKeys);
            readEntries(part, layout, value, fields, depth);
        }
    }

    private void readEntries(PartBuilder part, PartLayout layout, int object, Map<String, Integer> fields, int depth)
            throws BadInput {
        budget.checkNesting(depth);
        for (int i = 0; i < layout.entries.size(); i++) {
            readEntry(part, layout.entries.get(i), tree.field(object, fields, layout.keys.get(i)), depth);
        }
    }

    private void readEntry(PartBuilder part, PartLayout.Entry entry, int value, int depth) throws BadInput {
        EntryKind kind = entry.kind();
        switch (kind) {
            case PART -> {
                part.enter(entry.name(), entry.index());
                readPart(part, layouts.get(entry.layout()), value, depth + 1);
                part.leave();
            }
            case LIST -> readList(part, entry, value, depth);
            case CAPTURE -> new JsonCaptureReader(this, part, value, depth).read(entry.name());
            case ENUM -> {
                String constant = tree.string(value);
                budget.takeString(constant.length());
                part.addConstant(entry.name(), constant);
            }
            default -> {
                part.beginValue(entry.name(), kind);
                if (kind.array) {
                    JsonPrimitives.readArray(tree, value, kind.kind, part.words);
                    return;
                }
                long bits = JsonPrimitives.read(tree, value, kind.kind);
                if (kind == EntryKind.COUNT && bits < 0) {
                    throw tree.expected("a count", value);
                }
                part.words.add(kind.kind, bits);
            }
        }
    }

    private void readList(PartBuilder part, PartLayout.Entry list, int array, int depth) throws BadInput {
        int length = tree.length(array);
        String count = list.count();
        if (count != null) {
            part.beginValue(count, EntryKind.COUNT);
            part.words.add(length);
        }
        for (int i = 0, element = array + 1; i < length; i++, element = tree.end(element)) {
            part.enter(list.name(), i);
            Map<String, Integer> fields =
                    tree.token(element) == JsonToken.START_OBJECT ? tree.fields(element) : Collections.emptyMap();
            Integer own = fields.get(Keys.LAYOUT);
            if (own != null) {
                PartLayout layout = layout(JsonPrimitives.read(tree, own, Kind.INT));
                tree.requireOnly(fields, layout.allKeys, Keys.LAYOUT);
                readEntries(part, layout, element, fields, depth + 1);
            } else if (list.layout() >= 0) {
                readPart(part, layouts.get(list.layout()), element, depth + 1);
            } else {
                throw new BadInput(
                        "this list was saved empty, so the file does not say what an element is. Name a layout with "
                                + Keys.LAYOUT);
            }
            part.leave();
        }
    }
}
