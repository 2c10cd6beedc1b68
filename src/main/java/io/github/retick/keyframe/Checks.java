package io.github.retick.keyframe;

import io.github.retick.internal.Text;
import io.github.retick.keyframe.KeyframeLayout.Channel;
import io.github.retick.keyframe.KeyframeLayout.Kind;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What tracks and recorders both ask of their input. */
final class Checks {
    /** Up to here, a double holds every tick. */
    static final long MAX_TICK = 1L << 53;

    private Checks() {}

    /** Checks a tick against the one before, which is -1 if there is none. */
    static void nextTick(long tick, long last) {
        if (tick < 0 || tick > MAX_TICK) {
            throw new IllegalArgumentException("a tick must be from 0 to " + MAX_TICK + ", but is " + tick);
        }
        if (tick <= last) {
            throw new IllegalArgumentException("tick " + tick + " is not after the last one, " + last + "; the next is "
                    + (last + 1) + " or later");
        }
    }

    static void time(double ticks, String name) {
        if (!Double.isFinite(ticks)) {
            throw new IllegalArgumentException(name + " must be finite, but is " + ticks);
        }
    }

    static String name(String name, String what) {
        if (Objects.requireNonNull(name, what).isEmpty()) {
            throw new IllegalArgumentException(what + " must not be empty");
        }
        return name;
    }

    static void width(KeyframeLayout layout, float[] array, String name) {
        if (Objects.requireNonNull(array, name).length != layout.width()) {
            throw new IllegalArgumentException(
                    name + " has length " + array.length + ", but a key has " + layout.width() + " values: " + layout);
        }
    }

    /** Refuses a pose that a cancelled rewind could not put back. Other bad values pass: they are the entity's own. */
    static void allSet(KeyframeLayout layout, float[] pose, Member member) {
        for (int c = 0; c < layout.channels().size(); c++) {
            Channel channel = layout.channels().get(c);
            for (int i = 0; i < channel.width(); i++) {
                if (Transfer.isUnset(pose[channel.offset() + i])) {
                    throw new IllegalArgumentException(
                            "entity " + Text.show(member.entity) + ": " + badValue(channel, i, Transfer.UNSET));
                }
            }
        }
    }

    private static String badValue(Channel channel, int index, float value) {
        return "value " + index + " of channel " + Text.quote(channel.name())
                + (Transfer.isUnset(value)
                        ? " was left unset; the accessor's read must set every value of every entity"
                        : " is " + value + "; every value must be set, and finite");
    }

    /** Normalizes the quaternions of the key that starts at {@code at}, and returns what is wrong with it, or null. */
    static @Nullable String normalize(KeyframeLayout layout, float[] values, int at) {
        List<Channel> channels = layout.channels();
        for (int c = 0; c < channels.size(); c++) {
            Channel channel = channels.get(c);
            int start = at + channel.offset();
            for (int i = 0; i < channel.width(); i++) {
                if (!Float.isFinite(values[start + i])) {
                    return badValue(channel, i, values[start + i]);
                }
            }
            if (channel.isWhole() && !WholeNumbers.isValid(values, start, channel.width())) {
                return "channel " + Text.quote(channel.name())
                        + " holds no whole number; set it with the channel's put";
            }
            if (channel.kind() == Kind.QUATERNION && !Quaternions.normalize(values, start)) {
                return "channel " + Text.quote(channel.name()) + " is a zero quaternion; no rotation is 0, 0, 0, 1";
            }
        }
        return null;
    }
}
