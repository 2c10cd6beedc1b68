package io.github.retick.format.internal.recording;

import io.github.retick.format.internal.BadInput;
import io.github.retick.replay.internal.MutableRecording;
import io.github.retick.replay.internal.TickLog;
import io.github.retick.state.Snapshot;
import io.github.retick.state.internal.capture.nodes.StoredCapture;
import io.github.retick.state.internal.content.Marks;
import io.github.retick.state.internal.delta.ChainedState;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/** The starting state and the seek points of a recording, named by its schema and with no class of its game. */
public final class RecordedStates {
    private static final int MAX_LISTED = 20;

    private final MutableRecording<?> contents;

    public RecordedStates(MutableRecording<?> contents) {
        this.contents = contents;
    }

    public List<Long> ticks() {
        List<Long> ticks = new ArrayList<>();
        if (contents.state() != null) {
            ticks.add(contents.origin());
        }
        TickLog<ChainedState> points = contents.seekPoints();
        for (long i = points.first(); i < points.end(); i++) {
            ticks.add(points.tick(i));
        }
        return Collections.unmodifiableList(ticks);
    }

    /** Throws {@link IllegalArgumentException} unless it is one of the {@link #ticks}. */
    public Snapshot at(long tick) throws BadInput {
        int[] words = wordsAt(tick);
        for (int at = 0; at < words.length; at++) {
            if (Marks.startsWith(words, at, words.length, Marks.FIRST_TOP)) {
                throw new BadInput(
                        "its states were captured by Retick 0.2.0, which stored no schema, so only the game's"
                                + " classes can read them. Recorder.rewrite gives a recording with a schema; run it before"
                                + " those classes change");
            }
            if (contents.schema().isEmpty() && Marks.startsWith(words, at, words.length, Marks.TOP)) {
                throw new BadInput("the state of tick " + tick + " is captured, but the file's schema is missing");
            }
        }
        try {
            return Snapshot.ofNamed(StoredCapture.withoutOtherNames(words, contents.schema()));
        } catch (IllegalStateException misfit) {
            throw new BadInput(
                    "the state of tick " + tick + " does not fit the file's schema: " + misfit.getMessage(), misfit);
        }
    }

    private int[] wordsAt(long tick) throws BadInput {
        List<Long> ticks = ticks();
        int found = Collections.binarySearch(ticks, tick);
        if (found < 0) {
            throw new IllegalArgumentException(
                    ticks.isEmpty()
                            ? "the recording holds no state"
                            : "the recording holds no state of tick " + tick + ". It has " + near(ticks, -found - 1));
        }
        return found == 0
                ? SeekPointReader.words(Objects.requireNonNull(contents.state()))
                : Objects.requireNonNull(contents.seekPoints().at(tick)).words();
    }

    private static String near(List<Long> ticks, int index) {
        int from = Math.max(0, Math.min(index - MAX_LISTED / 2, ticks.size() - MAX_LISTED));
        String listed =
                ticks.subList(from, Math.min(ticks.size(), from + MAX_LISTED)).toString();
        listed = listed.substring(1, listed.length() - 1);
        if (ticks.size() > MAX_LISTED) {
            return ticks.size() + ", from tick " + ticks.get(0) + " to " + ticks.get(ticks.size() - 1)
                    + ". The nearest are " + listed;
        }
        return (ticks.size() == 1 ? "only that of tick " : "those of ticks ") + listed;
    }
}
