package io.github.retick.format.internal.direct;

import com.fasterxml.jackson.core.io.SerializedString;
import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.JsonOutput;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A type whose values are trees of a known depth: a primitive or its box, a string, an enum, or a list or a record of
 * such types. A <i>record</i> is any class whose fields are final, and are all given to one constructor. Any value but a
 * primitive may be null. Immutable.
 *
 * <p>{@link DirectJson}, {@link DirectCells}, {@link DirectColumns}, {@link DirectWire} and {@link DirectCheck} each walk it.
 */
public final class DirectType {
    /** One bit of a long stands for each. */
    public static final int MAX_FIELDS = 63;

    /** One command in so many is counted. It is a prime, so that types which take turns all are. */
    private static final int SAMPLING = 251;

    private static final DirectType[] NO_PARTS = {};
    private static final Object[] NO_CONSTANTS = {};

    final Kind kind;
    final Type declared;
    final boolean isPrimitive;

    /** Whether it is a primitive of a number's kind, which a record's constructor is given as a cell. */
    final boolean isCell;

    /** A list's element, or a record's fields as its constructor takes them. */
    final DirectType[] parts;

    /** What JSON calls a record's fields, or an enum's constants. */
    final List<String> names;

    /** The same as the generator writes them, and the parser compares them. */
    final SerializedString[] keys;

    /** The indices of a record's fields, in the order of its JSON and in that of their names. */
    final int[] written;

    final int[] sorted;

    /** The indices of a record's fields that are cells, and of the others. */
    final int[] cellFields;

    final int[] objectFields;

    /** An enum's constants, by ordinal and by name. */
    final Object[] constants;

    final Map<String, Object> byName = new HashMap<>();

    /** The first column of each part, counted from this type's own first. */
    final int[] offsets;

    /** How many columns it takes, without one that says whether it is null. */
    final int width;

    /** Whether it is a list or leads to one. A value of any other type is immutable, and may be shared. */
    final boolean holdsList;

    /** Whether it is a record that holds only primitives and enums. */
    final boolean isFlat;

    /** Null unless it is a record that can be made here. */
    private final @Nullable RecordAccess access;

    private final int depth;
    private final int longestName;

    private DirectType(
            Kind kind,
            Type declared,
            DirectType[] parts,
            List<String> names,
            List<String> order,
            @Nullable RecordAccess access) {
        this.kind = kind;
        this.declared = declared;
        this.parts = parts;
        this.names = names;
        this.access = access;
        isPrimitive = declared instanceof Class<?> raw && raw.isPrimitive();
        isCell = isPrimitive && kind.isNumber();
        written = indicesOf(order);
        sorted = indicesOf(new ArrayList<>(new TreeSet<>(order)));
        cellFields = indicesOf(parts, true);
        objectFields = indicesOf(parts, false);
        constants = kind == Kind.ENUM ? ((Class<?>) declared).getEnumConstants() : NO_CONSTANTS;

        for (int i = 0; i < constants.length; i++) {

            byName.put(names.get(i), constants[i]);
        }
        keys = new SerializedString[names.size()];
        int longest = 0;
        for (int i = 0; i < keys.length; i++) {
            keys[i] = new SerializedString(names.get(i));
            longest = Math.max(longest, names.get(i).length());
        }
        offsets = new int[parts.length];
        int columns = kind == Kind.RECORD ? 0 : 1;
        int deepest = 0;
        boolean list = kind == Kind.LIST;
        boolean flat = kind == Kind.RECORD;
        for (int n = 0; n < parts.length; n++) {
            int i = kind == Kind.RECORD ? written[n] : n;
            int flag = parts[i].hasNullColumn() ? 1 : 0;
            offsets[i] = columns;
            columns += flag + parts[i].width;
            deepest = Math.max(deepest, 1 + flag + parts[i].depth);
            longest = Math.max(longest, parts[i].longestName);
            list |= parts[i].holdsList;
            flat &= parts[i].isCell || parts[i].kind == Kind.ENUM;
        }
        width = columns;
        depth = Math.max(deepest, kind == Kind.RECORD ? 1 : 0);
        longestName = longest;
        holdsList = list;
        isFlat = flat;
    }

    /** Null unless the class is a primitive, a box or {@code String}. */
    public static @Nullable DirectType ofAtom(Class<?> type) {
        Kind kind = Kind.of(type);
        List<String> none = Collections.emptyList();
        return kind == null ? null : new DirectType(kind, type, NO_PARTS, none, none, null);
    }

