package io.github.retick.state.internal.report;

import io.github.retick.state.internal.content.Kind;
import io.github.retick.state.internal.report.TracedField.Scope;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What one call of a {@code save} or a codec wrote; or, as a sequence, all the parts that it wrote under one name. */
final class WrittenPart implements StatePart {
    private record Entry(String label, @Nullable StatePart part, String text) {}

    static final String TYPE = "a part";

    /** The state whose root this is, or null. */
    @Nullable
    NamedState whole;

    private final boolean sequence;
    private final List<Entry> entries = new ArrayList<>();
    private final Map<String, WrittenPart> sequences = new HashMap<>();

    private WrittenPart(boolean sequence) {
        this.sequence = sequence;
    }

    static StatePart of(NamedState state, List<TracedField> fields) {
        IdentityHashMap<@Nullable Scope, WrittenPart> parts = new IdentityHashMap<>();
        WrittenPart root = new WrittenPart(false);
        root.whole = state;
        parts.put(null, root);
        for (TracedField field : fields) {
            StatePart part = null;
            if (field.capture() != null) {
                part = field.capture().parts(state, field.at());
            } else if (field.isSequence()) {
                part = new Elements(field.kind(), state.words(), field.at());
            }
            String text = part == null ? field.show(state.words(), Integer.MAX_VALUE) : "";
            partOf(field.scope(), parts).entries.add(new Entry(TracedField.label(field.name()), part, text));
        }
        return root;
    }

    private static WrittenPart partOf(@Nullable Scope scope, IdentityHashMap<@Nullable Scope, WrittenPart> parts) {
        WrittenPart part = parts.get(scope);
        if (part == null) {
            WrittenPart owner = partOf(Objects.requireNonNull(scope).parent, parts);
            String label = TracedField.label(scope.name);
            part = scope.index < 0
                    ? owner.add(label, false)
                    : owner.sequences
                            .computeIfAbsent(label, name -> owner.add(name, true))
                            .add("[" + scope.index + "]", false);
            parts.put(scope, part);
        }
        return part;
    }

    private WrittenPart add(String label, boolean isSequence) {
        WrittenPart part = new WrittenPart(isSequence);
        entries.add(new Entry(label, part, ""));
        return part;
    }

    @Override
    public String type() {
        return sequence ? "a list" : TYPE;
    }

    @Override
    public int size() {
        return entries.size();
    }

    @Override
    public int firstElement() {
        return sequence ? 0 : size();
    }

    @Override
    public String label(int entry) {
        return entries.get(entry).label;
    }

    @Override
    public @Nullable StatePart part(int entry) {
        return entries.get(entry).part;
    }

    @Override
    public String text(int entry) {
        return entries.get(entry).text;
    }

    /** The length and the elements of an array. */
    private static final class Elements implements StatePart {
        private final Kind kind;
        private final int[] words;
        private final int at;

        Elements(Kind kind, int[] words, int at) {
            this.kind = kind;
            this.words = words;
            this.at = at;
        }

        @Override
        public String type() {
            return "an array";
        }

        @Override
        public int size() {
            return 1 + words[at];
        }

        @Override
        public int firstElement() {
            return 1;
        }

        @Override
        public String label(int entry) {
            return entry == 0 ? ".length" : "[" + (entry - 1) + "]";
        }

        @Override
        public @Nullable StatePart part(int entry) {
            return null;
        }

        @Override
        public String text(int entry) {
            return entry == 0 ? String.valueOf(words[at]) : kind.show(words, at + 1, entry - 1);
        }
    }
}
