package io.github.retick.state.internal.capture.jdk;

import io.github.retick.queue.Order;
import io.github.retick.state.internal.capture.schema.AllowedClasses;
import io.github.retick.state.internal.capture.schema.ElementLayout;
import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.capture.schema.Slot;
import io.github.retick.state.internal.capture.shapes.BodyReader;
import io.github.retick.state.internal.capture.shapes.BodyWriter;
import io.github.retick.state.internal.capture.shapes.ClassLayout;
import io.github.retick.state.internal.capture.shapes.ContentNames;
import io.github.retick.state.internal.capture.shapes.Entries;
import io.github.retick.state.internal.capture.shapes.Maker;
import io.github.retick.state.internal.capture.shapes.SaveContext;
import io.github.retick.state.internal.capture.shapes.Shape;
import io.github.retick.state.internal.content.TypeLayout;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One of the JDK's mutable collections or maps, or a game's subclass of one. */
class ContainerShape extends Shape {
    /** How a container places its entries. */
    enum Placing {
        AS_ADDED(Form.MUTABLE, Hashing.NONE, Order.KEPT, 0),
        BY_ORDINAL(Form.MUTABLE, Hashing.NONE, Order.KEPT, TypeLayout.UNORDERED),
        /** A heap, in which no key can be looked up quickly. */
        BY_PRIORITY(Form.KEYED, Hashing.NONE, Order.KEPT, TypeLayout.UNORDERED),
        SORTED(Form.KEYED, Hashing.NONE, Order.KEPT, 0),
        LINKED(Form.KEYED, Hashing.BUCKETS, Order.KEPT, 0),
        /** In an array that is searched from its start. */
        SEARCHED(Form.KEYED, Hashing.ONE_CHAIN, Order.KEPT, 0),
        /** See {@link KeptOrder}. */
        AS_IF_HASHED(Form.KEYED, Hashing.BUCKETS, Order.KEPT, TypeLayout.UNORDERED),
        IN_BUCKETS(Form.KEYED, Hashing.BUCKETS, Order.BY_HASH, TypeLayout.UNORDERED | TypeLayout.PADDED),
        SCATTERED(Form.KEYED, Hashing.BUCKETS, Order.LOST, TypeLayout.UNORDERED),
        CHAINED(Form.KEYED, Hashing.CHAINS, Order.LOST, TypeLayout.UNORDERED),
        BY_IDENTITY(Form.KEYED, Hashing.NONE, Order.LOST, TypeLayout.UNORDERED);

        final Form form;
        final Hashing hashing;
        final Order order;
        final int traits;

        Placing(Form form, Hashing hashing, Order order, int traits) {
            this.form = form;
            this.hashing = hashing;
            this.order = order;
            this.traits = traits;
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
    private final boolean refusesViews;

    ContainerShape(ClassLayout subject, Placing placing, @Nullable Setting setting, Slot... more) {
        super(
                placing.form,
                subject.type,
                subject.name,
                subject.fields,
                Arrays.asList(setting == null ? more : new Slot[] {setting.slot}),
                Map.class.isAssignableFrom(subject.type) ? ElementLayout.PAIRS : ElementLayout.ELEMENTS);
        needsCheck = placing.form == Form.KEYED || setting != null;
        refusesViews = subject.today && (type == TreeSet.class || type == ConcurrentSkipListSet.class);
        this.placing = placing;
        this.setting = setting;
        maker = subject.maker(subject.base);
        adder = new Adder(subject.type, subject.base);
        stride = Map.class.isAssignableFrom(subject.type) ? 2 : 1;
        // A game's subclass behaves in its own way, so its name is content.
        boolean plain = AllowedClasses.isJdk(type) || placing == Placing.AS_IF_HASHED;
        as(!plain ? name : placing == Placing.BY_PRIORITY ? ContentNames.HEAP : ContentNames.of(type), placing.traits);
    }

    @Override
    public Object make(BodyReader in, @Nullable Object present) {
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
    public final Order order() {
        return placing.order;
    }

    @Override
    public final boolean isSound(Object container) {
        if (placing == Placing.SORTED) {
            return Entries.isInOrder(container);
        }
        return placing.hashing == Hashing.NONE || placing == Placing.SEARCHED || Entries.findsAll(container);
    }

    @Override
    @SuppressWarnings("ReturnValueIgnored") // Reading the setting may refuse.
    public void check(Object container, SaveContext context) {
        if (refusesViews && JdkViews.isViewOfSet((Set<?>) container)) {
            throw new Refusal(
                    "it is a view of another sorted set, and the JDK hides which. Keep that set in the field, and make the view where it is used");
        }
        if (setting != null) {
            setting.reader.apply(container, context);
        }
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
