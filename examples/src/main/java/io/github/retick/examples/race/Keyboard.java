package io.github.retick.examples.race;

import io.github.retick.input.Bindings;
import java.awt.event.KeyEvent;
import org.jspecify.annotations.Nullable;

/** Sends keys to the bindings, except for the one that the player presses to rebind an action. */
final class Keyboard {
    final Bindings<Integer, Action> bindings = Action.bindings();
    private @Nullable Action rebinding;
    private @Nullable String clash;

    void startRebinding(Action action) {
        rebinding = action;
        clash = null;
    }

    boolean isRebinding(Action action) {
        return rebinding == action;
    }

    void down(int key) {
        if (rebinding == null) {
            bindings.keyDown(key);
        } else if (key != KeyEvent.VK_UNDEFINED) {
            clash = key == KeyEvent.VK_ESCAPE
                    ? null
                    : bindings.rebind(rebinding.title, key).orElse(null);
            if (clash == null) {
                rebinding = null;
            }
        }
    }

    void up(int key) {
        bindings.keyUp(key);
    }

    String keyOf(Action action) {
        return KeyEvent.getKeyText(bindings.keyMap().get(action.title).get(0));
    }

    String hint() {
        if (clash != null) {
            return "Taken by " + clash;
        }
        return rebinding == null ? "Click a key to rebind it" : "Press a key, or Escape";
    }
}
