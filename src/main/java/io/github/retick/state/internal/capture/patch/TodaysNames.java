package io.github.retick.state.internal.capture.patch;

import io.github.retick.state.internal.capture.code.LambdaOrigins;
import io.github.retick.state.internal.capture.code.LambdaShape;
import io.github.retick.state.internal.capture.code.Origins;
import io.github.retick.state.internal.capture.schema.Hints;
import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.types.TypeSchema;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the name that a type of an older schema has today. It initializes no class, since that could change the game. */
final class TodaysNames {
    private final Hints hints;

    TodaysNames(Hints hints) {
        this.hints = hints;
    }

    /** Null for a numbered class that is gone, or cannot be told from its siblings. */
    @Nullable
    String of(TypeSchema type) {
        String name = renamed(type.name());
        if (type.origin().isEmpty()) {
            return name;
        } else if (name.startsWith(LambdaShape.PREFIX)) {
            String[] parts = name.substring(LambdaShape.PREFIX.length()).split(":", -1);
            Class<?> host = parts.length == 4 ? find(parts[0]) : null;
            return host == null ? name : LambdaOrigins.findName(host, name, type.origin());
        }
        int start = name.lastIndexOf(' ') + 1;
        String className = name.substring(start);
        if (!Origins.outermost(className).equals(className)) {
            Class<?> same = find(className);
            if (same != null && Origins.isStill(same, type.origin())) {
                return name;
            }
            Class<?> outer = find(Origins.outermost(className));
            Class<?> found = hints.patches.classes().containsKey(type.name().substring(start))
                    ? same
                    : outer == null ? null : Origins.find(outer, className, type.origin());
            return found == null ? null : name.substring(0, start) + found.getName();
        }
        return name;
    }

    /** Puts each renamed class in its place, wherever the name of a type or of a class has it. */
    String renamed(String name) {
        String changed = name;
        // A class's own hint comes before that of the class around it. Only a lambda's name has several classes.
        for (boolean nested : new boolean[] {false, true}) {
            for (Map.Entry<String, Class<?>> hint : hints.patches.classes().entrySet()) {
                if (changed.equals(name) || name.startsWith(LambdaShape.PREFIX)) {
                    changed = replace(changed, hint.getKey(), hint.getValue().getName(), nested);
                }
                if (name.startsWith(LambdaShape.PREFIX) && hint.getKey().contains(".")) {
                    changed = replace(
                            changed,
                            hint.getKey().replace('.', '/'),
                            hint.getValue().getName().replace('.', '/'),
                            nested);
                }
            }
        }
        return changed;
    }

    private static String replace(String name, String old, String now, boolean nested) {
        if (!name.contains(old)) {
            return name;
        }
        return name.replaceAll(
                "(?<=^|[ :]|[\\[(;)ZBSCIJFD]L)" + Pattern.quote(old) + (nested ? "(?=\\$)" : "(?=$|[;(:.])"),
                Matcher.quoteReplacement(now));
    }

    private @Nullable Class<?> find(String className) {
        try {
            return hints.allowed.load(className);
        } catch (Refusal absent) {
            return null;
        }
    }
}
