package io.github.retick.net.internal.rollback;

import io.github.retick.command.ICommand;
import io.github.retick.replay.internal.TickLog;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What is known of each player's frames, and what is predicted beyond that. A tick is settled once all its frames are final. A
 * follower is sent settled ticks, and has no terms.
 */
public final class Inputs<T> {
    /** Hears that a settled frame has brought a player back, whose new term is the present one. */
    public interface Doorman {
        void onAdmitted(InputFrame.Admission admission);
    }

    private final InputFrameCodec<T> frames;
    private final Predicate<? super ICommand<? super T>> held;

    /** The frames of settled ticks, player after player. */
    private final TickLog<InputFrame<T>> settled = new TickLog<>();

    /** Of each player, in order: past ones that others may yet need, the present one, and any that a relay has told of. */
    private final List<List<Term<T>>> terms = new ArrayList<>();

    private final List<Term<T>> present = new ArrayList<>();
    private int players;
    private long origin;

    Inputs(InputFrameCodec<T> frames, Predicate<? super ICommand<? super T>> held) {
        this.frames = frames;
        this.held = held;
    }

    /** Comes before any frame. */
    public void start(int playerCount, long tick) {
        players = playerCount;
        origin = tick;
    }

    public int players() {
        return players;
    }

    /** Gives the next player a term, of which the frames from the first tick that is not settled are to come. */
    public Term<T> seat(int number, long from) {
        Term<T> term = new Term<>(number);
        term.from = from;
        term.closed = from == Term.GONE;
        term.skipTo(term.closed ? from : complete());
        terms.add(new ArrayList<>(Collections.singletonList(term)));
        present.add(term);
        return term;
    }

    public Term<T> term(int player) {
        return present.get(player);
    }

    public List<Term<T>> terms(int player) {
        return terms.get(player);
    }

    /** Returns null for one that has been forgotten. */
    public @Nullable Term<T> term(int player, int number) {
        List<Term<T>> own = terms.get(player);
        int index = number - own.get(0).number;
        while (index >= own.size()) {
            own.add(new Term<>(own.get(0).number + own.size()));
        }
        return index < 0 ? null : own.get(index);
    }

    /** The first tick that is not settled. */
    public long complete() {
        return players == 0 ? origin : origin + settled.end() / players;
    }

    /** Takes a follower's next frame. */
    public void addFinal(InputFrame<T> frame) {
        settled.add(0, 0, frame);
    }

    /** Settles the ticks whose frames have all come. A player who is admitted by one tick counts from the next. */
    public void settle(Doorman doorman) {
        for (long tick = complete(); isKnown(tick); tick++) {
            InputFrame.Admission admission = null;
            for (Term<T> term : present) {
                InputFrame<T> frame = frameOf(term, tick);
                addFinal(frame);
                if (admission == null && frame.admission != null && isGone(frame.admission.player(), tick)) {
                    admission = frame.admission;
                }
            }
            if (admission != null) {
                Term<T> next = Objects.requireNonNull(term(admission.player(), term(admission.player()).number + 1));
                next.from = tick + 1 + admission.delay();
                present.set(admission.player(), next);
                doorman.onAdmitted(admission);
            }
        }
    }

    /** Whether a player's term is over, and its farewell lies at or before a tick. */
    public boolean isGone(int player, long tick) {
        return player < players && term(player).closed && term(player).end() <= tick;
    }

    /** The player's frame if it is known, and otherwise the held input of their last. */
    public InputFrame<T> best(int player, long tick) {
        return tick < complete() ? settled.get((tick - origin) * players + player) : frameOf(term(player), tick);
    }

    public void dropBefore(long tick) {
        settled.dropBefore(Math.max(settled.first(), (tick - origin) * players));
        for (List<Term<T>> own : terms) {
            while (!present.contains(own.get(0)) && own.get(0).end() <= tick) {
                own.remove(0);
            }
            own.forEach(term -> term.dropBefore(tick));
        }
    }

    private boolean isKnown(long tick) {
        for (Term<T> term : present) {
            if (!term.closed && term.end() <= tick) {
                return false;
            }
        }
        return true;
    }

    private InputFrame<T> frameOf(Term<T> term, long tick) {
        long index = tick - term.from;
        if (index < 0) {
            return frames.empty;
        }
        boolean returns = index == 0 && term.number > 0;
        if (index < term.count()) {
            return returns ? frames.welcomed(term.get(0)) : term.get(index);
        }
        if (term.closed) {
            // One who is lost again before their first frame was never back.
            return index == term.count() && !returns ? frames.farewell : frames.empty;
        }
        if (term.prediction == null) {
            term.prediction = term.last == null ? frames.empty : frames.filter(term.last, held);
        }
        return returns ? frames.welcome : term.prediction;
    }
}
