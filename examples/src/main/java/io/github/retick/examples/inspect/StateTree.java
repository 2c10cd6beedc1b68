package io.github.retick.examples.inspect;

import io.github.retick.state.Snapshot;
import java.io.IOException;
import java.io.Writer;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code inspect state}. It nests the paths of a snapshot's values, such as {@code units[3].hp}, by their steps. */
final class StateTree {
    /** The rest of a longer path stays on one line. */
    private static final int MAX_DEPTH = 60;

    private final Map<String, StateTree> children = new LinkedHashMap<>(2);
    private @Nullable String value;

    private StateTree() {}

    static void write(Snapshot state, Writer out) throws IOException {
        StateTree root = new StateTree();
        state.values().forEach(root::add);
        root.writeChildren("", out);
    }

    private void add(String path, String text) {
        StateTree node = this;
        int start = 0;
        for (int depth = 1; depth == 1 || start < path.length(); depth++) {
            int end = depth == MAX_DEPTH ? path.length() : endOfStep(path, start);
            node = node.children.computeIfAbsent(path.substring(start, end), step -> new StateTree());
            start = end;
        }
        node.value = text;
    }

    /** A step is a name, with the dot before it, or what stands in brackets. A map's key may have dots, brackets and quotes of its own. */
    private static int endOfStep(String path, int start) {
        int brackets = 0;
        boolean quoted = false;
        for (int at = start; at < path.length(); at++) {
            char unit = path.charAt(at);
            if (quoted) {
                quoted = !(path.startsWith("\"].", at) || path.startsWith("\"][", at));
            } else if (at > start && brackets == 0 && (unit == '[' || (unit == '.' && isLoneDot(path, at)))) {
                return at;
            } else {
                quoted = unit == '"';
                brackets += unit == '[' ? 1 : unit == ']' ? -1 : 0;
            }
        }
        return path.length();
    }

    /** Three dots stand for the middle of a path that is too long. */
    private static boolean isLoneDot(String path, int at) {
        return path.charAt(at - 1) != '.' && !path.startsWith("..", at);
    }

    private void writeChildren(String indent, Writer out) throws IOException {
        for (Map.Entry<String, StateTree> child : children.entrySet()) {
            String step = child.getKey().startsWith(".") ? child.getKey().substring(1) : child.getKey();
            String text = child.getValue().value;
            String line = text == null ? step : step.isEmpty() ? text : step + ": " + text;
            out.write(indent + Words.plain(line, Integer.MAX_VALUE) + "\n");
            child.getValue().writeChildren(indent + "  ", out);
        }
    }
}
