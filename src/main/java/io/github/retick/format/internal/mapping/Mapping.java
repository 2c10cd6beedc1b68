package io.github.retick.format.internal.mapping;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.deser.BeanDeserializer;
import com.fasterxml.jackson.databind.deser.SettableBeanProperty;
import io.github.retick.command.internal.Sequence;
import io.github.retick.command.internal.Undo;
import io.github.retick.command.internal.Unsavable;
import io.github.retick.format.ReadLimits;
import io.github.retick.format.internal.Budget;
import io.github.retick.format.internal.JsonOutput;
import io.github.retick.format.internal.MeteredGenerator;
import io.github.retick.format.internal.cells.CommandDecoder;
import io.github.retick.format.internal.direct.DirectCheck;
import io.github.retick.format.internal.direct.DirectType;
import io.github.retick.internal.Text;
import io.github.retick.state.StateCodec;
import java.io.IOException;
import java.lang.reflect.Type;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A game's types, each with its form. Databind is set up when it is first needed. May be shared by any threads. */
public final class Mapping {
    /** For what the game has made itself. */
    private static final ReadLimits NO_LIMITS = ReadLimits.defaults()
            .withMaxMemory(Long.MAX_VALUE)
            .withMaxStringLength(Integer.MAX_VALUE)
            .withMaxNesting(MeteredGenerator.MAX_NESTING);

    private final Registration registered;
    private final Reachable reachable = new Reachable();
    private final ReadLimits limits;
    private final Supplier<Budget> limited;
    private final Supplier<Budget> unlimited = Budget.supplier(NO_LIMITS);
    private final Map<Class<?>, ValueType> byClass = new HashMap<>();
    private final Map<String, ValueType> byName = new HashMap<>();
    private final Map<String, Map<String, ValueType>> byOldRules = new HashMap<>();
    /** By class, then by field: the JSON of what old files may lack. */
    private final Map<Class<?>, Map<String, String>> defaults = new HashMap<>();

    private volatile @Nullable JsonFactory generators;
    private volatile @Nullable Databind databind;

    /**
     * Throws {@link IllegalArgumentException} if a type cannot be mapped, or the registration is at odds with itself.
     */
    public Mapping(Registration registration, ReadLimits limits) {
        this.limits = limits;
        limited = Budget.supplier(limits);
        registered = registration.copyOfTypes();
        DirectTypes direct = new DirectTypes(this, !registration.modules.isEmpty());
        add(new ValueType(MacroForm.NAME, Sequence.class, new MacroForm(), null));
        add(new ValueType(UndoForm.NAME, Undo.class, new UndoForm(), null));
        if (!registration.modules.isEmpty()) {
            // So that a module's faults show now.
            databind();
        }
        registration.types.forEach((name, type) -> add(describe(name, type, null, direct)));
        registration.defaults.forEach(this::addDefaults);
        registration.formerNames.forEach((former, name) -> byName.put(former, registered(name)));
        registration.upgrades.forEach((rules, upgrades) -> {
            Map<String, ValueType> types = new HashMap<>(byName);
            upgrades.forEach((name, old) -> types.put(name, describe(name, old.type(), old.transform(), direct)));
            byOldRules.put(rules, types);
        });
    }

    public ReadLimits limits() {
        return limits;
    }

    /** The rules versions whose commands are transformed. */
    public Set<String> upgradedRules() {
        return byOldRules.keySet();
    }

    /** A reader for one file, made under these rules. */
    public CommandDecoder reader(String rulesVersion, Budget budget) {
        return new ValueReader(this, byOldRules.getOrDefault(rulesVersion, byName), budget, false);
    }

    /** A writer of commands for one file. */
    public ValueWriter writer(Budget budget) {
        return new ValueWriter(this, budget, null);
    }

    /**
     * Throws {@link IllegalArgumentException} unless the command would come back as it is, within the limits. For a direct
     * command, that costs a call of each of its constructors.
     */
    public void check(Object command) {
        check(command, null);
    }

    /** The same, and also if it holds a mutable object of the target, if one is given. */
    public void check(Object command, @Nullable Object target) {
        ValueType type = typeOf(Objects.requireNonNull(command, "command"));
        HeldObjects.Judge judge = target == null ? null : sharedObjects(target)::objection;
        try {
            DirectCheck check = new DirectCheck();
            if (!(type.form instanceof DirectForm
                    && isDirectlyKept(command, check, judge, 0)
                    && check.isWithin(limits))) {
                writer(newBudget()).readBack(type, command, newBudget(), judge);
            }
        } catch (IOException | RuntimeException failure) {
            throw SaveRefusals.unsavable(Text.quote(type.name()), failure);
        }
    }

    /** For commands that are about to run on this target. With null, they are only compared with each other. */
    public SharedObjects sharedObjects(@Nullable Object target) {
        return new SharedObjects(this, () -> target);
    }

