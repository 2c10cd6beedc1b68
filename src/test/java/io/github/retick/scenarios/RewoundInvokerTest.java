package io.github.retick.scenarios;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.command.ICommand;
import io.github.retick.command.Macro;
import io.github.retick.command.ReversibleCommand;
import io.github.retick.command.Subscription;
import io.github.retick.command.UndoableCommand;
import io.github.retick.format.Journal;
import io.github.retick.format.RecordingCodec;
import io.github.retick.replay.Recorder;
import io.github.retick.replay.RecordingInfo;
import io.github.retick.replay.Replayer;
import io.github.retick.replay.Verdict;
import io.github.retick.sim.Simulation;
import io.github.retick.state.Restorable;
import io.github.retick.state.StateReader;
import io.github.retick.state.StateWriter;
import io.github.retick.undo.Invoker;
import io.github.retick.undo.Mergeable;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An invoker that feeds a recorder stays in step with it. */
class RewoundInvokerTest {
    static class Box {
        int x;
        int colour;

        @Override
        public String toString() {
            return x + "/" + colour;
        }
    }

    static final class SavedBox extends Box implements Restorable {
        @Override
        public void save(StateWriter out) {
            out.writeInt("x", x);
            out.writeInt("colour", colour);
        }

        @Override
        public void load(StateReader in) {
            x = in.readInt();
            colour = in.readInt();
        }
    }

    record Shift(int by) implements UndoableCommand<Box> {
        @Override
        public void execute(Box box) {
            box.x += by;
        }

        @Override
        public void undo(Box box) {
            box.x -= by;
        }
    }

    record Paint(int colour) implements Mergeable<Box> {
        @Override
        public Paint perform(Box box) {
            Paint inverse = new Paint(box.colour);
            box.colour = colour;
            return inverse;
        }

        @Override
        public Paint mergeWith(ReversibleCommand<?> next) {
            return next instanceof Paint last ? last : null;
        }

        @Override
        public boolean cancelsOut(Box box) {
            return box.colour == colour;
        }
    }

    record Twice() implements ICommand<Box> {
        @Override
        public void execute(Box box) {
            box.x *= 2;
        }
    }

    private static final RecordingInfo INFO = RecordingInfo.of("box", "1", 60, 0);
    private static final RecordingCodec<Box> CODEC = RecordingCodec.<Box>builder()
            .command("shift", Shift.class)
            .command("paint", Paint.class)
            .build();

    private Box box = new SavedBox();
    private Invoker<Box> invoker;
    private Recorder<Box> recorder;

    @BeforeEach
    void start() {
        invoker = new Invoker<>(box);
        recorder = Recorder.start(Simulation.of(box), INFO);
        invoker.onApplied(recorder::record);
    }

    private void move(ICommand<Box> command) {
        invoker.execute(command);
        recorder.step();
    }

    /** The box as it is, and as each undo would leave it, worked out on a copy. */
    private List<String> wayBack() {
        Box copy = new Box();
        copy.x = box.x;
        copy.colour = box.colour;
        List<String> seen = new ArrayList<>(List.of(copy.toString()));
        for (int step = invoker.position() - 1; step >= 0; step--) {
            invoker.history().get(step).inverses().forEach(inverse -> inverse.execute(copy));
            seen.add(copy.toString());
        }
        return seen;
    }

    private void assertReplays() {
        Box shown = new SavedBox();
        assertEquals(
                Verdict.VERIFIED,
                Replayer.open(recorder.stop(), Simulation.of(shown)).playToEnd());
        assertEquals(box.toString(), shown.toString());
    }

    @Test
    void aRewindDropsTheStepsOfTheFutureAndBringsBackThoseUndoneSince() {
        move(new Shift(1));
        move(new Paint(2));
        invoker.undo();
        move(new Shift(10));
        int[] changes = {0};
        invoker.onChange(() -> changes[0]++);

        recorder.rewindTo(2);

        assertEquals(List.of("1/2", "1/0", "0/0"), wayBack());
        assertFalse(invoker.canRedo());
        assertEquals(1, changes[0]);
        invoker.undo();
        assertReplays();
    }

    @Test
    void aStepThatWasMadeAndUndoneInTheFutureCannotBeRedone() {
        move(new Shift(1));
        move(new Shift(5));
        invoker.undo();

        recorder.rewindTo(1);

        assertFalse(invoker.redo());
        assertEquals(List.of("1/0", "0/0"), wayBack());
    }

    @Test
    void aWorldWithoutAStateFollowsToo() {
        box = new Box();
        start();
        move(new Shift(1));
        move(new Shift(10));

        recorder.rewindTo(1);

        assertEquals(List.of("1/0", "0/0"), wayBack());
    }

    @Test
    void aDragThatIsRewoundHalfwayStaysOpen() {
        move(new Shift(1));
        Invoker.Gesture drag = invoker.beginGesture("Drag");
        move(new Shift(10));
        move(new Shift(100));

        recorder.rewindTo(2);
        move(new Shift(1000));
        drag.commit();

        assertEquals(List.of("1011/0", "1/0", "0/0"), wayBack());
    }

