package io.github.retick.state.internal.capture.code;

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
import java.util.stream.Stream;

/**
 * Finds the fields that a class other than their own sets. It reads the class files of the game once for each process:
 * those in the same JAR or folder whose packages start with the same two names. That is needed only for a field that
 * is not final, and only in a load from bytes.
 */
final class OutsideWrites {
    /** By JAR or folder and start of the package. An empty value stands for classes that could not be read. */
    private static final Map<ClassLoader, Map<String, Optional<Set<String>>>> FOUND = new WeakHashMap<>();

    private OutsideWrites() {}

    /** Whether the code around the field's class or around the root may set it. */
    static boolean exist(Field field, Class<?> root) {
        String key = field.getDeclaringClass().getName().replace('.', '/') + "." + field.getName();
        return Stream.of(field.getDeclaringClass(), root)
                .filter(type -> !AllowedClasses.isJdk(type))
                .anyMatch(type -> around(type)
                        .map(written -> written.contains(key) || written.contains(field.getName()))
                        .orElse(true));
    }

    private static synchronized Optional<Set<String>> around(Class<?> type) {
        CodeSource source = type.getProtectionDomain().getCodeSource();
        URL location = source == null ? null : source.getLocation();
        if (location == null) {
            return Optional.empty();
        }
        String[] names = AllowedClasses.packageOf(type.getName()).split("\\.", -1);
        String start = names[0].isEmpty()
                ? ""
                : String.join("/", Arrays.asList(names).subList(0, Math.min(2, names.length))) + "/";
        return FOUND.computeIfAbsent(type.getClassLoader(), loader -> new HashMap<>())
                .computeIfAbsent(location + " " + start, unused -> scan(location, start));
    }

    private static Optional<Set<String>> scan(URL location, String start) {
        try {
            Path place = Paths.get(location.toURI());
            if (Files.isDirectory(place)) {
                return Optional.of(scan(place.resolve(start), start));
            }
            try (FileSystem jar = FileSystems.newFileSystem(place, (ClassLoader) null)) {
                return Optional.of(scan(jar.getPath("/" + start), start));
            }
        } catch (IOException | URISyntaxException | RuntimeException unreadable) {
            return Optional.empty();
        }
    }

    /** Each field as its class, a dot and its name; or as its name alone if it is declared in code that was not read. */
    private static Set<String> scan(Path folder, String start) throws IOException {
        Map<String, String> parents = new HashMap<>();
        Set<String> declared = new HashSet<>();
        Set<ClassFile.Member> named = new HashSet<>();
        try (Stream<Path> files = Files.walk(folder, start.isEmpty() ? 1 : Integer.MAX_VALUE)) {
            for (Iterator<Path> all = files.filter(path -> path.toString().endsWith(".class"))
                            .iterator();
                    all.hasNext(); ) {
                try (InputStream in = Files.newInputStream(all.next())) {
                    ClassFile file = new ClassFile(in);
                    parents.put(file.name, file.superName);
                    file.fields.forEach(field -> declared.add(file.name + "." + field));
                    for (Assignment one : file.assignments) {
                        if (one.source() != Assignment.Source.NULL
                                && !(one.field().owner().equals(file.name)
                                        && file.fields.contains(one.field().name()))) {
                            named.add(one.field());
                        }
                    }
                }
            }
        }
        Set<String> written = new HashSet<>();
        for (ClassFile.Member field : named) {
            // An instruction may name a subclass of the class that declares the field.
            String owner = field.owner();
            while (owner != null && !declared.contains(owner + "." + field.name())) {
                owner = parents.get(owner);
            }
            written.add(owner == null ? field.name() : owner + "." + field.name());
        }
        return written;
    }
}
