package io.github.retick.state.internal.capture.patch;

import io.github.retick.state.internal.capture.classfile.FieldOrigins;
import io.github.retick.state.internal.capture.nodes.StoredShape;
import io.github.retick.state.internal.capture.schema.Hints;
import io.github.retick.state.internal.capture.schema.PatchHints;
import io.github.retick.state.internal.capture.schema.Slot;
import io.github.retick.state.internal.capture.shapes.Shape;
import io.github.retick.state.internal.content.Kind;
import io.github.retick.state.internal.types.TypeSchema;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How the slots of an old type correspond to those of today's shape. They are matched by name, and nothing is guessed. */
final class TypeMatch {
    private static final Pattern VALUES =
            Pattern.compile("java\\.lang\\.(Boolean|Byte|Short|Character|Integer|Long|Float|Double|String)\\b");

    final TypeSchema old;

    /** Null if there is none that could take its objects. */
    final @Nullable Shape shape;

    /** For each of today's slots, the old one that it comes from; and the reverse. -1 stands for none. */
    final int[] sources;

    final int[] targets;

    /** For each of today's slots, the hint that gives its value, if one does. */
    final PatchHints.@Nullable Source[] hints;

    /** For each of today's slots, how it is now made otherwise, if it is. */
    final @Nullable Remaking[] remakings;

    /** For each old slot that is gone, the hint that takes its value, if one does. */
    final PatchHints.@Nullable Move[] moves;

    /** What stands in the way of any load that meets this type, each with its hint. */
    final List<String> problems = new ArrayList<>();

    private final List<String> changes = new ArrayList<>();
    private boolean lost;

    TypeMatch(TypeSchema old, String whyGone) {
        this.old = old;
        shape = null;
        sources = new int[0];
        targets = new int[0];
        hints = new PatchHints.Source[0];
        remakings = new Remaking[0];
        moves = new PatchHints.Move[0];
        problems.add(whyGone);
        changes.add("gone");
        lost = true;
    }

    TypeMatch(TypeSchema old, Shape shape, Hints all) {
        PatchHints given = all.patches;
        this.old = old;
        this.shape = shape;
        sources = new int[shape.head.size()];
        targets = new int[old.members().size()];
        hints = new PatchHints.Source[sources.length];
        remakings = new Remaking[sources.length];
        moves = new PatchHints.Move[targets.length];
        Arrays.fill(sources, -1);
        Arrays.fill(targets, -1);
        for (int known = -1; known < changes.size(); ) {
            known = changes.size();
            for (int i = 0; i < sources.length; i++) {
                // A state that has the new name is newer than the hint, unless that name has itself been changed since.
                int namesake = old.indexOf(nameOf(shape, i));
                for (String name : namesake >= 0 && targets[namesake] < 0
                        ? Collections.<String>emptyList()
                        : oldNames(shape, i, given)) {
                    if (link(i, old.indexOf(name))) {
                        changes.add(name + " is now " + nameOf(shape, i));
                    }
                }
            }
        }
        for (int i = 0; i < sources.length; i++) {
            link(i, old.indexOf(nameOf(shape, i)));
        }
        List<String> gone = new ArrayList<>();
        for (int j = 0; j < targets.length; j++) {
            if (targets[j] < 0 && old.members().get(j).role() == TypeSchema.Role.CONTENT) {
                moves[j] = given.moveOf(shape.type, old.members().get(j));
                gone.addAll(
                        moves[j] == null
                                ? Collections.singleton(old.members().get(j).name())
                                : Collections.emptySet());
                changes.add("lost " + old.members().get(j).name());
                lost = true;
            }
        }
        for (int i = 0; i < sources.length; i++) {
            if (sources[i] >= 0) {
                compareTypes(shape, i, given);
                compareMakings(shape, i, all);
            } else if (!isOuter(shape.head.get(i)) || shape.head.get(i).isContent()) {
                findSource(shape, i, gone, given);
            }
        }
        if (!old.name().equals(shape.name) && old.origin().isEmpty()) {
            changes.add("is now " + shape.simpleName());
        }
    }

