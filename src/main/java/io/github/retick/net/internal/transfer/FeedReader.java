package io.github.retick.net.internal.transfer;

import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.ByteReader;
import io.github.retick.net.PeerSession;
import io.github.retick.net.PeerSession.Presence;
import io.github.retick.net.internal.link.Limits;
import io.github.retick.net.internal.link.Link;
import io.github.retick.net.internal.link.Message;
import io.github.retick.net.internal.membership.Ending;
import io.github.retick.net.internal.membership.MatchParts;
import io.github.retick.net.internal.rollback.Absences;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Objects;
import java.util.function.LongConsumer;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import org.jspecify.annotations.Nullable;

/** The receiving side of a {@link Follower}: it loads the state, if one comes, and takes the ticks. */
public final class FeedReader<T> {
    public final Link link;

    private final MatchParts<T> match;
    private final LongConsumer onStarted;
    private ByteArrayOutputStream state = new ByteArrayOutputStream();
    private @Nullable Inflater inflater;
    private long tick;
    private int checksum;
    private int size;
    private Absences absences = Absences.NONE;
    private boolean started;

    /** {@code onStarted} is given the tick, once the world is in its state. */
    public FeedReader(MatchParts<T> match, Link link, LongConsumer onStarted) {
        this.onStarted = onStarted;
        this.match = match;
        this.link = link;
    }

    /** Whether the world is in a state of the match. */
    public boolean hasStarted() {
        return started;
    }

    /** How a player stands, as far as the settled ticks and the one link tell. */
    public Presence presence(int player, long now) {
        if (!started) {
            return Presence.CONNECTING;
        }
        if (match.loop.absences().has(player) || player >= match.inputs.players()) {
            return Presence.GONE;
        }
        boolean sender = Objects.requireNonNull(link.greeting()).from() == player;
        return sender && link.silence(now) > Link.QUIET ? Presence.LAGGING : Presence.PLAYING;
    }

    /** A long backlog waits in the link until there is room for it. */
    public boolean isFull() {
        return match.inputs.complete() > match.loop.confirmed() + Limits.MAX_AHEAD;
    }

    /** Takes a message of the feed, and throws for any other. Returns how the session ends if the state is of no use. */
    public @Nullable Ending read(Message message) throws IOException {
        ByteReader in = message.body();
        if (message.kind() == Message.Kind.FEED && (started || (inflater == null && !match.late))) {
            if (!started) {
                begin();
            }
            match.inputs.addFinal(match.frames.readFinal(in));
            return null;
        } else if (message.kind() == Message.Kind.PIECE && inflater != null) {
            return inflate(inflater, in.rest());
        } else if (message.kind() != Message.Kind.SNAPSHOT || started || inflater != null) {
            throw message.outOfPlace();
        }
        tick = in.unsigned(0, Limits.MAX_TICK, "the tick of a state");
        checksum = in.fixed();
        size = (int) in.unsigned(0, Integer.MAX_VALUE, "the size of a state");
        absences = Absences.read(in);
        if (size > Limits.MAX_STATE) {
            return new Ending(
                    PeerSession.Status.REFUSED,
                    "the state of " + link + " has " + size + " bytes, and at most " + Limits.MAX_STATE
                            + " can be sent");
        }
        inflater = new Inflater();
        match.listener.onTransfer(match.settings.local(), 0, size);
        return null;
    }

    public void close() {
        if (inflater != null) {
            inflater.end();
            inflater = null;
        }
    }

    private @Nullable Ending inflate(Inflater source, byte[] piece) throws BadInput {
        source.setInput(piece);
        byte[] part = new byte[1 << 14];
        try {
            for (int length = source.inflate(part); length > 0 && state.size() <= size; length = source.inflate(part)) {
                state.write(part, 0, length);
            }
        } catch (DataFormatException damaged) {
            throw new BadInput("its state is damaged: " + damaged.getMessage(), damaged);
        }
        if (state.size() > size || (source.finished() && state.size() < size)) {
            throw new BadInput("its state is not of the size that it gave");
        }
        match.listener.onTransfer(match.settings.local(), state.size(), size);
        if (!source.finished()) {
            return null;
        }
        close();
        try {
            match.loop.startAt(tick, state.toByteArray(), checksum, absences);
        } catch (RuntimeException unfit) {
            return new Ending(
                    PeerSession.Status.REFUSED,
                    "the state of " + link + " at tick " + tick + " cannot be loaded: " + unfit.getMessage());
        }
        state = new ByteArrayOutputStream();
        begin();
        match.listener.onJump(tick);
        return null;
    }

    private void begin() {
        started = true;
        match.inputs.start(Objects.requireNonNull(link.greeting()).players(), tick);
        onStarted.accept(tick);
    }
}
