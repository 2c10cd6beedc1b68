package io.github.retick.format;

import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.ChildJvm;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.StringWriter;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/** Classes that are compiled in memory. */
public final class Compiled extends ClassLoader {
    private static final JavaCompiler COMPILER = ToolProvider.getSystemJavaCompiler();
    private static final JavaFileManager FILES = COMPILER.getStandardFileManager(null, null, null);

    private final Map<String, ByteArrayOutputStream> classes = new HashMap<>();
    private boolean hidesFiles;

    /** Compiles {@code Game}, with the names of parameters kept. */
    static ClassLoader load(String source) {
        return new Compiled("Game", source, "-parameters");
    }

    public Compiled(String className, String source, String... more) {
        super(Compiled.class.getClassLoader());
        JavaFileManager inMemory = new ForwardingJavaFileManager<>(FILES) {
            @Override
            public JavaFileObject getJavaFileForOutput(
                    Location place, String name, JavaFileObject.Kind kind, FileObject from) {
                return new SimpleJavaFileObject(URI.create("memory:/" + name), kind) {
                    @Override
                    public OutputStream openOutputStream() {
                        return classes.computeIfAbsent(name, key -> new ByteArrayOutputStream());
                    }
                };
            }
        };
        JavaFileObject file =
                new SimpleJavaFileObject(URI.create("memory:/" + className + ".java"), JavaFileObject.Kind.SOURCE) {
                    @Override
                    public CharSequence getCharContent(boolean lenient) {
                        return source;
                    }
                };
        StringWriter errors = new StringWriter();
        List<String> options = new ArrayList<>(List.of("-proc:none", "-cp", ChildJvm.CLASS_PATH));
        options.addAll(List.of(more));
        assertTrue(
                COMPILER.getTask(errors, inMemory, null, options, null, List.of(file))
                        .call(),
                () -> errors + source);
    }

    /** Has no class files to read, as on Android. */
    public void hideFiles() {
        hidesFiles = true;
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        if (!classes.containsKey(name)) {
            throw new ClassNotFoundException(name);
        }
        byte[] bytes = classes.get(name).toByteArray();
        return defineClass(name, bytes, 0, bytes.length);
    }

    @Override
    public InputStream getResourceAsStream(String path) {
        ByteArrayOutputStream found = classes.get(path.replace(".class", "").replace('/', '.'));
        return found == null || hidesFiles
                ? super.getResourceAsStream(path)
                : new ByteArrayInputStream(found.toByteArray());
    }
}
