package io.github.retick.format.internal.history;

import static io.github.retick.format.internal.history.HistoryJournalWriter.EDIT;
import static io.github.retick.format.internal.history.HistoryJournalWriter.HEAD;
import static io.github.retick.format.internal.history.HistoryJournalWriter.KIND;
import static io.github.retick.format.internal.history.HistoryJournalWriter.MORE;
import static io.github.retick.format.internal.history.HistoryJournalWriter.SAVE;
import static io.github.retick.format.internal.history.HistoryJournalWriter.SEEN;

import io.github.retick.command.ICommand;
import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.Budget;
import io.github.retick.format.internal.ByteReader;
import io.github.retick.format.internal.ChunkReader;
import io.github.retick.format.internal.JsonInput;
import io.github.retick.format.internal.RewindableInput;
import io.github.retick.format.internal.cells.CommandDecoder;
import io.github.retick.format.internal.disk.JournalFile;
import io.github.retick.format.internal.mapping.Mapping;
import io.github.retick.format.internal.recording.Rules;
import io.github.retick.format.internal.recording.SpeltCommand;
import io.github.retick.undo.internal.StoredHistory;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Loads a history's journal as far as it is whole, and runs nothing. A first pass finds the place in it at which the document stands. A
 * second decodes from the save before that place.
 */
final class HistoryJournalReader {
    /** A place that the document may stand at: a chunk's number, and that of the save that it follows or is. */
    private record Place(long chunk, long save, SavedDocument document) {}

    /** The save that the edits start from, and the history as it was then. */
    SavedDocument base = new SavedDocument(null, null);

    LoadedHistory atSave = new LoadedHistory();

    /** Since that save. The document has the first {@link #applied} already. */
    final List<ICommand<?>> edits = new ArrayList<>();

    int applied;
    final LoadedHistory history = new LoadedHistory();

    /** The bytes that were whole. */
    long intact;

    /** Steps that have been dropped stay until the end, as removing each would move all the others. */
    private int dropped;

    HistoryJournalReader(JournalFile file, String text, Fingerprint present, Rules rules, Mapping mapping)
            throws IOException {
        Place place;
        try (RewindableInput source = file.read(mapping.limits())) {
            place = ChunkReader.read(source, KIND, chunks -> findPlace(source, chunks, text, present, rules, mapping));
        }
        try (RewindableInput source = file.read(mapping.limits())) {
            intact = ChunkReader.read(source, KIND, chunks -> load(chunks, place, rules, mapping));
        }
    }

    private HistoryJournalReader() {}

    /** Reads the newest history in a journal of any game and document. */
    static SpeltHistory spell(RewindableInput source) throws IOException {
        return ChunkReader.read(source, KIND, chunks -> new HistoryJournalReader().spell(chunks));
    }

    private SpeltHistory spell(ChunkReader chunks) throws IOException {
        CommandDecoder decoder = new SpeltCommand.Decoder(chunks.budget());
        chunks.next(HEAD);
        ByteReader head = chunks.contents();
        HistoryHead game = new HistoryHead(head.string(), head.string());
        boolean first = chunks.version() == 1;
        String text = first ? head.string() : null;
        head.end();
        for (String type = chunks.next(first ? EDIT : SAVE); type != null; type = next(chunks)) {
            if (!type.equals(SEEN)) {
                ByteReader in = chunks.contents();
                if (type.equals(SAVE)) {
                    text = readSave(in).text();
                    edits.clear();
                }
                readEdit(type, in, decoder, chunks.budget());
            }
        }
        history.steps.subList(0, dropped).clear();
        return new SpeltHistory(
                game.game(),
                game.rulesVersion(),
                text == null ? "" : text,
                history.steps,
                history.position,
                history.saved,
                edits);
    }

