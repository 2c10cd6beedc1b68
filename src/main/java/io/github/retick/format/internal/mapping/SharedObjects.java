package io.github.retick.format.internal.mapping;

import io.github.retick.internal.Text;
import java.io.IOException;
import java.util.IdentityHashMap;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Refuses commands that share a mutable object with their target, or with each other. Each would come back with a copy
 * of its own, and change that. The target is looked at once, when a command first holds something mutable, so make a
 * new one of these after the target has changed. For one thread.
 */
public final class SharedObjects {
    private final Mapping mapping;
    private final Supplier<@Nullable Object> finder;
    private @Nullable Object target;
    /** Each object of the target, and of the commands so far, with the one of those that holds it. */
    private @Nullable IdentityHashMap<Object, Object> holders;

    private @Nullable ValueWriter writer;

    SharedObjects(Mapping mapping, Supplier<@Nullable Object> finder) {
        this.mapping = mapping;
        this.finder = finder;
    }

    /**
     * The same command may be given again, alone, in a macro or as its own inverse.
     *
     * @throws IllegalArgumentException if the command holds a mutable object that the target leads to, or that an
     *     earlier command holds. One that cannot be saved at all may be refused too
     */
    public void refuseIn(Object command) {
        ValueType type = mapping.typeOf(Objects.requireNonNull(command, "command"));
        if (type.isImmutable()) {
            return;
        }
        if (writer == null) {
            writer = mapping.writer(mapping.newUnlimitedBudget());
        }
        try {
            if (!writer.isSurelyKept(command, this::objection)) {
                writer.readBack(type, command, mapping.newUnlimitedBudget(), this::objection);
            }
        } catch (IOException | RuntimeException failure) {
            throw SaveRefusals.unsavable(Text.quote(type.name()), failure);
        }
    }

    @SuppressWarnings("ReferenceEquality")
    @Nullable
    String objection(Object part, Object command, boolean readOnly) {
        if (holders == null) {
            target = finder.get();
            holders = target == null
                    ? new IdentityHashMap<>()
                    : mapping.reachable().from(target, true);
        }
        Object holder = readOnly ? holders.get(part) : holders.putIfAbsent(part, command);
        return holder == null || holder == command
                ? null
                : "the " + part.getClass().getTypeName() + " also belongs to "
                        + (holder == target ? "the command's target" : "another command")
                        + ", and would come back as a copy. Hold an id, and look the object up when the command runs."
                        + " If only its value matters, hold a copy or an immutable one";
    }
}
