package io.github.retick.format.internal.history;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.github.retick.command.ICommand;
import io.github.retick.format.internal.Budget;
import io.github.retick.format.internal.ByteSink;
import io.github.retick.format.internal.ChunkReader;
import io.github.retick.format.internal.ChunkWriter;
import io.github.retick.format.internal.FileKind;
import io.github.retick.format.internal.JsonOutput;
import io.github.retick.format.internal.RewindableInput;
import io.github.retick.format.internal.mapping.Mapping;
import io.github.retick.format.internal.mapping.ValueWriter;
import io.github.retick.undo.internal.StoredHistory;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.util.Collections;
import java.util.List;

/** Lays out the chunks of one file of a {@link HistoryJournal}, and numbers them from 0, after the head. */
final class HistoryJournalWriter implements AutoCloseable {
    static final FileKind KIND = new FileKind("history-journal", 2);
    static final String HEAD = "HEAD";

    /** The document as it was saved, and the whole history as it was then. */
    static final String SAVE = "SAVE";

    /** What one call did to the target, and the steps that it touched. */
    static final String EDIT = "EDIT";

    /** An edit that gives only the end of its step, so that a step that grows by merging is not written whole each time. */
    static final String MORE = "MORE";

    /** The fingerprint of the document with all the edits so far, so that they are not run on it again. */
    static final String SEEN = "SEEN";

    private static final JsonFactory JSON = JsonOutput.factory();

    private interface Text {
        void writeTo(JsonGenerator json) throws IOException;
    }

    /**
     * A change of the history.
     *
     * @param dropped how many of the oldest steps go
     * @param from the index of the first of {@code steps}, which replace others or are added
     */
    record Steps(long dropped, int from, List<StoredHistory.Step> steps, int size, int position, int saved) {
        static Steps of(LoadedHistory whole) {
            return new Steps(0, 0, whole.steps, whole.steps.size(), whole.position, whole.saved);
        }
    }

    private final Budget budget;
    private final ValueWriter values;
    private final ChunkWriter chunks;
    private long count;

    HistoryJournalWriter(OutputStream out, HistoryHead head, Mapping mapping) throws IOException {
        budget = Budget.ofJournal(mapping.limits());
        values = mapping.writer(budget);
        chunks = new ChunkWriter(out, KIND, budget);
        chunks.begin().string(head.game()).string(head.rulesVersion());
        chunks.finish(HEAD);
    }

    static String json(ICommand<?> command, ValueWriter values) throws IOException {
        return text(json -> StepJson.write(command, json, values));
    }

    ValueWriter values() {
        return values;
    }

    /** The number of the next chunk. */
    long count() {
        return count;
    }

    void save(SavedDocument document, Steps whole) throws IOException {
        ByteSink out = chunks.begin();
        document.write(out);
        write(Collections.emptyList(), whole, out);
        finish(SAVE);
    }

    /** Each step that is replaced keeps its first {@code kept} changes, which {@code steps} leaves out. */
    void edit(List<String> commands, int kept, Steps steps) throws IOException {
        ByteSink out = chunks.begin();
        if (kept > 0) {
            out.unsigned(kept);
        }
        write(commands, steps, out);
        finish(kept > 0 ? MORE : EDIT);
    }

    void seen(int fingerprint) throws IOException {
        chunks.begin().fixed(fingerprint);
        finish(SEEN);
    }

    /** Copies the chunks from the number {@code from} up to {@code to} out of an earlier file of the same journal, and closes that. */
    void copy(RewindableInput earlier, long from, long to) throws IOException {
        try (earlier) {
            ChunkReader.read(earlier, KIND, in -> {
                in.next(HEAD);
                for (long number = 0; number < to; number++) {
                    String type = in.next(SAVE, EDIT, MORE, SEEN);
                    if (number >= from) {
                        byte[] contents = in.contents().rest();
                        chunks.begin().raw(contents, 0, contents.length);
                        finish(type);
                    }
                }
                return in;
            });
        }
    }

    @Override
    public void close() {
        chunks.close();
    }

    private void write(List<String> commands, Steps change, ByteSink out) throws IOException {
        out.unsigned(commands.size());
        commands.forEach(out::chars);
        out.unsigned(change.dropped).unsigned(change.from).unsigned(change.steps.size());
        for (StoredHistory.Step step : change.steps) {
            out.chars(text(json -> StepJson.write(step, json, values, budget)));
        }
        out.unsigned(change.size).unsigned(change.position).unsigned(change.saved + 1L);
    }

    private void finish(String type) throws IOException {
        chunks.finish(type);
        count++;
    }

    private static String text(Text content) throws IOException {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = JSON.createGenerator(text)) {
            content.writeTo(json);
        }
        return text.toString();
    }
}
