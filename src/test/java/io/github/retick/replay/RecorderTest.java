package io.github.retick.replay;

import static io.github.retick.replay.Errors.assertBadArgument;
import static io.github.retick.replay.Errors.assertBadState;
import static io.github.retick.replay.Errors.assertFails;
import static io.github.retick.replay.Rider.INFO;
import static io.github.retick.replay.Rider.SECOND;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.command.ICommand;
import io.github.retick.command.Subscription;
import io.github.retick.replay.Rider.Add;
import io.github.retick.replay.internal.FrozenRecording;
import io.github.retick.replay.internal.TickLog;
import io.github.retick.sim.FixedTimestep;
import io.github.retick.sim.Simulation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecorderTest {
    private static final ICommand<Rider> REFUSED = new ICommand<>() {
        @Override
        public void execute(Rider rider) {
            rider.x = -999;
        }

        @Override
        public boolean canExecute(Rider rider) {
            return false;
        }
    };

    private final Rider rider = new Rider();
    private final Recorder<Rider> recorder = Recorder.start(rider, INFO);

    @Test
    void commandsKeepTheirTickPlayerAndOrder() {
        recorder.step();
        assertTrue(recorder.execute(2, new Add(1)));
        assertTrue(recorder.execute(new Add(2)));
        recorder.step();
        recorder.execute(65_535, new Add(3));
        Recording<Rider> recording = recorder.stop();

        assertEquals(
                List.of("1 p2 Add[amount=1]", "1 p0 Add[amount=2]", "2 p65535 Add[amount=3]"),
                Rider.commands(recording.cursor()));
        assertEquals(List.of("2 p65535 Add[amount=3]"), Rider.commands(recording.cursor(2)));
        assertEquals(2, recording.length());
        assertEquals(3, recording.commandCount());
        assertEquals(65_536, recording.playerCount());
        assertEquals(INFO, recorder.info());
        assertEquals(2, rider.steps, "stop never steps");
        assertTrue(recording.isComplete());
    }

    @Test
    void aRefusedCommandIsNeitherRunNorRecorded() {
        assertFalse(recorder.execute(3, REFUSED));
        assertEquals(0, rider.x);
        assertEquals(0, recorder.stop().commandCount());
        assertEquals(1, recorder.stop().playerCount());
    }

    @Test
    void recordOnlyLogs() {
        recorder.record(new Add(5));
        recorder.record(1, new Add(6));
        assertEquals(0, rider.x);
        assertEquals(
                List.of("0 p0 Add[amount=5]", "0 p1 Add[amount=6]"),
                Rider.commands(recorder.stop().cursor()));
    }

    @Test
    void badArgumentsChangeNothing() {
        assertBadArgument("is -1", () -> recorder.execute(-1, new Add(1)));
        assertBadArgument("is 65536", () -> recorder.record(65_536, new Add(1)));
        assertThrows(NullPointerException.class, () -> recorder.execute(null));
        assertBadArgument("is -1", () -> recorder.setChecksumInterval(-1));
        assertBadArgument("is -1", () -> recorder.setCheckpointBudget(-1));
        assertBadArgument("is 0", () -> recorder.setMaxLength(0));
        assertBadArgument("empty", () -> recorder.mark(""));
        assertBadArgument("from 0 to 0", () -> recorder.rewindTo(1));
        assertBadArgument("from 0 to 0", () -> recorder.rewindTo(-1));
        assertBadArgument("back to 1", () -> recorder.clip(2, 1));
        assertTrue(recorder.isRecording());
        assertEquals(Recorder.start(new Rider(), INFO).stop(), recorder.stop());
    }

    @Test
    void aCommandThatCannotBeSavedFailsWhenItIsIssued() {
        recorder.setCommandCheck(RecorderTest::onlyPositive);
        assertBadArgument("negative", () -> recorder.execute(new Add(-1)));
        assertEquals(0, rider.x);
        assertTrue(recorder.execute(new Add(1)));
        recorder.setCommandCheck(null);
        assertTrue(recorder.execute(new Add(-1)));
    }

    @Test
    void aCommandThatHasRunAndCannotBeSavedIsTakenBack() {
        recorder.setCommandCheck(RecorderTest::onlyPositive);
        Rider.playOnes(recorder, 2);
        recorder.execute(new Add(5));
        long before = rider.x;
        new Add(-1).execute(rider);

        assertBadArgument("negative", () -> recorder.record(new Add(-1)));

        assertEquals(before, rider.x);
        assertEquals(3, recorder.stop().commandCount());
        assertEquals(
                Verdict.VERIFIED, Replayer.open(recorder.stop(), new Rider()).playToEnd());
    }

    @Test
    void aThrowingCommandEndsTheTakeAtTheLastWholeTick() {
        List<String> heard = new ArrayList<>();
        Rider.playOnes(recorder, 3);
        recorder.addListener(Rider.logTo(heard));
        recorder.execute(new Add(100));
        ArithmeticException thrown =
                assertThrows(ArithmeticException.class, () -> recorder.execute(r -> r.x /= 0 * r.x));

        assertFalse(recorder.isRecording());
        assertSame(
                thrown,
                assertThrows(IllegalStateException.class, recorder::step).getCause());
        assertIncomplete(3, recorder.stop());
        assertEquals(List.of("finished"), heard);
        assertFalse(recorder.clip(1, 3).isComplete());
    }

    @Test
    void aThrowingStepEndsTheTakeAtTheLastWholeTick() {
        Recorder<Rider> failing = Recorder.start(
                new Rider() {
                    @Override
                    public void step(long tick) {
                        super.step(tick);
                        if (tick == 4) {
                            throw new AssertionError("boom");
                        }
                    }
                },
                INFO);
        assertFails(AssertionError.class, "boom", () -> Rider.playOnes(failing, 9));
        assertIncomplete(4, failing.stop());
    }

    @Test
    void aSaveThatThrowsOnStoppingLosesNoTick() {
        Rider.playOnes(recorder, 2);
        rider.padding = null;
        assertThrows(NullPointerException.class, recorder::stop);
        assertIncomplete(2, recorder.stop());
    }

    @Test
    void aListenerThatThrowsOnAFailureDoesNotHideIt() {
        recorder.addListener(new TickListener() {
            @Override
            public void onTick(long tick, TickCause cause) {}

            @Override
            public void onFinished() {
                throw new UnsupportedOperationException();
            }
        });
        ArithmeticException thrown = assertThrows(ArithmeticException.class, () -> recorder.execute(r -> r.x /= r.x));
        assertEquals(UnsupportedOperationException.class, thrown.getSuppressed()[0].getClass());
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6})
    void aCommandCannotCallBack(int call) {
        List<Runnable> calls = List.of(
                () -> recorder.execute(new Add(1)),
                recorder::step,
                recorder::stop,
                recorder::recording,
                () -> recorder.mark("m"),
                () -> recorder.setMaxLength(1),
                () -> recorder.rewindTo(0));
        assertBadState(
                "called back", () -> recorder.execute(r -> calls.get(call).run()));
        assertIncomplete(0, recorder.stop());
    }

    @Test
    void aListenerMayReadAndMarkButNotPlay() {
        List<Long> lengths = new ArrayList<>();
        TickListener listener = (tick, cause) -> {
            recorder.mark("after " + tick);
            lengths.add(recorder.recording().length());
            assertBadState("called back", recorder::step);
        };
        Subscription subscription = recorder.addListener(listener);
        recorder.step();
        subscription.cancel();
        recorder.step();
        assertEquals(List.of(1L), lengths);
        assertEquals(
                List.of(new Recording.Marker("after 0", 1)), recorder.stop().markers());
    }

    @Test
    void aListenerThatThrowsHidesNothingFromTheRest() {
        List<String> heard = new ArrayList<>();
        recorder.addListener((tick, cause) -> {
            throw new ArithmeticException();
        });
        recorder.addListener(Rider.logTo(heard));
        assertThrows(ArithmeticException.class, recorder::step);
        assertEquals(List.of("LIVE 0"), heard);
        assertTrue(recorder.isRecording());
    }

    @Test
    void aWorldThatStepsIsNotTakenForOneThatOnlyCommandsChange() {
        assertBadArgument("never be stepped", () -> Simulation.of(rider));
    }

    @Test
    void stoppingIsFinalAndHeardOnce() {
        List<String> heard = new ArrayList<>();
        recorder.addListener(Rider.logTo(heard));
        recorder.step();
        Recording<Rider> recording = recorder.stop();
        assertSame(recording, recorder.stop());
        assertSame(recording, recorder.recording());
        assertBadState("stopped", () -> recorder.execute(new Add(1)));
        assertEquals(List.of("LIVE 0", "finished"), heard);
    }

    @Test
    void checksumsComeOnceASecondUnlessSet() {
        Rider.idle(recorder, 130);
        recorder.setChecksumInterval(0);
        Rider.idle(recorder, 200);
        TickLog<Integer> checksums =
                FrozenRecording.of(recorder.stop()).contents().checksums();
        assertEquals(2, checksums.size());
        assertEquals(120, checksums.lastTick());
    }

    @Test
    void theFrameRateDoesNotLeakIn() {
        Set<Recording<Rider>> recordings = new HashSet<>();
        for (int framesPerSecond : new int[] {30, 60, 144}) {
            Recorder<Rider> live = Recorder.start(new Rider(), INFO);
            FixedTimestep timestep = new FixedTimestep(INFO.tickRate());
            for (long frame = 1; frame <= 5 * framesPerSecond; frame++) {
                long elapsed = frame * SECOND / framesPerSecond - (frame - 1) * SECOND / framesPerSecond;
                Rider.playOnes(live, timestep.update(elapsed));
            }
            recordings.add(live.stop());
        }
        assertEquals(Set.of(Rider.recordOnes(300)), recordings);
    }

    private static void onlyPositive(ICommand<? super Rider> command) {
        if (((Add) command).amount() < 0) {
            throw new IllegalArgumentException("negative");
        }
    }

    private static void assertIncomplete(int ticks, Recording<Rider> recording) {
        Rider fresh = new Rider();
        assertEquals(Verdict.INCOMPLETE, Replayer.open(recording, fresh).playToEnd());
        assertEquals(ticks, recording.length());
        assertEquals(ticks, fresh.x);
    }
}
