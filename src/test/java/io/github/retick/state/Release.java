package io.github.retick.state;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.retick.ChildJvm;
import io.github.retick.format.RecordingCodec;
import io.github.retick.format.SnapshotCodec;
import io.github.retick.replay.Recorder;
import io.github.retick.replay.Recording;
import io.github.retick.replay.RecordingInfo;
import io.github.retick.sim.Simulation;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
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

/** One release of a small game, compiled in memory. Its world is {@code realm.Realm}, whose {@code run} is a tick. */
final class Release extends ClassLoader {
    private static final JavaCompiler COMPILER = ToolProvider.getSystemJavaCompiler();
    private static final JavaFileManager FILES = COMPILER.getStandardFileManager(null, null, null);
    private static final RecordingCodec<Runnable> CODEC =
            RecordingCodec.<Runnable>builder().build();

    private static final SnapshotCodec SAVES = SnapshotCodec.builder().build();

    private final Map<String, ByteArrayOutputStream> classes = new HashMap<>();

    /** A world, with its capture. */
    record Game(Runnable world, Capture state) implements Simulation<Runnable> {
        @Override
        public Runnable target(int player) {
            return world;
        }

        @Override
        public void step(long tick) {
            world.run();
        }

        Game after(int ticks) {
            for (int i = 0; i < ticks; i++) {
                world.run();
            }
            return this;
        }

        /** Saves it, and passes that through a file. */
        Snapshot save() {
            try {
                ByteArrayOutputStream file = new ByteArrayOutputStream();
                SAVES.writeBinary(Snapshot.of(state), file);
                return SAVES.read(new ByteArrayInputStream(file.toByteArray()));
            } catch (IOException impossible) {
                throw new UncheckedIOException(impossible);
            }
        }

        /** Records, with a seek point each second, and passes that through a file. */
        Recording<Runnable> record(int ticks) {
            Recorder<Runnable> recorder = Recorder.start(this, RecordingInfo.of("realm", "1", 10, 0));
            recorder.setSeekPointInterval(10);
            for (int i = 0; i < ticks; i++) {
                recorder.step();
            }
            return throughFile(recorder.stop());
        }

        @Override
        public String toString() {
            return world.toString();
        }
    }

    Release(String members) {
        this(members, "");
    }

    /** The hints are calls on a builder, as in {@code .renamed(...)}. */
    Release(String members, String hints, String... options) {
        super(Release.class.getClassLoader());
        String source =
                "package realm; import java.util.*; import java.util.function.*; import io.github.retick.state.*;"
                        + " public class Realm implements Runnable, Supplier<Capture> { " + members
                        + " public Capture get() { return Capture.builder(this)" + hints + ".build(); } }";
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
        JavaFileObject file = new SimpleJavaFileObject(URI.create("memory:/Realm.java"), JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean lenient) {
                return source;
            }
        };
        StringWriter errors = new StringWriter();
        List<String> all = new ArrayList<>(List.of("-proc:none", "-cp", ChildJvm.CLASS_PATH));
        all.addAll(List.of(options));
        assertEquals(
                true,
                COMPILER.getTask(errors, inMemory, null, all, null, List.of(file))
                        .call(),
                () -> errors + source);
    }

    static Recording<Runnable> throughFile(Recording<Runnable> recording) {
        try {
            ByteArrayOutputStream file = new ByteArrayOutputStream();
            CODEC.writeBinary(recording, file);
            return CODEC.read(new ByteArrayInputStream(file.toByteArray()));
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }

    Game newGame() {
        try {
            Object world = loadClass("realm.Realm").getConstructor().newInstance();
            return new Game((Runnable) world, (Capture) ((java.util.function.Supplier<?>) world).get());
        } catch (ReflectiveOperationException failure) {
            throw new AssertionError(failure);
        }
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
        return found == null ? super.getResourceAsStream(path) : new ByteArrayInputStream(found.toByteArray());
    }
}
