package io.github.retick.net.internal.membership;

import io.github.retick.net.internal.link.Hearing;
import io.github.retick.net.internal.link.Limits;
import io.github.retick.net.internal.link.Link;
import io.github.retick.net.internal.link.PlayerSets;
import io.github.retick.net.internal.rollback.Settings;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Watches the links between the members, and closes those of the players whom the {@link DropRule} drops. */
public final class LinkWatch {

    /** A player that has this much unacknowledged is not listening. */
    private static final long MAX_BACKLOG = 64 << 20;

    private final Settings<?> settings;
    private final DropRule rule;
    private final Hearing[] said = new Hearing[Limits.MAX_PLAYERS];

    /** Since when a member who is heard well has said that it does not hear this one; or -1. */
    private final long[] blamingSince = new long[Limits.MAX_PLAYERS];

    private int unwanted;

    LinkWatch(Settings<?> settings) {
        this.settings = settings;
        rule = new DropRule(settings.local());
        Arrays.fill(said, Hearing.ALL_WELL);
        Arrays.fill(blamingSince, -1);
    }

    /** What this peer tells the others. */
    public Hearing hearing() {
        return said[settings.local()];
    }

    public void stopWaitingFor(int player) {
        unwanted |= 1 << player;
    }

    /** Returns why this peer is out of the match, or null if it is not. */
    public @Nullable String check(List<Link> links, int members, long now) {
        unwanted &= members;
        for (Link link : links) {
            if (link.isClosedByPeer() && isOutvoted(link, members, now)) {
                return link + " has dropped this peer" + describeFailures(links, now);
            }
        }
        listen(links, members, now);
        int staying = rule.decide(members, said, now);
        if (!PlayerSets.has(staying, settings.local())) {
            return "this peer was dropped" + describeFailures(links, now);
        }
        if (2 * PlayerSets.size(staying) < PlayerSets.size(staying | (members & ~unwanted))) {
            return "this peer has lost " + PlayerSets.name(members & ~staying) + ", who are the majority";
        }
        for (Link link : links) {
            if (!PlayerSets.has(staying, link.player) || link.backlog() > MAX_BACKLOG) {
                link.close(staying & ~(1 << link.player));
            }
        }
        return null;
    }

    /** Says which of this peer's links have failed, and in which direction, as far as it can tell. */
    private String describeFailures(List<Link> links, long now) {
        int unheard = 0;
        int deaf = 0;
        int unwilling = 0;
        for (Link link : links) {
            Hearing last = link.stream.hearing();
            unheard |= link.silence(now) > Math.min(Link.QUIET, settings.timeoutNanos()) ? 1 << link.player : 0;
            deaf |= PlayerSets.has(last.unheard(), settings.local()) ? 1 << link.player : 0;
            unwilling |= PlayerSets.has(last.unwanted(), settings.local()) ? 1 << link.player : 0;
        }
        StringJoiner causes = new StringJoiner(", and ", ": ", "").setEmptyValue("");
        if (unheard != 0) {
            causes.add("nothing came from " + PlayerSets.name(unheard));
        }
        if (deaf != 0) {
            causes.add(PlayerSets.name(deaf) + " did not hear this peer");
        }
        if (unwilling != 0) {
            causes.add(PlayerSets.name(unwilling) + " called drop");
        }
        return causes.toString();
    }

    /** In a tie, one who is told gives way, unless the other side had long been the one that did not hear. */
    private boolean isOutvoted(Link link, int members, long now) {
        int margin = PlayerSets.size(link.group()) - PlayerSets.size(members & ~link.group());
        return link.group() == 0
                || margin > 0
                || (margin == 0 && (blamingSince[link.player] < 0 || now - blamingSince[link.player] < Link.QUIET));
    }

    private void listen(List<Link> links, int members, long now) {
        int quiet = 0;
        int lost = 0;
        int awaited = 0;
        for (Link link : links) {
            int bit = 1 << link.player;
            long silence = link.silence(now);
            boolean unheard =
                    !link.isOpen() || !link.isGreeted() || silence > Math.min(Link.QUIET, settings.timeoutNanos());
            if (!link.isOpen()
                    || silence > (link.isGreeted() ? settings.timeoutNanos() : settings.connectNanos())
                    || (unheard && (unwanted & bit) != 0)) {
                lost |= bit;
            } else if (unheard) {
                quiet |= bit;
            }
            said[link.player] = link.isClosedByPeer()
                    ? new Hearing(0, ~link.group(), 0, false)
                    : unheard ? Hearing.ALL_WELL : link.stream.hearing();
            awaited |= said[link.player].quiet() & members;
            if (link.isOpen()) {
                boolean blames = PlayerSets.has(said[link.player].unheard(), settings.local());
                blamingSince[link.player] =
                        !blames ? -1 : blamingSince[link.player] < 0 ? now : blamingSince[link.player];
            }
        }
        said[settings.local()] = new Hearing(quiet, lost, unwanted, (quiet | awaited) != 0);
    }
}
