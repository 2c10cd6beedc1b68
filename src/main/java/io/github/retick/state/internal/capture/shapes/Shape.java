package io.github.retick.state.internal.capture.shapes;

import io.github.retick.internal.Text;
import io.github.retick.state.internal.capture.classfile.Making;
import io.github.retick.state.internal.capture.schema.ConstantTable;
import io.github.retick.state.internal.capture.schema.ElementLayout;
import io.github.retick.state.internal.capture.schema.Slot;
import io.github.retick.state.internal.content.TypeLayout;
import io.github.retick.state.internal.types.TypeSchema;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How the objects of one type become words and come back. The words of an object are its fields, then its contents: any
 * further slots of the head, and the tail. The head and the tail describe them well enough to parse them with no object.
 */
public abstract class Shape {
    public enum Form {
        /** Has no identity: equal ones are one object. It refers to nothing. */
        VALUE,
        /** Exists in every process, and is only named. */
        NAMED,
        /** Never changes, and is built from all its parts. */
        IMMUTABLE,
        /** Built from its parts too, but filling what it shows may spoil it. Its {@link Shape#restore} tells, after all else. */
        VIEW,
        MUTABLE,
        /** Mutable, and looks into its elements, so it is filled when they are whole. */
        KEYED
    }

    /** Whether the order of a container's entries comes back when they are added again. */
    public enum Order {
        KEPT,
        /** Only if the keys have the same hash codes again, and no bucket is crowded. */
        BY_HASH,
        LOST
    }

    /** How the JDK's hash tables may make one insertion cost many comparisons. */
    public enum Hashing {
        NONE,
        /** Keys of one hash code are compared with each other, unless they can be sorted. */
        BUCKETS,
        /** They are compared with each other in any case. */
        CHAINS,
        /** Every key is compared with every other. */
        ONE_CHAIN,
        /** Keys are compared with all that have taken their place or the next. */
        PROBING
    }

    public final Form form;
    /** A class that its objects have, for checking that they fit a field. */
    public final Class<?> type;
    /** The same in every process. */
    public final String name;

    public final Fields fields;
    public final List<Slot> head;
    public final @Nullable ElementLayout tail;
    /** What stands where a state first uses this shape. It is set by {@link #define}. */
    public int[] definition = {};
    /** Counts the shapes of one capture. */
    public int id;

    /** Whether a save must call {@link #check}. Only constructors set it. */
    public boolean needsCheck;

    private String contentName;
    private int traits;
    private @Nullable TypeSchema schema;
    private final int[] referenceSlots;
    private final int headWords;
    private final boolean mayBeUnordered;

    public Shape(
            Form form, Class<?> type, String name, Fields fields, List<Slot> settings, @Nullable ElementLayout tail) {
        this.form = form;
        this.type = type;
        this.name = name;
        this.fields = fields;
        this.tail = tail;
        head = new ArrayList<>(fields.slots);
        head.addAll(settings);
        referenceSlots = IntStream.range(0, head.size())
                .filter(i -> head.get(i).kind() == null)
                .toArray();
        headWords = head.stream().mapToInt(Slot::words).sum();
        mayBeUnordered = form != Form.MUTABLE && tail != null;
        contentName = name;
        traits = form == Form.MUTABLE || form == Form.KEYED ? 0 : TypeLayout.IMMUTABLE;
    }

    /** Says what a checksum is to take its objects for. Those of one content name are alike, whatever their classes. */
    public final Shape as(String content, int moreTraits) {
        contentName = content;
        traits = moreTraits;
        return this;
    }

    public final String contentName() {
        return contentName;
    }

    /** Whether it has a trait of a {@link TypeLayout}. */
    public final boolean has(int trait) {
        return (traits & trait) != 0;
    }

    /** What a file keeps of it. It must have been defined. */
    public final TypeSchema schema() {
        return Objects.requireNonNull(schema);
    }

    public final TypeLayout layout() {
        return schema().layout();
    }

    /** Whether its elements are what an object has written itself. */
    public final boolean isWritten() {
        return (traits & 7) == TypeLayout.STATE;
    }

