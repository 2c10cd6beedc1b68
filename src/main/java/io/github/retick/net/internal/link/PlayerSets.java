package io.github.retick.net.internal.link;

import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.ByteReader;
import java.util.StringJoiner;

/** Sets of players, as the bits of an int. */
public final class PlayerSets {
    private PlayerSets() {}

    public static boolean has(int set, int player) {
        return (set >> player & 1) != 0;
    }

    public static int size(int set) {
        return Integer.bitCount(set);
    }

    public static int read(ByteReader in) throws BadInput {
        return (int) in.unsigned(0, (1L << Limits.MAX_PLAYERS) - 1, "a set of players");
    }

    public static String name(int set) {
        StringJoiner names = new StringJoiner(", ", size(set) == 1 ? "player " : "players ", "");
        for (int player = 0; player < Limits.MAX_PLAYERS; player++) {
            if (has(set, player)) {
                names.add(String.valueOf(player));
            }
        }
        return names.toString();
    }
}
