package io.github.retick.net.internal.rollback;

import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.ByteReader;
import io.github.retick.format.internal.ByteSink;
import io.github.retick.net.internal.link.Limits;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;

/** Who is out of the match in one confirmed state, and since when. Every peer that has that state says the same. Immutable. */
public final class Absences {
    public static final Absences NONE = new Absences(new TreeMap<>());

    /** By player, the first tick without them. */
    private final SortedMap<Integer, Long> since;

    private Absences(SortedMap<Integer, Long> since) {
        this.since = since;
    }

    public static Absences read(ByteReader in) throws BadInput {
        SortedMap<Integer, Long> since = new TreeMap<>();
        while (in.hasMore()) {
            since.put(
                    (int) in.unsigned(0, Limits.MAX_PLAYERS - 1, "a player"),
                    in.unsigned(0, Limits.MAX_TICK, "a tick"));
        }
        return new Absences(since);
    }

    /** Writes the end of a message. */
    public ByteSink write(ByteSink out) {
        since.forEach((player, tick) -> out.unsigned(player).unsigned(tick));
        return out;
    }

    public boolean has(int player) {
        return since.containsKey(player);
    }

    /** As a set. */
    public int players() {
        return since.keySet().stream().mapToInt(player -> 1 << player).sum();
    }

    Absences after(InputFrame.Event event, int player, long tick) {
        if (event == InputFrame.Event.NONE) {
            return this;
        }
        SortedMap<Integer, Long> next = new TreeMap<>(since);
        if (event == InputFrame.Event.LEFT) {
            next.put(player, tick);
        } else {
            next.remove(player);
        }
        return new Absences(next);
    }

    /** Words to follow "the game ended at tick 600". They tell apart the two halves of a match that has split. */
    public String describe() {
        StringJoiner words = new StringJoiner(" and ", ", without ", "").setEmptyValue("");
        since.forEach((player, tick) -> words.add("player " + player + " from tick " + tick));
        return words.toString();
    }
}
