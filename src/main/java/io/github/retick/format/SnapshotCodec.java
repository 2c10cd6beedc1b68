package io.github.retick.format;

import io.github.retick.format.internal.ChunkReader;
import io.github.retick.format.internal.DatabindVersion;
import io.github.retick.format.internal.RewindableInput;
import io.github.retick.format.internal.disk.Save;
import io.github.retick.format.internal.snapshot.BinarySnapshotReader;
import io.github.retick.format.internal.snapshot.BinarySnapshotWriter;
import io.github.retick.format.internal.snapshot.JsonSnapshotReader;
import io.github.retick.format.internal.snapshot.JsonSnapshotWriter;
import io.github.retick.state.Snapshot;
import io.github.retick.state.internal.report.NamedState;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Objects;

/**
 * Writes a {@link Snapshot} to a save file, and reads it back.
 *
 * <pre>{@code
 * SnapshotCodec saves = SnapshotCodec.builder().build();
 * saves.writeBinary(Snapshot.of(state), path);
 * saves.read(path).restore(state);
 * }</pre>
 *
 * <p>A file describes the classes that it has, so reading it needs none of them. The snapshot that is read equals the one that was written.
 *
 * <p>Saving to a path is atomic: if it fails, the old file is intact. Streams are left open. Writing throws
 * {@link IllegalArgumentException} for a snapshot that the codec could not read back, being over its limits; reading throws
 * {@link RecordingFormatException} for bad input.
 *
 * <p>Immutable, and may be shared by any threads.
 */
public final class SnapshotCodec {
    private final ReadLimits limits;

    private SnapshotCodec(Builder builder) {
        limits = builder.limits;
    }

    /** Starts a codec with the default limits. */
    public static Builder builder() {
        DatabindVersion.check();
        return new Builder();
    }

    /** Saves one JSON document, in UTF-8, that a person can read and edit. */
    public void writeJson(Snapshot snapshot, Path path) throws IOException {
        json(snapshot).to(path);
    }

    /** Writes JSON to a stream, and flushes it. */
    public void writeJson(Snapshot snapshot, OutputStream stream) throws IOException {
        json(snapshot).to(stream);
    }

    /** Saves the binary format, which holds the same as JSON and is smaller and faster. */
    public void writeBinary(Snapshot snapshot, Path path) throws IOException {
        binary(snapshot).to(path);
    }

    /** Writes the binary format to a stream, and flushes it. */
    public void writeBinary(Snapshot snapshot, OutputStream stream) throws IOException {
        binary(snapshot).to(stream);
    }

    /** Loads a whole file. Its content tells the format, the encoding, and whether it is gzipped. */
    public Snapshot read(Path path) throws IOException {
        return load(RewindableInput.of(path, limits));
    }

    /** Loads a stream, to its end. */
    public Snapshot read(InputStream in) throws IOException {
        return load(RewindableInput.of(in, limits));
    }

    private Save json(Snapshot snapshot) {
        NamedState state = Objects.requireNonNull(snapshot, "snapshot").named();
        return new Save(limits, (out, budget) -> JsonSnapshotWriter.write(state, out, budget), SnapshotCodec::load);
    }

    private Save binary(Snapshot snapshot) {
        NamedState state = Objects.requireNonNull(snapshot, "snapshot").named();
        return new Save(limits, (out, budget) -> BinarySnapshotWriter.write(state, out, budget), SnapshotCodec::load);
    }

    private static Snapshot load(RewindableInput source) throws IOException {
        try (source) {
            return Snapshot.ofNamed(
                    ChunkReader.isBinary(source)
                            ? BinarySnapshotReader.read(source)
                            : JsonSnapshotReader.read(source).asEditable());
        }
    }

    /** Collects options, in any order. For one thread. */
    public static final class Builder {
        private ReadLimits limits = ReadLimits.defaults();

        private Builder() {}

        /** Replaces {@link ReadLimits#defaults}. The limits on commands and ticks do not apply to a snapshot. */
        public Builder limits(ReadLimits limits) {
            this.limits = Objects.requireNonNull(limits, "limits");
            return this;
        }

        /** Makes the codec. */
        public SnapshotCodec build() {
            return new SnapshotCodec(this);
        }
    }
}
