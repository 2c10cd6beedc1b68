package io.github.retick.format.internal.direct;

import io.github.retick.format.ReadLimits;
import io.github.retick.format.internal.BadInput;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds out whether a command is sure to come back as it is. Strings and numbers always do. What can go wrong is a
 * constructor that changes or rejects its values, a list that is more than its elements, and a mutable list that is held
 * twice. This only raises a doubt; reading the command back then decides, and words the refusal. For one thread.
 */
public final class DirectCheck {
    private static final Object DOUBT = new Object();

    /** More than reading counts for any value, beside the characters of a string. */
    private static final int MOST_FOR_A_VALUE = 96;

    // The mutable lists so far. Most commands hold one at most, and so need no table.
    private @Nullable Object firstList;
    private @Nullable Set<Object> lists;

    private @Nullable Predicate<Object> mayHold;
    private int longest;
    private long memory;

    /** Forgets the earlier commands, whose lists a later one may then hold too. */
    public DirectCheck reset() {
        firstList = null;
        lists = null;
        longest = 0;
        memory = 0;
        return this;
    }

    /** False for a doubt. {@code mayHold}, if given, is asked about each mutable list. */
    public boolean isKept(DirectType type, Object command, @Nullable Predicate<Object> mayHold) {
        if (type.isFlat && type.access().isSurelyKept(command)) {
            memory += type.access().size;
            return true;
        }
        this.mayHold = mayHold;
        Object copy = copy(type, command);
        return copy != DOUBT && isSame(type, command, copy);
    }

    /** Whether the commands since {@link #reset} are sure to be read within these limits on strings and memory. */
    public boolean isWithin(ReadLimits limits) {
        return longest <= limits.maxStringLength() && memory <= limits.maxMemory();
    }

    /** What reading would make. A constructor gets lists of its own, as it may change them. */
    private @Nullable Object copy(DirectType type, @Nullable Object value) {
        memory += MOST_FOR_A_VALUE;
        if (value == null) {
            return null;
        }
        if (type.kind == Kind.LIST) {
            return value instanceof List<?> list && isPlain(list) && hold(list) ? copyOf(type.parts[0], list) : DOUBT;
        }
        if (value instanceof String text) {
            longest = Math.max(longest, text.length());
            memory += 2L * text.length();
        }
        // A list may hold anything, whatever it is declared to.
        if (type.kind.plain != null
                ? !type.kind.isBox(value.getClass())
                : !((Class<?>) type.declared).isInstance(value)) {
            return DOUBT;
        }
        return type.kind == Kind.RECORD ? copyOfRecord(type, value) : value;
    }

    @SuppressWarnings("ReferenceEquality")
    private Object copyOf(DirectType element, List<?> list) {
        List<@Nullable Object> copy = new ArrayList<>(list);
        memory += (long) MOST_FOR_A_VALUE * copy.size();
        for (int i = 0; i < copy.size(); i++) {
            Object item = copy.get(i);
            if (item != null && !(element.kind.isNumber() && element.kind.isBox(item.getClass()))) {
                Object own = copy(element, item);
                if (own == DOUBT) {
                    return DOUBT;
                }
                copy.set(i, own);
            }
        }
        return copy;
    }

    private Object copyOfRecord(DirectType type, Object record) {
        if (type.isFlat && type.access().isSurelyKept(record)) {
            memory += type.access().size;
            return record;
        }
        @Nullable Object[] fields = new Object[type.parts.length];
        for (int i = 0; i < fields.length; i++) {
            fields[i] = copy(type.parts[i], type.field(record, i));
            if (fields[i] == DOUBT) {
                return DOUBT;
            }
        }
        try {
            return type.make(fields);
        } catch (BadInput refused) {
            return DOUBT;
        }
    }

    @SuppressWarnings("ReferenceEquality")
    private static boolean isSame(DirectType type, @Nullable Object value, @Nullable Object copy) {
        if (value == copy || value == null || copy == null) {
            return value == copy;
        }
        if (type.kind.compareTo(Kind.LIST) < 0) {
            return value.equals(copy);
        }
        if (type.kind == Kind.LIST) {
            if (!(copy instanceof List<?> other) || !isPlain(other) || other.size() != ((List<?>) value).size()) {
                return false;
            }
            List<?> own = (List<?>) value;
            for (int i = 0; i < own.size(); i++) {
                if (own.get(i) != other.get(i) && !isSame(type.parts[0], own.get(i), other.get(i))) {
                    return false;
                }
            }
            return true;
        }
        boolean same = value.getClass() == copy.getClass();
        for (int i = 0; same && i < type.parts.length; i++) {
            same = isSame(type.parts[i], type.field(value, i), type.field(copy, i));
        }
        return same;
    }

    /** Whether it is one of the JDK's usual lists, and no view of another that its class does not show. */
    private static boolean isPlain(List<?> list) {
        return list.getClass() == ArrayList.class
                || isFrozen(list)
                || list.getClass().getName().equals("java.util.Arrays$ArrayList");
    }

    private static boolean isFrozen(List<?> list) {
        String name = list.getClass().getName();
        return name.startsWith("java.util.ImmutableCollections$")
                || name.equals("java.util.Collections$EmptyList")
                || name.equals("java.util.Collections$SingletonList");
    }

    /** Whether the command may hold this list, of which it would come back with a copy. */
    @SuppressWarnings("ReferenceEquality")
    private boolean hold(List<?> list) {
        if (list.getClass() != ArrayList.class && isFrozen(list)) {
            return true;
        }
        if (list == firstList || (mayHold != null && !mayHold.test(list))) {
            return false;
        }
        if (firstList == null) {
            firstList = list;
            return true;
        }
        if (lists == null) {
            lists = Collections.newSetFromMap(new IdentityHashMap<>(4));
        }
        return lists.add(list);
    }
}
