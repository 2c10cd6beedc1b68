package io.github.retick.state.internal.capture.save;

import io.github.retick.state.Capture;
import io.github.retick.state.Restorable;
import io.github.retick.state.internal.capture.catalog.Shapes;
import io.github.retick.state.internal.capture.jdk.ViewOwners;
import io.github.retick.state.internal.capture.nodes.GraphParser;
import io.github.retick.state.internal.capture.nodes.GraphTrace;
import io.github.retick.state.internal.capture.nodes.Node;
import io.github.retick.state.internal.capture.nodes.NodeGraph;
import io.github.retick.state.internal.capture.order.EntryOrder;
import io.github.retick.state.internal.capture.order.KeyHashes;
import io.github.retick.state.internal.capture.order.Numbering;
import io.github.retick.state.internal.capture.patch.Patch;
import io.github.retick.state.internal.capture.patch.Projection;
import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.capture.shapes.BodyWriter;
import io.github.retick.state.internal.capture.shapes.NamedShape;
import io.github.retick.state.internal.capture.shapes.PendingShape;
import io.github.retick.state.internal.capture.shapes.PlainShape;
import io.github.retick.state.internal.capture.shapes.RefusedShape;
import io.github.retick.state.internal.capture.shapes.SaveContext;
import io.github.retick.state.internal.capture.shapes.Shape;
import io.github.retick.state.internal.capture.shapes.TableHeader;
import io.github.retick.state.internal.capture.shapes.UnwrittenObjects;
import io.github.retick.state.internal.content.Marks;
import io.github.retick.state.internal.report.StateTrace;
import io.github.retick.state.internal.types.SchemaChanges;
import io.github.retick.state.internal.types.StateSchema;
import io.github.retick.state.internal.words.ObjectTable;
import io.github.retick.state.internal.words.StateBuffer;
import io.github.retick.state.internal.words.StateLayout;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Saves a graph, breadth first. An object is numbered when it is first referred to, and written in its turn. One that
 * cannot be captured does not stop the save, so that all such objects are found at once.
 */
public final class GraphWriter extends BodyWriter implements Numbering, ObjIntConsumer<@Nullable Object> {
    /** An object that is refused, in the graph of what could be written. */
    record Problem(Node node, Refusal refusal) {}

    /** For a save of something else than the world: gives an object another shape than its own, or with null leaves it out. */
    public interface Filter {
        @Nullable
        Shape apply(Object object, Shape shape);
    }

    private static final StateSchema.Constant[] NO_CONSTANTS = {};

    public final Shapes shapes;
    public final KeyHashes hashes;

    private final ConstantWatch constants;
    private final CrowdWatch crowds = new CrowdWatch();
    private final RunWriters runs = new RunWriters();
    final ObjectNumbers numbers = new ObjectNumbers();

    /** The numbers of values, by equality. One map for each shape keeps the keys comparable, and so collisions cheap. */
    private final Map<Shape, Map<Object, Integer>> values = new HashMap<>();

    private final List<Shape> defined = new ArrayList<>();
    private final List<StateSchema.Constant> named = new ArrayList<>();
    private final SortedMap<Integer, Object> asides = new TreeMap<>();
    private final Deque<Integer> postponed = new ArrayDeque<>();
    private final Map<Integer, Refusal> refused = new LinkedHashMap<>();
    private final BiConsumer<StateSchema, SchemaChanges> comparer = this::compare;
    int[] typeOfShape = {};
    private long asideBytes;

    /** The number of the object that is being written. */
    int current;

    /** Whether what a load could not bring back, although it can be written, is refused. */
    private boolean strict;

    /** Null unless something else than the world is saved. */
    private @Nullable Filter filter;

    private @Nullable Patch patch;
    private @Nullable ViewOwners views;
    private int offered;

    /** In the first format, what sorts a postponed container; and whether one is being written. */
    private @Nullable EntryOrder order;

    private boolean sorting;

    /** Null unless the save is traced. */
    private @Nullable GraphTrace trace;

    public GraphWriter(Shapes shapes, ConstantWatch constants) {
        super(new SaveContext());
        this.shapes = shapes;
        this.constants = constants;
        hashes = new KeyHashes(shapes);
    }

    /** Saves the world, or throws {@link IllegalStateException} with all that is in the way. */
    public void save(StateBuffer out) {
        List<Problem> problems = trySave(out);
        if (!problems.isEmpty()) {
            throw SaveProblems.describe(problems, shapes, out);
        }
    }

    /** Saves the world, and returns what could not be captured. */
    List<Problem> trySave(StateBuffer out) {
        return write(shapes.hints, shapes.top, out, null);
    }

