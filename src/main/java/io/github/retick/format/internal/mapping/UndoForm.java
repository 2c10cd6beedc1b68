package io.github.retick.format.internal.mapping;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import io.github.retick.command.UndoableCommand;
import io.github.retick.command.internal.Undo;
import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.ByteReader;
import io.github.retick.format.internal.ByteSink;
import java.io.IOException;

/** The form of the inverse of an {@link UndoableCommand}: that command, with its name. */
final class UndoForm implements CommandForm {
    static final String NAME = "@undo";

    private static final String NOT_SENT =
            "the inverse of an UndoableCommand is not sent to peers, because no canExecute guards it."
                    + " Register a command that takes the change back.";

    @Override
    public String describe() {
        return NAME;
    }

    @Override
    public void writeJson(Object command, JsonGenerator json, ValueWriter values) throws IOException {
        values.writeNamed(((Undo<?>) command).command(), values.metered(json));
    }

    @Override
    public Object readJson(JsonParser parser, ValueReader values) throws IOException {
        values.budget().take(16);
        return new Undo<>((UndoableCommand<?>) values.readNamed(parser, UndoableCommand.class));
    }

    @Override
    public void writeWire(Object command, CommandWire.Way way, ByteSink out, CommandWire<?> wire) {
        throw new IllegalArgumentException(NOT_SENT);
    }

    @Override
    public Object readWire(CommandWire.Way way, ByteReader in, CommandWire<?> wire, int depth) throws BadInput {
        throw new BadInput(NOT_SENT);
    }
}
