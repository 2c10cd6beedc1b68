package io.github.retick.format.internal.history;

import com.fasterxml.jackson.core.JsonGenerator;
import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.Budget;
import io.github.retick.format.internal.ChunkReader;
import io.github.retick.format.internal.FileKind;
import io.github.retick.format.internal.JsonInput;
import io.github.retick.format.internal.JsonOutput;
import io.github.retick.format.internal.RewindableInput;
import io.github.retick.format.internal.cells.CommandDecoder;
import io.github.retick.format.internal.mapping.Mapping;
import io.github.retick.format.internal.mapping.ValueWriter;
import io.github.retick.format.internal.recording.Rules;
import io.github.retick.format.internal.recording.SpeltCommand;
import io.github.retick.undo.Invoker;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An invoker's history as one JSON document, with a step to a line. */
final class JsonHistory {
    private static final FileKind KIND = new FileKind("history", 2);

    /** The first three are needed to read the steps. Version 1 lacks the last. */
    private static final List<String> FIELDS =
            Arrays.asList("game", "rulesVersion", "document", "kind", "version", "position", "saved", "steps", "fits");

    /**
     * A state of the document that the history fits: the present one, or the saved one.
     *
     * @param fingerprint null if the document's text is enough to know it by
     */
    record Fit(int position, @Nullable Integer fingerprint) {}

    final LoadedHistory history = new LoadedHistory();

    /** In the order in which they are to be tried. */
    final List<Fit> fits = new ArrayList<>();

    private JsonHistory() {}

    static void write(
            Invoker<?> invoker,
            HistoryHead head,
            String document,
            List<Fit> fits,
            Mapping mapping,
            OutputStream stream,
            Budget budget)
            throws IOException {
        ValueWriter values = mapping.writer(budget);
        JsonOutput.write(stream, KIND, budget, out -> {
            out.field("game").writeString(head.game());
            out.field("rulesVersion").writeString(head.rulesVersion());
            out.field("document").writeString(document);
            out.field("position").writeNumber(invoker.position());
            out.field("saved").writeNumber(invoker.savedPosition());
            JsonGenerator json = out.field("fits");
            json.writeStartArray();
            for (Fit fit : fits) {
                json.writeStartObject();
                json.writeNumberField("position", fit.position);
                json.writeStringField("fingerprint", fit.fingerprint == null ? null : JsonOutput.hex(fit.fingerprint));
                json.writeEndObject();
            }
            json.writeEndArray();
            out.beginArray("steps");
            for (int i = 0; i < invoker.history().size(); i++) {
                out.element();
                StepJson.write(invoker.stored().step(i, 0), out.unmetered(), values, budget);
                budget.checkCommands(i + 1L);
            }
            out.endArray();
        });
    }

    /** Reads a file whose text for the document must be the one given. */
    static JsonHistory read(RewindableInput source, String document, Rules rules, Mapping mapping) throws IOException {
        if (ChunkReader.isBinary(source)) {
            throw source.error(
                    "this is a binary file, but a history is JSON. Open a journal of one with journalHistory", null);
        }
        List<String> names = fieldsOf(source);
        CommandDecoder decoder = JsonInput.pass(source, false, in -> {
            String[] texts = readHead(in, names);
            CommandDecoder admitted = new HistoryHead(texts[0], texts[1]).admit(rules, mapping, in.budget());
            if (!texts[2].equals(document)) {
                throw HistoryHead.misfit(texts[2], document);
            }
            return admitted;
        });
        return JsonInput.pass(source, true, in -> new JsonHistory().readBody(in, names, decoder));
    }

    /** Reads a file of any game and document. */
    static SpeltHistory spell(RewindableInput source) throws IOException {
        List<String> names = fieldsOf(source);
        String[] texts = JsonInput.pass(source, false, in -> readHead(in, names));
        LoadedHistory history = JsonInput.pass(
                        source,
                        true,
                        in -> new JsonHistory().readBody(in, names, new SpeltCommand.Decoder(in.budget())))
                .history;
        return new SpeltHistory(texts[0], texts[1], texts[2], history.steps, history.position, history.saved, null);
    }

    private static List<String> fieldsOf(RewindableInput source) throws IOException {
        return FIELDS.subList(0, FIELDS.size() - (JsonInput.checkEnvelope(source, KIND) == 1 ? 1 : 0));
    }

    private static String[] readHead(JsonInput in, List<String> names) throws IOException {
        String[] texts = new String[3];
        JsonInput.Fields fields = in.fields(names.size(), names);
        while (!fields.hasFirst(texts.length)) {
            int index = names.indexOf(fields.next());
            if (index < texts.length) {
                texts[index] = in.text();
            } else {
                in.skip();
            }
        }
        return texts;
    }

    private JsonHistory readBody(JsonInput in, List<String> names, CommandDecoder decoder) throws IOException {
        JsonInput.Fields fields = in.fields(names.size(), names);
        for (String field = fields.next(); field != null; field = fields.next()) {
            switch (field) {
                case "position" -> history.position = (int) in.whole(0, Integer.MAX_VALUE);
                case "saved" -> history.saved = (int) in.whole(-1, Integer.MAX_VALUE);
                case "fits" -> readFits(in);
                case "steps" -> {
                    for (in.beginArray(); in.nextElement(); ) {
                        history.steps.add(StepJson.readStep(in, decoder));
                        in.budget().checkCommands(history.steps.size());
                    }
                }
                default -> in.skip();
            }
        }
        history.check();
        if (!names.contains("fits")) {
            fits.add(new Fit(history.position, null));
        }
        for (Fit fit : fits) {
            if (fit.position != history.position && fit.position != history.saved) {
                throw new BadInput("\"fits\" has the position " + fit.position
                        + ", which is neither the present nor the saved one");
            }
        }
        in.end();
        return this;
    }

    private void readFits(JsonInput in) throws IOException {
        for (in.beginArray(); in.nextElement(); ) {
            int position = 0;
            Integer fingerprint = null;
            JsonInput.Fields fields = in.fields("position", "fingerprint");
            for (String field = fields.next(); field != null; field = fields.next()) {
                if (field.equals("position")) {
                    position = (int) in.whole(0, Integer.MAX_VALUE);
                } else {
                    fingerprint = in.isNull() ? null : in.checksum();
                }
            }
            in.budget().take(48);
            fits.add(new Fit(position, fingerprint));
        }
    }
}
