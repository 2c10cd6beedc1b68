package io.github.retick.format.internal.snapshot;

import java.util.HashMap;
import java.util.Map;

/** The keys of a JSON save. Those that start with one {@code @} are marks, so a name that starts with one gets another. */
final class Keys {
    static final String TYPE = "@type";
    static final String ID = "@id";
    static final String REF = "@ref";
    static final String VALUE = "@value";
    static final String ORDER = "@order";
    static final String LAYOUT = "@layout";
    static final String OBJECTS = "@objects";
    static final String FACTS = "@facts";

    private final Map<String, Integer> uses = new HashMap<>();

    static String escape(String name) {
        return name.startsWith("@") ? "@" + name : name;
    }

    /** The key of a field, which may have no name. */
    String of(String name) {
        return unique(name.isEmpty() ? VALUE : escape(name));
    }

    /** The text itself when it is first met, and then with {@code #2}, {@code #3} and so on. */
    String unique(String text) {
        String key = text;
        while (uses.putIfAbsent(key, 1) != null) {
            key = text + "#" + uses.merge(text, 1, Integer::sum);
        }
        return key;
    }
}
