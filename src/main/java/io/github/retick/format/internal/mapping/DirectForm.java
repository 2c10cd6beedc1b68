package io.github.retick.format.internal.mapping;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import io.github.retick.format.internal.ByteReader;
import io.github.retick.format.internal.ByteSink;
import io.github.retick.format.internal.cells.CellLayout;
import io.github.retick.format.internal.cells.CellRow;
import io.github.retick.format.internal.cells.CommandColumns;
import io.github.retick.format.internal.direct.DirectCells;
import io.github.retick.format.internal.direct.DirectColumns;
import io.github.retick.format.internal.direct.DirectJson;
import io.github.retick.format.internal.direct.DirectType;
import io.github.retick.format.internal.direct.DirectWire;
import java.io.IOException;

/** The form of a record or an enum that is a {@link DirectType}. Its cells and its bytes are made with no JSON between. */
final class DirectForm implements CommandForm {
    final DirectType type;
    private final Class<?> raw;
    private final CellLayout layout;

    DirectForm(Class<?> raw, DirectType type) {
        this.raw = raw;
        this.type = type;
        layout = DirectCells.layout(type);
    }

    @Override
    public String describe() {
        return type.describe();
    }

    /** A state names the kinds of its collections, and its checksum depends on the text. So Databind writes all of it. */
    @Override
    public void writeJson(Object command, JsonGenerator json, ValueWriter values) throws IOException {
        if (values.layout() == null) {
            DirectJson.write(type, command, type.isFlat() ? json : values.metered(json));
        } else {
            values.databind().form(raw).writeJson(command, json, values);
        }
    }

    /** Inside a value that Databind reads, the parser counts memory and demands fields on its behalf. */
    @Override
    public Object readJson(JsonParser parser, ValueReader values) throws IOException {
        return parser instanceof StrictParser
                ? values.databind().form(raw).readJson(parser, values)
                : values.direct().readCommand(type, parser);
    }

    @Override
    public CellLayout writeCells(Object command, CellRow row, ValueWriter values) throws IOException {
        DirectCells.add(type, command, 0, row.clear(), values.budget());
        return row.overflows() ? row.setWhole(values.text(json -> writeJson(command, json, values))) : layout;
    }

    @Override
    public void readCells(CommandColumns columns, ValueReader values) throws IOException {
        if (!DirectColumns.read(type, columns, values.direct())) {
            CommandForm.super.readCells(columns, values);
        }
    }

    @Override
    public CommandWire.Way wayOf(Object command) {
        return DirectWire.holdsNull(type, command) ? CommandWire.Way.MARKED : CommandWire.Way.PLAIN;
    }

    @Override
    public void writeWire(Object command, CommandWire.Way way, ByteSink out, CommandWire<?> wire) throws IOException {
        wire.direct(way).write(type, command, out);
    }

    @Override
    public Object readWire(CommandWire.Way way, ByteReader in, CommandWire<?> wire, int depth) throws IOException {
        return way == CommandWire.Way.JSON
                ? readText(in.string(), wire.reader())
                : wire.direct(way).read(type, in, "");
    }
}
