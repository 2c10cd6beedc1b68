package io.github.retick.format.internal.mapping;

import com.fasterxml.jackson.databind.util.ClassUtil;
import io.github.retick.command.internal.Sequence;
import io.github.retick.command.internal.Undo;
import io.github.retick.internal.Text;
import io.github.retick.state.internal.words.StateLayout;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamException;
import java.lang.reflect.Field;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Compares a value with its copy, field by field and in order, and names the first that differs. For one comparison.
 */
@SuppressWarnings("ReferenceEquality") // What comes back as the same object is a singleton, or a constant.
final class Sameness {
    /** Gives a value's JSON. */
    interface Spelling {
        String of(Object value) throws IOException;
    }

    private static final String BY_FIELDS = ". A type that a module maps is compared field by field, unless it has an"
            + " equals. Save every field, or mark the others transient";

    private final ValueWriter writer;
    private final Databind databind;
    private final boolean ofState;

    /** False where a refusal would only make a state fall back on layout 1, which shares nothing either. */
    private final boolean refusesShared;

    private final HeldObjects held;
    /** The names of fields, the indices of elements, and the entries of maps. */
    private final List<Object> path = new ArrayList<>();
    /** Whether this is within a value that a module maps, where Databind's serializers have no say. */
    private boolean unmapped;

    Sameness(ValueWriter writer, Databind databind, HeldObjects.@Nullable Judge judge) {
        this.writer = writer;
        this.databind = databind;
        ofState = writer.layout() != null;
        StateLayout layout = writer.layout();
        refusesShared = layout == null || layout.check() == StateLayout.Check.STRICT;
        held = new HeldObjects(databind, judge);
    }

    /** Throws unless the copy of a command, or of a state's value, is the same. A macro may repeat a command. */
    void require(Object value, Object copy) throws IOException {
        if (value instanceof Sequence<?> macro
                && copy instanceof Sequence<?> other
                && macro.commands().size() == other.commands().size()) {
            for (int i = 0; i < macro.commands().size(); i++) {
                Object child = macro.commands().get(i);
                if (held.meet(child, other.commands().get(i)) == null) {
                    path.add(i);
                    require(child, other.commands().get(i));
                    leave();
                }
            }
        } else if (value instanceof Undo<?> undo && copy instanceof Undo<?> other) {
            if (held.meet(undo.command(), other.command()) == null) {
                require(undo.command(), other.command());
            }
        } else if (value != copy) {
            held.enter(value);
            ClassTraits traits = databind.traits(value.getClass());
            if (traits.isMutable(value)) {
                held.meet(value, copy);
            }
            compareContents(value, copy, traits, false);
        }
    }

    private void compare(@Nullable Object value, @Nullable Object copy, boolean customized) throws IOException {
        if (value == copy) {
            return;
        }
        if (value == null || copy == null || ClassTraits.isAtom(value)) {
            if (!Objects.equals(value, copy)) {
                throw changed(value, copy);
            }
            return;
        }
        ClassTraits traits = databind.traits(value.getClass());
        boolean mutable = traits.isMutable(value);
        Object earlier = mutable || !traits.isJdk ? held.meet(value, copy) : null;
        if (earlier != copy) {
            refuseIf(refusesShared ? held.objection(value, mutable, earlier != null) : null);
            compareContents(value, copy, traits, customized);
        }
    }

    private void compareContents(Object value, Object copy, ClassTraits traits, boolean customized) throws IOException {
        if (customized && !traits.isCollection && !(value instanceof Object[])) {
            compareWhole(value, copy);
        } else if (value instanceof Sequence<?> macro && copy instanceof Sequence<?> other) {
            compareAll(macro.commands(), other.commands());
        } else if (value instanceof Undo<?> undo && copy instanceof Undo<?> other) {
            compare(undo.command(), other.command(), false);
        } else if (traits.isEntry && copy instanceof Map.Entry<?, ?> other) {
            compareEntries((Map.Entry<?, ?>) value, other);
        } else if (value instanceof AtomicReference<?> holder && copy instanceof AtomicReference<?> other) {
            compare(holder.get(), other.get(), false);
        } else if (value instanceof Optional<?> optional && copy instanceof Optional<?> other) {
            compare(optional.orElse(null), other.orElse(null), false);
        } else if (value instanceof Object[] array && copy instanceof Object[] other) {
            boolean outer = unmapped;
            unmapped |= customized;
            compareAll(Arrays.asList(array), Arrays.asList(other));
            unmapped = outer;
        } else {
            compareAsMapped(value, copy, traits);
        }
    }

    private void compareAsMapped(Object value, Object copy, ClassTraits traits) throws IOException {
        WrittenClass written = unmapped ? null : databind.written(value.getClass());
        boolean byElements = written != null && written.byElements;
        // In a state, a collection that a module writes need only be equal.
        if (traits.isCollection
                && (value instanceof Map ? copy instanceof Map : copy instanceof Collection)
                && (byElements || (traits.isJdk && (!ofState || !traits.hasEquals || unmapped)))) {
            boolean outer = unmapped;
            unmapped |= !byElements;
            compareCollections(value, copy);
            unmapped = outer;
        } else if (written == null || !written.byFields || value.getClass() != copy.getClass()) {
            compareWhole(value, copy);
        } else if (!traits.isJdk) {
            compareFields(value, copy, written, traits);
        } else if (!value.equals(copy)) {
            throw refusal(SaveRefusals.opaque(value.getClass()));
        }
    }

