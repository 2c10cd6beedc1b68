package io.github.retick.input;

import io.github.retick.input.HeldKeys.Push;
import io.github.retick.input.Latch.Action;
import io.github.retick.input.Latch.Commands;
import io.github.retick.internal.Text;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.DoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Turns one player's key events into each tick's commands. The game names its actions and gives each a command for its
 * press, its hold or its release; the player chooses the keys. An action may have several keys, and is down while any
 * is. A <em>shortcut</em> is a list of modifiers and then a key, and a plain key is a shortcut with no modifier. Each has at
 * most one action. Each half of an analogue axis is a key like any other.
 *
 * <p>Report events as they come with {@link #keyDown} and {@link #keyUp}, and call {@link #poll} once a tick. Bindings
 * live outside the simulation, and are no part of its state. A method that is given an unknown action throws {@link
 * IllegalArgumentException}.
 *
 * <p>Use them on one thread at a time.
 *
 * @param <K> the type of key, compared by {@code equals}: an engine's codes, an enum, strings
 * @param <C> the type of command, or any other immutable value
 */
public final class Bindings<K, C> {
    /** What happens while two opposite actions are both held. */
    public enum Opposites {
        /** The one that was pressed later is down. */
        LAST_WINS,
        /** Neither is. */
        NEUTRAL
    }

    /** How much further an axis must move to press a key than to keep it down. A sensor's noise is less. */
    private static final double PRESS_MARGIN = 0.05;

    /** The sine of 22.5 degrees, which splits a stick's circle into eight equal directions. */
    private static final double DIAGONAL_FROM = 0.3827;

    private final Map<String, Action<C>> actions = new LinkedHashMap<>();
    private final Latch<C> latch;
    private final HeldKeys<K, C> held;
    private final KeyTable<K, C> defaults;
    private final Map<String, Opposites> defaultRules;
    private final double defaultDeadZone;
    private KeyTable<K, C> table;
    private double deadZone;

    private Bindings(Builder<K, C> builder) {
        builder.commands.forEach((name, commands) -> actions.put(name, new Action<>(name, commands)));
        builder.opposites.forEach((name, other) -> require(name).opposite = require(other));
        latch = new Latch<>(new ArrayList<>(actions.values()));
        held = new HeldKeys<>(latch);
        defaults = new KeyTable<>(builder.shortcuts, this::require);
        table = defaults;
        defaultRules = new LinkedHashMap<>(builder.rules);
        defaultRules.forEach(this::setOpposites);
        defaultDeadZone = builder.deadZone;
        deadZone = defaultDeadZone;
    }

    /** Starts bindings that have no actions yet. */
    public static <K, C> Builder<K, C> builder() {
        return new Builder<>();
    }

    /** Reports that a key went down. Repeats of a key that is already down are ignored. */
    public void keyDown(K key) {
        held.report(key, 1, Push.PRESSES, table);
    }

    /** Reports that a key came up. It is ignored if the key was not down. */
    public void keyUp(K key) {
        held.report(key, 0, Push.RELEASES, table);
    }

    /**
     * Reports where an analogue axis stands, from -1 to 1. Beyond the {@linkplain #setDeadZone dead zone}, one of its
     * two keys has a strength that rises from 0 to 1. That key goes down 0.05 beyond the dead zone, and comes up only
     * inside it, so noise does not press it again. For a trigger, give any unused key as the negative one.
     *
     * @throws IllegalArgumentException if the value is NaN, or the keys are equal
     */
    public void axis(K negative, K positive, double value) {
        double clamped = checkAxis(negative, positive, value);
        move(negative, positive, clamped, Math.abs(clamped));
    }

    /**
     * Reports the two axes of a stick, as {@link #axis} does each, but with one round dead zone. The strengths keep the
     * stick's angle, and make a vector no longer than 1. For presses, holds and releases the stick has eight equal
     * directions, so one that is pushed a little off to the right does not also press up.
     *
     * @throws IllegalArgumentException if a value is NaN, or two of the keys are equal; nothing is then changed
     */
    public void stick(K negativeX, K positiveX, double x, K negativeY, K positiveY, double y) {
        double clampedX = checkAxis(negativeX, positiveX, x);
        double clampedY = checkAxis(negativeY, positiveY, y);
        checkDifferent(negativeX, negativeY);
        checkDifferent(negativeX, positiveY);
        checkDifferent(positiveX, negativeY);
        checkDifferent(positiveX, positiveY);
        double tilt = Math.sqrt(clampedX * clampedX + clampedY * clampedY);
        move(negativeX, positiveX, clampedX, tilt);
        move(negativeY, positiveY, clampedY, tilt);
    }

    /** Lets go of every key. Call it when the window loses focus, because their releases will never be reported. */
    public void releaseAll() {
        held.releaseAll();
    }

    /**
     * Gives one tick's commands to a sink, such as {@code recorder::execute}: the presses and releases since the last
     * poll, in the order that they happened, and then the hold of each action that is down, in the order declared. A
     * tap between two polls gives its press, one hold and its release. This allocates nothing.
     *
     * <p>If the sink throws, the presses and releases that it has not been given wait for the next poll.
     */
    public void poll(Consumer<? super C> sink) {
        latch.poll(Objects.requireNonNull(sink, "sink"));
    }

    /** Says whether the action is down now, polled or not. Its opposite may prevent that. */
    public boolean isDown(String action) {
        return require(action).isDown();
    }

    /**
     * Returns all that each action is bound to, in the order declared, as an immutable map that later changes do not
     * touch. Each shortcut is its modifiers and then its key, so a plain key is a list of one.
     */
    public Map<String, List<List<K>>> shortcutMap() {
        return table.shortcuts;
    }

    /** Returns the plain keys of {@link #shortcutMap}, as an immutable copy. */
    public Map<String, List<K>> keyMap() {
        Map<String, List<K>> keys = new LinkedHashMap<>();
        table.shortcuts.forEach((action, own) -> {
            List<K> plain = new ArrayList<>();
            own.stream().filter(shortcut -> shortcut.size() == 1).forEach(plain::addAll);
            keys.put(action, Collections.unmodifiableList(plain));
        });
        return Collections.unmodifiableMap(keys);
    }

    /** Returns the action that a key is bound to. */
    public Optional<String> actionOf(K key) {
        return table.owner(Collections.singletonList(key));
    }

    /**
     * Binds an action to {@code key} and nothing else, unless another action has that key.
     *
     * @return that other action, in which case nothing changed; or empty
     */
    public Optional<String> rebind(String action, K key) {
        return bindOnly(action, Collections.singletonList(key));
    }

    /** Does the same with a shortcut: its modifiers, and then the key. */
    @SafeVarargs
    @SuppressWarnings("varargs") // The array is only read.
    public final Optional<String> rebindShortcut(String action, K... keys) {
        return bindOnly(action, KeyTable.checked(Arrays.asList(keys)));
    }

    /**
     * Replaces all that the named actions are bound to, at once, so that two can swap. The others keep theirs. A key
     * that is down when it changes action releases the old one, and does nothing more until it is pressed again.
     *
     * @throws IllegalArgumentException if a shortcut would be bound twice; nothing is then changed
     */
    public void setShortcutMap(Map<String, ? extends List<? extends List<? extends K>>> changes) {
        Map<String, List<? extends List<? extends K>>> all = new LinkedHashMap<>(table.shortcuts);
        all.putAll(changes);
        table = new KeyTable<>(all, this::require);
        held.keepTo(table);
    }

    /** Does the same for plain keys. The actions keep their shortcuts that have modifiers. */
    public void setKeyMap(Map<String, ? extends List<? extends K>> changes) {
        Map<String, List<List<K>>> shortcuts = new LinkedHashMap<>();
        changes.forEach((action, keys) -> {
            List<List<K>> own = new ArrayList<>(table.shortcuts.getOrDefault(action, Collections.emptyList()));
            own.removeIf(shortcut -> shortcut.size() == 1);
            for (int i = 0; i < keys.size(); i++) {
                own.add(i, Collections.singletonList(keys.get(i)));
            }
            shortcuts.put(action, own);
        });
        setShortcutMap(shortcuts);
    }

    /** Returns how far an axis can move and still be at rest. */
    public double deadZone() {
        return deadZone;
    }

    /** Returns the dead zone that the builder gave. */
    public double defaultDeadZone() {
        return defaultDeadZone;
    }

    /** Sets the dead zone, from 0 to below 1, for the next reports of every axis. */
    public void setDeadZone(double size) {
        deadZone = checkDeadZone(size);
    }

    /** Returns the rule of each pair of opposites, under the name of its first action. */
    public Map<String, Opposites> opposites() {
        Map<String, Opposites> rules = new LinkedHashMap<>(defaultRules);
        rules.replaceAll((name, declared) -> require(name).rule);
        return Collections.unmodifiableMap(rules);
    }

    /** Changes the rule of the pair that an action is in. */
    public void setOpposites(String action, Opposites rule) {
        Action<C> own = require(action);
        if (own.opposite == null) {
            throw new IllegalArgumentException("the action " + Text.quote(action) + " has no opposite");
        }
        own.rule = Objects.requireNonNull(rule, "rule");
        own.opposite.rule = rule;
        latch.resolve(own);
    }

    /** Brings back all that the builder declared: keys, shortcuts, the dead zone and the rules for opposites. */
    public void resetToDefaults() {
        setShortcutMap(defaults.shortcuts);
        defaultRules.forEach(this::setOpposites);
        deadZone = defaultDeadZone;
    }

    private Optional<String> bindOnly(String action, List<K> stroke) {
        require(action);
        Optional<String> clash = table.owner(stroke).filter(owner -> !owner.equals(action));
        if (!clash.isPresent()) {
            setShortcutMap(Collections.singletonMap(action, Collections.singletonList(stroke)));
        }
        return clash;
    }

    /** Moves one axis of a stick that is {@code tilt} from its centre. */
    private void move(K negative, K positive, double value, double tilt) {
        double size = Math.abs(value);
        double strength = tilt > deadZone ? (Math.min(tilt, 1) - deadZone) / (1 - deadZone) * (size / tilt) : 0;

        // How far the stick is inside the region where this key stays down. Even a huge dead zone leaves room to press.
        double margin = Math.min(PRESS_MARGIN, (1 - deadZone) / 2);
        double inside = Math.min(tilt - deadZone, size - DIAGONAL_FROM * tilt + margin / 2);
        Push push = inside > margin ? Push.PRESSES : inside > 0 ? Push.KEEPS : Push.RELEASES;
        held.report(value < 0 ? positive : negative, 0, Push.RELEASES, table);
        held.report(value < 0 ? negative : positive, strength, push, table);
    }

    /** Returns the value, clamped. */
    private static double checkAxis(Object negative, Object positive, double value) {
        checkDifferent(negative, positive);
        if (Double.isNaN(value)) {
            throw new IllegalArgumentException("the value of the axis " + Text.show(positive) + " is NaN");
        }
        return Math.max(-1, Math.min(1, value));
    }

    private static void checkDifferent(Object one, Object other) {
        if (Objects.requireNonNull(one, "key").equals(Objects.requireNonNull(other, "key"))) {
            throw new IllegalArgumentException(
                    "each half of an axis needs a key of its own, but two are " + Text.show(one));
        }
    }

    private static double checkDeadZone(double size) {
        if (!(size >= 0 && size < 1)) {
            throw new IllegalArgumentException("a dead zone must be from 0 to below 1, not " + size);
        }
        return size;
    }

    private Action<C> require(String name) {
        Action<C> action = actions.get(Objects.requireNonNull(name, "action"));
        if (action == null) {
            throw new IllegalArgumentException(
                    "unknown action " + Text.quote(name) + "; declared: " + Text.list(actions.keySet()));
        }
        return action;
    }

    /**
     * Declares actions. Name an action again to give it another kind of command; the keys given are added to its
     * defaults. A bad argument throws at once, and changes nothing. For one thread.
     *
     * @param <K> the type of key
     * @param <C> the type of command
     */
    @SuppressWarnings("varargs") // The arrays are only read.
    public static final class Builder<K, C> {
        private final Map<String, Commands<C>> commands = new LinkedHashMap<>();
        private final Map<String, List<List<K>>> shortcuts = new LinkedHashMap<>();
        private final Map<String, String> opposites = new LinkedHashMap<>();
        private final Map<String, Opposites> rules = new LinkedHashMap<>();
        private double deadZone = 0.2;

        private Builder() {}

        /** Issues the command once, when the action goes down. */
        @SafeVarargs
        public final Builder<K, C> press(String action, C command, K... keys) {
            Commands<C> old = commandsOf(action);
            C press = only(old.press(), command, action, "press");
            return declare(action, new Commands<>(press, old.hold(), old.analog(), old.release()), Arrays.asList(keys));
        }

        /** Issues the command on every tick that the action is down, starting with that of its press. */
        @SafeVarargs
        public final Builder<K, C> hold(String action, C command, K... keys) {
            Objects.requireNonNull(command, "command");
            return declareHold(action, strength -> command, false, Arrays.asList(keys));
        }

        /**
         * A hold whose command is made from the strength, above 0 and at most 1, of the action's strongest key. A digital
         * key has 1. It is also issued for an axis that has left its dead zone, but not by enough to go down.
         */
        @SafeVarargs
        public final Builder<K, C> analog(String action, DoubleFunction<? extends C> command, K... keys) {
            return declareHold(action, command, true, Arrays.asList(keys));
        }

        /** Issues the command once, when the action comes up. */
        @SafeVarargs
        public final Builder<K, C> release(String action, C command, K... keys) {
            Commands<C> old = commandsOf(action);
            C release = only(old.release(), command, action, "release");
            return declare(action, new Commands<>(old.press(), old.hold(), old.analog(), release), Arrays.asList(keys));
        }

        /**
         * Gives an action that has been declared a shortcut: its modifiers, and then the key. It goes down when the key is pressed
         * while they are held, and up when any of them is let go. Of a key's shortcuts, the one with the most modifiers wins.
         *
         * <p>For both Ctrl keys, declare two shortcuts.
         */
        @SafeVarargs
        public final Builder<K, C> shortcut(String action, K... keys) {
            Objects.requireNonNull(shortcuts.get(declared(action))).add(KeyTable.checked(Arrays.asList(keys)));
            return this;
        }

        /** Says that two actions that have been declared, such as left and right, are never down together. */
        public Builder<K, C> opposites(String one, String other, Opposites rule) {
            if (declared(one).equals(declared(other)) || opposites.containsKey(one) || opposites.containsKey(other)) {
                throw new IllegalArgumentException("cannot pair " + Text.quote(one) + " with " + Text.quote(other)
                        + ": an action has one opposite, which is another");
            }
            rules.put(one, Objects.requireNonNull(rule, "rule"));
            opposites.put(one, other);
            opposites.put(other, one);
            return this;
        }

        /** Sets how far an axis can move and still be at rest: from 0 to below 1, and 0.2 by default. */
        public Builder<K, C> deadZone(double size) {
            deadZone = checkDeadZone(size);
            return this;
        }

        /**
         * Makes one player's bindings. Call it again for another's.
         *
         * @throws IllegalArgumentException if two actions have the same key
         */
        public Bindings<K, C> build() {
            return new Bindings<>(this);
        }

        private Commands<C> commandsOf(String action) {
            if (Objects.requireNonNull(action, "action").trim().isEmpty()) {
                throw new IllegalArgumentException("an action needs a name, by which files know it");
            }
            return commands.getOrDefault(action, new Commands<>(null, null, false, null));
        }

        private String declared(String action) {
            if (!commands.containsKey(action)) {
                throw new IllegalArgumentException(
                        "unknown action " + Text.quote(action) + ". Give it a command first.");
            }
            return action;
        }

        private static <V> V only(@Nullable V old, V command, String action, String kind) {
            if (old != null) {
                throw new IllegalArgumentException("the action " + Text.quote(action) + " already has a " + kind
                        + " command. Give all its keys in one call, and use a Macro for several commands.");
            }
            return Objects.requireNonNull(command, "command");
        }

        private Builder<K, C> declareHold(
                String action, DoubleFunction<? extends C> command, boolean analog, List<K> keys) {
            Commands<C> old = commandsOf(action);
            DoubleFunction<? extends C> hold = only(old.hold(), command, action, "hold");
            return declare(action, new Commands<>(old.press(), hold, analog, old.release()), keys);
        }

        private Builder<K, C> declare(String action, Commands<C> all, List<K> added) {
            List<List<K>> own = new ArrayList<>(shortcuts.getOrDefault(action, Collections.emptyList()));
            for (K key : added) {
                List<K> plain = KeyTable.checked(Collections.singletonList(key));
                if (!own.contains(plain)) {
                    own.add(plain);
                }
            }
            commands.put(action, all);
            shortcuts.put(action, own);
            return this;
        }
    }
}
