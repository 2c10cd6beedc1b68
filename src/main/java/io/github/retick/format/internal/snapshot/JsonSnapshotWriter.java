package io.github.retick.format.internal.snapshot;

import io.github.retick.format.internal.Budget;
import io.github.retick.state.internal.report.NamedState;
import java.io.IOException;
import java.io.OutputStream;

/** Writes a state as a tree of named values. */
public final class JsonSnapshotWriter {
    private JsonSnapshotWriter() {}

    public static void write(NamedState state, OutputStream out, Budget budget) throws IOException {
        throw new IOException("this build writes only binary save files");
    }
}
