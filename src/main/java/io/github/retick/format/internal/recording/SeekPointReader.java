package io.github.retick.format.internal.recording;

import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.Budget;
import io.github.retick.format.internal.ByteReader;
import io.github.retick.replay.internal.MutableRecording;
import io.github.retick.state.internal.delta.ChainedState;
import io.github.retick.state.internal.delta.Moves;
import io.github.retick.state.internal.delta.StateDelta;
import io.github.retick.state.internal.words.StateBuffer;
import io.github.retick.state.internal.words.WordBytes;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link SeekPointWriter} wrote into a recording, which has its starting state and its checksums so far. */
final class SeekPointReader {
    private final MutableRecording<?> contents;
    private final Budget budget;
    private @Nullable ChainedState start;

    SeekPointReader(MutableRecording<?> contents, Budget budget) {
        this.contents = contents;
        this.budget = budget;
    }

    /** The base is the tick of the state that the data is a difference from, or null if it is whole. */
    void read(long tick, @Nullable Long baseTick, ByteReader in) throws BadInput {
        try {
            if (contents.state() == null) {
                throw new BadInput("the recording has no starting state");
            }
            if (contents.checksums().at(tick) == null) {
                throw new BadInput("that tick has no checksum");
            }
            budget.take(256);
            contents.addSeekPoint(
                    baseTick == null ? new ChainedState(tick, words(in.rest())) : difference(tick, base(baseTick), in));
        } catch (BadInput problem) {
            throw new BadInput("the seek point of tick " + tick + ": " + problem.getMessage(), problem);
        }
    }

    private ChainedState base(long tick) throws BadInput {
        byte[] state = Objects.requireNonNull(contents.state());
        if (tick == contents.origin() && start == null) {
            budget.take(state.length);
            start = new ChainedState(tick, words(state));
        }
        ChainedState base =
                tick == contents.origin() ? start : contents.seekPoints().at(tick);
        if (base == null) {
            throw new BadInput("its base, tick " + tick + ", is neither the origin nor an earlier seek point");
        }
        if (!base.cost().allowsMore(base.length())) {
            throw new BadInput("its base, tick " + tick + ", ends a chain of differences that is too long");
        }
        return base;
    }

    private ChainedState difference(long tick, ChainedState base, ByteReader in) throws BadInput {
        int length = (int) in.unsigned(0, StateBuffer.MAX_WORDS, "its length");
        // Only one is rebuilt at a time.
        budget.take(4L * length);
        budget.take(-4L * length);
        int count = in.count();
        budget.take(12L * count);
        Moves moves = new Moves(count);
        for (int i = 0, target = 0, source = 0; i < count; i++) {
            target += (int) in.unsigned(0, length - target, "the gap before a move");
            source += (int) in.unsigned(0, base.length() - source, "the gap before a move's source");
            int size = (int) in.unsigned(1, Math.min(length - target, base.length() - source), "the length of a move");
            moves.add(target, source, size);
            target += size;
            source += size;
        }
        count = in.count();
        budget.take(8L * count);
        int[] positions = new int[count];
        for (int i = 0, next = 0; i < count; i++) {
            positions[i] = next + (int) in.unsigned(0, length - next - 1L, "the gap before a change");
            next = positions[i] + 1;
        }
        int[] values = new int[count];
        for (int i = 0; i < count; i++) {
            values[i] = in.fixed();
        }
        in.end();
        return new ChainedState(tick, base, new StateDelta(length, moves, positions, values));
    }

    static int[] words(byte[] bytes) throws BadInput {
        if (bytes.length % 4 != 0) {
            throw new BadInput("a state is a multiple of 4 bytes long, but one has " + bytes.length);
        }
        return WordBytes.toWords(bytes);
    }
}
