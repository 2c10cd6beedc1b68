package io.github.retick.examples.physics;

import io.github.retick.examples.Arguments;
import io.github.retick.examples.swing.Screen;
import io.github.retick.format.RecordingCodec;
import io.github.retick.replay.Recorder;
import io.github.retick.replay.Replayer;
import io.github.retick.replay.Verdict;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.dyn4j.dynamics.Body;

/** Opens the yard in a window; or, without one, checks that going back in it is exact, or plays around a quicksave. */
public final class PhysicsDemo {
    private static final int TICKS = 600;
    private static final RecordingCodec<Yard> CODEC =
            RecordingCodec.<Yard>builder().command("fire", Yard.Fire.class).build();

    private PhysicsDemo() {}

    public static int run(Arguments arguments, PrintStream out) throws IOException {
        boolean window = arguments.flag("--window");
        boolean save = !window && arguments.flag("--quicksave");
        boolean load = !window && !save && arguments.flag("--quickload");
        Path file = arguments.option("--file", Path::of).orElse(Path.of("yard.save"));
        arguments.end();
        if (window) {
            Screen.show("Retick: exact rewind on dyn4j", frame -> YardWindow.fill(frame, file));
            return 0;
        }
        return save || load ? playAround(save, file, out) : checkRewinds(out);
    }

    /** Saves in the middle of a collapse, or loads; and then plays on, with a rewind. Both end with the same line. */
    private static int playAround(boolean saving, Path file, PrintStream out) throws IOException {
        YardSession session = new YardSession();
        if (saving) {
            session.fire(2, 5);
            frames(session, 70);
            session.quicksave(file);
            out.println("Saved to " + file + ".");
        } else {
            session.quickload(file);
            out.println("Loaded " + file + ".");
        }
        session.fire(2, 7);
        frames(session, 90);
        session.setRewinding(true);
        frames(session, 30);
        session.setRewinding(false);
        frames(session, 200);
        Verdict verdict = Replayer.open(session.recording(), new Yard()).playToEnd();
        out.printf(
                "Played on, with a rewind: %d crates have fallen, the bodies hash to %08x, and the replay is %s%n",
                session.yard.fallen, poses(session.yard).hashCode(), verdict);
        return verdict == Verdict.VERIFIED ? 0 : 1;
    }

    private static void frames(YardSession session, int count) {
        IntStream.range(0, count).forEach(frame -> session.update(16_666_667));
    }

    private static int checkRewinds(PrintStream out) throws IOException {
        Yard straight = new Yard();
        List<String> poses = new ArrayList<>();
        for (int tick = 0; tick <= TICKS; tick++) {
            poses.add(poses(straight));
            shotAt(tick).ifPresent(shot -> shot.execute(straight));
            straight.step(tick);
        }
        out.println("Played " + TICKS + " ticks straight through: " + straight.fallen + " crates fell.");

        Yard yard = new Yard();
        Recorder<Yard> recorder = Recorder.start(yard, YardSession.INFO);
        int rewinds = 0;
        for (int tick = 0; tick < TICKS; tick++) {
            if (tick % 100 == 70) {
                recorder.execute(new Yard.Fire(5, 3));
                IntStream.range(0, 80).forEach(step -> recorder.step());
                recorder.rewindTo(tick);
                rewinds++;
            }
            expect(poses.get(tick), yard, "after " + rewinds + " rewinds, at tick " + tick);
            shotAt(tick).ifPresent(recorder::execute);
            recorder.step();
        }
        out.println("Took " + rewinds + " detours and rewound each: every tick is the same, bit for bit.");

        ByteArrayOutputStream file = new ByteArrayOutputStream();
        CODEC.writeBinary(recorder.clip(TICKS / 2, TICKS), file);
        Yard viewer = new Yard();
        Replayer<Yard> replayer = Replayer.open(CODEC.read(new ByteArrayInputStream(file.toByteArray())), viewer);
        for (int tick : new int[] {550, 310, 480, 300}) {
            replayer.seek(tick);
            expect(poses.get(tick), viewer, "after seeking tick " + tick);
        }
        Verdict verdict = replayer.playToEnd();
        out.println(
                "Saved the second half in " + file.size() + " bytes, and sought through it in a new world: " + verdict);
        return verdict == Verdict.VERIFIED ? 0 : 1;
    }

    private static Optional<Yard.Fire> shotAt(int tick) {
        return tick % 90 == 30 ? Optional.of(new Yard.Fire(2, 8 - tick / 100.0)) : Optional.empty();
    }

    /** Read through dyn4j, so that the check owes nothing to the capture. */
    private static String poses(Yard yard) {
        StringBuilder poses = new StringBuilder();
        for (Body body : yard.world.getBodies()) {
            poses.append(body.getTransform()).append(body.getLinearVelocity()).append(body.getAngularVelocity());
        }
        return poses.toString();
    }

    private static void expect(String poses, Yard yard, String when) throws IOException {
        if (!poses.equals(poses(yard))) {
            throw new IOException("the bodies are not where they were in the straight run, " + when);
        }
    }
}
