package io.github.retick.input;

import java.util.ArrayDeque;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Keeps the presses and releases of actions until a tick takes them. */
final class Latch<C> {
    /** An action's commands. */
    record Commands<C>(
            @Nullable C press, @Nullable C hold, @Nullable C release) {}

    static final class Action<C> {
        final String name;
        private final Commands<C> commands;
        private int keysDown;
        // As far as polls have told. An action's edges alternate, so this also says what its next edge is.
        private boolean held;
        private long pressedInPoll;
        private long heldInPoll;

        Action(String name, Commands<C> commands) {
            this.name = name;
            this.commands = commands;
        }

        boolean isDown() {
            return keysDown > 0;
        }
    }

    private final List<Action<C>> actions;
    private final ArrayDeque<Action<C>> edges = new ArrayDeque<>();
    private long polls;
    private boolean polling;

    Latch(List<Action<C>> actions) {
        this.actions = actions;
    }

    void down(Action<C> action) {
        if (action.keysDown++ == 0) {
            edges.add(action);
        }
    }

    void up(Action<C> action) {
        if (--action.keysDown == 0) {
            edges.add(action);
        }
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
                if (actions.get(i).held) {
                    sendHold(actions.get(i), sink);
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
        } else if (action.pressedInPoll == polls) {
            // A tap shorter than a tick still holds for one.
            sendHold(action, sink);
        }
        edges.remove();
        action.held = !action.held;
        send(action.held ? action.commands.press : action.commands.release, sink);
    }

    private void sendHold(Action<C> action, Consumer<? super C> sink) {
        if (action.heldInPoll != polls) {
            action.heldInPoll = polls;
            send(action.commands.hold, sink);
        }
    }

    private void send(@Nullable C command, Consumer<? super C> sink) {
        if (command != null) {
            sink.accept(command);
        }
    }
}
