package io.github.retick.format.internal.mapping;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.retick.command.ICommand;
import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.ByteReader;
import io.github.retick.format.internal.ByteSink;
import io.github.retick.format.internal.direct.DirectWire;
import io.github.retick.internal.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Single commands in few bytes, for peers that have the same {@link #fingerprint}: the number of the type, and then
 * what its form writes. Each {@link Way} has numbers of its own, since a type may be direct on one peer only. This is all that {@code net} knows of a codec. For one thread.
 */
public final class CommandWire<T> {
    /** How a command travels. */
    enum Way {
        /** As {@link DirectWire} writes one with no null; a macro as its commands. */
        PLAIN,
        JSON,
        /** As {@link DirectWire} writes one that holds a null. */
        MARKED
    }

    private static final Way[] WAYS = Way.values();
    private static final int MAX_DEPTH = 32;

    private final Mapping mapping;
    private final ValueWriter writer;
    private final List<ValueType> types;
    private final Map<ValueType, Integer> numbers = new HashMap<>();
    /** What a command's fields may hold. */
    private final Map<String, ValueType> nestable = new HashMap<>();

    public CommandWire(Mapping mapping) {
        this.mapping = mapping;
        writer = mapping.writer(mapping.newBudget());
        types = new ArrayList<>(mapping.types());
        types.sort(Comparator.comparing(ValueType::name));
        for (ValueType type : types) {
            numbers.put(type, numbers.size());
            nestable.put(type.name(), type);
        }
        nestable.remove(UndoForm.NAME);
    }

    /** No command starts with this number. */
    public int unusedNumber() {
        return WAYS.length * types.size();
    }

    /** Sums up the names of the types, and their fields. */
    public int fingerprint() {
        List<String> parts = new ArrayList<>();
        for (ValueType type : types) {
            parts.add(type.name());
            parts.add(type.form.describe());
        }
        return parts.hashCode();
    }

    /** Throws {@link IllegalArgumentException} if the command would not arrive as it is. */
    public void write(ICommand<?> command, ByteSink out) {
        ValueType type = mapping.typeOf(command);
        try {
            writeNumbered(command, out);
        } catch (IOException | RuntimeException failure) {
            throw SaveRefusals.unsavable(Text.quote(type.name()), failure);
        }
    }

    /** Throws {@link IllegalArgumentException} if the command holds a mutable object that the world leads to. */
    public void refuseObjectsOf(Supplier<@Nullable Object> world, ICommand<?> command) {
        if (!mapping.typeOf(command).isImmutable()) {
            new SharedObjects(mapping, world).refuseIn(command);
        }
    }

    /** Sums up one command, whether it is direct here or not, and in whatever order its class has its fields. */
    public int digest(ICommand<?> command) {
        try {
            return new ObjectMapper()
                    .readTree(writer.text(json -> writer.writeNamed(command, json)))
                    .hashCode();
        } catch (IOException failure) {
            throw SaveRefusals.unsavable(Text.quote(mapping.typeOf(command).name()), failure);
        }
    }

    /** Trusts none of what it reads. */
    public ICommand<? super T> read(ByteReader in) throws IOException {
        return readNumbered(in, 0);
    }

    @SuppressWarnings("EnumOrdinal") // Peers have the same protocol.
    void writeNumbered(Object command, ByteSink out) throws IOException {
        ValueType type = writer.typeOf(command);
        Way way = type.form.wayOf(command);
        out.unsigned(Objects.requireNonNull(numbers.get(type)) + (long) way.ordinal() * types.size());
        type.form.writeWire(command, way, out, this);
        writer.verify(type, command);
    }

    @SuppressWarnings("unchecked") // The codec's builder takes only commands that accept a T.
    ICommand<Object> readNumbered(ByteReader in, int depth) throws IOException {
        int number = (int) in.unsigned(0, unusedNumber() - 1L, "the number of a command");
        ValueType type = types.get(number % types.size());
        if (!type.fits(ICommand.class)) {
            throw new BadInput(Text.quote(type.name()) + " is not a command");
        }
        if (depth == MAX_DEPTH) {
            throw new BadInput("macros nest more than " + MAX_DEPTH + " deep");
        }
        return (ICommand<Object>) type.form.readWire(WAYS[number / types.size()], in, this, depth);
    }

    /** For one command. */
    DirectWire direct(Way way) {
        return new DirectWire(way == Way.MARKED, mapping.newBudget());
    }

    ValueWriter writer() {
        return writer;
    }

    /** A reader for one command. */
    ValueReader reader() {
        return new ValueReader(mapping, nestable, mapping.newBudget(), false);
    }
}