    /** Whether today's words are those of the old type, with the same meaning. */
    boolean isSame() {
        return shape != null
                && Arrays.equals(shape.definition, old.definition(true))
                && Arrays.stream(hints).allMatch(Objects::isNull)
                && Arrays.stream(remakings).allMatch(Objects::isNull)
                && changes.isEmpty();
    }

    /** Whether something that the old checksums count can no longer be told. */
    boolean isLost() {
        return lost;
    }

    /** Whether a checksum that does not match may be due to the changes alone. */
    boolean hidesChecksums() {
        return lost || Arrays.stream(remakings).anyMatch(made -> made != null && made.hidesChecksums());
    }

    /** Whether an old slot is gone, and no hint has said where to. */
    boolean isDropped(int member) {
        return targets[member] < 0
                && moves[member] == null
                && old.members().get(member).role() == TypeSchema.Role.CONTENT;
    }

    /** The new slot of its type that an old one may have been renamed to, going by their order; or -1. */
    int likelyTarget(int member) {
        String type = old.members().get(member).type();
        long rank = IntStream.rangeClosed(0, member)
                .filter(j -> isDropped(j) && old.members().get(j).type().equals(type))
                .count();
        return IntStream.range(0, sources.length)
                .filter(i -> needsDefault(i)
                        && Objects.requireNonNull(shape)
                                .schema()
                                .members()
                                .get(i)
                                .type()
                                .equals(type))
                .limit(rank)
                .max()
                .orElse(-1);
    }

    boolean needsDefault(int slot) {
        Slot today = Objects.requireNonNull(shape).head.get(slot);
        return sources[slot] < 0 && hints[slot] == null && !isOuter(today) && today.field() != null;
    }

    /** For a desync, such as {@code Unit (gained armour)}; empty if nothing has changed that a game would call a change. */
    String describe() {
        return changes.isEmpty() ? "" : StoredShape.simpleName(old.name()) + " (" + String.join(", ", changes) + ")";
    }

    /** The hint for a field whose old values do not fit. */
    String conversionAdvice(int slot) {
        Shape today = Objects.requireNonNull(shape);
        TypeSchema.Member was = old.members().get(sources[slot]);
        return today.simpleName() + "." + nameOf(today, slot) + " was of type " + was.type() + ", and is of type "
                + today.schema().members().get(slot).type() + ". Add " + converted(slot);
    }

    /** The call that converts a slot's old values. */
    String converted(int slot) {
        return "converted(" + literal(Objects.requireNonNull(shape), slot) + ", "
                + literal(old.members().get(sources[slot])) + ", old -> ...)";
    }

    /** The type of an old slot, as a hint names it. */
    static String literal(TypeSchema.Member member) {
        return StoredShape.simpleName(PatchHints.boxed(member.erasure())) + ".class";
    }

    /** The start of a hint's arguments: the class and the field. */
    static String literal(Shape shape, int slot) {
        Field field = shape.head.get(slot).field();
        return (shape.type.isAnonymousClass() ? "Name" : shape.simpleName()) + ".class, \""
                + (field == null ? nameOf(shape, slot) : field.getName()) + "\"";
    }

    static String nameOf(Shape shape, int slot) {
        return shape.schema().members().get(slot).name();
    }

    /** Whether every value of one primitive type is also one of another. */
    static boolean widens(Kind from, Kind to) {
        return switch (from) {
            case BYTE -> to != Kind.BOOLEAN && to != Kind.CHAR;
            case SHORT, CHAR -> to == from || (to.width >= 4 && to != Kind.BOOLEAN);
            case INT -> to == Kind.INT || to.width == 8;
            case FLOAT -> to == Kind.FLOAT || to == Kind.DOUBLE;
            default -> to == from;
        };
    }

    private static boolean isOuter(Slot slot) {
        return slot.field() != null
                && slot.field().isSynthetic()
                && slot.field().getName().startsWith("this$")
                && !slot.isContent();
    }