    private void compareFields(Object value, Object copy, WrittenClass written, ClassTraits traits) throws IOException {
        for (WrittenClass.Property field : written.properties) {
            path.add(field.name());
            compare(field.of(value), field.of(copy), field.customized());
            leave();
        }
        if (traits.hasLookalikes && ClassFields.isConstant(value)) {
            throw refusal("a constant of " + value.getClass().getName()
                    + " would come back as a new object, as no field tells"
                    + " it from the others. Make the class an enum");
        }
        for (Field field : traits.unseen) {
            if (!Objects.deepEquals(ClassFields.get(field, value), ClassFields.get(field, copy))) {
                path.add(field.getName());
                throw refusal("the value that " + field.getDeclaringClass().getName() + " holds would be lost, as "
                        + (ClassFields.isTransient(field)
                                ? "the field is transient. " + SaveRefusals.USE_A_MODULE
                                : "a subclass has a field of the same name. Rename one of them"));
            }
        }
        refuseIf(traits.lookup == null ? null : SlotTables.lostBy(value, traits.lookup, databind));
    }

    private void compareCollections(Object value, Object copy) throws IOException {
        if (databind.traits(value.getClass()).isPlainList && databind.traits(copy.getClass()).isPlainList) {
            compareAll((List<?>) value, (List<?>) copy);
            return;
        }
        Object inner = Views.backing(value);
        Object copyInner = Views.backing(copy);
        // In a command, the kind says all about a usual one.
        if (ofState || !CollectionTraits.isUsual(inner) || !CollectionTraits.isUsual(copyInner)) {
            refuseIf(CollectionTraits.lostBy(inner, copyInner));
        }
        for (Field field : CollectionTraits.ownFields(inner.getClass(), copyInner.getClass())) {
            if (inner.getClass() != copyInner.getClass()
                    || !Objects.deepEquals(ClassFields.get(field, inner), ClassFields.get(field, copyInner))) {
                path.add(field.getName());
                throw refusal("the value would be lost, as only the elements of a "
                        + inner.getClass().getName()
                        + " are saved. Make it a class that holds a collection, not one that is one");
            }
        }
        CollectionKind kind = kindOf(value, inner);
        CollectionKind copyKind = kindOf(copy, copyInner);
        List<Object> own = items(value);
        List<Object> other = items(copy);
        // Nothing tells the enum of an empty one that is declared with a wildcard, and nothing can be added to it.
        boolean untold = !ofState
                && !unmapped
                && (kind == CollectionKind.ENUM || kind == CollectionKind.ENUM_KEYS)
                && own.isEmpty();
        // Where the game's own code maps it, no kind is named. A linked one then does all that a hashed one did.
        boolean unnamed = !ofState && kind == CollectionKind.HASH && copyKind == CollectionKind.LINKED;
        if (kind != copyKind
                && !untold
                && !unnamed
                && !(CollectionKind.isRow(kind) && CollectionKind.isRow(copyKind))) {
            throw refusal("a " + value.getClass().getName() + " would be loaded as a "
                    + copy.getClass().getName() + ", which has another kind of order. "
                    + (ofState ? "Hold that class from the start" : "Declare the field with the class that it holds"));
        }
        if (own.size() == other.size() && !own.equals(other)) {
            if (ofState ? CollectionKind.isUnordered(value, kind) : isHashed(value, copy)) {
                pair(own, other, value instanceof Map);
            } else if (new HashSet<>(own).equals(new HashSet<>(other))) {
                throw refusal("a " + value.getClass().getName()
                        + " would come back in another order. Declare it as a List, Set or Map,"
                        + " with no annotation that sorts it");
            }
        }
        if (value instanceof Map && own.size() == other.size()) {
            for (int i = 0; i < own.size(); i++) {
                path.add(own.get(i));
                compareEntries((Map.Entry<?, ?>) own.get(i), (Map.Entry<?, ?>) other.get(i));
                leave();
            }
        } else {
            compareAll(own, other);
        }
    }

    private @Nullable CollectionKind kindOf(Object value, Object inner) {
        StateLayout layout = writer.layout();
        return layout == null ? CollectionKind.inCommand(value, inner) : CollectionKind.inState(value, layout);
    }

    private static boolean isHashed(Object value, Object copy) {
        return CollectionTraits.isHashed(value) && CollectionTraits.isHashed(copy);
    }

