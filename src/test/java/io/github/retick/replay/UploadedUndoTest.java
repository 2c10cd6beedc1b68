package io.github.retick.replay;

import static io.github.retick.replay.Errors.assertFails;
import static io.github.retick.replay.Rider.INFO;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.retick.command.ICommand;
import io.github.retick.command.Macro;
import io.github.retick.command.internal.Undo;
import io.github.retick.sim.Simulation;
import io.github.retick.undo.Invoker;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

/** An upload may undo only what its player has done. */
class UploadedUndoTest {
    private static final Shop.Buy BUY = new Shop.Buy(30);
    private static final Undo<Shop> UNDO = new Undo<>(BUY);
    private static final String STRAY = "takes back nothing";

    private final Shop sender = new Shop();
    private final Recorder<Shop> recorder = Recorder.start(Simulation.of(sender), INFO);

    @Test
    void anUndoOfWhatNeverRanIsRefusedAlsoInAMacro() {
        assertRefused(STRAY, UNDO);
        assertRefused(STRAY, new Shop.Buy(29), UNDO);
        assertRefused(STRAY, Macro.of(new Shop.Say("hi"), Macro.of(UNDO)));
        assertRefused(STRAY, Shop.Hire.at(1), new Undo<>(Shop.Hire.at(500)));
    }

    @Test
    void aRedoOutlivesACancelledDragAndWhatOthersDoMeanwhile() throws IOException {
        Invoker<Shop> invoker = new Invoker<>(sender);
        invoker.onApplied(recorder::record);
        invoker.execute(new Shop.Slide(1));
        invoker.execute(new Shop.Slide(1));
        invoker.undo();
        Invoker.Gesture drag = invoker.beginGesture("Drag");
        invoker.execute(new Shop.Slide(-1));
        drag.cancel();
        recorder.execute(1, BUY);
        invoker.redo();

        assertEquals(2, judge(recorder.stop()).shelf);
    }

    @Test
    void aSecondUndoIsRefused() {
        assertRefused(STRAY, BUY, UNDO, UNDO);
    }

    @Test
    void anUndoInAFieldIsRefusedEvenOfWhatRan() {
        assertRefused("holds an inverse", BUY, new Shop.Twice(List.of(UNDO)));
        List<ICommand<Shop>> padded = new ArrayList<>(Collections.nCopies(5000, new Shop.Say("")));
        padded.add(new Shop.Twice(List.of(Macro.of(UNDO))));
        assertRefused("holds an inverse", new Shop.Twice(padded));
    }

    @Test
    void anUndoOutOfOrderIsRefused() {
        assertRefused(STRAY, BUY, new Shop.Buy(5), UNDO);
    }

    @Test
    void noUndoReachesPastAnIrreversibleChangeButOneReachesPastAChatLine() throws IOException {
        assertRefused(STRAY, BUY, new Shop.Sell(), UNDO);
        List.<ICommand<Shop>>of(BUY, new Shop.Say("oops"), UNDO).forEach(recorder::execute);
        assertEquals(1000, judge(recorder.stop()).gold);
    }

    @Test
    void aPlayerUndoesOnlyTheirOwnCommands() throws IOException {
        recorder.execute(0, BUY);
        recorder.execute(1, new Shop.Buy(5));
        recorder.execute(0, UNDO);
        assertEquals(995, judge(recorder.recording()).gold);
        recorder.execute(0, new Undo<>(new Shop.Buy(5)));
        assertFails(DesyncException.class, STRAY, () -> judge(recorder.stop()));
    }

    @Test
    void anInverseThatTheGameRefusesCountsOnlyAsTheWholeUndoOfWhatReturnedIt() {
        assertRefused("would not have kept", new Shop.Refund(30));
        assertRefused("would not have kept", new Shop.Rent(29), new Shop.Refund(30));
        assertRefused("would not have kept", new Shop.Rent(30), new Shop.Refund(30), new Shop.Refund(30));
        assertRefused("would not have kept", new Shop.Order(30), new Shop.Refund(30));
    }

    @Test
    void aSeekBackDoesNotMakeAnUndoValidAgain() {
        recorder.execute(BUY);
        Rider.idle(recorder, 70);
        recorder.execute(UNDO);
        Rider.idle(recorder, 140);
        recorder.execute(UNDO);
        Replayer<Shop> replayer = Replayer.openFromStart(recorder.stop(), Simulation.of(new Shop()));
        for (int tick : new int[] {100, 0, 130, 66}) {
            replayer.seek(tick);
        }
        assertFails(DesyncException.class, "at tick 140", replayer::playToEnd);
        assertThrows(DesyncException.class, replayer::playToEnd);
    }

    @Test
    void theUndoOfALongDragVerifies() throws IOException {
        Invoker<Shop> invoker = new Invoker<>(sender);
        invoker.onApplied(recorder::record);
        for (int i = 0; i < 3000; i++) {
            invoker.execute(new Shop.Slide(1));
        }
        invoker.undo();
        invoker.redo();
        assertEquals(3000, judge(recorder.stop()).shelf);
    }

    @Test
    void anUploadThatIsTakenOverRewindsOverItsOwnUndos() {
        List.<ICommand<Shop>>of(BUY, UNDO).forEach(recorder::execute);
        recorder.step();
        Shop shop = new Shop();
        Replayer<Shop> replayer = Replayer.openFromStart(recorder.stop(), Simulation.of(shop));
        replayer.playToEnd();
        Recorder<Shop> branch = replayer.takeOver();
        List.<ICommand<Shop>>of(BUY, new Shop.Sell(), UNDO).forEach(branch::execute);
        Rider.idle(branch, 5);
        branch.rewindTo(3);
        assertEquals(1030, shop.gold);
    }

    /** Plays an upload that has been through a file, and returns the world if it verifies. */
    static Shop judge(Recording<Shop> upload) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        Shop.CODEC.writeBinary(upload, file);
        Shop shop = new Shop();
        Recording<Shop> read = Shop.CODEC.read(new ByteArrayInputStream(file.toByteArray()));
        assertEquals(
                Verdict.VERIFIED,
                Replayer.openFromStart(read, Simulation.of(shop)).playToEnd());
        return shop;
    }

    /** Records commands as a build without rules would. */
    static Recording<Shop> forced(List<ICommand<Shop>> commands) {
        Shop shop = new Shop();
        Recorder<Shop> forger = Recorder.start(Simulation.of(shop), INFO);
        for (ICommand<Shop> command : commands) {
            command.execute(shop);
            forger.record(command);
            forger.step();
        }
        return forger.stop();
    }

    @SafeVarargs
    @SuppressWarnings("varargs") // The array is only read.
    private static void assertRefused(String words, ICommand<Shop>... commands) {
        assertFails(DesyncException.class, words, () -> judge(forced(List.of(commands))));
    }
}
