package io.github.retick.net.internal.membership;

import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.ByteReader;
import io.github.retick.format.internal.ByteSink;
import io.github.retick.net.internal.link.Hello;
import io.github.retick.net.internal.link.Link;
import io.github.retick.net.internal.link.Message;
import io.github.retick.net.internal.link.PlayerSets;
import io.github.retick.net.internal.rollback.InputFrame;
import io.github.retick.net.internal.rollback.Inputs;
import io.github.retick.net.internal.rollback.Term;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Agrees with the other members on the tick at which a player is gone, and counts in those who return.
 *
 * <p>Peers may hold different numbers of a lost player's frames, and may have confirmed them. So whoever drops a player stops
 * listening to them, relays what it holds, and announces all the terms that it has ended. The others do likewise. Once all who remain
 * have announced the same, all hold the same frames, and the player is gone after the last. If another is lost meanwhile, the round
 * starts again.
 */
public final class Membership<T> {
    /** How many terms of a player a peer that lags can be told of in advance. */
    private static final int MAX_TERMS_AHEAD = 16;

    private final int local;
    private final Inputs<T> inputs;
    private final DesyncDetector audit;
    private final ByteSink body = new ByteSink();

    /** To the other members. It is replaced and never changed, so it can be walked while members go. */
    private List<Link> links = Collections.emptyList();

    /** For each member, this one too: how many terms of each player it has ended. */
    private final int[][] ended;

    private boolean agreeing;

    Membership(int local, Inputs<T> inputs, DesyncDetector audit, Welcome start) {
        this.local = local;
        this.inputs = inputs;
        this.audit = audit;
        ended = new int[inputs.players()][inputs.players()];
        for (int player = 0; player < inputs.players(); player++) {
            Term<T> term = inputs.seat(start.terms().get(player), start.from().get(player));
            ended[local][player] = term.number + (term.closed ? 1 : 0);
        }
    }

    public List<Link> links() {
        return links;
    }

    public int members() {
        int members = 1 << local;
        for (Link link : links) {
            members |= 1 << link.player;
        }
        return members;
    }

    /** Counts in a member, with whom frames and checksums are exchanged from the first tick that is not settled. */
    public void add(Link link) {
        links = new ArrayList<>(links);
        links.add(link);
        ended[link.player] = ended[local].clone();
        audit.join(link, inputs.complete());
    }

    /** Welcomes a player who has just been admitted, or drops them again if this peer has no link to them, or is dropping another. */
    void admit(InputFrame.Admission admission, Link link) {
        Welcome welcome = Welcome.of(inputs);
        Hello greeting = link.greeting();
        boolean reachable = link.isOpen() && greeting != null && greeting.session() == admission.session();
        boolean calm = true;
        for (int player = 0; player < inputs.players(); player++) {
            calm &= ended[local][player]
                    == welcome.terms().get(player) + (PlayerSets.has(welcome.members(), player) ? 0 : 1);
        }
        if (reachable && calm) {
            add(link);
            link.send(Message.Kind.WELCOME, welcome.write(body.clear()));
            Term<T> own = inputs.term(local);
            for (long index = own.firstFrom(welcome.tick()); index < own.count(); index++) {
                link.send(Message.Kind.FRAME, own.get(index).writeTo(body.clear()));
            }
            return;
        }
        if (reachable) {
            link.close(0);
        }
        agreeing = true;
        end(admission.player(), inputs.term(admission.player()).number + 1);
    }

    /** Drops the members whose links this side has closed, and ends the round if all agree. */
    void agree() {
        for (Link link : links) {
            if (link.isClosedHere()) {
                end(link.player, inputs.term(link.player).number + 1);
            }
        }
        if (agreeing && links.stream().allMatch(link -> Arrays.equals(ended[link.player], ended[local]))) {
            agreeing = false;
            for (int player = 0; player < inputs.players(); player++) {
                inputs.term(player, ended[local][player] - 1);
                for (Term<T> term : inputs.terms(player)) {
                    term.closed |= term.number < ended[local][player];
                }
            }
        }
    }

    void receiveEnded(Link link, ByteReader in) throws BadInput {
        int[] theirs = new int[inputs.players()];
        for (int player = 0; player < theirs.length; player++) {
            theirs[player] = readTerm(link, player, 0, in);
        }
        boolean news = false;
        for (int player = 0; player < theirs.length; player++) {
            news |= note(player, theirs[player]);
        }
        ended[link.player] = theirs;
        if (news) {
            announce();
        }
    }

    /** Returns the term whose next frame follows, or null if that is known. A relay ends the term, so that none comes first-hand. */
    @Nullable
    Term<T> receiveRelay(Link link, ByteReader in) throws BadInput {
        int player = (int) in.unsigned(0, inputs.players() - 1L, "a player");
        int count = readTerm(link, player, 1, in);
        end(player, count);
        Term<T> term = inputs.term(player, count - 1);
        return term != null
                        && !term.closed
                        && in.unsigned(0, term.count(), "the place of a relayed frame") == term.count()
                ? term
                : null;
    }

    private int readTerm(Link accuser, int player, int least, ByteReader in) throws BadInput {
        int present = inputs.term(player).number;
        int count = (int) in.unsigned(least, (long) present + MAX_TERMS_AHEAD, "a number of terms");
        if (count > present && (player == local || player == accuser.player)) {
            throw new BadInput("it drops this peer or itself, yet goes on talking");
        }
        return count;
    }

    private void end(int player, int count) {
        if (note(player, count)) {
            announce();
        }
    }

    private boolean note(int player, int count) {
        boolean news = count > ended[local][player];
        ended[local][player] = Math.max(ended[local][player], count);
        return news;
    }

    private void announce() {
        agreeing = true;
        List<Link> before = links;
        links = new ArrayList<>(before);
        links.removeIf(link -> ended[local][link.player] > inputs.term(link.player).number);
        before.stream().filter(link -> !links.contains(link)).forEach(link -> link.close(members()));
        for (Link link : links) {
            for (int player = 0; player < inputs.players(); player++) {
                for (Term<T> term : inputs.terms(player)) {
                    if (term.number < ended[local][player]) {
                        relay(player, term, link);
                    }
                }
            }
            body.clear();
            Arrays.stream(ended[local]).forEach(body::unsigned);
            link.send(Message.Kind.ENDED, body);
        }
    }

    private void relay(int player, Term<T> term, Link link) {
        for (long index = term.firstFrom(audit.announcedBy(link)); index < term.count(); index++) {
            link.send(
                    Message.Kind.RELAY,
                    term.get(index)
                            .writeTo(body.clear()
                                    .unsigned(player)
                                    .unsigned(term.number + 1L)
                                    .unsigned(index)));
        }
    }
}
