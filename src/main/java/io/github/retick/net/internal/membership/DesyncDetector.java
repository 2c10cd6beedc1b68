package io.github.retick.net.internal.membership;

import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.ByteReader;
import io.github.retick.format.internal.ByteSink;
import io.github.retick.net.internal.link.Limits;
import io.github.retick.net.internal.link.Link;
import io.github.retick.net.internal.link.Message;
import io.github.retick.net.internal.rollback.Settings;
import io.github.retick.state.internal.words.LoadableState;
import io.github.retick.state.internal.words.StateBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Compares the checksums of confirmed ticks with each peer's, and says who is wrong. A state is kept until all have matched it.
 *
 * <p>Two players who differ both notice, so no vote need be sent. A peer is outvoted once half of those who were there differ from it,
 * since it cannot then be in a strict majority. It stops, exchanges states with them, and leaves. A peer that is not outvoted plays on,
 * and waits for that.
 */
public final class DesyncDetector {
    private record Checksum(int value, LoadableState state) {}

    /** The comparison with one peer. */
    private static final class Account {
        final Link link;
        final NavigableMap<Long, Integer> waiting = new TreeMap<>();

        /** Earlier ticks are not compared, as the peer was not there. */
        final long since;

        long announced;
        long matched;

        @Nullable
        Dispute dispute;

        /** Since when a majority has been known to differ from it; or -1. */
        long outvotedSince = -1;

        Account(Link link, long since) {
            this.link = link;
            this.since = since;
            announced = since;
            matched = since;
        }

        boolean differsAt(long tick) {
            return dispute != null && dispute.tick == tick;
        }

        boolean agreesAt(long tick) {
            return since < tick && (matched >= tick || (dispute != null && dispute.tick > tick));
        }

        boolean isAwaitedAt(long tick) {
            return since < tick && matched < tick && dispute == null && link.isOpen();
        }
    }

    private final Settings<?> settings;
    private final DesyncNotes notes;
    private final List<Account> accounts = new ArrayList<>();
    private final NavigableMap<Long, Checksum> own = new TreeMap<>();

    /** Those that have not been settled, the earliest first. */
    private final List<Dispute> disputes = new ArrayList<>();

    private final ByteSink body = new ByteSink();
    private long reached;

    DesyncDetector(Settings<?> settings, DesyncNotes notes) {
        this.settings = settings;
        this.notes = notes;
    }

    /** Compares the ticks after {@code tick} with a member, or with a spectator's host. */
    public void join(Link link, long tick) {
        accounts.removeIf(old -> old.link.player == link.player && !disputes.contains(old.dispute));
        accounts.add(new Account(link, tick));
    }

    /** Throws if a peer whose frames have reached a tick has stopped sending checksums, so that they would pile up. */
    public void checkAnnounced(Link link, long tick) throws BadInput {
        if (tick - announcedBy(link) > settings.checksumInterval() + Limits.MAX_AHEAD) {
            throw new BadInput("it sends frames, but no checksums");
        }
    }

    /** The other players who are known to have had this peer's state at a tick, as a set. */
    public int agreeingAt(long tick) {
        int players = 0;
        for (Account account : accounts) {
            players |= account.link.player >= 0 && (account.since >= tick || account.agreesAt(tick))
                    ? 1 << account.link.player
                    : 0;
        }
        return players;
    }

