package io.github.retick.libgdx;

import com.badlogic.gdx.ApplicationListener;
import com.badlogic.gdx.utils.Disposable;
import io.github.retick.state.Capture;
import io.github.retick.state.internal.capture.classfile.ClassFile;
import io.github.retick.state.internal.capture.classfile.Use;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the static fields that may change as a game plays, by reading its code from its main class on. Where there are no class files,
 * as on Android, it finds none.
 *
 * <p>To read a field initializes its class, earlier than the game would. So a class is passed over if its initializer may depend on
 * what the game has done by then, or start a thread.
 */
final class StaticFields {
    private static final String INITIALIZER = "<clinit>()V";
    private static final Pattern ENGINE = Pattern.compile("com\\.badlogic\\.(gdx|ashley)\\..*");

    /** What an initializer may use before libGDX runs, as a class, a dot, and a member with its descriptor. */
    private static final Pattern PLAIN = Pattern.compile("(\\[|java/(lang|util|math|text)/|kotlin/|com/badlogic/ashley/"
            + "|com/badlogic/gdx/(math/|utils/|assets/|graphics/Color\\.)).*");

    /** What one may use too, once libGDX runs. */
    private static final Pattern WITH_LIBGDX =
            Pattern.compile("(\\[|java/(lang|util|math|text|time)/|kotlin/|com/badlogic/(ashley|gdx)/).*");

    private static final Pattern NEEDS_LIBGDX =
            Pattern.compile(".*(TimeUtils|Pools\\.|System\\.(?!arraycopy)|\\.random|Random\\w*\\.<init>\\(\\)).*");
    private static final Pattern NEVER = Pattern.compile(
            ".*(Thread|Executor|Timer|Runtime\\.|System\\.(exit|load)|/physics/|AssetManager\\.(?!<init>)|Gdx\\.input).*");

    // Each is in the order of the names.
    final List<Field> plainFields = new ArrayList<>();

    /** Their initializers use libGDX, or chance or the clock. */
    final List<Field> fieldsThatNeedLibgdx = new ArrayList<>();

    /** Those that the game sets, and whose classes must be left to initialize in their own time. */
    final List<Field> unreachedFields = new ArrayList<>();

    boolean usesNativePhysics;

    /** Whether a static field may hold something disposable that cannot be taken out of it. */
    boolean keepsResources;

    private final Class<?> game;
    private final String home;
    private final Map<Class<?>, Map<String, List<Use>>> code = new HashMap<>();
    private final Set<String> reached = new HashSet<>();
    private final Deque<List<Use>> waiting = new ArrayDeque<>();
    private final Set<Field> used = new TreeSet<>(
            Comparator.comparing(field -> field.getDeclaringClass().getName() + " " + field.getName()));
    private final Set<Field> written = new HashSet<>();

    /** Whether the initializer that was last looked at has used libGDX. */
    private boolean neededLibgdx;

    StaticFields(Class<?> game) {
        this.game = game;
        String[] names = game.getName().split("\\.", -1);
        home = names.length == 1 ? "" : names[0] + "." + (names.length > 2 ? names[1] + "." : "");
        reachInstancesOf(game);
        while (!waiting.isEmpty()) {
            waiting.remove().forEach(this::follow);
        }
        for (Field field : used) {
            neededLibgdx = false;
            boolean safe = isSafe(field.getDeclaringClass(), INITIALIZER, field.getDeclaringClass(), new HashSet<>());
            keepsResources |=
                    (!safe || neededLibgdx || Modifier.isFinal(field.getModifiers())) && holdsResource(field.getType());
            // One that is never set and comes of chance or the clock may only serve effects.
            boolean varies = neededLibgdx && Random.class.isAssignableFrom(field.getType());
            if (written.contains(field) || (safe && mayChange(field) && !varies)) {
                (!safe ? unreachedFields : neededLibgdx ? fieldsThatNeedLibgdx : plainFields).add(field);
            }
        }
    }

    /** The games that the class in which a supplier stands can make. */
    static Set<Class<?>> gamesOf(Class<?> supplier) {
        Set<Class<?>> games = new LinkedHashSet<>();
        Class<?> host = load(supplier.getName().replaceFirst("\\$\\$Lambda.*", ""), supplier);
        for (List<Use> method :
                host == null ? Collections.<List<Use>>emptyList() : read(host).values()) {
            for (Use use : method) {
                Class<?> made =
                        use.member().name().equals("<init>") ? load(use.member().owner(), supplier) : null;
                if (made != null && ApplicationListener.class.isAssignableFrom(made) && !isLibrary(made)) {
                    games.add(made);
                }
            }
        }
        return games;
    }

    /** Whether its package starts with the same two names as the game's. */
    boolean isOfGame(@Nullable Class<?> type) {
        return type != null
                && (home.isEmpty()
                        ? !type.getName().contains(".")
                        : type.getName().startsWith(home))
                && !type.isPrimitive()
                && !type.isArray()
                && !isLibrary(type);
    }

    private static boolean isLibrary(Class<?> type) {
        return ENGINE.matcher(type.getName()).matches()
                || (type.getName().startsWith("io.github.retick.")
                        && Stream.of(Capture.class, GdxSession.class)
                                .anyMatch(
                                        own -> Objects.equals(own.getProtectionDomain(), type.getProtectionDomain())));
    }

