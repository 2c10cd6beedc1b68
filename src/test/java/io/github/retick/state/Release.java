package io.github.retick.state;

import io.github.retick.format.Compiled;
import io.github.retick.format.RecordingCodec;
import io.github.retick.format.SnapshotCodec;
import io.github.retick.replay.Recorder;
import io.github.retick.replay.Recording;
import io.github.retick.replay.RecordingInfo;
import io.github.retick.sim.Simulation;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;

/** One release of a small game, compiled in memory. Its world is {@code realm.Realm}, whose {@code run} is a tick. */
final class Release {
    private static final RecordingCodec<Runnable> CODEC =
            RecordingCodec.<Runnable>builder().build();

    private static final SnapshotCodec SAVES = SnapshotCodec.builder().build();

    private final Compiled classes;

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
        String source =
                "package realm; import java.util.*; import java.util.function.*; import io.github.retick.state.*;"
                        + " public class Realm implements Runnable, Supplier<Capture> { " + members
                        + " public Capture get() { return Capture.builder(this)" + hints + ".build(); } }";
        classes = new Compiled("Realm", source, options);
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

    Release withoutClassFiles() {
        classes.hideFiles();
        return this;
    }

    Game newGame() {
        try {
            Object world = classes.loadClass("realm.Realm").getConstructor().newInstance();
            return new Game((Runnable) world, (Capture) ((java.util.function.Supplier<?>) world).get());
        } catch (ReflectiveOperationException failure) {
            throw new AssertionError(failure);
        }
    }
}
