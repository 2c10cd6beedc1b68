package io.github.retick.format.internal.recording;

import io.github.retick.format.internal.Budget;
import io.github.retick.format.internal.ByteSink;
import io.github.retick.format.internal.ChunkWriter;
import io.github.retick.format.internal.mapping.Mapping;
import io.github.retick.format.internal.schema.BinarySchema;
import io.github.retick.replay.Recording;
import io.github.retick.replay.RecordingInfo;
import io.github.retick.replay.internal.Answers;
import io.github.retick.replay.internal.FrozenRecording;
import io.github.retick.replay.internal.MutableRecording;
import io.github.retick.replay.internal.RecordedFailure;
import io.github.retick.replay.internal.TickLog;
import io.github.retick.state.internal.delta.ChainedState;
import io.github.retick.state.internal.types.StateSchema;
import java.io.IOException;
import java.io.OutputStream;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes a recording as chunks: all at once, or bit by bit as a journal does. */
final class BinaryRecordingWriter implements AutoCloseable {
    static final String HEAD = "HEAD";
    static final String STATE = "STAT";
    static final String SCHEMA = "SCHM";
    static final String PLAY = "PLAY";
    static final String BACK = "BACK";
    static final String LAYOUT = "LAYT";
    static final String RULES = "RULE";
    static final String SEEK = "SEEK";
    static final String DESYNC = "DSYN";
    static final String FAIL = "FAIL";
    static final String DONE = "DONE";

    private final ChunkWriter chunks;
    private final BlockWriter block;
    private final BinaryAnswers answers;
    private final Budget budget;
    private final Mapping mapping;
    private final SeekPointWriter seekPoints;
    private final long origin;
    private long commandCount;
    private int stateLayout = 1;
    private Recording.@Nullable Desync writtenDesync;
    /** What the file has of the schema. A rewind takes none of it back. */
    private StateSchema schema = StateSchema.NONE;
    /** The ticks before this one are whole in the file. */
    private long reached;

    BinaryRecordingWriter(OutputStream out, Mapping mapping, FrozenRecording<?> soFar, Budget budget)
            throws IOException {
        this.mapping = mapping;
        origin = soFar.contents().origin();
        reached = origin;
        this.budget = budget;
        answers = new BinaryAnswers(budget);
        block = new BlockWriter(mapping.writer(budget));
        chunks = new ChunkWriter(out, Head.KIND, budget);
        seekPoints = new SeekPointWriter(origin, soFar.contents().state(), budget);
    }

    /** Writes a whole recording, with the head of a journal or not. */
    static void write(FrozenRecording<?> frozen, boolean journal, Mapping mapping, OutputStream out, Budget budget)
            throws IOException {
        try (BinaryRecordingWriter writer = new BinaryRecordingWriter(out, mapping, frozen, budget)) {
            writer.begin(frozen, journal);
            writer.append(
                    frozen.contents(),
                    frozen.contents().answers().normalized(),
                    frozen.contents().commands().end(),
                    frozen.endTick());
            writer.finish(frozen);
        }
        out.flush();
    }

    /** Writes the head; of a journal, without what is known only at the end. */
    void begin(FrozenRecording<?> frozen, boolean journal) throws IOException {
        Head head = Head.of(frozen);
        head.checkPlayable(budget);
        byte[] state = frozen.contents().state();
        RecordingInfo info = head.info();
        ByteSink out = chunks.begin().string(info.game()).string(info.rulesVersion());
        out.unsigned(info.tickRate().ticks())
                .unsigned(info.tickRate().seconds())
                .signed(info.seed());
        out.strings(info.metadata());
        out.unsigned(head.origin()).unsigned(head.start()).flag(journal);
        if (!journal) {
            out.unsigned(head.end()).unsigned(head.players()).flag(head.complete());
        }
        chunks.finish(HEAD);
        extendSchema(frozen.contents().schema());
        chunks.begin()
                .flag(state != null)
                .raw(state == null ? new byte[0] : state, 0, state == null ? 0 : state.length);
        chunks.finish(STATE);
        budget.take(state == null ? 0 : state.length);
        String stateRules = Head.otherStateRules(frozen);
        if (stateRules != null) {
            chunks.begin().string(stateRules);
            chunks.finish(RULES);
        }
    }

