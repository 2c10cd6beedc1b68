package io.github.retick.playtest;

import io.github.retick.command.ICommand;
import io.github.retick.command.internal.Undo;
import io.github.retick.replay.internal.Answers;
import io.github.retick.replay.internal.FrozenRecording;
import io.github.retick.replay.internal.RecordedFailure;
import io.github.retick.replay.internal.TickLog;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Commands by tick, as a search edits them. Play ends at {@link #end}, after the commands of that tick. */
final class Script<T> {
    record Entry<T>(long tick, int player, ICommand<? super T> command) {}

    /** An entry that changes what the outside answers, and so can be removed or moved as a command can. */
    record Answering(Answers answers) implements ICommand<Object> {
        @Override
        public void execute(Object target) {
            throw new UnsupportedOperationException("the sandbox takes it");
        }
    }

    final List<Entry<T>> entries = new ArrayList<>();
    long end;

    /** All that a recording played: its lead-in and its failure too. */
    static <T> Script<T> of(FrozenRecording<T> recording) {
        Script<T> script = new Script<>();
        RecordedFailure<T> failure = recording.recordedFailure();
        TickLog<Answers> answers = recording.contents().answers().normalized();
        answers.visit(
                0,
                Long.MAX_VALUE,
                (index, tick, player, changed) -> script.entries.add(new Entry<>(tick, 0, new Answering(changed))));
        script.addAll(recording.contents().commands());
        script.end = recording.endTick();
        if (failure != null) {
            script.addAll(failure.log());
            script.end = failure.tick() + 1;
        }
        script.entries.sort(Comparator.comparingLong(Entry::tick));
        return script;
    }

    /** How many of these take back a command that none before them has done. */
    static int strayUndos(List<? extends Entry<?>> before, List<? extends Entry<?>> after) {
        Map<Object, Integer> done = new HashMap<>();
        int stray = 0;
        for (List<? extends Entry<?>> entries : Arrays.asList(before, after)) {
            for (Entry<?> entry : entries) {
                if (!(entry.command instanceof Undo<?> undo)) {
                    done.merge(entry.command, 1, Integer::sum);
                } else if (done.getOrDefault(undo.command(), 0) > 0) {
                    done.merge(undo.command(), -1, Integer::sum);
                } else {
                    stray++;
                }
            }
        }
        return stray;
    }

    int size() {
        return entries.size();
    }

    /** The tick of a command; or the end, for the index after the last. */
    long tick(int index) {
        return index < size() ? entries.get(index).tick : end;
    }

    private void addAll(TickLog<ICommand<? super T>> log) {
        log.visit(
                log.first(),
                Long.MAX_VALUE,
                (index, tick, player, command) -> entries.add(new Entry<>(tick, player, command)));
    }
}
