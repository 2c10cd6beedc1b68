package io.github.retick.state.internal.capture.patch;

import io.github.retick.internal.Text;
import io.github.retick.state.internal.capture.catalog.Shapes;
import io.github.retick.state.internal.capture.code.LambdaOrigins;
import io.github.retick.state.internal.capture.code.LambdaShape;
import io.github.retick.state.internal.capture.nodes.Node;
import io.github.retick.state.internal.capture.nodes.NodeGraph;
import io.github.retick.state.internal.capture.nodes.StoredShape;
import io.github.retick.state.internal.capture.schema.ConstantTable;
import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.capture.schema.VersionedLibrary;
import io.github.retick.state.internal.capture.shapes.NamedShape;
import io.github.retick.state.internal.capture.shapes.Shape;
import io.github.retick.state.internal.content.Marks;
import io.github.retick.state.internal.content.Packing;
import io.github.retick.state.internal.types.SchemaChanges;
import io.github.retick.state.internal.types.StateSchema;
import io.github.retick.state.internal.types.TypeSchema;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What has changed between a schema and the classes and hints of one capture. A type is looked up only when a state has it,
 * since finding its shape may initialize its class before the game would.
 */
public final class Patch {
    /** Gives what a schema would keep of a constant today. */
    public interface Constants {
        StateSchema.Constant describe(Object constant, NamedShape shape);
    }

    public final StateSchema schema;

    public final Shapes shapes;
    public final TodaysNames names;

    private final Constants constants;
    private @Nullable MovedFields moved;
    private final IdentityHashMap<TypeSchema, Optional<String>> todaysNames = new IdentityHashMap<>();
    private final IdentityHashMap<TypeSchema, TypeMatch> matches = new IdentityHashMap<>();
    private final IdentityHashMap<TypeSchema, int[]> numbers = new IdentityHashMap<>();
    private final Map<Shape, Optional<TypeMatch>> changedOriginals = new HashMap<>();
    private final Map<StateSchema.Constant, StateSchema.Constant> originalConstants = new HashMap<>();

    public Patch(StateSchema schema, Shapes shapes, Constants constants) {
        this.schema = schema;
        this.shapes = shapes;
        this.constants = constants;
        names = new TodaysNames(shapes.hints);
    }

    /** Whether words that have parsed with today's shapes also meant those when they were saved. */
    public boolean leavesAlone(NodeGraph parsed) {
        for (Shape shape : parsed.defined) {
            for (TypeSchema type : schema.named(shape.name)) {
                if (type.signature() == shape.schema().signature()
                        && !type.equals(shape.schema())
                        && (match(type).shape != shape
                                || !match(type).isSame()
                                || shape instanceof LambdaShape
                                || isTable(type))) {
                    return false;
                }
            }
        }
        for (Node node : parsed.nodes) {
            if (node.shape instanceof NamedShape named
                    && Packing.pair(node.words, node.wordOf(1))
                            != constants
                                    .describe(Objects.requireNonNull(node.object), named)
                                    .hash()) {
                return false;
            }
        }
        return true;
    }

    /** Whether the schema's checksums would see a save of these types and constants otherwise than today's do. */
    public boolean changes(List<Shape> defined, List<StateSchema.Constant> named) {
        for (int i = 0; i < defined.size(); i++) {
            if (changedOriginal(defined.get(i)) != null) {
                return true;
            }
        }
        for (int i = 0; i < named.size(); i++) {
            if (!original(named.get(i)).equals(named.get(i))) {
                return true;
            }
        }
        return false;
    }

    /** Compares the whole schema. Types that belong to another capture of the state are left to that. */
    public void compareAll(SchemaChanges changes) {
        for (TypeSchema type : schema.types()) {
            if (VersionedLibrary.isEntry(type)) {
                VersionedLibrary library = shapes.hints.versioned;
                boolean same = library != null && library.entry().equals(type);
                changes.add(
                        type,
                        same ? SchemaChanges.Degree.SAME : SchemaChanges.Degree.LOST,
                        "the version of the engine");
                continue;
            }
            TypeMatch match = match(type);
            if (match.shape != null && isReordered(match.shape)) {
                changes.addReordered(match.shape.type);
            }
            if (match.shape != null || !isOthers(type)) {
                String text = match.describe();
                // A state's checksum sees no more of a lambda than what it has captured, in its order.
                boolean counts = !text.isEmpty()
                        && (!type.name().startsWith(LambdaShape.PREFIX)
                                || (match.shape == null && type.members().size() > 1));
                changes.add(
                        type,
                        !counts
                                ? SchemaChanges.Degree.SAME
                                : match.hidesChecksums() ? SchemaChanges.Degree.LOST : SchemaChanges.Degree.COMPARABLE,
                        text);
            }
        }
        for (StateSchema.Constant constant : schema.constants()) {
            List<TypeSchema> types = schema.named(constant.type());
            // Those that a take-over has added to a table have today's numbers, and no checksum counts them.
            if (!types.isEmpty()
                    && match(types.get(0)).shape instanceof NamedShape
                    && !(isTable(types.get(0))
                            && types.size() > 1
                            && constant.word() >= numbersOf(types.get(0)).length)) {
                StateSchema.Constant today = today(constant, types.get(0));
                boolean lost = today == null
                        || (!isTable(types.get(0))
                                && today.word() != constant.word()
                                && schema.constant(constant.type(), today.word()) != null);
                changes.add(
                        constant,
                        lost ? SchemaChanges.Degree.LOST : SchemaChanges.Degree.SAME,
                        StoredShape.simpleName(constant.type()) + " (lost " + constant.name() + ")");
            }
        }
    }

