package io.github.retick.sim;

import io.github.retick.sim.internal.CallRouting;
import java.util.Objects;

/**
 * A game's calls to the outside: the keyboard, the clock, the disk, the speakers. The game makes them through proxies
 * that come from here, and gives this object as {@link Simulation#calls}. It then replays with no commands.
 *
 * <pre>{@code
 * ExternalCalls calls = new ExternalCalls();
 * LongSupplier clock = calls.recorded("clock", LongSupplier.class, System::nanoTime);
 * Speaker speaker = calls.shownOnly(Speaker.class, realSpeaker);
 * }</pre>
 *
 * <p>A call is <i>in a tick</i> while the library runs a command or the step, on that thread. Any other goes straight
 * through, as does one that the real object makes in turn. To a capture, the proxies and this object are opaque.
 *
 * <p>Make the proxies on the game loop's thread. Any thread may call them.
 */
public final class ExternalCalls {
    private final CallRouting routing = new CallRouting();

    /** Makes one with no proxies. */
    public ExternalCalls() {}

    /**
     * Returns a proxy whose answers are recorded. In a live tick, a call goes through to {@code real}. In a tick that is
     * played back or run again, it gets the recorded answer, and does not go through. So a {@code void} method, such as one
     * that saves a high score, happens once.
     *
     * <p>An answer is a primitive, a box, a string, an enum's constant, null, or an exception with its class, message and
     * causes. A method that returns its own object, for chaining, counts as {@code void}. In a tick, a call that gives
     * anything else, throws an exception with fields of its own, or fills an array, throws {@link IllegalStateException}.
     *
     * <p>A call is known by its method, its place in the tick, and those of its arguments that could be answers. A replay
     * that makes a call with no recorded answer is a desync.
     *
     * <p>An answer is stored only when it differs from that of the same call in the tick before. A command that an
     * {@code Invoker} runs cannot make a recorded call.
     *
     * @param name stands for the object in files and messages, as in {@code clock.getAsLong()}
     * @param passedThrough the names of methods that always go through, and are never recorded
     * @throws IllegalArgumentException if the type is no interface, or has no method of such a name
     */
    public <I> I recorded(String name, Class<I> type, I real, String... passedThrough) {
        I proxy = CallProxy.of(routing, Objects.requireNonNull(name, "name"), type, real, passedThrough);
        routing.onRecordedProxy(name);
        return proxy;
    }

    /**
     * Returns a proxy for sounds and other effects. In a tick that is not shown, as on the way of a seek or a rollback, a call
     * does not go through, and returns zero, false or null. So keep nothing that it returns in the state.
     *
     * @throws IllegalArgumentException if the type is no interface
     */
    public <I> I shownOnly(Class<I> type, I real) {
        return CallProxy.of(routing, null, type, real);
    }

    /** Says whether a call of a {@link #shownOnly} proxy would go through now. A step may ask this to skip its drawing. */
    public boolean isShown() {
        return routing.isShown();
    }

    /**
     * Says that the game has just done what no load can take back, such as disposing of the textures of a screen. No state
     * from before is loaded into this world again. A live rewind past here is refused, and a replay
     * {@linkplain io.github.retick.replay.Replayer#open(io.github.retick.replay.Recording, java.util.function.Supplier) goes back in a new world}.
     *
     * <p>Only play can then bring a world to a later tick. So the recording gets no more seek points, and a clip of it leads in
     * from the start, and holds all the input up to its end.
     *
     * <p>A match refuses it.
     */
    public void markIrreversible() {
        routing.markIrreversible();
    }

    /**
     * Where the calls go.
     *
     * @hidden For what runs ticks. Its type is not exported, and it is not API.
     */
    public CallRouting routing() {
        return routing;
    }
}
