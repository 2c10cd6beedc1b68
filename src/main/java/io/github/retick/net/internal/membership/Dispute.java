package io.github.retick.net.internal.membership;

import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.ByteReader;
import io.github.retick.format.internal.ByteSink;
import io.github.retick.internal.Text;
import io.github.retick.internal.Warnings;
import io.github.retick.net.PeerSession;
import io.github.retick.net.internal.link.Hello;
import io.github.retick.net.internal.link.Limits;
import io.github.retick.net.internal.link.Link;
import io.github.retick.net.internal.link.Message;
import io.github.retick.net.internal.rollback.RollbackLoop;
import io.github.retick.net.internal.rollback.Settings;
import io.github.retick.state.Snapshot;
import io.github.retick.state.internal.report.StateOutline;
import io.github.retick.state.internal.report.StateTrace;
import io.github.retick.state.internal.words.LoadableState;
import io.github.retick.state.internal.words.StateLayout;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.Inflater;
import org.jspecify.annotations.Nullable;

/** One tick at which this peer's state and another's differ. The two send each other those states, and this holds both. */
public final class Dispute {
    private static final int PIECE = 16 * 1024;

    public final long tick;
    public final Link link;

    /** Their checksum, or null if the game has ended there for this peer alone. */
    public final @Nullable Integer theirChecksum;

    /** Null if the game has ended there for the other peer alone. */
    private final @Nullable LoadableState mine;

    private final Settings<?> settings;
    private final long matchedAt;
    private final int mostKept;
    private final ByteArrayOutputStream compressed = new ByteArrayOutputStream();
    private boolean complete;

    /** Sends this peer's state. */
    Dispute(
            Settings<?> settings,
            Link link,
            long tick,
            long matchedAt,
            @Nullable LoadableState mine,
            @Nullable Integer theirChecksum) {
        this.settings = settings;
        this.link = link;
        this.tick = tick;
        this.matchedAt = matchedAt;
        this.mine = mine;
        this.theirChecksum = theirChecksum;
        byte[] bytes = mine == null ? new byte[0] : mine.toByteArray();
        // Of a far larger state than this side's, only enough is kept to show that it is larger.
        mostKept = (int) Math.min(2L * bytes.length + PIECE, Limits.MAX_STATE);
        if (!settings.isSpectator()) {
            send(bytes);
        }
    }

    /** Takes a piece of their state. */
    public void receive(ByteReader in) throws BadInput {
        complete = in.flag();
        byte[] piece = in.rest();
        if (compressed.size() <= mostKept) {
            compressed.write(piece, 0, piece.length);
        }
    }

    boolean awaitsState() {
        return !complete && link.isOpen() && !settings.isSpectator();
    }

    /**
     * Compares the states. To name the field, it loads this peer's, and then puts the world back. Only a peer that is out of the
     * match does so: a game that has desyncs may well be one that a load changes.
     */
    public Finding examine(RollbackLoop<?> loop) {
        String matched = ", which matched at tick " + matchedAt;
        if (mine == null || theirChecksum == null) {
            return new Finding(
                    "the game ends on another tick for " + link + matched,
                    "the game ends on another tick than for " + other());
        }
        LoadableState own = mine;
        byte[] theirs = theirState();
        Finding vague = new Finding(
                "the state differs from that of " + link + matched,
                "the state differs from that of " + other() + matched);
        if (theirs.length == 0) {
            return vague;
        }
        return loop.lend(world -> {
            own.load(world);
            StateTrace.Difference found = StateTrace.firstDifference(world, theirs);
            String advice = StateOutline.orderAdvice(
                    new StateOutline(StateTrace.of(world, StateLayout.TODAY).parts()).unordered());
            if (found == null) {
                return vague;
            }
            String values = found.field() + " is " + found.traced();
            String rest = matched + (advice.isEmpty() ? "" : "." + advice);
            return new Finding(
                    values + " here, and " + found.other() + " for " + link + rest,
                    values + ", but " + found.other() + " for " + other() + rest);
        });
    }

    /**
     * What differs.
     *
     * @param here in words for this peer
     * @param shared in words for all, with no address
     */
    public record Finding(String here, String shared) {}

    /** Loads each state to give its values their names, and then puts the world back. Leaves out one that is missing or does not load. */
    public Map<Integer, Snapshot> snapshots(RollbackLoop<?> loop) {
        Map<Integer, Snapshot> states = new TreeMap<>();
        LoadableState own = mine;
        if (own == null || own.end() == 0) {
            return states;
        }
        byte[] theirs = theirState();
        return loop.lend(world -> {
            own.load(world);
            states.put(settings.local(), Snapshot.of(world));
            try {
                if (theirs.length > 0) {
                    new LoadableState(theirs)
                            .under(settings.info().rulesVersion())
                            .load(world);
                    states.put(link.player, Snapshot.of(world));
                }
            } catch (RuntimeException unfit) {
                Warnings.log(
                        PeerSession.class,
                        "The state of " + link + " at tick " + tick + " cannot be loaded: " + Text.show(unfit));
            }
            return states;
        });
    }

    private String other() {
        return Hello.name(link.player);
    }

    private void send(byte[] state) {
        Deflater deflater = new Deflater(Deflater.BEST_SPEED);
        deflater.setInput(state);
        deflater.finish();
        byte[] piece = new byte[PIECE];
        while (!deflater.finished()) {
            int length = deflater.deflate(piece);
            link.send(
                    Message.Kind.STATE, new ByteSink().flag(deflater.finished()).raw(piece, 0, length));
        }
        deflater.end();
    }

    /** Empty if it has not come whole. */
    private byte[] theirState() {
        Inflater inflater = new Inflater();
        try {
            byte[] state = new byte[complete ? mostKept : 0];
            inflater.setInput(compressed.toByteArray());
            return Arrays.copyOf(state, inflater.inflate(state));
        } catch (DataFormatException damaged) {
            return new byte[0];
        } finally {
            inflater.end();
        }
    }
}