    /** Whether it is of an enum whose constants had another order. */
    public boolean isReordered(Shape today) {
        return oldVersionsOf(today)
                .map(old ->
                        Remaking.sourcesOf(old, today.schema().members().get(0).making(), shapes.hints.patches))
                .map(sources ->
                        Arrays.stream(sources).filter(ordinal -> ordinal >= 0).toArray())
                .anyMatch(kept -> IntStream.range(1, kept.length).anyMatch(i -> kept[i] < kept[i - 1]));
    }

    /** The other texts that the schema has for an enum, each a {@link Making}; none for any other shape. */
    public Stream<String> oldVersionsOf(Shape today) {
        return !(today instanceof NamedShape && today.type.isEnum())
                ? Stream.empty()
                : schema.types().stream()
                        .filter(old -> old.form() == TypeSchema.Form.CONSTANT
                                && !old.equals(today.schema())
                                && today.name.equals(names.renamed(old.name())))
                        .map(old -> old.members().get(0).making());
    }

    public TypeMatch match(TypeSchema type) {
        return matches.computeIfAbsent(type, this::findMatch);
    }

    /** See {@link MovedFields#find}. */
    @Nullable
    Field whereMoved(TypeMatch match, Node node, int member) {
        moved = moved != null ? moved : new MovedFields(this);
        return moved.find(match, node, member);
    }

    /** The first type of the schema that has become this shape, if that has changed. The schema's checksums are of it. */
    @Nullable
    TypeMatch changedOriginal(Shape shape) {
        Optional<TypeMatch> known = changedOriginals.get(shape);
        if (known == null) {
            known = schema.types().stream()
                    .filter(type -> type.equals(shape.schema()) || shape.name.equals(todaysName(type)))
                    .findFirst()
                    .filter(type -> !type.equals(shape.schema()))
                    .map(this::match)
                    .filter(match -> match.shape != null && !match.isSame());
            changedOriginals.put(shape, known);
        }
        return known.orElse(null);
    }

    /** What a constant of the schema is today; null if it is gone. */
    public StateSchema.@Nullable Constant today(StateSchema.Constant constant, TypeSchema type) {
        if (!(match(type).shape instanceof NamedShape shape)) {
            return null;
        }
        int word = constant.word();
        Object found = shape.find(
                !isTable(type) ? word : word >= 0 && word < numbersOf(type).length ? numbersOf(type)[word] : -1);
        for (String name : newNames(constant, shape.name)) {
            found = found != null ? found : shape.find(name.hashCode());
        }
        return found == null ? null : constants.describe(found, shape);
    }

    /** The first constant of the schema that has become this one; or else this one. */
    StateSchema.Constant original(StateSchema.Constant today) {
        return originalConstants.computeIfAbsent(today, unused -> {
            if (today.type().equals(ConstantTable.TYPE)
                    && !schema.named(today.type()).isEmpty()) {
                return originalInTable(today, schema.named(today.type()).get(0));
            }
            StateSchema.Constant same = schema.constant(today.type(), today.word());
            for (StateSchema.Constant old : shapes.hints.patches.isEmpty()
                    ? Collections.<StateSchema.Constant>emptyList()
                    : schema.constants()) {
                if (old.equals(same)
                        || (names.renamed(old.type()).equals(today.type())
                                && schema.named(old.type()).stream()
                                        .limit(1)
                                        .anyMatch(type -> today.equals(today(old, type))))) {
                    return old;
                }
            }
            return same != null ? same : today;
        });
    }

    /** Today's number for each constant of a table; or -1. */
    int[] numbersOf(TypeSchema table) {
        return numbers.computeIfAbsent(table, unused -> {
            ConstantTable old = new ConstantTable(table.origin());
            return old.numbersIn(new ConstantTable(
                    Objects.requireNonNull(match(table).shape).schema().origin()));
        });
    }

