package io.github.retick.format.internal.mapping;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.github.retick.command.ICommand;
import io.github.retick.command.internal.Sequence;
import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.ByteReader;
import io.github.retick.format.internal.ByteSink;
import io.github.retick.format.internal.JsonValues;
import io.github.retick.format.internal.MeteredGenerator;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The form of a macro: its children, each with its name. */
final class MacroForm implements CommandForm {
    static final String NAME = "@macro";

    @Override
    public String describe() {
        return NAME;
    }

    @Override
    public void writeJson(Object command, JsonGenerator out, ValueWriter values) throws IOException {
        JsonGenerator json = values.metered(out);
        if (json.getOutputContext().getNestingDepth() > MeteredGenerator.MAX_NESTING) {
            throw MeteredGenerator.bottomless();
        }
        json.writeStartArray();
        for (Object child : ((Sequence<?>) command).commands()) {
            values.writeNamed(child, json);
        }
        json.writeEndArray();
    }

    @Override
    @SuppressWarnings("unchecked") // The registration vouches for the commands' target.
    public Object readJson(JsonParser parser, ValueReader values) throws IOException {
        JsonValues.require(parser, JsonToken.START_ARRAY, "an array of commands");
        List<ICommand<Object>> children = new ArrayList<>();
        values.budget().take(96);
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            values.budget().take(16);
            children.add((ICommand<Object>) values.readNamed(parser, ICommand.class));
        }
        return Sequence.of(children);
    }

    @Override
    public void writeWire(Object command, CommandWire.Way way, ByteSink out, CommandWire<?> wire) throws IOException {
        List<?> children = ((Sequence<?>) command).commands();
        out.unsigned(children.size());
        for (Object child : children) {
            wire.writeNumbered(child, out);
        }
    }

    @Override
    public Object readWire(CommandWire.Way way, ByteReader in, CommandWire<?> wire, int depth) throws IOException {
        if (way != CommandWire.Way.PLAIN) {
            throw new BadInput("a macro cannot travel as JSON, or with marks");
        }
        List<ICommand<Object>> children = new ArrayList<>();
        for (int left = in.count(); left > 0; left--) {
            children.add(wire.readNumbered(in, depth + 1));
        }
        return Sequence.of(children);
    }
}
