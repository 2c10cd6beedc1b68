package io.github.retick.replay;

import static io.github.retick.replay.Errors.assertBadArgument;
import static io.github.retick.replay.Errors.assertBadState;
import static io.github.retick.replay.Errors.assertFails;
import static io.github.retick.replay.Rider.INFO;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.retick.command.UndoableCommand;
import io.github.retick.command.internal.Undo;
import io.github.retick.replay.Rider.Add;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is made from a recording replays, or is refused. */
class TakeOverTest {
    /** Rules under which tick 100 goes otherwise. */
    private final Rider patched = new Rider() {
        @Override
        public void step(long tick) {
            super.step(tick);
            x += tick == 100 ? 1000 : 0;
        }
    };

    @Test
    void atAProgressOfOneTheTailIsKept() {
        Recorder<Rider> recorder = Recorder.start(new Rider(), INFO);
        Rider.playOnes(recorder, 3);
        recorder.execute(new Add(50));
        Rider world = new Rider();
        Replayer<Rider> replayer = Replayer.open(recorder.stop(), world);
        replayer.seek(3);
        assertEquals(1, replayer.progress());

        assertEquals(recorder.stop(), replayer.takeOver().stop());
        assertEquals(53, world.x);
    }

    @Test
    void aRecordingOfNoTicksKeepsItsTailToo() {
        Recorder<Rider> recorder = Recorder.start(new Rider(), INFO);
        recorder.execute(new Add(7));
        Rider world = new Rider();

        assertEquals(
                recorder.stop(),
                Replayer.open(recorder.stop(), world).takeOver().stop());
        assertEquals(7, world.x);
    }

    @Test
    void afterADesyncItIsRefusedUntilTheReplayHasGoneBack() {
        Replayer<Rider> replayer = Replayer.open(withSeekPoints(), patched);
        assertThrows(DesyncException.class, replayer::playToEnd);
        assertFails(DesyncException.class, "Go back to tick 60", replayer::takeOver);

        replayer.seek(110);
        Recorder<Rider> branch = replayer.takeOver();
        Rider.playOnes(branch, 100);
        branch.rewindTo(150);
        assertEquals(Verdict.VERIFIED, Replayer.open(branch.stop(), patched).playToEnd());
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void playThatWasSkippedOrNotVerifiedIsVerifiedFirst(boolean skipping) {
        Replayer<Rider> same = unverifiedTo250(new Rider(), skipping);
        assertEquals(
                Verdict.VERIFIED,
                Replayer.open(same.takeOver().stop(), new Rider()).playToEnd());

        Replayer<Rider> other = unverifiedTo250(patched, skipping);
        assertEquals(
                120,
                assertFails(DesyncException.class, "would not replay", other::takeOver)
                        .firstBadTick());
        other.step();
        assertEquals(List.of(251L, 251L), List.of(other.tick(), patched.x));
    }

    @Test
    void aClipOfPlayThatHasStrayedIsRefusedAndOneAfterASeekPointIsNot() {
        Replayer<Rider> replayer = unverifiedTo250(patched, false);
        assertFails(DesyncException.class, "cannot make the state of tick 110", () -> replayer.clip(110, 240));
        assertEquals(
                Verdict.VERIFIED,
                Replayer.open(replayer.clip(130, 240), new Rider()).playToEnd());
    }

    @Test
    void aRecordingThatEndedInAnExceptionGoesOnFromItsLastWholeTick() {
        Recorder<Rider> recorder = Recorder.start(new Rider(), INFO);
        Rider.playOnes(recorder, 70);
        recorder.execute(new Add(50));
        assertThrows(ArithmeticException.class, () -> recorder.execute(rider -> rider.x /= 0 * rider.x));
        Replayer<Rider> replayer = Replayer.open(recorder.stop(), new Rider());
        assertThrows(ArithmeticException.class, replayer::playToFailure);

        Recorder<Rider> branch = replayer.takeOver();
        Rider.playOnes(branch, 30);
        assertEquals(Rider.recordOnes(100), branch.stop());
    }

    @Test
    void rerecordStartsFromTheRecordedStateUnlessItIsToldToTakeTheWorlds() {
        Rider resumed = new Rider();
        resumed.x = 1000;
        Recorder<Rider> recorder = Recorder.start(resumed, INFO);
        Rider.playOnes(recorder, 10);

        assertEquals(1010, endOf(Recorder.rerecord(recorder.stop(), new Rider(), "2"), new Rider()));
        assertBadState("rerecordFromWorld", () -> Recorder.rerecord(recorder.stop(), new Rider(8), "2"));
        assertEquals(10, endOf(Recorder.rerecordFromWorld(recorder.stop(), new Rider(8), "2"), new Rider(8)));
        assertBadArgument("before tick 5", () -> Recorder.rerecordFromWorld(recorder.clip(5, 10), new Rider(), "2"));
    }

    @Test
    void rerecordLeavesOutTheUndoOfACommandThatIsNowRefusedAndCountsBoth() {
        record Pay(int price) implements UndoableCommand<Rider> {
            @Override
            public boolean canExecute(Rider rider) {
                return rider.x >= price;
            }

            @Override
            public void execute(Rider rider) {
                rider.x -= price;
            }

            @Override
            public void undo(Rider rider) {
                rider.x += price;
            }
        }
        Rider rich = new Rider();
        rich.x = 100;
        Recorder<Rider> recorder = Recorder.start(rich, INFO);
        recorder.execute(new Pay(60));
        recorder.execute(new Undo<>(new Pay(60)));

        Recording<Rider> poor = Recorder.rerecordFromWorld(recorder.stop(), new Rider(), "2");
        assertEquals(0, endOf(poor, new Rider()));
        assertEquals("2", poor.info().metadata().get("rerecordedWithout"));
    }

    private static long endOf(Recording<Rider> recording, Rider world) {
        assertEquals(Verdict.VERIFIED, Replayer.open(recording, world).playToEnd());
        return world.x;
    }

    private static Replayer<Rider> unverifiedTo250(Rider world, boolean skipping) {
        Replayer<Rider> replayer = Replayer.open(withSeekPoints(), world);
        replayer.setVerifying(skipping);
        while (!skipping && replayer.tick() < 250) {
            replayer.step();
        }
        replayer.seek(250);
        return replayer;
    }

    private static Recording<Rider> withSeekPoints() {
        Recorder<Rider> recorder = Recorder.start(new Rider(), INFO);
        recorder.setSeekPointInterval(120);
        Rider.playOnes(recorder, 300);
        return recorder.stop();
    }
}
