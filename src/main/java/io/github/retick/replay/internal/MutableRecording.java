package io.github.retick.replay.internal;

import io.github.retick.command.ICommand;
import io.github.retick.replay.Recording;
import io.github.retick.replay.RecordingInfo;
import io.github.retick.state.internal.delta.ChainedState;
import io.github.retick.state.internal.types.StateSchema;
import io.github.retick.state.internal.words.StateBuffer;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A recording that is still being made, by a recorder, a match or the reader of a file. Its parts may be given in any
 * order. A method that finds them at odds throws {@link IllegalArgumentException}, in words fit for a file's error.
 *
 * <p>The starting state is that of the tick {@code origin}. In a clip that lies before {@code start}, and playback runs
 * the ticks between the two, the lead-in, unseen.
 */
public final class MutableRecording<T> {
    private final TickLog<ICommand<? super T>> commands;
    private final TickLog<Integer> checksums;
    private final TickLog<String> markers;
    private final TickLog<ChainedState> seekPoints;
    private AnswerLog answers = new AnswerLog();
    private byte @Nullable [] state;
    private long origin;
    private long start;
    private int players = 1;
    private int stateLayout = 1;
    private StateSchema schema = StateSchema.NONE;
    private @Nullable String stateRules;
    private Recording.@Nullable Desync desync;

    public MutableRecording() {
        this(new TickLog<>(), new TickLog<>(), new TickLog<>(), new TickLog<>());
    }

    private MutableRecording(
            TickLog<ICommand<? super T>> commands,
            TickLog<Integer> checksums,
            TickLog<String> markers,
            TickLog<ChainedState> seekPoints) {
        this.seekPoints = seekPoints;
        this.commands = commands;
        this.checksums = checksums;
        this.markers = markers;
    }

    /** All commands, those of the lead-in too. */
    public TickLog<ICommand<? super T>> commands() {
        return commands;
    }

    /** The checksum of state N, taken before the commands of tick N, is stamped N. */
    public TickLog<Integer> checksums() {
        return checksums;
    }

    public TickLog<String> markers() {
        return markers;
    }

    /** The answers of its {@code ExternalCalls}. Those stamped with the end are of the tail, or of the failure. */
    public AnswerLog answers() {
        return answers;
    }

    /** States after the origin, each at a tick that has a checksum. One may depend on a state that is not among them. */
    public TickLog<ChainedState> seekPoints() {
        return seekPoints;
    }

    /** The saved state at the origin, which nobody may change; null for a game without one. */
    public byte @Nullable [] state() {
        return state;
    }

    public long origin() {
        return origin;
    }

    public long start() {
        return start;
    }

    public int players() {
        return players;
    }

    /** The number of the state layout that its checksums are of: 1 or 2. */
    public int stateLayout() {
        return stateLayout;
    }

    public void setStateLayout(int stateLayout) {
        this.stateLayout = stateLayout;
    }

    /** Of the captures in its states and checksums. While it is played on, each new one starts with the one before. */
    public StateSchema schema() {
        return schema;
    }

    public void setSchema(StateSchema schema) {
        this.schema = schema;
    }

    /** The rules version that its states and checksums are of: that of the info, unless its commands were upgraded. */
    public String stateRules(RecordingInfo info) {
        return stateRules == null ? info.rulesVersion() : stateRules;
    }

    public void setStateRules(String stateRules) {
        this.stateRules = stateRules;
    }

    public Recording.@Nullable Desync desync() {
        return desync;
    }

    /** Replaces any earlier one, since a match learns of a desync before it can explain it. */
    public void setDesync(long tick, String description) {
        desync = new Recording.Desync(tick, description);
    }

    /** Hears that other play follows state {@code tick}, in which a later desync has no part. */
    public void branchAt(long tick) {
        desync = desync != null && desync.tick() > tick ? null : desync;
    }

    public static void checkPlayer(int player) {
        if (player < 0 || player > TickLog.MAX_PLAYER) {
            throw new IllegalArgumentException(
                    "a player must be from 0 to " + TickLog.MAX_PLAYER + ", but is " + player);
        }
    }

    /** Keeps {@code state} itself, not a copy. */
    public void setOrigin(long origin, byte @Nullable [] state) {
        checkTick(origin, 0, "the origin");
        this.origin = origin;
        this.state = state;
        answers.dropBefore(origin);
    }

    public void setStart(long start) {
        checkTick(start, 0, "the start");
        this.start = start;
    }

    /** Counts {@code player}, and all below, among the players. */
    public void addPlayer(int player) {
        checkPlayer(player);
        players = Math.max(players, player + 1);
    }

    public void addCommand(long tick, int player, ICommand<? super T> command) {
        checkTick(tick, commands.lastTick(), "a command");
        addPlayer(player);
        commands.add(tick, player, Objects.requireNonNull(command, "command"));
    }

    public void addChecksum(long tick, int checksum) {
        checkTick(tick, checksums.lastTick(), "a checksum");
        if (tick == checksums.lastTick()) {
            throw new IllegalArgumentException("tick " + tick + " has two checksums");
        }
        checksums.add(tick, 0, checksum);
    }

    public void addMarker(long tick, String name) {
        checkTick(tick, markers.lastTick(), "a marker");
        markers.add(tick, 0, new Recording.Marker(name, tick).name());
    }

    public void addSeekPoint(ChainedState point) {
        checkTick(point.tick(), seekPoints.lastTick(), "a seek point");
        if (point.tick() == seekPoints.lastTick()) {
            throw new IllegalArgumentException("tick " + point.tick() + " has two seek points");
        }
        seekPoints.add(point.tick(), 0, point);
    }

