package io.github.retick.replay;

import static io.github.retick.replay.Errors.assertBadArgument;
import static io.github.retick.replay.Errors.assertBadState;
import static io.github.retick.replay.Rider.INFO;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.command.Subscription;
import io.github.retick.command.UndoableCommand;
import io.github.retick.format.RecordingCodec;
import io.github.retick.replay.Rider.Add;
import io.github.retick.replay.internal.MutableRecording;
import io.github.retick.sim.Simulation;
import io.github.retick.state.Restorable;
import io.github.retick.state.StateReader;
import io.github.retick.state.StateWriter;
import io.github.retick.undo.Invoker;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LiveRewindTest {
    private final Rider live = new Rider();
    private final Recorder<Rider> recorder = Recorder.start(live, INFO);
    private final Rider fresh = new Rider();

    @Test
    void aRewindDropsTheFutureAndPlaysOn() {
        List<String> heard = new ArrayList<>();
        Rider.playOnes(recorder, 66);
        recorder.mark("kept");
        Rider.playOnes(recorder, 100);
        recorder.mark("dropped");
        Recording<Rider> before = recorder.recording();
        recorder.addListener(Rider.logTo(heard));
        recorder.rewindTo(66);
        assertEquals(List.of("RESIMULATION 64", "RESIMULATION 65", "jump 66"), heard);
        Rider.idle(recorder, 200);

        assertEquals(Verdict.VERIFIED, Replayer.open(recorder.stop(), fresh).playToEnd());
        assertEquals(66, fresh.x, "a stick that was held before the rewind does not drift");
        assertEquals(List.of(new Recording.Marker("kept", 66)), recorder.stop().markers());
        assertEquals(Verdict.VERIFIED, Replayer.open(before, fresh).playToEnd());
        assertEquals(166, fresh.x);
    }

    @Test
    void aListenerThatMarksAndReadsSurvivesARewind() {
        List<Long> lengths = new ArrayList<>();
        recorder.addListener((tick, cause) -> {
            if (tick == 4) {
                recorder.mark("lap");
                Recording<Rider> soFar = recorder.recording();
                Replayer.open(soFar, fresh).playToEnd();
                assertEquals(live.snapshot(), fresh.snapshot());
                lengths.add(soFar.length());
            }
        });
        Rider.playOnes(recorder, 10);
        recorder.mark("later");
        recorder.rewindTo(8);
        assertEquals(List.of(5L, 5L), lengths);
        assertEquals(List.of(new Recording.Marker("lap", 5)), recorder.stop().markers());
    }

    @Test
    void rewindingToThePresentTickDropsItsCommands() {
        Rider.playOnes(recorder, 2);
        recorder.execute(new Add(50));
        recorder.rewindTo(2);
        assertEquals(Rider.recordOnes(2), recorder.stop());
    }

    @Test
    void takingOverLeavesNoStaleFuture() {
        Recording<Rider> original = Rider.recordOnes(100);
        Replayer<Rider> replayer = Replayer.open(original, live);
        replayer.playToEnd();
        replayer.seek(45);
        Recorder<Rider> branch = replayer.takeOver();
        assertBadState("taken over", replayer::step);
        assertBadState("taken over", () -> replayer.clip(0, 1));
        assertBadState("taken over", () -> replayer.setVerifying(true));
        Rider.idle(branch, 100);
        branch.rewindTo(70);
        assertEquals(45, live.x);

        Replayer<Rider> again = Replayer.open(branch.stop(), fresh);
        assertEquals(Verdict.VERIFIED, again.playToEnd());
        again.seek(0);
        again.seek(60);
        assertEquals(45, fresh.x);
        assertEquals(Rider.recordOnes(100), original);
    }

    @Test
    void aKillCamPlaysInASecondWorldWhileTheGameGoesOn() {
        Rider.playOnes(recorder, 1000);
        Recording<Rider> clip = recorder.clip(recorder.tick() - 300, recorder.tick());
        List<Long> atTheKill = live.snapshot();
        Rider.playOnes(recorder, 50);

        assertEquals(
                List.of(700L, 1000L, 300L, 300L),
                List.of(clip.startTick(), clip.endTick(), clip.length(), clip.commandCount()));
        assertTrue(Rider.commands(clip.cursor(0)).get(0).startsWith("700 "));
        Replayer<Rider> killCam = Replayer.open(clip, fresh);
        assertEquals(700, fresh.x);
        assertEquals(0, fresh.steps);
        assertEquals(0, killCam.commandIndex());
        assertEquals(Verdict.VERIFIED, killCam.playToEnd());
        assertEquals(atTheKill, fresh.snapshot());
        killCam.seek(850);
        assertEquals(0.5, killCam.progress());
        killCam.seek(0);
        assertEquals(700, killCam.tick());
    }

    @Test
    void aClipFromTheMiddleIsVerifiedOnlyIfItEndsOnAChecksum() {
        Rider.playOnes(recorder, 50);
        recorder.mark("early");
        Rider.playOnes(recorder, 70);
        recorder.mark("inside");
        Rider.playOnes(recorder, 100);
        assertEquals(
                Verdict.UNVERIFIED,
                Replayer.open(recorder.clip(100, 130), fresh).playToEnd());
        assertEquals(130, fresh.x);
        assertEquals(
                Verdict.VERIFIED, Replayer.open(recorder.clip(100, 120), fresh).playToEnd());
        assertEquals(
                List.of(new Recording.Marker("inside", 120)),
                recorder.clip(100, 120).markers());
        assertEquals(recorder.recording(), recorder.clip(-5, 999));
        assertEquals(0, recorder.clip(500, 600).length());
        assertEquals(0, recorder.clip(-9, -5).length());
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 1 << 20})
    void aMaximumLengthKeepsTheLastTicksInConstantMemory(long budget) {
        recorder.setCheckpointBudget(budget);
        recorder.setMaxLength(500);
        MutableRecording<?> contents = recorder.timeline().contents;
        recorder.addListener((tick, cause) -> {
            assertTrue(
                    contents.commands().size() <= 1000 && contents.checksums().size() <= 17);
            assertTrue(contents.markers().size() <= 1);
            assertTrue(recorder.checkpointBytes() < 3000, recorder.checkpointBytes() + " bytes");
        });
        for (int i = 0; i < 25; i++) {
            recorder.mark("lap");
            Rider.playOnes(recorder, 2003);
        }
        assertEquals(49_575, recorder.startTick());
        assertBadArgument("from 49575 to 50075", () -> recorder.rewindTo(49_574));
        Recording<Rider> last = recorder.stop();
        assertEquals(500, last.length());
        assertEquals(Verdict.VERIFIED, Replayer.open(last, fresh).playToEnd());
        assertEquals(live.snapshot(), fresh.snapshot());
    }

    @Test
    void aRewindOverAChangeThatWasNoCommandIsRefusedEachTime() {
        Rider.playOnes(recorder, 10);
        live.x++;
        Rider.playOnes(recorder, 53);
        Recording<Rider> before = recorder.recording();

        for (int tick : new int[] {62, 61, 3}) {
            DesyncException refusal = Errors.assertFails(
                    DesyncException.class, "cannot rewind to tick " + tick, () -> recorder.rewindTo(tick));
            assertEquals(List.of(0L, 60L), List.of(refusal.lastGoodTick(), refusal.firstBadTick()));
            assertEquals(64, live.x);
            assertEquals(before, recorder.recording());
        }
        Rider.playOnes(recorder, 20);
        recorder.rewindTo(70);
        assertEquals(71, live.x, "a rewind that is exact is not held to an earlier refusal");
    }

    /** Its save leaves out the poison. */
    private static final class Hero implements Simulation<Hero>, Restorable {
        int hp = 10_000;
        int poison;

        @Override
        public Hero target(int player) {
            return this;
        }

        @Override
        public void step(long tick) {
            hp -= poison;
        }

        @Override
        public void save(StateWriter out) {
            out.writeInt("hp", hp);
        }

        @Override
        public void load(StateReader in) {
            hp = in.readInt();
        }
    }

    /** Whether it passes a checksum, starts on a checkpoint or does neither, and with no checksums at all. */
    @ParameterizedTest
    @ValueSource(ints = {60, 0})
    void noRewindOfAGameThatForgetsAFieldLandsInAWrongStateUnnoticed(int checksumInterval) {
        int refused = 0;
        for (int target = 0; target < 200; target++) {
            Hero hero = new Hero();
            Recorder<Hero> game = Recorder.start(hero, INFO);
            game.setChecksumInterval(checksumInterval);
            List<List<Integer>> past = new ArrayList<>();
            for (int tick = 0; tick < 200; tick++) {
                past.add(List.of(hero.hp, hero.poison));
                if (tick == 70 || tick == 150) {
                    int dose = tick / 10;
                    game.execute(poisoned -> poisoned.poison = dose);
                }
                game.step();
            }
            List<Integer> expected = List.of(hero.hp, hero.poison);
            try {
                game.rewindTo(target);
                expected = past.get(target);
            } catch (DesyncException refusal) {
                refused++;
                assertEquals(200, game.tick());
            }
            assertEquals(expected, List.of(hero.hp, hero.poison), "after a rewind to " + target);
            Rider.idle(game, 300);
            assertEquals(
                    Verdict.VERIFIED, Replayer.open(game.stop(), new Hero()).playToEnd());
        }
        assertEquals(192, refused, "only those from the last checkpoint on are exact");
    }

    @Test
    void aRefusedRewindLeavesTheJournalTheInvokerAndTheCheckpointsAlone() throws IOException {
        record Shift(int by) implements UndoableCommand<Rider> {
            @Override
            public void execute(Rider rider) {
                rider.x += by;
            }

            @Override
            public void undo(Rider rider) {
                rider.x -= by;
            }
        }
        RecordingCodec<Rider> codec =
                RecordingCodec.<Rider>builder().command("shift", Shift.class).build();
        long[] drift = {0};
        Rider drifting = new Rider() {
            @Override
            public void step(long tick) {
                super.step(tick);
                x += drift[0];
            }
        };
        Recorder<Rider> game = Recorder.start(drifting, INFO);
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        codec.journal(game, file);
        Invoker<Rider> invoker = new Invoker<>(drifting);
        invoker.onApplied(game::record);
        Rider.idle(game, 25);
        invoker.execute(new Shift(5));
        Rider.idle(game, 30);
        invoker.execute(new Shift(7));

        drift[0] = 1;
        assertThrows(DesyncException.class, () -> game.rewindTo(20));
        drift[0] = 0;

        assertEquals(List.of(12L, 2), List.of(drifting.x, invoker.position()));
        assertEquals(Verdict.VERIFIED, Replayer.open(game.clip(19, 30), fresh).playToEnd());
        invoker.undo();
        Rider.idle(game, 40);
        Recording<Rider> whole = game.stop();
        assertEquals(whole, codec.read(new ByteArrayInputStream(file.toByteArray())));
        assertEquals(Verdict.VERIFIED, Replayer.open(whole, fresh).playToEnd());
        assertEquals(5, fresh.x);
    }

    @Test
    void aRewindInWhichAListenerThrowsDoesNotHappen() {
        Rider.playOnes(recorder, 10);
        Subscription trap = recorder.addListener((tick, cause) -> {
            throw new ArithmeticException();
        });
        assertThrows(ArithmeticException.class, () -> recorder.rewindTo(5));
        trap.cancel();
        Rider.playOnes(recorder, 5);
        assertEquals(Rider.recordOnes(15), recorder.stop());
    }

    @Test
    void aRewindAfterWhichTheWorldDoesNotLoadEndsTheRecordingAndLosesNoTick() {
        Recorder<Rider> game = Recorder.start(
                new Rider() {
                    @Override
                    public void load(StateReader in) {
                        throw new ArithmeticException();
                    }
                },
                INFO);
        Rider.playOnes(game, 10);
        assertThrows(ArithmeticException.class, () -> game.rewindTo(5));
        assertEquals(Verdict.INCOMPLETE, Replayer.open(game.stop(), fresh).playToEnd());
        assertEquals(10, fresh.x);
    }
}