    /**
     * Writes these changes of answers and what else {@code part} holds, but for the commands from the index {@code end} on. It must follow what has been written, and takes the file to {@code tick}.
     */
    void append(MutableRecording<?> part, TickLog<Answers> changes, long end, long tick) throws IOException {
        TickLog<?> commands = part.commands();
        long next = commands.first();
        long done = -1;
        commandCount += end - next;
        budget.checkCommands(commandCount);
        budget.take(Head.BYTES_A_COMMAND * (end - next));
        budget.checkTicks(tick - origin);
        extendSchema(part.schema());
        if (part.stateLayout() != stateLayout) {
            stateLayout = part.stateLayout();
            chunks.begin().unsigned(stateLayout);
            chunks.finish(LAYOUT);
        }
        Recording.Desync desync = part.desync();
        if (desync != null && !desync.equals(writtenDesync)) {
            writtenDesync = desync;
            chunks.begin().unsigned(desync.tick()).string(desync.description());
            chunks.finish(DESYNC);
        }
        do {
            next = block.fill(commands, next, end, reached);
            long upTo = next == end ? tick : commands.tick(next);
            ByteSink out = chunks.begin().unsigned(upTo).unsigned(part.players());
            writeLog(part.markers(), done, upTo, out, out::string);
            writeLog(part.checksums(), done, upTo, out, out::fixed);
            block.write(out);
            answers.write(changes, changes.indexOf(done + 1), changes.indexOf(upTo + 1), reached, out);
            budget.decode(block.spelt());
            chunks.finish(PLAY);
            reached = upTo;
            done = upTo;
        } while (next < end);

        // A journal may start on the very tick at which the recorder stops.
        for (long i = part.seekPoints().indexOf(origin + 1);
                i < part.seekPoints().end();
                i++) {
            ChainedState point = seekPoints.fit(part.seekPoints().get(i));
            ChainedState base = point.base();
            ByteSink out = chunks.begin().unsigned(point.tick());
            seekPoints.write(point, out.unsigned(base == null ? 0 : point.tick() - base.tick()));
            chunks.finish(SEEK);
        }
    }

    /** Writes the new entries. They go before whatever uses them, so that a file which is cut anywhere has all it needs. */
    private void extendSchema(StateSchema grown) throws IOException {
        if (grown.types().size() > schema.types().size()
                || grown.constants().size() > schema.constants().size()) {
            BinarySchema.write(chunks.begin(), grown, schema);
            chunks.finish(SCHEMA);
            schema = grown;
        }
    }

    void rewind(long tick) throws IOException {
        chunks.begin().unsigned(tick);
        chunks.finish(BACK);
        seekPoints.rewind(tick);
        reached = tick;
    }

    /** Ends the file as this recording ends. */
    void finish(FrozenRecording<?> frozen) throws IOException {
        RecordedFailure<?> failure = SavableFailure.of(frozen, mapping);
        if (failure != null) {
            budget.checkLeadIn(failure.tick() - reached);
            ByteSink out = chunks.begin().unsigned(failure.tick()).string(failure.description());
            BlockWriter own = new BlockWriter(mapping.writer(budget));
            TickLog<?> log = failure.log();
            for (long next = log.first(); next < log.end(); ) {
                next = own.fill(log, next, log.end(), next == log.first() ? reached : log.tick(next - 1));
                own.write(out);
            }
            chunks.finish(FAIL);
        }
        finish(frozen.isComplete(), frozen.finalChecksum());
    }

    void finish(boolean complete, @Nullable Integer finalChecksum) throws IOException {
        ByteSink out = chunks.begin().flag(complete).flag(finalChecksum != null);
        if (finalChecksum != null) {
            out.fixed(finalChecksum);
        }
        chunks.finish(DONE);
    }

    long reached() {
        return reached;
    }

    @Override
    public void close() {
        chunks.close();
    }

    /**
     * Writes the items after the tick {@code done}, up to and with {@code upTo}: first their ticks, then themselves.
     */
    private <E> void writeLog(TickLog<E> log, long done, long upTo, ByteSink out, Consumer<E> item) {
        long from = log.indexOf(done + 1);
        long to = log.indexOf(upTo + 1);
        out.unsigned(to - from);
        for (long i = from; i < to; i++) {
            out.unsigned(log.tick(i) - (i == from ? reached : log.tick(i - 1)));
        }
        out.endSection();
        for (long i = from; i < to; i++) {
            item.accept(log.get(i));
        }
        out.endSection();
    }
}
