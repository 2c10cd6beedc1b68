package io.github.retick.format.internal.mapping;

import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.deser.BeanDeserializer;
import com.fasterxml.jackson.databind.deser.CreatorProperty;
import com.fasterxml.jackson.databind.deser.SettableBeanProperty;
import com.fasterxml.jackson.databind.deser.ValueInstantiator;
import com.fasterxml.jackson.databind.deser.impl.FieldProperty;
import com.fasterxml.jackson.databind.deser.std.StdValueInstantiator;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.AnnotatedWithParams;
import com.fasterxml.jackson.databind.ser.BeanPropertyWriter;
import com.fasterxml.jackson.databind.ser.PropertyWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How Databind makes a record or a class of its fields: it calls a constructor with some, and sets the others. */
final class BeanRecipe {
    private record Setting(AnnotatedMember getter, AnnotatedMember field) {}

    private final AnnotatedWithParams constructor;
    private final AnnotatedMember[] arguments;
    private final List<Setting> settings = new ArrayList<>();

    private BeanRecipe(AnnotatedWithParams constructor) {
        this.constructor = constructor;
        arguments = new AnnotatedMember[constructor.getParameterCount()];
    }

    /** Null if the type is made in any other way, or is not read as it is written. */
    static @Nullable BeanRecipe of(JsonSerializer<?> writer, JsonDeserializer<?> reader, Databind databind) {
        if (!(reader instanceof AllFields && reader.getDelegatee() instanceof BeanDeserializer bean)
                || bean.getClass() != BeanDeserializer.class) {
            return null;
        }
        ValueInstantiator maker = bean.getValueInstantiator();
        AnnotatedWithParams constructor =
                maker.canCreateFromObjectWith() ? maker.getWithArgsCreator() : maker.getDefaultCreator();
        if (constructor == null || maker.canCreateUsingDelegate() || !(maker instanceof StdValueInstantiator)) {
            return null;
        }
        BeanRecipe recipe = new BeanRecipe(constructor);
        int fields = 0;
        for (Iterator<PropertyWriter> all = writer.properties(); all.hasNext(); fields++) {
            PropertyWriter field = all.next();
            SettableBeanProperty property = bean.findProperty(field.getName());
            if (property == null
                    || !property.getType().equals(field.getType())
                    || !databind.isStandard(property.getValueDeserializer())
                    || !(field instanceof BeanPropertyWriter own && databind.isStandard(own.getSerializer()))) {
                return null;
            } else if (property instanceof CreatorProperty) {
                recipe.arguments[property.getCreatorIndex()] = field.getMember();
            } else if (property instanceof FieldProperty) {
                recipe.settings.add(new Setting(field.getMember(), property.getMember()));
            } else {
                return null;
            }
        }
        boolean whole = fields == bean.getPropertyCount()
                && !Arrays.asList(recipe.arguments).contains(null);
        return whole ? recipe : null;
    }

    Object copy(Object value, DirectCopy copies, int depth) throws DirectCopy.Unsure {
        @Nullable Object[] values = new Object[arguments.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = copies.of(arguments[i].getValue(value), depth);
        }
        Object copy;
        try {
            copy = constructor.call(values);
        } catch (Exception refused) {
            throw new DirectCopy.Unsure();
        }
        for (Setting setting : settings) {
            setting.field.setValue(copy, copies.of(setting.getter.getValue(value), depth));
        }
        return copy;
    }
}
