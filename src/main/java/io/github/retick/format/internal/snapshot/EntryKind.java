package io.github.retick.format.internal.snapshot;

import io.github.retick.state.internal.content.Kind;
import io.github.retick.state.internal.report.TracedField;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What a state can write by hand. A binary file has each by its place here, so they never move. */
enum EntryKind {
    BOOLEAN(Kind.BOOLEAN, false),
    INT(Kind.INT, false),
    LONG(Kind.LONG, false),
    FLOAT(Kind.FLOAT, false),
    DOUBLE(Kind.DOUBLE, false),
    STRING(Kind.CHAR, true),
    BYTES(Kind.BYTE, true),
    INTS(Kind.INT, true),
    LONGS(Kind.LONG, true),
    FLOATS(Kind.FLOAT, true),
    DOUBLES(Kind.DOUBLE, true),
    COUNT(Kind.INT, false),
    ENUM(Kind.INT, false),
    CAPTURE(Kind.INT, false),
    PART(Kind.INT, false),
    /** Only in JSON: parts of one name, with the indexes from 0 on. */
    LIST(Kind.INT, false);

    static final List<EntryKind> ALL = Collections.unmodifiableList(Arrays.asList(values()));

    final Kind kind;
    final boolean array;

    EntryKind(Kind kind, boolean array) {
        this.kind = kind;
        this.array = array;
    }

    static EntryKind of(@Nullable TracedField field) {
        if (field == null) {
            return PART;
        } else if (field.capture() != null) {
            return CAPTURE;
        } else if (field.constants() != null) {
            return ENUM;
        } else if (field.count()) {
            return COUNT;
        }
        for (EntryKind entry : ALL) {
            if (entry.kind == field.kind() && entry.array == field.array()) {
                return entry;
            }
        }
        throw new IllegalArgumentException("no state writes " + field);
    }

    String jsonName() {
        return name().toLowerCase(Locale.ROOT);
    }
}
