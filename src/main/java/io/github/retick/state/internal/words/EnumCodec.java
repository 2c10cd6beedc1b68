package io.github.retick.state.internal.words;

import io.github.retick.state.StateCodec;
import io.github.retick.state.StateReader;
import io.github.retick.state.StateWriter;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Objects;

/** Writes a constant as the {@link String#hashCode} of its name, which is the same in every JVM. */
public final class EnumCodec<E extends Enum<E>> implements StateCodec<E> {
    private final String typeName;
    private final E[] constants;
    private final int[] hashes;

    public EnumCodec(Class<E> type) {
        typeName = type.getSimpleName();
        constants = Objects.requireNonNull(type.getEnumConstants(), () -> type + " is not an enum");
        Arrays.sort(
                constants, Comparator.comparingInt(constant -> constant.name().hashCode()));
        hashes = new int[constants.length];
        for (int i = 0; i < constants.length; i++) {
            hashes[i] = constants[i].name().hashCode();
            if (i > 0 && hashes[i] == hashes[i - 1]) {
                throw new IllegalArgumentException("the names " + constants[i - 1].name() + " and "
                        + constants[i].name() + " of " + typeName + " have the same hash code; rename one");
            }
        }
    }

    @Override
    public void write(StateWriter out, E value) {
        out.writeInt("", StateBuffer.present(typeName, value).name().hashCode());
        ((StateBuffer) out).noteEnum(this);
    }

    @Override
    public E read(StateReader in) {
        int hash = in.readInt();
        int index = Arrays.binarySearch(hashes, hash);
        if (index < 0) {
            throw ((LoadableState) in).mismatch("a constant of " + typeName, show(hash));
        }
        return constants[index];
    }

    public String show(int hash) {
        int index = Arrays.binarySearch(hashes, hash);
        return index < 0 ? "an unknown one (" + hash + ")" : constants[index].name();
    }
}
