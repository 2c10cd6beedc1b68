package io.github.retick.format.internal.snapshot;

import com.fasterxml.jackson.core.JsonGenerator;
import io.github.retick.format.internal.Budget;
import io.github.retick.format.internal.JsonOutput;
import io.github.retick.format.internal.schema.JsonSchema;
import io.github.retick.state.internal.report.NamedState;
import io.github.retick.state.internal.report.TracedField;
import io.github.retick.state.internal.types.StateSchema;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Writes a state as a tree of named values, and after it the layouts and the schema that describe them. */
public final class JsonSnapshotWriter {
    /** The name under which {@code StateCodec.list} writes its count. */
    private static final String SIZE = "size";

    /** A part's layout, and for each entry of that the value or the parts that it stands for. */
    private record Plan(int layout, List<List<PartTree>> groups) {}

    final IndentedJson out;
    final JsonTypes types;

    private final Budget budget;
    private final Map<List<PartLayout.Entry>, Integer> layoutNumbers = new HashMap<>();
    private final List<PartLayout> layouts = new ArrayList<>();
    private final IdentityHashMap<PartTree, Plan> plans = new IdentityHashMap<>();
    private int lastId;

    private JsonSnapshotWriter(StateSchema schema, JsonGenerator json, Budget budget) {
        this.budget = budget;
        out = new IndentedJson(json, budget);
        types = new JsonTypes(schema);
    }

    public static void write(NamedState state, OutputStream stream, Budget budget) throws IOException {
        budget.requireReadBack();
        StateSchema schema = state.schema();
        JsonOutput.write(stream, BinarySnapshotWriter.KIND, budget, document -> {
            JsonSnapshotWriter writer = new JsonSnapshotWriter(schema, document.field("state"), budget);
            PartTree root = PartTree.of(state, 1, budget);
            int layout = writer.plan(state, root).layout;
            writer.writePart(state, root, layout);
            document.field("layout").writeNumber(layout);
            document.beginArray("layouts");
            for (PartLayout each : writer.layouts) {
                each.write(document.element());
            }
            document.endArray();
            document.field("schema");
            JsonSchema.write(document, schema, StateSchema.NONE);
        });
    }

    /** No two objects of a file have the same, whatever their captures. */
    int newId() {
        return ++lastId;
    }

    /** Writes what an object of a capture has written itself, as keys of the JSON object that has been begun. */
    void writeWritten(NamedState state) throws IOException {
        PartTree root = PartTree.of(state, out.depth(), budget);
        out.key(Keys.LAYOUT).value().writeNumber(plan(state, root).layout);
        writeEntries(state, root);
    }

    private void writePart(NamedState state, PartTree part, int impliedLayout) throws IOException {
        Plan plan = plan(state, part);
        PartLayout layout = layouts.get(plan.layout);
        if (plan.layout == impliedLayout && layout.isBare()) {
            writeEntry(state, layout.entries.get(0), plan.groups.get(0));
            return;
        }
        out.beginObject(false);
        if (plan.layout != impliedLayout) {
            out.key(Keys.LAYOUT).value().writeNumber(plan.layout);
        }
        writeEntries(state, part);
        out.end();
    }

    private void writeEntries(NamedState state, PartTree part) throws IOException {
        Plan plan = plan(state, part);
        PartLayout layout = layouts.get(plan.layout);
        for (int i = 0; i < layout.entries.size(); i++) {
            out.key(layout.keys.get(i));
            writeEntry(state, layout.entries.get(i), plan.groups.get(i));
        }
    }

    private void writeEntry(NamedState state, PartLayout.Entry entry, List<PartTree> group) throws IOException {
        EntryKind kind = entry.kind();
        if (kind == EntryKind.LIST) {
            out.beginArray(false);
            for (PartTree element : group) {
                writePart(state, element, entry.layout());
            }
            out.end();
            return;
        }
        TracedField field = group.get(0).field;
        if (field == null) {
            writePart(state, group.get(0), entry.layout());
        } else if (kind == EntryKind.CAPTURE) {
            new JsonCaptureWriter(this, state, field).write();
        } else if (kind == EntryKind.ENUM) {
            out.text(field.show(state.words(), 0));
        } else if (kind.array) {
            JsonPrimitives.writeArray(out, kind.kind, state.words(), field.at());
        } else {
            JsonPrimitives.write(out.value(), kind.kind, Words.get(kind.kind, state.words(), field.at(), 0));
        }
    }

    /** Finds the lists of a part. A count that is that of the list after it is left out, so that it follows an edit. */
    private Plan plan(NamedState state, PartTree part) {
        Plan known = plans.get(part);
        if (known != null) {
            return known;
        }
        List<PartLayout.Entry> entries = new ArrayList<>();
        List<List<PartTree>> groups = new ArrayList<>();
        for (int i = 0; i < part.entries.size(); ) {
            PartTree entry = part.entries.get(i);
            TracedField field = entry.field;
            int count = field != null && field.count() ? state.words()[field.at()] : -1;
            boolean counted = count > 0
                    ? count == listLength(part.entries, i + 1)
                    : count == 0 && part.entries.size() == 1 && entry.name.equals(SIZE);
            int start = counted ? i + 1 : i;
            int length = listLength(part.entries, start);
            boolean list = counted || length > 0;
            i = start + (list ? length : 1);
            List<PartTree> group = part.entries.subList(start, i);
            int layout = -1;
            for (int k = group.size() - 1; k >= 0 && group.get(k).field == null; k--) {
                layout = plan(state, group.get(k)).layout;
            }
            entries.add(new PartLayout.Entry(
                    group.isEmpty() ? "" : group.get(0).name,
                    list ? EntryKind.LIST : EntryKind.of(field),
                    layout,
                    list ? -1 : Math.max(-1, entry.index),
                    counted ? entry.name : null));
            groups.add(group);
        }
        int number = layoutNumbers.computeIfAbsent(entries, unseen -> layouts.size());
        if (number == layouts.size()) {
            layouts.add(new PartLayout(entries));
        }
        Plan plan = new Plan(number, groups);
        plans.put(part, plan);
        return plan;
    }

    /** How many parts from {@code start} on have one name, and the indexes from 0 on. */
    private static int listLength(List<PartTree> entries, int start) {
        int end = start;
        while (end < entries.size()
                && entries.get(end).index == end - start
                && entries.get(end).name.equals(entries.get(start).name)) {
            end++;
        }
        return end - start;
    }
}
