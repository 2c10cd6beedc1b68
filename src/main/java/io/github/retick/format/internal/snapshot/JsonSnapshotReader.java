package io.github.retick.format.internal.snapshot;

import io.github.retick.format.internal.JsonInput;
import io.github.retick.format.internal.RewindableInput;
import io.github.retick.state.internal.report.NamedState;
import java.io.IOException;

/** Reads a state from a tree of named values. */
public final class JsonSnapshotReader {
    private JsonSnapshotReader() {}

    public static NamedState read(RewindableInput source) throws IOException {
        JsonInput.checkEnvelope(source, BinarySnapshotWriter.KIND);
        throw source.error("this build reads only binary save files", null);
    }
}
