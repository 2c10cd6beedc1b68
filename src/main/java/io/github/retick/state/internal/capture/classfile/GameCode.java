package io.github.retick.state.internal.capture.classfile;

import io.github.retick.state.internal.capture.schema.AllowedClasses;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Field;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.security.CodeSource;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What all the classes of a game together say about a field or a class. They are read once in a process: those in the
 * same JAR or folder whose packages start with the same two names. Only a load from bytes asks.
 */
final class GameCode {
    /** By JAR or folder and start of the package. An empty value stands for classes that could not be read. */
    private static final Map<ClassLoader, Map<String, Optional<GameCode>>> READ = new WeakHashMap<>();

    /** An array, or a class of the usual libraries of collections. */
    private static final Pattern CONTAINER = Pattern.compile(
            "\\[.*|L(java/util/(concurrent/)?|com/badlogic/gdx/utils/|com/google/common/collect/|it/unimi/.*/)\\w+<.*");

    private static final Pattern CLASS = Pattern.compile("L([^;<]+)[;<]");

    /** Each field that another class than its own sets, as its class, a dot and its name; or its name alone if that is unknown. */
    private final Set<String> setFromOutside = new HashSet<>();

    /** The classes that some field holds a container of, or that several static fields hold. */
    private final Set<String> severalOf = new HashSet<>();

    private final Set<String> staticContainers = new HashSet<>();

    private GameCode(Path folder, int depth) throws IOException {
        Map<String, String> parents = new HashMap<>();
        Set<String> declared = new HashSet<>();
        Set<String> heldStatically = new HashSet<>();
        Set<ClassFile.Member> named = new HashSet<>();
        try (Stream<Path> files = Files.walk(folder, depth)) {
            for (Iterator<Path> all = files.filter(path -> path.toString().endsWith(".class"))
                            .iterator();
                    all.hasNext(); ) {
                try (InputStream in = Files.newInputStream(all.next())) {
                    ClassFile file = new ClassFile(in);
                    parents.put(file.name, file.superName);
                    file.fields.forEach((field, type) -> {
                        declared.add(file.name + "." + field);
                        addField(type, file.statics.contains(field), heldStatically);
                    });
                    for (Assignment one : file.assignments) {
                        boolean own = one.field().owner().equals(file.name)
                                && file.fields.containsKey(one.field().name());
                        if (!own && one.source() != Assignment.Source.NULL) {
                            named.add(one.field());
                        }
                    }
                }
            }
        }
        for (ClassFile.Member field : named) {
            // An instruction may name a subclass of the class that declares the field.
            String owner = field.owner();
            while (owner != null && !declared.contains(owner + "." + field.name())) {
                owner = parents.get(owner);
            }
            setFromOutside.add(owner == null ? field.name() : owner + "." + field.name());
        }
    }

    /** Whether the code around the field's class or around the root may set it. In doubt it may. */
    static boolean setsFromOutside(Field field, Class<?> root) {
        String key = nameOf(field.getDeclaringClass()) + "." + field.getName();
        return around(field.getDeclaringClass(), root)
                .anyMatch(read -> read.map(code ->
                                code.setFromOutside.contains(key) || code.setFromOutside.contains(field.getName()))
                        .orElse(true));
    }

    /** Whether it is seen to. Where not all of the code can be read, that of the root is still asked. */
    static boolean isSeenToSet(Field field, Class<?> root) {
        ClassFile file = root == field.getDeclaringClass() ? null : ClassFile.of(root);
        return around(field.getDeclaringClass(), root).allMatch(Optional::isPresent)
                ? setsFromOutside(field, root)
                : file != null
                        && file.assignments.stream()
                                .map(Assignment::field)
                                .anyMatch(set -> set.name().equals(field.getName())
                                        && !set.owner().equals(file.name));
    }

    /** Whether the game is seen to keep several objects that are declared as this very class. */
    static boolean keepsSeveral(Class<?> type, Class<?> root) {
        return around(root)
                .anyMatch(read ->
                        read.map(code -> code.severalOf.contains(nameOf(type))).orElse(false));
    }

    /** Whether a static field is seen to be, or to hold, a container with the elements that this field's has. */
    static boolean sharesContainers(Field field, Class<?> root) {
        ClassFile file = ClassFile.of(field.getDeclaringClass());
        String type = file == null ? "" : file.fields.getOrDefault(field.getName(), "");
        String elements = type.startsWith("[") ? type : type.substring(Math.max(0, type.indexOf('<')));
        return !type.isEmpty()
                && around(root)
                        .anyMatch(read -> read.map(code ->
                                        code.staticContainers.stream().anyMatch(held -> held.contains(elements)))
                                .orElse(false));
    }

    private void addField(String type, boolean isStatic, Set<String> heldStatically) {
        boolean container = CONTAINER.matcher(type).matches();
        if (container && isStatic) {
            staticContainers.add(type);
        }
        Matcher classes = CLASS.matcher(type);
        while (container && classes.find()) {
            severalOf.add(classes.group(1));
        }
        if (!container && isStatic && classes.lookingAt() && !heldStatically.add(classes.group(1))) {
            severalOf.add(classes.group(1));
        }
    }

    private static String nameOf(Class<?> type) {
        return type.getName().replace('.', '/');
    }

    private static Stream<Optional<GameCode>> around(Class<?>... types) {
        return Stream.of(types).filter(type -> !AllowedClasses.isJdk(type)).map(GameCode::read);
    }

    private static synchronized Optional<GameCode> read(Class<?> type) {
        CodeSource source = type.getProtectionDomain() == null
                ? null
                : type.getProtectionDomain().getCodeSource();
        URL location = source == null ? null : source.getLocation();
        if (location == null || ClassFile.of(type) == null) {
            return Optional.empty();
        }
        String[] names = AllowedClasses.packageOf(type.getName()).split("\\.", -1);
        String start = names[0].isEmpty()
                ? ""
                : String.join("/", Arrays.asList(names).subList(0, Math.min(2, names.length))) + "/";
        return READ.computeIfAbsent(type.getClassLoader(), loader -> new HashMap<>())
                .computeIfAbsent(location + " " + start, unused -> read(location, start));
    }

    private static Optional<GameCode> read(URL location, String start) {
        int depth = start.isEmpty() ? 1 : Integer.MAX_VALUE;
        try {
            Path place = Paths.get(location.toURI());
            if (Files.isDirectory(place)) {
                return Optional.of(new GameCode(place.resolve(start), depth));
            }
            try (FileSystem jar = FileSystems.newFileSystem(place, (ClassLoader) null)) {
                return Optional.of(new GameCode(jar.getPath("/" + start), depth));
            }
        } catch (IOException | URISyntaxException | RuntimeException unreadable) {
            return Optional.empty();
        }
    }
}
