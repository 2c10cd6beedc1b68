package io.github.retick.state.internal.capture.classfile;

import io.github.retick.state.internal.capture.schema.AllowedClasses;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a game's code says about the object in a field. Reflection cannot tell {@code player = new Player()} from
 * {@code weapon = Items.AXE}, and a load may overwrite the one but never the other.
 */
public final class FieldOrigins {
    /** The methods in which games do what a constructor would. What any other method makes may be one entity of many. */
    private static final List<String> SETTING_UP = Arrays.asList(
            "<init>", "create", "init", "initialize", "setup", "setUp", "show", "start", "reset", "restart");

    private FieldOrigins() {}

    /** Whether a field holds a part of its owner: an object that stays for the owner's life, or is made when it is set up. */
    public static boolean holdsPart(Field field, Class<?> root) {
        List<Assignment> all = assignmentsOf(field);
        if (all.stream().anyMatch(one -> one.source() == Assignment.Source.STATIC_FIELD)) {
            return false;
        }
        boolean setUp = isAlwaysNew(all) && all.stream().allMatch(one -> SETTING_UP.contains(one.method()));
        return isSetOnce(field, root) || (setUp && !GameCode.setsFromOutside(field, root));
    }

    /** Whether a field is final, or might as well be. */
    public static boolean isSetOnce(Field field, Class<?> root) {
        if (Modifier.isFinal(field.getModifiers())) {
            return true;
        }
        List<Assignment> all = assignmentsOf(field);
        return !all.isEmpty()
                && all.stream().allMatch(Assignment::inConstructor)
                && !GameCode.setsFromOutside(field, root);
    }

    /** Whether the field's own class gives it nothing but objects that it makes there and then. */
    public static boolean holdsNew(Field field) {
        return isAlwaysNew(assignmentsOf(field));
    }

    /** Whether the code of the field's own class is all that sets it, so that its {@link Making} holds. */
    public static boolean isSetByOwner(Field field, Class<?> root) {
        int modifiers = field.getModifiers();
        return Modifier.isFinal(modifiers)
                || (Modifier.isStatic(modifiers) ? Modifier.isPrivate(modifiers) : !GameCode.isSeenToSet(field, root));
    }

    /** Whether a field holds an enclosing object that no method reads. From release 21 on, the compiler leaves it out. */
    public static boolean isIdleOuter(Field field) {
        Class<?> owner = field.getDeclaringClass();
        ClassFile file = field.isSynthetic() && field.getName().startsWith("this$") ? ClassFile.of(owner) : null;
        return file != null && !file.readsOuter(file.name + "." + field.getName(), owner);
    }

    /**
     * Whether an object that its owner was given, or has looked up, may be one of a kind that the game shares.
     *
     * @param field null for an element
     */
    public static boolean mayBeShared(Class<?> type, @Nullable Field field, Class<?> root) {
        if (AllowedClasses.isJdk(type) || type.isArray()) {
            return field != null && GameCode.sharesContainers(field, root);
        }
        return isOneOfSeveral(type, root)
                || (field != null && !AllowedClasses.isJdk(field.getType()) && isOneOfSeveral(field.getType(), root));
    }

    /** Whether the game keeps containers of this very class, or several static fields. */
    public static boolean isOneOfSeveral(Class<?> type, Class<?> root) {
        return GameCode.keepsSeveral(type, root);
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
