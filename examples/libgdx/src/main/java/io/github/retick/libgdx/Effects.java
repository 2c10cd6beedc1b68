package io.github.retick.libgdx;

import java.io.IOException;
import java.util.function.BooleanSupplier;

/** Changes to the outside. Each happens once, in live play, and its result or exception is recorded. */
final class Effects {
    /** Such a change. */
    interface Action {
        void run() throws IOException;
    }

    /** The names of its methods are those of the file. */
    interface Performer {
        void perform(Action action) throws IOException;

        boolean attempt(BooleanSupplier action);
    }

    private static final Performer RECORDED = Outside.CALLS.recorded("effects", Performer.class, new Performer() {
        @Override
        public void perform(Action action) throws IOException {
            if (!watching()) {
                action.run();
            }
        }

        @Override
        public boolean attempt(BooleanSupplier action) {
            return !watching() && action.getAsBoolean();
        }

        /** A replay comes here from a thread of the game, or when the game is disposed. */
        private boolean watching() {
            return Outside.isWatching();
        }
    });

    private Effects() {}

    static void perform(Action action) throws IOException {
        RECORDED.perform(action);
    }

    static boolean ask(BooleanSupplier action) {
        return RECORDED.attempt(action);
    }
}
