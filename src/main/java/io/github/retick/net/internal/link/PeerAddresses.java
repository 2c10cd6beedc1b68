package io.github.retick.net.internal.link;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/** Who is where, checked as it is told. */
public final class PeerAddresses<A> {
    private final Map<A, Integer> remote = new LinkedHashMap<>();
    private int local = Hello.SPECTATOR;

    public static int within(int value, int min, int max, String what) {
        if (value < min || value > max) {
            throw new IllegalArgumentException(what + " must be from " + min + " to " + max + ", but is " + value);
        }
        return value;
    }

    public int local() {
        return local;
    }

    public Map<A, Integer> remote() {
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
        if (remote.containsValue(Hello.ANY_PLAYER)) {
            if (remote.size() > 1 || local != Hello.SPECTATOR) {
                throw new IllegalArgumentException("a spectator names one host, and no players or spectators");
            }
            return 0;
        }
        int count =
                1 + (int) remote.values().stream().filter(player -> player >= 0).count();
        if (local == Hello.SPECTATOR || count < 2) {
            throw new IllegalArgumentException("a match needs a localPlayer and at least one remotePlayer");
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
