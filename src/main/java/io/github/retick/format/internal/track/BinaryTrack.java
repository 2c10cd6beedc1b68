package io.github.retick.format.internal.track;

import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.Budget;
import io.github.retick.format.internal.ByteReader;
import io.github.retick.format.internal.ByteSink;
import io.github.retick.format.internal.ChunkReader;
import io.github.retick.format.internal.ChunkWriter;
import io.github.retick.format.internal.RewindableInput;
import io.github.retick.keyframe.KeyframeLayout;
import io.github.retick.keyframe.Track;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A track as chunks: its head, and then blocks of keys. */
public final class BinaryTrack {
    static final String HEAD = "HEAD";
    static final String SCALED = "GRID";
    static final String DONE = "DONE";

    /** Blocks in which no column is scaled. They are read, and never written. */
    private static final String KEYS = "KEYS";

    private BinaryTrack() {}

    public static void write(Track track, OutputStream out, Budget budget) throws IOException {
        try (ChunkWriter chunks = new ChunkWriter(out, JsonTrackReader.KIND, budget)) {
            writeChannels(track.layout(), chunks.begin().strings(track.metadata()));
            chunks.finish(HEAD);
            writeKeys(track.layout(), Collections.singletonList(track), chunks, budget);
        }
        out.flush();
    }

    /** Reads a track of the {@code expected} layout or, if that is null, of the file's own. */
    public static Track read(RewindableInput source, @Nullable KeyframeLayout expected) throws IOException {
        return ChunkReader.read(source, JsonTrackReader.KIND, chunks -> {
            chunks.next(HEAD);
            ByteReader head = chunks.contents();
            Map<String, String> metadata = head.strings();
            KeyframeLayout layout = readChannels(head, new FileLayout(expected, chunks.budget()));
            head.end();
            Track.Builder track = Track.builder(layout);
            for (String type = chunks.next(KEYS, SCALED); !type.equals(DONE); type = chunks.next(KEYS, SCALED, DONE)) {
                KeyBlock.read(chunks.contents(), layout, type.equals(SCALED), chunks.budget(), () -> track);
            }
            chunks.contents().end();
            chunks.end();
            return track.build().withMetadata(metadata);
        });
    }

    static void writeChannels(KeyframeLayout layout, ByteSink out) {
        out.unsigned(layout.channels().size());
        for (KeyframeLayout.Channel channel : layout.channels()) {
            out.string(channel.name())
                    .string(FileLayout.blendName(channel.kind()))
                    .unsigned(channel.width());
        }
    }

    static KeyframeLayout readChannels(ByteReader in, FileLayout channels) throws BadInput {
        for (int left = in.count(); left > 0; left--) {
            channels.add(in.string(), in.string(), (int) in.unsigned(1, Integer.MAX_VALUE, "a channel's width"));
        }
        return channels.finish();
    }

    /** Writes the keys of tracks, and ends the file. */
    static void writeKeys(KeyframeLayout layout, List<Track> tracks, ChunkWriter chunks, Budget budget)
            throws IOException {
        long keys = tracks.stream().mapToLong(Track::keyCount).sum();
        budget.take(keys * JsonTrackReader.keyBytes(layout));
        budget.decode(keys * (2 + layout.width()));
        for (KeyBlock block : KeyBlock.of(layout, tracks)) {
            block.write(chunks.begin());
            chunks.finish(SCALED);
        }
        chunks.begin();
        chunks.finish(DONE);
    }
}
