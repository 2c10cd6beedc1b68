package io.github.retick.format.internal.history;

import io.github.retick.format.internal.BadInput;
import io.github.retick.undo.internal.StoredHistory.Step;
import java.util.ArrayList;
import java.util.List;

/** A history that has been read whole, and has not touched an invoker yet. */
final class LoadedHistory {
    final List<Step> steps = new ArrayList<>();
    int position;
    int saved;

    void check() throws BadInput {
        if (position > steps.size() || saved > steps.size()) {
            throw new BadInput(
                    "the " + (position > steps.size() ? "position is " + position : "saved position is " + saved)
                            + ", but there are " + steps.size() + " steps");
        }
    }

    LoadedHistory copy() {
        LoadedHistory copy = new LoadedHistory();
        steps.forEach(step -> copy.steps.add(new Step(step.label(), new ArrayList<>(step.parts()))));
        copy.position = position;
        copy.saved = saved;
        return copy;
    }

    /**
     * Makes it the history of the document as it was saved, without running anything. Steps that were made since go. A step that has been
     * undone since holds only its redo, unless its commands undo themselves, so it goes with all before it.
     */
    void goToSaved() {
        if (saved < position) {
            steps.subList(saved, steps.size()).clear();
        }
        for (int i = saved - 1; i >= position; i--) {
            if (steps.get(i).parts().stream().anyMatch(part -> part.inverse() != null)) {
                steps.subList(0, i + 1).clear();
                saved -= i + 1;
                break;
            }
        }
        position = saved;
    }
}
