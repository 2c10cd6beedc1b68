package io.github.retick.format.internal;

import io.github.retick.format.ReadLimits;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;

/** Holds one read to its {@link ReadLimits}. */
public final class Budget {
    private static final int SHORT_KEY = 64;

    private final ReadLimits limits;
    private final Set<String> longKeys = new HashSet<>();
    private long longKeyLength;
    private long memory;
    private long unpacked;

    public Budget(ReadLimits limits) {
        this.limits = Objects.requireNonNull(limits, "limits");
    }

    public ReadLimits limits() {
        return limits;
    }

    /** Counts heap that is about to be taken. A negative number gives it back. */
    public void take(long bytes) throws BadInput {
        memory += bytes;
        if (memory > limits.maxMemory()) {
            throw over("it needs more than " + limits.maxMemory() + " bytes of memory", "withMaxMemory");
        }
    }

    /** Counts a string that is kept. */
    public void takeString(int length) throws BadInput {
        if (length > limits.maxStringLength()) {
            throw longString();
        }
        take(56 + 2L * length);
    }

    /** Jackson's parser keeps every key, in time that is quadratic in their total length, so that is bounded. */
    public void noteKey(String key) throws BadInput {
        if (key.length() > SHORT_KEY && longKeys.add(key)) {
            longKeyLength += key.length();
            if (longKeyLength > limits.maxStringLength()) {
                throw over(
                        "its long keys add up to more than " + limits.maxStringLength() + " characters",
                        "withMaxStringLength");
            }
        }
    }

    /** Counts bytes that have been unpacked from a chunk, or values that have been spelt out. */
    public void decode(long bytes) throws BadInput {
        unpacked += bytes;
        checkBytes(unpacked);
    }

    void checkBytes(long decoded) throws BadInput {
        if (decoded > limits.maxBytes()) {
            throw over("it decodes to more than " + limits.maxBytes() + " bytes", "withMaxBytes");
        }
    }

    public void checkCommands(long count) throws BadInput {
        if (count > limits.maxCommands()) {
            throw over("it has more than " + limits.maxCommands() + " commands", "withMaxCommands");
        }
    }

    public void checkTicks(long length) throws BadInput {
        if (length > limits.maxTicks()) {
            throw over("it lasts more than " + limits.maxTicks() + " ticks", "withMaxTicks");
        }
    }

    public BadInput longString() {
        return over("it has a string of more than " + limits.maxStringLength() + " characters", "withMaxStringLength");
    }

    public BadInput deepNesting() {
        return over("it nests more than " + limits.maxNesting() + " deep", "withMaxNesting");
    }

    private static BadInput over(String what, String method) {
        return new BadInput("the file is over a limit: " + what + ". If you trust it, use ReadLimits." + method);
    }
}
