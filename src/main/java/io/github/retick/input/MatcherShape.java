package io.github.retick.input;

import io.github.retick.state.internal.capture.schema.Hints;
import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.capture.schema.Slot;
import io.github.retick.state.internal.capture.shapes.BodyReader;
import io.github.retick.state.internal.capture.shapes.BodyWriter;
import io.github.retick.state.internal.capture.shapes.LibraryShape;
import io.github.retick.state.internal.capture.shapes.Maker;
import io.github.retick.state.internal.capture.shapes.SaveContext;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A {@link ComboMatcher} in a capture: its buffer, moves, guards and progress, and a {@link ComboDescription} that is no
 * content. A matcher that a load has made takes its combos from the description. Any other keeps its own, and the
 * description only says whether the progress is theirs.
 */
final class MatcherShape extends LibraryShape<ComboMatcher<Object, Object>> {
    /** Arrays that carry copies into a state. They mean nothing between saves, so a load may do with them as it likes. */
    static final class Carrier {
        private final Object[] moves;
        private final @Nullable Object[] guards;
        private final long[] progress;
        private final int[] combos;
        private final Object[] inputs;
        private final ComboDescription description;

        private Carrier(ComboMatcher<Object, Object> matcher, ComboDescription description) {
            this.description = description;
            moves = new Object[matcher.moves.size()];
            guards = new Object[moves.length];
            progress = new long[matcher.slots.length];
            combos = new int[description.numbers.length];
            inputs = new Object[description.inputs.length];
        }
    }

    /** The buffer of a matcher that a load has made, until it has its combos. Nothing is recorded in it. */
    private final InputHistoryBuffer<Object> unbuilt = new InputHistoryBuffer<>(1);

    private final @Nullable Maker factory;

    MatcherShape(Hints hints) {
        super(
                Form.KEYED,
                ComboMatcher.class,
                "ComboMatcher",
                null,
                Slot.of(".buffer", InputHistoryBuffer.class, true),
                Slot.of(".moves", Object[].class, true),
                Slot.of(".guards", Object[].class, true),
                Slot.of(".progress", long[].class, true),
                Slot.of(".read", long.class, false),
                Slot.of(".readAtClear", long.class, false),
                Slot.of(".presses", long.class, false),
                Slot.of(".unpolled", int.class, false),
                Slot.of(".anyOrderWithinTick", boolean.class, false).accidental(),
                Slot.of(".combos", int[].class, true).accidental(),
                Slot.of(".inputs", Object[].class, true).accidental());
        factory = hints.factories.containsKey(type) ? new Maker(type, hints.factories.get(type), Object.class) : null;
        needsCheck = true;
    }

    @Override
    public void check(Object matcher, SaveContext context) {
        ComboDescription.requireSmall(ComboDescription.of(((ComboMatcher<?, ?>) matcher).table).inputs);
    }

    @Override
    protected void save(ComboMatcher<Object, Object> matcher, BodyWriter out) {
        ComboDescription description = ComboDescription.of(matcher.table);
        Carrier carrier = matcher.carrier;
        if (carrier == null || carrier.description != description || carrier.progress.length != matcher.slots.length) {
            carrier = new Carrier(matcher, description);
            matcher.carrier = carrier;
        }
        for (int i = 0; i < carrier.moves.length; i++) {
            carrier.moves[i] = matcher.moves.get(i);
            carrier.guards[i] = matcher.guards.get(i);
        }
        System.arraycopy(matcher.slots, 0, carrier.progress, 0, carrier.progress.length);
        System.arraycopy(description.numbers, 0, carrier.combos, 0, carrier.combos.length);
        System.arraycopy(description.inputs, 0, carrier.inputs, 0, carrier.inputs.length);
        out.putReference(matcher.buffer);
        out.putReference(carrier.moves);
        out.putReference(carrier.guards);
        out.putReference(carrier.progress);
        out.accept(matcher.read);
        out.accept(matcher.readAtClear);
        out.accept(matcher.presses);
        out.accept(matcher.unpolled);
        out.accept(matcher.takesAnyOrder() ? 1 : 0);
        out.putReference(carrier.combos);
        out.putReference(carrier.inputs);
    }

    @Override
    public Object make(BodyReader in, @Nullable Object present) {
        ComboMatcher<?, ?> made = factory == null ? null : (ComboMatcher<?, ?>) factory.make();
        return made == null || made.moves.isEmpty() ? ComboMatcher.builder().build(unbuilt) : made;
    }

    @Override
    protected void load(ComboMatcher<Object, Object> matcher, BodyReader in) {
        InputHistoryBuffer<?> buffer = (InputHistoryBuffer<?>) required(in.get(), "its buffer");
        Object[] moves = (Object[]) required(in.get(), "its list of moves");
        Object[] guards = (Object[]) required(in.get(), "its list of guards");
        long[] progress = (long[]) required(in.get(), "its progress");
        long read = in.getAsLong();
        long readAtClear = in.getAsLong();
        long presses = in.getAsLong();
        int unpolled = in.getAsInt();
        boolean anyOrder = in.getAsInt() != 0;
        int[] combos = (int[]) required(in.get(), "its list of combos");
        Object[] inputs = (Object[]) required(in.get(), "its list of inputs");

        boolean isNew = matcher.buffer == unbuilt;
        // A fill that has failed is tried again.
        if (isNew && matcher.table.comboCount() == 0) {
            matcher.setTable(new ComboDescription(combos, inputs).compile(), anyOrder);
            // Each matcher has its own inputs. Sharing them would let a few words ask for many large tables.
            Arrays.fill(inputs, null);
        } else if (!isNew && !ComboDescription.of(matcher.table).hasSteps(combos, inputs)) {
            throw ofOtherCombos();
        }
        if (moves.length != matcher.table.comboCount() || guards.length != moves.length) {
            throw damaged(matcher.table.comboCount() + " combos have " + moves.length + " moves and " + guards.length
                    + " guards");
        }
        if (isNew || !hasMoves(matcher, moves)) {
            for (Object move : moves) {
                required(move, "a move");
            }
            matcher.setMoves(Arrays.asList(moves));
        }
        matcher.guards.clear();
        for (Object guard : guards) {
            if (guard != null && !(guard instanceof ComboMatcher.Guard)) {
                throw damaged("a guard is a " + guard.getClass().getName());
            }
            matcher.guards.add((ComboMatcher.Guard) guard);
        }
        if (progress.length != matcher.slots.length || !matcher.areCounts(read, presses, unpolled)) {
            throw damaged("its progress does not fit its combos and moves");
        }
        System.arraycopy(progress, 0, matcher.slots, 0, progress.length);
        matcher.buffer = buffer;
        matcher.read = read;
        matcher.readAtClear = readAtClear;
        matcher.presses = presses;
        matcher.unpolled = unpolled;
    }

    /** Whether it has these very moves. Refuses those that it has for other combos, as after a change of priority. */
    private static boolean hasMoves(ComboMatcher<Object, Object> matcher, Object[] moves) {
        boolean same = true;
        for (int i = 0; i < moves.length; i++) {
            if (moves[i] != matcher.moves.get(i)) {
                same = false;
                if (matcher.isMoveOfOthers(moves[i], i)) {
                    throw ofOtherCombos();
                }
            }
        }
        return same;
    }

    private static Refusal ofOtherCombos() {
        return new Refusal("its progress is that of other combos. Their timing may change, but a matcher must have"
                + " the steps and inputs that it was saved with, and rank its combos in the same order");
    }
}
