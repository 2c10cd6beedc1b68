package io.github.retick.state.internal.capture.jdk;

import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.capture.schema.Slot;
import io.github.retick.state.internal.capture.shapes.BodyReader;
import io.github.retick.state.internal.capture.shapes.BodyWriter;
import io.github.retick.state.internal.capture.shapes.ClassLayout;
import io.github.retick.state.internal.capture.shapes.Maker;
import io.github.retick.state.internal.capture.shapes.SaveContext;
import io.github.retick.state.internal.capture.shapes.Shape;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A {@code Random}, or a subclass of it. Its state is read as its serial form, which the JDK specifies. */
final class RandomShape extends Shape {
    /** What {@code setSeed} scrambles its argument with, by its specification. */
    private static final long MULTIPLIER = 0x5DEECE66DL;

    /** @param gaussian the second of a pair, which the next call will return; or null */
    private record State(long seed, @Nullable Double gaussian) {}

    /** Null where the platform has none. */
    private final @Nullable SerialHooks hooks = SerialHooks.of(Random.class);

    private final Maker maker;
    private final @Nullable MethodHandle setSeed;

    RandomShape(ClassLayout subject) {
        super(
                Form.MUTABLE,
                subject.type,
                subject.name,
                subject.fields,
                Arrays.asList(
                        Slot.of(".seed", long.class, false),
                        Slot.of(".hasGaussian", boolean.class, false),
                        Slot.of(".gaussian", double.class, false)),
                null);
        maker = subject.maker(Random.class).orByAnyConstructor();
        needsCheck = hooks == null && type != Random.class;
        setSeed = needsCheck
                ? Adder.inherited(type, Random.class, "setSeed", MethodType.methodType(void.class, long.class))
                : null;
    }

    @Override
    public void check(Object random, SaveContext context) {
        if (stateOf(random).gaussian != null) {
            throw new Refusal(
                    "its nextGaussian has a number waiting, which this platform cannot put into a subclass of Random. Use a Random or a SeededRandom");
        }
    }

    @Override
    public Object make(BodyReader in, @Nullable Object present) {
        in.skip(fields.slots);
        State state = read(in);
        return hooks == null && type == Random.class && state.gaussian != null
                ? deserialize(state.seed, state.gaussian)
                : maker.make();
    }

    @Override
    public void writeContents(Object random, BodyWriter out) {
        State state = stateOf(random);
        out.accept(state.seed);
        out.accept(state.gaussian != null ? 1 : 0);
        out.accept(Double.doubleToLongBits(state.gaussian != null ? state.gaussian : 0));
    }

    @Override
    public void fill(Object random, BodyReader in) {
        State state = read(in);
        if (hooks != null) {
            Map<String, Object> named = new HashMap<>();
            named.put("seed", state.seed);
            named.put("haveNextNextGaussian", state.gaussian != null);
            named.put("nextNextGaussian", state.gaussian != null ? state.gaussian : 0.0);
            hooks.write(random, new SerialHooks.State(named, Collections.emptyList()));
        } else if (!state.equals(stateOf(random))) {
            if (setSeed == null) {
                ((Random) random).setSeed(state.seed ^ MULTIPLIER);
            } else {
                Adder.call(setSeed, Arrays.asList(random, state.seed ^ MULTIPLIER));
            }
            if (state.gaussian != null) {
                // No method can hand it that number.
                in.discard(random);
            }
        }
    }

    private static State read(BodyReader in) {
        long seed = in.getAsLong();
        boolean waiting = in.getAsInt() != 0;
        double gaussian = Double.longBitsToDouble(in.getAsLong());
        return new State(seed, waiting ? gaussian : null);
    }

    private State stateOf(Object random) {
        Function<String, @Nullable Object> form =
                hooks != null ? hooks.read(random).fields()::get : new SerialForm(random)::field;
        boolean waiting = Boolean.TRUE.equals(form.apply("haveNextNextGaussian"));
        return new State(
                (Long) Objects.requireNonNull(form.apply("seed")),
                waiting ? (Double) form.apply("nextNextGaussian") : null);
    }

    /** The serial form ends in its three fields, by their names, and an end mark. */
    @SuppressWarnings("BanSerializableRead") // The bytes are those of a Random, with other numbers.
    private static Object deserialize(long seed, double gaussian) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
                out.writeObject(new Random(0));
            }
            byte[] form = bytes.toByteArray();
            ByteBuffer.wrap(form, form.length - 18, 17)
                    .put((byte) 1)
                    .putDouble(gaussian)
                    .putLong(seed);
            ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(form));
            SerialHooks.dropFilter(in);
            return in.readObject();
        } catch (IOException | ClassNotFoundException failure) {
            throw Refusal.unwrap(failure);
        }
    }
}
