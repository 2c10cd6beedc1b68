package io.github.retick.state.internal.capture.schema;

import io.github.retick.state.internal.types.TypeSchema;
import java.util.Collections;

/**
 * A library whose classes a schema leaves out. One entry with its version stands for them all.
 *
 * @param within starts the names of its classes
 */
public record VersionedLibrary(String within, String version) {
    private static final String PREFIX = "retick library ";

    public static boolean isEntry(TypeSchema type) {
        return type.name().startsWith(PREFIX);
    }

    public TypeSchema entry() {
        String name = PREFIX + within + version;
        return new TypeSchema(name, 0, TypeSchema.Form.OBJECT, name, 0, "", Collections.emptyList(), "");
    }

    /** Whether the name of a type is that of one of its classes, of an array of them, or of their constants. */
    public boolean has(String type) {
        int at = type.indexOf(within);
        return at == 0 || (at > 0 && (type.charAt(at - 1) == ' ' || type.startsWith("[L", at - 2)));
    }
}
