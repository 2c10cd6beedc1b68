package io.github.retick.state.internal.capture;

import io.github.retick.state.Restorable;
import io.github.retick.state.StateReader;
import io.github.retick.state.StateWriter;
import io.github.retick.state.internal.capture.catalog.Shapes;
import io.github.retick.state.internal.capture.load.GraphLoader;
import io.github.retick.state.internal.capture.save.ConstantWatch;
import io.github.retick.state.internal.capture.save.GraphRestorer;
import io.github.retick.state.internal.capture.save.GraphWriter;
import io.github.retick.state.internal.capture.schema.Hints;
import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.capture.shapes.Shape;
import io.github.retick.state.internal.capture.shapes.TableHeader;
import io.github.retick.state.internal.content.Marks;
import io.github.retick.state.internal.words.LoadableState;
import io.github.retick.state.internal.words.ObjectTable;
import io.github.retick.state.internal.words.StateBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a {@code Capture} does. */
public final class CapturedGraph implements Restorable {
    private final Hints hints;
    private final GraphRestorer restorer = new GraphRestorer();
    private final ConstantWatch constants;

    // Each is made at its first use, when the root has been constructed.
    private @Nullable GraphWriter writer;
    private @Nullable GraphWriter firstFormatWriter;
    private boolean saving;

    public CapturedGraph(Hints hints) {
        this.hints = hints;
        constants = new ConstantWatch(hints, () -> writer(true).shapes);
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
            for (int i = 0; i < hints.beforeSave.size(); i++) {
                hints.beforeSave.get(i).run();
            }
            writer(((StateBuffer) out).layout().isByContent()).save((StateBuffer) out);
        } finally {
            saving = false;
        }
    }

    @Override
    public void load(StateReader in) {
        LoadableState state = (LoadableState) in;
        ObjectTable table = state.objects();
        int start = state.position();
        int base = table.find(start);
        if (base < 0 || TableHeader.at(table, base).hints().root != hints.root) {
            boolean today = !Marks.startsWith(state.words(), start, state.end(), Marks.FIRST_TOP);
            new GraphLoader(this, writer(today), constants, state)
                    .load(objects -> runHooks(objects, 0, objects.length - 1));
            return;
        }
        int count = restorer.restore(state, base);
        if (restorer.discarded().isEmpty()) {
            runHooks(table.slots(), base, count);
        } else {
            runHooks(GraphLoader.replace(restorer.discarded(), state, start), 0, count);
        }
    }

    /** Object N is {@code objects[base + N]}. */
    private void runHooks(@Nullable Object[] objects, int base, int count) {
        for (int i = 0; i < hints.hooks.size(); i++) {
            Hints.Hook hook = hints.hooks.get(i);
            for (int number = 2; number <= count; number++) {
                Object object = Objects.requireNonNull(objects[base + number]);
                if (hook.type().isInstance(object)) {
                    Shape shape = writer(true).shapeOf(object);
                    if (shape != null && !shape.isLeaf()) {
                        hook.action().accept(object);
                    }
                }
            }
        }
    }

    private GraphWriter writer(boolean today) {
        GraphWriter made = today ? writer : firstFormatWriter;
        if (made == null) {
            try {
                made = new GraphWriter(new Shapes(hints, today), constants);
            } catch (Refusal refusal) {
                throw new IllegalStateException(
                        "cannot capture the statics: " + refusal.getMessage(), refusal.getCause());
            }
            writer = today ? made : writer;
            firstFormatWriter = today ? firstFormatWriter : made;
        }
        return made;
    }
}
