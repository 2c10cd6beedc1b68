package io.github.retick.format;

import io.github.retick.format.internal.MeteredGenerator;

/**
 * The most that a file may ask of its reader. The defaults are well above ten hours of four players who each issue a
 * command 60 times a second, and refuse a hostile file before it fills the heap. A save that would pass one is refused. They do not apply to the game's own live state.
 *
 * <p>Immutable, and may be shared by any threads. Each {@code with} method returns a copy, and throws
 * {@link IllegalArgumentException} unless the limit is positive.
 */
@SuppressWarnings("EnumOrdinal") // It is only an index, and is never saved.
public final class ReadLimits {

    private enum Limit {
        BYTES,
        MEMORY,
        COMMANDS,
        TICKS,
        LEAD_IN,
        TICK_RATE,
        STRING_LENGTH,
        NESTING
    }

    /** By the ordinal of the limit. */
    private final long[] values;

    private ReadLimits(long[] values) {
        this.values = values;
    }

    /** The limits that a codec has unless it is given others. */
    public static ReadLimits defaults() {
        return new ReadLimits(new long[Limit.values().length])
                .withMaxBytes(2L << 30)
                .withMaxMemory(Runtime.getRuntime().maxMemory() / 2)
                .withMaxCommands(50_000_000)
                .withMaxTicks(50_000_000)
                .withMaxLeadIn(5_000_000)
                .withMaxTickRate(100_000)
                .withMaxStringLength(20_000_000)
                .withMaxNesting(500);
    }

    /** The size of the file once it is unpacked; 2 GiB by default. */
    public long maxBytes() {
        return get(Limit.BYTES);
    }

    /** The heap that the result may take, by the reader's estimate; half of the JVM's maximum by default. */
    public long maxMemory() {
        return get(Limit.MEMORY);
    }

    /** The number of commands in a recording; 50 million by default. */
    public long maxCommands() {
        return get(Limit.COMMANDS);
    }

    /** The length in ticks, which is what playback has to simulate; 50 million by default. */
    public long maxTicks() {
        return get(Limit.TICKS);
    }

    /** The ticks between a clip's state and its start, which opening it runs at once; 5 million by default. */
    public long maxLeadIn() {
        return get(Limit.LEAD_IN);
    }

    /** The ticks in a second, which playback runs as time passes; 100,000 by default. */
    public int maxTickRate() {
        return (int) get(Limit.TICK_RATE);
    }

    /** The characters in one string or key; 20 million by default. */
    public int maxStringLength() {
        return (int) get(Limit.STRING_LENGTH);
    }

    /** The depth of objects and arrays, of which each macro takes two; 500 by default. */
    public int maxNesting() {
        return (int) get(Limit.NESTING);
    }

    /** Sets {@link #maxBytes}. */
    public ReadLimits withMaxBytes(long limit) {
        return with(Limit.BYTES, limit);
    }

    /** Sets {@link #maxMemory}, in bytes. */
    public ReadLimits withMaxMemory(long limit) {
        return with(Limit.MEMORY, limit);
    }

    /** Sets {@link #maxCommands}. */
    public ReadLimits withMaxCommands(long limit) {
        return with(Limit.COMMANDS, limit);
    }

    /** Sets {@link #maxTicks}. */
    public ReadLimits withMaxTicks(long limit) {
        return with(Limit.TICKS, limit);
    }

    /** Sets {@link #maxLeadIn}. */
    public ReadLimits withMaxLeadIn(long limit) {
        return with(Limit.LEAD_IN, limit);
    }

    /** Sets {@link #maxTickRate}. */
    public ReadLimits withMaxTickRate(int limit) {
        return with(Limit.TICK_RATE, limit);
    }

    /** Sets {@link #maxStringLength}. */
    public ReadLimits withMaxStringLength(int limit) {
        return with(Limit.STRING_LENGTH, limit);
    }

    /** Sets {@link #maxNesting}, to at most 1,000, as each level takes room on the thread's stack. */
    public ReadLimits withMaxNesting(int limit) {
        if (limit > MeteredGenerator.MAX_NESTING) {
            throw new IllegalArgumentException(
                    "the nesting limit must be at most " + MeteredGenerator.MAX_NESTING + ", but is " + limit);
        }
        return with(Limit.NESTING, limit);
    }

    private long get(Limit limit) {
        return values[limit.ordinal()];
    }

    private ReadLimits with(Limit limit, long value) {
        if (value < (limit == Limit.LEAD_IN ? 0 : 1)) {
            throw new IllegalArgumentException("a limit must be positive, but is " + value);
        }
        long[] copy = values.clone();
        copy[limit.ordinal()] = value;
        return new ReadLimits(copy);
    }
}
