package io.github.retick.input;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.command.ICommand;
import io.github.retick.input.Bindings.Opposites;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ControllerTest {
    private final Bindings<String, String> keys = Bindings.<String, String>builder()
            .press("left", "L", "a")
            .analog("left", strength -> "l" + Math.round(100 * strength), "x-")
            .release("left", "l^")
            .press("right", "R", "d")
            .analog("right", strength -> "r" + Math.round(100 * strength), "x+")
            .release("right", "r^")
            .opposites("left", "right", Opposites.LAST_WINS)
            .press("zoom", "Zoom", "z")
            .press("undo", "Undo")
            .release("undo", "undo^")
            .shortcut("undo", "ctrl", "z")
            .press("redo", "Redo")
            .shortcut("redo", "ctrl", "shift", "z")
            .build();

    /** Each word is a key that goes down, or with a caret up; a slash is a poll. */
    private String play(String script) {
        List<String> heard = new ArrayList<>();
        for (String word : (script + " /").trim().split(" ", -1)) {
            if (word.equals("/")) {
                keys.poll(heard::add);
                heard.add("/");
            } else if (word.endsWith("^")) {
                keys.keyUp(word.replace("^", ""));
            } else {
                keys.keyDown(word);
            }
        }
        return String.join(" ", heard);
    }

    @ParameterizedTest
    @CsvSource({
        "LAST_WINS, a / d / d^ / a^, L l100 / l^ R r100 / r^ L l100 / l^ /",
        "LAST_WINS, a d / d^ a^, R r100 / r^ /",
        "NEUTRAL, a / d / a^ / d^, L l100 / l^ / R r100 / r^ /",
        "NEUTRAL, a d / a^ d^, / /",
        "NEUTRAL, a a^ d d^, L l100 l^ R r100 r^ /",
        "LAST_WINS, a a^ d, L l^ R r100 /",
        "NEUTRAL, z / z^ ctrl z / ctrl^ / z / z^, Zoom / Undo / undo^ / / /",
        "NEUTRAL, shift ctrl z z^ shift^ z / z^ ctrl^, Redo Undo / undo^ /",
        "NEUTRAL, z ctrl / z^ ctrl^, Zoom / /"
    })
    void oppositesAndShortcuts(Opposites rule, String script, String expected) {
        keys.setOpposites("left", rule);
        assertEquals(expected, play(script));
    }

    @Test
    void anAxisRisesFromItsDeadZoneAndCanBeRebound() {
        keys.axis("x-", "x+", 0.2);
        assertEquals("/", play(""));
        keys.axis("x-", "x+", 0.6);
        assertEquals("R r50 / r100 / r50 /", play("/ d / d^"));
        keys.axis("x-", "x+", -7);
        assertEquals("r^ L l100 /", play(""));
        keys.setKeyMap(Map.of("left", List.of("x+"), "right", List.of("x-")));
        keys.setDeadZone(0);
        keys.axis("x-", "x+", 0.25);
        assertEquals("l^ L l25 /", play(""));
        assertThrows(IllegalArgumentException.class, () -> keys.axis("x-", "x+", Double.NaN));
        assertThrows(IllegalArgumentException.class, () -> keys.setDeadZone(1));
    }

    @Test
    void aShortcutIsReboundUnlessItIsTaken() {
        Map<String, List<List<String>>> declared = keys.shortcutMap();
        assertEquals(Optional.of("redo"), keys.rebindShortcut("zoom", "shift", "ctrl", "z"));
        assertEquals(Optional.empty(), keys.rebindShortcut("zoom", "alt", "z"));
        assertEquals(Optional.empty(), keys.rebind("undo", "z"));
        assertEquals("Undo undo^ Zoom /", play("ctrl z z^ ctrl^ alt z"));
        keys.resetToDefaults();
        assertEquals(declared, keys.shortcutMap());
        assertThrows(IllegalArgumentException.class, () -> keys.rebindShortcut("zoom", "z", "z"));
        assertThrows(IllegalArgumentException.class, () -> keys.setOpposites("zoom", Opposites.NEUTRAL));
        assertThrows(IllegalArgumentException.class, () -> Bindings.builder().shortcut("none", "a", "b"));
    }

    @Test
    void aKeyIsAShortcutWithNoModifier() {
        keys.setShortcutMap(Map.of("undo", List.of(List.of("z"), List.of("alt", "u")), "zoom", List.of()));
        assertEquals(List.of("z"), keys.keyMap().get("undo"));
        assertEquals("Undo undo^ /", play("z z^"));
        assertEquals(Optional.of("undo"), keys.rebindShortcut("zoom", "z"));

        keys.setKeyMap(Map.of("undo", List.of("u", "v")));
        assertEquals(
                List.of(List.of("u"), List.of("v"), List.of("alt", "u")),
                keys.shortcutMap().get("undo"));
    }

    @Property(seed = "1")
    void nothingSticksInWhateverOrderKeysComeAndGo(@ForAll long seed) {
        Random random = new Random(seed);
        List<String> all = new ArrayList<>(List.of("a", "d", "x-", "z", "ctrl", "shift"));
        StringBuilder heard = new StringBuilder();
        for (int i = 0; i < 80; i++) {
            String key = all.get(random.nextInt(all.size()));
            switch (random.nextInt(8)) {
                case 0, 1, 2 -> keys.keyDown(key);
                case 3, 4 -> keys.keyUp(key);
                case 5 -> keys.setOpposites("right", Opposites.values()[random.nextInt(2)]);
                case 6 -> keys.rebindShortcut("undo", random.nextBoolean() ? "ctrl" : "shift", "z");
                default -> heard.append(play("")).append(' ');
            }
            assertFalse(keys.isDown("left") && keys.isDown("right"));
        }
        Collections.shuffle(all, random);
        all.forEach(keys::keyUp);
        List<String> words = List.of((heard + play("")).split(" "));
        assertEquals("/", play(""));
        assertTrue(
                String.join(
                                "",
                                words.stream()
                                        .filter(word -> word.matches("[LR]|[lr]\\^"))
                                        .toList())
                        .matches("(Ll\\^|Rr\\^)*"),
                words.toString());
        assertEquals(Collections.frequency(words, "Undo"), Collections.frequency(words, "undo^"));
    }

    private static Fighter stickFighter(Combo<String> combo) {
        return new Fighter(
                16,
                ComboMatcher.<String, String>builder()
                        .stick("n", "B", "C", "D", "F")
                        .button("P", "p")
                        .add("move", combo));
    }

    @Test
    void movingAStickEndsAChargeUnlessThatPositionChargesToo() {
        Combo<String> back = Combo.charge(45, "B").then("F", "P").maxGap(8).tolerant();
        assertEquals("", stickFighter(back).play("B0 D2 F60 P61"));
        assertEquals("move61", stickFighter(back).play("B0 D55 F60 P61"));
        assertEquals("", stickFighter(back).play("B0 C20 F60 P61"));
        assertEquals(
                "move61",
                stickFighter(Combo.chargeAnyOf(45, "B", "C").then("F", "P")).play("B0 C20 B40 F60 P61"));
    }

    @Test
    void aGuardedSuperDoesNotHideTheFireball() {
        boolean[] meter = {false};
        Fighter fighter = new Fighter(
                16,
                Fighter.buttons()
                        .add("fireball", Combo.of("F", "A"))
                        .add("super", Combo.of("F", "F", "A"), () -> meter[0]));
        assertEquals("fireball2", fighter.play("F0 F1 A2"));
        meter[0] = true;
        assertEquals("super7", fighter.play("F5 F6 A7"));
    }

    @Test
    void oneMotionFiresOnceEvenWithALongerComboOnTheRelease() {
        assertEquals(
                "shot1",
                new Fighter(
                                16,
                                Fighter.buttons()
                                        .add("shot", Combo.of("F", "A"))
                                        .add("shot", Combo.of("F", "A", "a")))
                        .play("F0 A1 a4"));
    }

    @Test
    void aTicksInputsMayComeInAnyOrderWhereThatIsAsked() {
        Combo<String> combo = Combo.of("B", "F").thenChord(1, "A", "X");
        assertEquals("", new Fighter(16, Fighter.buttons().add("m", combo)).play("B0 AF1 X2"));
        assertEquals(
                "m2", new Fighter(16, Fighter.buttons().anyOrderWithinTick().add("m", combo)).play("B0 AF1 X2"));
    }

    @Test
    void playbackFromATickKeepsTheWaitAndSkipsWhatCameBefore() {
        int[] count = {0};
        InputHistoryBuffer<ICommand<Object>> buffer = new InputHistoryBuffer<>(4);
        buffer.record(1, ICommand.of(() -> count[0] += 10));
        buffer.record(7, ICommand.of(() -> count[0]++));
        InputHistoryBuffer.Playback playback = InputHistoryBuffer.playback(buffer, this, 5);
        assertEquals(
                List.of(0, 0, 1, true),
                List.of(playback.step(), playback.step(), playback.step(), playback.isFinished()));
        assertEquals(List.of(2, 12), List.of(InputHistoryBuffer.replay(buffer), count[0]));
    }
}
