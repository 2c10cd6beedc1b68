package io.github.retick.keyframe;

import io.github.retick.internal.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Names the values of a key, and says how each blends. A key is a {@code float[]} that holds the channels one after
 * another, in the order declared.
 *
 * <pre>{@code
 * KeyframeLayout pose = KeyframeLayout.builder().linear("position", 3).quaternion("rotation").build();
 * }</pre>
 *
 * <p>Immutable, and may be shared by any threads.
 */
public final class KeyframeLayout {
    private static final int MAX_WIDTH = 1 << 16;

    private final Map<String, Channel> byName;
    private final List<Channel> channels;
    private final int width;

    private KeyframeLayout(Builder builder) {
        byName = new LinkedHashMap<>(builder.channels);
        channels = Collections.unmodifiableList(new ArrayList<>(byName.values()));
        width = builder.width;
    }

    /** Starts a layout with no channels. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns the number of values in a key. */
    public int width() {
        return width;
    }

    /** Returns the channels, in order. */
    public List<Channel> channels() {
        return channels;
    }

    /**
     * Returns the channel of this name.
     *
     * @throws IllegalArgumentException if there is none
     */
    public Channel channel(String name) {
        Channel channel = byName.get(Objects.requireNonNull(name, "name"));
        if (channel == null) {
            throw new IllegalArgumentException(
                    "unknown channel " + Text.quote(name) + "; the layout has: " + Text.list(byName.keySet()));
        }
        return channel;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof KeyframeLayout layout && channels.equals(layout.channels);
    }

    @Override
    public int hashCode() {
        return channels.hashCode();
    }

    @Override
    public String toString() {
        return "[" + Text.list(channels) + "]";
    }

    boolean has(Kind kind) {
        for (Channel channel : channels) {
            if (channel.kind == kind) {
                return true;
            }
        }
        return false;
    }

    /** How a channel blends: each is named for the {@link Builder} method that declares it. More may be added. */
    public enum Kind {
        /** Along a straight line. */
        LINEAR,
        /** Along a Catmull-Rom curve. */
        SMOOTH,
        /** An angle in degrees, the short way. */
        DEGREES,
        /** An angle in radians, the short way. */
        RADIANS,
        /** A rotation, the short way. */
        QUATERNION,
        /** Not at all: a value holds until the next key. */
        STEPPED,
        /** By the game's own {@link Lerp}. */
        CUSTOM,
        /** Stepped, and an exact {@code int}. */
        INT,
        /** Stepped, and an exact {@code long}. */
        LONG
    }

    /** A run of values that blend together. Immutable. */
    public static final class Channel {
        private final String name;
        private final Kind kind;
        private final int offset;
        private final int width;
        private final @Nullable Lerp lerp;

        private Channel(String name, Kind kind, int offset, int width, @Nullable Lerp lerp) {
            this.name = name;
            this.kind = kind;
            this.offset = offset;
            this.width = width;
            this.lerp = lerp;
        }

        /** Returns the name that it was declared with. */
        public String name() {
            return name;
        }

        /** Returns how it blends. */
        public Kind kind() {
            return kind;
        }

        /** Returns the index of its first value in a key. */
        public int offset() {
            return offset;
        }

        /** Returns its number of values. */
        public int width() {
            return width;
        }

        /**
         * Writes the number of an {@code exactInt} or {@code exactLong} channel into a key.
         *
         * @throws IllegalArgumentException if it is too large for an {@code exactInt}
         * @throws IllegalStateException if the channel is of another kind
         */
        public void put(float[] key, long value) {
            checkWhole(isWhole(), "put");
            if (kind == Kind.INT && value != (int) value) {
                throw new IllegalArgumentException(
                        value + " does not fit the channel " + this + "; declare it with exactLong");
            }
            WholeNumbers.put(value, key, offset, width);
        }

        /** Returns the number that a key has in an {@code exactInt} channel; for another kind, it throws {@link IllegalStateException}. */
        public int getInt(float[] key) {
            checkWhole(kind == Kind.INT, "getInt");
            return (int) getLong(key);
        }

        /** Does the same for an {@code exactLong} or {@code exactInt} channel. */
        public long getLong(float[] key) {
            checkWhole(isWhole(), "getLong");
            return WholeNumbers.get(key, offset, width);
        }

