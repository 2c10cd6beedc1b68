package io.github.retick.state.internal.capture.nodes;

import io.github.retick.state.internal.report.NamedState;
import io.github.retick.state.internal.report.TracedCapture;
import io.github.retick.state.internal.types.StateSchema;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A capture that knows the names of what its parts have written. */
abstract class CaptureWithParts implements TracedCapture {
    /** By the word of their lengths, counted from the capture's first. */
    final Map<Integer, NamedState> written;

    CaptureWithParts(Map<Integer, NamedState> written) {
        this.written = written;
    }

    @Override
    public final @Nullable NamedState written(int at) {
        return written.get(at);
    }

    @Override
    public final Collection<NamedState> written() {
        return new TreeMap<>(written).values();
    }

    @Override
    public final NamedState nameOther(int[] words, StateSchema theirs) {
        return StoredCapture.withoutOtherNames(words, theirs);
    }
}
