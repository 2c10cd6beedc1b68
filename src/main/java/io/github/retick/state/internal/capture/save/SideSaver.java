package io.github.retick.state.internal.capture.save;

import io.github.retick.state.Restorable;
import io.github.retick.state.StateReader;
import io.github.retick.state.StateWriter;
import io.github.retick.state.internal.capture.catalog.Shapes;
import io.github.retick.state.internal.capture.nodes.GraphParser;
import io.github.retick.state.internal.capture.nodes.NodeGraph;
import io.github.retick.state.internal.words.LoadableState;
import io.github.retick.state.internal.words.StateBuffer;
import io.github.retick.state.internal.words.StateLayout;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Saves an object apart from the world, with the world's hints: a constant, or what a factory has made. */
public final class SideSaver implements Restorable {
    private final GraphWriter writer;
    private final GraphWriter.Filter filter;
    private final StateBuffer buffer = new StateBuffer();
    private final @Nullable Object[] held = new Object[1];
    private boolean whole;

    public SideSaver(Shapes shapes, ConstantWatch constants, GraphWriter.Filter filter) {
        writer = new GraphWriter(shapes, constants);
        this.filter = filter;
    }

    /** The result is valid until the next call. Its first object is an array that holds {@code object}. */
    public StateBuffer save(@Nullable Object object) {
        held[0] = object;
        return buffer.save(this, StateLayout.BACKUP);
    }

    /** The same, parsed from a copy. */
    public NodeGraph graphOf(@Nullable Object object) {
        StateBuffer saved = save(object);
        return GraphParser.ofSaved(
                Arrays.copyOf(saved.words(), saved.size() / 4), 0, saved.size() / 4, saved.objects());
    }

    /** Whether the last save could capture all that it met. */
    boolean wasWhole() {
        return whole;
    }

    @Override
    public void save(StateWriter out) {
        whole = writer.saveAside(held, filter, (StateBuffer) out);
    }

    /** Restores, in place, one of its own saves. */
    @Override
    public void load(StateReader in) {
        new GraphRestorer().restore((LoadableState) in, 0);
    }
}
