package io.github.retick.input;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.state.Restorable;
import io.github.retick.state.StateReader;
import io.github.retick.state.StateWriter;
import io.github.retick.state.internal.words.LoadableState;
import io.github.retick.state.internal.words.StateBuffer;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

class ComboTest {
    private static Fighter fighter(Combo<String> combo) {
        return new Fighter(4, Fighter.buttons().add("hit", combo));
    }

    private static String play(Combo<String> combo, String script) {
        return fighter(combo).play(script);
    }

    @Test
    void aFalseStartDoesNotHideTheMatchThatOverlapsIt() {
        assertEquals("hit3", play(Combo.of("U", "U", "D"), "U0 U1 U2 D3"));
        assertEquals("hit12", play(Combo.of("A", "B").within(10), "A0 A9 B12"));
    }

    @Test
    void aMatchFiresOnceAndOnlyWithinItsWindow() {
        Combo<String> combo = Combo.of("A", "B").within(10).tolerant();
        assertEquals("hit10", play(combo, "A0 B10 10 B10 11"));
        assertEquals("", play(combo, "A0 B11"));
        assertEquals("hit0", play(combo, "A-10 B0"));
    }

    @Test
    void theGapLimitsEachStepAndNotTheWhole() {
        Combo<String> combo = Combo.of("A", "B", "F").maxGap(5);
        assertEquals("hit10", play(combo, "A0 B5 F10"));
        assertEquals("", play(combo, "A0 B1 F7"));
    }

    @Test
    void aStrayPressBreaksOnlyAStrictComboAndAReleaseBreaksNone() {
        assertEquals("", play(Combo.of("A", "B"), "A0 X1 B2"));
        assertEquals("hit2", play(Combo.of("A", "B").tolerant(), "A0 X1 B2"));
        assertEquals("hit2", play(Combo.of("A", "B"), "A0 af1 B2"));
        assertEquals("hit2", play(Combo.of("A", "a"), "A0 f1 a2"));
    }

    @Test
    void holdingForwardIsNoDashAndTappingItTwiceIsOne() {
        Bindings<String, String> pad = Bindings.<String, String>builder()
                .press("x", "X", "x")
                .press("forward", "F", "right")
                .release("forward", "f")
                .build();
        Fighter fighter = fighter(Combo.of("F", "F").within(15));
        List<Long> dashes = new ArrayList<>();
        pad.keyDown("x");
        for (long tick = 0; tick < 20; tick++) {
            long now = tick;
            if (tick == 10) {
                pad.keyUp("right");
            } else {
                pad.keyDown("right");
            }
            pad.poll(input -> fighter.buffer.record(now, input));
            if (fighter.matcher.poll() != null) {
                dashes.add(tick);
            }
        }
        assertEquals(List.of(11L), dashes);
    }

    @Test
    void aChordTakesEitherOrderWithinItsTolerance() {
        Combo<String> chord = Combo.chord(1, "A", "B");
        assertEquals("hit6", play(chord, "A5 B6"));
        assertEquals("hit6", play(chord, "B5 A6"));
        assertEquals("", play(chord, "A5 B7"));
        assertEquals("hit5", play(Combo.of("A").thenChord(0, "A", "B"), "A0 AB5"));
        assertEquals("", play(Combo.of("A").thenChord(0, "A", "B"), "AB5"));
    }

    @Test
    void aChargeCountsWhileHeldAndForTheWindowAfter() {
        Combo<String> boom = Combo.charge(30, "B").then("F", "A").within(8);
        assertEquals("hit38", play(boom, "B0 b30 F31 A38"));
        assertEquals("", play(boom, "B0 b30 F31 A39"));
        assertEquals("", play(boom, "B0 b29 F31 A32"));
        assertEquals("hit502", play(boom, "B0 XXXX1 XXXX2 F500 b501 A502"));
        assertEquals("hit30 hit60", play(boom, "B0 FA30 FA59 FA60"));
        assertEquals("hit45", play(Combo.charge(30, "A"), "A0 a10 A15 45 a45"));
    }

    @Test
    void theLongerMoveWinsUnlessPrioritySaysOtherwise() {
        Combo<String> fireball = Combo.of("D", "F", "A").within(15);
        ComboMatcher.Builder<String, String> moves =
                Fighter.buttons().add("jab", Combo.of("A")).add("fireball", fireball);
        assertEquals("fireball2 jab3", new Fighter(4, moves).play("D0 F1 A2 A3"));
        moves.add("parry", Combo.of("F", "A").priority(1));
        assertEquals("parry2", new Fighter(4, moves).play("D0 F1 A2"));
    }

