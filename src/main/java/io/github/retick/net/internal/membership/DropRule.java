package io.github.retick.net.internal.membership;

import io.github.retick.net.internal.link.Hearing;
import io.github.retick.net.internal.link.Limits;
import io.github.retick.net.internal.link.PlayerSets;

/**
 * Decides, from what the members say of each other, who is to be dropped. It is the rule that the manual states.
 *
 * <p>Peers may see different things. So those who would stay take turns: the first acts after a pause, in which a link that has just
 * come back can show it, and the others follow what it announces before their own turn comes.
 */
public final class DropRule {
    private static final long PAUSE = 1_000_000_000;
    private static final long TURN = 500_000_000;

    private final int local;

    /** For each member, those whom it has lost; as it has been since {@link #since}. */
    private final int[] complaints = new int[Limits.MAX_PLAYERS];

    private long since;

    public DropRule(int local) {
        this.local = local;
    }

    /**
     * Returns the members who stay, which is all of them while it is too early to say.
     *
     * @param said by player; all well for one who is not heard here
     */
    public int decide(int members, Hearing[] said, long now) {
        int agreed = givenUpByAll(members, said);
        if (agreed != 0) {
            return members & ~agreed;
        }
        int complained = 0;
        boolean undecided = false;
        for (int player = 0; player < complaints.length; player++) {
            Hearing hearing = PlayerSets.has(members, player) ? said[player] : Hearing.ALL_WELL;
            int lost = hearing.lost() & members & ~(1 << player);
            since = lost == complaints[player] ? since : now;
            complaints[player] = lost;
            complained |= lost;
            undecided |= hearing.undecided();
        }
        if (complained == 0 || undecided) {
            since = now;
            return members;
        }
        int best = bestGroup(members, members);
        int turn = PlayerSets.size(best & ((1 << local) - 1));
        if (!PlayerSets.has(best, local)) {
            // What those who are not heard here have lost is not known, so that group may not exist. If it does, it
            // acts first.
            int own = bestGroup(members, 1 << local);
            turn = PlayerSets.size(best) + 2 + (PlayerSets.size(own) > 1 ? 2 + local : 0);
            best = PlayerSets.size(own) > 1 ? own : best;
        }
        return now - since >= PAUSE + turn * TURN ? best : members;
    }

    /** The most members for whom no other member waits. One who is not heard may be waiting. */
    private int givenUpByAll(int members, Hearing[] said) {
        int agreed = said[local].givenUp() & members;
        for (int before = 0; agreed != before; ) {
            before = agreed;
            for (int player = 0; player < said.length; player++) {
                if (PlayerSets.has(members & ~agreed, player)) {
                    agreed &= PlayerSets.has(said[local].unheard(), player) ? 0 : said[player].givenUp();
                }
            }
        }
        return agreed;
    }

    /** The largest in which all hear each other; then the one with the fewest complaints; then the one with the lowest numbers. */
    private int bestGroup(int members, int oneOf) {
        int best = 0;
        long bestScore = -1;
        for (int group = members; group != 0; group = (group - 1) & members) {
            int inside = 0;
            int count = 0;
            for (int player = 0; player < complaints.length; player++) {
                inside |= PlayerSets.has(group, player) ? complaints[player] & group : 0;
                count += PlayerSets.has(group, player) ? PlayerSets.size(complaints[player]) : 0;
            }
            long score = (PlayerSets.size(group) * 100L - count) << Limits.MAX_PLAYERS
                    | Integer.reverse(group) >>> (Integer.SIZE - Limits.MAX_PLAYERS);
            if (inside == 0 && (group & oneOf) != 0 && score > bestScore) {
                best = group;
                bestScore = score;
            }
        }
        return best;
    }
}
