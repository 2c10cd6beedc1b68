package io.github.retick.format.internal.snapshot;

import io.github.retick.state.internal.content.Kind;
import io.github.retick.state.internal.content.Marks;
import io.github.retick.state.internal.content.TypeLayout;
import io.github.retick.state.internal.types.TypeSchema;
import io.github.retick.state.internal.types.TypeSchema.Form;
import io.github.retick.state.internal.types.TypeSchema.Member;
import io.github.retick.state.internal.types.TypeSchema.Role;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** How the objects of one type look in JSON. */
final class JsonType {
    /** What stands under {@link Keys#VALUE}, or for the whole object if there is nothing else to say. */
    enum Body {
        NONE,
        CONSTANT,
        /** Its one field, as of a box. */
        PRIMITIVE,
        PRIMITIVES,
        REFERENCES,
        PAIRS,
        /** Its entries are keys of the object itself. */
        WRITTEN
    }

    static final float USUAL_LOAD_FACTOR = 0.75f;

    private static final int USUAL_BUCKETS = 16;
    private static final int MAX_BUCKETS = 1 << 30;

    final TypeSchema schema;
    final String label;
    final Body body;

    /** Those of the primitives of its body; any for another body. */
    final Kind kind;

    /** One for each slot, unless the slots are its body. */
    final List<String> keys = new ArrayList<>();

    final Set<String> allKeys = new HashSet<>();

    /** Of a {@code HashMap} or a {@code HashSet}, the slot of its buckets, which that of its load factor follows; or -1. */
    final int bucketSlot;

    JsonType(TypeSchema schema, String label) {
        this.schema = schema;
        this.label = label;
        List<Member> members = schema.members();
        Kind elements = Kind.named(schema.elements());
        Kind only = members.size() == 1 && members.get(0).name().isEmpty()
                ? members.get(0).kind()
                : null;
        kind = elements != null ? elements : only != null ? only : Kind.INT;
        if (schema.form() == Form.CONSTANT) {
            body = Body.CONSTANT;
        } else if (schema.elements().isEmpty()) {
            body = only != null ? Body.PRIMITIVE : Body.NONE;
        } else if (elements != null) {
            body = schema.isWritten() ? Body.WRITTEN : Body.PRIMITIVES;
        } else {
            body = schema.elements().equals(TypeSchema.PAIRS) ? Body.PAIRS : Body.REFERENCES;
        }
        Keys names = new Keys();
        if (hasValue()) {
            allKeys.add(names.of(""));
        }
        for (int i = 0; body != Body.CONSTANT && body != Body.PRIMITIVE && i < members.size(); i++) {
            keys.add(names.of(
                    i == 0 && schema.name().equals(Marks.TOP)
                            ? "root"
                            : members.get(i).name()));
        }
        allKeys.addAll(keys);
        int slot = members.size() - 2;
        boolean hashed = (schema.traits() & TypeLayout.PADDED) != 0
                && members.get(slot).equals(new Member("buckets", "int", Role.ACCIDENT))
                && members.get(slot + 1).equals(new Member("loadFactor", "float", Role.ACCIDENT));
        bucketSlot = hashed ? slot : -1;
    }

    boolean hasValue() {
        return body != Body.NONE && body != Body.WRITTEN;
    }

    boolean isLeaf() {
        return schema.form() != Form.OBJECT;
    }

    boolean isText() {
        return body == Body.PRIMITIVES && kind == Kind.CHAR;
    }

    /** Whether it is a {@code BigInteger} or a {@code BigDecimal}, which is written as a string of its digits. */
    boolean isBigNumber() {
        return isLeaf()
                && body == Body.PRIMITIVES
                && kind == Kind.BYTE
                && (keys.isEmpty()
                        ? schema.name().equals(BigInteger.class.getName())
                        : keys.size() == 1
                                && schema.members().get(0).kind() == Kind.INT
                                && schema.name().equals(BigDecimal.class.getName()));
    }

    /** Whether its values can be the keys of a JSON object. */
    boolean isKey() {
        return isLeaf()
                && keys.isEmpty()
                && (body == Body.CONSTANT
                        || isText()
                        || (body == Body.PRIMITIVE && kind != Kind.FLOAT && kind != Kind.DOUBLE));
    }

    /** The buckets of a table of the default size that has only been added to. */
    int usualBuckets(int count, float loadFactor) {
        return count == 0 && body == Body.PAIRS ? 0 : grown(USUAL_BUCKETS, count, loadFactor);
    }

    /** The given buckets, or more if an edit has added more entries than they can hold. */
    int enoughBuckets(int buckets, int count, float loadFactor) {
        // After merge and its like, a map may hold one entry more than put would let it.
        return buckets == 0 && count > 0
                ? usualBuckets(count, loadFactor)
                : grown(buckets, body == Body.PAIRS ? count - 1 : count, loadFactor);
    }

    /**
     * The order of a map's keys where the file gives none. It is that of a hash table for strings and whole numbers.
     *
     * @param buckets 0 if the map has none
     */
    Comparator<String> keyOrder(int buckets) {
        boolean whole = body == Body.PRIMITIVE && kind != Kind.BOOLEAN && kind != Kind.CHAR;
        return Comparator.<String>comparingLong(key -> {
                    long number = whole ? Long.parseLong(key) : 0;
                    int hash = whole ? (kind == Kind.LONG ? Long.hashCode(number) : (int) number) : key.hashCode();
                    return buckets == 0 ? number : (hash ^ (hash >>> 16)) & (buckets - 1);
                })
                .thenComparing(Comparator.naturalOrder());
    }

    private static int grown(int buckets, int count, float loadFactor) {
        int enough = buckets;
        while (enough > 0 && enough < MAX_BUCKETS && count > enough * loadFactor) {
            enough *= 2;
        }
        return enough;
    }
}
