package io.github.retick.state;

import io.github.retick.state.internal.capture.CapturedGraph;
import io.github.retick.state.internal.capture.catalog.Constants;
import io.github.retick.state.internal.capture.classfile.Making;
import io.github.retick.state.internal.capture.schema.Hints;
import io.github.retick.state.internal.capture.schema.PatchHints;
import io.github.retick.state.internal.capture.schema.VersionedLibrary;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The state of any objects, with no save or load to write: all that can be reached from one root.
 *
 * <pre>{@code
 * private final Capture state = Capture.builder(world).ignore(Sprite.class).build();
 * public Restorable state() { return state; }
 * }</pre>
 *
 * <p>It follows every field that is not static or transient, through arrays, records, lambdas and the JDK's
 * collections. An object other than the root that is {@link Restorable} is saved by its own methods. Whatever cannot be
 * captured makes a save throw {@link IllegalStateException}, with every such type, its path, and a builder call to paste.
 *
 * <p><b>In the world that saved it,</b> a state is restored in place. Every object gets its old values back, and one that
 * was removed comes back as itself. <b>In any other,</b> as from a file, it is loaded from its bytes. That overwrites
 * the world's own parts, and keeps the objects that need no change. The rest are made without running a constructor,
 * except a record's. Bytes can make only classes of the allowed packages. If they are refused, the world is as it was.
 *
 * <p>Equal worlds have equal checksums, whatever the order of their hash tables and the classes of their lists.
 *
 * <p>Keep one for each world, and use it on the thread that owns the world.
 */
public final class Capture implements Restorable {
    private final CapturedGraph graph;

    private Capture(Hints hints) {
        graph = new CapturedGraph(hints);
    }

    /** Captures a world whose classes are all in the package of {@code root} or below it, and that needs no hint. */
    public static Capture of(Object root) {
        return builder(root).build();
    }

    /** Starts a capture that takes hints. The root is not read before the first save, so its constructor may call this. */
    public static Builder builder(Object root) {
        return new Builder(Objects.requireNonNull(root, "root"));
    }

    /**
     * Writes all that can be reached from the root.
     *
     * @throws IllegalStateException if some of it cannot be captured
     */
    @Override
    public void save(StateWriter out) {
        graph.save(out);
    }

    /**
     * Restores in place, or else loads from bytes.
     *
     * @throws IllegalStateException if the bytes are refused; the world is then as it was
     */
    @Override
    public void load(StateReader in) {
        graph.load(in);
    }

    /** Collects hints. Every process that shares states or checksums must give the same. For one thread. */
    public static final class Builder {
        private final Hints hints;

        private Builder(Object root) {
            hints = new Hints(root, capture -> capture.graph.root());
        }

        /**
         * Allows the classes of more packages than the root's, with their subpackages, as in {@code "org.dyn4j"}. The
         * empty name is the unnamed package alone. A file can make any class that is allowed, with any values in its
         * fields, so allow no more than the state needs.
         *
         * @throws IllegalArgumentException if one is no package's name
         */
        public Builder allow(String... packages) {
            for (String name : packages) {
                hints.allow(name);
            }
            return this;
        }

        /**
         * Names objects that are shared and never change, such as unit types or a level. A state holds only which one
         * is meant, by its place among the constants. The elements of an array, a collection or a map are constants too;
         * the objects in a constant's fields are not. Enums need no naming, nor does an object in a static final field
         * of its own class, of a supertype or of a class around it. Naming those spares each save its look for changes.
         *
         * @throws IllegalArgumentException for a set or map whose order may differ between processes
         */
        public Builder constant(Object... constants) {
            for (Object constant : constants) {
                Constants.name(Objects.requireNonNull(constant, "constant"), hints);
            }
            return this;
        }

