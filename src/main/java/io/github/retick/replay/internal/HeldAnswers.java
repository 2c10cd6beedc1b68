package io.github.retick.replay.internal;

import io.github.retick.sim.internal.RecordedMethod;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for the outside where play may take another course than it did, as in a rerecording or a search. A call gets what
 * it was last set to; or else the first answer that it ever had; or else zero.
 */
public final class HeldAnswers {
    private final Map<String, Answers> first;
    private final Map<String, Answers> latest = new HashMap<>();
    private final Map<Answers.Call, Answers> exact = new HashMap<>();

    /** Holds none of these yet. */
    public HeldAnswers(TickLog<Answers> all) {
        first = new HashMap<>();
        all.visit(
                all.first(),
                Long.MAX_VALUE,
                (index, tick, player, answers) -> first.putIfAbsent(answers.call.text(), answers));
    }

    private HeldAnswers(HeldAnswers other) {
        first = other.first;
        latest.putAll(other.latest);
        exact.putAll(other.exact);
    }

    public HeldAnswers copy() {
        return new HeldAnswers(this);
    }

    public void set(Answers answers) {
        if (answers.size() == 0) {
            exact.remove(answers.call);
        } else {
            exact.put(answers.call, answers);
            latest.put(answers.call.text(), answers);
        }
    }

    /** The answer to a call that has been made so many times before in its command or step. */
    @Nullable
    Object get(Answers.Call call, int earlier, RecordedMethod method) {
        Answers answers = exact.get(call);
        if (answers == null && !method.isVoid()) {
            answers = latest.getOrDefault(call.text(), first.get(call.text()));
        }
        if (answers == null || answers.size() == 0 || (method.isVoid() && earlier >= answers.size())) {
            return method.zero();
        }
        Object answer = answers.get(Math.min(earlier, answers.size() - 1));
        return method.fits(answer) ? answer : method.zero();
    }
}
