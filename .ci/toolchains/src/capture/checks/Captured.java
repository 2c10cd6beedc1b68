package checks;

import farm.world.Barn;
import farm.world.Herd;
import io.github.retick.format.RecordingCodec;
import io.github.retick.replay.Recorder;
import io.github.retick.replay.Recording;
import io.github.retick.replay.RecordingInfo;
import io.github.retick.replay.Replayer;
import io.github.retick.replay.Verdict;
import io.github.retick.state.Capture;
import io.github.retick.state.Snapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;

/** Prints the checksums of a captured world, rewinds it, and plays its own files and those of the plain build. */
public final class Captured {
    /** Enough for the barn to keep each of its things. */
    private static final int TICKS = 24;

    private static final RecordingCodec<Barn> CODEC =
            RecordingCodec.<Barn>builder().build();

    private Captured() {}

    public static void main(String[] args) throws IOException {
        Path own = Files.createDirectories(Paths.get(args[0]));
        Path plain = Paths.get(args[1]);
        Herd herd = new Herd();
        Capture state = Capture.of(herd);
        for (int save = 0; save < 30; save++) {
            herd.grow();
            System.out.println("herd: " + Snapshot.of(state).hashCode());
        }
        for (boolean lambdas : new boolean[] {false, true}) {
            Barn barn = new Barn(lambdas);
            Recorder<Barn> recorder = Recorder.start(barn, RecordingInfo.of("barn", "1", 60, 0));
            recorder.setChecksumInterval(1);
            while (recorder.tick() < TICKS) {
                recorder.step();
                Snapshot now = Snapshot.of(barn.state());
                System.out.println("tick " + recorder.tick() + ": " + now.hashCode());
                for (int i = 0; i < 8; i++) {
                    recorder.step();
                }
                recorder.rewindTo(recorder.tick() - 8);
                require(now.equals(Snapshot.of(barn.state())), "a rewind is not exact");
            }
            Recording<Barn> whole = recorder.recording();
            CODEC.writeBinary(whole, own.resolve("whole-" + lambdas));
            verify(plain.resolve("whole-" + lambdas), lambdas);
            for (int tick = 1; tick < TICKS; tick++) {
                String name = "clip-" + lambdas + "-" + tick;
                CODEC.writeBinary(recorder.clip(tick, tick + 1), own.resolve(name));
                verify(own.resolve(name), lambdas);
                // Each toolchain has its own names for lambdas, so bytes that hold one open only in their own build.
                if (!lambdas) {
                    verify(plain.resolve(name), false);
                }
            }
        }
    }

    private static void verify(Path file, boolean lambdas) throws IOException {
        try {
            require(Replayer.open(CODEC.read(file), new Barn(lambdas)).playToEnd() == Verdict.VERIFIED, "no checksum");
        } catch (RuntimeException failure) {
            throw new AssertionError(file + " does not verify", failure);
        }
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalStateException(otherwise);
        }
    }
}
