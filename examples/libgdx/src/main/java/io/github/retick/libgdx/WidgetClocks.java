package io.github.retick.libgdx;

import com.badlogic.gdx.InputMultiplexer;
import com.badlogic.gdx.input.GestureDetector;
import com.badlogic.gdx.scenes.scene2d.EventListener;
import com.badlogic.gdx.scenes.scene2d.Stage;
import com.badlogic.gdx.scenes.scene2d.ui.TextField;
import com.badlogic.gdx.scenes.scene2d.utils.ActorGestureListener;
import com.badlogic.gdx.scenes.scene2d.utils.ClickListener;
import com.badlogic.gdx.scenes.scene2d.utils.DragAndDrop;
import com.badlogic.gdx.utils.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Some of libGDX's input handling goes by the clock: double taps, the least time of a drag, and pauses in typing. A replay runs at another pace. So
 * each such field keeps a deadline in the game's time. For an event that may read the clock, it is given a time that leads to the right result.
 */
final class WidgetClocks {
    static final Class<?> UNDO = Member.nested(TextField.class, "Undo");
    static final Class<?> LIST_KEYS = Member.nested(com.badlogic.gdx.scenes.scene2d.ui.List.class, "1");

    private static final Class<?> DRAG_LISTENER = Member.nested(DragAndDrop.class, "1");
    private static final Member DRAG_OWNER = new Member(DRAG_LISTENER, "this$0");
    private static final Member FOCUSES = new Member(Stage.class, "touchFocuses");
    private static final Member LISTENER = new Member(Stage.TouchFocus.class, "listener");
    private static final Member FIELD_UNDO = new Member(TextField.class, "undo");

    /** @param span the milliseconds from the moment that an object sets the field until that runs out */
    private record Clock(Member field, TimeUnit unit, ToLongFunction<Object> span) {}

    private static final List<Clock> CLOCKS = Arrays.asList(
            tapsOf(ClickListener.class),
            tapsOf(GestureDetector.class),
            new Clock(
                    new Member(DragAndDrop.class, "dragValidTime"),
                    TimeUnit.MILLISECONDS,
                    owner -> ((DragAndDrop) owner).getDragTime()),
            new Clock(new Member(UNDO, "lastChangeTime"), TimeUnit.MILLISECONDS, owner -> 750),
            new Clock(new Member(LIST_KEYS, "typeTimeout"), TimeUnit.MILLISECONDS, owner -> 300));

    private WidgetClocks() {}

    /** Gives the running game an event. */
    static boolean onGameTime(BooleanSupplier event) {
        HostedGame hosted = Outside.playingGame();
        Set<Object> owners = Collections.newSetFromMap(new IdentityHashMap<>());
        hosted.nearObjects().forEach(object -> find(object, owners));
        long now = 1 + TimeUnit.NANOSECONDS.toMillis(hosted.frame.nanos);
        List<Runnable> afterwards = new ArrayList<>();
        for (Object owner : owners) {
            for (Clock clock : CLOCKS) {
                if (clock.field.field.getDeclaringClass().isInstance(owner)) {
                    afterwards.add(set(clock, owner, now));
                }
            }
        }
        try {
            return event.getAsBoolean();
        } finally {
            afterwards.forEach(Runnable::run);
        }
    }

    /** Returns what makes the field a deadline again. */
    private static Runnable set(Clock clock, Object owner, long now) {
        long deadline = clock.field.<Long>get(owner);
        long real = clock.unit == TimeUnit.NANOSECONDS ? System.nanoTime() : System.currentTimeMillis();
        long given = real + clock.unit.convert(now < deadline ? 1 : -1, TimeUnit.DAYS);
        clock.field.set(owner, given);
        return () -> {
            long left = clock.field.<Long>get(owner);
            clock.field.set(owner, left == given ? deadline : left == 0 ? 0 : now + clock.span.applyAsLong(owner));
        };
    }

    private static void find(@Nullable Object object, Set<Object> owners) {
        if (object == null || !owners.add(object)) {
            return;
        } else if (object instanceof ActorGestureListener gestures) {
            owners.add(gestures.getGestureDetector());
        } else if (DRAG_LISTENER.isInstance(object)) {
            owners.add(DRAG_OWNER.get(object));
        } else if (object instanceof TextField field) {
            owners.add(FIELD_UNDO.get(field));
        } else if (object instanceof com.badlogic.gdx.scenes.scene2d.ui.List<?> list) {
            owners.add(list.getKeyListener());
        } else if (object instanceof InputMultiplexer multiplexer) {
            for (int i = 0; i < multiplexer.size(); i++) {
                find(multiplexer.getProcessors().get(i), owners);
            }
        } else if (object instanceof Stage stage) {
            find(stage.getKeyboardFocus(), owners);
            // An open SelectBox listens here.
            Array<EventListener> listeners = stage.getRoot().getListeners();
            for (int i = 0; i < listeners.size; i++) {
                find(listeners.get(i), owners);
            }
            Array<Stage.TouchFocus> focuses = FOCUSES.get(stage);
            for (int i = 0; i < focuses.size; i++) {
                find(LISTENER.get(focuses.get(i)), owners);
            }
        }
    }

    private static Clock tapsOf(Class<?> counter) {
        Member interval = new Member(counter, "tapCountInterval");
        return new Clock(
                new Member(counter, "lastTapTime"),
                TimeUnit.NANOSECONDS,
                owner -> TimeUnit.NANOSECONDS.toMillis(interval.<Long>get(owner)));
    }
}
