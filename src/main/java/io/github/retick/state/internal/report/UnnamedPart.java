package io.github.retick.state.internal.report;

import org.jspecify.annotations.Nullable;

/** What a part has written in a state that has come without names. It can only be compared with one that has them. */
public final class UnnamedPart implements StatePart {
    public final int[] words;

    public UnnamedPart(int[] words) {
        this.words = words;
    }

    @Override
    public String type() {
        return WrittenPart.TYPE;
    }

    @Override
    public int size() {
        return 0;
    }

    @Override
    public int firstElement() {
        return 0;
    }

    @Override
    public String label(int entry) {
        throw new IndexOutOfBoundsException();
    }

    @Override
    public @Nullable StatePart part(int entry) {
        throw new IndexOutOfBoundsException();
    }

    @Override
    public String text(int entry) {
        throw new IndexOutOfBoundsException();
    }
}
