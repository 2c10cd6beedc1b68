package io.github.retick.format;

import io.github.retick.format.internal.ChunkReader;
import io.github.retick.format.internal.DatabindVersion;
import io.github.retick.format.internal.RewindableInput;
import io.github.retick.format.internal.disk.Save;
import io.github.retick.format.internal.track.BinaryTrack;
import io.github.retick.format.internal.track.BinaryTrackSet;
import io.github.retick.format.internal.track.FileLayout;
import io.github.retick.format.internal.track.JsonTrackReader;
import io.github.retick.format.internal.track.JsonTrackSet;
import io.github.retick.format.internal.track.JsonTrackWriter;
import io.github.retick.keyframe.KeyframeLayout;
import io.github.retick.keyframe.Track;
import io.github.retick.keyframe.TrackSet;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Saves and loads tracks and sets of them, with their metadata, so that a ghost can be kept or sent to another player. Every value comes
 * back bit for bit.
 *
 * <p>Saving to a path is atomic: if it fails, the old file is intact. Streams are left open. Writing throws
 * {@link IllegalArgumentException} for a track that the codec could not read back, being of another layout or over its limits; reading throws
 * {@link RecordingFormatException} for bad input.
 *
 * <p>Immutable, and may be shared by any threads.
 */
public final class TrackCodec {
    private final @Nullable KeyframeLayout layout;
    private final ReadLimits limits;

    private TrackCodec(Builder builder) {
        layout = builder.layout;
        limits = builder.limits;
    }

    /** Starts a codec that takes each file's own layout. */
    public static Builder builder() {
        DatabindVersion.check();
        return new Builder();
    }

    /** Saves one JSON document, in UTF-8, with one key to a line. */
    public void writeJson(Track track, Path path) throws IOException {
        save(track, (out, budget) -> JsonTrackWriter.write(track, out, budget)).to(path);
    }

    /** Writes JSON to a stream, and flushes it. */
    public void writeJson(Track track, OutputStream stream) throws IOException {
        save(track, (out, budget) -> JsonTrackWriter.write(track, out, budget)).to(stream);
    }

    /** Saves the binary format, which holds the same as JSON and is smaller and faster. */
    public void writeBinary(Track track, Path path) throws IOException {
        save(track, (out, budget) -> BinaryTrack.write(track, out, budget)).to(path);
    }

    /** Writes the binary format to a stream, and flushes it. */
    public void writeBinary(Track track, OutputStream stream) throws IOException {
        save(track, (out, budget) -> BinaryTrack.write(track, out, budget)).to(stream);
    }

    /** Loads a whole file. Its content tells the format, the encoding, and whether it is gzipped. */
    public Track read(Path path) throws IOException {
        return load(RewindableInput.of(path, limits));
    }

    /** Loads a stream, to its end. */
    public Track read(InputStream in) throws IOException {
        return load(RewindableInput.of(in, limits));
    }

    /** Saves a set as one JSON document. */
    public void writeJson(TrackSet set, Path path) throws IOException {
        save(set, (out, budget) -> JsonTrackSet.write(set, out, budget)).to(path);
    }

    /** Writes a set as JSON to a stream, and flushes it. */
    public void writeJson(TrackSet set, OutputStream stream) throws IOException {
        save(set, (out, budget) -> JsonTrackSet.write(set, out, budget)).to(stream);
    }

    /** Saves a set in the binary format. */
    public void writeBinary(TrackSet set, Path path) throws IOException {
        save(set, (out, budget) -> BinaryTrackSet.write(set, out, budget)).to(path);
    }

    /** Writes a set in the binary format to a stream, and flushes it. */
    public void writeBinary(TrackSet set, OutputStream stream) throws IOException {
        save(set, (out, budget) -> BinaryTrackSet.write(set, out, budget)).to(stream);
    }

    /** Loads a whole file of a set, in either format. */
    public TrackSet readSet(Path path) throws IOException {
        return loadSet(RewindableInput.of(path, limits));
    }

    /** Loads a set from a stream, to its end. */
    public TrackSet readSet(InputStream in) throws IOException {
        return loadSet(RewindableInput.of(in, limits));
    }

    private TrackSet loadSet(RewindableInput source) throws IOException {
        try (source) {
            return ChunkReader.isBinary(source)
                    ? BinaryTrackSet.read(source, layout)
                    : JsonTrackSet.read(source, layout);
        }
    }

    private Save save(Track track, Save.Writer writer) {
        checkWritable(Objects.requireNonNull(track, "track").layout());
        return new Save(limits, writer, this::load);
    }

    private Save save(TrackSet set, Save.Writer writer) {
        checkWritable(Objects.requireNonNull(set, "set").layout());
        return new Save(limits, writer, this::loadSet);
    }

    private void checkWritable(KeyframeLayout own) {
        if (layout == null
                && own.channels().stream().anyMatch(channel -> channel.kind() == KeyframeLayout.Kind.CUSTOM)) {
            throw new IllegalArgumentException(
                    "the track has a custom channel, so this codec could not read the file back. Build it with layout(...)");
        }
        if (layout != null && !FileLayout.areAlike(layout, own)) {
            throw new IllegalArgumentException("the track's layout is " + own + ", but the codec's is " + layout
                    + ", so it could not read the file back");
        }
    }

    private Track load(RewindableInput source) throws IOException {
        try (source) {
            return ChunkReader.isBinary(source)
                    ? BinaryTrack.read(source, layout)
                    : JsonTrackReader.read(source, layout);
        }
    }

    /** Collects options, in any order. For one thread. */
    public static final class Builder {
        private @Nullable KeyframeLayout layout;
        private ReadLimits limits = ReadLimits.defaults();

        private Builder() {}

        /**
         * Refuses files whose channels differ from these in name, order, kind or width, and gives this layout to the
         * tracks that it reads. A file with a custom channel can be read in no other way, since it holds no code.
         */
        public Builder layout(KeyframeLayout layout) {
            this.layout = Objects.requireNonNull(layout, "layout");
            return this;
        }

        /** Replaces {@link ReadLimits#defaults}. The limits on commands and ticks do not apply to a track. */
        public Builder limits(ReadLimits limits) {
            this.limits = Objects.requireNonNull(limits, "limits");
            return this;
        }

        /** Makes the codec. */
        public TrackCodec build() {
            return new TrackCodec(this);
        }
    }
}
