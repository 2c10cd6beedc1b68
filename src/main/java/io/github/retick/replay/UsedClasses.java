package io.github.retick.replay;

import io.github.retick.state.internal.capture.classfile.ClassFile;
import io.github.retick.state.internal.capture.classfile.Use;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Finds the classes that a game's code uses although its world has no object of them, such as one that hands out ids.
 * It reads class files, so where a platform has none it finds nothing.
 *
 * <p>To read a static field initializes its class, and a renderer's class might then open a window, or fail for good.
 * So a class is passed over if its initializer could reach more than the game's own logic.
 */
final class UsedClasses {
    private static final int MAX_CLASSES = 400;

    /** Adds to a set of classes. It is found by name, so that TeaVM need not compile it. */
    public static final class Finder implements UnaryOperator<Set<Class<?>>> {
        @Override
        public Set<Class<?>> apply(Set<Class<?>> known) {
            return new UsedClasses(known).find();
        }
    }

    /** What a class file tells: the classes whose members it uses, and whether it has an initializer or loads code. */
    private record Uses(List<Class<?>> classes, boolean initializes, boolean unsafe) {}

    private final Set<Class<?>> known;
    private final Map<Class<?>, Uses> uses = new HashMap<>();

    private UsedClasses(Set<Class<?>> known) {
        this.known = known;
    }

    /** Returns the classes that are {@code known} to be in use, and then those that they use. */
    @SuppressWarnings("unchecked") // It is a Finder.
    static Set<Class<?>> around(Set<Class<?>> known) {
        try {
            return ((UnaryOperator<Set<Class<?>>>) FieldValues.make(UsedClasses.class.getName() + "$Finder"))
                    .apply(known);
        } catch (IllegalStateException leftOut) {
            return known;
        }
    }

    private Set<Class<?>> find() {
        List<Class<?>> met = new ArrayList<>(known);
        Set<Class<?>> seen = new HashSet<>(known);
        Set<Class<?>> found = new LinkedHashSet<>(known);
        for (int next = 0; next < met.size() && next < MAX_CLASSES; next++) {
            Class<?> type = met.get(next);
            if (canInitialize(type)) {
                found.add(type);
            }
            for (Class<?> used : usesOf(type).classes) {
                if (!FieldValues.isJdk(used) && !isRetick(used) && seen.add(used)) {
                    met.add(used);
                }
            }
        }
        return found;
    }

    private boolean canInitialize(@Nullable Class<?> type) {
        if (type == null || known.contains(type)) {
            return true;
        }
        if (FieldValues.isJdk(type) || usesOf(type).initializes) {
            return isLogic(type, new HashSet<>());
        }
        return canInitialize(type.getSuperclass());
    }

    /** Whether all that it uses, however indirectly, is the world's classes, Retick or plain parts of the JDK. */
    private boolean isLogic(Class<?> type, Set<Class<?>> visited) {
        if (FieldValues.isJdk(type)) {
            String name = type.getName();
            return name.matches("java\\.(lang|util|math|time|text)\\..*|java\\.io\\.PrintStream")
                    && !name.matches(".*\\.(Thread|Timer|Executors|Runtime|ProcessBuilder)");
        }
        if (known.contains(type) || isRetick(type) || !visited.add(type)) {
            return true;
        }
        return visited.size() < MAX_CLASSES
                && !usesOf(type).unsafe
                && usesOf(type).classes.stream().allMatch(used -> isLogic(used, visited));
    }

    private static boolean isRetick(Class<?> type) {
        return type.getName().startsWith("io.github.retick.")
                && type.getProtectionDomain() == UsedClasses.class.getProtectionDomain();
    }

    private Uses usesOf(Class<?> type) {
        return uses.computeIfAbsent(type, UsedClasses::read);
    }

    private static Uses read(Class<?> type) {
        ClassFile file = ClassFile.of(type);
        if (file == null) {
            return new Uses(Collections.emptyList(), true, true);
        }
        Set<Class<?>> classes = new LinkedHashSet<>();
        boolean unsafe = false;
        Map<String, List<Use>> methods = Use.allIn(file);
        for (List<Use> method : methods.values()) {
            for (Use use : method) {
                ClassFile.Member member = use.member();
                unsafe |= member.name().equals("loadLibrary") || member.name().equals("exit");
                try {
                    if (!member.owner().startsWith("[")) {
                        classes.add(Class.forName(member.owner().replace('/', '.'), false, type.getClassLoader()));
                    }
                } catch (ClassNotFoundException | LinkageError absent) {
                    unsafe = true;
                }
            }
        }
        return new Uses(new ArrayList<>(classes), methods.containsKey("<clinit>()V"), unsafe);
    }
}