        /**
         * Says that the objects of exactly this class never change, and are known by a name, as those of a registry are. A state
         * holds only the name, and a load from bytes looks it up. The class is then allowed.
         *
         * @param name gives the same in every process, and different ones for objects that are not equal
         * @param lookup may be given a stranger's text. To refuse that, it throws or returns null
         */
        public <C> Builder named(
                Class<C> type, Function<? super C, String> name, Function<String, ? extends @Nullable C> lookup) {
            hints.named(
                    Objects.requireNonNull(type, "type"),
                    Objects.requireNonNull(name, "name"),
                    Objects.requireNonNull(lookup, "lookup"));
            return this;
        }

        /**
         * Leaves out objects of a type or its subtypes, such as textures, arrays of them, and the fields that are declared
         * to hold either. If the root extends the type, the fields that it inherits are left out.
         *
         * @throws IllegalArgumentException if the type is primitive or {@code Object}
         */
        public Builder ignore(Class<?> type) {
            hints.ignore(Objects.requireNonNull(type, "type"));
            return this;
        }

        /**
         * Leaves out what is in the objects of a type or its subtypes, but not where they lie. A restore in place gives a sprite the
         * texture that it had. A load from bytes takes the object that the world has in any place where the state has it, and is
         * refused if there is none. A checksum sees only that there is one.
         *
         * @throws IllegalArgumentException if the type is primitive or {@code Object}
         */
        public Builder opaque(Class<?> type) {
            hints.opaque(Objects.requireNonNull(type, "type"));
            return this;
        }

        /**
         * Leaves out fields of a class, as if they were transient. They must not affect a later tick. A static field is taken
         * out of those that {@link #statics} names.
         *
         * @throws IllegalArgumentException if the class neither declares nor inherits such a field
         */
        public Builder ignore(Class<?> owner, String field, String... more) {
            hints.ignore(owner, field);
            for (String name : more) {
                hints.ignore(owner, name);
            }
            return this;
        }

        /**
         * Adds static fields to the state, such as a counter of ids, a singleton, or the constants of an enum that change.
         * Worlds that share them must be on one thread.
         * Their recorders, replays and matches then take turns, and each turn costs a save and a load.
         *
         * @throws IllegalArgumentException if the class has no such static field
         */
        public Builder statics(Class<?> owner, String field, String... more) {
            hints.statics(owner, field);
            for (String name : more) {
                hints.statics(owner, name);
            }
            return this;
        }

        /**
         * Says how to make an object of exactly this class when bytes need a new one, so that the fields that are left
         * out are set up, in it and in the parts that it builds. The class is then allowed. The factory must make a new
         * object each time, and change nothing else. It may be called once more, to learn what its objects share.
         */
        public <C> Builder factory(Class<C> type, Supplier<? extends C> factory) {
            hints.factory(Objects.requireNonNull(type, "type"), Objects.requireNonNull(factory, "factory"));
            return this;
        }

        /**
         * Says that an object of this type, or of a subtype, is the same entity as the one that was saved in its place, and
         * belongs to this world alone. A load from bytes then overwrites it, so that it keeps its ignored fields and
         * whatever refers to it. It is for such as the two fighters of a match, which lie in a list.
         */
        public Builder reuse(Class<?> type) {
            hints.reuse(Objects.requireNonNull(type, "type"));
            return this;
        }

        /**
         * Captures another object in place of the fields of a class, such as its seed for a random number generator.
         * It applies to exactly this class, or, if that is abstract, to all its subtypes. They are then allowed.
         *
         * @param view makes what is captured, and changes nothing. It may refer to any objects of the world.
         * @param refill replaces the whole contents of an object with those of a view
         */
        public <C, V> Builder standIn(
                Class<C> type, Function<? super C, ? extends V> view, BiConsumer<? super C, ? super V> refill) {
            hints.standIn(
                    Objects.requireNonNull(type, "type"),
                    Objects.requireNonNull(view, "view"),
                    Objects.requireNonNull(refill, "refill"));
            return this;
        }

        /**
         * After every load, once the whole graph is in place, calls {@code action} with each captured object of a type.
         * It puts right what is left out, such as a sprite or a cache, and must change nothing that is captured.
         */
        public <C> Builder afterLoad(Class<C> type, Consumer<? super C> action) {
            hints.afterLoad(Objects.requireNonNull(type, "type"), Objects.requireNonNull(action, "action"));
            return this;
        }

