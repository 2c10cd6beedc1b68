package io.github.retick.state.internal;

import java.nio.ByteBuffer;

/** The kinds of value in a state, with how a report shows each. */
enum Kind {
    BOOLEAN(4),
    BYTE(1),
    CHAR(2),
    INT(4),
    LONG(8),
    FLOAT(4),
    DOUBLE(8);

    /** In bytes. Only the elements of an array are narrower than a word.  */
    final int width;

    Kind(int width) {
        this.width = width;
    }

    /** The words that {@code length} of these take, the last filled up with zeros. */
    long words(int length) {
        return ((long) length * width + 3) / 4;
    }

    String show(ByteBuffer data, int at) {
        return switch (this) {
            case BOOLEAN -> String.valueOf(data.getInt(at) != 0);
            case BYTE -> String.valueOf(data.get(at));
            case CHAR -> String.valueOf(data.getChar(at));
            case INT -> String.valueOf(data.getInt(at));
            case LONG -> String.valueOf(data.getLong(at));
            case FLOAT -> String.valueOf(data.getFloat(at));
            case DOUBLE -> String.valueOf(data.getDouble(at));
        };
    }
}
