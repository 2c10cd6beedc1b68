package io.github.retick.state.internal.capture.schema;

import io.github.retick.internal.Text;
import io.github.retick.state.Capture;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The classes that a state may hold, and so that bytes may name. */
public final class AllowedClasses {
    private static final String LIBRARY = packageOf(packageOf(Capture.class.getName())) + ".";
    private static final String[] JDK = {"java.", "javax.", "jdk.", "sun.", "com.sun.", "android."};
    private static final String[] STATEFUL = {"command.", "input.", "queue.", "sim."};

    private final Set<String> packages = new TreeSet<>();
    private final Map<String, Class<?>> classes = new HashMap<>();
    private final Set<ClassLoader> loaders = new LinkedHashSet<>();

    /** The package of the root; null if that is the JDK's. */
    private final @Nullable String home;

    private boolean all;

    AllowedClasses(Class<?> root) {
        Class<?> type = element(root);
        home = isJdk(type) ? null : packageOf(type.getName());
        if (home != null) {
            packages.add(home);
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
        home = other.home;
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
        return !isJdk(name) && (all || packages.stream().anyMatch(allowed -> covers(allowed, packageOf(name))));
    }

    /** Whether a class is in the root's package or below it, and so surely no library's. */
    public boolean isOfGame(Class<?> type) {
        return home != null && !isJdk(type) && covers(home, packageOf(type.getName()));
    }

    /** The packages that hints have added, but for those that another covers. */
    public List<String> added() {
        List<String> added = new ArrayList<>(packages);
        added.removeIf(name ->
                name.equals(home) || packages.stream().anyMatch(other -> !other.equals(name) && covers(other, name)));
        return added;
    }

    void allowAll() {
        all = true;
    }

    private static boolean covers(String allowed, String name) {
        return allowed.isEmpty() ? name.isEmpty() : (name + ".").startsWith(allowed + ".");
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
