package io.github.retick.replay.internal;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The answers of a recording. It holds only what differs from the tick before. Now and then it also keeps all that hold,
 * so that a {@link Cursor} finds those of any tick at once.
 */
public final class AnswerLog {
    /** The call by which a recording notes a tick that no load can take back. */
    public static final Answers.Call IRREVERSIBLE = new Answers.Call(0, "markIrreversible()");

    private static final int LEAST_BETWEEN_TABLES = 256;

    private final TickLog<Answers> changes;

    /** Each has all that holds before the changes of its tick. */
    private final TickLog<Answers[]> tables;

    private final Cursor last = new Cursor();

    /** What lies before this tick is kept only for what still holds in it. */
    private long first;

    private long sinceTable;
    private int drops;
    private boolean irreversible;

    AnswerLog() {
        this(new TickLog<>(), new TickLog<>());
    }

    private AnswerLog(TickLog<Answers> changes, TickLog<Answers[]> tables) {
        this.changes = changes;
        this.tables = tables;
    }

    /** Reads the answers of one tick after another, in any order. For one thread. */
    public final class Cursor {
        private final Map<Answers.Call, Answers> table = new HashMap<>();
        private long tick = Long.MAX_VALUE;
        private long next;
        private int seenDrops;

        /** Returns the answers that hold in a tick, which are valid until the next call. */
        public Map<Answers.Call, Answers> at(long target) {
            if (target < tick || target > tick + LEAST_BETWEEN_TABLES || seenDrops != drops) {
                long index = tables.indexOf(target + 1) - 1;
                table.clear();
                next = index < tables.first() ? changes.first() : changes.indexOf(tables.tick(index));
                for (Answers answers : index < tables.first() ? new Answers[0] : tables.get(index)) {
                    apply(answers, table);
                }
                seenDrops = drops;
            }
            for (tick = target; next < changes.end() && changes.tick(next) <= target; next++) {
                apply(changes.get(next), table);
            }
            return table;
        }
    }

    public Cursor cursor() {
        return new Cursor();
    }

    public long lastTick() {
        return changes.lastTick();
    }

    /** Whether play has done, at any tick, what no load can take back. */
    public boolean isIrreversible() {
        return irreversible;
    }

    /** Whether a tick before this one has answers. */
    public boolean hasAnyBefore(long tick) {
        return tick > first && (changes.indexOf(tick) > changes.first() || tables.floor(tick) != null);
    }

    public void add(long tick, Answers answers) {
        MutableRecording.checkTick(tick, lastTick(), "an answer");
        if (sinceTable >= LEAST_BETWEEN_TABLES && tick > Math.max(lastTick(), tables.lastTick())) {
            Collection<Answers> all = last.at(tick - 1).values();
            tables.add(tick, 0, all.toArray(new Answers[0]));
            // So tables take a small part of the memory, however many calls there are.
            sinceTable = -4L * all.size();
        }
        changes.add(tick, 0, answers);
        sinceTable++;
        irreversible |= answers.call.equals(IRREVERSIBLE);
    }

    /** The answers as they were added, from a tick on. */
    public TickLog<Answers> since(long tick) {
        return changes.between(tick, Long.MAX_VALUE);
    }

    /**
     * The changes in the one form that equal play has: all that holds in the first tick, and then what differs, in the order of
     * the calls. Nothing else is left of earlier ticks.
     */
    public TickLog<Answers> normalized() {
        TickLog<Answers> result = new TickLog<>();
        Map<Answers.Call, Answers> held = new HashMap<>();
        SortedMap<Answers.Call, Answers> ofTick = new TreeMap<>(cursor().at(first));
        long tick = first;
        for (long i = changes.indexOf(first + 1); ; i++) {
            if (i == changes.end() || changes.tick(i) != tick) {
                for (Answers answers : ofTick.values()) {
                    Answers before = apply(answers, held);
                    if (before == null ? answers.size() > 0 : !before.equals(answers)) {
                        result.add(tick, 0, answers);
                    }
                }
                ofTick.clear();
            }
            if (i == changes.end()) {
                return result;
            }
            tick = changes.tick(i);
            ofTick.put(changes.get(i).call, changes.get(i));
        }
    }

    /** Drops the changes of {@code tick} and later. */
    public void dropFrom(long tick) {
        changes.dropFrom(changes.indexOf(tick));
        tables.dropFrom(tables.indexOf(tick + 1));
        drops++;
    }

    void dropBefore(long tick) {
        long from = tableTick(tick);
        changes.dropBefore(changes.indexOf(from));
        tables.dropBefore(tables.indexOf(from));
        first = tick;
        drops++;
    }

    /** An independent log of the ticks from {@code from} to before {@code to}. */
    public AnswerLog between(long from, long to) {
        long start = from < to ? tableTick(from) : to;
        AnswerLog part = new AnswerLog(changes.between(start, to), tables.between(start, to));
        part.first = from;
        part.irreversible = irreversible;
        return part;
    }

    AnswerLog copy() {
        return between(first, Long.MAX_VALUE);
    }

    /** The tick from which a cursor reads on its way to this one. */
    private long tableTick(long tick) {
        long index = tables.indexOf(tick + 1);
        return index == tables.first() ? 0 : tables.tick(index - 1);
    }

    private static @Nullable Answers apply(Answers answers, Map<Answers.Call, Answers> table) {
        return answers.size() == 0 ? table.remove(answers.call) : table.put(answers.call, answers);
    }
}