    /** Saves the elements of an array as the second and later objects. Returns whether all could be captured. */
    boolean saveAside(@Nullable Object[] objects, Filter how, StateBuffer out) {
        return write(objects, Objects.requireNonNull(shapes.usualShape(Object[].class)), out, how)
                .isEmpty();
    }

    /** What has changed since a schema. The last is remembered, as a capture mostly serves one recording. */
    @SuppressWarnings("ReferenceEquality") // Comparing them would take longer than a save.
    public Patch patchSince(StateSchema schema) {
        if (patch == null || patch.schema != schema) {
            patch = new Patch(schema, shapes, constants::describe);
        }
        return patch;
    }

    @Override
    public void putReference(@Nullable Object object) {
        accept(object, claim(1));
    }

    /** Puts a reference into a word that has been claimed. Method handles call it by this name of the JDK, which no shrinker changes. */
    @Override
    public void accept(@Nullable Object object, int at) {
        int found = object == null ? Marks.NULL : numbers.find(object);
        if (object != null && found < 0) {
            int shapeId = filter == null ? shapes.quickId(object) : -1;
            if (shapeId >= 0) {
                numbers.add(object, shapeId, found);
                found = Marks.NEW;
            } else {
                found = addUnusual(object, found, at);
            }
        }
        words[at] = found;
    }

    @Override
    public void putRoot(Object root, Shape shape) {
        numbers.add(root, shape.id, numbers.find(root));
        accept(Marks.NEW);
    }

    @Override
    public void putFacts(Object constant, NamedShape shape) {
        if (filter != null) {
            accept(ConstantWatch.hashIfEmpty(constant));
            accept(0);
            return;
        }
        StateSchema.Constant described = constants.describe(constant, shape);
        named.add(described);
        accept(described.hash());
        accept(constants.fingerprint(constant));
    }

    @Override
    public boolean isHot() {
        return true;
    }

    @Override
    public void putEntries(@Nullable Object[] entries, int stride) {
        if (strict && entries.length >= CrowdWatch.LEAST) {
            crowds.note(numbers.object(current), entries, stride, shapes.withId(numbers.shapeId(current)));
        }
        if (!sorting || order == null) {
            super.putEntries(entries, stride);
            return;
        }
        putAside(entries, 4L * entries.length);
        super.putEntries(order.sorted(entries, stride), stride);
    }

    @Override
    public void putPart(Restorable part) {
        StateBuffer saved = context.save(part);
        if (!saved.objects().isEmpty()) {
            ObjectTable objects = saved.objects().copy();
            putAside(objects, objects.bytes());
        }
        if (trace != null) {
            trace.addPart(count, part);
        }
        putWords(saved.words(), saved.size() / 4);
    }

    @Override
    public int numberOf(Object object) {
        return numbers.find(object);
    }

    @Override
    public @Nullable Shape shapeOf(Object object) {
        if (object instanceof Capture capture
                && (filter != null || numbers.find(shapes.hints.rootOf.apply(capture)) > 0)) {
            return null;
        }
        return object == shapes.hints.root ? shapes.top.rootShape() : shapes.shapeOf(object);
    }

    @Override
    public List<Object> waiting() {
        List<Object> containers = new ArrayList<>();
        containers.add(numbers.object(current));
        postponed.forEach(number -> containers.add(numbers.object(number)));
        return containers;
    }

    private List<Problem> write(Object first, Shape shape, StateBuffer out, @Nullable Filter how) {
        filter = how;
        strict = how == null && out.layout().check() == StateLayout.Check.STRICT;
        trace = out instanceof StateTrace ? new GraphTrace(shapes, out) : null;
        context.begin(out);
        numbers.begin();
        count = 0;
        asideBytes = 0;
        sorting = false;
        try {
            if (strict) {
                constants.begin();
            }
            numbers.add(first, shape.id, numbers.find(first));
            writeAll();
            int start = out.size() / 4;
            addRun(out.objects(), start);
            if (how == null
                    && shapes.today
                    && !out.recorded().isEmpty()
                    && patchSince(out.recorded()).changes(defined, named)) {
                out.notePatched();
                if (out.isProjecting() && refused.isEmpty()) {
                    int[] projected = Projection.of(
                            GraphParser.ofSaved(words, count, out.objects(), start), patchSince(out.recorded()));
                    out.append(projected, projected.length);
                    return Collections.emptyList();
                }
            }
            out.append(words, count);
            if (trace != null) {
                ((StateTrace) out).noteCapture(start, trace);
            }
            return refused.isEmpty() && !crowds.isSuspicious()
                    ? Collections.emptyList()
                    : findProblems(GraphParser.ofSaved(out.words(), start, start + count, out.objects()));
        } finally {
            reset();
        }
    }

    private List<Problem> findProblems(NodeGraph graph) {
        List<Problem> problems = new ArrayList<>();
        refused.forEach((number, refusal) -> problems.add(new Problem(graph.nodes.get(number - 1), refusal)));
        crowds.judge(graph, problems);
        return problems;
    }

