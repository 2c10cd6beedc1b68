package io.github.retick.replay;

import io.github.retick.internal.Text;
import io.github.retick.replay.Determinism.Difference;
import io.github.retick.replay.internal.Answers;
import io.github.retick.replay.internal.FrozenRecording;
import io.github.retick.replay.internal.TickLog;
import io.github.retick.state.internal.delta.ChainedState;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** {@link Determinism#compare}. Within a tick, the order is that of play: the checksum, the commands, the end. */
final class Comparison {
    private Comparison() {}

    static @Nullable Difference firstDifference(FrozenRecording<?> a, FrozenRecording<?> b) {
        if (a.contents().origin() == b.contents().origin()
                && !ChainedState.same(a.contents().state(), b.contents().state())) {
            return new Difference(a.contents().origin(), "the starting states differ");
        }
        long from = Math.max(a.startTick(), b.startTick());
        Difference first =
                earlier(inChecksums(a.contents().checksums(), b.contents().checksums()), inCommands(a, b, from));
        first = earlier(earlier(first, inAnswers(a, b, from)), atEnd(a, b));
        if (first == null && a.startTick() != b.startTick()) {
            return new Difference(from, "one starts at tick " + a.startTick() + ", the other at " + b.startTick());
        }
        return first;
    }

    private static @Nullable Difference inChecksums(TickLog<Integer> a, TickLog<Integer> b) {
        for (long i = a.first(); i < a.end(); i++) {
            Integer other = b.at(a.tick(i));
            if (other != null && !other.equals(a.get(i))) {
                return checksums(a.tick(i), "checksum", a.get(i), other);
            }
        }
        return null;
    }

    private static @Nullable Difference inCommands(FrozenRecording<?> a, FrozenRecording<?> b, long from) {
        Recording.Cursor<?> left = a.cursor(from);
        Recording.Cursor<?> right = b.cursor(from);
        while (true) {
            long leftTick = left.next() ? left.tick() : Long.MAX_VALUE;
            long rightTick = right.next() ? right.tick() : Long.MAX_VALUE;
            long tick = Math.min(leftTick, rightTick);
            if (tick == Long.MAX_VALUE) {
                return null;
            }
            if (leftTick != rightTick
                    || left.player() != right.player()
                    || !left.command().equals(right.command())) {
                return new Difference(tick, show(left, leftTick == tick) + ", then " + show(right, rightTick == tick));
            }
        }
    }

    private static @Nullable Difference inAnswers(FrozenRecording<?> a, FrozenRecording<?> b, long from) {
        long to = Math.min(a.endTick(), b.endTick()) + (a.endTick() == b.endTick() ? 1 : 0);
        TickLog<Answers> left = a.contents().answers().between(from, to).normalized();
        TickLog<Answers> right = b.contents().answers().between(from, to).normalized();
        for (long i = 0; i < Math.max(left.end(), right.end()); i++) {
            long leftTick = i < left.end() ? left.tick(i) : Long.MAX_VALUE;
            long rightTick = i < right.end() ? right.tick(i) : Long.MAX_VALUE;
            if (leftTick != rightTick || !left.get(i).equals(right.get(i))) {
                long tick = Math.min(leftTick, rightTick);
                boolean isLeft = leftTick != rightTick
                        ? leftTick == tick
                        : left.get(i).call.compareTo(right.get(i).call) < 0;
                Answers.Call call = (isLeft ? left : right).get(i).call;
                return new Difference(tick, show(a, tick, call) + ", then " + show(b, tick, call));
            }
        }
        return null;
    }

    private static Answers show(FrozenRecording<?> recording, long tick, Answers.Call call) {
        return recording.contents().answers().cursor().at(tick).getOrDefault(call, new Answers(call));
    }

    private static @Nullable Difference atEnd(FrozenRecording<?> a, FrozenRecording<?> b) {
        if (a.endTick() != b.endTick()) {
            return new Difference(
                    Math.min(a.endTick(), b.endTick()),
                    "one ends at tick " + a.endTick() + ", the other at " + b.endTick());
        }
        Integer left = a.finalChecksum();
        Integer right = b.finalChecksum();
        return left == null || right == null || left.equals(right)
                ? null
                : checksums(a.endTick(), "final checksum", left, right);
    }

    private static String show(Recording.Cursor<?> cursor, boolean present) {
        return present ? Text.show(cursor.command()) + " by player " + cursor.player() : "no command";
    }

    private static Difference checksums(long tick, String what, int left, int right) {
        return new Difference(tick, String.format(Locale.ROOT, "%s %08x, then %08x", what, left, right));
    }

    private static @Nullable Difference earlier(@Nullable Difference one, @Nullable Difference other) {
        return one == null || (other != null && other.tick() < one.tick()) ? other : one;
    }
}
