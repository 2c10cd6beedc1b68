package io.github.retick.format.internal.recording;

import io.github.retick.format.internal.ByteSink;
import io.github.retick.format.internal.cells.CellLayout;
import io.github.retick.format.internal.cells.CellRow;
import io.github.retick.format.internal.mapping.ValueType;
import io.github.retick.format.internal.mapping.ValueWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Takes commands apart for a binary file, each into a shape and a row of cells, and numbers the shapes. */
final class ShapeEncoder {
    /** The name and layout of some commands, and their number in the file. */
    record Shape(int id, ValueType type, CellLayout layout) {}

    /** Beyond this many, as a map with ever new keys would make, a command is one value. */
    private static final int MAX_SHAPES = 1024;

    /** The cells of the command last taken apart. */
    final CellRow row = new CellRow();

    final ValueWriter values;
    /** The shape that the last command of each class had. */
    private final Map<Class<?>, Shape> latest = new HashMap<>();

    private final Map<List<Object>, Shape> known = new HashMap<>();
    private final List<Shape> unwritten = new ArrayList<>();

    ShapeEncoder(ValueWriter values) {
        this.values = values;
    }

    Shape takeApart(Object command) throws IOException {
        Shape last = latest.get(command.getClass());
        ValueType type = last == null ? values.typeOf(command) : last.type;
        CellLayout layout = values.writeCells(type, command, row);
        return last != null && isSame(last.layout, layout) ? last : find(type, layout, command);
    }

    /** Writes the shapes that have been met since the last call. */
    void writeNew(ByteSink out) {
        out.unsigned(unwritten.size());
        for (Shape shape : unwritten) {
            out.string(shape.type.name()).chars(shape.layout.template());
        }
        unwritten.clear();
    }

    @SuppressWarnings("ReferenceEquality") // A short cut for a type that has only one.
    private static boolean isSame(CellLayout one, CellLayout other) {
        return one == other || one.template().equals(other.template());
    }

    private static List<Object> keyOf(ValueType type, CellLayout layout) {
        return Arrays.asList(type.name(), layout.template());
    }

    private Shape find(ValueType type, CellLayout own, Object command) throws IOException {
        boolean tooMany = !own.isFixed() && known.size() >= MAX_SHAPES && !known.containsKey(keyOf(type, own));
        CellLayout layout = tooMany ? row.setWhole(values.text(type, command)) : own;
        Shape shape = known.computeIfAbsent(keyOf(type, layout), key -> {
            unwritten.add(new Shape(known.size(), type, layout));
            return unwritten.get(unwritten.size() - 1);
        });
        latest.put(command.getClass(), shape);
        return shape;
    }
}
