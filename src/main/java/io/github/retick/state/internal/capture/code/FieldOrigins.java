package io.github.retick.state.internal.capture.code;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/**
 * What a game's code says about the object in a field. Reflection cannot tell {@code player = new Player()} from
 * {@code weapon = Items.AXE}, and a load may overwrite the one but never the other.
 */
public final class FieldOrigins {
    private FieldOrigins() {}

    /** Whether a field holds a part of its owner: an object that stays for the owner's life, or is only ever made for it. */
    public static boolean holdsPart(Field field, Class<?> root) {
        List<Assignment> all = assignmentsOf(field);
        if (all.stream().anyMatch(one -> one.source() == Assignment.Source.STATIC_FIELD)) {
            return false;
        }
        boolean madeAlike = isAlwaysNew(all) && all.stream().allMatch(one -> one.inConstructor() || one.alike());
        return isSetOnce(field, root) || (madeAlike && !OutsideWrites.exist(field, root));
    }

    /** Whether a field is final, or might as well be. */
    public static boolean isSetOnce(Field field, Class<?> root) {
        if (Modifier.isFinal(field.getModifiers())) {
            return true;
        }
        List<Assignment> all = assignmentsOf(field);
        return !all.isEmpty() && all.stream().allMatch(Assignment::inConstructor) && !OutsideWrites.exist(field, root);
    }

    /** Whether the field's own class gives it nothing but objects that it makes there and then. */
    public static boolean holdsNew(Field field) {
        return isAlwaysNew(assignmentsOf(field));
    }

    /** The sites of the lambdas that lie in a field, if a constructor puts the same ones there for good. Otherwise none. */
    public static List<Integer> lambdasIn(Field field, Class<?> root) {
        List<Assignment> all = assignmentsOf(field);
        boolean settled = !all.isEmpty()
                && all.stream().allMatch(one -> one.sites().equals(all.get(0).sites()));
        return settled && !all.get(0).sites().isEmpty() && isSetOnce(field, root)
                ? all.get(0).sites()
                : Collections.emptyList();
    }

    private static boolean isAlwaysNew(List<Assignment> all) {
        return !all.isEmpty() && all.stream().allMatch(one -> one.source() == Assignment.Source.NEW);
    }

    /** Those in its own class, but for any of null. */
    private static List<Assignment> assignmentsOf(Field field) {
        ClassFile file = ClassFile.of(field.getDeclaringClass());
        List<Assignment> all = new ArrayList<>();
        for (Assignment one : file == null ? all : file.assignments) {
            if (one.field().name().equals(field.getName())
                    && one.source() != Assignment.Source.NULL
                    && one.field().owner().equals(Objects.requireNonNull(file).name)) {
                all.add(one);
            }
        }
        return all;
    }
}