    /** The names are what JSON calls each constant, by ordinal. */
    public static DirectType ofEnum(Class<?> type, List<String> names) {
        return new DirectType(Kind.ENUM, type, NO_PARTS, names, Collections.emptyList(), null);
    }

    public static DirectType ofList(Type declared, DirectType element) {
        List<String> none = Collections.emptyList();
        return new DirectType(Kind.LIST, declared, new DirectType[] {element}, none, none, null);
    }

    /**
     * A record that can be made here.
     *
     * @param fields accessible, and in the order of the constructor's parameters
     * @param order their names as the JSON has them
     */
    public static DirectType ofRecord(
            Constructor<?> constructor, Field[] fields, DirectType[] parts, List<String> order) {
        List<String> names = new ArrayList<>();
        for (Field field : fields) {
            names.add(field.getName());
        }
        RecordAccess access = new RecordAccess(constructor, fields, parts);
        return new DirectType(Kind.RECORD, constructor.getDeclaringClass(), parts, names, order, access);
    }

    /** A record as another process has it. Its values are arrays of their fields, and serve only to get from the wire to JSON. */
    public static DirectType ofForeignRecord(Type declared, List<String> names, DirectType[] parts) {
        return new DirectType(Kind.RECORD, declared, parts, names, names, null);
    }

    /** The number of its columns in a binary file. */
    public int width() {
        return width;
    }

    public boolean holdsList() {
        return holdsList;
    }

    /** Whether the size of every value's JSON is small and known. */
    public boolean isFlat() {
        return isFlat || kind == Kind.ENUM;
    }

    /** At least as deep as its JSON nests, and as its template in a binary file. */
    public int depth() {
        return depth;
    }

    /** Of any field or constant in it. */
    public int longestName() {
        return longestName;
    }

    /** Hears of the command with this number in a file that is saved or loaded in one go. See {@link RecordAccess#count}. */
    public void count(int number) {
        if (number % SAMPLING == 0) {
            countSampled();
        }
    }

    /** Such as <code>{"at":{"x":float,"y":float},"path":[int]}</code>, with the fields by name. */
    public String describe() {
        return describe(new HashMap<>());
    }

    /** Whether a column before its own says which values are null. In a table of texts, null is one of them. */
    boolean hasNullColumn() {
        return !isPrimitive && (kind.isNumber() || kind == Kind.LIST || kind == Kind.RECORD);
    }

    RecordAccess access() {
        return Objects.requireNonNull(access);
    }

    /** A field of a record, boxed if it is a primitive. */
    @Nullable
    Object field(Object record, int index) {
        return access == null ? ((Object[]) record)[index] : access.get(record, index);
    }

    Object make(@Nullable Object[] fields) throws BadInput {
        return access == null ? fields : access.make(fields);
    }

    /** The heap that a list takes for each element of this type, beside what strings, lists and records count themselves. */
    int elementSize() {
        return kind.isNumber() || kind == Kind.CHAR ? 24 : 8;
    }

    @SuppressWarnings("EnumOrdinal") // Files hold the name, and peers have compared their constants.
    int ordinal(Object constant) {
        return ((Enum<?>) ((Class<?>) declared).cast(constant)).ordinal();
    }

    private void countSampled() {
        if (access != null) {
            access.count(SAMPLING);
        }
        for (DirectType part : parts) {
            part.countSampled();
        }
    }

    private String describe(Map<Type, Integer> records) {
        if (kind.plain != null) {
            return kind.plain.getName();
        }
        if (kind == Kind.ENUM) {
            return names.stream().map(JsonOutput::quote).collect(Collectors.joining(", ", "[", "]"));
        }
        if (kind == Kind.LIST) {
            return "[" + parts[0].describe(records) + "]";
        }
        Integer number = records.putIfAbsent(declared, records.size());
        if (number != null) {
            return "#" + number;
        }
        StringJoiner fields = new StringJoiner(",", "{", "}");
        for (int i : sorted) {
            fields.add(JsonOutput.quote(names.get(i)) + ":" + parts[i].describe(records));
        }
        return fields.toString();
    }

    private static int[] indicesOf(DirectType[] parts, boolean cells) {
        int[] indices = new int[parts.length];
        int count = 0;
        for (int i = 0; i < parts.length; i++) {
            if (parts[i].isCell == cells) {
                indices[count++] = i;
            }
        }
        return Arrays.copyOf(indices, count);
    }

    private int[] indicesOf(List<String> order) {
        int[] indices = new int[order.size()];
        for (int i = 0; i < indices.length; i++) {
            indices[i] = names.indexOf(order.get(i));
        }
        return indices;
    }
}