    private void reachInstancesOf(Class<?> type) {
        if (isOfGame(type) && reached.add(type.getName())) {
            codeOf(type).forEach((method, uses) -> {
                if (!method.equals(INITIALIZER)) {
                    waiting.add(uses);
                }
            });
            Stream.concat(Stream.of(type.getSuperclass()), Stream.of(type.getInterfaces()))
                    .forEach(this::reachInstancesOf);
        }
    }

    private void follow(Use use) {
        ClassFile.Member member = use.member();
        usesNativePhysics |= member.owner().startsWith("com/badlogic/gdx/physics/");
        Class<?> owner = load(member.owner(), game);
        if (owner == null || !isOfGame(owner) || use.kind() == Use.Kind.USES_FIELD) {
            return;
        }
        if (member.name().equals("<init>") || owner.isEnum()) {
            reachInstancesOf(owner);
        }
        if (use.kind() == Use.Kind.CALLS || use.kind() == Use.Kind.REFERS_TO) {
            String method = member.name() + member.descriptor();
            Class<?> declaring = declaring(owner, method);
            if (declaring != null && reached.add(declaring.getName() + " " + method)) {
                waiting.add(Objects.requireNonNull(codeOf(declaring).get(method)));
            }
            return;
        }
        Field field = fieldOf(owner, member.name());
        if (field != null && !field.isSynthetic() && isOfGame(field.getDeclaringClass())) {
            used.add(field);
            if (use.kind() == Use.Kind.WRITES_STATIC) {
                written.add(field);
            }
        }
    }

    /** Whether a method gives the same at any time, when it runs for the initializer of {@code subject}. */
    private boolean isSafe(Class<?> type, String method, Class<?> subject, Set<String> visited) {
        if (!visited.add(type.getName() + " " + method)) {
            return true;
        }
        Class<?> parent = type.getSuperclass();
        if (method.equals(INITIALIZER)
                && parent != null
                && isOfGame(parent)
                && !isSafe(parent, method, parent, visited)) {
            return false;
        }
        return codeOf(type).getOrDefault(method, Collections.emptyList()).stream()
                .allMatch(use -> use.kind() == Use.Kind.REFERS_TO
                        || use.kind() == Use.Kind.USES_FIELD
                        || isSafe(use, subject, visited));
    }

    private boolean isSafe(Use use, Class<?> subject, Set<String> visited) {
        ClassFile.Member member = use.member();
        Class<?> owner = load(member.owner(), game);
        String method = member.name() + member.descriptor();
        if (owner == null || !isOfGame(owner)) {
            String name = member.owner() + "." + method;
            neededLibgdx |=
                    !PLAIN.matcher(name).matches() || NEEDS_LIBGDX.matcher(name).matches();
            return WITH_LIBGDX.matcher(name).matches() && !NEVER.matcher(name).matches();
        } else if (!isSafe(owner, INITIALIZER, owner, visited)) {
            return false;
        } else if (use.kind() == Use.Kind.CALLS) {
            Class<?> declaring = declaring(owner, method);
            return declaring == null ? owner.isEnum() : isSafe(declaring, method, subject, visited);
        }
        // Another class's field may not have been set yet.
        Field field = fieldOf(owner, member.name());
        return owner == subject
                || (field != null
                        && Modifier.isFinal(field.getModifiers())
                        && !Disposable.class.isAssignableFrom(field.getType()));
    }

    private static boolean mayChange(Field field) {
        Class<?> type = field.getType();
        if (type.isEnum()) {
            return field.isEnumConstant()
                    && Arrays.stream(type.getDeclaredFields())
                            .anyMatch(own -> (own.getModifiers() & (Modifier.STATIC | Modifier.FINAL)) == 0);
        }
        return !type.isPrimitive() && type != String.class;
    }

    private boolean holdsResource(Class<?> type) {
        return Disposable.class.isAssignableFrom(type)
                || (type.isArray() && holdsResource(type.getComponentType()))
                || (isOfGame(type)
                        && Arrays.stream(type.getDeclaredFields())
                                .anyMatch(field -> Modifier.isFinal(field.getModifiers())
                                        && Disposable.class.isAssignableFrom(field.getType())));
    }

    private @Nullable Class<?> declaring(Class<?> owner, String method) {
        Class<?> type = owner;
        while (isOfGame(type) && !codeOf(type).containsKey(method)) {
            type = type.getSuperclass();
        }
        return isOfGame(type) ? type : null;
    }

    private static @Nullable Field fieldOf(Class<?> owner, String name) {
        for (Class<?> type = owner; type != null; type = type.getSuperclass()) {
            try {
                return type.getDeclaredField(name);
            } catch (NoSuchFieldException | LinkageError absent) {
                // It may be inherited.
            }
        }
        return null;
    }

    private Map<String, List<Use>> codeOf(Class<?> type) {
        return code.computeIfAbsent(type, StaticFields::read);
    }

    private static Map<String, List<Use>> read(Class<?> type) {
        ClassFile file = ClassFile.of(type);
        return file == null ? Collections.emptyMap() : Use.allIn(file);
    }

    private static @Nullable Class<?> load(String name, Class<?> near) {
        try {
            return Class.forName(name.replace('/', '.'), false, near.getClassLoader());
        } catch (ClassNotFoundException | LinkageError absent) {
            return null;
        }
    }
}