    /** A static field is named with its class, and either may have been renamed. */
    private static List<String> oldNames(Shape shape, int slot, PatchHints given) {
        Field field = shape.head.get(slot).field();
        if (field == null || !Modifier.isStatic(field.getModifiers())) {
            return field == null ? Collections.emptyList() : given.oldNames(shape.type, field.getName());
        }
        Class<?> owner = field.getDeclaringClass();
        List<String> owners = new ArrayList<>(Collections.singletonList(owner.getSimpleName()));
        given.classes()
                .forEach((name, type) -> owners.addAll(
                        type == owner ? Collections.singleton(StoredShape.simpleName(name)) : Collections.emptySet()));
        List<String> names = new ArrayList<>();
        for (String before : owners) {
            names.add(before + "." + field.getName());
            given.oldNames(owner, field.getName()).forEach(name -> names.add(before + "." + name));
        }
        return names;
    }

    private boolean link(int slot, int member) {
        boolean free = member >= 0 && sources[slot] < 0 && targets[member] < 0;
        if (free) {
            sources[slot] = member;
            targets[member] = slot;
        }
        return free;
    }

    private void compareTypes(Shape shape, int slot, PatchHints given) {
        TypeSchema.Member was = old.members().get(sources[slot]);
        Slot today = shape.head.get(slot);
        String type = shape.schema().members().get(slot).type();
        if (was.type().equals(type) && was.name().equals(nameOf(shape, slot))) {
            return;
        }
        hints[slot] = today.field() == null ? null : given.sourceOf(shape.type, today.field(), was.erasure());
        Kind from = was.kind();
        boolean fits = from == null
                ? today.kind() == null && mayHoldTheSame(was.type(), type)
                : today.kind() != null && widens(from, today.kind());
        // Whether a reference fits shows only in the objects that it leads to.
        if (hints[slot] != null || (from != null && from != today.kind()) || !fits) {
            changes.add(nameOf(shape, slot) + " has another type");
        }
        if (hints[slot] != null || !fits) {
            lost |= was.role() == TypeSchema.Role.CONTENT;
            problems.addAll(
                    hints[slot] == null ? Collections.singleton(conversionAdvice(slot)) : Collections.emptySet());
        }
    }

    private void compareMakings(Shape shape, int slot, Hints all) {
        TypeSchema.Member was = old.members().get(sources[slot]);
        String now = shape.schema().members().get(slot).making();
        Field field = shape.head.get(slot).field();
        if (field != null
                && hints[slot] == null
                && !now.isEmpty()
                && !now.equals(was.making())
                && FieldOrigins.isSetByOwner(field, all.root.getClass())) {
            remakings[slot] = new Remaking(was, now, field, shape.type, all.patches);
            changes.addAll(
                    was.making().isEmpty()
                            ? Collections.emptySet()
                            : Collections.singleton(nameOf(shape, slot) + " is made in another way"));
        }
    }

    /** Says no for two types that differ only in the boxes or strings that they are or hold, as lists of ints and longs do. */
    private static boolean mayHoldTheSame(String was, String now) {
        return was.equals(now)
                || !VALUES.matcher(was)
                        .replaceAll("")
                        .equals(VALUES.matcher(now).replaceAll(""));
    }

    private void findSource(Shape shape, int slot, List<String> gone, PatchHints given) {
        Field field = shape.head.get(slot).field();
        String name = nameOf(shape, slot);
        changes.add("gained " + name);
        hints[slot] = field == null ? null : given.sourceOf(shape.type, field, null);
        if (field == null) {
            problems.add(shape.simpleName() + " is now captured in another way");
        } else if (hints[slot] == null && !gone.isEmpty() && !Modifier.isStatic(field.getModifiers())) {
            problems.add(shape.simpleName() + " has lost " + String.join(", ", gone) + " and gained " + name
                    + ", which may be the same field. Add renamed("
                    + (shape.type.isAnonymousClass() ? "Name" : shape.simpleName()) + ".class, \""
                    + (gone.size() == 1 ? gone.get(0) : "...") + "\", \"" + field.getName() + "\"), or added("
                    + literal(shape, slot) + ", object -> ...). If it has gone to another class, add moved");
        } else if (hints[slot] == null && !gone.isEmpty()) {
            problems.add("the static fields have lost " + String.join(", ", gone) + " and gained " + name
                    + ", which may be the same. Add renamed("
                    + field.getDeclaringClass().getSimpleName() + ".class, \"...\", \"" + field.getName()
                    + "\"). If it has gone to another class, add moved");
        }
    }
}
