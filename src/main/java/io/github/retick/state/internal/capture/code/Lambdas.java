package io.github.retick.state.internal.capture.code;

import io.github.retick.internal.NotOnAndroid;
import io.github.retick.state.internal.capture.schema.AllowedClasses;
import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.capture.schema.Slot;
import io.github.retick.state.internal.capture.shapes.Fields;
import io.github.retick.state.internal.capture.shapes.JdkAccess;
import java.io.Serializable;
import java.lang.invoke.MethodType;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Looks into lambdas and method references, whose classes have another name in each process. */
public final class Lambdas {
    private static final String MARK = "$$Lambda";

    /**
     * @param name the same in every process
     * @param descriptor of the instruction that makes it; null if the name already tells it from every other
     * @param reader gives the values that one has captured
     * @param maker makes one from such values
     */
    public record Description(
            Class<?> type,
            Class<?> host,
            String name,
            @Nullable String descriptor,
            List<Slot> captured,
            Function<Object, @Nullable Object[]> reader,
            Function<@Nullable Object[], Object> maker) {}

    private Lambdas() {}

    /** Android's build tools turn lambdas into ordinary classes, which this leaves alone. */
    public static boolean isLambda(Class<?> type) {
        return type.isSynthetic()
                && type.getName().contains(MARK)
                && type.getName().contains("/");
    }

    /** The class in whose code it stands. */
    public static Class<?> host(Class<?> lambda) {
        String name = lambda.getName();
        try {
            return Class.forName(name.substring(0, name.lastIndexOf(MARK)), false, lambda.getClassLoader());
        } catch (ClassNotFoundException failure) {
            throw new Refusal("the class that made it is hidden. Use a class", failure);
        }
    }

    public static Description describe(Object lambda) {
        Class<?> type = lambda.getClass();
        if (lambda instanceof Serializable && JdkAccess.isAvailable()) {
            return serializable(lambda);
        }
        List<Field> fields = Fields.declaredBy(type);
        fields.removeIf(field -> Modifier.isStatic(field.getModifiers()));
        fields.sort(Comparator.comparingInt(field -> field.getName().length()));
        if (!fields.isEmpty() && AllowedClasses.isJdk(type)) {
            throw new Refusal("the JDK hides what it has captured. Write the lambda out, or use a class");
        }
        fields.forEach(Fields::open);
        Class<?>[] captured = fields.stream().map(Field::getType).toArray(Class<?>[]::new);
        String descriptor =
                MethodType.methodType(type.getInterfaces()[0], captured).toMethodDescriptorString();
        List<Slot> slots = new ArrayList<>();
        for (Field field : fields) {
            slots.add(Slot.of(
                    "." + field.getName(), field.getType().isPrimitive() ? Object.class : field.getType(), true));
        }
        return new Description(
                type,
                host(type),
                host(type).getName() + descriptor,
                descriptor,
                slots,
                object ->
                        fields.stream().map(field -> Fields.read(field, object)).toArray(),
                values -> fields.isEmpty() ? lambda : construct(type, values));
    }

    /** It names its method, and this is also the only way into the JDK's comparators. */
    @NotOnAndroid
    private static Description serializable(Object lambda) {
        Class<?> host = host(lambda.getClass());
        UnaryOperator<Object> serialize = JdkAccess.replacement(lambda.getClass(), "writeReplace");
        SerializedLambda form = (SerializedLambda) serialize.apply(lambda);
        String method = form.getImplMethodName();
        // The JDK's own may be numbered anew in each release.
        String name = AllowedClasses.isJdk(host) && method.startsWith("lambda$")
                ? method.split("\\$", -1)[1]
                : form.getImplClass() + "." + method + form.getImplMethodSignature();
        List<Slot> slots = new ArrayList<>();
        for (int i = 1; i <= form.getCapturedArgCount(); i++) {
            slots.add(Slot.of(".arg$" + i, Object.class, true));
        }
        return new Description(
                lambda.getClass(),
                host,
                host.getName() + ":" + form.getFunctionalInterfaceClass() + ":" + name + ":" + slots.size(),
                null,
                slots,
                object -> captured(serialize.apply(object)),
                values -> deserialize(host, serialize.apply(lambda), values));
    }

    @NotOnAndroid
    private static @Nullable Object[] captured(Object serialized) {
        SerializedLambda form = (SerializedLambda) serialized;
        Object[] values = new Object[form.getCapturedArgCount()];
        for (int i = 0; i < values.length; i++) {
            values[i] = form.getCapturedArg(i);
        }
        return values;
    }

    @NotOnAndroid
    private static Object deserialize(Class<?> host, Object serialized, @Nullable Object[] values) {
        SerializedLambda like = (SerializedLambda) serialized;
        return JdkAccess.replacement(like.getClass(), "readResolve")
                .apply(new SerializedLambda(
                        host,
                        like.getFunctionalInterfaceClass(),
                        like.getFunctionalInterfaceMethodName(),
                        like.getFunctionalInterfaceMethodSignature(),
                        like.getImplMethodKind(),
                        like.getImplClass(),
                        like.getImplMethodName(),
                        like.getImplMethodSignature(),
                        like.getInstantiatedMethodType(),
                        values));
    }

    /** The constructor of a lambda only stores what it captures. */
    private static Object construct(Class<?> type, @Nullable Object[] values) {
        try {
            Constructor<?> constructor = type.getDeclaredConstructors()[0];
            constructor.setAccessible(true);
            return constructor.newInstance(values);
        } catch (ReflectiveOperationException failure) {
            throw Refusal.unwrap(failure);
        }
    }
}
