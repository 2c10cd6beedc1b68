package io.github.retick.input;

import io.github.retick.command.ICommand;
import io.github.retick.state.internal.capture.schema.ElementLayout;
import io.github.retick.state.internal.capture.schema.Hints;
import io.github.retick.state.internal.capture.schema.Slot;
import io.github.retick.state.internal.capture.shapes.BodyReader;
import io.github.retick.state.internal.capture.shapes.BodyWriter;
import io.github.retick.state.internal.capture.shapes.LibraryShape;
import io.github.retick.state.internal.capture.shapes.Shape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a capture holds the classes of this package. */
enum InputShapes implements LibraryShape.Source {
    INSTANCE;

    @Override
    public List<Shape> shapes(Hints hints) {
        return Arrays.asList(
                new BufferShape(),
                new BufferShape.TicksShape(),
                new MatcherShape(hints),
                new PlaybackShape(),
                new ComboShape(),
                new StepShape());
    }

    @Override
    public List<Class<?>> machinery() {
        return Arrays.asList(
                Bindings.class,
                HeldKeys.class,
                KeyTable.class,
                Latch.class,
                ComboMatcher.class,
                ComboTable.class,
                ComboDescription.class,
                StepTracker.class,
                Charge.class,
                BufferShape.class,
                MatcherShape.class,
                InputShapes.class);
    }

    private static final class PlaybackShape extends LibraryShape<SpacedPlayback<?>> {
        PlaybackShape() {
            super(
                    Form.MUTABLE,
                    SpacedPlayback.class,
                    "Playback",
                    null,
                    Slot.of(".entries", InputHistoryBuffer.class, true),
                    Slot.of(".target", Object.class, true),
                    Slot.of(".played", int.class, false),
                    Slot.of(".tick", long.class, false));
        }

        @Override
        public int settings() {
            return 2;
        }

        @Override
        protected void save(SpacedPlayback<?> playback, BodyWriter out) {
            out.putReference(playback.entries);
            out.putReference(playback.target);
            out.accept(playback.next);
            out.accept(playback.tick);
        }

        @Override
        @SuppressWarnings("unchecked") // A state does not say what a command acts on.
        public Object make(BodyReader in, @Nullable Object present) {
            return new SpacedPlayback<>(
                    (InputHistoryBuffer<ICommand<Object>>) required(in.get(), "its buffer"),
                    required(in.get(), "its target"),
                    0);
        }

        @Override
        protected void load(SpacedPlayback<?> playback, BodyReader in) {
            in.skipReferences(settings());
            int played = in.getAsInt();
            // The buffer may not have its entries yet.
            if (played < 0 || played > playback.entries.capacity()) {
                throw damaged(played + " entries have been played");
            }
            playback.next = played;
            playback.tick = in.getAsLong();
        }
    }

    private static final class ComboShape extends LibraryShape<Combo<?>> {
        ComboShape() {
            super(
                    Form.IMMUTABLE,
                    Combo.class,
                    "Combo",
                    ElementLayout.of(Combo.Step.class),
                    Slot.of(".charge", int.class, true),
                    Slot.of(".within", int.class, true),
                    Slot.of(".maxGap", int.class, true),
                    Slot.of(".tolerant", boolean.class, true),
                    Slot.of(".priority", int.class, true));
        }

        @Override
        protected void save(Combo<?> combo, BodyWriter out) {
            out.accept(combo.charge);
            out.accept(ComboDescription.wordOf(combo.window));
            out.accept(ComboDescription.wordOf(combo.gap));
            out.accept(combo.strict ? 0 : 1);
            out.accept(combo.priority);
            putAll(combo.steps, out);
        }

        @Override
        @SuppressWarnings("unchecked") // A state does not say what type the inputs have.
        public Object make(BodyReader in, @Nullable Object present) {
            int[] settings = new int[head.size()];
            Arrays.setAll(settings, i -> in.getAsInt());
            List<Combo.Step<Object>> steps = new ArrayList<>();
            for (Object step : in.entries(1)) {
                steps.add((Combo.Step<Object>) required(step, "a step"));
            }
            return ComboDescription.combo(settings, steps);
        }
    }

    private static final class StepShape extends LibraryShape<Combo.Step<?>> {
        StepShape() {
            super(
                    Form.IMMUTABLE,
                    Combo.Step.class,
                    "Combo step",
                    ElementLayout.ELEMENTS,
                    Slot.of(".tolerance", int.class, true));
        }

        @Override
        protected void save(Combo.Step<?> step, BodyWriter out) {
            out.accept(step.chord() ? step.tolerance() : ComboDescription.NONE);
            putAll(step.inputs(), out);
        }

        @Override
        public Object make(BodyReader in, @Nullable Object present) {
            int tolerance = in.getAsInt();
            List<Object> inputs = new ArrayList<>();
            for (Object input : in.entries(1)) {
                inputs.add(required(input, "an input"));
            }
            return ComboDescription.step(tolerance, inputs);
        }
    }

    private static void putAll(List<?> elements, BodyWriter out) {
        out.accept(elements.size());
        for (int i = 0; i < elements.size(); i++) {
            out.putReference(elements.get(i));
        }
    }
}