    private void writeAll() {
        int next = 1;
        while (true) {
            for (; next <= numbers.count(); next++) {
                current = next;
                Shape shape = shapes.withId(numbers.shapeId(next));
                Object object = numbers.object(next);
                if (!shape.needsCheck && shapes.today) {
                    write(shape, object);
                    if (shape instanceof PlainShape
                            && next < numbers.count()
                            && numbers.shapeId(next + 1) == shape.id) {
                        next = runs.write(this, shape);
                    }
                } else if (shape instanceof PendingShape
                        || (!shapes.today && hashes.isUnordered(shape, object, context))) {
                    accept(Marks.POSTPONED);
                    postponed.add(next);
                } else {
                    write(checked(shape, object), object);
                }
            }
            if (postponed.isEmpty()) {
                return;
            }
            current = postponed.remove();
            order = order == null && !shapes.today ? new EntryOrder(this, hashes, context) : order;
            Object object = numbers.object(current);
            sorting = true;
            write(checked(shapes.withId(numbers.shapeId(current)), object), object);
            sorting = false;
        }
    }

    /** The shape to write an object with, which has no body if it is refused. */
    private Shape checked(Shape shape, Object object) {
        try {
            if (shape instanceof PendingShape) {
                return shapes.register(viewOwners().resolve(object));
            } else if (shape instanceof NamedShape constant && strict) {
                constants.check(object, constant);
            } else if (shape.needsCheck) {
                shape.check(object, context);
            }
            return shape;
        } catch (Refusal refusal) {
            refused.put(current, refusal);
            return shape instanceof RefusedShape ? shape : shapes.refused;
        }
    }

    private ViewOwners viewOwners() {
        if (views == null) {
            views = shapes.newViewOwners(context);
            offered = 0;
        }
        while (offered < numbers.count()) {
            views.offer(numbers.object(++offered));
        }
        return views;
    }

    private void write(Shape shape, Object object) {
        int type = shape.id < typeOfShape.length ? typeOfShape[shape.id] : 0;
        if (type == 0) {
            define(shape);
        } else {
            accept(type);
        }
        shape.write(object, this);
    }

    private void define(Shape shape) {
        if (shape.id >= typeOfShape.length) {
            typeOfShape = Arrays.copyOf(typeOfShape, 2 * shapes.size());
        }
        defined.add(shape);
        typeOfShape[shape.id] = defined.size();
        accept(Marks.NEW);
        int at = claim(shape.definition.length);
        System.arraycopy(shape.definition, 0, words, at, shape.definition.length);
    }

    /** Returns the reference to an object that is ignored, a constant or a value, or whose class has such objects. */
    private int addUnusual(Object object, int place, int at) {
        Shape shape = shapeOf(object);
        shape = shape != null && filter != null ? filter.apply(object, shape) : shape;
        if (shape == null) {
            asides.put(at, object);
            return Marks.NULL;
        }
        if (shape.form == Shape.Form.VALUE) {
            Integer equal =
                    values.computeIfAbsent(shape, key -> new HashMap<>()).putIfAbsent(object, numbers.count() + 1);
            if (equal != null) {
                return equal;
            }
        }
        numbers.add(object, shape.id, place);
        return Marks.NEW;
    }

    private void putAside(Object object, long bytes) {
        asides.put(count, object);
        asideBytes += bytes;
    }

    private void addRun(ObjectTable table, int start) {
        UnwrittenObjects kept = asides.isEmpty() ? UnwrittenObjects.NONE : new UnwrittenObjects(asides);
        boolean statics = !shapes.hints.statics.isEmpty()
                || (!asides.isEmpty()
                        && asides.values().stream()
                                .anyMatch(aside -> aside instanceof ObjectTable inner && inner.hasStatics()));
        int base = table.add(start, numbers.count() + 1, asideBytes + kept.bytes() + 4L * defined.size(), statics);
        table.slots()[base] = new TableHeader(
                shapes.hints,
                shapes.today,
                defined.toArray(new Shape[0]),
                named.toArray(NO_CONSTANTS),
                kept,
                strict ? constants.putBack() : null,
                comparer);
        numbers.copyTo(table.slots(), base);
    }

    private void reset() {
        numbers.end();
        context.end();
        crowds.end();
        defined.forEach(shape -> typeOfShape[shape.id] = 0);
        defined.clear();
        named.clear();
        values.values().forEach(Map::clear);
        asides.clear();
        postponed.clear();
        refused.clear();
        views = null;
        order = null;
        trace = null;
        filter = null;
    }

    private void compare(StateSchema schema, SchemaChanges changes) {
        patchSince(schema).compareAll(changes);
    }
}
