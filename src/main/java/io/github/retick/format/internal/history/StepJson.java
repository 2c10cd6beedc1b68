package io.github.retick.format.internal.history;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonToken;
import io.github.retick.command.ICommand;
import io.github.retick.command.ReversibleCommand;
import io.github.retick.command.UndoableCommand;
import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.Budget;
import io.github.retick.format.internal.JsonInput;
import io.github.retick.format.internal.JsonValues;
import io.github.retick.format.internal.cells.CommandDecoder;
import io.github.retick.format.internal.mapping.ValueType;
import io.github.retick.format.internal.mapping.ValueWriter;
import io.github.retick.internal.Text;
import io.github.retick.undo.internal.StoredHistory.Part;
import io.github.retick.undo.internal.StoredHistory.Step;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** A step and a command in JSON, as both kinds of file have them. */
final class StepJson {
    private static final long STEP_BYTES = 160;
    private static final long PART_BYTES = 64;

    private StepJson() {}

    static void write(Step step, JsonGenerator json, ValueWriter values, Budget budget) throws IOException {
        budget.take(STEP_BYTES + PART_BYTES * step.parts().size());
        json.writeStartObject();
        budget.takeString(step.label() == null ? 0 : step.label().length());
        json.writeStringField("label", step.label());
        json.writeArrayFieldStart("changes");
        for (Part part : step.parts()) {
            json.writeStartObject();
            json.writeFieldName("command");
            write(part.command(), json, values);
            if (part.inverse() != null) {
                json.writeFieldName("inverse");
                write(part.inverse(), json, values);
            }
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    static void write(ICommand<?> command, JsonGenerator json, ValueWriter values) throws IOException {
        ValueType type = values.typeOf(command);
        json.writeStartObject();
        json.writeFieldName(type.name());
        values.writeJson(type, command, json);
        json.writeEndObject();
    }

    static Step readStep(JsonInput in, CommandDecoder decoder) throws IOException {
        in.budget().take(STEP_BYTES);
        String label = null;
        List<Part> parts = new ArrayList<>();
        JsonInput.Fields fields = in.fields("label", "changes");
        for (String field = fields.next(); field != null; field = fields.next()) {
            if (field.equals("label")) {
                label = in.isNull() ? null : in.text();
            } else {
                for (in.beginArray(); in.nextElement(); ) {
                    parts.add(readPart(in, decoder));
                }
            }
        }
        if (parts.isEmpty()) {
            throw new BadInput("a step has no changes");
        }
        return new Step(label, parts);
    }

    static ICommand<?> readCommand(JsonInput in, CommandDecoder decoder) throws IOException {
        in.budget().take(PART_BYTES / 2);
        JsonValues.require(in.parser(), JsonToken.START_OBJECT, "an object whose one key is a command's name");
        in.parser().nextToken();
        JsonValues.require(in.parser(), JsonToken.FIELD_NAME, "a command's name");
        String name = in.parser().currentName();
        if (!decoder.knows(name)) {
            throw decoder.unknown(name, "");
        }
        in.parser().nextToken();
        Object command = decoder.decode(name, in.parser());
        if (in.parser().nextToken() != JsonToken.END_OBJECT) {
            throw JsonValues.expected("nothing more after " + Text.quote(name), in.parser());
        }
        return (ICommand<?>) command;
    }

    private static Part readPart(JsonInput in, CommandDecoder decoder) throws IOException {
        ICommand<?> command = null;
        ICommand<?> inverse = null;
        JsonInput.Fields fields = in.fields(1, Arrays.asList("command", "inverse"));
        for (String field = fields.next(); field != null; field = fields.next()) {
            if (field.equals("command")) {
                command = readCommand(in, decoder);
            } else {
                inverse = readCommand(in, decoder);
            }
        }
        if (inverse == null && !(command instanceof UndoableCommand)) {
            throw new BadInput(Text.show(command) + " has no inverse, and is no UndoableCommand");
        }
        if (inverse != null && !(inverse instanceof ReversibleCommand)) {
            throw new BadInput(Text.show(inverse) + " cannot be an inverse, as it is no ReversibleCommand");
        }
        return new Part(Objects.requireNonNull(command), (ReversibleCommand<?>) inverse);
    }
}