    @Test
    void aJabDoesNotSpoilALongerMoveThatStartsWithIt() {
        Fighter fighter =
                new Fighter(4, Fighter.buttons().add("jab", Combo.of("A")).add("throw", Combo.chord(1, "A", "B")));
        assertEquals("jab0 throw1 throw9", fighter.play("A0 B1 AB9"));
    }

    @Test
    void aJumpPressedJustBeforeLandingIsTakenOnce() {
        Fighter fighter = fighter(Combo.of("A"));
        assertFalse(fighter.matcher.consume("hit", 0, 6));
        fighter.buffer.record(10, "A");
        assertFalse(fighter.matcher.consume("hit", 17, 6));
        assertFalse(fighter.matcher.consume("hit", 9, 6));
        assertTrue(fighter.matcher.consume("hit", 16, 6));
        assertFalse(fighter.matcher.consume("hit", 16, 6));
        assertEquals("hit", fighter.matcher.poll());
        assertNull(fighter.matcher.poll());
        assertEquals("hit20", fighter.play("A20"));
        assertTrue(fighter.matcher.consume("hit", 20, 0));
    }

    @Test
    void clearingTheBufferOrOverrunningItForgetsProgress() {
        Fighter fighter = fighter(Combo.of("A", "B").tolerant());
        fighter.play("A50");
        fighter.buffer.clear();
        assertEquals("hit2", fighter.play("B0 A1 XXXB2"));
        assertEquals("hit5", fighter.play("A3 XXXXB4 XXXAB5"));
        fighter.buffer.clear();
        assertFalse(fighter.matcher.consume("hit", 5, 6));
    }

    @Test
    void aBufferLoadedWithoutItsMatcherIsAnError() {
        Fighter fighter = fighter(Combo.of("A", "B"));
        Fighter earlier = fighter(Combo.of("A", "B"));
        fighter.play("A0");
        new LoadableState(new StateBuffer().save(fighter.matcher).toByteArray()).load(earlier.matcher);
        String message =
                assertThrows(IllegalStateException.class, earlier.matcher::poll).getMessage();
        assertTrue(message.contains("Save and load the two together"), message);
    }

    @Test
    void theProgressOfOtherCombosOrADamagedOneIsRefused() {
        Fighter fighter = fighter(Combo.of("A", "B"));
        fighter.play("A0");
        byte[] before = fighter.bytes();
        assertThrows(
                IllegalStateException.class,
                () -> fighter.load(fighter(Combo.of("A")).bytes()));
        for (long[] head : new long[][] {{-1, 1, 0}, {0, 0, 0}, {0, 1, -1}, {0, 1, 1}}) {
            String message = assertThrows(IllegalStateException.class, () -> fighter.load(headOf(head)))
                    .getMessage();
            assertTrue(message.contains("combo progress is damaged"), message);
        }
        assertArrayEquals(before, fighter.bytes());
    }

    private static byte[] headOf(long[] head) {
        return new StateBuffer()
                .save(new Restorable() {
                    @Override
                    public void save(StateWriter out) {
                        out.writeLong("read", head[0]);
                        out.writeLong("readAtClear", 0);
                        out.writeLong("presses", head[1]);
                        out.writeInt("unpolled", (int) head[2]);
                    }

                    @Override
                    public void load(StateReader in) {
                        throw new UnsupportedOperationException();
                    }
                })
                .toByteArray();
    }

    @Test
    void badArgumentsSayWhatIsWrong() {
        Combo<String> combo = Combo.of("A");
        assertRefused("at least one input", Combo::of);
        assertRefused("window must be 0 ticks or more, not -1", () -> combo.within(-1));
        assertRefused("gap must be", () -> combo.maxGap(-1));
        assertRefused("charge must be", () -> Combo.charge(-1, "A"));
        assertRefused("tolerance must be", () -> Combo.chord(-1, "A", "B"));
        assertRefused("two or more", () -> Combo.chord(1, "A"));
        assertRefused("all different", () -> Combo.chord(1, "A", "A"));
        assertRefused("button(X, release)", () -> fighter(Combo.charge(5, "X")));
        assertRefused("window must be", () -> fighter(combo).matcher.consume("hit", 0, -1));
        assertRefused("no combo has the move kick", () -> fighter(combo).matcher.consume("kick", 0, 1));
        for (String pair : List.of("XX", "Ax", "ax", "XA")) {
            assertRefused("cannot declare", () -> Fighter.buttons().button(pair.substring(0, 1), pair.substring(1)));
        }
        assertThrows(NullPointerException.class, () -> Combo.of("A", null));
        assertThrows(NullPointerException.class, () -> Combo.chord(1, "A", null));
    }

    private static void assertRefused(String expected, Executable call) {
        String message = assertThrows(IllegalArgumentException.class, call).getMessage();
        assertTrue(message.contains(expected), message);
    }
}
