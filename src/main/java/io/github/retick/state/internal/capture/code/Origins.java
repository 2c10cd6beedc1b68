package io.github.retick.state.internal.capture.code;

import io.github.retick.state.internal.capture.classfile.ClassFile;
import io.github.retick.state.internal.capture.schema.AllowedClasses;
import io.github.retick.state.internal.capture.shapes.Shape;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A compiler numbers anonymous and local classes as it meets them, so a patch may give a name to another class. An
 * <i>origin</i> says which one is meant: the method that it stands in, what it extends, and, if that leaves siblings,
 * a hash of the code of each.
 */
public final class Origins {
    /** The first number in the name of such a class, and all that follows. */
    private static final Pattern NUMBERED = Pattern.compile("\\$\\d.*");

    private static final Map<Class<?>, String> KNOWN = Collections.synchronizedMap(new WeakHashMap<>());

    private Origins() {}

    /** Empty if the name is enough. */
    public static String of(Shape shape) {
        if (shape instanceof LambdaShape lambda) {
            return LambdaOrigins.of(lambda);
        }
        boolean numbered = !shape.type.isArray()
                && shape.name.endsWith(shape.type.getName())
                && !AllowedClasses.isJdk(shape.type)
                && !outermost(shape.type.getName()).equals(shape.type.getName());
        return numbered ? KNOWN.computeIfAbsent(shape.type, Origins::ofClass) : "";
    }

    /** The named class that a numbered one stands in. */
    public static String outermost(String className) {
        return NUMBERED.matcher(className).replaceFirst("");
    }

    /** Whether the class of an old name is still the one that had this origin. */
    public static boolean isStill(Class<?> type, String origin) {
        return KNOWN.computeIfAbsent(type, Origins::ofClass).equals(origin);
    }

    /**
     * Today's class for an origin; null if there is none, or it cannot be told.
     *
     * @param sample any class of the loader to look in
     * @param className the old name, within today's name of the class that it stands in
     */
    public static @Nullable Class<?> find(Class<?> sample, String className, String origin) {
        List<Class<?>> alike = siblings(sample.getClassLoader(), className, origin.split("#", -1)[0]);
        int index = pick(origin, hashesOf(alike));
        return index < 0 ? null : alike.get(index);
    }

    /** Which of today's siblings, given by the hashes of their code, an origin stands for; or -1. */
    static int pick(String origin, List<String> present) {
        String[] parts = origin.split("#", -1);
        if (parts.length < 3 || !parts[1].matches("\\d{1,4}")) {
            return -1;
        }
        List<String> hashes = Arrays.asList(parts[2].split(",", -1));
        int index = Integer.parseInt(parts[1]);
        if (index >= hashes.size()) {
            return -1;
        }
        // It may have been edited, if none has moved.
        boolean moved = present.size() != hashes.size();
        for (int i = 0; i < present.size() && !moved; i++) {
            moved = i != index
                    && !present.get(i).isEmpty()
                    && !hashes.get(i).isEmpty()
                    && !present.get(i).equals(hashes.get(i));
        }
        String hash = hashes.get(index);
        boolean unique = !hash.isEmpty()
                && Collections.frequency(hashes, hash) == 1
                && Collections.frequency(present, hash) == 1;
        return !moved ? index : unique ? present.indexOf(hash) : -1;
    }

    static String withoutNumber(String method) {
        return method.startsWith("lambda$")
                ? method.split("\\$", -1)[1]
                : NUMBERED.matcher(method).replaceFirst("");
    }

    private static String ofClass(Class<?> type) {
        String place = placeOf(type);
        List<Class<?>> alike = siblings(type.getClassLoader(), type.getName(), place);
        alike = alike.contains(type) ? alike : Collections.singletonList(type);
        return place + "#" + alike.indexOf(type) + "#" + String.join(",", hashesOf(alike));
    }

    private static List<String> hashesOf(List<Class<?>> types) {
        return types.stream()
                .map(ClassFile::of)
                .map(file -> file == null ? "" : Integer.toHexString(file.codeHash))
                .collect(Collectors.toList());
    }

    private static String placeOf(Class<?> type) {
        try {
            Method method = type.getEnclosingMethod();
            Class<?> around = type.getEnclosingClass();
            Class<?> base = type.getInterfaces().length > 0 ? type.getInterfaces()[0] : type.getSuperclass();
            String outer =
                    around == null || outermost(around.getName()).equals(around.getName()) ? "" : placeOf(around) + "/";
            String own = method == null ? "" : withoutNumber(method.getName());
            // Compilers differ in whether a class within a lambda of an initializer has a method.
            return outer + (own.equals("new") || own.equals("static") ? "" : own) + ":"
                    + (type.isAnonymousClass() ? base.getSimpleName() : type.getSimpleName());
        } catch (LinkageError | InternalError shrunk) {
            return "";
        }
    }

    /** The classes of that place whose names differ from this one in their numbers alone. None is initialized. */
    private static List<Class<?>> siblings(@Nullable ClassLoader loader, String className, String place) {
        List<Class<?>> found = new ArrayList<>();
        collect(
                loader,
                outermost(className),
                className.substring(outermost(className).length()),
                found);
        found.removeIf(type -> type.isSynthetic() || !placeOf(type).equals(place));
        return found;
    }

    private static void collect(@Nullable ClassLoader loader, String start, String rest, List<Class<?>> found) {
        int end = rest.indexOf('$', 1) < 0 ? rest.length() : rest.indexOf('$', 1);
        String simple = rest.substring(1, end).replaceFirst("^\\d+", "");
        boolean numbered = simple.length() < end - 1;
        // A shrinker may have removed some.
        for (int number = 1, missed = 0; missed < 4 && (numbered || number == 1); number++) {
            try {
                Class<?> type = Class.forName(start + "$" + (numbered ? number : "") + simple, false, loader);
                missed = 0;
                if (end == rest.length()) {
                    found.add(type);
                } else {
                    collect(loader, type.getName(), rest.substring(end), found);
                }
            } catch (ClassNotFoundException | LinkageError absent) {
                missed++;
            }
        }
    }
}
