package io.github.retick.state.internal.capture;

import io.github.retick.state.Restorable;
import io.github.retick.state.StateReader;
import io.github.retick.state.StateWriter;
import io.github.retick.state.internal.capture.catalog.Shapes;
import io.github.retick.state.internal.capture.load.GraphLoader;
import io.github.retick.state.internal.capture.load.GraphRestorer;
import io.github.retick.state.internal.capture.save.GraphWriter;
import io.github.retick.state.internal.capture.schema.Hints;
import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.capture.shapes.Shape;
import io.github.retick.state.internal.capture.shapes.TableHeader;
import io.github.retick.state.internal.words.LoadableState;
import io.github.retick.state.internal.words.ObjectTable;
import io.github.retick.state.internal.words.StateBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a {@code Capture} does. */
public final class CapturedGraph implements Restorable {
    private final Hints hints;
    private final GraphRestorer restorer = new GraphRestorer();
    /** Made at the first use, when the root has been constructed. */
    private @Nullable GraphWriter writer;

    private boolean saving;

    public CapturedGraph(Hints hints) {
        this.hints = hints;
    }

    public Object root() {
        return hints.root;
    }

    @Override
    public void save(StateWriter out) {
        if (saving) {
            throw new IllegalStateException(
                    "the capture of a " + hints.root.getClass().getName()
                            + " has reached an object whose save calls that same capture. Leave that object out with ignore.");
        }
        saving = true;
        try {
            writer().save((StateBuffer) out);
        } finally {
            saving = false;
        }
    }

    @Override
    public void load(StateReader in) {
        LoadableState state = (LoadableState) in;
        ObjectTable table = state.objects();
        int base = table.find(state.position());
        if (base >= 0 && TableHeader.at(table, base).hints().root == hints.root) {
            runHooks(table.slots(), base, restorer.restore(state, base));
        } else {
            new GraphLoader(this, writer().shapes, writer().hashes)
                    .load(state, objects -> runHooks(objects, 0, objects.length - 1));
        }
    }

    /** Object N is {@code objects[base + N]}. */
    private void runHooks(@Nullable Object[] objects, int base, int count) {
        for (int i = 0; i < hints.hooks.size(); i++) {
            Hints.Hook hook = hints.hooks.get(i);
            for (int number = 2; number <= count; number++) {
                Object object = Objects.requireNonNull(objects[base + number]);
                if (hook.type().isInstance(object)) {
                    Shape shape = writer().shapeOf(object);
                    if (shape != null && !shape.isLeaf()) {
                        hook.action().accept(object);
                    }
                }
            }
        }
    }

    private GraphWriter writer() {
        if (writer == null) {
            try {
                writer = new GraphWriter(new Shapes(hints));
            } catch (Refusal refusal) {
                throw new IllegalStateException(
                        "cannot capture the statics: " + refusal.getMessage(), refusal.getCause());
            }
        }
        return writer;
    }
}
