package io.github.retick.state.internal.report;

import io.github.retick.state.internal.content.Kind;
import io.github.retick.state.internal.report.StateTrace.Difference;
import io.github.retick.state.internal.words.EnumCodec;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * One call of a {@code StateWriter}: a value, an array, or a whole capture.
 *
 * @param scope the part that wrote it; null for the root
 * @param at the word at which it starts; of an array, where its length stands
 * @param constants if it stands for an enum's constant, the name for a word
 * @param count whether it was written as the count of what follows
 */
public record TracedField(
        @Nullable Scope scope,
        String name,
        Kind kind,
        boolean array,
        int at,
        @Nullable IntFunction<String> constants,
        @Nullable TracedCapture capture,
        boolean count) {
    static final String ABSENT = "absent";

    private static final int MAX_SHOWN_CHARS = 200;

    /** A part that is being written. Two of one name are two scopes. */
    public static final class Scope {
        public final @Nullable Scope parent;
        public final String name;
        /** -1 unless it is one of several. */
        public final int index;

        public Scope(@Nullable Scope parent, String name, int index) {
            this.parent = parent;
            this.name = name;
            this.index = index;
        }
    }

    /** One that is no count. */
    public TracedField(
            @Nullable Scope scope,
            String name,
            Kind kind,
            boolean array,
            int at,
            @Nullable IntFunction<String> constants,
            @Nullable TracedCapture capture) {
        this(scope, name, kind, array, at, constants, capture, false);
    }

    public static String label(String name) {
        return name.isEmpty() ? "" : "." + name;
    }

    TracedField asEnum(EnumCodec<?> codec) {
        return new TracedField(scope, name, kind, false, at, codec::show, null);
    }

    TracedField asCount() {
        return new TracedField(scope, name, kind, false, at, null, null, true);
    }

    public StatePath path(StatePath root) {
        Deque<Scope> scopes = new ArrayDeque<>();
        for (Scope inner = scope; inner != null; inner = inner.parent) {
            scopes.push(inner);
        }
        StatePath path = root;
        for (Scope outer : scopes) {
            path = path.then(label(outer.name), at).then(outer.index < 0 ? "" : "[" + outer.index + "]", at);
        }
        return path.then(label(name), at);
    }

    /** Whether it has elements, as a string has not. */
    boolean isSequence() {
        return array && kind != Kind.CHAR;
    }

    /** Its value, unless it is a sequence. */
    public String show(int[] words, int maxChars) {
        if (at + (array ? 1 : kind.words(1)) > words.length) {
            return ABSENT;
        }
        if (array) {
            return Kind.showText(words, at, maxChars);
        }
        return constants == null ? kind.show(words, at, 0) : constants.apply(words[at]);
    }

    /** Describes the word {@code differing}, which is one of this field's. */
    public Difference difference(StatePath path, int differing, int[] traced, int[] other) {
        if (!isSequence()) {
            return new Difference(path.of(""), show(traced, MAX_SHOWN_CHARS), show(other, MAX_SHOWN_CHARS));
        }
        if (differing == at) {
            return new Difference(
                    path.of(".length"), String.valueOf(traced[at]), at < other.length ? "" + other[at] : ABSENT);
        }
        int element = kind.firstDifferent(traced, other, at + 1, differing);
        boolean present = at + 1 + kind.words(element + 1) <= other.length;
        return new Difference(
                path.of("[" + element + "]"),
                kind.show(traced, at + 1, element),
                present ? kind.show(other, at + 1, element) : ABSENT);
    }
}
