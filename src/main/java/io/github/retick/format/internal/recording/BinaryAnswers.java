package io.github.retick.format.internal.recording;

import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.Budget;
import io.github.retick.format.internal.ByteReader;
import io.github.retick.format.internal.ByteSink;
import io.github.retick.format.internal.ColumnReader;
import io.github.retick.format.internal.ColumnWriter;
import io.github.retick.replay.internal.AnswerLog;
import io.github.retick.replay.internal.Answers;
import io.github.retick.replay.internal.TickLog;
import io.github.retick.sim.internal.Thrown;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes or reads the answers in the chunks of one file. Within a chunk, those of each call are columns. */
final class BinaryAnswers {
    /** What a change takes in memory, and each of its answers. */
    static final int BYTES_A_CHANGE = 64;

    static final int BYTES_AN_ANSWER = 24;

    private record Change(long tick, Answers answers) {}

    private final Map<Answers.Call, Integer> numbers = new HashMap<>();
    private final List<Answers.Call> calls = new ArrayList<>();
    private final ColumnWriter writer = new ColumnWriter();
    private final ColumnReader reader = new ColumnReader();
    private final Budget budget;

    BinaryAnswers(Budget budget) {
        this.budget = budget;
    }

    /** Writes the changes with the indices from {@code from} to before {@code to}, whose ticks count from {@code base}. */
    void write(TickLog<Answers> log, long from, long to, long base, ByteSink out) throws BadInput {
        Map<Answers.Call, List<Change>> byCall = new LinkedHashMap<>();
        for (long i = from; i < to; i++) {
            byCall.computeIfAbsent(log.get(i).call, call -> new ArrayList<>()).add(new Change(log.tick(i), log.get(i)));
        }
        for (Map.Entry<Answers.Call, List<Change>> entry : byCall.entrySet()) {
            Answers.Call call = entry.getKey();
            Integer known = numbers.putIfAbsent(call, numbers.size());
            out.unsigned(known == null ? 0 : known + 1L);
            if (known == null) {
                out.unsigned(call.command()).string(call.text());
            }
            writeChanges(entry.getValue(), base, out);
        }
    }

    /** Reads what is left of a chunk, whose ticks lie from {@code base} to {@code reached}. */
    void read(ByteReader in, long base, long reached, AnswerLog log) throws BadInput {
        List<Change> changes = new ArrayList<>();
        while (in.hasMore()) {
            int number = (int) in.unsigned(0, calls.size(), "the number of a call");
            if (number == 0) {
                budget.take(BYTES_A_CHANGE);
                calls.add(new Answers.Call(
                        (int) in.unsigned(0, Integer.MAX_VALUE, "the place of a command"), in.string()));
            }
            readChanges(in, calls.get((number == 0 ? calls.size() : number) - 1), base, reached, changes);
        }
        changes.sort(Comparator.comparingLong(Change::tick));
        changes.forEach(change -> log.add(change.tick, change.answers));
    }

    private void writeChanges(List<Change> changes, long base, ByteSink out) throws BadInput {
        long[] cells = new long[2 * changes.size()];
        List<@Nullable Object> values = new ArrayList<>();
        for (int i = 0; i < changes.size(); i++) {
            cells[2 * i] = changes.get(i).tick - (i == 0 ? base : changes.get(i - 1).tick);
            cells[2 * i + 1] = changes.get(i).answers.size();
            values.addAll(changes.get(i).answers.asList());
        }
        budget.take((long) BYTES_A_CHANGE * changes.size() + (long) BYTES_AN_ANSWER * values.size());
        out.unsigned(changes.size());
        writePairs(cells, out);
        cells = new long[2 * values.size()];
        for (int i = 0; i < values.size(); i++) {
            cells[2 * i] = AnswerKind.ALL.indexOf(AnswerKind.of(values.get(i)));
            cells[2 * i + 1] = AnswerKind.bitsOf(values.get(i));
        }
        writePairs(cells, out);
        for (Object value : values) {
            if (value instanceof String text) {
                out.string(text);
            }
            for (Thrown link = value instanceof Thrown thrown ? thrown : null; link != null; link = link.cause()) {
                String message = link.message();
                out.string(link.type())
                        .flag(message != null)
                        .string(message == null ? "" : message)
                        .flag(link.cause() != null);
            }
        }
    }

    private void writePairs(long[] cells, ByteSink out) {
        for (int column = 0; column < 2 && cells.length > 0; column++) {
            writer.write(cells, column, 2, cells.length / 2, out);
        }
    }

    private void readChanges(ByteReader in, Answers.Call call, long base, long reached, List<Change> changes)
            throws BadInput {
        int count = (int) in.unsigned(1, Integer.MAX_VALUE - 8, "the number of a call's changes");
        budget.take((long) BYTES_A_CHANGE * count);
        long[] gaps = column(in, count);
        long[] sizes = column(in, count);
        long total = 0;
        for (long size : sizes) {
            total += size;
            if (size < 0 || size > Integer.MAX_VALUE || total > Integer.MAX_VALUE - 8) {
                throw new BadInput(call + " cannot have " + size + " answers");
            }
        }
        budget.take(BYTES_AN_ANSWER * total);
        long[] kinds = column(in, (int) total);
        long[] bits = column(in, (int) total);
        long tick = base;
        for (int i = 0, next = 0; i < count; i++) {
            if (gaps[i] < 0 || gaps[i] > reached - tick) {
                throw new BadInput("an answer lies outside its chunk, which runs from tick " + base + " to " + reached);
            }
            tick += gaps[i];
            @Nullable Object[] values = new Object[(int) sizes[i]];
            for (int j = 0; j < values.length; j++, next++) {
                values[j] = readAnswer(in, kinds[next], bits[next]);
            }
            changes.add(new Change(tick, new Answers(call, values)));
        }
    }

    private long[] column(ByteReader in, int count) throws BadInput {
        long[] cells = new long[count];
        if (count > 0) {
            reader.read(in, cells, count);
        }
        return cells;
    }

    private static @Nullable Object readAnswer(ByteReader in, long code, long bits) throws BadInput {
        if (code < 0 || code >= AnswerKind.ALL.size()) {
            throw new BadInput("there is no kind of answer " + code);
        }
        AnswerKind kind = AnswerKind.ALL.get((int) code);
        return kind == AnswerKind.STRING
                ? in.string()
                : kind == AnswerKind.THROWS ? readThrown(in, 1) : kind.ofBits(bits);
    }

    private static Thrown readThrown(ByteReader in, int depth) throws BadInput {
        String type = in.string();
        boolean hasMessage = in.flag();
        String message = in.string();
        boolean hasCause = in.unsigned(0, depth < Thrown.MAX_DEPTH ? 1 : 0, "the flag of a cause") == 1;
        return new Thrown(type, hasMessage ? message : null, hasCause ? readThrown(in, depth + 1) : null);
    }
}
