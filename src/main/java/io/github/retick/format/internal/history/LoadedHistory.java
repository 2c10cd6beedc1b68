package io.github.retick.format.internal.history;

import io.github.retick.command.ICommand;
import io.github.retick.format.internal.BadInput;
import io.github.retick.undo.Invoker;
import io.github.retick.undo.internal.StoredHistory;
import java.util.ArrayList;
import java.util.List;

/** A history that has been read whole, and has not touched an invoker yet. */
final class LoadedHistory {
    /** What is to be run on the target first. */
    final List<ICommand<?>> edits = new ArrayList<>();

    final List<StoredHistory.Step> steps = new ArrayList<>();
    int position;
    int saved = -1;

    /** Of a journal, the bytes that were whole. */
    long intact;

    void check() throws BadInput {
        if (position > steps.size() || saved > steps.size()) {
            throw new BadInput(
                    "the " + (position > steps.size() ? "position is " + position : "saved position is " + saved)
                            + ", but there are " + steps.size() + " steps");
        }
    }

    void installIn(Invoker<?> invoker) {
        invoker.stored().install(edits, steps, position, saved);
    }
}
