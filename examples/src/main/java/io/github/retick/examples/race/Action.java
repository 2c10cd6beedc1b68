package io.github.retick.examples.race;

import io.github.retick.command.ICommand;
import io.github.retick.input.Bindings;
import java.awt.event.KeyEvent;
import java.util.function.Consumer;

/** What a key or a button does. These commands act on the session; only those in {@link Controls} are recorded. */
enum Action implements ICommand<RaceSession> {
    LEFT("Left", KeyEvent.VK_LEFT, true, session -> session.steer(-100)),
    RIGHT("Right", KeyEvent.VK_RIGHT, true, session -> session.steer(100)),
    TURBO("Turbo", KeyEvent.VK_UP, true, RaceSession::turbo),
    REWIND("Rewind", KeyEvent.VK_Z, true, RaceSession::rewind),
    RECORD("Record", KeyEvent.VK_R, false, RaceSession::record),
    STOP("Stop", KeyEvent.VK_S, false, RaceSession::stop),
    PLAY("Play/pause", KeyEvent.VK_SPACE, false, RaceSession::playOrPause),
    FAST("2x", KeyEvent.VK_F, false, RaceSession::toggleFast),
    REVERSE("Reverse", KeyEvent.VK_B, false, RaceSession::toggleReverse),
    TAKE_OVER("Take over", KeyEvent.VK_T, false, RaceSession::takeOver),
    TRACK("Next track", KeyEvent.VK_N, false, RaceSession::nextCircuit);

    final String title;
    private final int defaultKey;
    private final boolean held;

    private final Consumer<RaceSession> effect;

    Action(String title, int defaultKey, boolean held, Consumer<RaceSession> effect) {
        this.title = title;
        this.defaultKey = defaultKey;
        this.held = held;
        this.effect = effect;
    }

    static Bindings<Integer, Action> bindings() {
        Bindings.Builder<Integer, Action> keys = Bindings.builder();
        for (Action action : values()) {
            if (action.held) {
                keys.hold(action.title, action, action.defaultKey);
            } else {
                keys.press(action.title, action, action.defaultKey);
            }
        }
        return keys.build();
    }

    @Override
    public void execute(RaceSession session) {
        effect.accept(session);
    }
}
