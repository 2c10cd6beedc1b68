package io.github.retick.format.internal.snapshot;

import com.fasterxml.jackson.core.JsonGenerator;
import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.JsonInput;
import io.github.retick.internal.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The names, the kinds and the order of what a part has written by hand. A JSON save lists each such layout once. */
final class PartLayout {
    /**
     * One key of a part.
     *
     * @param layout of a part, the number of its layout; of a list, that of the elements which name none; or -1
     * @param index of a part that is one of several, but not in a list; or -1
     * @param count of a list, the name of the count that is written before it; null if none is
     */
    record Entry(
            String name,
            EntryKind kind,
            int layout,
            int index,
            @Nullable String count) {}

    final List<Entry> entries;
    final List<String> keys = new ArrayList<>();
    final Set<String> allKeys;

    PartLayout(List<Entry> entries) {
        this.entries = entries;
        Keys names = new Keys();
        entries.forEach(
                entry -> keys.add(names.of(entry.index < 0 ? entry.name : entry.name + "[" + entry.index + "]")));
        allKeys = new HashSet<>(keys);
    }

    /** Reads one, which may refer only to those before it. */
    static PartLayout read(JsonInput in, int number) throws IOException {
        List<Entry> entries = new ArrayList<>();
        in.budget().take(256);
        in.beginArray();
        while (in.nextElement()) {
            in.budget().take(256);
            entries.add(readEntry(in, number));
        }
        return new PartLayout(entries);
    }

    /** Whether its one value has no name, and so stands for the whole part. */
    boolean isBare() {
        return keys.size() == 1 && keys.get(0).equals(Keys.VALUE);
    }

    void write(JsonGenerator json) throws IOException {
        json.writeStartArray();
        for (Entry entry : entries) {
            json.writeStartArray();
            json.writeString(entry.name);
            json.writeString(entry.kind.jsonName());
            if (entry.kind == EntryKind.PART || entry.kind == EntryKind.LIST) {
                json.writeNumber(entry.layout);
            }
            if (entry.index >= 0) {
                json.writeNumber(entry.index);
            } else if (entry.count != null) {
                json.writeString(entry.count);
            }
            json.writeEndArray();
        }
        json.writeEndArray();
    }

    private static Entry readEntry(JsonInput in, int number) throws IOException {
        in.beginArray();
        in.nextElement();
        String name = in.text();
        in.nextElement();
        String kindName = in.text();
        EntryKind kind = EntryKind.ALL.stream()
                .filter(known -> known.jsonName().equals(kindName))
                .findAny()
                .orElseThrow(() -> new BadInput("a layout has an entry of the unknown kind " + Text.quote(kindName)));
        int layout = -1;
        int index = -1;
        String count = null;
        boolean more = in.nextElement();
        if (kind == EntryKind.PART || kind == EntryKind.LIST) {
            layout = (int) in.whole(kind == EntryKind.PART ? 0 : -1, number - 1L);
            more = in.nextElement();
            if (more) {
                index = kind == EntryKind.PART ? (int) in.whole(0, Integer.MAX_VALUE) : -1;
                count = kind == EntryKind.LIST ? in.text() : null;
                more = in.nextElement();
            }
        }
        if (more) {
            throw new BadInput("an entry of a layout is too long");
        }
        return new Entry(name, kind, layout, index, count);
    }
}
