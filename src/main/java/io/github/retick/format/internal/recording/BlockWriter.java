package io.github.retick.format.internal.recording;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.github.retick.format.internal.ByteSink;
import io.github.retick.format.internal.ColumnWriter;
import io.github.retick.format.internal.JsonOutput;
import io.github.retick.format.internal.cells.CellRow;
import io.github.retick.format.internal.cells.ColumnKind;
import io.github.retick.format.internal.mapping.SaveRefusals;
import io.github.retick.format.internal.mapping.ValueWriter;
import io.github.retick.replay.internal.TickLog;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes commands in blocks. Within one, the commands of one player and shape form a stream, which is stored column by
 * column. Two more columns give each command's ticks since the one before, and the stream of the one after; in steady
 * play both are constant, and cost nothing.
 */
final class BlockWriter {
    static final int MAX_COMMANDS = 1 << 15;

    /** Lists end a block sooner. Their columns then stay in the cache, and the next block uses the same arrays. */
    private static final int ELEMENT_WEIGHT = 12;

    /** The characters of a double, in JSON. */
    private static final int LONGEST_NUMBER = 24;

    private final ShapeEncoder shapes;
    private final ColumnWriter columns = new ColumnWriter();
    private final Map<Long, Stream> streams = new LinkedHashMap<>();
    /** The columns of the last block's streams, which the same streams of this one will need. */
    private final Map<Long, Column[]> spare = new HashMap<>();

    /** A block ends early once it has many cells and characters, which bounds the reader's memory. */
    private int weight;
    /** At least what a reader spells out for the block. */
    private long spelt;

    BlockWriter(ValueWriter values) {
        shapes = new ShapeEncoder(values);
    }

    /**
     * Takes commands from the index {@code from}, up to {@code to} or until the block is full.
     *
     * @param base the tick from which the first gap counts
     * @return the index of the first that it did not take
     */
    long fill(TickLog<?> log, long from, long to, long base) throws IOException {
        spare.clear();
        streams.forEach((key, stream) -> spare.put(key, stream.all));
        streams.clear();
        weight = 0;
        spelt = 0;
        shapes.values.expectCommands(to - from);
        Stream previous = null;
        long previousTick = base;
        long index = from;
        for (long end = Math.min(to, from + MAX_COMMANDS); index < end && weight < CellRow.MAX_CELLS; index++) {
            long tick = log.tick(index);
            ShapeEncoder.Shape shape;
            try {
                shape = shapes.takeApart(log.get(index));
            } catch (JsonProcessingException | SaveRefusals.Changed | RuntimeException failure) {
                throw SaveRefusals.unsavable("the command at tick " + tick, failure);
            }
            int player = log.player(index);
            Stream stream = previous == null ? null : previous.follower;
            if (stream == null || stream.player != player || stream.shape.id() != shape.id()) {
                stream = find(player, shape);
            }
            if (previous != null) {
                previous.follower = stream;
                previous.nexts.cells[previous.nexts.size - 1] = stream.index;
            }
            stream.add(tick - previousTick);
            previous = stream;
            previousTick = tick;
        }
        return index;
    }

    long spelt() {
        return spelt;
    }

    void write(ByteSink out) {
        shapes.writeNew(out);
        out.unsigned(streams.size());
        for (Stream stream : streams.values()) {
            out.unsigned(stream.player).unsigned(stream.shape.id()).unsigned(stream.gaps.size);
        }
        for (Stream stream : streams.values()) {
            stream.write(out);
        }
    }

    private Stream find(int player, ShapeEncoder.Shape shape) {
        return streams.computeIfAbsent(
                ((long) shape.id() << Character.SIZE) + player,
                key -> new Stream(streams.size(), player, shape, spare.get(key)));
    }

    private final class Stream {
        final int index;
        final int player;
        final ShapeEncoder.Shape shape;

        /** One for each kind of the shape, and then the two below. */
        final Column[] all;