    /** The newest place that the document has the content of; or else, the newest save that its text names. */
    private static Place findPlace(
            RewindableInput source, ChunkReader chunks, String text, Fingerprint present, Rules rules, Mapping mapping)
            throws IOException {
        chunks.next(HEAD);
        ByteReader head = chunks.contents();
        new HistoryHead(head.string(), head.string()).admit(rules, mapping, chunks.budget());
        boolean first = chunks.version() == 1;
        SavedDocument document = first ? new SavedDocument(head.string(), null) : null;
        head.end();
        String type = chunks.next(first ? EDIT : SAVE);
        Place save = new Place(0, 0, document == null ? SavedDocument.read(chunks.contents()) : document);
        Place exact = null;
        Place seen = null;
        Place named = null;
        Place sameContent = null;
        for (long number = 0; type != null; type = next(chunks), number++) {
            if (type.equals(SAVE) && number > 0) {
                save = new Place(number, number, SavedDocument.read(chunks.contents()));
            }
            if (number == save.chunk) {
                SavedDocument at = save.document;
                if (at.isExactly(text, present)) {
                    exact = save;
                } else if (at.isNamed(text)) {
                    named = save;
                } else if (at.text() == null && at.fingerprint() != null) {
                    // A text that never changes would name an earlier save, whose edits the document has.
                    named = null;
                }
                sameContent = present.is(at.fingerprint()) ? save : sameContent;
            } else if (type.equals(SEEN)) {
                // If the edits have made no difference to it, the fingerprint cannot say whether they have run.
                if (present.is(chunks.contents().fixed()) && !present.is(save.document.fingerprint())) {
                    seen = new Place(number, save.chunk, save.document);
                }
            }
        }
        // A text that was asked for before the file was written names the wrong save, but the content tells.
        Place byText = named == null || sameContent == null ? named : sameContent;
        Place found = exact != null ? exact : seen != null ? seen : byText;
        if (found == null) {
            throw source.error(
                    HistoryHead.misfit(save.document.text(), text).getMessage() + ". To start anew, move the file away",
                    null);
        }
        return found;
    }

    private long load(ChunkReader chunks, Place place, Rules rules, Mapping mapping) throws IOException {
        chunks.next(HEAD);
        ByteReader head = chunks.contents();
        CommandDecoder decoder = new HistoryHead(head.string(), head.string()).admit(rules, mapping, chunks.budget());
        boolean saveIsLost = false;
        long number = 0;
        for (String type; (type = next(chunks)) != null; number++) {
            if (number >= place.save && !type.equals(SEEN)) {
                ByteReader in = chunks.contents();
                if (type.equals(SAVE)) {
                    SavedDocument document = readSave(in);
                    base = number == place.save ? document : base;
                    saveIsLost = number > place.save;
                }
                readEdit(type, in, decoder, chunks.budget());
            }
            // Version 1 may begin with edits, and then does not say what the history was before them.
            if (number == place.save && edits.isEmpty()) {
                atSave = history.copy();
            }
            if (number == place.chunk && number != place.save) {
                applied = edits.size();
            }
        }
        history.steps.subList(0, dropped).clear();
        // A later save was marked, but the document is not the one that it would have left.
        history.saved = saveIsLost ? -1 : history.saved;
        return chunks.chunkStart();
    }

    private static @Nullable String next(ChunkReader chunks) throws IOException {
        try {
            return chunks.version() == 1 ? chunks.next(EDIT, MORE) : chunks.next(EDIT, MORE, SAVE, SEEN);
        } catch (BadInput problem) {
            if (!chunks.isBroken()) {
                throw problem;
            }
            return null;
        }
    }

    /** The edit that follows a save starts from an empty history. */
    private SavedDocument readSave(ByteReader in) throws BadInput {
        history.steps.clear();
        dropped = 0;
        return SavedDocument.read(in);
    }

    private void readEdit(String type, ByteReader in, CommandDecoder decoder, Budget budget) throws IOException {
        int kept = type.equals(MORE) ? (int) in.unsigned(1, Integer.MAX_VALUE, "the number of kept changes") : 0;
        for (int left = in.count(); left > 0; left--) {
            edits.add(parse(in, budget, json -> StepJson.readCommand(json, decoder)));
            budget.checkCommands(edits.size());
        }
        dropped = (int) Math.min(
                history.steps.size(), dropped + in.unsigned(0, Integer.MAX_VALUE, "the number of dropped steps"));
        List<StoredHistory.Step> steps = history.steps.subList(dropped, history.steps.size());
        int at = (int) in.unsigned(0, steps.size(), "the first changed step");
        for (int left = in.count(); left > 0; left--, at++) {
            StoredHistory.Step step = parse(in, budget, json -> StepJson.readStep(json, decoder));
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
        history.position = (int) in.unsigned(0, size, "the position");
        history.saved = (int) in.unsigned(0, size + 1L, "the saved position") - 1;
        in.end();
    }

    /** The limit on strings is for those inside the JSON. The text itself is let go of. */
    private static <R> R parse(ByteReader in, Budget budget, JsonInput.Body<R> body) throws IOException {
        int length = in.count();
        budget.take(4L * length);
        R value = JsonInput.parse(in.chars(length), budget, body);
        budget.take(-4L * length);
        return value;
    }
}
