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

import io.github.retick.command.Subscription;
import io.github.retick.replay.Rider.Add;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReplayerTest {
    private final Rider live = new Rider();
    private final Recorder<Rider> recorder = Recorder.start(live, INFO);
    private final Rider fresh = new Rider();
    private final List<String> heard = new ArrayList<>();

    @ParameterizedTest
    @ValueSource(doubles = {0.25, 1, 7})
    void severalCommandsOfOneTickRunOnItInOrder(double speed) {
        Rider.idle(recorder, 5);
        recorder.execute(1, new Add(1));
        recorder.execute(0, new Add(2));
        recorder.execute(1, new Add(3));
        Rider.idle(recorder, 20);
        Replayer<Rider> replayer = open(recorder.stop());
        replayer.setSpeed(speed);
        while (!replayer.isFinished()) {
            replayer.update(SECOND / 50);
            assertEquals(replayer.tick() > 5 ? 6 : 0, fresh.x);
        }
        assertEquals(live.snapshot(), fresh.snapshot());
        assertEquals(Verdict.VERIFIED, replayer.verdict());
    }

    @Test
    void idleTimeIsKept() {
        Rider.idle(recorder, 300);
        Replayer<Rider> replayer = open(recorder.stop());
        replayer.update(5 * SECOND - 1);
        assertFalse(replayer.isFinished());
        replayer.update(1);
        assertTrue(replayer.isFinished());
        assertEquals(300, fresh.distance);
    }

    @Test
    void theTailRunsLastAndIsVerified() {
        recorder.step();
        recorder.execute(new Add(4));
        Replayer<Rider> replayer = open(recorder.stop());
        assertTrue(replayer.step());
        assertFalse(replayer.step());
        assertEquals(live.snapshot(), fresh.snapshot());
        assertEquals(Verdict.VERIFIED, replayer.playToEnd());
        assertEquals(List.of("PLAYBACK 0", "finished"), heard);
    }

    @Test
    void aRecordingWithNoTicksIsAllTail() {
        recorder.execute(new Add(4));
        Replayer<Rider> replayer = open(recorder.stop());
        assertEquals(0, replayer.progress());
        replayer.update(SECOND);
        assertEquals(4, fresh.x);
        assertEquals(1, replayer.progress());
        assertTrue(replayer.stepBack());
        assertEquals(0, fresh.x);
    }

    @Test
    void theStartingStateIsRestoredInEveryWorldAtOnce() {
        live.x = 100;
        Recorder<Rider> later = Recorder.start(live, INFO);
        Rider.playOnes(later, 70);
        Recording<Rider> recording = later.stop();
        fresh.x = -5;
        Replayer<Rider> one = open(recording);
        Replayer<Rider> other = Replayer.open(recording, live);
        one.seek(30);
        assertEquals(Verdict.VERIFIED, other.playToEnd());
        assertEquals(Verdict.VERIFIED, one.playToEnd());
        assertEquals(170, live.x);
        assertEquals(170, fresh.x);
        assertSame(recording, one.recording());
    }

    @Test
    void positionDoesNotComeFromAClock() {
        Replayer<Rider> replayer = open(Rider.recordOnes(1000));
        replayer.seek(100);
        replayer.pause();
        replayer.setSpeed(2);
        replayer.update(5 * SECOND);
        assertTrue(replayer.isPaused());
        assertEquals(100, replayer.tick());
        replayer.resume();
        replayer.update(SECOND / 2);
        assertFalse(replayer.isPaused());
        assertEquals(160, replayer.tick());
        assertEquals(2, replayer.speed());
    }

    @Test
    void positionIsATickAFractionAndACommandIndex() {
        Replayer<Rider> replayer = open(Rider.recordOnes(10));
        replayer.update(SECOND / 40);
        assertEquals(1, replayer.tick());
        assertEquals(0.5, replayer.alpha());
        assertEquals(0.15, replayer.progress());
        assertEquals(1, replayer.commandIndex());
        replayer.seek(3);
        assertEquals(0, replayer.alpha());
        replayer.update(SECOND + SECOND / 40);
        assertEquals(1, replayer.alpha());
    }

    @Test
    void theLastTickIsBlendedInAndThenRests() {
        Replayer<Rider> replayer = open(Rider.recordOnes(3));
        List<Long> quarters = new ArrayList<>();
        for (int frame = 0; frame < 18; frame++) {
            replayer.update(SECOND / 240 + 1);
            quarters.add(Math.round(4 * (replayer.tick() + replayer.alpha())));
        }
        assertEquals(
                LongStream.rangeClosed(1, 18).map(n -> Math.min(n, 16)).boxed().toList(), quarters);
    }

    @Test
    void aCapSlowsTheReplayInBothDirections() {
        Replayer<Rider> replayer = open(Rider.recordOnes(100));
        replayer.setMaxStepsPerUpdate(7);
        replayer.update(SECOND);
        replayer.update(SECOND);
        replayer.setSpeed(-1);
        replayer.update(SECOND);
        assertEquals(7, replayer.tick());
    }

    @Test
    void aListenerCanPauseOnItsTickButNotMove() {
        Replayer<Rider> replayer = open(Rider.recordOnes(100));
        TickListener breakpoint = (tick, cause) -> {
            assertBadState("its own replay", replayer::step);
            if (tick == 9) {
                replayer.pause();
            }
        };
        Subscription subscription = replayer.addListener(breakpoint);
        replayer.update(SECOND);
        assertEquals(10, replayer.tick());
        subscription.cancel();
        replayer.seek(0);
        replayer.resume();
        replayer.update(SECOND);
        assertEquals(60, replayer.tick());
    }

    @Test
    void aListenerThatThrowsInALeadInLeavesThePositionInRange() {
        Rider.playOnes(recorder, 30);
        Replayer<Rider> replayer = open(Rider.withLeadIn(recorder.stop(), 20));
        replayer.step();
        TickListener trap = (tick, cause) -> {
            throw new ArithmeticException();
        };
        Subscription subscription = replayer.addListener(trap);
        assertThrows(ArithmeticException.class, replayer::stepBack);
        assertEquals(0, replayer.progress());
        assertEquals(0, replayer.commandIndex());
        subscription.cancel();
        replayer.step();
        assertEquals(21, fresh.x);
    }

    @Test
    void aLoopThatIsSwitchedOffAtTheEndFinishes() {
        Replayer<Rider> replayer = open(Rider.recordOnes(1));
        replayer.setLooping(true);
        replayer.step();
        replayer.setLooping(false);
        replayer.update(SECOND);
        replayer.update(SECOND);
        assertTrue(replayer.isFinished());
        assertEquals(List.of("PLAYBACK 0", "finished"), heard);
    }

    @Test
    void aReplayThatFailsItsLastChecksumFinishesOnceVerifyingIsOff() {
        Rider.playOnes(recorder, 1);
        live.x++;
        Replayer<Rider> replayer = open(recorder.stop());
        assertThrows(DesyncException.class, replayer::step);
        replayer.setVerifying(false);
        replayer.playToEnd();
        assertEquals(List.of("PLAYBACK 0", "finished"), heard);
    }

    @Test
    void withoutChecksumsItIsUnverified() {
        Recorder<Rider> blind = Recorder.start(live.stateless(), INFO);
        Rider.playOnes(blind, 100);
        assertEquals(
                Verdict.UNVERIFIED,
                Replayer.open(blind.stop(), fresh.stateless()).playToEnd());
        assertEquals(live.snapshot(), fresh.snapshot());
        assertEquals(
                Verdict.UNVERIFIED, Replayer.open(blind.stop(), new Rider()).playToEnd());
    }

    @Test
    void aDesyncGivesTheLastGoodAndFirstBadTicks() {
        recorder.setChecksumInterval(10);
        Rider.playOnes(recorder, 23);
        live.x++;
        Rider.playOnes(recorder, 27);
        Replayer<Rider> replayer = open(recorder.stop());
        DesyncException desync = assertFails(DesyncException.class, "after tick 20: at tick 30", replayer::playToEnd);
        assertEquals(20, desync.lastGoodTick());
        assertEquals(30, desync.firstBadTick());
        assertEquals(30, replayer.tick());
        assertSame(desync, assertThrows(DesyncException.class, replayer::verdict));
        assertSame(desync, assertThrows(DesyncException.class, replayer::playToEnd));

        replayer.setVerifying(false);
        assertEquals(Verdict.UNVERIFIED, replayer.playToEnd());
        assertEquals(50, fresh.x);
    }

    @Test
    void damageAfterTheLastPeriodicChecksumIsFound() {
        Rider.playOnes(recorder, 70);
        live.x++;
        DesyncException desync = assertThrows(DesyncException.class, open(recorder.stop())::playToEnd);
        assertEquals(60, desync.lastGoodTick());
        assertEquals(70, desync.firstBadTick());
    }

    @Test
    void aSkippedChecksumIsNotCalledVerified() {
        Replayer<Rider> replayer = open(Rider.recordOnes(200));
        replayer.setCheckpointBudget(0);
        assertEquals(Verdict.UNVERIFIED, replayer.verdict());
        replayer.setVerifying(false);
        replayer.seek(70);
        replayer.setVerifying(true);
        assertEquals(Verdict.UNVERIFIED, replayer.playToEnd());
        replayer.seek(0);
        assertEquals(Verdict.VERIFIED, replayer.playToEnd());
    }

    @Test
    void aWorldThatCannotLoadTheStartIsLeftAsItWas() {
        Recording<Rider> recording = Rider.recordOnes(1);
        assertBadArgument("Restorable", () -> Replayer.open(recording, fresh.stateless()));
        Rider other = new Rider(3);
        other.x = 42;
        assertBadState("length 3", () -> Replayer.open(recording, other));
        assertEquals(42, other.x);
    }

    @Test
    void afterTheGameThrowsTheTickIsRunAgainFromASoundState() {
        Rider flaky = new Rider() {
            @Override
            public void step(long tick) {
                super.step(tick);
                if (steps == 5) {
                    throw new ArithmeticException("once");
                }
            }
        };
        Replayer<Rider> replayer = Replayer.open(Rider.recordOnes(10), flaky);
        assertThrows(ArithmeticException.class, replayer::playToEnd);
        assertEquals(Verdict.VERIFIED, replayer.playToEnd());

        Recorder<Rider> blind = Recorder.start(live.stateless(), INFO);
        blind.record(rider -> rider.x /= rider.x);
        Replayer<Rider> stuck = Replayer.open(blind.stop(), fresh.stateless());
        assertThrows(ArithmeticException.class, stuck::step);
        assertBadState("after the game threw", stuck::step);
        assertBadState("after the game threw", stuck::takeOver);
    }

    @Test
    void badArgumentsLeaveTheReplayWhereItWas() {
        recorder.mark("lap 1");
        Rider.playOnes(recorder, 20);
        Replayer<Rider> replayer = open(recorder.stop());
        replayer.seek(10);
        replayer.pause();
        assertBadArgument("is -1 ns", () -> replayer.update(-1));
        assertBadArgument("NaN", () -> replayer.setSpeed(Double.NaN));
        assertBadArgument("is 0", () -> replayer.setMaxStepsPerUpdate(0));
        assertBadArgument("is 0", () -> replayer.seekGradually(3, 0));
        assertBadArgument("no marker \"lap 9\"; the recording has [lap 1]", () -> replayer.seek("lap 9"));
        assertEquals(10, replayer.tick());
        assertEquals(10, fresh.x);
        assertEquals(1, replayer.speed());
    }

    private Replayer<Rider> open(Recording<Rider> recording) {
        Replayer<Rider> replayer = Replayer.open(recording, fresh);
        replayer.addListener(Rider.logTo(heard));
        return replayer;
    }
}
