package io.github.retick.format.internal.recording;

import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.ByteSource;
import io.github.retick.format.internal.ChunkReader;
import io.github.retick.format.internal.Source;
import io.github.retick.format.internal.mapping.Mapping;
import io.github.retick.replay.RecordingInfo;
import io.github.retick.replay.internal.Reel;
import io.github.retick.replay.internal.Tape;
import io.github.retick.replay.internal.TickLog;
import io.github.retick.sim.TickRate;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads one recording, or its head alone, from chunks. */
public final class BinaryRecordingReader<T> {
    private final ChunkReader chunks;
    private final Reel<T> reel = new Reel<>();
    /** Of a journal, only the info, the origin and the start are known. */
    private final Head stated;

    private final boolean journal;
    private long reached;
    private boolean complete;
    private @Nullable Integer finalChecksum;

    private BinaryRecordingReader(ChunkReader chunks) throws IOException {
        this.chunks = chunks;
        chunks.next(BinaryRecordingWriter.HEAD);
        ByteSource in = chunks.contents();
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
    public static Head readHead(Source source) throws IOException {
        return ChunkReader.read(source, Head.KIND, chunks -> {
            BinaryRecordingReader<Object> reader = new BinaryRecordingReader<>(chunks);
            if (!reader.journal) {
                return reader.stated;
            }
            chunks.next(BinaryRecordingWriter.STATE);
            reader.readChunks(null, true);
            return reader.found();
        });
    }

    /** With {@code recovering}, a file that is cut short or damaged after its state gives its whole ticks. */
    public static <T> Tape<T> read(Source source, Mapping mapping, Rules rules, boolean recovering) throws IOException {
        return ChunkReader.read(
                source, Head.KIND, chunks -> new BinaryRecordingReader<T>(chunks).read(mapping, rules, recovering));
    }

    private Tape<T> read(Mapping mapping, Rules rules, boolean recovering) throws IOException {
        RecordingInfo info = rules.admit(stated.info());
        chunks.next(BinaryRecordingWriter.STATE);
        ByteSource in = chunks.contents();
        reel.setOrigin(stated.origin(), in.flag() ? in.rest() : null);
        in.end();
        reel.setStart(stated.start());
        if (!readChunks(
                new BlockReader(reel, mapping.reader(stated.info().rulesVersion(), chunks.budget())), recovering)) {
            return Head.wholeTicks(reel, info, reached);
        }
        chunks.end();
        if (!journal && !found().equals(stated)) {
            throw new BadInput("the head does not agree with the chunks that follow it");
        }
        return reel.toTape(info, reached, finalChecksum, complete);
    }

    private Head found() {
        return new Head(
                stated.info(), reel.players(), stated.origin(), Math.min(stated.start(), reached), reached, complete);
    }

    /** Returns false if it is recovering, and the file broke off. With no {@code blocks}, it only follows the ticks. */
    private boolean readChunks(@Nullable BlockReader blocks, boolean recovering) throws IOException {
        while (true) {
            String type;
            try {
                type = chunks.next(BinaryRecordingWriter.PLAY, BinaryRecordingWriter.BACK, BinaryRecordingWriter.DONE);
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
            ByteSource in = chunks.contents();
            if (type.equals(BinaryRecordingWriter.PLAY)) {
                readPlay(in, blocks);
            } else if (type.equals(BinaryRecordingWriter.BACK)) {
                reached = in.unsigned(stated.start(), reached, "the tick of a rewind");
                in.end();
                reel.rewindTo(reached);
            } else {
                complete = in.flag();
                finalChecksum = in.flag() ? in.fixed() : null;
                in.end();
                return true;
            }
        }
    }

    private void readPlay(ByteSource in, @Nullable BlockReader blocks) throws IOException {
        long base = reached;
        reached = in.unsigned(base, TickLog.MAX_TICK, "the tick that a chunk reaches");
        chunks.budget().checkTicks(reached - stated.origin());
        reel.addPlayer(readPlayers(in) - 1);
        if (blocks != null) {
            for (long tick : readTicks(in, base)) {
                reel.addMarker(tick, in.string());
            }
            for (long tick : readTicks(in, base)) {
                reel.addChecksum(tick, in.fixed());
            }
            blocks.read(in, base, reached);
            in.end();
        }
    }

    private long[] readTicks(ByteSource in, long base) throws BadInput {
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

    private static int readPlayers(ByteSource in) throws BadInput {
        return (int) in.unsigned(1, TickLog.MAX_PLAYER + 1, "the number of players");
    }

    private static RecordingInfo readInfo(ByteSource in) throws BadInput {
        String game = in.string();
        String rules = in.string();
        int ticks = (int) in.unsigned(1, Integer.MAX_VALUE, "the tick rate's numerator");
        int seconds = (int) in.unsigned(1, Integer.MAX_VALUE, "the tick rate's denominator");
        return RecordingInfo.of(game, rules, TickRate.of(ticks, seconds), in.signed())
                .withMetadata(in.strings());
    }
}
