package io.github.retick.net.internal.membership;

import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.ByteReader;
import io.github.retick.format.internal.ByteSink;
import io.github.retick.net.internal.link.Limits;
import io.github.retick.net.internal.link.Link;
import io.github.retick.net.internal.link.Message;
import io.github.retick.net.internal.rollback.Settings;
import io.github.retick.state.Restorable;
import io.github.retick.state.internal.report.StateOutline;
import io.github.retick.state.internal.report.StateTrace;
import io.github.retick.state.internal.words.LoadableState;
import io.github.retick.state.internal.words.StateBuffer;
import io.github.retick.state.internal.words.StateLayout;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Compares the checksums of confirmed ticks with each peer's. A state is kept until all have matched it. Two players
 * who differ both notice, and send each other that state, so that each can name the field.
 */
public final class DesyncDetector {
    private static final int PIECE = 1000;

    private record Checksum(int value, LoadableState state) {}

    /** The comparison with one peer. */
    private static final class Account {
        public final Link link;
        public final NavigableMap<Long, Integer> waiting = new TreeMap<>();
        public final ByteArrayOutputStream theirState = new ByteArrayOutputStream();

        /** Earlier ticks are not compared, as the peer was not there. */
        public final long since;

        public long announced;
        public long matched;
        public long differsAt = -1;
        public boolean endsElsewhere;
        public boolean stateComplete;

        public Account(Link link, long since) {
            this.link = link;
            this.since = since;
            announced = since;
            matched = since;
        }
    }

    private final Settings<?> settings;

    private final List<Account> accounts = new ArrayList<>();
    private final NavigableMap<Long, Checksum> own = new TreeMap<>();
    private final ByteSink body = new ByteSink();
    private long reached;
    private int largestState;
    private @Nullable Account desync;

    public DesyncDetector(Settings<?> settings) {
        this.settings = settings;
    }

    /** Compares the ticks after {@code tick} with a member, or with a spectator's host. */
    public void join(Link link, long tick) {
        accounts.removeIf(old -> old.link.player == link.player && old.differsAt < 0);
        accounts.add(new Account(link, tick));
    }

    /** Throws if a peer whose frames have reached a tick has stopped sending checksums, so that they would pile up. */
    public void checkAnnounced(Link link, long tick) throws BadInput {
        if (tick - announcedBy(link) > settings.checksumInterval() + Limits.MAX_AHEAD) {
            throw new BadInput("it sends frames, but no checksums");
        }
    }

    /** How many of those who remain have said that they confirmed a tick. */
    public long countReached(long tick) {
        return accounts.stream()
                .filter(account -> !account.link.isClosedHere() && account.announced >= tick)
                .count();
    }

    /** The tick of the first desync, or -1. */
    public long desyncTick() {
        return desync == null ? -1 : desync.differsAt;
    }

    /** The last tick that this peer has said it confirmed. */
    public long announcedBy(Link link) {
        return account(link).announced;
    }

    /** The last tick that all who remain have said they confirmed. */
    public long announcedByAll() {
        long least = Long.MAX_VALUE;
        for (Account account : accounts) {
            least = Math.min(least, account.link.isOpen() ? account.announced : Long.MAX_VALUE);
        }
        return least;
    }

    public boolean awaitsState() {
        return desync != null && !desync.stateComplete && desync.link.isOpen() && !settings.isSpectator();
    }

    public void addOwn(long tick, @Nullable StateBuffer saved) {
        Checksum checksum = new Checksum(saved == null ? 0 : saved.checksum(), new LoadableState());
        if (!settings.isSpectator()) {
            if (saved != null) {
                checksum.state.set(saved);
                largestState = Math.max(largestState, saved.size());
            }
            body.clear().unsigned(tick).fixed(checksum.value);
            for (Account account : accounts) {
                if (tick > account.since) {
                    account.link.send(Message.Kind.CHECKSUM, body);
                }
            }
        }
        own.put(tick, checksum);
        reach(tick);
    }

    /** Says that every own checksum up to {@code tick} has been added. */
    public void reach(long tick) {
        reached = tick;
        compare();
    }

