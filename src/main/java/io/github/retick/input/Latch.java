package io.github.retick.input;

import java.util.ArrayDeque;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.DoubleFunction;
import org.jspecify.annotations.Nullable;

/** Keeps the presses and releases of actions until a tick takes them. */
final class Latch<C> {
    /** An action's commands. An {@code analog} hold follows a strength even while no key is down. */
    record Commands<C>(
            @Nullable C press,
            @Nullable DoubleFunction<? extends C> hold,
            boolean analog,
            @Nullable C release) {}

    static final class Action<C> {
        final String name;
        private final Commands<C> commands;

        @Nullable
        Action<C> opposite;

        Bindings.Opposites rule = Bindings.Opposites.LAST_WINS;

        /** Of its strongest key; once it is up, what that last was. */
        double strength;

        /** Whether any of its keys has a strength, as an axis does before it goes down. */
        boolean touched;

        private int keysDown;
        private long pressedAt;

        /** Whether it counts as down, which its opposite may prevent. */
        private boolean active;

        /** Whether it became active only because its opposite came up. */
        private boolean uncovered;

        private int unpolledEdges;
        // As far as polls have told. An action's edges alternate, so this also says what its next edge is.
        private boolean held;
        private long pressedInPoll;
        private long heldInPoll;

        Action(String name, Commands<C> commands) {
            this.name = name;
            this.commands = commands;
        }

        boolean isDown() {
            return active;
        }

        private boolean isOnlyTouched() {
            return touched && keysDown == 0 && (opposite == null || opposite.keysDown == 0);
        }

        private boolean wantsToBeActive() {
            return keysDown > 0
                    && (opposite == null
                            || opposite.keysDown == 0
                            || (rule == Bindings.Opposites.LAST_WINS && pressedAt > opposite.pressedAt));
        }
    }

    private final List<Action<C>> actions;
    private final ArrayDeque<Action<C>> edges = new ArrayDeque<>();
    private long polls;
    private long presses;
    private boolean polling;

    Latch(List<Action<C>> actions) {
        this.actions = actions;
    }

    void down(Action<C> action) {
        if (action.keysDown++ == 0) {
            action.pressedAt = ++presses;
            resolve(action);
        }
    }

    void up(Action<C> action) {
        if (--action.keysDown == 0) {
            resolve(action);
        }
    }

    /** Brings an action and its opposite in line with their keys: first the one that ends, then the one that begins. */
    void resolve(Action<C> action) {
        Action<C> other = action.opposite;
        if (other != null && other.active && !other.wantsToBeActive()) {
            flip(other, true);
        }
        if (action.active != action.wantsToBeActive()) {
            flip(action, action.uncovered);
            action.uncovered = false;
        }
        if (other != null && !other.active && other.wantsToBeActive()) {
            flip(other, false);
            other.uncovered = true;
        }
    }

    /** Two opposites that go down or come up together must not leave a tap of one, so such an edge takes back the one before. */
    private void flip(Action<C> action, boolean takesBack) {
        if (takesBack && action.active && action.unpolledEdges > 0 && !polling) {
            edges.removeLastOccurrence(action);
            action.unpolledEdges--;
        } else {
            edges.add(action);
            action.unpolledEdges++;
        }
        action.active = !action.active;
        action.uncovered &= action.active;
    }

    void poll(Consumer<? super C> sink) {
        if (polling) {
            throw new IllegalStateException("cannot poll bindings from inside their own sink. Poll once a tick.");
        }
        polling = true;
        polls++;
        try {
            for (int left = edges.size(); left > 0; left--) {
                sendEdge(sink);
            }
            for (int i = 0; i < actions.size(); i++) {
                Action<C> action = actions.get(i);
                if (action.held || (action.commands.analog && action.isOnlyTouched())) {
                    sendHold(action, sink);
                }
            }
        } finally {
            polling = false;
        }
    }

    private void sendEdge(Consumer<? super C> sink) {
        Action<C> action = edges.element();
        if (!action.held) {
            action.pressedInPoll = polls;
        } else if (action.pressedInPoll == polls && (action.opposite == null || !action.opposite.active)) {
            // A tap shorter than a tick still holds for one, unless its opposite has taken over.
            sendHold(action, sink);
        }
        edges.remove();
        action.unpolledEdges--;
        action.held = !action.held;
        send(action.held ? action.commands.press : action.commands.release, sink);
    }

    private void sendHold(Action<C> action, Consumer<? super C> sink) {
        if (action.heldInPoll != polls) {
            action.heldInPoll = polls;
            send(action.commands.hold == null ? null : action.commands.hold.apply(action.strength), sink);
        }
    }

    private void send(@Nullable C command, Consumer<? super C> sink) {
        if (command != null) {
            sink.accept(command);
        }
    }
}
