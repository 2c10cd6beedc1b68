package io.github.retick.state.internal.capture.schema;

import io.github.retick.internal.Text;
import io.github.retick.state.Capture;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The classes that a state may hold, and so that bytes may name. */
public final class AllowedClasses {
    private static final String LIBRARY = packageOf(packageOf(Capture.class.getName())) + ".";
    private static final String[] JDK = {"java.", "javax.", "jdk.", "sun.", "com.sun.", "android."};
    private static final String[] STATEFUL = {"command.", "input.", "queue.", "sim."};

    private final Set<String> packages = new TreeSet<>();
    private final Map<String, Class<?>> classes = new HashMap<>();
    private final Set<ClassLoader> loaders = new LinkedHashSet<>();

    AllowedClasses(Class<?> root) {
        Class<?> type = element(root);
        if (!isJdk(type)) {
            packages.add(packageOf(type.getName()));
        }
        for (ClassLoader loader : Arrays.asList(
                type.getClassLoader(),
                Thread.currentThread().getContextClassLoader(),
                Capture.class.getClassLoader())) {
            if (loader != null) {
                loaders.add(loader);
            }
        }
    }

    AllowedClasses(AllowedClasses other) {
        packages.addAll(other.packages);
        classes.putAll(other.classes);
        loaders.addAll(other.loaders);
    }

    public static boolean isJdk(Class<?> type) {
        return type.isPrimitive() || isJdk(type.getName());
    }

    /** Whether it is one of the library's input classes, whose written state leaves out what they refer to. */
    public static boolean isLibraryInput(Class<?> type) {
        return type.getName().startsWith(LIBRARY + "input.");
    }

    public static boolean isLibrary(Class<?> type) {
        return type.getName().startsWith(LIBRARY);
    }

    public static String packageOf(String name) {
        return name.substring(0, Math.max(0, name.lastIndexOf('.')));
    }

    public static Class<?> element(Class<?> type) {
        Class<?> element = type;
        while (element.isArray()) {
            element = element.getComponentType();
        }
        return element;
    }

    void addPackage(String name) {
        boolean valid = name.isEmpty()
                || Arrays.stream(name.split("\\.", -1))
                        .allMatch(part -> !part.isEmpty() && part.chars().allMatch(Character::isJavaIdentifierPart));
        if (!valid) {
            throw new IllegalArgumentException(Text.quote(name)
                    + " is not the name of a package, such as \"org.dyn4j\", which includes its subpackages");
        }
        packages.add(name);
    }

    void addClass(Class<?> type) {
        classes.put(type.getName(), type);
        if (type.getClassLoader() != null) {
            loaders.add(type.getClassLoader());
        }
    }

    /** Says whether the class of this name is the game's, or one of the library's that hold state. */
    public boolean contains(String name) {
        if (classes.containsKey(name) || Arrays.stream(STATEFUL).anyMatch(part -> name.startsWith(LIBRARY + part))) {
            return true;
        }
        String within = packageOf(name) + ".";
        return !isJdk(name)
                && packages.stream()
                        .anyMatch(allowed -> allowed.isEmpty() ? within.equals(".") : within.startsWith(allowed + "."));
    }

    /** Finds a class without initializing it. Of one that is neither allowed nor the JDK's, only arrays are found. */
    public Class<?> load(String name) {
        Class<?> known = classes.get(name);
        if (known != null) {
            return known;
        }
        if (!name.startsWith("[") && !isJdk(name) && !contains(name)) {
            throw refusal(name);
        }
        return loadAny(name);
    }

    /** Finds any class without initializing it. */
    public Class<?> loadAny(String name) {
        Throwable cause = null;
        for (ClassLoader loader : loaders) {
            try {
                return Class.forName(name, false, loader);
            } catch (ClassNotFoundException | LinkageError absent) {
                cause = absent;
            }
        }
        throw new Refusal("there is no class " + Text.show(name) + " in this build", cause);
    }

    public Refusal refusal(String name) {
        return new Refusal(Text.show(name) + " is not in the allowed packages " + packages);
    }

    private static boolean isJdk(String name) {
        return Arrays.stream(JDK).anyMatch(name::startsWith);
    }
}