    /** A peer cannot have confirmed a tick after {@code latest}. */
    public void receiveChecksum(Link link, ByteReader in, long latest) throws BadInput {
        Account account = account(link);
        long next = Math.min(latest, account.announced + settings.checksumInterval());
        account.announced = in.unsigned(account.announced + 1, next, "the tick of a checksum");
        account.waiting.put(account.announced, in.fixed());
        compare();
    }

    /** Of a far larger state than this side's, only enough is kept to show that it is larger. */
    public void receiveState(Link link, ByteReader in) throws BadInput {
        Account account = account(link);
        if (account.differsAt < 0) {
            // No checksum has differed here, so the peer has played past this side's end.
            account.endsElsewhere = true;
            report(account, reached);
        }
        account.stateComplete = in.unsigned() == 0;
        byte[] piece = in.rest();
        if (account.theirState.size() <= 2L * largestState + PIECE) {
            account.theirState.write(piece, 0, piece.length);
        }
    }

    /** Describes the desync. To name the field, it loads the state of that tick, and then puts the world back. */
    public String describe(@Nullable Restorable state) {
        if (desync == null) {
            throw new IllegalStateException("there is no desync");
        }
        String with = " " + desync.link + ", which matched at tick " + desync.matched;
        if (desync.endsElsewhere) {
            return "desync at tick " + desync.differsAt + ": the game ends on another tick for" + with;
        }
        Checksum mine = own.get(desync.differsAt);
        StateTrace.Difference difference = null;
        String advice = "";
        if (state != null && mine != null && desync.stateComplete && desync.theirState.size() > 0) {
            StateBuffer present = new StateBuffer().save(state);
            mine.state.load(state);
            difference = StateTrace.firstDifference(state, desync.theirState.toByteArray());
            advice = StateOutline.orderAdvice(
                    new StateOutline(StateTrace.of(state, StateLayout.TODAY).parts()).unordered());
            new LoadableState().view(present).load(state);
        }
        return "desync at tick " + desync.differsAt + ": "
                + (difference == null
                        ? "the state differs from that of"
                        : difference.field() + " is " + difference.traced() + " here, and " + difference.other()
                                + " for")
                + with + (advice.isEmpty() ? "" : "." + advice);
    }

    private void compare() {
        long settled = desync == null ? Long.MAX_VALUE : desync.differsAt - 1;
        for (Account account : accounts) {
            if (!account.link.isOpen() && !settings.isSpectator()) {
                // A lost player may have confirmed frames of another lost one, which those who remain never got.
                account.waiting.clear();
            }
            while (!account.waiting.isEmpty() && account.waiting.firstKey() <= reached) {
                Map.Entry<Long, Integer> theirs = account.waiting.firstEntry();
                account.waiting.remove(theirs.getKey());
                compare(account, theirs.getKey(), theirs.getValue());
            }
            if (account.differsAt >= 0) {
                settled = Math.min(settled, account.differsAt - 1);
            } else if (account.link.isOpen()) {
                settled = Math.min(settled, account.matched);
            }
        }
        own.headMap(settled, true).clear();
    }

    private void compare(Account account, long tick, int theirs) {
        // With no checksum here for that tick, the two disagree about where the game ends.
        Checksum mine = own.get(tick);
        if (account.differsAt < 0 && mine != null && mine.value == theirs) {
            account.matched = tick;
        } else if (account.differsAt < 0) {
            account.endsElsewhere = mine == null;
            report(account, tick);
        }
    }

    private void report(Account account, long tick) {
        account.differsAt = tick;
        if (desync == null || tick < desync.differsAt) {
            desync = account;
        }
        Checksum mine = own.get(tick);
        if (!settings.isSpectator()) {
            sendState(account.link, mine == null ? new byte[0] : mine.state.toByteArray());
        }
    }

    private void sendState(Link link, byte[] state) {
        for (int from = 0; from == 0 || from < state.length; from += PIECE) {
            int length = Math.min(PIECE, state.length - from);
            link.send(
                    Message.Kind.STATE,
                    body.clear().unsigned(state.length - from - length).raw(state, from, length));
        }
    }

    private Account account(Link link) {
        for (Account account : accounts) {
            if (account.link == link) {
                return account;
            }
        }
        throw new IllegalArgumentException(link + " is not a player");
    }
}
