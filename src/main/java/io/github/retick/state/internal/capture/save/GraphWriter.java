package io.github.retick.state.internal.capture.save;

import io.github.retick.state.Capture;
import io.github.retick.state.Restorable;
import io.github.retick.state.internal.capture.catalog.Shapes;
import io.github.retick.state.internal.capture.nodes.GraphParser;
import io.github.retick.state.internal.capture.nodes.GraphTrace;
import io.github.retick.state.internal.capture.order.EntryOrder;
import io.github.retick.state.internal.capture.order.KeyHashes;
import io.github.retick.state.internal.capture.order.Numbering;
import io.github.retick.state.internal.capture.schema.Marks;
import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.capture.shapes.BodyWriter;
import io.github.retick.state.internal.capture.shapes.NamedShape;
import io.github.retick.state.internal.capture.shapes.SaveContext;
import io.github.retick.state.internal.capture.shapes.Shape;
import io.github.retick.state.internal.capture.shapes.TableHeader;
import io.github.retick.state.internal.capture.shapes.UnwrittenObjects;
import io.github.retick.state.internal.report.StateTrace;
import io.github.retick.state.internal.words.ObjectTable;
import io.github.retick.state.internal.words.StateBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Saves a graph, breadth first. An object is numbered when it is first referred to, and written in its turn. */
public final class GraphWriter extends BodyWriter implements Numbering {
    public final Shapes shapes;
    public final KeyHashes hashes;
    private final ConstantWatch watch;
    private final ObjectNumbers numbers = new ObjectNumbers();
    /** The numbers of values, by equality. One map for each shape keeps the keys comparable, and so collisions cheap. */
    private final Map<Shape, Map<Object, Integer>> values = new HashMap<>();

    private final List<Shape> defined = new ArrayList<>();
    private final SortedMap<Integer, Object> asides = new TreeMap<>();
    private final Deque<Integer> postponed = new ArrayDeque<>();
    private int[] typeOfShape = {};
    private long asideBytes;
    private int current;
    private @Nullable EntryOrder order;
    /** Set while a postponed container is written. */
    private boolean sorting;
    /** Null unless the save is traced. */
    private @Nullable GraphTrace trace;

    public GraphWriter(Shapes shapes) {
        super(new SaveContext());
        this.shapes = shapes;
        hashes = new KeyHashes(shapes);
        watch = new ConstantWatch(shapes.hints);
    }

    public void save(StateBuffer out) {
        trace = out instanceof StateTrace ? new GraphTrace(shapes, out) : null;
        context.begin(out);
        numbers.begin();
        count = 0;
        asideBytes = 0;
        sorting = false;
        try {
            numbers.add(shapes.hints, shapes.top.id, numbers.find(shapes.hints));
            writeAll();
            int start = out.append(words, count);
            addRun(out.objects(), start);
            if (trace != null) {
                ((StateTrace) out).noteCapture(start, trace);
            }
        } catch (Refusal refusal) {
            ObjectTable table = new ObjectTable();
            addRun(table, 0);
            throw SaveProblems.describe(
                    GraphParser.ofSaved(words, 0, count, table).parseLeniently(), current, refusal);
        } finally {
            reset();
        }
    }

    @Override
    public void putReference(@Nullable Object object) {
        if (object == null) {
            accept(Marks.NULL);
            return;
        }
        int found = numbers.find(object);
        if (found < 0) {
            int shapeId = shapes.of(object).quickId(object);
            if (shapeId >= 0) {
                numbers.add(object, shapeId, found);
                found = Marks.NEW;
            } else {
                found = addUnusual(object, found);
            }
        }
        accept(found);
    }

    @Override
    public void putRoot(Object root, Shape shape) {
        numbers.add(root, shape.id, numbers.find(root));
        accept(Marks.NEW);
    }

    @Override
    public boolean isHot() {
        return true;
    }

    @Override
    public void putEntries(@Nullable Object[] entries, int stride) {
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
        if (object instanceof Capture capture && numbers.find(shapes.hints.rootOf.apply(capture)) > 0) {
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

    private void writeAll() {
        int next = 1;
        while (true) {
            for (; next <= numbers.count(); next++) {
                current = next;
                Shape shape = shapes.withId(numbers.shapeId(next));
                Object object = numbers.object(next);
                if (shape.mayBeUnordered() && hashes.isUnordered(shape, object, context)) {
                    accept(Marks.POSTPONED);
                    postponed.add(next);
                } else {
                    write(shape, object);
                }
            }
            if (postponed.isEmpty()) {
                return;
            }
            current = postponed.remove();
            order = order == null ? new EntryOrder(this, hashes, context) : order;
            sorting = true;
            write(shapes.withId(numbers.shapeId(current)), numbers.object(current));
            sorting = false;
        }
    }

    private void write(Shape shape, Object object) {
        int type = shape.id < typeOfShape.length ? typeOfShape[shape.id] : 0;
        if (type == 0) {
            define(shape);
        } else {
            accept(type);
        }
        if (shape.needsCheck) {
            shape.check(object, context);
            if (shape instanceof NamedShape) {
                watch.check(object);
            }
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
    private int addUnusual(Object object, int place) {
        Shape shape = shapeOf(object);
        if (shape == null) {
            putAside(object, 0);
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
                || asides.values().stream().anyMatch(aside -> aside instanceof ObjectTable inner && inner.hasStatics());
        int base = table.add(start, numbers.count() + 1, asideBytes + kept.bytes() + 4L * defined.size(), statics);
        table.slots()[base] = new TableHeader(shapes.hints, defined.toArray(new Shape[0]), kept);
        numbers.copyTo(table.slots(), base);
    }

    private void reset() {
        numbers.end();
        context.end();
        defined.forEach(shape -> typeOfShape[shape.id] = 0);
        defined.clear();
        values.values().forEach(Map::clear);
        asides.clear();
        postponed.clear();
        order = null;
        trace = null;
    }
}
