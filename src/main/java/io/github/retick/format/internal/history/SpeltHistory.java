package io.github.retick.format.internal.history;

import io.github.retick.command.ICommand;
import io.github.retick.format.internal.ChunkReader;
import io.github.retick.format.internal.RewindableInput;
import io.github.retick.undo.internal.StoredHistory;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A history as its file spells it, read with no class of its game. Each command is a {@code SpeltCommand}.
 *
 * @param edits what a journal would run on the document as it was last saved; null if the file is no journal
 */
public record SpeltHistory(
        String game,
        String rulesVersion,
        String document,
        List<StoredHistory.Step> steps,
        int position,
        int saved,
        @Nullable List<ICommand<?>> edits) {
    /** Reads a history or its journal, and closes the source. */
    public static SpeltHistory read(RewindableInput source) throws IOException {
        try (source) {
            return ChunkReader.isBinary(source) ? HistoryJournalReader.spell(source) : JsonHistory.spell(source);
        }
    }
}
