package io.github.retick.format.internal.history;

import io.github.retick.format.RecordingCodec;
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
import io.github.retick.undo.Invoker;
import io.github.retick.undo.internal.StoredHistory;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/** An invoker's history as one JSON document, with a step to a line. */
public final class JsonHistory {
    private static final FileKind KIND = new FileKind("history", 1);

    /** The first three are needed to read the steps. */
    private static final String[] FIELDS = {
        "game", "rulesVersion", "document", "kind", "version", "position", "saved", "steps"
    };

    private JsonHistory() {}

    public static void write(Invoker<?> invoker, HistoryHead head, Mapping mapping, OutputStream stream)
            throws IOException {
        StoredHistory history = invoker.stored();
        history.checkAtRest("writeHistory", false);
        Budget budget = Budget.ofSave(mapping.limits(), RecordingCodec.class);
        ValueWriter values = mapping.writer(budget);
        JsonOutput.write(stream, KIND, budget, out -> {
            out.field("game").writeString(head.game());
            out.field("rulesVersion").writeString(head.rulesVersion());
            out.field("document").writeString(head.document());
            out.field("position").writeNumber(invoker.position());
            out.field("saved").writeNumber(invoker.savedPosition());
            out.beginArray("steps");
            for (int i = 0; i < invoker.history().size(); i++) {
                out.element();
                StepJson.write(history.step(i, 0), out.unmetered(), values, budget);
            }
            out.endArray();
        });
    }

    public static void read(RewindableInput source, Invoker<?> invoker, String document, Rules rules, Mapping mapping)
            throws IOException {
        LoadedHistory loaded = new LoadedHistory();
        try (source) {
            invoker.stored().checkAtRest("readHistory", true);
            if (ChunkReader.isBinary(source)) {
                throw source.error(
                        "this is a binary file, but a history is JSON. Open a journal of one with journalHistory",
                        null);
            }
            JsonInput.checkEnvelope(source, KIND);
            CommandDecoder decoder =
                    JsonInput.pass(source, false, in -> readHead(in).admit(rules, document, mapping, in.budget()));
            JsonInput.pass(source, true, in -> readSteps(in, decoder, loaded));
        }
        loaded.installIn(invoker);
    }

    private static HistoryHead readHead(JsonInput in) throws IOException {
        String[] texts = new String[3];
        JsonInput.Fields fields = in.fields(FIELDS);
        while (!fields.hasFirst(texts.length)) {
            int index = Arrays.asList(FIELDS).indexOf(fields.next());
            if (index < texts.length) {
                texts[index] = in.text();
            } else {
                in.skip();
            }
        }
        return new HistoryHead(texts[0], texts[1], texts[2]);
    }

    private static LoadedHistory readSteps(JsonInput in, CommandDecoder decoder, LoadedHistory into)
            throws IOException {
        JsonInput.Fields fields = in.fields(FIELDS);
        for (String field = fields.next(); field != null; field = fields.next()) {
            switch (field) {
                case "position" -> into.position = (int) in.whole(0, Integer.MAX_VALUE);
                case "saved" -> into.saved = (int) in.whole(-1, Integer.MAX_VALUE);
                case "steps" -> {
                    for (in.beginArray(); in.nextElement(); ) {
                        into.steps.add(StepJson.readStep(in, decoder));
                        in.budget().checkCommands(into.steps.size());
                    }
                }
                default -> in.skip();
            }
        }
        into.check();
        in.end();
        return into;
    }
}
