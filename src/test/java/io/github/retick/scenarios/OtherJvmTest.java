package io.github.retick.scenarios;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.retick.ChildJvm;
import io.github.retick.command.ICommand;
import io.github.retick.format.RecordingCodec;
import io.github.retick.replay.Recorder;
import io.github.retick.replay.RecordingInfo;
import io.github.retick.replay.Replayer;
import io.github.retick.sim.Fixed;
import io.github.retick.sim.SeededRandom;
import io.github.retick.sim.Simulation;
import io.github.retick.state.Restorable;
import io.github.retick.state.StateCodec;
import io.github.retick.state.StateReader;
import io.github.retick.state.StateWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A recording made in this JVM verifies in others. It is long enough for the JIT to compile the game here. */
class OtherJvmTest {
    enum Phase {
        DAY,
        NIGHT
    }

    record Thrust(float power) implements ICommand<Probe> {
        @Override
        public void execute(Probe probe) {
            probe.heat += power;
        }
    }

    static final class Probe implements Simulation<Probe>, Restorable {
        private static final StateCodec<Phase> PHASE = StateCodec.ofEnum(Phase.class);

        final SeededRandom random = new SeededRandom(3, "drift");
        Phase phase = Phase.DAY;
        long x = Fixed.ONE;
        long y;
        double heat;

        @Override
        public Probe target(int player) {
            return this;
        }

        @Override
        public void step(long tick) {
            long angle = Fixed.atan2(y, x) + Fixed.fromDouble(heat);
            long radius =
                    Fixed.sqrt(Fixed.multiply(x, x) + Fixed.multiply(y, y)) + Fixed.divide(random.nextInt(9), 1000);
            x = Fixed.multiply(radius, Fixed.cos(angle));
            y = Fixed.multiply(radius, Fixed.sin(angle));
            heat = StrictMath.sin(heat) * 0.9f + random.nextDouble();
            phase = y < 0 ? Phase.NIGHT : Phase.DAY;
        }

        @Override
        public void save(StateWriter out) {
            out.write("random", random);
            out.write("phase", phase, PHASE);
            out.writeLong("x", x);
            out.writeLong("y", y);
            out.writeDouble("heat", heat);
        }

        @Override
        public void load(StateReader in) {
            in.read(random);
            phase = in.read(PHASE);
            x = in.readLong();
            y = in.readLong();
            heat = in.readDouble();
        }
    }

    private static final RecordingCodec<Probe> CODEC =
            RecordingCodec.<Probe>builder().command("thrust", Thrust.class).build();

    @TempDir
    static Path folder;

    public static void main(String[] args) throws IOException {
        System.out.print(
                Replayer.open(CODEC.read(Path.of("probe.json")), new Probe()).playToEnd());
    }

    @BeforeAll
    static void record() throws IOException {
        Probe probe = new Probe();
        for (int draw = 0; draw < 17; draw++) {
            probe.random.nextLong();
        }
        Random pilot = new Random(1);
        Recorder<Probe> recorder = Recorder.start(probe, RecordingInfo.of("probe", "1", 59.94, 3));
        while (recorder.tick() < 30_000) {
            if (pilot.nextInt(30) == 0) {
                recorder.execute(new Thrust(pilot.nextFloat()));
            }
            recorder.step();
        }
        CODEC.writeJson(recorder.stop(), folder.resolve("probe.json"));
    }

    @Test
    void itVerifiesInTheInterpreter() throws Exception {
        assertVerifies(ChildJvm.OWN_HOME, "-Xint");
    }

    @Test
    void itVerifiesOnTheJdkThatOtherJavaHomeNames() throws Exception {
        String home = System.getenv("OTHER_JAVA_HOME");
        assumeTrue(home != null, "OTHER_JAVA_HOME is not set");
        assertVerifies(Path.of(home), "-Xmixed");
    }

    private static void assertVerifies(Path home, String mode) throws Exception {
        assertEquals(
                "VERIFIED", ChildJvm.run(home, folder, mode, "-cp", ChildJvm.CLASS_PATH, OtherJvmTest.class.getName()));
    }
}
