package io.github.retick.format.internal.history;

import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.Budget;
import io.github.retick.format.internal.ByteReader;
import io.github.retick.format.internal.ChunkReader;
import io.github.retick.format.internal.JsonInput;
import io.github.retick.format.internal.RewindableInput;
import io.github.retick.format.internal.cells.CommandDecoder;
import io.github.retick.format.internal.mapping.Mapping;
import io.github.retick.format.internal.recording.Rules;
import io.github.retick.undo.internal.StoredHistory;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link HistoryJournal} wrote. */
final class HistoryJournalReader {
    private HistoryJournalReader() {}

    /** Loads a journal as far as it is whole, and runs nothing. */
    static LoadedHistory read(RewindableInput source, String document, Rules rules, Mapping mapping)
            throws IOException {
        try (source) {
            return ChunkReader.read(source, HistoryJournal.KIND, chunks -> {
                chunks.next(HistoryJournal.HEAD);
                ByteReader head = chunks.contents();
                CommandDecoder decoder = new HistoryHead(head.string(), head.string(), head.string())
                        .admit(rules, document, mapping, chunks.budget());
                head.end();
                LoadedHistory loaded = new LoadedHistory();
                // Steps that have been dropped stay until the end, as removing each would move all the others.
                int dropped = 0;
                for (String type = chunks.next(HistoryJournal.EDIT); type != null; type = next(chunks)) {
                    ByteReader in = chunks.contents();
                    int kept = type.equals(HistoryJournal.MORE)
                            ? (int) in.unsigned(1, Integer.MAX_VALUE, "the number of kept changes")
                            : 0;
                    dropped = readEdit(in, kept, decoder, chunks.budget(), loaded, dropped);
                }
                loaded.steps.subList(0, dropped).clear();
                loaded.intact = chunks.chunkStart();
                return loaded;
            });
        }
    }

    private static @Nullable String next(ChunkReader chunks) throws IOException {
        try {
            return chunks.next(HistoryJournal.EDIT, HistoryJournal.MORE);
        } catch (BadInput problem) {
            if (!chunks.isBroken()) {
                throw problem;
            }
            return null;
        }
    }

    private static int readEdit(
            ByteReader in, int kept, CommandDecoder decoder, Budget budget, LoadedHistory into, int droppedBefore)
            throws IOException {
        for (int left = in.count(); left > 0; left--) {
            into.edits.add(JsonInput.parse(in.string(), budget, json -> StepJson.readCommand(json, decoder)));
            budget.checkCommands(into.edits.size());
        }
        int dropped = (int) Math.min(
                into.steps.size(), droppedBefore + in.unsigned(0, Integer.MAX_VALUE, "the number of dropped steps"));
        List<StoredHistory.Step> steps = into.steps.subList(dropped, into.steps.size());
        int at = (int) in.unsigned(0, steps.size(), "the first changed step");
        for (int left = in.count(); left > 0; left--, at++) {
            StoredHistory.Step step = JsonInput.parse(in.string(), budget, json -> StepJson.readStep(json, decoder));
            if (kept > 0) {
                if (at == steps.size() || kept > steps.get(at).parts().size()) {
                    throw new BadInput("step " + at + " does not have " + kept + " changes to keep");
                }
                List<StoredHistory.Part> parts = steps.get(at).parts();
                parts.subList(kept, parts.size()).clear();
                parts.addAll(step.parts());
            } else if (at < steps.size()) {
                steps.set(at, step);
            } else {
                steps.add(step);
            }
        }
        int size = (int) in.unsigned(0, steps.size(), "the number of steps");
        steps.subList(size, steps.size()).clear();
        into.position = (int) in.unsigned(0, size, "the position");
        into.saved = (int) in.unsigned(0, size + 1L, "the saved position") - 1;
        in.end();
        return dropped;
    }
}
