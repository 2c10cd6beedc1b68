package io.github.retick.state.internal.capture.jdk;

import io.github.retick.queue.Order;
import io.github.retick.state.internal.capture.schema.ElementLayout;
import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.capture.schema.Slot;
import io.github.retick.state.internal.capture.shapes.BodyReader;
import io.github.retick.state.internal.capture.shapes.BodyWriter;
import io.github.retick.state.internal.capture.shapes.ClassLayout;
import io.github.retick.state.internal.capture.shapes.Entries;
import io.github.retick.state.internal.capture.shapes.Maker;
import io.github.retick.state.internal.capture.shapes.SaveContext;
import io.github.retick.state.internal.capture.shapes.Shape;
import java.util.Arrays;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One of the JDK's mutable collections or maps, or a game's subclass of one. */
class ContainerShape extends Shape {
    /** How a container places its entries. */
    enum Placing {
        AS_ADDED(Form.MUTABLE, Hashing.NONE),
        /** A heap, in which no key can be looked up quickly. */
        BY_PRIORITY(Form.KEYED, Hashing.NONE),
        SORTED(Form.KEYED, Hashing.NONE),
        /** Hashed, in an order that comes back when the entries are added again. */
        HASHED(Form.KEYED, Hashing.BUCKETS),
        /** Hashed, in an order that does not. */
        SCATTERED(Form.KEYED, Hashing.BUCKETS),
        BY_IDENTITY(Form.KEYED, Hashing.NONE);

        final Form form;
        final Hashing hashing;

        Placing(Form form, Hashing hashing) {
            this.form = form;
            this.hashing = hashing;
        }
    }

    /** What a container is made with and never changes, such as its comparator. */
    record Setting(
            Slot slot,
            BiFunction<Object, SaveContext, @Nullable Object> reader,
            Function<@Nullable Object, Object> maker) {}

    final Adder adder;

    private final Placing placing;
    private final @Nullable Setting setting;
    private final Maker maker;
    private final int stride;

    ContainerShape(ClassLayout subject, Placing placing, @Nullable Setting setting, Slot... more) {
        super(
                placing.form,
                subject.type,
                subject.type.getName(),
                subject.fields,
                Arrays.asList(setting == null ? more : new Slot[] {setting.slot}),
                Map.class.isAssignableFrom(subject.type) ? ElementLayout.PAIRS : ElementLayout.ELEMENTS);
        needsCheck = placing.form == Form.KEYED;
        this.placing = placing;
        this.setting = setting;
        maker = subject.maker(subject.base);
        adder = new Adder(subject.type, subject.base);
        stride = Map.class.isAssignableFrom(subject.type) ? 2 : 1;
    }

    @Override
    public final Object make(BodyReader in, @Nullable Object present) {
        in.skip(fields.slots);
        return setting == null ? maker.make() : setting.maker.apply(in.get());
    }

    @Override
    public final int settings() {
        return setting == null ? 0 : 1;
    }

    @Override
    public final Hashing hashing() {
        return placing.hashing;
    }

    @Override
    public Order order() {
        return placing == Placing.SCATTERED || placing == Placing.BY_IDENTITY ? Order.LOST : Order.KEPT;
    }

    @Override
    public final boolean isSound(Object container) {
        return switch (placing) {
            case AS_ADDED, BY_PRIORITY, BY_IDENTITY -> true;
            case SORTED -> Entries.isInOrder(container);
            case HASHED, SCATTERED -> Entries.findsAll(container);
        };
    }

    @Override
    public void check(Object container, SaveContext context) {
        if (!isSound(container)) {
            throw new Refusal(
                    "one of its keys has changed since it was added, so no load could put it back where it is."
                            + " Remove a key before changing what its hash code or its order depends on, and then add it again");
        }
    }

    @Override
    public void writeContents(Object container, BodyWriter out) {
        if (setting != null) {
            out.putReference(setting.reader.apply(container, out.context));
        }
        out.putEntries(Entries.of(container), stride);
    }

    @Override
    public void fill(Object container, BodyReader in) {
        in.skipReferences(settings());
        Object[] entries = entries(in);
        if (!isAsSaved(container, entries)) {
            Entries.keys(container).clear();
            adder.add(container, entries, 0);
        }
    }

    final @Nullable Object[] entries(BodyReader in) {
        return in.entries(stride);
    }

    /** A container that has not changed is left alone, which keeps whatever else it hides. */
    final boolean isAsSaved(Object container, @Nullable Object[] entries) {
        return Entries.update(container, entries) && isSound(container);
    }
}