    /** Puts the items of two collections whose order means nothing into one order: by equals, or else by their JSON. */
    private void pair(List<Object> own, List<Object> other, boolean entries) throws IOException {
        Map<@Nullable Object, Object> byKey = new HashMap<>();
        other.forEach(item -> byKey.put(key(item, entries), item));
        List<Object> paired = new ArrayList<>();
        for (Object item : own) {
            if (byKey.containsKey(key(item, entries))) {
                paired.add(byKey.remove(key(item, entries)));
            }
        }
        if (paired.size() < own.size()) {
            Spelling spelling = item -> writer.spell(key(item, entries));
            Collections.copy(own, OrderedSerializer.sorted(own, spelling));
            paired = OrderedSerializer.sorted(other, spelling);
        }
        Collections.copy(other, paired);
    }

    private static @Nullable Object key(Object item, boolean entry) {
        return entry ? ((Map.Entry<?, ?>) item).getKey() : item;
    }

    private void compareEntries(Map.Entry<?, ?> entry, Map.Entry<?, ?> copy) throws IOException {
        compare(entry.getKey(), copy.getKey(), false);
        compare(entry.getValue(), copy.getValue(), false);
    }

    private void compareAll(List<?> values, List<?> copies) throws IOException {
        if (values.size() != copies.size()) {
            throw refusal(
                    values.size() + " elements would come back as " + copies.size() + ". " + SaveRefusals.USE_A_MODULE);
        }
        Iterator<?> others = copies.iterator();
        int index = 0;
        for (Object value : values) {
            Object copy = others.next();
            if (value != copy) {
                path.add(index);
                compare(value, copy, false);
                leave();
            }
            index++;
        }
    }

    /** For a value that is not mapped field by field. */
    private void compareWhole(Object value, Object copy) throws IOException {
        Class<?> type = value.getClass();
        ClassTraits traits = databind.traits(type);
        boolean alike = type == copy.getClass();
        boolean same;
        if (type.isArray()) {
            same = Objects.deepEquals(value, copy);
        } else if (traits.isJdk) {
            same = traits.hasEquals ? value.equals(copy) && copy.equals(value) : alike && looksSame(value, copy);
        } else if (!traits.hasEquals) {
            same = alike;
        } else {
            // The equals of a record compares arrays by identity.
            same = (value.equals(copy) && copy.equals(value))
                    || (alike
                            && traits.stored.stream()
                                    .anyMatch(field -> field.getType().isArray()));
        }
        if (!same) {
            throw changed(value, copy);
        }
        if (traits.isJdk) {
            return;
        }
        if (alike && (!traits.hasEquals || !value.equals(copy) || (ClassUtil.isRecordType(type) && !ofState))) {
            boolean outer = unmapped;
            unmapped = true;
            for (Field field : traits.stored) {
                path.add(field.getName());
                compare(ClassFields.get(field, value), ClassFields.get(field, copy), false);
                leave();
            }
            unmapped = outer;
        } else if (!ofState) {
            refuseIf(held.objectionInside(value, copy));
        }
    }

    /** The JDK's fields are closed, so an object of it that has no {@code equals} is asked in the ways that remain. */
    private static boolean looksSame(Object value, Object copy) throws IOException {
        return ClassFields.overrides(value.getClass(), "toString")
                ? show(value).equals(show(copy))
                : Arrays.equals(serialized(value), serialized(copy));
    }

    private static byte[] serialized(Object value) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(value);
        } catch (ObjectStreamException unserializable) {
            return new byte[0];
        }
        return bytes.toByteArray();
    }

    private static List<Object> items(Object collection) {
        if (!(collection instanceof Map<?, ?> map)) {
            return new ArrayList<>((Collection<?>) collection);
        }
        List<Object> items = new ArrayList<>(map.size());
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            items.add(new AbstractMap.SimpleEntry<>(entry));
        }
        return items;
    }

    private void leave() {
        path.remove(path.size() - 1);
    }

    private SaveRefusals.Changed changed(@Nullable Object value, @Nullable Object copy) {
        if (value != null && copy != null && value.getClass() != copy.getClass()) {
            return refusal("a " + value.getClass().getName() + " would come back as a "
                    + copy.getClass().getName()
                    + ". Declare the field, or its keys or elements, with the type that it holds");
        }
        return refusal(Text.show(show(value)) + " would come back as " + Text.show(show(copy))
                + (unmapped
                        ? BY_FIELDS
                        : ". A constructor or a Jackson module must not change a value; else store it as a number or a"
                                + " string"));
    }

    private static String show(@Nullable Object value) {
        if (value instanceof AtomicReference) {
            return "a reference to " + value;
        }
        return value instanceof Pattern pattern ? pattern + " with flags " + pattern.flags() : String.valueOf(value);
    }

    private void refuseIf(@Nullable String why) throws SaveRefusals.Changed {
        if (why != null) {
            throw refusal(why);
        }
    }

    private SaveRefusals.Changed refusal(String why) {
        StringBuilder where = new StringBuilder();
        for (Object step : path) {
            if (step instanceof String field) {
                where.append(where.length() == 0 ? "" : ".").append(field);
            } else {
                where.append('[')
                        .append(step instanceof Map.Entry<?, ?> entry ? Text.show(entry.getKey()) : step)
                        .append(']');
            }
        }
        return new SaveRefusals.Changed(where, why, null);
    }
}
