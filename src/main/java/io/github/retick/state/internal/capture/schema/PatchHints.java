package io.github.retick.state.internal.capture.schema;

import io.github.retick.internal.Text;
import io.github.retick.state.internal.content.Kind;
import io.github.retick.state.internal.types.TypeSchema;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What a game has said about how its classes have changed. {@code Capture.Builder} documents each hint. */
public final class PatchHints {
    /** Of a field, an enum's constant, or a static field. */
    private record Rename(Class<?> owner, String old, String now) {}

    /**
     * Gives a field its value.
     *
     * @param from the type that the field had, whose value the function takes; null if it takes the field's owner
     */
    public record Source(
            Class<?> owner,
            Field field,
            @Nullable Class<?> from,
            Function<@Nullable Object, @Nullable Object> function) {}

    /** Takes the value of a field that has left its class, with the object that had it; or with null if it was static. */
    public record Move(
            Class<?> owner, String field, Class<?> type, BiConsumer<@Nullable Object, @Nullable Object> action) {}

    private final List<Move> moves = new ArrayList<>();
    private final Map<String, Class<?>> classes = new LinkedHashMap<>();
    private final List<Rename> renames = new ArrayList<>();
    private final List<Source> sources = new ArrayList<>();

    public void addAll(PatchHints other) {
        classes.putAll(other.classes);
        renames.addAll(other.renames);
        sources.addAll(other.sources);
        moves.addAll(other.moves);
    }

    public boolean isEmpty() {
        return classes.isEmpty() && renames.isEmpty() && sources.isEmpty() && moves.isEmpty();
    }

    public void renamed(String old, Class<?> type) {
        classes.put(old, type);
    }

    public void renamed(Class<?> owner, String old, String now) {
        // A name may have been changed twice, so only the last need exist.
        renames.add(new Rename(owner, old, now));
    }

    public void add(
            Class<?> owner,
            String field,
            @Nullable Class<?> from,
            Function<@Nullable Object, @Nullable Object> function) {
        sources.add(new Source(owner, Hints.find(owner, field, false), from, function));
    }

    public void add(Move move) {
        moves.add(move);
    }

    /** The last hint for a field that a class has lost. A static one is named with its class. */
    public @Nullable Move moveOf(Class<?> type, TypeSchema.Member old) {
        Move found = null;
        for (Move move : moves) {
            boolean named = old.name().equals(move.owner.getSimpleName() + "." + move.field)
                    || (old.name().equals(move.field) && move.owner.isAssignableFrom(type));
            found = named && boxed(move.type.getTypeName()).equals(boxed(old.erasure())) ? move : found;
        }
        return found;
    }

    public int rankOf(Move move) {
        return moves.indexOf(move);
    }

    /**
     * Throws {@link IllegalArgumentException} for a hint that names what is not there, or could never tell an old file from a new.
     *
     * @param hasMaking whether a schema says how a field is made, which tells them apart too
     */
    public void check(Predicate<Field> hasMaking) {
        for (Rename rename : renames) {
            boolean known = has(rename.owner, rename.now)
                    || renames.stream().anyMatch(next -> next.owner == rename.owner && next.old.equals(rename.now));
            if (!known) {
                throw new IllegalArgumentException(rename.owner.getName() + " has no field or constant "
                        + Text.quote(rename.now) + ". The old name comes first, and then the new.");
            }
            boolean reused = has(rename.owner, rename.old) && has(rename.owner, rename.now);
            if (reused
                    && (isConstant(rename.owner, rename.old)
                            || oldNames(rename.owner, rename.old).contains(rename.now))) {
                throw new IllegalArgumentException(
                        rename.owner.getName() + " still has " + Text.quote(rename.old)
                                + ", so no file could say whether it means the old or the new. Give the new one a name that has never been used.");
            }
        }
        for (Source source : sources) {
            if (source.from != null
                    && source.field.getGenericType() instanceof Class<?> type
                    && (type == source.from || boxed(type.getName()).equals(source.from.getName()))
                    && oldNames(source.owner, source.field.getName()).size() != 1
                    && !hasMaking.test(source.field)) {
                throw new IllegalArgumentException(
                        "the field " + source.field.getName() + " still has the type " + type.getTypeName()
                                + ", so no file could say whether it needs converting. Rename it too, with one renamed(...).");
            }
        }
    }

    private static boolean has(Class<?> owner, String name) {
        return (Arrays.stream(owner.getDeclaredFields())
                        .anyMatch(field -> field.getName().equals(name))
                || (owner.getSuperclass() != null && has(owner.getSuperclass(), name)));
    }

    private static boolean isConstant(Class<?> owner, String name) {
        return Arrays.stream(owner.getDeclaredFields())
                .anyMatch(field -> field.getName().equals(name)
                        && Modifier.isStatic(field.getModifiers())
                        && Modifier.isFinal(field.getModifiers()));
    }

    /** Each old name of a class, with the class. */
    public Map<String, Class<?>> classes() {
        return classes;
    }

    /** Where a hint stands among all that give values. */
    public int rankOf(Source source) {
        return sources.indexOf(source);
    }

    /** The names that a member of a class has had, latest first. */
    public List<String> oldNames(Class<?> type, String member) {
        List<String> names = new ArrayList<>(Collections.singletonList(member));
        for (int next = 0; next < names.size(); next++) {
            for (Rename rename : renames) {
                if (rename.owner.isAssignableFrom(type)
                        && rename.now.equals(names.get(next))
                        && !names.contains(rename.old)) {
                    names.add(rename.old);
                }
            }
        }
        return names.subList(1, names.size());
    }

    /** The names that a constant may have got, in the class of this name. */
    public List<String> newNames(String owner, String constant) {
        List<String> names = new ArrayList<>(Collections.singletonList(constant));
        for (int next = 0; next < names.size(); next++) {
            for (Rename rename : renames) {
                if (rename.owner.getName().equals(owner)
                        && rename.old.equals(names.get(next))
                        && !names.contains(rename.now)) {
                    names.add(rename.now);
                }
            }
        }
        return names;
    }

    /** The last hint for a field of a class that had the type of this name, or with null did not exist. */
    public @Nullable Source sourceOf(Class<?> type, Field field, @Nullable String oldType) {
        Source found = null;
        for (Source source : sources) {
            boolean fits = source.from == null
                    ? oldType == null
                    : oldType != null && boxed(source.from.getTypeName()).equals(boxed(oldType));
            found = fits && source.field.equals(field) && source.owner.isAssignableFrom(type) ? source : found;
        }
        return found;
    }

    /** The name of the box of a primitive type; any other name as it is. */
    public static String boxed(String type) {
        if (Kind.named(type) == null) {
            return type;
        }
        return "java.lang."
                + (type.equals("int")
                        ? "Integer"
                        : type.equals("char")
                                ? "Character"
                                : Character.toUpperCase(type.charAt(0)) + type.substring(1));
    }
}
