package io.github.retick.input;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.command.ICommand;
import io.github.retick.state.Restorable;
import io.github.retick.state.StateCodec;
import io.github.retick.state.StateReader;
import io.github.retick.state.StateWriter;
import io.github.retick.state.internal.words.LoadableState;
import io.github.retick.state.internal.words.StateBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class InputHistoryBufferTest {
    private final InputHistoryBuffer<ICommand<List<String>>> moves = new InputHistoryBuffer<>(4);
    private final List<String> said = new ArrayList<>();

    private record Say(String word) implements ICommand<List<String>> {
        @Override
        public boolean canExecute(List<String> list) {
            return !word.isEmpty();
        }

        @Override
        public void execute(List<String> list) {
            list.add(word);
        }
    }

    record Saved(InputHistoryBuffer<Integer> buffer) implements Restorable {
        @Override
        public void save(StateWriter out) {
            buffer.save(out, StateCodec.ofInt());
        }

        @Override
        public void load(StateReader in) {
            buffer.load(in, StateCodec.ofInt());
        }

        byte[] bytes() {
            return new StateBuffer().save(this).toByteArray();
        }

        void restore(byte[] bytes) {
            new LoadableState(bytes).load(this);
        }
    }

    @Test
    void fullBufferSaysWhatItDropped() {
        InputHistoryBuffer<Integer> buffer = new InputHistoryBuffer<>(1000);
        for (int i = 0; i < 1001; i++) {
            buffer.record(i, i);
        }
        assertEquals(1, buffer.droppedCount());
        assertEquals(1000, buffer.size());
        assertEquals(1, buffer.get(0));
    }

    @Test
    void replayThatRecordsItselfRunsEachEntryOnce() {
        for (String word : List.of("a", "b", "c", "d")) {
            moves.record(0, list -> {
                list.add(word);
                moves.record(1, new Say("echo"));
                moves.record(1, new Say("echo"));
            });
        }
        assertEquals(4, InputHistoryBuffer.replay(moves, said));
        assertEquals(List.of("a", "b", "c", "d"), said);
    }

    @Test
    void playbackKeepsTheSpacingAndSkipsWhatIsRefused() {
        moves.record(10, new Say("a"));
        moves.record(10, new Say("b"));
        moves.record(12, new Say(""));
        moves.record(13, new Say("c"));
        InputHistoryBuffer.Playback playback = InputHistoryBuffer.playback(moves, said);
        List<Integer> ran = new ArrayList<>();
        while (!playback.isFinished()) {
            ran.add(playback.step());
        }
        assertEquals(List.of(2, 0, 0, 1), ran);
        assertEquals(List.of("a", "b", "c"), said);
        assertEquals(0, playback.step());
        assertTrue(InputHistoryBuffer.playback(moves.between(0, 10), said).isFinished());
    }

    @Test
    void badArgumentsChangeNothing() {
        moves.record(5, new Say("a"));
        assertThrows(IllegalArgumentException.class, () -> moves.record(4, new Say("b")));
        assertThrows(NullPointerException.class, () -> moves.record(6, null));
        assertThrows(IllegalArgumentException.class, () -> moves.between(2, 1));
        assertThrows(IllegalArgumentException.class, () -> new InputHistoryBuffer<>(0));
        assertThrows(IndexOutOfBoundsException.class, () -> moves.get(1));
        assertThrows(IndexOutOfBoundsException.class, () -> moves.tickAt(-1));
        assertEquals(1, moves.recordedCount());
    }

    @Test
    void aTickFromBeforeARewindIsRefusedAndTheComboInProgressIsKept() {
        InputHistoryBuffer<String> pad = new InputHistoryBuffer<>(4);
        ComboMatcher<String, String> matcher = ComboMatcher.<String, String>builder()
                .add("fireball", Combo.of("down", "punch").within(5))
                .build(pad);
        pad.record(90, "down");
        assertNull(matcher.poll());

        String message = assertThrows(IllegalArgumentException.class, () -> pad.record(70, "punch"))
                .getMessage();
        assertTrue(message.contains("part of its state"), message);
        assertNull(matcher.poll());
        pad.record(91, "punch");
        assertEquals("fireball", matcher.poll());
    }

    @Test
    void stateThatDoesNotFitOrIsDamagedChangesNothing() {
        Saved source = new Saved(new InputHistoryBuffer<>(2));
        for (int i = 0; i < 3; i++) {
            source.buffer.record(i, i);
        }
        byte[] bytes = source.bytes();
        for (int capacity = 1; capacity <= 3; capacity++) {
            Saved other = new Saved(new InputHistoryBuffer<>(capacity));
            other.buffer.record(9, 9);
            byte[] before = other.bytes();
            byte[] bad = capacity == 2 ? Arrays.copyOf(bytes, bytes.length - 1) : bytes;
            assertThrows(IllegalStateException.class, () -> other.restore(bad));
            assertArrayEquals(before, other.bytes());
        }
    }
}
