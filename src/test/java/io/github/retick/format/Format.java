package io.github.retick.format;

import io.github.retick.replay.Recording;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;

/** The two formats, for tests that hold of both. */
enum Format {
    JSON,
    BINARY;

    <T> byte[] write(RecordingCodec<T> codec, Recording<T> recording) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        if (this == JSON) {
            codec.writeJson(recording, out);
        } else {
            codec.writeBinary(recording, out);
        }
        return out.toByteArray();
    }

    byte[] write(Recording<Object> recording) throws IOException {
        return write(Samples.CODEC, recording);
    }

    <T> void save(RecordingCodec<T> codec, Recording<T> recording, Path path) throws IOException {
        if (this == JSON) {
            codec.writeJson(recording, path);
        } else {
            codec.writeBinary(recording, path);
        }
    }

    <T> Recording<T> roundTrip(RecordingCodec<T> codec, Recording<T> recording) throws IOException {
        return Samples.read(codec, write(codec, recording));
    }
}