    /** The last tick that this peer has said it confirmed. */
    long announcedBy(Link link) {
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

    public void addOwn(long tick, @Nullable StateBuffer saved) {
        Checksum checksum = new Checksum(saved == null ? 0 : saved.checksum(), new LoadableState());
        if (!settings.isSpectator()) {
            if (saved != null) {
                checksum.state.set(saved);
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

    void receiveState(Link link, ByteReader in) throws BadInput {
        Account account = account(link);
        // If no checksum has differed here, the peer has played past this side's end.
        (account.dispute == null ? dispute(account, reached, null) : account.dispute).receive(in);
    }

    /** The first tick at which this peer is not in a strict majority, or -1. */
    public long outvotedAt() {
        for (int i = 0; i < disputes.size(); i++) {
            long tick = disputes.get(i).tick;
            if (2 * count(account -> account.differsAt(tick)) >= voters(tick)) {
                return tick;
            }
        }
        return -1;
    }

    /** The first dispute that has not been settled, or null. */
    public @Nullable Dispute firstDispute() {
        return disputes.isEmpty() ? null : disputes.get(0);
    }

    /** Whether a checksum or a state of a tick is yet to come. */
    public boolean awaitsAnyAt(long tick) {
        return count(account -> account.isAwaitedAt(tick) && account.announced < tick) > 0
                || disputes.stream().anyMatch(Dispute::awaitsState);
    }

    /** Whether a strict majority agrees on another state than this peer's, and so plays on. */
    public boolean hasMajorityAgainst(long tick) {
        return 2 * sideOf(strongestAt(tick)) > voters(tick);
    }

    /** The dispute of a tick with one of the largest group that differs. */
    public Dispute strongestAt(long tick) {
        return disputes.stream()
                .filter(dispute -> dispute.tick == tick)
                .max(Comparator.comparingLong(this::sideOf).thenComparing(dispute -> -dispute.link.player))
                .orElseThrow(IllegalStateException::new);
    }

    /** Closes the link to a peer that a majority differs from, if it has had its time to leave, and has not. */
    void dropOutvoted(int members, long now) {
        for (int i = 0; i < disputes.size(); i++) {
            Dispute dispute = disputes.get(i);
            Account account = account(dispute.link);
            if (account.outvotedSince < 0 && isWon(dispute.tick)) {
                account.outvotedSince = now;
            }
            if (account.outvotedSince >= 0 && now - account.outvotedSince > settings.timeoutNanos()) {
                dispute.link.close(members & ~(1 << dispute.link.player));
            }
        }
    }

    /**
     * Settles the first desync if a majority has had this peer's state, and returns one of its disputes; or returns null.
     *
     * @param patient whether to wait until all have been heard, and those who differ have gone
     */
    public @Nullable Dispute takeWon(boolean patient) {
        Dispute first = firstDispute();
        if (first == null || !isWon(first.tick)) {
            return null;
        }
        long tick = first.tick;
        if (patient
                && count(account -> account.isAwaitedAt(tick) || (account.differsAt(tick) && account.link.isOpen()))
                        > 0) {
            return null;
        }
        disputes.removeIf(dispute -> dispute.tick == tick);
        return first;
    }

    private boolean isWon(long tick) {
        return 2 * (1 + count(account -> account.agreesAt(tick))) > voters(tick);
    }

    /** This peer, and all who have had their say on a tick or may yet. One who has differed before has none. */
    private long voters(long tick) {
        return 1 + count(account -> account.agreesAt(tick) || account.differsAt(tick) || account.isAwaitedAt(tick));
    }

    private long sideOf(Dispute one) {
        return disputes.stream()
                .filter(other -> other.tick == one.tick && Objects.equals(other.theirChecksum, one.theirChecksum))
                .count();
    }

    private long count(Predicate<Account> which) {
        return accounts.stream().filter(which).count();
    }

    private void compare() {
        long settled = Long.MAX_VALUE;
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
            if (account.dispute == null && account.link.isOpen()) {
                settled = Math.min(settled, account.matched);
            }
        }
        own.headMap(settled, true).clear();
    }

    private void compare(Account account, long tick, int theirs) {
        // With no checksum here for that tick, the two disagree about where the game ends.
        Checksum mine = own.get(tick);
        if (account.dispute == null && mine != null && mine.value == theirs) {
            account.matched = tick;
        } else if (account.dispute == null) {
            dispute(account, tick, theirs);
        }
    }

    private Dispute dispute(Account account, long tick, @Nullable Integer theirs) {
        Checksum mine = own.get(tick);
        Dispute dispute =
                new Dispute(settings, account.link, tick, account.matched, mine == null ? null : mine.state, theirs);
        account.dispute = dispute;
        disputes.add(dispute);
        disputes.sort(Comparator.comparingLong(each -> each.tick));
        notes.add(tick, "");
        return dispute;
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
