package io.github.retick.format;

import com.fasterxml.jackson.core.JsonToken;
import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.JsonInput;
import io.github.retick.format.internal.JsonValues;
import io.github.retick.input.Bindings;
import io.github.retick.internal.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A file of bindings that has been read and checked whole, and has changed nothing yet. */
final class BindingsFile<K> {
    /** A plain key has no modifiers. */
    private record Stroke<K>(Set<K> modifiers, K key) {
        static <K> Stroke<K> of(List<K> keys) {
            return new Stroke<>(new HashSet<>(keys.subList(0, keys.size() - 1)), keys.get(keys.size() - 1));
        }
    }

    private final Bindings<K, ?> into;
    private final JsonInput.Body<K> reader;
    private final int version;
    private final Map<Stroke<K>, String> owners = new HashMap<>();
    private Map<String, List<List<K>>> shortcuts = new LinkedHashMap<>();
    private Map<String, Bindings.Opposites> rules = Collections.emptyMap();
    private double deadZone;

    BindingsFile(Bindings<K, ?> into, JsonInput.Body<K> reader, int version, JsonInput in) throws IOException {
        this.into = into;
        this.reader = reader;
        this.version = version;
        deadZone = into.defaultDeadZone();
        List<String> names = Arrays.asList("kind", "version", "actions", "deadZone", "opposites");
        JsonInput.Fields fields = in.fields(3, version == 1 ? names.subList(0, 3) : names);
        for (String field = fields.next(); field != null; field = fields.next()) {
            switch (field) {
                case "actions" -> shortcuts = in.map(this::readAction);
                case "opposites" -> rules = in.map(this::readRule);
                case "deadZone" -> {
                    deadZone = JsonValues.real(in.parser());
                    if (!(deadZone >= 0 && deadZone < 1)) {
                        throw new BadInput("the dead zone must be from 0 to below 1, not " + deadZone);
                    }
                }
                default -> in.skip();
            }
        }
        in.end();
    }

    /** What the file does not name keeps what the file does not use. One of version 1 names nothing with a modifier. */
    void apply() {
        Map<String, List<List<K>>> all = new LinkedHashMap<>();
        into.shortcutMap().forEach((action, present) -> {
            List<List<K>> own = new ArrayList<>(shortcuts.getOrDefault(action, Collections.emptyList()));
            for (List<K> shortcut : present) {
                boolean replaced = shortcuts.containsKey(action) && (version > 1 || shortcut.size() == 1);
                if (!replaced && !owners.containsKey(Stroke.of(shortcut))) {
                    own.add(shortcut);
                }
            }
            all.put(action, own);
        });
        into.setShortcutMap(all);
        into.setDeadZone(deadZone);
        rules.forEach(into::setOpposites);
    }

    private List<List<K>> readAction(JsonInput in) throws IOException {
        String action = in.parser().currentName();
        if (!into.shortcutMap().containsKey(action)) {
            throw new BadInput("unknown action " + Text.quote(action) + "; declared: "
                    + BadInput.list(into.shortcutMap().keySet()) + ". Correct or remove it, or declare it in the game");
        }
        List<List<K>> own = new ArrayList<>();
        for (in.beginArray(); in.nextElement(); ) {
            boolean isShortcut = version > 1 && in.parser().hasToken(JsonToken.START_ARRAY);
            List<K> stroke = isShortcut ? readShortcut(in) : Collections.singletonList(reader.read(in));
            // Its entries here and in the bindings.
            in.budget().take(256);
            String other = owners.put(Stroke.of(stroke), action);
            if (other != null) {
                throw new BadInput((isShortcut
                                ? "the shortcut " + Text.list(stroke)
                                : "the key " + Text.quote(in.parser().getText()))
                        + " of " + Text.quote(action) + " is already bound to " + Text.quote(other)
                        + ". Remove one of the two");
            }
            own.add(stroke);
        }
        return own;
    }

    private List<K> readShortcut(JsonInput in) throws IOException {
        List<K> stroke = new ArrayList<>();
        while (in.nextElement() && stroke.size() <= Byte.SIZE) {
            stroke.add(reader.read(in));
        }
        if (stroke.isEmpty() || stroke.size() > Byte.SIZE || new HashSet<>(stroke).size() < stroke.size()) {
            throw new BadInput("a shortcut needs up to 7 modifiers and then a key, all different");
        }
        return stroke;
    }

    private Bindings.Opposites readRule(JsonInput in) throws IOException {
        String action = in.parser().currentName();
        if (!into.opposites().containsKey(action)) {
            throw new BadInput(Text.quote(action) + " names no pair of opposites; declared: "
                    + BadInput.list(into.opposites().keySet()));
        }
        String name = in.text();
        for (Bindings.Opposites rule : Bindings.Opposites.values()) {
            if (rule.name().equals(name)) {
                return rule;
            }
        }
        throw new BadInput("unknown rule " + Text.quote(name) + "; known: LAST_WINS, NEUTRAL");
    }
}
