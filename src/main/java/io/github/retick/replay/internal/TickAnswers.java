package io.github.retick.replay.internal;

import io.github.retick.internal.Text;
import io.github.retick.sim.internal.CallRouting;
import io.github.retick.sim.internal.RecordedMethod;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Takes and gives the answers of the one command or step that is running. */
final class TickAnswers implements CallRouting.Answerer {
    /** A game that waits for an answer to change must not wait for ever. */
    private static final int MAX_MISSES = 100_000;

    private static final int SPARE_SERIES = 1024;

    /** One call, with its answers in the last run that made it. */
    private static final class Series {
        final Answers.Call call;

        @Nullable
        RecordedMethod method;

        @Nullable
        Object[] keys = {};

        long run;
        int count;

        @Nullable
        Object[] values = new Object[1];

        @Nullable
        Answers recorded;

        Series(Answers.Call call) {
            this.call = call;
        }
    }

    private final Map<Answers.Call, Series> byCall = new HashMap<>();
    private final List<Series> made = new ArrayList<>();

    /** The calls of the last step, in order. The next mostly makes the same, and so need not spell them out. */
    private @Nullable Series[] order = new Series[64];

    private Map<Answers.Call, Answers> table = Collections.emptyMap();
    private @Nullable HeldAnswers standIn;
    private boolean recording;
    private int command;
    private int position;
    private long run;
    private int misses;
    private @Nullable String firstMiss;

    /**
     * Starts on a command or a step.
     *
     * @param holding the answers of the tick, or while recording those that it has so far
     * @param outside what answers in place of the real objects, if anything
     */
    void begin(int place, Map<Answers.Call, Answers> holding, boolean records, @Nullable HeldAnswers outside) {
        if (byCall.size() > SPARE_SERIES + 2 * table.size()) {
            byCall.clear();
            Arrays.fill(order, null);
        }
        command = place;
        table = holding;
        recording = records;
        standIn = outside;
        made.clear();
        position = 0;
        misses = 0;
        firstMiss = null;
        run++;
    }

    /** Says which call had no answer, or null if all had. */
    @Nullable
    String firstMiss() {
        return firstMiss;
    }

    @Override
    public boolean isLive() {
        return recording && standIn == null;
    }

    @Override
    public void put(RecordedMethod method, @Nullable Object @Nullable [] arguments, @Nullable Object answer) {
        add(find(method, arguments), answer);
    }

    @Override
    public @Nullable Object take(RecordedMethod method, @Nullable Object @Nullable [] arguments) {
        Series series = find(method, arguments);
        if (standIn != null) {
            Object answer = standIn.get(series.call, series.count, method);
            add(series, answer);
            return answer;
        }
        int earlier = series.count++;
        Answers recorded = series.recorded;
        if (recorded == null || earlier >= recorded.size()) {
            return method.isVoid()
                    ? null
                    : miss(
                            series,
                            method,
                            earlier == 0 ? "which has no recorded answer" : "more often than the recorded game did");
        }
        Object answer = recorded.get(earlier);
        return method.fits(answer)
                ? answer
                : miss(series, method, "which cannot give its recorded answer, " + Text.show(answer));
    }

    /**
     * Adds what differs from the table to {@code changes}.
     *
     * @param commands for a step, the number of commands in its tick
     * @param all whether to add the rest too
     */
    void findChanges(long commands, boolean all, List<Answers> changes) {
        int kept = 0;
        for (int i = 0; i < made.size(); i++) {
            Series series = made.get(i);
            int count = series.count;
            while (count > 0
                    && series.values[count - 1] == null
                    && Objects.requireNonNull(series.method).isVoid()) {
                count--;
            }
            Answers before = series.recorded;
            kept += before == null ? 0 : 1;
            if (before == null ? count > 0 : all || !before.has(series.values, count)) {
                changes.add(new Answers(series.call, Arrays.copyOf(series.values, count)));
            }
        }
        for (Answers.Call call : kept < table.size() ? table.keySet() : Collections.<Answers.Call>emptySet()) {
            Series series = byCall.get(call);
            boolean own = call.command() == command || (command == 0 && call.command() > commands);
            if (own && (series == null || series.run != run)) {
                changes.add(new Answers(call));
            }
        }
    }

    private Series find(RecordedMethod method, @Nullable Object @Nullable [] arguments) {
        Series series = command == 0 && position < order.length ? order[position] : null;
        if (series == null || !method.equals(series.method) || !RecordedMethod.haveKeys(arguments, series.keys)) {
            series = byCall.computeIfAbsent(new Answers.Call(command, method.describe(arguments)), Series::new);
            series.method = method;
            series.keys = RecordedMethod.keysOf(arguments);
            if (command == 0) {
                order = position < order.length ? order : Arrays.copyOf(order, 2 * position);
                order[position] = series;
            }
        }
        position++;
        if (series.run != run) {
            series.run = run;
            series.count = 0;
            series.recorded = table.get(series.call);
            made.add(series);
        }
        return series;
    }

    private static void add(Series series, @Nullable Object answer) {
        if (series.count == series.values.length) {
            series.values = Arrays.copyOf(series.values, 2 * series.count);
        }
        series.values[series.count++] = answer;
    }

    /** The game gets to finish, as an exception could leave it in the middle of drawing, or be caught. */
    private @Nullable Object miss(Series series, RecordedMethod method, String why) {
        firstMiss = firstMiss != null ? firstMiss : "the game called " + series.call + ", " + why + ".";
        if (++misses > MAX_MISSES) {
            throw new IllegalStateException(firstMiss);
        }
        return method.zero();
    }
}
