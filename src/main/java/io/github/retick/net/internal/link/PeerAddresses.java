package io.github.retick.net.internal.link;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Who is where, checked as it is told. */
public final class PeerAddresses<A> {
    /** A relay, through which all other players are reached. */
    public record ViaRelay<A>(A address, int players, long key) {}

    private final Map<A, Integer> remote = new LinkedHashMap<>();
    private int local = Hello.SPECTATOR;
    private @Nullable ViaRelay<A> relay;

    public static int within(int value, int min, int max, String what) {
        if (value < min || value > max) {
            throw new IllegalArgumentException(what + " must be from " + min + " to " + max + ", but is " + value);
        }
        return value;
    }

    public static int checkCount(int players) {
        return within(players, 2, Limits.MAX_PLAYERS, "the number of players");
    }

    public @Nullable ViaRelay<A> relay() {
        return relay;
    }

    public void setRelay(A address, int players, long key) {
        if (relay != null) {
            throw new IllegalArgumentException("the relay is already " + relay.address);
        }
        relay = new ViaRelay<>(Objects.requireNonNull(address, "address"), checkCount(players), key);
    }

    public int local() {
        return local;
    }

    Map<A, Integer> remote() {
        return new LinkedHashMap<>(remote);
    }

    public void setLocal(int player) {
        if (local != Hello.SPECTATOR) {
            throw new IllegalArgumentException("the local player is already " + local);
        }
        local = free(player);
    }

    public void addPlayer(int player, A address) {
        add(address, free(player));
    }

    public void addSpectator(A address) {
        add(address, Hello.SPECTATOR);
    }

    public void setHost(A address) {
        add(address, Hello.ANY_PLAYER);
    }

    /** Checks the whole. Returns 0 for a spectator. */
    public int countPlayers() {
        if (relay != null) {
            if (local == Hello.SPECTATOR || remote.values().stream().anyMatch(player -> player != Hello.SPECTATOR)) {
                throw new IllegalArgumentException("with a relay, name a localPlayer, and no remotePlayer or host");
            }
            if (remote.containsKey(relay.address)) {
                throw new IllegalArgumentException("the address " + relay.address + " is given twice");
            }
            within(local, 0, relay.players - 1, "the local player");
            return relay.players;
        }
        if (remote.containsValue(Hello.ANY_PLAYER)) {
            if (remote.size() > 1 || local != Hello.SPECTATOR) {
                throw new IllegalArgumentException("a spectator names one host, and no players or spectators");
            }
            return 0;
        }
        int count =
                1 + (int) remote.values().stream().filter(player -> player >= 0).count();
        if (local == Hello.SPECTATOR || count < 2) {
            throw new IllegalArgumentException("a match needs a localPlayer and at least one remotePlayer, or a relay");
        }
        for (int player = 0; player < count; player++) {
            if (player != local && !remote.containsValue(player)) {
                throw new IllegalArgumentException("player " + player + " is missing; players are numbered from 0");
            }
        }
        return count;
    }

    private int free(int player) {
        if (within(player, 0, Limits.MAX_PLAYERS - 1, "a player") == local || remote.containsValue(player)) {
            throw new IllegalArgumentException("player " + player + " is given twice");
        }
        return player;
    }

    private void add(A address, int player) {
        if (remote.putIfAbsent(Objects.requireNonNull(address, "address"), player) != null) {
            throw new IllegalArgumentException("the address " + address + " is given twice");
        }
    }
}
