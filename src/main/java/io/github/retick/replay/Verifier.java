package io.github.retick.replay;

import io.github.retick.internal.Text;
import io.github.retick.replay.internal.TickLog;
import java.util.Locale;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Compares a run with the recorded checksums, and remembers how that went. */
final class Verifier {
    /** What a mismatch does, beyond being remembered. */
    enum Mode {
        /** Nothing is compared. */
        OFF,
        QUIET,
        /** For a live game: it throws, but cannot wait for a look ahead that names the fields. */
        LIVE,
        THROW
    }

    private final TickLog<Integer> checksums;
    private final long origin;
    private final Function<Mode, String> fields;
    private final BooleanSupplier comparable;
    private Mode mode = Mode.QUIET;
    /** Every checksum up to this tick has matched. */
    private long matchedUpTo;

    private boolean finalMatched;

    /** Whether a checksum has been passed over, as the classes have changed too much to work it out. */
    private boolean excused;

    private @Nullable DesyncException desync;

    /** {@code comparable} says whether a mismatch counts. {@code fields} gives the words that name the fields of a mismatch that has just been met. With {@code OFF}, no state is there to compare. */
    Verifier(TickLog<Integer> checksums, long origin, Function<Mode, String> fields, BooleanSupplier comparable) {
        this.fields = fields;
        this.comparable = comparable;
        this.checksums = checksums;
        this.origin = origin;
        matchedUpTo = origin;
    }

    void setMode(Mode mode) {
        this.mode = mode;
    }

    /** The first tick from {@code tick} on that is to be compared, or {@code Long.MAX_VALUE}. */
    long nextDue(long tick) {
        long index = checksums.indexOf(tick);
        return index == checksums.end() ? Long.MAX_VALUE : checksums.tick(index);
    }

    boolean isOn() {
        return mode != Mode.OFF;
    }

    /** Whether all play up to {@code tick} is known to match. */
    boolean hasMatched(long tick) {
        return tick <= matchedUpTo && desync == null;
    }

    /** Whether a checkpoint of {@code tick} is known to be of the recorded game, as all of a live game are. */
    boolean vouchesFor(long tick) {
        return mode == Mode.LIVE || tick <= matchedUpTo;
    }

    /**
     * The tick from which play must still be compared, for all checksums up to {@code tick} to have matched; or -1.
     *
     * @throws DesyncException if one is known not to match
     */
    long unverifiedFrom(long tick) {
        if (desync != null && desync.firstBadTick() <= tick) {
            throw desync;
        }
        return !excused && nextDue(matchedUpTo + 1) <= tick ? matchedUpTo : -1;
    }

    /** Hears that the play in which a checksum did not match has been dropped. */
    void forgetDesync() {
        desync = null;
    }

    /** Compares state {@code tick}, which has a checksum, and says whether it matches. */
    boolean compare(long tick, int actual) {
        long index = checksums.indexOf(tick);
        long previous = tickBefore(index);
        boolean matches = matches(previous, tick, checksums.get(index), actual, false);
        if (matches && previous <= matchedUpTo) {
            matchedUpTo = Math.max(matchedUpTo, tick);
        }
        return matches;
    }

    /** Hears that the seek point of {@code tick} is not the state that its checksum stands for. */
    void rejectSeekPoint(long tick) {
        reject(
                tick,
                tick,
                () -> "the seek point of tick " + tick + " disagrees with its checksum."
                        + " The file has been damaged or edited.");
    }

    /** Hears of a command that the rules do not allow, and of the words that say why. */
    void rejectCommand(long tick, int player, Object command, String why) {
        reject(
                tick,
                tick + 1,
                () -> "the game refuses " + Text.show(command) + " by player " + player + " at tick " + tick + ", "
                        + why + ".");
    }

    /** Hears of a call that has no recorded answer. */
    void rejectCall(long tick, String problem) {
        if (mode == Mode.LIVE) {
            throw missedCall(tick, problem);
        }
        reject(tick, tick + 1, () -> describeMiss(tick, problem));
    }

    static DesyncException missedCall(long tick, String problem) {
        return new DesyncException(describeMiss(tick, problem), tick, tick + 1);
    }

    private static String describeMiss(long tick, String problem) {
        return "the replay left the recording by tick " + tick + ": " + problem;
    }

    /** Goes on from what has been learnt in another world. */
    void follow(Verifier earlier) {
        mode = earlier.mode;
        desync = earlier.desync;
        finalMatched = earlier.finalMatched;
    }

    /** Compares the state after the tail. */
    void compareFinal(long tick, int recorded, int actual) {
        long previous = tickBefore(checksums.end());
        finalMatched |= matches(previous, tick, recorded, actual, true) && previous <= matchedUpTo;
    }

    Verdict verdict(boolean complete) {
        if (desync != null && isOn()) {
            throw desync;
        }
        if (!complete) {
            return Verdict.INCOMPLETE;
        }
        return finalMatched && desync == null ? Verdict.VERIFIED : Verdict.UNVERIFIED;
    }

    /** The last tick before this one that has a checksum, or else the origin. */
    long checksumBefore(long tick) {
        return tickBefore(checksums.indexOf(tick));
    }

    static String describe(int actual, int recorded) {
        return String.format(Locale.ROOT, "the checksum is %08x, not %08x", actual, recorded);
    }

    static String describe(long good, long bad, String difference) {
        return "the replay left the recording after tick " + good + ": at tick " + bad + " " + difference
                + " Give the recording to Determinism.check to look for the cause.";
    }

    private long tickBefore(long index) {
        return index == checksums.first() ? origin : checksums.tick(index - 1);
    }

    private boolean matches(long previous, long tick, int recorded, int actual, boolean last) {
        if (recorded != actual && !comparable.getAsBoolean()) {
            excused = true;
        } else if (recorded != actual) {
            reject(
                    previous,
                    tick,
                    () -> describe(
                            lastGood(previous),
                            tick,
                            describe(actual, recorded) + "." + fields.apply(last ? Mode.OFF : mode)));
        }
        return recorded == actual;
    }

    private void reject(long previous, long tick, Supplier<String> message) {
        if (desync == null || tick < desync.firstBadTick()) {
            desync = new DesyncException(message.get(), lastGood(previous), tick);
        }
        if (mode == Mode.THROW || mode == Mode.LIVE) {
            throw desync;
        }
    }

    private long lastGood(long previous) {
        return vouchesFor(previous) ? previous : matchedUpTo;
    }
}
