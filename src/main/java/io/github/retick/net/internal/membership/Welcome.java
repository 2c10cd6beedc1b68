package io.github.retick.net.internal.membership;

import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.ByteReader;
import io.github.retick.format.internal.ByteSink;
import io.github.retick.net.internal.link.Limits;
import io.github.retick.net.internal.rollback.Inputs;
import io.github.retick.net.internal.rollback.Term;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * What every member tells a player who returns, once it has settled the tick that admits them. The player takes part only if all
 * say the same, for then each has counted them in before dropping anybody who is present.
 *
 * @param tick from which the members' own frames follow
 * @param terms the number of each player's present term
 * @param from the tick at which each of those starts, or {@link Term#GONE}
 */
public record Welcome(long tick, List<Integer> terms, List<Long> from) {

    public static Welcome of(Inputs<?> inputs) {
        Welcome welcome = new Welcome(inputs.complete(), new ArrayList<>(), new ArrayList<>());
        for (int player = 0; player < inputs.players(); player++) {
            welcome.terms.add(inputs.term(player).number);
            welcome.from.add(inputs.isGone(player, welcome.tick - 1) ? Term.GONE : inputs.term(player).from);
        }
        return welcome;
    }

    public static Welcome read(ByteReader in, int players) throws BadInput {
        Welcome welcome = new Welcome(
                in.unsigned(1, Limits.MAX_TICK, "the tick of a return"), new ArrayList<>(), new ArrayList<>());
        for (int player = 0; player < players; player++) {
            welcome.terms.add((int) in.unsigned(0, Integer.MAX_VALUE / 2, "a term"));
            welcome.from.add(in.unsigned(0, welcome.tick + Limits.MAX_LEAD + 1, "the start of a term") + Term.GONE);
        }
        return welcome;
    }

    public ByteSink write(ByteSink out) {
        out.unsigned(tick);
        for (int player = 0; player < terms.size(); player++) {
            out.unsigned(terms.get(player)).unsigned(from.get(player) - Term.GONE);
        }
        return out;
    }

    /** That of a match's start. */
    public static Welcome atStart(int players) {
        return new Welcome(0, Collections.nCopies(players, 0), Collections.nCopies(players, 0L));
    }

    public int members() {
        int members = 0;
        for (int player = 0; player < from.size(); player++) {
            members |= from.get(player) == Term.GONE ? 0 : 1 << player;
        }
        return members;
    }
}
