package io.github.retick.replay;

import io.github.retick.replay.internal.MutableRecording;
import io.github.retick.replay.internal.TickLog;
import io.github.retick.state.internal.delta.ChainedState;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The states that are in the recording itself, as one world may use them. They come from a file, and may be wrong. */
final class SeekPoints {
    private final MutableRecording<?> contents;
    private final TickLog<ChainedState> log;
    private final WorldState world;
    private final Verifier verifier;
    private final boolean trusted;

    /** From here on they were made by this world, whose checkpoints serve a capture better. */
    private long ownFrom = Long.MAX_VALUE;

    /** This world has played all from the origin to here, and so has checkpoints of that too. */
    private long playedUpTo;

    private boolean unloadable;

    /** Those that are not trusted are only compared with the world, and never loaded. */
    SeekPoints(MutableRecording<?> contents, WorldState world, Verifier verifier, boolean trusted) {
        this.contents = contents;
        this.world = world;
        this.verifier = verifier;
        this.trusted = trusted;
        log = contents.seekPoints();
        playedUpTo = contents.origin();
    }

    void giveUp() {
        unloadable = true;
    }

    boolean isTrusted() {
        return trusted;
    }

    /** Hears that play has reached a tick, as it does at least once in each interval of the checkpoints. */
    void onPlayed(long tick) {
        if (tick > playedUpTo && tick - playedUpTo <= Checkpoints.INTERVAL) {
            playedUpTo = tick;
        }
    }

    /** Hears that all after {@code tick} is being played live. */
    void onLive(long tick) {
        ownFrom = Math.min(ownFrom, tick);
    }

    /** The one to start from on the way to {@code target}, if it is better than starting from {@code otherwise}. */
    @Nullable
    ChainedState before(long target, long otherwise) {
        // A ghost seeks every next tick, and is better played than loaded.
        if (!trusted || unloadable || target - otherwise <= 1) {
            return null;
        }
        ChainedState point = log.floor(world.isCaptured() ? Math.min(target, ownFrom) : target);
        boolean played = point != null && world.isCaptured() && point.tick() < playedUpTo + Checkpoints.INTERVAL;
        return point != null && point.tick() > otherwise && !played ? point : null;
    }

    /** The first at {@code tick} or later. */
    @Nullable
    ChainedState from(long tick) {
        long index = log.indexOf(tick);
        return index == log.end() ? null : log.get(index);
    }

    /** The one of {@code tick}, if it may be loaded and agrees with its checksum. */
    @Nullable
    ChainedState soundAt(long tick) {
        ChainedState point = trusted ? log.at(tick) : null;
        return point != null && agrees(point) ? point : null;
    }

    /** Says whether it agrees with its checksum. If not, that is a desync, and a replay that verifies throws. */
    boolean isSound(ChainedState point) {
        boolean sound = !verifier.isOn() || agrees(point);
        if (!sound) {
            verifier.rejectSeekPoint(point.tick());
        }
        return sound;
    }

    /** Compares the world with the checksum of {@code tick}, which has one, and then with its seek point. */
    void verify(long tick) {
        ChainedState point = verifier.hasMatched(tick) ? null : log.at(tick);
        if (verifier.compare(tick, world.checksum()) && point != null && !world.matches(point)) {
            verifier.rejectSeekPoint(tick);
        }
    }

    /** The seek point of {@code tick}, if the world has strayed from it and may follow it. */
    @Nullable
    ChainedState toFollow(long tick) {
        ChainedState point = trusted && !unloadable ? log.at(tick) : null;
        return point == null || world.matches(point) ? null : point;
    }

    /** Adds the present state of a live game, whose checksum is given. Returns null if it cannot be one. */
    @Nullable
    ChainedState add(long tick, int checksum, ChainedState origin) {
        // An old recording's checksums may be of a layout that loses the order of a set or map.
        if (world.save().checksum() != checksum) {
            return null;
        }
        return contents.addSeekPoint(tick, world.save(), origin, world::wordsOf);
    }

    private boolean agrees(ChainedState point) {
        return Objects.equals(contents.checksums().at(point.tick()), world.checksumOf(point));
    }
}
