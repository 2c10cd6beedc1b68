package io.github.retick.scenarios.engines;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.retick.ChildJvm;
import io.github.retick.command.ICommand;
import io.github.retick.replay.Determinism;
import io.github.retick.replay.Recorder;
import io.github.retick.replay.Recording;
import io.github.retick.replay.Replayer;
import io.github.retick.replay.Verdict;
import io.github.retick.scenarios.engines.Scene.Engine;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Engines that know nothing of Retick go back in time exactly, with spawns and removals. */
class EnginesTest {
    private static final int TICKS = 400;

    /** The picture of every tick of a world that never went back, and never met a capture. */
    private static List<String> straight(Engine engine) {
        Scene scene = engine.scene();
        List<String> pictures = new ArrayList<>(List.of(scene.picture()));
        for (int tick = 0; tick < TICKS; tick++) {
            ICommand<Scene> command = Scene.script(0, tick);
            if (command != null) {
                command.execute(scene);
            }
            scene.step(tick);
            pictures.add(scene.picture());
        }
        assertTrue(Set.copyOf(pictures).size() > TICKS * 0.9, "the scene hardly moves");
        return pictures;
    }

    private static Recorder<Scene> play(Recorder<Scene> recorder, long script, long until) {
        while (recorder.tick() < until) {
            ICommand<Scene> command = Scene.script(script, recorder.tick());
            if (command != null) {
                recorder.execute(command);
            }
            recorder.step();
        }
        return recorder;
    }

    private static Recorder<Scene> played(Engine engine, long ticks) {
        return play(Recorder.start(engine.scene(), Scene.INFO), 0, ticks);
    }

    @ParameterizedTest
    @EnumSource
    void rewindsAfterDetoursEqualAWorldThatWentStraight(Engine engine) {
        List<String> straight = straight(engine);
        Scene scene = engine.scene();
        Recorder<Scene> recorder = Recorder.start(scene, Scene.INFO);
        Random random = new Random(1);
        for (int tick = 0; tick < TICKS; tick += 1 + random.nextInt(50)) {
            play(recorder, 0, tick);
            play(recorder, 1 + tick, tick + 1 + random.nextInt(90)).rewindTo(tick);
            assertEquals(straight.get(tick), scene.picture(), "tick " + tick);
        }
        assertEquals(played(engine, TICKS).stop(), play(recorder, 0, TICKS).stop());
        assertEquals(straight.get(TICKS), scene.picture());
    }

    @ParameterizedTest
    @EnumSource
    void randomSeeksEqualAWorldThatWentStraight(Engine engine) {
        List<String> straight = straight(engine);
        Scene scene = engine.scene();
        Replayer<Scene> replayer = Replayer.open(played(engine, TICKS).stop(), scene);
        new Random(2).ints(25, 0, TICKS).forEach(tick -> {
            replayer.seek(tick);
            assertEquals(straight.get(tick), scene.picture(), "tick " + tick);
        });
        assertEquals(Verdict.VERIFIED, replayer.playToEnd());
    }

    @ParameterizedTest
    @EnumSource
    void removedObjectsComeBackAsThemselves(Engine engine) {
        for (long tick : new long[] {0, 128}) {
            Scene scene = engine.scene();
            Recorder<Scene> recorder = play(Recorder.start(scene, Scene.INFO), 0, tick);
            List<?> things = scene.things();
            assertFalse(things.isEmpty());
            while (!scene.things().isEmpty()) {
                recorder.execute(new Scene.Remove(0));
                recorder.step();
            }
            play(recorder, 5, recorder.tick() + 100).rewindTo(tick);

            assertEquals(things.size(), scene.things().size());
            for (int i = 0; i < things.size(); i++) {
                assertSame(things.get(i), scene.things().get(i));
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void theCheckOfDeterminismPasses(Engine engine) {
        Recording<Scene> recording = played(engine, 150).clip(128, engine == Engine.JBOX2D ? 136 : 150);
        assertTrue(recording.commandCount() > 0);
        Determinism.check(recording, engine::scene);
    }

    @ParameterizedTest
    @EnumSource
    void aClipPlaysInANewWorldAndInAUsedOne(Engine engine) {
        String last = straight(engine).get(360);
        Scene recorded = engine.scene();
        Recording<Scene> clip =
                play(Recorder.start(recorded, Scene.INFO), 0, TICKS).clip(200, 360);
        Scene other = engine.scene();
        play(Recorder.start(other, Scene.INFO), 9, 300);

        for (Scene scene : List.of(engine.scene(), other, recorded)) {
            Replayer<Scene> replayer = Replayer.open(clip, scene);
            replayer.seek(300);
            replayer.seek(200);
            assertEquals(Verdict.VERIFIED, replayer.playToEnd());
            assertEquals(last, scene.picture());
        }
    }

    @Test
    void aClipLeavesAshleysEngineAndSystemsInPlaceWithWhatIsNoState() {
        Recording<Scene> clip = played(Engine.ASHLEY, TICKS).clip(200, 360);
        for (int ticksBefore : new int[] {0, 300}) {
            AshleyScene scene = new AshleyScene();
            play(Recorder.start(scene, Scene.INFO), 9, ticksBefore);
            com.badlogic.ashley.core.Engine engine = scene.engine;
            AshleyScene.Movement system = engine.getSystem(AshleyScene.Movement.class);
            List<?> drawn = system.drawn;
            Iterable<?> entities = engine.getEntities();
            drawn.clear();

            assertEquals(Verdict.VERIFIED, Replayer.open(clip, scene).playToEnd());
            assertSame(engine, scene.engine);
            assertSame(system, engine.getSystem(AshleyScene.Movement.class));
            assertSame(engine, system.getEngine());
            assertSame(entities, engine.getEntities());
            assertSame(drawn, system.drawn);
            assertFalse(drawn.isEmpty());
        }
    }

    @ParameterizedTest
    @EnumSource
    void aMidGameFileVerifiesWithOtherIdentityHashes(Engine engine, @TempDir Path folder) throws Exception {
        verifyOn(ChildJvm.OWN_HOME, engine, folder);
    }

    @ParameterizedTest
    @EnumSource
    void aMidGameFileVerifiesOnAnotherJdk(Engine engine, @TempDir Path folder) throws Exception {
        String home = System.getenv("OTHER_JAVA_HOME");
        assumeTrue(home != null && !home.isEmpty(), "OTHER_JAVA_HOME is not set");
        verifyOn(Path.of(home), engine, folder);
    }

    private static void verifyOn(Path home, Engine engine, Path folder) throws Exception {
        Recorder<Scene> recorder = Recorder.start(engine.scene(), Scene.INFO);
        recorder.setChecksumInterval(5);
        Scene.CODEC.writeBinary(play(recorder, 0, TICKS).clip(200, TICKS), folder.resolve("clip"));
        String printed = ChildJvm.run(
                home,
                folder,
                "-XX:+UnlockExperimentalVMOptions",
                "-XX:hashCode=3",
                "-cp",
                ChildJvm.CLASS_PATH,
                EnginesTest.class.getName(),
                engine.name());
        assertEquals("VERIFIED", printed.strip());
    }

    public static void main(String[] args) throws IOException {
        Scene scene = Engine.valueOf(args[0]).scene();
        System.out.println(
                Replayer.open(Scene.CODEC.read(Path.of("clip")), scene).playToEnd());
    }
}
