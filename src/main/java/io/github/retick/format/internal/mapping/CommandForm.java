package io.github.retick.format.internal.mapping;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import io.github.retick.format.internal.ByteReader;
import io.github.retick.format.internal.ByteSink;
import io.github.retick.format.internal.JsonInput;
import io.github.retick.format.internal.cells.CellLayout;
import io.github.retick.format.internal.cells.CellRow;
import io.github.retick.format.internal.cells.CommandColumns;
import java.io.IOException;

/**
 * How the commands of one type are stored: as JSON, as the cells of a binary file, and as bytes for a peer. The JSON is
 * the measure of the other two, which go by way of it unless a form knows better. Immutable.
 */
sealed interface CommandForm permits DirectForm, DatabindForm, MacroForm, UndoForm {
    /** The names and types of the fields, in words that do not depend on how the class was compiled or named. */
    String describe();

    void writeJson(Object command, JsonGenerator json, ValueWriter values) throws IOException;

    /** Reads the value that the parser stands on. */
    Object readJson(JsonParser parser, ValueReader values) throws IOException;

    /** Fills the row, and returns its layout. */
    default CellLayout writeCells(Object command, CellRow row, ValueWriter values) throws IOException {
        return JsonCells.takeApart(json -> writeJson(command, json, values), row, values);
    }

    /** Adds the command of each row. */
    default void readCells(CommandColumns columns, ValueReader values) throws IOException {
        for (int row = 0; row < columns.rows(); row++) {
            columns.add(readText(columns.nextJson(), values));
        }
    }

    /** How {@link #writeWire} is to write this command. */
    default CommandWire.Way wayOf(Object command) {
        return CommandWire.Way.PLAIN;
    }

    void writeWire(Object command, CommandWire.Way way, ByteSink out, CommandWire<?> wire) throws IOException;

    /** The sender's form may be another than this. {@code depth} is the number of macros around the command. */
    Object readWire(CommandWire.Way way, ByteReader in, CommandWire<?> wire, int depth) throws IOException;

    default Object readText(String json, ValueReader values) throws IOException {
        return JsonInput.parse(json, values.budget(), in -> readJson(in.parser(), values));
    }
}
