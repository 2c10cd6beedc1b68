package io.github.retick.replay;

import io.github.retick.internal.Text;
import io.github.retick.sim.TickRate;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a recording is of, and what a game needs to build a world for it. Immutable, and may be shared by any threads.
 */
public final class RecordingInfo {
    private final String game;
    private final String rulesVersion;
    private final TickRate tickRate;
    private final long seed;
    private final Map<String, String> metadata;

    private RecordingInfo(
            String game, String rulesVersion, TickRate tickRate, long seed, Map<String, String> metadata) {
        this.game = named(game, "the game");
        this.rulesVersion = named(rulesVersion, "the rules version");
        this.tickRate = Objects.requireNonNull(tickRate, "tickRate");
        this.seed = seed;
        this.metadata = Collections.unmodifiableMap(metadata);
    }

    /**
     * Describes a recording of a game that has no seed, and one version of its rules so far. The seed is 0, and the version is "1".
     *
     * @throws IllegalArgumentException if the name is blank, or the rate is not positive
     */
    public static RecordingInfo of(String game, int ticksPerSecond) {
        return of(game, "1", ticksPerSecond, 0);
    }

    /**
     * Describes a recording.
     *
     * @param rulesVersion to be changed whenever the same commands would give another result
     * @throws IllegalArgumentException if a name is blank, or the rate is not positive
     */
    public static RecordingInfo of(String game, String rulesVersion, double ticksPerSecond, long seed) {
        return of(game, rulesVersion, TickRate.of(ticksPerSecond), seed);
    }

    /** Describes a recording whose rate is a whole number, which Kotlin does not widen to a double by itself. */
    public static RecordingInfo of(String game, String rulesVersion, int ticksPerSecond, long seed) {
        return of(game, rulesVersion, TickRate.of(ticksPerSecond), seed);
    }

    /** Describes a recording whose rate is given as a fraction. */
    public static RecordingInfo of(String game, String rulesVersion, TickRate tickRate, long seed) {
        return new RecordingInfo(game, rulesVersion, tickRate, seed, Collections.emptyMap());
    }

    /** Returns a copy in which {@code key}, such as the level or a player's name, has {@code value}. */
    public RecordingInfo withMetadata(String key, String value) {
        return withMetadata(Collections.singletonMap(key, value));
    }

    /** Returns a copy that also has all these entries. */
    public RecordingInfo withMetadata(Map<String, String> entries) {
        Map<String, String> copy = new TreeMap<>(metadata);
        entries.forEach(
                (key, value) -> copy.put(Objects.requireNonNull(key, "key"), Objects.requireNonNull(value, "value")));
        return new RecordingInfo(game, rulesVersion, tickRate, seed, copy);
    }

    /** The game's name. */
    public String game() {
        return game;
    }

    /** The version of the game's rules. */
    public String rulesVersion() {
        return rulesVersion;
    }

    /** Ticks a second. */
    public TickRate tickRate() {
        return tickRate;
    }

    /** The seed that the world was built from. */
    public long seed() {
        return seed;
    }

    /** The free entries, sorted by key. The map cannot be changed. */
    public Map<String, String> metadata() {
        return metadata;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RecordingInfo info
                && game.equals(info.game)
                && rulesVersion.equals(info.rulesVersion)
                && tickRate.equals(info.tickRate)
                && seed == info.seed
                && metadata.equals(info.metadata);
    }

    @Override
    public int hashCode() {
        return Objects.hash(game, rulesVersion, tickRate, seed, metadata);
    }

    @Override
    public String toString() {
        return Text.show(game) + " " + Text.show(rulesVersion) + " at " + tickRate + " Hz, seed " + seed
                + (metadata.isEmpty() ? "" : ", {" + Text.list(metadata.entrySet()) + "}");
    }

    private static String named(String name, String what) {
        if (Objects.requireNonNull(name, what).trim().isEmpty()) {
            throw new IllegalArgumentException(what + " must not be blank");
        }
        return name;
    }
}