    /**
     * Sets the schema and the definition, once nothing more about it changes.
     *
     * @param origin see {@link TypeSchema#origin}
     */
    public final void define(boolean withLayout, String origin) {
        StringBuilder signature = new StringBuilder();
        List<TypeSchema.Member> members = new ArrayList<>();
        for (Slot slot : head) {
            boolean ofEnum = form == Form.NAMED && type.isEnum() && members.isEmpty();
            Field field = withLayout && slot.isContent() ? slot.field() : null;
            members.add(slot.member(ofEnum ? Making.ofEnum(type) : field != null ? Making.of(field) : ""));
            if (slot.field() != null) {
                signature.append(slot.field().getName() + ":" + slot.type().getName() + ";");
            }
        }
        if (withLayout && name.equals(ConstantTable.TYPE)) {
            signature.append(new ConstantTable(origin).sizes());
        }
        // The constants of the first format have no facts, and it has no schema that could say so.
        TypeSchema.Form shown = form == Form.VALUE
                ? TypeSchema.Form.VALUE
                : form == Form.NAMED && withLayout ? TypeSchema.Form.CONSTANT : TypeSchema.Form.OBJECT;
        define(
                new TypeSchema(
                        name,
                        signature.toString().hashCode(),
                        shown,
                        contentName,
                        traits,
                        tail == null ? "" : tail.name(),
                        members,
                        origin),
                withLayout);
    }

    protected final void define(TypeSchema type, boolean withLayout) {
        schema = type;
        definition = type.definition(withLayout);
    }

    public final int headWords() {
        return headWords;
    }

    public final boolean hasReferences() {
        return referenceSlots.length > 0 || (tail != null && tail.kind() == null);
    }

    /** The slot of the head that is the object's reference of this index, or -1 for one of the tail. */
    public final int slotOfReference(int index) {
        return index < referenceSlots.length ? referenceSlots[index] : -1;
    }

    public final boolean mayBeUnordered() {
        return mayBeUnordered;
    }

    public final boolean isLeaf() {
        return form == Form.VALUE || form == Form.NAMED;
    }

    public final boolean isMutable() {
        return form == Form.MUTABLE || form == Form.KEYED;
    }

    /**
     * Makes an object for a load from bytes. {@code in} stands at its words. A mutable one is filled later.
     *
     * @param present the object that it replaces, from which it may take what the words leave out
     */
    public abstract Object make(BodyReader in, @Nullable Object present);

    /** How many slots after the fields a mutable object is made from, such as a comparator. */
    public int settings() {
        return 0;
    }

    /** Whether an object keeps the count of its tail for life, as an array does. */
    public boolean hasFixedLength() {
        return false;
    }

    public void write(Object object, BodyWriter out) {
        fields.write(object, out);
        writeContents(object, out);
    }

    public void writeContents(Object object, BodyWriter out) {}

    /** Gives an object the values of its words. An object that cannot change only skips them. */
    public void restore(Object object, BodyReader in) {
        if (!isMutable()) {
            skip(in);
            return;
        }
        long start = in.mark();
        fields.restore(object, in);
        fill(object, in);
        if (!fields.slots.isEmpty()) {
            // A subclass's own add or put may have changed its fields.
            long end = in.mark();
            in.seek(start);
            fields.restore(object, in);
            in.seek(end);
        }
    }

    /** Replaces the contents. */
    public void fill(Object object, BodyReader in) {}

    /** How many entries a keyed object has now. */
    public int count(Object object) {
        return Entries.keys(object).size();
    }

    /** Whether a keyed object finds all its keys, as it may not if one has changed since it was filled. */
    public boolean isSound(Object object) {
        return true;
    }

    /** Makes an object whose fields have come from another process find its keys again. {@code in} stands at its words. */
    public void mend(Object object, BodyReader in) {}

    /** Whether it holds a number that the words leave out, and that its hash code may be read from. */
    public boolean mayCacheHash() {
        return false;
    }

    public Order order() {
        return Order.KEPT;
    }

    /** Throws a {@link Refusal} if this object cannot be written. It is asked only if {@link #needsCheck} is set. Writing itself refuses nothing. */
    public void check(Object object, SaveContext context) {}

    public Hashing hashing() {
        return Hashing.NONE;
    }

    /** Whether it is a multimap, whose first slot holds an array of its keys. They are hashed into buckets. */
    public boolean repeatsKeys() {
        return false;
    }

    /** Whether a map also hashes its values into chains: those of each key, if keys repeat. */
    public boolean hashesValues() {
        return false;
    }

    /** The number of zeros after the tail, given the word at which its count stands. */
    public final int padding(int[] words, int countAt) {
        return has(TypeLayout.PADDED) ? TypeLayout.padding(words, countAt) : 0;
    }

    /** What a report shows for a named object. */
    public String show(Object object) {
        return Text.escape(object.toString());
    }

    /** What a report calls an object. */
    public String simpleName() {
        String simple = type.getSimpleName();
        return simple.isEmpty() ? name.substring(name.lastIndexOf('.') + 1) : simple;
    }

    public final void skip(BodyReader in) {
        in.skip(head);
        if (tail != null) {
            int countAt = in.position();
            int count = in.getAsInt();
            if (tail.kind() == null) {
                in.skipReferences(count * tail.stride());
            } else {
                in.take((int) tail.words(count));
            }
            in.take(padding(in.words(), countAt));
        }
    }
}
