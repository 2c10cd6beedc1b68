package io.github.retick.format.internal.recording;

import io.github.retick.command.ICommand;
import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.ByteSource;
import io.github.retick.format.internal.ColumnReader;
import io.github.retick.format.internal.mapping.ValueReader;
import io.github.retick.replay.internal.Reel;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Reads what a {@link BlockWriter} wrote. */
final class BlockReader<T> {
    private final Reel<T> reel;
    private final ValueReader values;
    private final List<Template> shapes = new ArrayList<>();
    private final ColumnReader columns = new ColumnReader();
    /** Commands that a rewind has dropped count too, as they took time to read. */
    private long total;

    BlockReader(Reel<T> reel, ValueReader values) {
        this.reel = reel;
        this.values = values;
    }

    /** Adds a block's commands, whose ticks lie from {@code base} to {@code reached}, to the reel. */
    void read(ByteSource in, long base, long reached) throws IOException {
        for (int left = in.count(); left > 0; left--) {
            shapes.add(new Template(in, values));
        }
        StreamReader[] streams =
                new StreamReader[(int) in.unsigned(0, BlockWriter.MAX_COMMANDS, "the number of streams")];
        int count = 0;
        for (int i = 0; i < streams.length; i++) {
            int player = (int) in.unsigned(0, reel.players() - 1, "a player");
            Template shape = shapes.get((int) in.unsigned(0, shapes.size() - 1, "the number of a shape"));
            int size = (int) in.unsigned(1, BlockWriter.MAX_COMMANDS - count, "the size of a stream");
            streams[i] = new StreamReader(player, shape, size, values);
            count += size;
        }
        total += count;
        values.budget().checkCommands(total);
        values.budget().take((long) Head.BYTES_A_COMMAND * count);
        long borrowed = 0;
        for (StreamReader stream : streams) {
            borrowed += stream.load(in, columns);
        }
        interleave(streams, count, base, reached);
        values.budget().take(-borrowed);
    }

    @SuppressWarnings("unchecked") // The registration vouches for the commands' target.
    private void interleave(StreamReader[] streams, int count, long base, long reached) throws IOException {
        long tick = base;
        long next = 0;
        for (int i = 0; i < count; i++) {
            if (next < 0 || next >= streams.length || !streams[(int) next].hasNext()) {
                throw new BadInput("the command after one at tick " + tick + " is in no stream");
            }
            StreamReader stream = streams[(int) next];
            long gap = stream.peek(BlockWriter.GAP);
            if (gap < 0 || gap > reached - tick) {
                throw new BadInput("a command lies outside its chunk, which runs from tick " + base + " to " + reached);
            }
            tick += gap;
            next = stream.peek(BlockWriter.NEXT);
            reel.addCommand(tick, stream.player, (ICommand<T>) stream.next(tick));
        }
    }
}
