package io.github.retick.format.internal.snapshot;

import io.github.retick.format.internal.BadInput;
import io.github.retick.state.internal.capture.nodes.GraphParser;
import io.github.retick.state.internal.capture.nodes.StoredCapture;
import io.github.retick.state.internal.content.Marks;
import io.github.retick.state.internal.content.TypeLayout;
import io.github.retick.state.internal.report.NamedState;
import io.github.retick.state.internal.types.TypeSchema;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;

/** Adds the words of one capture to a state. Its objects are given in the order of their numbers, and none is postponed. */
final class CaptureBuilder {
    /** A capture within a written part counts as this much nesting, for the stack that it takes. */
    static final int NESTING = 4;

    /** The heap that parsing takes for an object, for a reference, and for a type or one of its slots. */
    private static final int OBJECT_BYTES = 112;

    private static final int REFERENCE_BYTES = 4;
    private static final int SLOT_BYTES = 128;

    private final PartBuilder part;
    private final Words words;
    private final int start;
    private final IdentityHashMap<TypeSchema, Integer> numbers = new IdentityHashMap<>();
    private final Map<Integer, NamedState> written = new HashMap<>();

    CaptureBuilder(PartBuilder part) {
        this.part = part;
        words = part.words;
        start = words.size();
    }

    /** Starts the next object, whose body the caller then adds. */
    void beginObject(TypeSchema type) throws BadInput {
        part.budget.take(OBJECT_BYTES + (long) REFERENCE_BYTES * type.members().size());
        Integer number = numbers.get(type);
        if (number != null && number > 1) {
            words.add(number);
            return;
        }
        boolean top = type.name().equals(Marks.TOP)
                && type.elements().isEmpty()
                && !type.members().isEmpty()
                && type.members().get(0).kind() == null;
        if (top != numbers.isEmpty()) {
            throw new BadInput("a capture must start with an object of the type " + Marks.TOP + ", and have no other");
        }
        for (TypeSchema version : part.schema.named(type.name())) {
            part.budget.take(SLOT_BYTES * (2L + version.members().size())
                    + 2L * version.name().length());
        }
        numbers.put(type, numbers.size() + 1);
        int[] definition = type.definition(true);
        words.add(Marks.NEW);
        words.add(definition, 0, definition.length);
    }

    /** Ends an object whose references have followed a count at the word {@code countAt}. */
    void endReferences(TypeSchema type, int countAt) throws BadInput {
        part.budget.take((long) REFERENCE_BYTES * (words.size() - countAt));
        if ((type.traits() & TypeLayout.PADDED) != 0) {
            words.claim(TypeLayout.padding(words.array(), countAt));
        }
    }

    /** Adds the body of an object that writes itself. */
    void addWritten(NamedState state) throws BadInput {
        written.put(words.size() - start, state);
        words.add(state.words().length);
        words.add(state.words(), 0, state.words().length);
    }

    /** Checks that the words are a capture of the schema, so that nothing that shows the state can fail later. */
    void check() throws BadInput {
        try {
            if (GraphParser.ofSchema(words.array(), start, words.size(), part.schema).end != words.size()) {
                throw new BadInput("a capture does not fit the schema");
            }
        } catch (IllegalStateException unfit) {
            throw new BadInput("a capture does not fit the schema: " + unfit.getMessage(), unfit);
        }
    }

    void finish(String name) throws BadInput {
        part.endCapture(name, start, new StoredCapture(part.schema, written));
    }
}