    /**
     * Adds a save as a seek point: as its difference from the last, or from the state at the origin, unless that gains little.
     *
     * @param wordsOf rebuilds an earlier state
     */
    public ChainedState addSeekPoint(
            long tick, StateBuffer saved, ChainedState atOrigin, Function<ChainedState, int[]> wordsOf) {
        ChainedState previous = seekPoints.floor(tick);
        ChainedState base = (previous == null ? atOrigin : previous).nextBase();
        int length = saved.size() / 4;
        ChainedState point = ChainedState.difference(tick, saved.words(), length, base, wordsOf.apply(base));
        point = point == null ? new ChainedState(tick, Arrays.copyOf(saved.words(), length)) : point;
        addSeekPoint(point);
        return point;
    }

    /** Lets go of the seek points up to and with {@code tick}. */
    public void dropSeekPoints(long tick) {
        if (seekPoints.floor(tick) != null) {
            seekPoints.dropBefore(seekPoints.indexOf(tick + 1));
            seekPoints.compact();
        }
    }

    /** Keeps what leads to state {@code tick}, and the commands before the index {@code commandEnd}. */
    public void dropAfter(long tick, long commandEnd) {
        answers.dropFrom(commandEnd > commands.indexOf(tick) ? tick + 1 : tick);
        commands.dropFrom(commandEnd);
        checksums.dropFrom(checksums.indexOf(tick + 1));
        markers.dropFrom(markers.indexOf(tick + 1));
        seekPoints.dropFrom(seekPoints.indexOf(tick + 1));
    }

    /** Keeps what leads to state {@code tick}, and none of that tick's commands. */
    public void rewindTo(long tick) {
        dropAfter(tick, commands.indexOf(tick));
    }

    /** Makes {@code tick}, whose state is given, the origin, and drops what came before. */
    public void dropBefore(long tick, byte[] stateAtTick) {
        setOrigin(tick, stateAtTick);
        commands.dropBefore(commands.indexOf(tick));
        checksums.dropBefore(checksums.indexOf(tick + 1));
        markers.dropBefore(markers.indexOf(tick));
        dropSeekPoints(tick);
    }

    /** Returns an independent recording with the same contents, which it shares. */
    public MutableRecording<T> copy() {
        MutableRecording<T> copy =
                withSame(new MutableRecording<>(commands.copy(), checksums.copy(), markers.copy(), seekPoints.copy()));
        copy.answers = answers.copy();
        return copy;
    }

    /**
     * Returns an independent recording of the ticks from {@code from} to {@code to}, which leads in from {@code origin}.
     *
     * @param tail whether to include the commands stamped {@code to}
     */
    public MutableRecording<T> clip(long origin, byte @Nullable [] state, long from, long to, boolean tail) {
        MutableRecording<T> clip = withSame(new MutableRecording<>(
                commands.between(origin, tail ? to + 1 : to),
                checksums.between(origin + 1, to + 1),
                markers.between(from, to + 1),
                seekPoints.between(origin + 1, to + 1)));
        clip.setOrigin(origin, state);
        clip.start = from;
        clip.answers = answers.between(origin, tail ? to + 1 : to);
        return clip;
    }

    /**
     * Returns the recording of what this holds now.
     *
     * @param finalChecksum of the state after the tail, if known
     */
    public FrozenRecording<T> freeze(RecordingInfo info, long end, @Nullable Integer finalChecksum, boolean complete) {
        checkTick(end, 0, "the end");
        if (origin > start || start > end) {
            throw new IllegalArgumentException("the origin (" + origin + "), the start (" + start + ") and the end ("
                    + end + ") must be in that order");
        }
        if (state == null && origin > 0) {
            throw new IllegalArgumentException(
                    "a recording whose origin is tick " + origin + " needs a starting state");
        }
        checkWithin(commands, origin, end, "a command");
        checkWithin(checksums, origin, end, "a checksum");
        checkWithin(markers, start, end, "a marker");
        checkWithin(seekPoints, origin + 1, end, "a seek point");
        checkWithin(answers.since(origin), origin, end, "an answer");
        return new FrozenRecording<>(Objects.requireNonNull(info, "info"), copy(), end, finalChecksum, complete, null);
    }

    private MutableRecording<T> withSame(MutableRecording<T> other) {
        other.state = state;
        other.origin = origin;
        other.start = start;
        other.players = players;
        other.stateLayout = stateLayout;
        other.schema = schema;
        other.stateRules = stateRules;
        other.desync = desync;
        return other;
    }

    public static void checkTick(long tick, long previous, String what) {
        if (tick < 0 || tick > TickLog.MAX_TICK) {
            throw new IllegalArgumentException(
                    "the tick of " + what + " must be from 0 to " + TickLog.MAX_TICK + ", but is " + tick);
        }
        if (tick < previous) {
            throw new IllegalArgumentException(
                    "ticks are out of order: " + what + " at tick " + tick + " follows one at tick " + previous);
        }
    }

    static void checkWithin(TickLog<?> log, long from, long to, String what) {
        if (log.size() > 0 && (log.tick(log.first()) < from || log.lastTick() > to)) {
            long tick = log.lastTick() > to ? log.lastTick() : log.tick(log.first());
            throw new IllegalArgumentException(
                    what + " at tick " + tick + " lies outside the recording, which runs from " + from + " to " + to);
        }
    }
}