        final Column gaps;
        final Column nexts;

        /** The stream that came next last time, and probably will again. */
        @Nullable
        Stream follower;

        Stream(int index, int player, ShapeEncoder.Shape shape, Column @Nullable [] reused) {
            this.index = index;
            this.player = player;
            this.shape = shape;
            List<ColumnKind> kinds = shape.layout().kinds();
            all = reused == null ? new Column[kinds.size() + 2] : reused;
            for (int i = 0; i < all.length; i++) {
                all[i] = reused == null ? new Column(i < kinds.size() ? kinds.get(i) : ColumnKind.INT) : all[i].clear();
            }
            gaps = all[kinds.size()];
            nexts = all[kinds.size() + 1];
        }

        void add(long gap) {
            CellRow row = shapes.row;
            gaps.add(gap);
            nexts.add(0);
            Column[] all = this.all;
            for (int i = 0, size = row.size(); i < size; i++) {
                Column column = all[row.column(i)];
                column.add(column.table == null ? row.cell(i) : number(column.table, row.text(i)));
            }
            weight += 2 + row.size() + ELEMENT_WEIGHT * Math.max(0, row.size() + 2 - all.length);
            spelt += row.size() + row.spelt;
            if (!shape.layout().isFixed()) {
                spelt += shape.layout().template().length();
                for (int i = 0; i < row.size(); i++) {
                    spelt += all[row.column(i)].table == null
                            ? LONGEST_NUMBER
                            : String.valueOf(row.text(i)).length();
                }
            }
        }

        void write(ByteSink out) {
            gaps.write(false, columns, out);
            nexts.write(false, columns, out);
            for (int i = 0; i < all.length - 2; i++) {
                all[i].write(shape.layout().isFixed(), columns, out);
            }
        }

        private int number(Map<@Nullable String, Integer> table, @Nullable String text) {
            Integer number = table.get(text);
            if (number == null) {
                number = table.size();
                table.put(text, number);
                weight += text == null ? 0 : Math.min(text.length(), CellRow.MAX_CELLS);
            }
            return number;
        }
    }

    private static final class Column {
        /** Of a column of the kind JSON, its {@linkplain CellRow#addText texts} with their numbers. */
        final @Nullable Map<@Nullable String, Integer> table;

        private final boolean ofNullables;

        /** Whether it is of nullable values, and none has been null. Its cells are then only counted. */
        private boolean allPresent;

        long[] cells = new long[4];
        int size;

        Column(ColumnKind kind) {
            table = kind == ColumnKind.JSON ? new LinkedHashMap<>() : null;
            ofNullables = kind == ColumnKind.NULLABLE;
            allPresent = ofNullables;
        }

        Column clear() {
            size = 0;
            allPresent = ofNullables;
            if (table != null) {
                table.clear();
            }
            return this;
        }

        void add(long cell) {
            if (allPresent && cell != 0) {
                size++;
                return;
            }
            if (allPresent || size == cells.length) {
                makeRoom();
            }
            cells[size++] = cell;
        }

        private void makeRoom() {
            if (size >= cells.length) {
                // Columns whose lengths are a power of two would compete for the same lines of the cache.
                cells = Arrays.copyOf(cells, 2 * size + 11);
            }
            if (allPresent) {
                Arrays.fill(cells, 0, size, 1);
                allPresent = false;
            }
        }

        void write(boolean quoting, ColumnWriter writer, ByteSink out) {
            if (size > 0 && ofNullables) {
                out.flag(!allPresent);
            }
            if (size == 0 || allPresent) {
                return;
            }
            if (table != null) {
                out.unsigned(table.size());
                for (String text : table.keySet()) {
                    out.chars(text == null ? "null" : quoting ? JsonOutput.quote(text) : text);
                }
                out.endSection();
            }
            writer.write(cells, 0, 1, size, out);
        }
    }
}
