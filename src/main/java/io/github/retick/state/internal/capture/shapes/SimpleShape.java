package io.github.retick.state.internal.capture.shapes;

import io.github.retick.state.internal.capture.schema.ElementLayout;
import io.github.retick.state.internal.capture.schema.Slot;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A shape that is only a few functions: one of the JDK's values, or of its small mutable classes. */
public final class SimpleShape extends Shape {

    private final BiConsumer<Object, BodyWriter> writer;
    private final Function<BodyReader, Object> maker;
    private final BiConsumer<Object, BodyReader> filler;
    private Consumer<Object> checker = object -> {};

    private SimpleShape(
            Form form,
            Class<?> type,
            String name,
            Fields fields,
            Layout layout,
            BiConsumer<Object, BodyWriter> writer,
            Function<BodyReader, Object> maker,
            BiConsumer<Object, BodyReader> filler) {
        super(form, type, name, fields, layout.head, layout.tail);
        this.writer = writer;
        this.maker = maker;
        this.filler = filler;
    }

    /** The contents of a shape, apart from a subclass's fields. */
    public record Layout(List<Slot> head, @Nullable ElementLayout tail) {
        public static Layout slots(Slot... head) {
            return new Layout(Arrays.asList(head), null);
        }

        public static Layout array(Class<?> element) {
            return new Layout(Collections.emptyList(), ElementLayout.of(element));
        }
    }

    public static <V> SimpleShape value(
            Class<V> type, Layout layout, BiConsumer<V, BodyWriter> writer, Function<BodyReader, Object> maker) {
        return new SimpleShape(
                Form.VALUE,
                type,
                type.getName(),
                Fields.NONE,
                layout,
                (object, out) -> writer.accept(type.cast(object), out),
                maker,
                (object, in) -> {});
    }

    /** For objects that are all equal. */
    public static Shape singleValue(Class<?> type, String name, Supplier<Object> maker) {
        return new SimpleShape(
                Form.VALUE,
                type,
                name,
                Fields.NONE,
                Layout.slots(),
                (object, out) -> {},
                in -> maker.get(),
                (object, in) -> {});
    }

    /** For {@code base}, or a subclass of it with fields of its own. */
    public static <B> Shape mutable(
            ClassLayout subject,
            Class<B> base,
            Layout layout,
            BiConsumer<B, BodyWriter> writer,
            BiConsumer<B, BodyReader> filler) {
        Maker maker = subject.maker(base);
        return new SimpleShape(
                Form.MUTABLE,
                subject.type,
                subject.type.getName(),
                subject.fields,
                layout,
                (object, out) -> writer.accept(base.cast(object), out),
                in -> maker.make(),
                (object, in) -> filler.accept(base.cast(object), in));
    }

    @Override
    public Object make(BodyReader in, @Nullable Object present) {
        return maker.apply(in);
    }

    /** Lets a save ask first whether an object can be written. */
    public Shape checkedBy(Consumer<Object> check) {
        checker = check;
        needsCheck = true;
        return this;
    }

    @Override
    public void check(Object object, SaveContext context) {
        checker.accept(object);
    }

    @Override
    public void writeContents(Object object, BodyWriter out) {
        writer.accept(object, out);
    }

    @Override
    public void fill(Object object, BodyReader in) {
        filler.accept(object, in);
    }
}