    static boolean isTable(TypeSchema type) {
        return type.name().equals(ConstantTable.TYPE);
    }

    private StateSchema.Constant originalInTable(StateSchema.Constant today, TypeSchema table) {
        int[] now = numbersOf(table);
        // One that is new gets a number that no old one has.
        int word = IntStream.range(0, now.length)
                .filter(old -> now[old] == today.word())
                .findFirst()
                .orElse(~today.word());
        StateSchema.Constant known = schema.constant(today.type(), word);
        return known != null
                ? known
                : word == today.word()
                        ? today
                        : new StateSchema.Constant(today.type(), today.name(), word, today.hash());
    }

    private List<String> newNames(StateSchema.Constant constant, String type) {
        String name = constant.name();
        int end = name.replace('#', '.').indexOf('.');
        List<String> all = new ArrayList<>(shapes.hints.patches.newNames(
                type.substring(type.lastIndexOf(' ') + 1), end < 0 ? name : name.substring(0, end)));
        all.replaceAll(field -> end < 0 ? field : field + name.substring(end));
        return all;
    }

    private @Nullable String todaysName(TypeSchema type) {
        return todaysNames
                .computeIfAbsent(type, unused -> {
                    String name = names.of(type);
                    // A new class may have been given the name that a hint has freed.
                    boolean taken = name != null
                            && !name.equals(type.name())
                            && type.origin().isEmpty()
                            && shapeNamed(type.name()) instanceof Shape shape
                            && shape.schema().equals(type);
                    return Optional.ofNullable(taken ? type.name() : name);
                })
                .orElse(null);
    }

    /** A shape, or the refusal that says why there is none. */
    Object shapeNamed(String name) {
        try {
            return name.equals(Marks.TOP)
                    ? shapes.top
                    : name.equals(shapes.top.rootShape().name) ? shapes.top.rootShape() : shapes.named(name);
        } catch (Refusal refusal) {
            return refusal;
        } catch (RuntimeException | LinkageError failure) {
            return new Refusal(Text.show(failure));
        }
    }

    private TypeMatch findMatch(TypeSchema type) {
        String name = todaysName(type);
        String className = Text.show(type.name().substring(type.name().lastIndexOf(' ') + 1));
        if (name == null && type.name().startsWith(LambdaShape.PREFIX)) {
            return new TypeMatch(
                    type,
                    "a lambda of the method " + Text.show(type.origin().split("#", -1)[0])
                            + " is gone, or cannot be told from the others there. Put the new ones in another method");
        } else if (name == null) {
            return new TypeMatch(
                    type,
                    className
                            + " had its name from the compiler, and no class of today is known to be the same. Give that class a name of its own, and add renamed(\""
                            + className + "\", Name.class)");
        }
        Object found = shapeNamed(name);
        if (found instanceof Refusal refusal) {
            boolean absent = String.valueOf(refusal.getMessage()).startsWith("there is no class")
                    || (!exists(name) && !name.startsWith(LambdaShape.PREFIX));
            return new TypeMatch(
                    type,
                    absent
                            ? className + " is gone. Add renamed(\"" + className + "\", NewName.class)"
                            : String.valueOf(refusal.getMessage()));
        }
        Shape shape = (Shape) found;
        TypeSchema today = shape.schema();
        if (today.form() != type.form()
                || !today.elements().equals(type.elements())
                || today.isWritten() != type.isWritten()) {
            return new TypeMatch(type, shape.simpleName() + " is now captured in another way");
        }
        if (shape instanceof LambdaShape lambda
                && !type.origin().isEmpty()
                && !type.origin().equals(today.origin())
                && LambdaOrigins.mayBeSwapped(lambda, type.origin())) {
            return new TypeMatch(
                    type,
                    shape.simpleName() + ", in " + Text.show(type.origin().split("#", -1)[0])
                            + ", has been edited, and may now capture its values in another order. Have it use them first in the old order, or move the edit into a method that it calls");
        }
        return new TypeMatch(type, shape, shapes.hints);
    }

    /** Whether its class exists, and this capture does not allow it. */
    private boolean isOthers(TypeSchema type) {
        String className = type.name().substring(type.name().lastIndexOf(' ') + 1);
        return !shapes.hints.allowed.contains(className) && exists(type.name());
    }

    private boolean exists(String name) {
        try {
            shapes.hints.allowed.loadAny(name.substring(name.lastIndexOf(' ') + 1));
            return true;
        } catch (Refusal absent) {
            return false;
        }
    }
}
