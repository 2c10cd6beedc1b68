package io.github.retick.libgdx;

import com.badlogic.gdx.InputMultiplexer;
import com.badlogic.gdx.InputProcessor;
import com.badlogic.gdx.input.GestureDetector;
import com.badlogic.gdx.scenes.scene2d.Stage;
import com.badlogic.gdx.scenes.scene2d.utils.ActorGestureListener;
import com.badlogic.gdx.scenes.scene2d.utils.ClickListener;
import com.badlogic.gdx.utils.Array;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * libGDX counts taps by the clock, so two that a replay runs in quick succession would be a double tap. Here a listener keeps the
 * game's time of its last tap. For the one call that reads the clock, it is given a time that leads to the right result.
 */
final class TapClocks {
    private static final long FAR = TimeUnit.DAYS.toNanos(1);
    private static final Member FOCUSES = new Member(Stage.class, "touchFocuses");
    private static final Member LISTENER = new Member(Stage.TouchFocus.class, "listener");
    private static final Member LAST_CLICK = new Member(ClickListener.class, "lastTapTime");
    private static final Member CLICK_INTERVAL = new Member(ClickListener.class, "tapCountInterval");
    private static final Member LAST_TAP = new Member(GestureDetector.class, "lastTapTime");
    private static final Member TAP_INTERVAL = new Member(GestureDetector.class, "tapCountInterval");

    private TapClocks() {}

    /** Runs a {@code touchUp} of the processor at this time of the game. */
    static boolean onGameTime(InputProcessor processor, long nanos, BooleanSupplier touchUp) {
        Set<Object> counters = Collections.newSetFromMap(new IdentityHashMap<>());
        find(processor, counters);
        List<Runnable> afterwards = new ArrayList<>();
        for (Object counter : counters) {
            Member last = counter instanceof ClickListener ? LAST_CLICK : LAST_TAP;
            long interval = (counter instanceof ClickListener ? CLICK_INTERVAL : TAP_INTERVAL).<Long>get(counter);
            long kept = last.<Long>get(counter);
            long given = System.nanoTime() + (kept != 0 && nanos + 1 - kept <= interval ? FAR : -FAR - interval);
            last.set(counter, given);
            afterwards.add(() -> {
                long left = last.<Long>get(counter);
                last.set(counter, left == given ? kept : left == 0 ? 0 : nanos + 1);
            });
        }
        try {
            return touchUp.getAsBoolean();
        } finally {
            afterwards.forEach(Runnable::run);
        }
    }

    private static void find(@Nullable Object listener, Set<Object> counters) {
        if (listener instanceof ClickListener || listener instanceof GestureDetector) {
            counters.add(listener);
        } else if (listener instanceof ActorGestureListener gestures) {
            counters.add(gestures.getGestureDetector());
        } else if (listener instanceof InputMultiplexer multiplexer) {
            for (int i = 0; i < multiplexer.size(); i++) {
                find(multiplexer.getProcessors().get(i), counters);
            }
        } else if (listener instanceof Stage stage) {
            Array<Stage.TouchFocus> focuses = FOCUSES.get(stage);
            for (int i = 0; i < focuses.size; i++) {
                find(LISTENER.get(focuses.get(i)), counters);
            }
        }
    }
}
