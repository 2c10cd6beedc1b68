package io.github.retick.net.internal.membership;

import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.ByteReader;
import io.github.retick.format.internal.ByteSink;
import io.github.retick.net.internal.link.Limits;
import io.github.retick.net.internal.link.Link;
import io.github.retick.net.internal.link.Message;
import io.github.retick.net.internal.link.PlayerSets;
import io.github.retick.net.internal.rollback.InputFrame;
import io.github.retick.net.internal.rollback.Inputs;
import io.github.retick.net.internal.rollback.Term;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A member's part: it sends its frames to the other members, and acts on their messages. */
public final class FrameExchange<T> {
    /** The ticks that the averages of a link's timing need, once both sides send frames. */
    private static final int SETTLING = 48;

    public final Membership<T> membership;
    public final LinkWatch watch;

    private final MatchParts<T> match;
    private final Inputs<T> inputs;
    private final Inputs.Doorman doorman;
    private final int local;
    private final ByteSink body = new ByteSink();

    /** {@code doorman} hears of a player who is admitted, before they are counted in. */
    public FrameExchange(MatchParts<T> match, Welcome start, Inputs.Doorman doorman) {
        this.doorman = doorman;
        this.match = match;
        inputs = match.inputs;
        local = match.settings.local();
        watch = new LinkWatch(match.settings);
        membership = new Membership<>(local, inputs, match.audit, start);
        for (Link link : match.router.links()) {
            if (link.player >= 0 && PlayerSets.has(start.members(), link.player)) {
                membership.add(link);
            } else {
                link.stopCalling();
            }
        }
    }

    /** The tick of the local player's next frame. */
    public long nextTick() {
        return inputs.term(local).end();
    }

    /** Sends that frame. */
    public void publish(InputFrame<T> frame) {
        inputs.term(local).add(frame);
        frame.writeTo(body.clear());
        membership.links().forEach(link -> link.send(Message.Kind.FRAME, body));
        inputs.settle(this::onAdmitted);
    }

    /** How many ticks this peer is ahead of another's frames. */
    public long advantage(Link link) {
        return link.player < 0 || !membership.links().contains(link)
                ? 0
                : match.loop.tick() - inputs.term(link.player).end();
    }

    /** The most ticks by which this peer runs ahead of another. */
    public double lead() {
        double lead = 0;
        for (Link link : membership.links()) {
            long from = Math.max(inputs.term(local).from, inputs.term(link.player).from);
            if (link.isOpen() && (from == 0 || match.loop.tick() > from + SETTLING)) {
                lead = Math.max(lead, link.stream.timing.lead());
            }
        }
        return lead;
    }

    /** Acts on the messages that have come, and on silence. Returns why this peer is out of the match, or null. */
    public @Nullable String read(long now) {
        for (Link link : membership.links()) {
            try {
                for (Message message = link.next(); message != null; message = link.next()) {
                    handle(link, message);
                }
            } catch (IOException violation) {
                link.punish(violation);
            }
        }
        if (match.audit.firstDispute() != null) {
            match.audit.dropOutvoted(membership.members(), now);
        }
        membership.agree();
        String out = watch.check(membership.links(), membership.members(), now);
        if (out == null) {
            membership.agree();
            inputs.settle(this::onAdmitted);
        }
        return out;
    }

    private void onAdmitted(InputFrame.Admission admission) {
        doorman.onAdmitted(admission);
        membership.admit(admission, match.router.link(admission.player()));
    }

    private void handle(Link link, Message message) throws IOException {
        ByteReader in = message.body();
        switch (message.kind()) {
            case FRAME -> {
                Term<T> term = inputs.term(link.player);
                match.audit.checkAnnounced(link, term.end());
                add(term, in);
            }
            case RELAY -> {
                Term<T> term = membership.receiveRelay(link, in);
                if (term != null) {
                    add(term, in);
                }
            }
            case CHECKSUM -> match.audit.receiveChecksum(link, in, nextTick());
            case STATE -> match.audit.receiveState(link, in);
            case DESYNC -> match.notes.read(in);
            case ENDED -> membership.receiveEnded(link, in);
            case BYE -> link.close(0);
            case READY -> {
                // It was on its way when the player was admitted.
            }
            default -> throw message.outOfPlace();
        }
    }

    private void add(Term<T> term, ByteReader in) throws IOException {
        long ahead = term.from == Term.UNKNOWN ? term.count() : term.end() - match.loop.confirmed();
        if (ahead > Limits.MAX_AHEAD + 1) {
            throw new BadInput("it runs too far ahead");
        }
        term.add(match.frames.decode(in.rest()));
    }
}
