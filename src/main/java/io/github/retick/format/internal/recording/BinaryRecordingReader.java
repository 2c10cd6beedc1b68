package io.github.retick.format.internal.recording;

import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.ByteReader;
import io.github.retick.format.internal.ChunkReader;
import io.github.retick.format.internal.RewindableInput;
import io.github.retick.format.internal.cells.CommandDecoder;
import io.github.retick.format.internal.schema.BinarySchema;
import io.github.retick.replay.RecordingInfo;
import io.github.retick.replay.internal.FrozenRecording;
import io.github.retick.replay.internal.MutableRecording;
import io.github.retick.replay.internal.RecordedFailure;
import io.github.retick.replay.internal.TickLog;
import io.github.retick.sim.TickRate;
import io.github.retick.state.internal.types.StateSchema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads one recording, or its head alone, from chunks. */
public final class BinaryRecordingReader<T> {
    private static final String[] LATER_CHUNKS = {
        BinaryRecordingWriter.PLAY,
        BinaryRecordingWriter.BACK,
        BinaryRecordingWriter.LAYOUT,
        BinaryRecordingWriter.SCHEMA,
        BinaryRecordingWriter.RULES,
        BinaryRecordingWriter.SEEK,
        BinaryRecordingWriter.DESYNC,
        BinaryRecordingWriter.FAIL,
        BinaryRecordingWriter.DONE
    };

    private final ChunkReader chunks;
    private final CommandTap tap;
    private final MutableRecording<T> contents = new MutableRecording<>();
    /** Of a journal, only the info, the origin and the start are known. */
    private final Head stated;

    private final boolean journal;
    private final SeekPointReader seekPoints;
    private final BinaryAnswers answers;
    private final List<StateSchema> schemaParts = new ArrayList<>();
    private long reached;
    private @Nullable RecordedFailure<T> failure;
    private boolean complete;
    private @Nullable Integer finalChecksum;

    private BinaryRecordingReader(ChunkReader chunks, CommandTap tap) throws IOException {
        this.tap = tap;
        this.chunks = chunks;
        seekPoints = new SeekPointReader(contents, chunks.budget());
        answers = new BinaryAnswers(chunks.budget());
        chunks.next(BinaryRecordingWriter.HEAD);
        ByteReader in = chunks.contents();
        RecordingInfo info = readInfo(in);
        long origin = in.unsigned(0, TickLog.MAX_TICK, "the origin");
        long start = in.unsigned(origin, TickLog.MAX_TICK, "the start");
        journal = in.flag();
        long end = journal ? start : in.unsigned(start, TickLog.MAX_TICK, "the end");
        int players = journal ? 1 : readPlayers(in);
        stated = new Head(info, players, origin, start, end, !journal && in.flag()).checked(chunks.budget());
        in.end();
        reached = origin;
    }

    /** A journal does not state its end, so its chunks are gone through, as far as they are intact. */
    public static Head readHead(RewindableInput source) throws IOException {
        return ChunkReader.read(source, Head.KIND, chunks -> {
            BinaryRecordingReader<Object> reader = new BinaryRecordingReader<>(chunks, CommandTap.NONE);
            if (!reader.journal) {
                return reader.stated;
            }
            reader.goToState();
            reader.readChunks(null, true);
            return reader.found();
        });
    }

    public static boolean isJournal(RewindableInput source) throws IOException {
        return ChunkReader.isBinary(source)
                && ChunkReader.read(
                        source, Head.KIND, chunks -> new BinaryRecordingReader<>(chunks, CommandTap.NONE).journal);
    }

    /** With {@code recovering}, a file that is cut short or damaged after its state gives its whole ticks. */
    static <T> FrozenRecording<T> read(
            RewindableInput source, Decoders decoders, Rules rules, boolean recovering, CommandTap tap)
            throws IOException {
        return ChunkReader.read(
                source,
                Head.KIND,
                chunks -> new BinaryRecordingReader<T>(chunks, tap).read(decoders, rules, recovering));
    }

    private FrozenRecording<T> read(Decoders decoders, Rules rules, boolean recovering) throws IOException {
        RecordingInfo info = rules.admit(stated.info());
        stated.checkPlayable(chunks.budget());
        contents.setStateRules(stated.info().rulesVersion());
        goToState();
        ByteReader in = chunks.contents();
        contents.setOrigin(stated.origin(), in.flag() ? in.rest() : null);
        in.end();
        contents.setStart(stated.start());
        CommandDecoder decoder = decoders.decoder(stated.info().rulesVersion(), chunks.budget());
        boolean whole = readChunks(decoder, recovering);
        contents.setSchema(BinarySchema.join(schemaParts, chunks.budget()));
        if (!whole) {
            // A journal writes each command once it has run. Any other file may break off among those of one tick.
            if (!journal) {
                contents.rewindTo(reached);
                tap.onRewind(reached);
            }
            return Head.brokenOff(contents, info, reached).withFailure(failure);
        }
        chunks.end();
        if (!journal && !found().equals(stated)) {
            throw new BadInput("the head does not agree with the chunks that follow it");
        }
        return contents.freeze(info, reached, finalChecksum, complete).withFailure(failure);
    }

    /** Moves to the chunk of the starting state, which its schema comes before. */
    private void goToState() throws IOException {
        if (chunks.next(BinaryRecordingWriter.STATE, BinaryRecordingWriter.SCHEMA)
                .equals(BinaryRecordingWriter.SCHEMA)) {
            ByteReader in = chunks.contents();
            readSchema(in);
            in.end();
            chunks.next(BinaryRecordingWriter.STATE);
        }
    }

