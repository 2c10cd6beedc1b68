package io.github.retick.input;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.command.ICommand;
import io.github.retick.replay.Recorder;
import io.github.retick.replay.RecordingInfo;
import io.github.retick.sim.Simulation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class BindingsTest {
    private final Bindings.Builder<Character, String> builder = Bindings.<Character, String>builder()
            .press("jump", "jump", 'j')
            .release("run", "stop", 'r')
            .hold("run", "run", 'r', 'R')
            .press("run", "go")
            .hold("aim", "aim", 'a');
    private final Bindings<Character, String> keys = builder.build();

    private String tick() {
        List<String> commands = new ArrayList<>();
        keys.poll(commands::add);
        return String.join(" ", commands);
    }

    private void tap(char key) {
        keys.keyDown(key);
        keys.keyUp(key);
    }

    @Test
    void aTapInAFrameWithNoTickReachesOnlyTheFirstOfThree() {
        tap('j');
        assertEquals(List.of("jump", "", ""), List.of(tick(), tick(), tick()));
    }

    @Test
    void aHeldKeyPressesOnceThoughTheSystemRepeatsIt() {
        keys.keyDown('r');
        assertTrue(keys.isDown("run"));
        assertEquals("go run", tick());
        keys.keyDown('r');
        assertEquals("run", tick());
        keys.keyUp('r');
        keys.keyUp('r');
        assertFalse(keys.isDown("run"));
        assertEquals(List.of("stop", ""), List.of(tick(), tick()));
    }

    @Test
    void tapsWithinATickKeepTheirOrderAndHoldOnce() {
        keys.keyDown('a');
        tap('r');
        tap('j');
        tap('x');
        tap('r');
        assertEquals("go run stop jump go stop aim", tick());
    }

    @Test
    void anActionIsDownWhileEitherOfItsKeysIs() {
        keys.keyDown('r');
        keys.keyDown('R');
        keys.keyUp('r');
        assertEquals("go run", tick());
        keys.keyUp('R');
        assertEquals("stop", tick());
    }

    @Test
    void losingFocusLetsGoOfEveryKeyAndLosesNoPress() {
        keys.keyDown('r');
        tick();
        keys.keyDown('j');
        keys.releaseAll();
        assertEquals(List.of("jump stop", ""), List.of(tick(), tick()));
        keys.keyDown('r');
        assertEquals("go run", tick());
    }

    @Test
    void aClashIsReportedAndChangesNothing() {
        assertEquals(Optional.of("run"), keys.rebind("jump", 'R'));
        assertEquals(
                "the key a is bound to both \"jump\" and \"aim\". Take it from one of them.",
                assertThrows(IllegalArgumentException.class, () -> keys.setKeyMap(Map.of("jump", List.of('a'))))
                        .getMessage());
        assertEquals("{jump=[j], run=[r, R], aim=[a]}", keys.keyMap().toString());
        assertEquals(Optional.of("aim"), keys.actionOf('a'));
        assertEquals(Optional.empty(), keys.rebind("run", 'R'));
        assertEquals(Optional.empty(), keys.actionOf('r'));
    }

    @Test
    void twoActionsSwapKeysAndGoBackToTheirDefaults() {
        Bindings<Character, String> otherPlayer = builder.build();
        keys.setKeyMap(Map.of("aim", List.of('j'), "jump", List.of('a')));
        tap('a');
        assertEquals("jump", tick());
        keys.resetToDefaults();
        assertEquals(otherPlayer.keyMap(), keys.keyMap());
        tap('a');
        assertEquals("aim", tick());
    }

    @Test
    void aKeyReboundWhileDownReleasesItsOldActionAndDoesNotFireTheNew() {
        keys.keyDown('r');
        keys.keyDown('a');
        keys.keyDown('x');
        tick();
        keys.rebind("run", 'x');
        keys.rebind("jump", 'r');
        keys.keyDown('x');
        keys.keyDown('r');
        assertEquals("stop aim", tick());
        keys.releaseAll();
        tap('x');
        tap('r');
        assertEquals("go run stop jump", tick());
    }

    @Test
    void aSinkThatThrowsLosesNoOtherPress() {
        tap('j');
        keys.keyDown('r');
        assertThrows(IllegalStateException.class, () -> keys.poll(command -> tick()));
        assertEquals("go run", tick());
    }

    @Test
    void aPressMadeByTheSinkWaitsForTheNextTick() {
        tap('j');
        keys.poll(command -> {
            assertEquals("jump", command);
            keys.keyDown('r');
        });
        assertEquals("go run", tick());
    }

    @Test
    void badArgumentsChangeNothing() {
        assertEquals(
                "unknown action \"fly\"; declared: jump, run, aim",
                assertThrows(IllegalArgumentException.class, () -> keys.rebind("fly", 'j'))
                        .getMessage());
        assertThrows(IllegalArgumentException.class, () -> keys.setKeyMap(Map.of("fly", List.of())));
        assertThrows(NullPointerException.class, () -> keys.setKeyMap(Map.of("aim", Arrays.asList('q', null))));
        assertThrows(
                UnsupportedOperationException.class,
                () -> keys.keyMap().get("aim").clear());
        assertThrows(IllegalArgumentException.class, () -> builder.press("jump", "again", 'q'));
        assertThrows(IllegalArgumentException.class, () -> builder.press(" ", "blank"));
        assertThrows(NullPointerException.class, () -> builder.press("fly", "fly", 'f', null));
        assertEquals(keys.keyMap(), builder.build().keyMap());
        assertThrows(IllegalArgumentException.class, builder.press("fly", "fly", 'j')::build);
    }

    @Test
    void aPlayerAndAnAiIssueTheSameCommand() {
        ICommand<int[]> forward = position -> position[0]++;
        int[] player = {0};
        int[] ai = {0};
        Bindings<Integer, ICommand<int[]>> pad = Bindings.<Integer, ICommand<int[]>>builder()
                .hold("forward", forward, 38)
                .build();
        Recorder<int[]> recorder = Recorder.start(Simulation.of(player), RecordingInfo.of("walk", "1", 60, 0));
        pad.keyDown(38);
        for (int tick = 0; tick < 3; tick++) {
            pad.poll(recorder::execute);
            recorder.step();
            forward.tryExecute(ai);
        }
        assertEquals(List.of(3, 3), List.of(player[0], ai[0]));
        assertEquals(3, recorder.stop().commandCount());
    }
}
