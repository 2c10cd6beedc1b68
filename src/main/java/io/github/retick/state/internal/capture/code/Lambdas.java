package io.github.retick.state.internal.capture.code;

import io.github.retick.internal.NotOnAndroid;
import io.github.retick.internal.Text;
import io.github.retick.state.internal.capture.schema.AllowedClasses;
import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.capture.schema.Slot;
import io.github.retick.state.internal.capture.shapes.Fields;
import io.github.retick.state.internal.capture.shapes.JdkAccess;
import io.github.retick.state.internal.capture.shapes.Maker;
import java.io.Serializable;
import java.lang.invoke.MethodType;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Looks into lambdas and method references, whose classes have another name in each process. */
public final class Lambdas {
    private static final String MARK = "$$Lambda";

    /** How the name of a lambda's class goes on after its host's, once D8 has made it an ordinary one. */
    private static final Pattern DESUGARED = Pattern.compile("(\\$\\$ExternalSynthetic\\w+|\\$\\d+)$");

    /**
     * What a state says of a lambda.
     *
     * @param host the class in whose code it stands
     * @param face its interface
     * @param name the same in every process
     * @param descriptor of the instruction that makes it; null if the name already tells it from every other
     */
    public record Kind(
            Class<?> host,
            Class<?> face,
            String name,
            @Nullable String descriptor,
            List<Slot> captured) {}

    /**
     * One class of lambdas.
     *
     * @param reader gives the values that one has captured
     * @param maker makes one from such values
     */
    public record Description(
            Class<?> type,
            Kind kind,
            Function<Object, @Nullable Object[]> reader,
            Function<@Nullable Object[], Object> maker) {}

    private Lambdas() {}

    /** Whether the JVM has made the class for a lambda. */
    public static boolean isLambda(Class<?> type) {
        return type.isSynthetic()
                && type.getName().contains(MARK)
                && type.getName().contains("/");
    }

    /** Whether a build tool has. */
    public static boolean isDesugared(Class<?> type) {
        return type.isSynthetic()
                && type.getSuperclass() == Object.class
                && type.getInterfaces().length > 0
                && !isLambda(type)
                && !AllowedClasses.isJdk(type);
    }

    /** The class in whose code it stands. If a shrinker has hidden that, it is the lambda's own. */
    public static Class<?> host(Class<?> lambda) {
        String name = lambda.getName();
        Matcher desugared = DESUGARED.matcher(name);
        int end = isLambda(lambda) ? name.lastIndexOf(MARK) : desugared.find() ? desugared.start() : -1;
        try {
            return end < 0 ? lambda : Class.forName(name.substring(0, end), false, lambda.getClassLoader());
        } catch (ClassNotFoundException failure) {
            if (!isLambda(lambda)) {
                return lambda;
            }
            throw new Refusal("the class that made it is hidden. Use a class", failure);
        }
    }

    /** One of each kind of the JDK's lambdas that a state may hold, so that bytes can make them. */
    public static List<Object> ofJdk() {
        Comparator<String> order = Comparator.comparing(String::trim);
        return Arrays.asList(
                order,
                order.thenComparing(order),
                Comparator.comparing(String::trim, order),
                Comparator.comparingInt(String::length),
                Comparator.comparingLong(String::length),
                Comparator.comparingDouble(String::length),
                Map.Entry.<String, String>comparingByKey(),
                Map.Entry.<String, String>comparingByValue(),
                Map.Entry.comparingByKey(order),
                Map.Entry.comparingByValue(order),
                Function.identity(),
                UnaryOperator.identity());
    }

    /**
     * The game's lambdas within a constant, each under a name that is the same in every process: those that a chain of the
     * JDK's comparators is made of, and those in the final fields of one of the game's objects.
     */
    public static Map<String, Object> within(Object constant) {
        Map<String, Object> found = new LinkedHashMap<>();
        addChain("", constant, found);
        for (Class<?> owner = constant.getClass();
                !AllowedClasses.isJdk(owner) && !owner.isSynthetic();
                owner = owner.getSuperclass()) {
            for (Field field : Fields.declaredBy(owner)) {
                if ((field.getModifiers() & (Modifier.FINAL | Modifier.STATIC)) == Modifier.FINAL
                        && field.getType().isInterface()) {
                    addChain("." + field.getName(), readIfOpen(field, constant), found);
                }
            }
        }
        found.remove("");
        return found;
    }

    private static @Nullable Object readIfOpen(Field field, Object object) {
        try {
            return Fields.read(Fields.open(field), object);
        } catch (Refusal closed) {
            return null;
        }
    }

    private static void addChain(String name, @Nullable Object chain, Map<String, Object> found) {
        List<@Nullable Object> parts = new ArrayList<>(Collections.singletonList(chain));
        for (int next = 0, index = 0; next < parts.size(); next++) {
            Object part = parts.get(next);
            if (part != null
                    && !AllowedClasses.isJdk(part.getClass())
                    && (isLambda(part.getClass()) || isDesugared(part.getClass()))) {
                found.put(next == 0 ? name : name + "#" + index++, part);
            } else if (part instanceof Comparator<?> order && JdkAccess.isAvailable()) {
                if (isLambda(order.getClass())) {
                    Collections.addAll(parts, describe(order).reader.apply(order));
                } else if (order.getClass().getName().endsWith("$ReverseComparator2")) {
                    parts.add(order.reversed());
                }
            }
        }
    }

