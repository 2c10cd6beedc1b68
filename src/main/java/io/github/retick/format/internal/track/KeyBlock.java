package io.github.retick.format.internal.track;

import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.Budget;
import io.github.retick.format.internal.ByteReader;
import io.github.retick.format.internal.ByteSink;
import io.github.retick.format.internal.ColumnReader;
import io.github.retick.format.internal.ColumnWriter;
import io.github.retick.keyframe.KeyframeLayout;
import io.github.retick.keyframe.KeyframeLayout.Channel;
import io.github.retick.keyframe.KeyframeLayout.Kind;
import io.github.retick.keyframe.Track;
import io.github.retick.keyframe.internal.UnitQuaternions;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Some keys, as the columns of one chunk. Plain columns hold the bits of floats; scaled ones, rounded values as whole numbers. */
final class KeyBlock {
    private static final int MAX_KEYS = 1 << 15;

    /** A block of a wide layout has fewer keys, which bounds the reader's memory. */
    private static final int MAX_CELLS = 1 << 19;

    /** Larger numbers are no smaller than a float's bits. */
    private static final int MAX_SCALED = 1 << 20;

    private static final int UNSCALED = Integer.MIN_VALUE;
    private static final int ANY_SCALE = 127;

    private final KeyframeLayout layout;
    private final int width;
    private final int count;
    private final long[] ticks;
    private final long[] teleports;

    /** One key after another. */
    private final float[] values;

    private KeyBlock(KeyframeLayout layout, int count) {
        this.layout = layout;
        this.count = count;
        width = layout.width();
        ticks = new long[count];
        teleports = new long[count];
        values = new float[count * width];
    }

    /** The keys of tracks, one track after another, as blocks that are made as they are asked for. */
    static Iterable<KeyBlock> of(KeyframeLayout layout, List<Track> tracks) {
        return () -> new Iterator<KeyBlock>() {
            private long left = tracks.stream().mapToLong(Track::keyCount).sum();
            private int track;
            private int key;

            @Override
            public boolean hasNext() {
                return left > 0;
            }

            @Override
            public KeyBlock next() {
                KeyBlock block = new KeyBlock(layout, (int)
                        Math.min(left, Math.min(MAX_KEYS, MAX_CELLS / (2 + layout.width()))));
                float[] pose = new float[layout.width()];
                for (int row = 0; row < block.count; row++, key++, left--) {
                    if (key == tracks.get(track).keyCount()) {
                        track++;
                        key = 0;
                    }
                    block.ticks[row] = tracks.get(track).tickAt(key);
                    block.teleports[row] = tracks.get(track).isTeleport(key) ? 1 : 0;
                    tracks.get(track).valuesAt(key, pose);
                    System.arraycopy(pose, 0, block.values, row * pose.length, pose.length);
                }
                return block;
            }
        };
    }

    /** Gives each key to a builder, which {@code tracks} is asked for each time. */
    static void read(
            ByteReader in, KeyframeLayout layout, boolean scaled, Budget budget, Supplier<Track.Builder> tracks)
            throws BadInput {
        int count = (int) in.unsigned(1, MAX_KEYS, "the number of keys in a block");
        long borrowed = (2 + layout.width()) * (24 + (long) Long.BYTES * count);
        budget.decode((2L + layout.width()) * count);
        budget.take(borrowed + count * JsonTrackReader.keyBytes(layout));
        if ((long) count * layout.width() >= Integer.MAX_VALUE / 2) {
            throw new BadInput("a block of " + count + " keys is too large");
        }
        KeyBlock block = new KeyBlock(layout, count);
        block.readColumns(in, scaled);
        in.end();
        float[] pose = new float[layout.width()];
        for (int key = 0; key < count; key++) {
            System.arraycopy(block.values, key * pose.length, pose, 0, pose.length);
            if (block.teleports[key] == 1) {
                tracks.get().teleport(block.ticks[key], pose);
            } else {
                tracks.get().add(block.ticks[key], pose);
            }
        }
        budget.take(-borrowed);
    }