    private void readSchema(ByteReader in) throws BadInput {
        if (chunks.version() < Head.FIRST_VERSION_WITH_SCHEMA) {
            throw new BadInput("a recording of format version " + chunks.version() + " has no schema");
        }
        StateSchema part = BinarySchema.read(in, chunks.budget(), StateSchema.NONE);
        if (!part.equals(StateSchema.NONE)) {
            chunks.budget().take(256);
            schemaParts.add(part);
        }
    }

    private Head found() {
        return new Head(
                stated.info(),
                contents.players(),
                stated.origin(),
                Math.min(stated.start(), reached),
                reached,
                complete);
    }

    /** Returns false if it is recovering, and the file broke off. With no {@code decoder}, it only follows the ticks. */
    private boolean readChunks(@Nullable CommandDecoder decoder, boolean recovering) throws IOException {
        BlockReader blocks = decoder == null ? null : new BlockReader(contents, decoder, chunks.budget());
        while (true) {
            String type;
            try {
                type = failure == null ? chunks.next(LATER_CHUNKS) : chunks.next(BinaryRecordingWriter.DONE);
            } catch (BadInput problem) {
                if (!chunks.isBroken()) {
                    throw problem;
                }
                if (recovering) {
                    return false;
                }
                throw new BadInput(
                        problem.getMessage() + ". RecordingCodec.recover gives the ticks before " + reached, problem);
            }
            switch (type) {
                case BinaryRecordingWriter.PLAY -> readPlay(chunks.contents(), blocks);
                case BinaryRecordingWriter.BACK -> readRewind(chunks.contents());
                case BinaryRecordingWriter.DONE -> {
                    ByteReader in = chunks.contents();
                    complete = in.flag();
                    finalChecksum = in.flag() ? in.fixed() : null;
                    in.end();
                    return true;
                }
                default -> {
                    if (decoder != null) {
                        readOther(type, chunks.contents(), decoder);
                    }
                }
            }
        }
    }

    private void readRewind(ByteReader in) throws BadInput {
        reached = in.unsigned(stated.start(), reached, "the tick of a rewind");
        in.end();
        contents.rewindTo(reached);
        tap.onRewind(reached);
    }

    /** Reads a chunk that a header does not depend on. */
    private void readOther(String type, ByteReader in, CommandDecoder decoder) throws IOException {
        switch (type) {
            case BinaryRecordingWriter.LAYOUT ->
                contents.setStateLayout((int) in.unsigned(1, Head.NEWEST_STATE_LAYOUT, "the state layout"));
            case BinaryRecordingWriter.SCHEMA -> readSchema(in);
            case BinaryRecordingWriter.RULES -> contents.setStateRules(in.string());
            case BinaryRecordingWriter.DESYNC ->
                contents.setDesync(in.unsigned(0, TickLog.MAX_TICK, "the tick of the desync"), in.string());
            case BinaryRecordingWriter.SEEK -> {
                long tick = in.unsigned(stated.origin() + 1, reached, "the tick of a seek point");
                long back = in.unsigned(0, tick - stated.origin(), "the distance to a seek point's base");
                seekPoints.read(tick, back == 0 ? null : tick - back, in);
            }
            default -> readFailure(in, decoder);
        }
        in.end();
    }

    private void readFailure(ByteReader in, CommandDecoder decoder) throws IOException {
        long tick = in.unsigned(reached, TickLog.MAX_TICK, "the tick of the failure");
        chunks.budget().checkLeadIn(tick - reached);
        String description = in.string();
        MutableRecording<T> failed = new MutableRecording<>();
        failed.addPlayer(TickLog.MAX_PLAYER);
        for (BlockReader blocks = new BlockReader(failed, decoder, chunks.budget()); in.hasMore(); ) {
            blocks.read(in, Math.max(reached, failed.commands().lastTick()), tick);
        }
        failure = new RecordedFailure<>(tick, description, failed.commands());
    }

    private void readPlay(ByteReader in, @Nullable BlockReader blocks) throws IOException {
        long base = reached;
        reached = in.unsigned(base, TickLog.MAX_TICK, "the tick that a chunk reaches");
        chunks.budget().checkTicks(reached - stated.origin());
        contents.addPlayer(readPlayers(in) - 1);
        if (blocks != null) {
            for (long tick : readTicks(in, base)) {
                contents.addMarker(tick, in.string());
            }
            for (long tick : readTicks(in, base)) {
                contents.addChecksum(tick, in.fixed());
            }
            blocks.read(in, base, reached);
            if (chunks.version() >= Head.FIRST_VERSION_WITH_SCHEMA) {
                answers.read(in, base, reached, contents.answers());
            }
            in.end();
            tap.drain(contents.commands(), chunks.budget());
        }
    }

    private long[] readTicks(ByteReader in, long base) throws BadInput {
        int count = in.count();
        chunks.budget().take(40L * count);
        long[] ticks = new long[count];
        long tick = base;
        for (int i = 0; i < count; i++) {
            tick += in.unsigned(0, reached - tick, "the gap before a marker or a checksum");
            ticks[i] = tick;
        }
        return ticks;
    }

    private static int readPlayers(ByteReader in) throws BadInput {
        return (int) in.unsigned(1, TickLog.MAX_PLAYER + 1, "the number of players");
    }

    private static RecordingInfo readInfo(ByteReader in) throws BadInput {
        String game = in.string();
        String rules = in.string();
        int ticks = (int) in.unsigned(1, Integer.MAX_VALUE, "the tick rate's numerator");
        int seconds = (int) in.unsigned(1, Integer.MAX_VALUE, "the tick rate's denominator");
        return RecordingInfo.of(game, rules, TickRate.of(ticks, seconds), in.signed())
                .withMetadata(in.strings());
    }
}
