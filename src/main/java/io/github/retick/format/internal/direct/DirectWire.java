package io.github.retick.format.internal.direct;

import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.Budget;
import io.github.retick.format.internal.ByteReader;
import io.github.retick.format.internal.ByteSink;
import io.github.retick.internal.Text;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The few bytes that a command travels as: its values one after the other, with a record's fields in the order of their
 * names, and a list's length before its elements. They depend only on the type's {@linkplain DirectType#describe description}.
 *
 * <p>Only a command that holds a null has <i>marks</i>: a bit for each field before a record, and a flag before each element.
 *
 * @param budget holds the strings, and what is read, to the codec's limits
 */
public record DirectWire(boolean marked, Budget budget) {
    public static boolean holdsNull(DirectType type, @Nullable Object value) {
        boolean found = value == null;
        if (value != null && type.kind == Kind.LIST) {
            for (Object element : (List<?>) value) {
                found |= holdsNull(type.parts[0], element);
            }
        } else if (value != null) {
            for (int i = 0; i < type.parts.length; i++) {
                found |= !type.parts[i].isPrimitive && holdsNull(type.parts[i], type.field(value, i));
            }
        }
        return found;
    }

    public void write(DirectType type, Object value, ByteSink out) throws BadInput {
        switch (type.kind) {
            case FLOAT -> out.fixed((int) type.kind.cell(value));
            case DOUBLE -> out.fixed((int) type.kind.cell(value)).fixed((int) (type.kind.cell(value) >>> 32));
            case ENUM -> out.signed(type.ordinal(value));
            case STRING -> {
                budget.checkString(((String) value).length());
                out.string((String) value);
            }
            case LIST -> {
                Object[] elements = ((List<?>) value).toArray();
                out.unsigned(elements.length);
                for (Object element : elements) {
                    if (marked) {
                        out.flag(element == null);
                    }
                    if (element != null) {
                        write(type.parts[0], element, out);
                    }
                }
            }
            case RECORD -> writeRecord(type, value, out);
            default -> out.signed(type.kind.cell(value));
        }
    }

    /** {@code name} is that of the field, for an error. */
    public Object read(DirectType type, ByteReader in, String name) throws BadInput {
        return switch (type.kind) {
            case FLOAT -> type.kind.box(in.fixed());
            case DOUBLE -> type.kind.box((in.fixed() & 0xffffffffL) | (long) in.fixed() << 32);
            case ENUM -> type.constants[(int) within(in.signed(), 0, type.constants.length - 1, name)];
            case STRING -> {
                String text = in.string();
                budget.takeString(text.length());
                yield text;
            }
            case LIST -> {
                int length = in.count();
                budget.take(DirectJson.LIST_SIZE + (long) type.parts[0].elementSize() * length);
                List<@Nullable Object> list = new ArrayList<>(length);
                for (int i = 0; i < length; i++) {
                    list.add(marked && in.flag() ? null : read(type.parts[0], in, name));
                }
                yield list;
            }
            case RECORD -> readRecord(type, in);
            default -> type.kind.box(within(in.signed(), type.kind.min, type.kind.max, name));
        };
    }

    private void writeRecord(DirectType type, Object record, ByteSink out) throws BadInput {
        if (marked) {
            long nulls = 0;
            for (int n = 0; n < type.sorted.length; n++) {
                nulls |= type.field(record, type.sorted[n]) == null ? 1L << n : 0;
            }
            out.unsigned(nulls);
        }
        for (int i : type.sorted) {
            Object field = type.field(record, i);
            if (field != null) {
                write(type.parts[i], field, out);
            }
        }
    }

    private Object readRecord(DirectType type, ByteReader in) throws BadInput {
        @Nullable Object[] fields = new Object[type.parts.length];
        budget.take(16 + 8L * fields.length);
        long nulls = marked ? in.unsigned(0, (1L << fields.length) - 1, "the marks of a record") : 0;
        for (int n = 0; n < fields.length; n++) {
            int i = type.sorted[n];
            if ((nulls >>> n & 1) == 0) {
                fields[i] = read(type.parts[i], in, type.names.get(i));
            } else if (type.parts[i].isPrimitive) {
                throw new BadInput(Text.quote(type.names.get(i)) + " cannot be null");
            }
        }
        return type.make(fields);
    }

    private static long within(long value, long min, long max, String name) throws BadInput {
        if (value < min || value > max) {
            throw new BadInput(Text.quote(name) + " cannot be " + value);
        }
        return value;
    }
}
