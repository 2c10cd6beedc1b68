package io.github.retick.format.internal.mapping;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import io.github.retick.command.ICommand;
import io.github.retick.command.Macro;
import io.github.retick.command.UndoableCommand;
import io.github.retick.format.ReadLimits;
import io.github.retick.undo.Invoker;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** A command must not hold what its target, or another command, may change. */
class SharedObjectsTest {
    static final class Shape {
        int x;
    }

    static final class Drawing {
        transient Object part;

        Drawing(Object part) {
            this.part = part;
        }
    }

    /** It is saved by name, and comes back as itself. */
    static final class Brush {
        static final Brush ONLY = new Brush();
        int uses;

        @JsonCreator
        static Brush named(String name) {
            return ONLY;
        }

        @JsonValue
        String name() {
            return "only";
        }
    }

    /** It has a mapping and an equals of its own. */
    static final class Group {
        private final List<Shape> shapes;

        @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
        Group(List<Shape> shapes) {
            this.shapes = shapes;
        }

        @JsonValue
        List<Shape> shapes() {
            return shapes;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Group group && group.shapes.size() == shapes.size();
        }

        @Override
        public int hashCode() {
            return shapes.size();
        }
    }

    record Point(int x, int y) {}

    interface Edit extends UndoableCommand<Object> {
        @Override
        default void execute(Object target) {}

        @Override
        default void undo(Object target) {}
    }

    record Move(Shape shape) implements Edit {}

    record Name(List<String> names, Point at, Brush brush) implements Edit {}

    record Align(Group group) implements Edit {}

    private static final Mapping MAPPING = mapping();

    private static Mapping mapping() {
        Registration types = new Registration();
        types.addType("move", Move.class);
        types.addType("name", Name.class);
        types.addType("align", Align.class);
        return new Mapping(types, ReadLimits.defaults());
    }

    private static void assertRefused(SharedObjects objects, Object command, String... words) {
        String message = assertThrows(IllegalArgumentException.class, () -> objects.refuseIn(command))
                .getMessage();
        for (String word : words) {
            assertTrue(message.contains(word), message);
        }
    }

    @Test
    void anObjectOfTheTargetIsFoundWhereverItLies() {
        Shape shape = new Shape();
        Supplier<Shape> closure = () -> shape;
        for (Object part : List.of(
                shape,
                new ArrayList<>(List.of(shape)) {},
                Set.of(shape),
                Map.of(shape, 1),
                Map.of(1, Optional.of(shape)),
                Map.entry(1, shape),
                new Object[][] {{null, shape}},
                new AtomicReference<>(shape),
                new WeakReference<>(shape),
                com.badlogic.gdx.utils.Array.with(shape),
                closure)) {
            SharedObjects objects = MAPPING.sharedObjects(new Drawing(part));
            objects.refuseIn(new Move(new Shape()));
            assertRefused(objects, new Move(shape), "\"move\"", "the field \"shape\"", "target", "an id");
        }
    }

    @Test
    void andWhereverTheCommandHoldsIt() {
        Shape shape = new Shape();
        List<String> names = new ArrayList<>();
        Drawing drawing = new Drawing(List.of(shape, names));
        Map.<Object, String>of(
                        Macro.of(new Move(new Shape()), new Move(shape)),
                        "[1].shape",
                        new Move(shape).perform(drawing),
                        "shape",
                        new Align(new Group(List.of(shape))),
                        "group",
                        new Name(names, null, null),
                        "names",
                        new Name(Collections.unmodifiableList(names), new Point(0, 0), null),
                        "names")
                .forEach((command, field) -> assertRefused(MAPPING.sharedObjects(drawing), command, field, "target"));
    }

    @Test
    void whatCannotChangeOrComesBackAsItselfMayBeShared() {
        Point at = new Point(1, 2);
        for (List<String> names : List.of(List.of("a"), Collections.unmodifiableList(new ArrayList<>(List.of("a"))))) {
            SharedObjects objects = MAPPING.sharedObjects(new Drawing(List.of(names, at, Brush.ONLY)));
            objects.refuseIn(new Name(names, at, Brush.ONLY));
            objects.refuseIn(new Name(names, at, Brush.ONLY));
        }
    }

    @Test
    void twoCommandsMayNotShareAnObjectButOneMayComeAgain() {
        Move move = new Move(new Shape());
        SharedObjects objects = MAPPING.sharedObjects(null);
        for (ICommand<?> again : List.of(move, move, Macro.of(move, move), move.perform(""))) {
            objects.refuseIn(again);
        }
        assertRefused(objects, new Move(move.shape), "the field \"shape\"", "another command");
    }

    @Test
    void aTargetMayKeepItsCommandsAndItsInvoker() {
        Move move = new Move(new Shape());
        SharedObjects objects = MAPPING.sharedObjects(new Drawing(List.of(Macro.of(move))));
        objects.refuseIn(move);
        assertRefused(objects, new Move(move.shape), "another command");

        Drawing drawing = new Drawing(null);
        Invoker<Object> invoker = new Invoker<>(drawing);
        drawing.part = invoker;
        invoker.execute(move);
        MAPPING.sharedObjects(drawing).refuseIn(new Move(move.shape));
    }

    @Test
    void theTargetIsWalkedOnceAndOnlyForSomethingMutable() {
        AtomicInteger walks = new AtomicInteger();
        SharedObjects objects = MAPPING.sharedObjects(new Drawing(new ArrayList<>() {
            @Override
            public void forEach(Consumer<? super Object> action) {
                walks.incrementAndGet();
                throw new IllegalStateException("it cannot be walked");
            }
        }));
        objects.refuseIn(new Name(List.of("a"), new Point(1, 2), Brush.ONLY));
        assertEquals(0, walks.get());
        objects.refuseIn(new Move(new Shape()));
        objects.refuseIn(new Move(new Shape()));
        assertEquals(1, walks.get());
    }

    @Test
    void aLongChainWithALoopIsWalkedAndNothingIsChanged() {
        Shape shape = new Shape();
        Map<Integer, Object> recent = new LinkedHashMap<>(4, 1, true);
        Drawing drawing = new Drawing(recent);
        for (int i = 0; i < 100_000; i++) {
            drawing = new Drawing(drawing);
        }
        recent.put(2, drawing);
        recent.put(1, shape);
        assertRefused(MAPPING.sharedObjects(drawing), new Move(shape), "target");
        assertEquals(List.of(2, 1), List.copyOf(recent.keySet()));
    }
}