    @Test
    void theSavedMarkHoldsOnlyIfTheRewindComesBackToIt() {
        move(new Shift(1));
        invoker.markSaved();
        move(new Shift(10));

        recorder.rewindTo(1);
        assertTrue(invoker.isSaved());
        recorder.rewindTo(0);
        move(new Shift(5));
        assertEquals(-1, invoker.savedPosition());
    }

    @Test
    void eachStepIsReleasedOnceAndNoneComesBackAfterIt() {
        List<String> released = new ArrayList<>();
        invoker.onRelease(step -> released.add(step.label()));
        move(new Shift(1));
        move(new Shift(2));
        invoker.undo();
        move(new Shift(3));

        recorder.rewindTo(2);

        assertEquals(List.of("Shift[by=2]", "Shift[by=3]", "Shift[by=1]"), released);
        assertEquals(List.of("3/0"), wayBack());
    }

    @Test
    void aRewindIsRefusedWhileTheInvokerHasAJournal(@TempDir Path folder) throws IOException {
        Journal journal = CODEC.journalHistory(invoker, folder.resolve("edits"));
        move(new Shift(1));

        assertThrows(IllegalStateException.class, () -> recorder.rewindTo(0));
        assertEquals(List.of("1/0", "0/0"), wayBack());

        journal.close();
        recorder.rewindTo(0);
        assertEquals(List.of("0/0"), wayBack());
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void whatTheRecordersJournalCannotSaveChangesNothingEvenAsTheFirstCommand(boolean reversible) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        Journal journal = CODEC.journal(recorder, file);
        int[] runs = {0};
        ICommand<Box> unsavable = reversible
                ? UndoableCommand.of(() -> box.x += 7 * ++runs[0], () -> box.x -= 7)
                : target -> target.x += 7 * ++runs[0];

        assertThrows(IllegalArgumentException.class, () -> invoker.execute(unsavable));
        move(new Shift(1));
        assertThrows(IllegalArgumentException.class, () -> invoker.execute(unsavable));
        move(new Shift(2));

        assertEquals(1, runs[0]);
        assertEquals(List.of("3/0", "1/0", "0/0"), wayBack());
        assertNull(journal.failure());
        assertReplays();
        assertEquals(recorder.stop(), CODEC.read(new ByteArrayInputStream(file.toByteArray())));
    }

    record Push(Box box) implements UndoableCommand<Box> {
        @Override
        public void execute(Box target) {
            box.x++;
        }

        @Override
        public void undo(Box target) {
            box.x--;
        }
    }

    @Test
    void aCommandThatHoldsAnObjectOfTheWorldIsRefusedForTheRecordersJournal() throws IOException {
        box = new Box();
        start();
        RecordingCodec.<Box>builder()
                .command("push", Push.class)
                .build()
                .journal(recorder, OutputStream.nullOutputStream());

        for (int attempt = 0; attempt < 2; attempt++) {
            assertThrows(IllegalArgumentException.class, () -> invoker.execute(new Push(box)));
        }

        assertEquals(List.of("0/0"), wayBack());
        assertEquals(0, recorder.stop().commandCount());
    }

    @Test
    void anInvokerThatNoLongerFeedsTheRecorderIsNotAsked() throws IOException {
        Invoker<Box> other = new Invoker<>(box);
        Subscription feeding = other.onApplied(recorder::record);
        CODEC.journal(recorder, OutputStream.nullOutputStream());
        other.execute(new Shift(1));
        feeding.cancel();

        assertTrue(other.execute(new Twice()));
    }

    /** The model is what the way back was at the start of each tick. A limit may have cut it short since. */
    @Property(seed = "22", tries = 500)
    void afterAnyRewindTheWayBackIsWhatItWasAtThatTick(@ForAll long seed, @ForAll boolean forgetful) {
        Random random = new Random(seed);
        box = new SavedBox();
        start();
        invoker.setLimit(forgetful ? 1 + random.nextInt(6) : Integer.MAX_VALUE);
        List<List<String>> atTick = new ArrayList<>(List.of(wayBack()));
        for (int action = 0; action < 80; action++) {
            switch (random.nextInt(13)) {
                case 0, 1 -> invoker.execute(new Shift(1 + random.nextInt(9)));
                case 2, 3 -> invoker.execute(new Paint(random.nextInt(3)));
                case 4, 5 -> invoker.undo();
                case 6 -> invoker.redo();
                case 7 -> {
                    Invoker.Gesture drag = invoker.beginGesture("Drag");
                    invoker.execute(Macro.of(new Paint(5), new Shift(20)));
                    invoker.group("Inner", () -> invoker.execute(new Shift(100)));
                    (random.nextBoolean() ? (Runnable) drag::commit : (Runnable) drag::cancel).run();
                }
                case 8 -> invoker.execute(random.nextBoolean() ? new Twice() : new Shift(1000));
                case 9 -> {
                    int tick = random.nextInt(atTick.size());
                    atTick.subList(tick + 1, atTick.size()).clear();
                    recorder.rewindTo(tick);
                    List<String> then = atTick.get(tick);
                    assertEquals(forgetful ? then.subList(0, wayBack().size()) : then, wayBack());
                }
                default -> {
                    recorder.step();
                    atTick.add(wayBack());
                }
            }
        }
        assertReplays();
    }
}
