package io.github.retick.state.internal.capture.jdk;

import io.github.retick.state.internal.capture.schema.Advice;
import io.github.retick.state.internal.capture.schema.AllowedClasses;
import io.github.retick.state.internal.capture.schema.ElementLayout;
import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.capture.schema.Slot;
import io.github.retick.state.internal.capture.shapes.BodyReader;
import io.github.retick.state.internal.capture.shapes.BodyWriter;
import io.github.retick.state.internal.capture.shapes.Maker;
import io.github.retick.state.internal.capture.shapes.Primitives;
import io.github.retick.state.internal.capture.shapes.Shape;
import io.github.retick.state.internal.capture.shapes.SimpleShape;
import io.github.retick.state.internal.capture.shapes.SimpleShape.Layout;
import io.github.retick.state.internal.content.Kind;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Collections;
import java.util.Currency;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The shapes of the JDK's immutable values. */
public final class JdkValues {
    private static final String COLOUR = "java.awt.Color";
    private static final Map<Class<?>, Supplier<Shape>> SHAPES = new HashMap<>();
    private static final Set<Class<?>> FIRST_VALUES = new HashSet<>();

    static {
        // Interned, because a game may compare them with its literals by ==.
        text(String.class, String::intern);
        box(Boolean.class, boolean.class);
        box(Byte.class, byte.class);
        box(Short.class, short.class);
        box(Character.class, char.class);
        box(Integer.class, int.class);
        box(Long.class, long.class);
        box(Float.class, float.class);
        box(Double.class, double.class);
        add(
                BigInteger.class,
                Layout.array(byte.class),
                JdkValues::putBig,
                in -> new BigInteger((byte[]) in.array(byte.class)));
        add(
                BigDecimal.class,
                new Layout(Collections.singletonList(Slot.of(".scale", int.class, true)), ElementLayout.of(byte.class)),
                (value, out) -> {
                    out.accept(value.scale());
                    putBig(value.unscaledValue(), out);
                },
                in -> {
                    int scale = in.getAsInt();
                    return new BigDecimal(new BigInteger((byte[]) in.array(byte.class)), scale);
                });
        text(UUID.class, UUID::fromString);
        text(MathContext.class, MathContext::new);
        text(Instant.class, Instant::parse);
        text(Duration.class, Duration::parse);
        text(Period.class, Period::parse);
        text(LocalDate.class, LocalDate::parse);
        text(LocalTime.class, LocalTime::parse);
        text(LocalDateTime.class, LocalDateTime::parse);
        text(OffsetDateTime.class, OffsetDateTime::parse);
        text(ZonedDateTime.class, ZonedDateTime::parse);
        text(ZoneOffset.class, ZoneOffset::of);
        FIRST_VALUES.addAll(SHAPES.keySet());
        text(OffsetTime.class, OffsetTime::parse);
        text(Year.class, text -> Year.of(Integer.parseInt(text)));
        text(YearMonth.class, text -> YearMonth.parse(text.indexOf('-') > 4 ? "+" + text : text));
        text(MonthDay.class, MonthDay::parse);
        text(ZoneId.of("UTC").getClass(), ZoneId::of);
        text(URI.class, URI::create);
        text(Currency.class, Currency::getInstance);
        add(
                Locale.class,
                Layout.array(char.class),
                (locale, out) -> out.putText(locale.toLanguageTag()),
                in -> Locale.forLanguageTag(in.text()));
    }

    private JdkValues() {}

    /** Whether its objects take no place among a game's constants. Files hold those places, so this set can never grow. */
    public static boolean isValue(Class<?> type) {
        return FIRST_VALUES.contains(type);
    }

    public static @Nullable Shape shapeOf(Class<?> type, AllowedClasses allowed, boolean today) {
        if (type == Class.class) {
            return SimpleShape.value(
                            Class.class,
                            Layout.array(char.class),
                            (value, out) -> out.putText(value.getName()),
                            in -> checked(allowed.load(in.text()), allowed))
                    .checkedBy(value -> checked((Class<?>) value, allowed));
        }
        Supplier<Shape> shape = today || isValue(type) ? SHAPES.get(type) : null;
        return shape != null ? shape.get() : type.getName().equals(COLOUR) ? colour(type) : null;
    }

    /** A game may make an object of a class that it finds in its state, so that must be a class that bytes could make. */
    private static Class<?> checked(Class<?> type, AllowedClasses allowed) {
        Class<?> element = AllowedClasses.element(type);
        boolean harmless = element == Object.class
                || isValue(element)
                || (element.isPrimitive() && element != type)
                || (element.isEnum() && element.getName().startsWith("java."));
        if (!harmless && !allowed.contains(element.getName())) {
            Refusal refusal =
                    new Refusal(allowed.refusal(element.getName()).getMessage() + ". Name it with allow or constant");
            throw AllowedClasses.isJdk(element)
                    ? refusal
                    : refusal.with(Advice.allow(AllowedClasses.packageOf(element.getName())));
        }
        return type;
    }

    /** By reflection, since the library does not depend on AWT. */
    private static <C> Shape colour(Class<C> type) {
        try {
            Method argb = type.getMethod("getRGB");
            Maker maker = new Maker(type, null, type, int.class, boolean.class);
            return SimpleShape.value(
                    type,
                    Layout.slots(Slot.of(".argb", int.class, true)),
                    (colour, out) -> {
                        try {
                            Primitives.write(Kind.INT, argb.invoke(colour), out);
                        } catch (ReflectiveOperationException failure) {
                            throw Refusal.unwrap(failure);
                        }
                    },
                    in -> maker.make(in.getAsInt(), true));
        } catch (NoSuchMethodException failure) {
            throw Refusal.unwrap(failure);
        }
    }

    private static void putBig(BigInteger value, BodyWriter out) {
        byte[] bytes = value.toByteArray();
        out.putArray(bytes, bytes.length, Kind.BYTE);
    }

    private static <V> void box(Class<V> type, Class<?> primitive) {
        Kind kind = Objects.requireNonNull(Slot.kindOf(primitive));
        add(
                type,
                Layout.slots(Slot.of("", primitive, true)),
                (value, out) -> Primitives.write(kind, value, out),
                in -> Primitives.read(kind, in));
    }

    private static <V> void text(Class<V> type, Function<String, ?> parser) {
        add(
                type,
                Layout.array(char.class),
                (value, out) -> out.putText(value.toString()),
                in -> parser.apply(in.text()));
    }

    private static <V> void add(
            Class<V> type, Layout layout, BiConsumer<V, BodyWriter> writer, Function<BodyReader, Object> maker) {
        SHAPES.put(type, () -> SimpleShape.value(type, layout, writer, maker));
    }
}
