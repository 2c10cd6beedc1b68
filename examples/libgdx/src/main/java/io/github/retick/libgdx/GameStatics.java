package io.github.retick.libgdx;

import com.badlogic.gdx.graphics.g3d.Material;
import io.github.retick.state.Capture;
import io.github.retick.state.Snapshot;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The static fields of a game. They are part of its state, and each new game in this process starts with what the first had. */
final class GameStatics {
    private static final Member MATERIALS = new Member(Material.class, "counter");
    private static final Map<Class<?>, StaticFields> FOUND = new HashMap<>();
    private static final Map<Field, Start> STARTS = new HashMap<>();

    /** The root of a capture that holds one value. */
    private static final class Box {
        @Nullable
        Object value;
    }

    /** What a field held before any game. */
    private static final class Start {
        final Member member;
        final Box box = new Box();

        /** Null if what it holds cannot be captured, such as a logger, and so is no state. */
        @Nullable
        Capture capture;

        @Nullable
        Snapshot contents;

        /** What the last game has left, once it is over. */
        boolean over;

        @Nullable
        Object leftValue;

        @Nullable
        Snapshot leftContents;

        Start(Field field) {
            member = new Member(field);
            box.value = member.get(null);
            try {
                capture = SessionHints.allow(SessionHints.builder(box), field.getDeclaringClass())
                        .build();
                contents = Snapshot.of(capture);
            } catch (RuntimeException | LinkageError refused) {
                capture = null;
            }
        }

        @Nullable
        Snapshot present() {
            try {
                return capture == null ? null : Snapshot.of(capture);
            } catch (RuntimeException | LinkageError refused) {
                return null;
            }
        }

        /** Whether other code than a game's has changed it since, as a launcher may. */
        boolean hasBeenSet() {
            Object value = member.get(null);
            boolean same = member.field.getType().isPrimitive() ? value.equals(leftValue) : value == leftValue;
            return over && !(same && Objects.equals(present(), leftContents));
        }

        void restore() {
            over = false;
            if (capture != null && contents != null) {
                if (!Modifier.isFinal(member.field.getModifiers())) {
                    member.set(null, box.value);
                }
                contents.restore(capture);
            }
        }
    }

    private final Class<?> game;
    private final StaticFields found;
    private final List<Start> starts = new ArrayList<>();

    GameStatics(Class<?> game) {
        this.game = game;
        found = FOUND.computeIfAbsent(game, StaticFields::new);
        add(found.plainFields);
    }

    void addThoseThatNeedLibgdx() {
        add(found.fieldsThatNeedLibgdx);
    }

    private void add(List<Field> fields) {
        fields.forEach(field -> starts.add(STARTS.computeIfAbsent(field, Start::new)));
        starts.removeIf(start -> start.capture == null);
    }

    /** The names of the fields that the game sets, and that neither it nor a hint has added to a capture. */
    List<String> unreachedBy(Capture capture) {
        List<String> names = new ArrayList<>();
        found.unreachedFields.forEach(
                field -> names.add(field.getDeclaringClass().getSimpleName() + "." + field.getName()));
        if (!names.isEmpty()) {
            Set<String> paths = Snapshot.of(capture).values().keySet();
            names.removeIf(name -> paths.stream().anyMatch(path -> path.startsWith(name)));
        }
        return names;
    }

    /** Prepares for a new game, whose constructor may already change a field. */
    static void resetFor(Supplier<?> games) {
        MATERIALS.set(null, 0);
        STARTS.replaceAll((field, start) -> start.hasBeenSet() ? new Start(field) : start);
        STARTS.values().forEach(Start::restore);
        for (Class<?> game : StaticFields.gamesOf(games.getClass())) {
            FOUND.computeIfAbsent(game, StaticFields::new)
                    .plainFields
                    .forEach(field -> STARTS.computeIfAbsent(field, Start::new));
        }
    }

    void onGameOver() {
        for (Start start : starts) {
            start.over = true;
            start.leftValue = start.member.get(null);
            start.leftContents = start.present();
        }
    }

    Capture.Builder addTo(Capture.Builder builder) {
        starts.forEach(start -> builder.statics(start.member.field.getDeclaringClass(), start.member.field.getName()));
        return SessionHints.allow(builder, game).statics(Material.class, "counter");
    }

    List<@Nullable Object> values() {
        List<@Nullable Object> values = new ArrayList<>();
        starts.forEach(start -> values.add(start.member.get(null)));
        return values;
    }

    boolean isOfGame(@Nullable Class<?> type) {
        return found.isOfGame(type);
    }

    /** Then no state may be loaded, even if hints have left the physics out of it. */
    boolean usesNativePhysics() {
        return found.usesNativePhysics;
    }

    boolean keepResources() {
        return found.keepsResources;
    }
}