    /** The kind that a name stands for, of which no lambda need exist. The name is not trusted. */
    public static Kind named(String name, AllowedClasses allowed) {
        String[] parts = name.split(":", -1);
        int end = parts.length == 4 ? parts[0].length() : name.indexOf('(');
        Class<?> host = allowed.load(end < 0 ? name : name.substring(0, end));
        if (end < 0 || AllowedClasses.isJdk(host) || host.isArray()) {
            throw new Refusal("this build has no lambda " + Text.show(name));
        } else if (parts.length == 4) {
            int count = Math.min(Integer.parseInt(parts[3]), 255);
            return new Kind(
                    host,
                    allowed.loadAny(parts[1].replace('/', '.')),
                    name,
                    null,
                    slots(Collections.nCopies(count, Object.class)));
        }
        MethodType type = MethodType.fromMethodDescriptorString(name.substring(end), host.getClassLoader());
        return new Kind(host, type.returnType(), name, name.substring(end), slots(type.parameterList()));
    }

    public static Description describe(Object lambda) {
        Class<?> type = lambda.getClass();
        if (lambda instanceof Serializable && JdkAccess.isAvailable()) {
            return serializable(lambda);
        }
        List<Field> fields = capturedBy(type);
        Class<?>[] captured = fields.stream().map(Field::getType).toArray(Class<?>[]::new);
        String descriptor =
                MethodType.methodType(type.getInterfaces()[0], captured).toMethodDescriptorString();
        Kind kind = new Kind(
                host(type),
                type.getInterfaces()[0],
                host(type).getName() + descriptor,
                descriptor,
                slots(Arrays.asList(captured)));
        return new Description(
                type, kind, readerOf(fields), values -> fields.isEmpty() ? lambda : construct(type, values));
    }

    /** Its values are boxed, as those of the JVM's lambdas are, so that both have one checksum. */
    public static Description describeDesugared(Class<?> type) {
        List<Field> fields = capturedBy(type);
        List<Slot> slots = slots(fields.stream().map(Field::getType).collect(Collectors.toList()));
        for (int i = 0; i < slots.size(); i++) {
            // R8 merges lambdas into one class, and tells them apart by a number. Once renamed, it is a byte that comes
            // first.
            Field field = fields.get(i);
            if (field.getName().equals("$r8$classId")
                    || (i == 0 && field.getType() == byte.class && host(type) == type)) {
                slots.set(i, slots.get(i).accidental());
            }
        }
        Maker maker = new Maker(type, null, Object.class).orByAnyConstructor();
        return new Description(
                type, new Kind(host(type), type, type.getName(), null, slots), readerOf(fields), values -> {
                    Object lambda = maker.make();
                    for (int i = 0; i < values.length; i++) {
                        Fields.write(fields.get(i), lambda, values[i]);
                    }
                    return lambda;
                });
    }

    /** In the order of their numbers, which end their names. */
    private static List<Field> capturedBy(Class<?> type) {
        List<Field> fields = Fields.declaredBy(type);
        fields.removeIf(field -> Modifier.isStatic(field.getModifiers()));
        fields.sort(Comparator.comparingInt(field -> field.getName().length()));
        if (!fields.isEmpty() && AllowedClasses.isJdk(type)) {
            throw new Refusal("the JDK hides what it has captured. Write the lambda out, or use a class");
        }
        fields.forEach(Fields::open);
        return fields;
    }

    private static Function<Object, @Nullable Object[]> readerOf(List<Field> fields) {
        return lambda ->
                fields.stream().map(field -> Fields.read(field, lambda)).toArray();
    }

    private static List<Slot> slots(List<? extends Class<?>> types) {
        List<Slot> slots = new ArrayList<>();
        for (Class<?> type : types) {
            slots.add(Slot.of(".arg$" + (slots.size() + 1), type.isPrimitive() ? Object.class : type, true));
        }
        return slots;
    }

    /** It names its method, and this is also the only way into the JDK's comparators. */
    @NotOnAndroid
    private static Description serializable(Object lambda) {
        Class<?> host = host(lambda.getClass());
        UnaryOperator<Object> serialize = JdkAccess.replacement(lambda.getClass(), "writeReplace");
        SerializedLambda form = (SerializedLambda) serialize.apply(lambda);
        String method = form.getImplMethodName();
        // The JDK's own may be numbered anew in each release.
        String code = AllowedClasses.isJdk(host) && method.startsWith("lambda$")
                ? method.split("\\$", -1)[1]
                : form.getImplClass() + "." + method + form.getImplMethodSignature();
        int count = form.getCapturedArgCount();
        String name = host.getName() + ":" + form.getFunctionalInterfaceClass() + ":" + code + ":" + count;
        return new Description(
                lambda.getClass(),
                new Kind(
                        host,
                        lambda.getClass().getInterfaces()[0],
                        name,
                        null,
                        slots(Collections.nCopies(count, Object.class))),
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
