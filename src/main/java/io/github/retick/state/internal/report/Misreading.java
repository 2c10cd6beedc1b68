package io.github.retick.state.internal.report;

import io.github.retick.internal.Text;
import java.nio.IntBuffer;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/**
 * A hand-written {@code load} reads by position, and may know several versions of its words. But a save file has their names.
 * So it shows when a value has changed its place since, and has been given what the file has in that place.
 */
final class Misreading {
    private Misreading() {}

    static boolean isPossibleIn(NamedState file) {
        return file.fields().stream()
                .anyMatch(field ->
                        field.capture() == null || !field.capture().written().isEmpty());
    }

    /** Throws {@link IllegalStateException} if the state that has been loaded from the file has such a value. */
    static void refuse(NamedState file, NamedState loaded) {
        List<TracedField> saved = file.fields();
        Map<String, Integer> places = null;
        for (int i = 0; i < Math.min(saved.size(), loaded.fields().size()); i++) {
            TracedField was = saved.get(i);
            TracedField now = loaded.fields().get(i);
            if (was.capture() != null && now.capture() != null) {
                Iterator<NamedState> parts = now.capture().written().iterator();
                for (Iterator<NamedState> old = was.capture().written().iterator();
                        old.hasNext() && parts.hasNext(); ) {
                    refuse(old.next(), parts.next());
                }
            } else if (!nameOf(was).equals(nameOf(now))) {
                places = places == null ? placesIn(saved) : places;
                int own = places.getOrDefault(pathOf(now), -1);
                if (own >= 0
                        && valueOf(loaded, i).equals(valueOf(file, i))
                        && !valueOf(loaded, i).equals(valueOf(file, own))) {
                    throw new IllegalStateException(
                            "cannot load the state, as " + Text.show(pathOf(now)) + " would be given what was saved as "
                                    + Text.show(pathOf(was))
                                    + ". A load must read the values of an old file in their old order. Write a version first, and read by that");
                }
            }
        }
    }

    /** Adds to a refusal the last value that was read before {@code position}, unless a capture has refused. */
    static IllegalStateException locate(IllegalStateException refusal, NamedState file, int position) {
        TracedField last = null;
        for (TracedField field : file.fields()) {
            last = field.at() < position || (field.at() == position && field.capture() != null) ? field : last;
        }
        if (last == null || last.capture() != null) {
            return refusal;
        }
        String value = last.isSequence() ? file.words()[last.at()] + " elements" : last.show(file.words(), 80);
        return new IllegalStateException(
                refusal.getMessage() + ". The load had come to " + Text.show(pathOf(last)) + ", where the file has "
                        + Text.show(value),
                refusal);
    }

    private static String nameOf(TracedField field) {
        return field.scope() == null ? field.name() : field.scope().name + "." + field.name();
    }

    private static String pathOf(TracedField field) {
        return field.path(StatePath.ROOT).of("");
    }

    /** -1 for a name that is written more than once. */
    private static Map<String, Integer> placesIn(List<TracedField> fields) {
        Map<String, Integer> places = new HashMap<>();
        for (int i = 0; i < fields.size(); i++) {
            places.merge(pathOf(fields.get(i)), i, (first, second) -> -1);
        }
        return places;
    }

    private static IntBuffer valueOf(NamedState state, int field) {
        int start = state.fields().get(field).at();
        int end = field + 1 < state.fields().size()
                ? state.fields().get(field + 1).at()
                : state.words().length;
        return IntBuffer.wrap(state.words(), start, end - start);
    }
}