        boolean isWhole() {
            return kind == Kind.INT || kind == Kind.LONG;
        }

        boolean isStepped() {
            return kind == Kind.STEPPED || isWhole();
        }

        private void checkWhole(boolean fits, String method) {
            if (!fits) {
                throw new IllegalStateException(method + " is not for the channel " + this);
            }
        }

        int end() {
            return offset + width;
        }

        Lerp lerp() {
            return Objects.requireNonNull(lerp);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Channel channel
                    && name.equals(channel.name)
                    && kind == channel.kind
                    && offset == channel.offset
                    && width == channel.width
                    && Objects.equals(lerp, channel.lerp);
        }

        @Override
        public int hashCode() {
            return Objects.hash(name, kind.name(), offset, width);
        }

        @Override
        public String toString() {
            return Text.show(name) + ": " + kind.name().toLowerCase(Locale.ROOT) + " " + width;
        }
    }

    /**
     * Collects channels. A blank or repeated name, a width under 1, or more than 65,536 values in all throws
     * {@link IllegalArgumentException} at once, and changes nothing. For one thread.
     */
    public static final class Builder {
        private final Map<String, Channel> channels = new LinkedHashMap<>();
        private int width;

        private Builder() {}

        /** Adds values that blend along a straight line, such as a position or a velocity. */
        public Builder linear(String name, int width) {
            return add(name, Kind.LINEAR, width, null);
        }

        /** Adds values that follow a Catmull-Rom curve, for sparse keys and cameras. The curve can overshoot a key, and by a lot where keys are unevenly spaced. */
        public Builder smooth(String name, int width) {
            return add(name, Kind.SMOOTH, width, null);
        }

        /** Adds one angle, which blends as {@link Lerp#degrees} does. */
        public Builder degrees(String name) {
            return add(name, Kind.DEGREES, 1, null);
        }

        /** Adds one angle, which blends as {@link Lerp#radians} does. */
        public Builder radians(String name) {
            return add(name, Kind.RADIANS, 1, null);
        }

        /** Adds a rotation of four values, x, y, z, w, which is stored at unit length. */
        public Builder quaternion(String name) {
            return add(name, Kind.QUATERNION, 4, null);
        }

        /** Adds values that hold until they change, which a recorder keys. Whole numbers are exact up to 16,777,216. */
        public Builder stepped(String name, int width) {
            return add(name, Kind.STEPPED, width, null);
        }

        /** Adds one stepped {@code int}, which takes two values. Use {@link Channel#put} and {@link Channel#getInt}. */
        public Builder exactInt(String name) {
            return add(name, Kind.INT, 2, null);
        }

        /** Adds one stepped {@code long}, which takes three values. Use {@link Channel#put} and {@link Channel#getLong}. */
        public Builder exactLong(String name) {
            return add(name, Kind.LONG, 3, null);
        }

        /** Adds values that the game blends. */
        public Builder custom(String name, int width, Lerp lerp) {
            return add(name, Kind.CUSTOM, width, Objects.requireNonNull(lerp, "lerp"));
        }

        /**
         * Makes the layout.
         *
         * @throws IllegalStateException if it has no channel
         */
        public KeyframeLayout build() {
            if (channels.isEmpty()) {
                throw new IllegalStateException("a layout needs at least one channel");
            }
            return new KeyframeLayout(this);
        }

        private Builder add(String name, Kind kind, int count, @Nullable Lerp lerp) {
            if (Objects.requireNonNull(name, "name").trim().isEmpty()
                    || name.chars().anyMatch(Character::isISOControl)) {
                throw new IllegalArgumentException("a channel's name must not be blank or hold control characters");
            }
            if (channels.containsKey(name)) {
                throw new IllegalArgumentException(
                        "there is already a channel " + Text.quote(name) + "; choose another name");
            }
            if (count < 1 || count > MAX_WIDTH - width) {
                throw new IllegalArgumentException("channel " + Text.quote(name) + " has width " + count
                        + "; it must be at least 1, and a key holds at most " + MAX_WIDTH + " values");
            }
            channels.put(name, new Channel(name, kind, width, count, lerp));
            width += count;
            return this;
        }
    }
}