    void write(ByteSink out) {
        ColumnWriter columns = new ColumnWriter();
        out.unsigned(count);
        columns.write(ticks, 0, 1, count, out);
        columns.write(teleports, 0, 1, count, out);
        long[] cells = new long[count];
        for (Channel channel : layout.channels()) {
            long[] missing = missingParts(channel);
            if (channel.kind() == Kind.QUATERNION) {
                out.flag(missing != null);
            }
            if (missing != null) {
                columns.write(missing, 0, 1, count, out);
            }
            for (int i = 0; i < channel.width(); i++) {
                int exponent = exponent(channel.offset() + i, missing, i);
                out.flag(exponent != UNSCALED);
                if (exponent != UNSCALED) {
                    out.signed(exponent);
                }
                for (int key = 0; key < count; key++) {
                    float value = values[key * width + channel.offset() + i];
                    if (missing != null && missing[key] / 2 == i) {
                        cells[key] = key == 0 ? 0 : cells[key - 1];
                    } else {
                        cells[key] = exponent == UNSCALED
                                ? Float.floatToIntBits(value)
                                : (long) Math.scalb(value, -exponent);
                    }
                }
                columns.write(cells, 0, 1, count, out);
            }
        }
    }

    private void readColumns(ByteReader in, boolean scaled) throws BadInput {
        ColumnReader columns = new ColumnReader();
        columns.read(in, ticks, count);
        readWithin(in, columns, teleports, 0, 1, "column 1");
        long[] cells = new long[count];
        long[] missing = new long[count];
        for (Channel channel : layout.channels()) {
            boolean lacksParts = scaled && channel.kind() == Kind.QUATERNION && in.flag();
            if (lacksParts) {
                readWithin(in, columns, missing, 0, 7, "a column of missing parts");
            }
            for (int column = channel.offset(); column < channel.offset() + channel.width(); column++) {
                boolean whole = scaled && in.flag();
                int exponent = whole ? (int) Math.max(-999, Math.min(999, in.signed())) : 0;
                readWithin(
                        in,
                        columns,
                        cells,
                        whole ? -MAX_SCALED : Integer.MIN_VALUE,
                        whole ? MAX_SCALED : Integer.MAX_VALUE,
                        "column " + (2 + column));
                for (int key = 0; key < count; key++) {
                    values[key * width + column] =
                            whole ? Math.scalb((float) cells[key], exponent) : Float.intBitsToFloat((int) cells[key]);
                }
            }
            for (int key = 0; lacksParts && key < count; key++) {
                int at = key * width + channel.offset();
                float size = UnitQuaternions.missingPart(values, at, (int) missing[key] / 2);
                values[at + (int) missing[key] / 2] = missing[key] % 2 == 0 ? size : -size;
            }
        }
    }

    private void readWithin(ByteReader in, ColumnReader columns, long[] cells, long min, long max, String what)
            throws BadInput {
        columns.read(in, cells, count);
        if (!ColumnReader.isWithin(cells, count, min, max)) {
            throw new BadInput(what + " has a value that is out of its range");
        }
    }

    /** For each key, twice the part that follows from the others, and 1 more if it is negative. Null unless each key has one. */
    private long @Nullable [] missingParts(Channel channel) {
        if (channel.kind() != Kind.QUATERNION) {
            return null;
        }
        long[] missing = new long[count];
        for (int key = 0, at = channel.offset(); key < count; key++, at += width) {
            int best = -1;
            for (int i = 0; i < 4; i++) {
                float part = values[at + i];
                boolean follows = part != 0 && Math.abs(part) == UnitQuaternions.missingPart(values, at, i);
                best = follows && (best < 0 || lowestBit(part) < lowestBit(values[at + best])) ? i : best;
            }
            if (best < 0) {
                return null;
            }
            missing[key] = 2L * best + (values[at + best] < 0 ? 1 : 0);
        }
        return missing;
    }

    /** The greatest power of two of which a column's values are small multiples, but for those that are missing. */
    private int exponent(int column, long @Nullable [] missing, int part) {
        int exponent = ANY_SCALE;
        float largest = 0;
        for (int key = 0; key < count; key++) {
            float value = missing != null && missing[key] / 2 == part ? 0 : values[key * width + column];
            exponent = Math.min(exponent, lowestBit(value));
            largest = Math.max(largest, Math.abs(value));
            if (Float.floatToIntBits(value) == Integer.MIN_VALUE || Math.scalb(largest, -exponent) > MAX_SCALED) {
                return UNSCALED;
            }
        }
        return exponent;
    }

    /** The exponent of the lowest bit that is set. */
    private static int lowestBit(float value) {
        int bits = Float.floatToIntBits(value);
        return value == 0
                ? ANY_SCALE
                : Math.max(Math.getExponent(value), Float.MIN_EXPONENT)
                        - 23
                        + Integer.numberOfTrailingZeros(bits | 1 << 23);
    }
}