        /** Runs an action before every save. It must not change how the game plays. */
        public Builder beforeSave(Runnable action) {
            hints.beforeSave.add(Objects.requireNonNull(action, "action"));
            return this;
        }

        /**
         * Keeps the classes of a library out of a recording's schema, which then names only its version. Under another version,
         * checksums that differ are passed over. A file must hold no state of such a capture.
         *
         * @param within starts the names of its classes
         * @hidden For {@code retick-libgdx}, whose files hold only checksums. It is not API.
         */
        public Builder describedByVersion(String within, String version) {
            hints.versioned = new VersionedLibrary(within, version);
            return this;
        }

        /**
         * Says that a class or an enum had another name when older states were saved. The classes within it follow.
         *
         * @param oldName as {@link Class#getName} gave it, such as {@code "com.game.World$Orc"}
         */
        public Builder renamed(String oldName, Class<?> type) {
            hints.patches.renamed(Objects.requireNonNull(oldName, "oldName"), Objects.requireNonNull(type, "type"));
            return this;
        }

        /**
         * Says that a field, or an enum's constant, had another name. For a constant that is gone, name the one that
         * takes its place. Give one hint for each time that a name has changed.
         */
        public Builder renamed(Class<?> owner, String oldName, String newName) {
            hints.patches.renamed(
                    Objects.requireNonNull(owner, "owner"),
                    Objects.requireNonNull(oldName, "oldName"),
                    Objects.requireNonNull(newName, "newName"));
            return this;
        }

        /**
         * Gives a field its value in a state from before it was added. The function runs once the rest is loaded, so it
         * may read any object. It runs for fields in the order of their hints.
         *
         * @throws IllegalArgumentException if the class neither declares nor inherits such a field
         */
        public <C> Builder added(Class<C> owner, String field, Function<? super C, ? extends @Nullable Object> value) {
            Objects.requireNonNull(value, "value");
            hints.patches.add(
                    Objects.requireNonNull(owner, "owner"), field, null, object -> value.apply(owner.cast(object)));
            return this;
        }

        /**
         * Converts the values of a field in a state from when it had another type, or when its array or collection was made
         * in another way. A null stays null where the field can hold it.
         *
         * @param oldType the type that it was declared with, or its box. A class of the game must still exist
         * @throws IllegalArgumentException if the class neither declares nor inherits such a field
         */
        @SuppressWarnings("unchecked") // The state has declared the value so.
        public <V> Builder converted(
                Class<?> owner,
                String field,
                Class<V> oldType,
                Function<? super V, ? extends @Nullable Object> conversion) {
            Objects.requireNonNull(conversion, "conversion");
            hints.patches.add(
                    Objects.requireNonNull(owner, "owner"),
                    field,
                    Objects.requireNonNull(oldType, "oldType"),
                    value -> conversion.apply((V) value));
            return this;
        }

        /**
         * Hands over the saved value of a field that has gone to another class, or been made static. The action runs
         * last, for each object that had the field, and puts the value in its new place.
         *
         * @param owner the class that had the field. If that was static, the action is given null for the object
         * @param oldType the type that it was declared with, or its box. A class of the game must still exist
         */
        @SuppressWarnings("unchecked") // The state has declared the value so.
        public <C, V> Builder moved(
                Class<C> owner, String oldField, Class<V> oldType, BiConsumer<? super C, ? super V> action) {
            Objects.requireNonNull(action, "action");
            hints.patches.add(new PatchHints.Move(
                    Objects.requireNonNull(owner, "owner"),
                    Objects.requireNonNull(oldField, "oldField"),
                    Objects.requireNonNull(oldType, "oldType"),
                    (object, value) -> action.accept((C) object, (V) value)));
            return this;
        }

        /**
         * Makes the capture. Hints given later do not affect it.
         *
         * @throws IllegalArgumentException if a field or a constant is renamed to one that the class does not have
         */
        public Capture build() {
            hints.patches.check(field -> !Making.of(field).isEmpty());
            return new Capture(hints.copy());
        }
    }
}
