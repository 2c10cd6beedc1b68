package io.github.retick.format.internal;

import com.fasterxml.jackson.core.JsonFactory;
import io.github.retick.format.Journal;
import io.github.retick.format.ReadLimits;
import io.github.retick.internal.Warnings;
import io.github.retick.sim.TickRate;
import java.io.IOException;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Holds one read or one write to its {@link ReadLimits}. For one thread. */
public final class Budget {
    private static final int MAX_DIGITS = 1000;

    /** More than a reader counts for any byte: the dearest are an empty list or object in JSON, and a cell that makes a command. */
    private static final int MOST_MEMORY_FOR_A_BYTE = 64;

    private static final int MOST_FIXED_MEMORY = 1 << 16;

    /** What becomes of a limit that is passed. */
    private interface Verdict {
        void onPassed(BadInput problem) throws BadInput;
    }

    private final ReadLimits limits;
    private final long maxMemory;
    private final @Nullable Verdict verdict;

    /** The one whose parsers this shares, if any. */
    private final @Nullable Budget lender;

    private volatile @Nullable JsonFactory parsers;
    private long memory;
    private long unpacked;
    private boolean readBack;

    public Budget(ReadLimits limits) {
        this(limits, null, null);
    }

    private Budget(ReadLimits limits, @Nullable Verdict verdict, @Nullable Budget lender) {
        this.limits = Objects.requireNonNull(limits, "limits");
        maxMemory = limits.maxMemory();
        this.verdict = verdict;
        this.lender = lender;
    }

    /** A budget that refuses a save, with {@link IllegalArgumentException}. */
    public static Budget ofSave(ReadLimits limits) {
        return new Budget(
                limits,
                problem -> {
                    throw unreadable(problem);
                },
                null);
    }

    /** A budget that warns of the first limit that is passed. A journal goes on, since higher limits can read all that it keeps. */
    public static Budget ofJournal(ReadLimits limits) {
        boolean[] warned = {false};
        return new Budget(
                limits,
                problem -> {
                    if (!warned[0]) {
                        warned[0] = true;
                        Warnings.log(
                                Journal.class,
                                "This codec will not read the journal that it is writing, as " + problem.getMessage());
                    }
                },
                null);
    }

    /** The refusal of a save. */
    public static IllegalArgumentException unreadable(IOException problem) {
        return new IllegalArgumentException("this codec could not read the file back: " + problem.getMessage());
    }

    /** Of a save, says that only reading the file can tell whether it is within the limits. */
    public void requireReadBack() {
        readBack = true;
    }

    /** Of a save, whether a reader is within the limit on memory whatever it makes of the bytes. */
    public boolean leavesRoomForAnyReader() {
        return !readBack && unpacked < (limits.maxMemory() - memory - MOST_FIXED_MEMORY) / MOST_MEMORY_FOR_A_BYTE;
    }

    /** Makes any number of budgets for small reads, on any thread, which share what is costly to set up. */
    public static Supplier<Budget> supplier(ReadLimits limits) {
        Budget shared = new Budget(limits);
        return () -> new Budget(limits, null, shared);
    }

    public ReadLimits limits() {
        return limits;
    }

    /** Makes parsers that keep to the limits. */
    public JsonFactory parsers() {
        if (lender != null) {
            return lender.parsers();
        }
        JsonFactory made = parsers;
        if (made == null) {
            made = new StrictJsonFactory(this);
            parsers = made;
        }
        return made;
    }

    /** The heap that has been counted. */
    public long memory() {
        return memory;
    }

    /** Counts heap that is about to be taken. A negative number gives it back. */
    public void take(long bytes) throws BadInput {
        memory += bytes;
        if (memory > maxMemory) {
            refuse(over("it needs more than " + limits.maxMemory() + " bytes of memory", "withMaxMemory"));
        }
    }

    /** Counts a string that is kept. */
    public void takeString(int length) throws BadInput {
        checkString(length);
        take(56 + 2L * length);
    }

    /** Checks that there is room for a text that is being put together, and for the copies that reading it makes. */
    public void checkText(int length) throws BadInput {
        if (length >= ChunkReader.MAX_SIZE / 2) {
            throw new BadInput("a command comes to 1 GiB");
        }
        take(8L * length);
        take(-8L * length);
    }

    /** Counts bytes that have been unpacked from a chunk, or values that have been spelt out. */
    public void decode(long bytes) throws BadInput {
        unpacked += bytes;
        checkBytes(unpacked);
    }

    public void checkCommands(long count) throws BadInput {
        if (count > limits.maxCommands()) {
            refuse(over("it has more than " + limits.maxCommands() + " commands", "withMaxCommands"));
        }
    }

    public void checkTicks(long length) throws BadInput {
        if (length > limits.maxTicks()) {
            refuse(over("it lasts more than " + limits.maxTicks() + " ticks", "withMaxTicks"));
        }
    }

    public void checkLeadIn(long length) throws BadInput {
        if (length > limits.maxLeadIn()) {
            refuse(over(
                    "it would run " + length + " ticks at once and unseen, and the limit is " + limits.maxLeadIn(),
                    "withMaxLeadIn"));
        }
    }

    public void checkTickRate(TickRate rate) throws BadInput {
        if (rate.perSecond() > limits.maxTickRate()) {
            refuse(over(
                    "it has " + rate + " ticks a second, and the limit is " + limits.maxTickRate(), "withMaxTickRate"));
        }
    }

    void checkBytes(long decoded) throws BadInput {
        if (decoded > limits.maxBytes()) {
            refuse(over("it decodes to more than " + limits.maxBytes() + " bytes", "withMaxBytes"));
        }
    }

    public void checkString(long length) throws BadInput {
        if (length > limits.maxStringLength()) {
            refuse(longString());
        }
    }

    public void checkNesting(int depth) throws BadInput {
        if (depth > limits.maxNesting()) {
            refuse(deepNesting());
        }
    }

    void checkDigits(long digits) throws BadInput {
        if (digits > maxDigits()) {
            refuse(longNumber());
        }
    }

    /** A long number takes more than linear time to parse, so only a reader that trusts any string takes one. */
    int maxDigits() {
        return limits.maxStringLength() == Integer.MAX_VALUE ? Integer.MAX_VALUE : MAX_DIGITS;
    }

    BadInput longString() {
        return over("it has a string of more than " + limits.maxStringLength() + " characters", "withMaxStringLength");
    }

    BadInput longNumber() {
        return over("it has a number of more than " + MAX_DIGITS + " digits", "withMaxStringLength(Integer.MAX_VALUE)");
    }

    BadInput deepNesting() {
        return over("it nests more than " + limits.maxNesting() + " deep", "withMaxNesting");
    }

    private void refuse(BadInput problem) throws BadInput {
        if (verdict == null) {
            throw problem;
        }
        verdict.onPassed(problem);
    }

    private static BadInput over(String what, String method) {
        return new BadInput("the file is over a limit: " + what + ". If you trust it, use ReadLimits." + method);
    }
}
