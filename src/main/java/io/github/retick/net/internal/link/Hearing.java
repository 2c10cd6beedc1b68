package io.github.retick.net.internal.link;

import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.ByteReader;
import io.github.retick.format.internal.ByteSink;

/**
 * What a member says of the others, as sets of players. Any packet may take it back.
 *
 * @param quiet not heard for a moment, but still waited for
 * @param lost silent beyond its timeout, or no longer connected to it
 * @param unwanted named by {@link PeerSession#drop}
 * @param undecided whether it knows of any member who still waits for another
 */
public record Hearing(int quiet, int lost, int unwanted, boolean undecided) {
    public static final Hearing ALL_WELL = new Hearing(0, 0, 0, false);

    public static Hearing read(ByteReader in) throws BadInput {
        return new Hearing(PlayerSets.read(in), PlayerSets.read(in), PlayerSets.read(in), in.flag());
    }

    public void write(ByteSink out) {
        out.unsigned(quiet).unsigned(lost).unsigned(unwanted).flag(undecided);
    }

    boolean isAllWell() {
        return (quiet | lost | unwanted) == 0 && !undecided;
    }

    public int givenUp() {
        return lost | unwanted;
    }

    public int unheard() {
        return quiet | lost;
    }
}
