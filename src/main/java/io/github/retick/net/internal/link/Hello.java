package io.github.retick.net.internal.link;

import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.ByteReader;
import io.github.retick.format.internal.ByteSink;
import io.github.retick.internal.Text;
import io.github.retick.replay.RecordingInfo;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What two peers must agree on. The protocol's version comes first, so that later versions can tell each other so.
 *
 * @param key for the seals of packets to the sender
 * @param echo the last key that the sender has heard, which shows that this answers a live link; or 0
 * @param session the same on all links of one session, or of one attempt to return
 * @param late whether the sender starts from a state that it is sent
 * @param from who the sender takes itself for; only checked, never believed
 * @param to who it takes the receiver for
 * @param players how many there are, or 0 from a spectator
 * @param window how many ticks the sender may predict
 * @param terms in the order of {@link #TERMS}
 */
public record Hello(
        int protocol,
        int key,
        int echo,
        int session,
        boolean late,
        int from,
        int to,
        int players,
        int window,
        List<String> terms) {
    /** Stands for a spectator, in place of a player's number. */
    public static final int SPECTATOR = -1;

    /** Stands for a spectator's host, whose number the spectator need not know. */
    static final int ANY_PLAYER = -2;

    private static final int PROTOCOL = 4;
    private static final int MAX_TERM = 80;
    private static final String START = "starting state";
    private static final List<String> TERMS = Arrays.asList(
            "game",
            "rules version",
            "seed",
            "tick rate",
            START,
            "set of commands",
            "leave command",
            "rejoin command",
            "checksum interval");

    /**
     * Words what the peers must agree on.
     *
     * @param start the checksum of the starting state, or null in a game without one
     * @param commands the fingerprint of the set of commands
     * @param leave the digest of the leave command, or null if there is none; and so for {@code rejoin}
     */
    public static List<String> terms(
            RecordingInfo info,
            @Nullable Integer start,
            int commands,
            @Nullable Integer leave,
            @Nullable Integer rejoin,
            int checksumInterval) {
        return Arrays.asList(
                shortened(info.game()),
                shortened(info.rulesVersion()),
                String.valueOf(info.seed()),
                info.tickRate().toString(),
                digest(start),
                hex(commands),
                digest(leave),
                digest(rejoin),
                String.valueOf(checksumInterval));
    }

    /** What a session says on every link. */
    public static Hello of(boolean late, int from, int players, int window, List<String> terms) {
        return new Hello(PROTOCOL, 0, 0, 0, late, from, 0, players, window, terms);
    }

    /** The same for one link. */
    public Hello to(int player, int linkKey, int sessionKey) {
        return new Hello(protocol, linkKey, 0, sessionKey, late, from, player, players, window, terms);
    }

    public static Hello read(ByteReader in) throws BadInput {
        int protocol = (int) in.unsigned(0, Integer.MAX_VALUE, "the protocol");
        List<String> terms = new ArrayList<>();
        if (protocol != PROTOCOL) {
            return new Hello(protocol, 0, 0, 0, false, 0, 0, 0, 0, terms);
        }
        int key = in.fixed();
        int echo = in.fixed();
        int session = in.fixed();
        boolean late = in.flag();
        int from = (int) in.signed();
        int to = (int) in.signed();
        int players = (int) in.unsigned(0, Limits.MAX_PLAYERS, "the players");
        int window = (int) in.unsigned(0, Limits.MAX_LEAD, "the window");
        while (terms.size() < TERMS.size()) {
            terms.add(in.string());
        }
        in.end();
        return new Hello(protocol, key, echo, session, late, from, to, players, window, terms);
    }

    /** Whether it was sent after the sender had heard {@code own}. One of another protocol cannot show that, and is believed. */
    boolean answers(Hello own) {
        return echo == own.key || protocol != own.protocol;
    }

    public void write(ByteSink out, int heardKey) {
        out.unsigned(protocol)
                .fixed(key)
                .fixed(heardKey)
                .fixed(session)
                .flag(late)
                .signed(from)
                .signed(to)
                .unsigned(players)
                .unsigned(window);
        terms.forEach(out::string);
    }

    /** Says how the other side's greeting is at odds with this one, or returns null. */
    @Nullable
    String conflictWith(Hello other) {
        if (other.protocol != protocol) {
            return "has another version of Retick's protocol: " + other.protocol + ", not " + protocol;
        }
        for (int i = 0; i < TERMS.size(); i++) {
            boolean waived = (late || other.late) && TERMS.get(i).equals(START);
            if (!waived && !terms.get(i).equals(other.terms.get(i))) {
                return "has another " + TERMS.get(i) + ": " + Text.quote(other.terms.get(i)) + ", not "
                        + Text.quote(terms.get(i));
            }
        }
        if (!fits(to, other.from)) {
            return "takes itself for " + name(other.from);
        }
        if (!fits(other.to, from)) {
            return "takes this peer for " + name(other.to) + ", not " + name(from);
        }
        boolean counted =
                players == 0 ? other.players > Math.max(1, other.from) : to == SPECTATOR || players == other.players;
        return counted ? null : "counts " + other.players + " players, not " + players;
    }

    public static String name(int player) {
        if (player == ANY_PLAYER) {
            return "the host";
        }
        return player == SPECTATOR ? "a spectator" : "player " + player;
    }

    private static boolean fits(int expected, int actual) {
        return expected == ANY_PLAYER ? actual >= 0 : expected == actual;
    }

    /** So that a greeting always fits a packet. */
    private static String shortened(String text) {
        return text.length() <= MAX_TERM ? text : text.substring(0, MAX_TERM) + hex(text.hashCode());
    }

    private static String digest(@Nullable Integer value) {
        return value == null ? "none" : hex(value);
    }

    private static String hex(int value) {
        return String.format(Locale.ROOT, "%08x", value);
    }
}
