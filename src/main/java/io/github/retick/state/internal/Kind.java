package io.github.retick.state.internal;

import java.nio.ByteBuffer;

/** The kinds of value in a state, with how a report shows each. */
enum Kind {
    BOOLEAN(1),
    BYTE(1),
    CHAR(2),
    INT(4),
    LONG(8),
    FLOAT(4),
    DOUBLE(8);

    final int width;

    Kind(int width) {
        this.width = width;
    }

    String show(ByteBuffer data, int at) {
        return switch (this) {
            case BOOLEAN -> String.valueOf(data.get(at) != 0);
            case BYTE -> String.valueOf(data.get(at));
            case CHAR -> String.valueOf(data.getChar(at));
            case INT -> String.valueOf(data.getInt(at));
            case LONG -> String.valueOf(data.getLong(at));
            case FLOAT -> String.valueOf(data.getFloat(at));
            case DOUBLE -> String.valueOf(data.getDouble(at));
        };
    }
}
