package io.github.retick.state.internal.capture.catalog;

import io.github.retick.command.ICommand;
import io.github.retick.command.ReversibleCommand;
import io.github.retick.command.UndoableCommand;
import io.github.retick.command.internal.BoundActions;
import io.github.retick.command.internal.ListenerList;
import io.github.retick.command.internal.MacroRun;
import io.github.retick.command.internal.ReversibleSequence;
import io.github.retick.command.internal.Sequence;
import io.github.retick.command.internal.Undo;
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

/** The shapes of the library's own commands. */
enum CommandShapes implements LibraryShape.Source {
    INSTANCE;

    @Override
    public List<Shape> shapes(Hints hints) {
        return Arrays.asList(
                new MacroShape(Sequence.class, "Macro", ICommand.class),
                new MacroShape(ReversibleSequence.class, "Macro.reversible", ReversibleCommand.class),
                new InverseShape(),
                new ActionsShape());
    }

    @Override
    public List<Class<?>> machinery() {
        return Arrays.asList(ListenerList.class, MacroRun.class);
    }

    private static final class MacroShape extends LibraryShape<Sequence<?>> {
        MacroShape(Class<?> type, String name, Class<?> child) {
            super(Form.IMMUTABLE, type, name, ElementLayout.of(child));
        }

        @Override
        protected void save(Sequence<?> macro, BodyWriter out) {
            List<?> commands = macro.commands();
            out.accept(commands.size());
            for (int i = 0; i < commands.size(); i++) {
                out.putReference(commands.get(i));
            }
        }

        @Override
        @SuppressWarnings("unchecked") // A state does not say what a command acts on.
        public Object make(BodyReader in, @Nullable Object present) {
            List<ICommand<Object>> commands = new ArrayList<>();
            for (Object command : in.entries(1)) {
                commands.add((ICommand<Object>) required(command, "a command"));
            }
            return Sequence.of(commands);
        }
    }

    private static final class InverseShape extends LibraryShape<Undo<?>> {
        InverseShape() {
            super(Form.IMMUTABLE, Undo.class, "inverse", null, Slot.of(".command", UndoableCommand.class, true));
        }

        @Override
        protected void save(Undo<?> inverse, BodyWriter out) {
            out.putReference(inverse.command());
        }

        @Override
        public Object make(BodyReader in, @Nullable Object present) {
            return new Undo<>((UndoableCommand<?>) required(in.get(), "its command"));
        }
    }

    private static final class ActionsShape extends LibraryShape<BoundActions<?>> {
        ActionsShape() {
            super(
                    Form.IMMUTABLE,
                    UndoableCommand.of(() -> {}, () -> {}).getClass(),
                    "UndoableCommand.of",
                    null,
                    Slot.of(".action", Runnable.class, true),
                    Slot.of(".undo", Runnable.class, true));
        }

        @Override
        protected void save(BoundActions<?> command, BodyWriter out) {
            out.putReference(command.action());
            out.putReference(command.undoAction());
        }

        @Override
        public Object make(BodyReader in, @Nullable Object present) {
            return UndoableCommand.of(
                    (Runnable) required(in.get(), "its action"), (Runnable) required(in.get(), "its undo"));
        }
    }
}
