package io.github.retick.sim.internal;

import org.jspecify.annotations.Nullable;

/** Says where the proxies of one {@code ExternalCalls} send their calls. Whatever runs a command or a step sets that meanwhile. */
public final class CallRouting {
    /** Takes or gives the answers of a tick. */
    public interface Answerer {
        /** Whether calls go through to the real objects. */
        boolean isLive();

        /** Hears what the real object has answered. */
        void put(RecordedMethod method, @Nullable Object @Nullable [] arguments, @Nullable Object answer);

        /** Gives an answer that {@linkplain RecordedMethod#fits fits}. */
        @Nullable
        Object take(RecordedMethod method, @Nullable Object @Nullable [] arguments);
    }

    /**
     * A command or a step that is running.
     *
     * @param answerer null in a match, which has no recorded calls
     */
    public record Run(Thread thread, @Nullable Answerer answerer, boolean shown) {}

    /** Another thread may see any value that it has had, and none of those is its own. */
    private @Nullable Run run;

    private @Nullable String recordedName;
    private boolean irreversible;
    private long unrecordedAnswers;

    /** Starts a run on this thread, and returns what to {@link #resume} after it. */
    public @Nullable Run begin(@Nullable Answerer answerer, boolean shown) {
        Run outer = run;
        run = new Run(Thread.currentThread(), answerer, shown);
        return outer;
    }

    public void resume(@Nullable Run outer) {
        run = outer;
    }

    /** The run on this thread, or null outside a tick. */
    public @Nullable Run current() {
        Run seen = run;
        return seen != null && seen.thread.equals(Thread.currentThread()) ? seen : null;
    }

    public boolean isShown() {
        Run own = current();
        return own == null || own.shown;
    }

    public void onRecordedProxy(String name) {
        recordedName = name;
    }

    /** The name of a recorded proxy, or null if there is none. */
    public @Nullable String recordedName() {
        return recordedName;
    }

    public void onUnrecordedAnswer() {
        unrecordedAnswers++;
    }

    /** How often a recorded proxy has answered outside a tick. */
    public long unrecordedAnswers() {
        return unrecordedAnswers;
    }

    public void markIrreversible() {
        irreversible = true;
    }

    public boolean isMarkedIrreversible() {
        return irreversible;
    }

    public void clearIrreversible() {
        irreversible = false;
    }
}
