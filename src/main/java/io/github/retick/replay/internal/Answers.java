package io.github.retick.replay.internal;

import io.github.retick.internal.Text;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the outside answered to one call, each time that a command or a step made it. They hold from their tick until they are replaced. Immutable. */
public final class Answers {
    /**
     * A call within a tick.
     *
     * @param command the place of the command that makes it among those of its tick, from 1; or 0 for the step
     * @param text as {@link RecordedMethod#describe} gives it
     */
    public record Call(int command, String text) implements Comparable<Call> {
        @Override
        public int compareTo(Call other) {
            return command != other.command ? Integer.compare(command, other.command) : text.compareTo(other.text);
        }

        @Override
        public String toString() {
            return Text.show(text) + (command == 0 ? "" : " in command " + command);
        }
    }

    public final Call call;
    private final @Nullable Object[] values;

    /** Keeps the array itself. With no values, the call is no longer made. */
    public Answers(Call call, @Nullable Object... values) {
        this.call = call;
        this.values = values;
    }

    public int size() {
        return values.length;
    }

    /** One of the answers that {@link RecordedMethod} lists. */
    public @Nullable Object get(int index) {
        return values[index];
    }

    public List<@Nullable Object> asList() {
        return Collections.unmodifiableList(Arrays.asList(values));
    }

    /** Whether it has just the first {@code count} of these. */
    boolean has(@Nullable Object[] others, int count) {
        boolean same = count == values.length;
        for (int i = 0; same && i < count; i++) {
            same = Objects.equals(values[i], others[i]);
        }
        return same;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Answers answers
                && call.equals(answers.call)
                && has(answers.values, answers.values.length);
    }

    @Override
    public int hashCode() {
        return call.hashCode() + Arrays.hashCode(values);
    }

    @Override
    public String toString() {
        return call + (values.length == 0 ? " is not called" : " gives " + Text.list(asList()));
    }
}