    /** A codec that writes a value as its JSON. */
    public <V> StateCodec<V> stateCodec(Type declared) {
        Databind databind = databind();
        JavaType type = databind.type(declared);
        try {
            databind.prepare(type);
            StrictBeans.checkDeclared("it", type, databind.context());
            return new JsonStateCodec<>(this, type, new TypeSurvey(type, databind));
        } catch (IOException | RuntimeException failure) {
            throw SaveRefusals.unsavable(type.toCanonical(), failure);
        }
    }

    /** Throws {@link IllegalArgumentException} if the value's type is not registered. */
    ValueType typeOf(Object value) {
        ValueType type = byClass.get(ValueType.classOf(value));
        if (type == null) {
            throw value instanceof Unsavable own
                    ? new IllegalArgumentException(own.whyUnsavable())
                    : NamedTyping.unregistered(ValueType.classOf(value));
        }
        return type;
    }

    Collection<ValueType> types() {
        return byClass.values();
    }

    /** True if the command, or each of a macro's, has the direct form and is sure to come back as it is. */
    boolean isDirectlyKept(Object command, DirectCheck check, HeldObjects.@Nullable Judge judge, int depth) {
        ValueType type = byClass.get(ValueType.classOf(command));
        if (type != null && type.form instanceof DirectForm form) {
            return check.isKept(
                    form.type, command, judge == null ? null : list -> judge.objection(list, command, false) == null);
        }
        if (depth == DirectCopy.MAX_DEPTH) {
            return false;
        }
        if (!(command instanceof Sequence<?> macro)) {
            return command instanceof Undo<?> undo && isDirectlyKept(undo.command(), check, judge, depth + 1);
        }
        for (Object child : macro.commands()) {
            if (!isDirectlyKept(child, check, judge, depth + 1)) {
                return false;
            }
        }
        return true;
    }

    Databind databind() {
        Databind loaded = databind;
        return loaded != null ? loaded : loadDatabind();
    }

    /** Its generators have Databind as their codec once that is set up, as a game's serializer may call {@code writeObject}. */
    JsonFactory generators() {
        Databind loaded = databind;
        JsonFactory made = loaded != null ? loaded.mapper().getFactory() : generators;
        if (made == null) {
            made = JsonOutput.factory();
            generators = made;
        }
        return made;
    }

    Reachable reachable() {
        return reachable;
    }

    Map<String, String> defaults(Class<?> type) {
        return defaults.getOrDefault(type, Collections.emptyMap());
    }

    Budget newBudget() {
        return limited.get();
    }

    Budget newUnlimitedBudget() {
        return unlimited.get();
    }

    /** A reader of what today's rules write. */
    ValueReader reader(Budget budget, boolean ofState) {
        return new ValueReader(this, byName, budget, ofState);
    }

    private void add(ValueType type) {
        byName.put(type.name(), type);
        byClass.put(type.type, type);
    }

    private ValueType registered(String name) {
        ValueType type = byName.get(name);
        if (type == null || !type.name().equals(name) || name.startsWith("@")) {
            throw new IllegalArgumentException(
                    Text.quote(name) + " is not registered. Add it with command(name, type)");
        }
        return type;
    }

    /** All types are prepared before any is described, so that a fault is blamed on the type that has it. */
    private synchronized Databind loadDatabind() {
        Databind loaded = databind;
        if (loaded == null) {
            Databind made = new Databind(registered, reachable);
            registered.types.forEach((name, type) -> {
                try {
                    made.prepare(made.type(type));
                } catch (IOException | RuntimeException failure) {
                    throw unsavable(name, type, failure);
                }
            });
            registered.types.forEach((name, type) -> formOf(name, type, made));
            loaded = made;
            databind = made;
        }
        return loaded;
    }

    private ValueType describe(String name, Class<?> type, @Nullable Function<Object, ?> upgrade, DirectTypes finder) {
        DirectType direct = finder.ofCommand(type);
        return new ValueType(
                name, type, direct == null ? formOf(name, type, databind()) : new DirectForm(type, direct), upgrade);
    }

    private static DatabindForm formOf(String name, Class<?> type, Databind databind) {
        try {
            return databind.form(type);
        } catch (IOException | RuntimeException failure) {
            throw unsavable(name, type, failure);
        }
    }

    private void addDefaults(String name, Map<String, @Nullable Object> values) {
        Class<?> type = registered(name).type;
        Map<String, String> texts = new HashMap<>();
        values.forEach((field, value) -> {
            try {
                BeanDeserializer fields = databind().form(type).fields();
                SettableBeanProperty property = fields == null ? null : fields.findProperty(field);
                if (property == null) {
                    throw new IllegalArgumentException("there is no such field");
                }
                String text = writer(newBudget()).text(property.getType(), value);
                reader(newBudget(), false).read(property.getType(), text);
                texts.put(field, text);
            } catch (IOException | RuntimeException failure) {
                throw SaveRefusals.unsavable(
                        "the default for " + Text.quote(field) + " of " + Text.quote(name), failure);
            }
        });
        defaults.put(type, texts);
    }

    private static IllegalArgumentException unsavable(String name, Class<?> type, Exception failure) {
        return SaveRefusals.unsavable(Text.quote(name) + " (" + type.getName() + ")", failure);
    }
}
