package io.github.retick.format;

import com.fasterxml.jackson.core.JsonGenerator;
import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.Budget;
import io.github.retick.format.internal.DatabindVersion;
import io.github.retick.format.internal.FileKind;
import io.github.retick.format.internal.JsonInput;
import io.github.retick.format.internal.JsonOutput;
import io.github.retick.format.internal.RewindableInput;
import io.github.retick.format.internal.disk.Save;
import io.github.retick.input.Bindings;
import io.github.retick.internal.Text;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Saves and loads a player's {@link Bindings} as JSON. A file holds the keys and shortcuts of each action, by its name, and the
 * player's settings. The commands stay in the game.
 *
 * <p>Saving to a path is atomic. Streams are left open. Reading throws {@link RecordingFormatException} for bad input,
 * such as an unknown action or a key that is bound twice, and then changes nothing.
 *
 * <p>Immutable, and may be shared by any threads.
 *
 * @param <K> the type of key
 */
public final class BindingsCodec<K> {
    private static final FileKind KIND = new FileKind("bindings", 2);

    private interface KeyWriter<K> {
        void write(JsonGenerator json, K key) throws IOException;
    }

    private final KeyWriter<K> writer;
    private final JsonInput.Body<K> reader;

    private BindingsCodec(KeyWriter<K> writer, JsonInput.Body<K> reader) {
        DatabindVersion.check();
        this.writer = writer;
        this.reader = reader;
    }

    /** A codec for an engine's key codes, which it writes as numbers. */
    public static BindingsCodec<Integer> ofInt() {
        return new BindingsCodec<>(
                (json, key) -> json.writeNumber(key), in -> (int) in.whole(Integer.MIN_VALUE, Integer.MAX_VALUE));
    }

    /** A codec for keys that are strings. */
    public static BindingsCodec<String> ofString() {
        return of(key -> key, name -> name);
    }

    /** A codec that knows constants by their names. */
    public static <E extends Enum<E>> BindingsCodec<E> ofEnum(Class<E> type) {
        Map<String, E> constants = new HashMap<>();
        for (E constant : type.getEnumConstants()) {
            constants.put(constant.name(), constant);
        }
        return of(Enum::name, constants::get);
    }

    /**
     * A codec that writes any key as a string. Writing throws {@link IllegalArgumentException} for a key whose name
     * does not parse back to it.
     *
     * @param parse returns null, or throws {@link IllegalArgumentException}, for a name that it does not know
     */
    public static <K> BindingsCodec<K> of(
            Function<? super K, String> name, Function<String, ? extends @Nullable K> parse) {
        Objects.requireNonNull(name, "name");
        Objects.requireNonNull(parse, "parse");
        return new BindingsCodec<>(
                (json, key) -> {
                    String text = name.apply(key);
                    if (text == null || !key.equals(parse.apply(text))) {
                        throw new IllegalArgumentException("the key " + Text.show(key) + " cannot be saved: its name, "
                                + Text.show(text) + ", does not parse back to it");
                    }
                    json.writeString(text);
                },
                in -> parseKey(in.text(), parse));
    }

    /** Saves one JSON document, in UTF-8, with one action to a line. */
    public void writeJson(Bindings<K, ?> bindings, Path path) throws IOException {
        new Save(ReadLimits.defaults(), (out, budget) -> writeJson(bindings, out), source -> {}).to(path);
    }

    /** Writes JSON to a stream, and flushes it. */
    public void writeJson(Bindings<K, ?> bindings, OutputStream out) throws IOException {
        JsonOutput.write(out, KIND, Budget.ofSave(ReadLimits.defaults()), document -> {
            document.field("deadZone").writeNumber(bindings.deadZone());
            Map<String, String> rules = new LinkedHashMap<>();
            bindings.opposites().forEach((action, rule) -> rules.put(action, rule.name()));
            document.strings("opposites", rules);
            JsonGenerator json = document.field("actions");
            json.writeRaw('{');
            String separator = "\n    ";
            for (Map.Entry<String, List<List<K>>> action :
                    bindings.shortcutMap().entrySet()) {
                json.writeRaw(separator);
                json.writeString(action.getKey());
                json.writeRaw(": ");
                json.writeStartArray();
                for (List<K> shortcut : action.getValue()) {
                    writeShortcut(shortcut, json);
                }
                json.writeEndArray();
                separator = ",\n    ";
            }
            json.writeRaw("\n  }");
        });
    }

    /**
     * Loads a file into bindings. An action that the file does not name, such as one added since it was saved, keeps
     * those of its keys that the file does not use.
     */
    public void read(Path path, Bindings<K, ?> into) throws IOException {
        Objects.requireNonNull(into, "into");
        load(RewindableInput.of(path, ReadLimits.defaults()), into);
    }

    /** Loads a stream, to its end, as {@link #read(Path, Bindings)} does a file. */
    public void read(InputStream in, Bindings<K, ?> into) throws IOException {
        Objects.requireNonNull(into, "into");
        load(RewindableInput.of(in, ReadLimits.defaults()), into);
    }

    /** A key with no modifier is written by itself, and not as an array. */
    private void writeShortcut(List<K> keys, JsonGenerator json) throws IOException {
        if (keys.size() == 1) {
            writer.write(json, keys.get(0));
            return;
        }
        json.writeStartArray();
        for (K key : keys) {
            writer.write(json, key);
        }
        json.writeEndArray();
    }

    private void load(RewindableInput source, Bindings<K, ?> into) throws IOException {
        BindingsFile<K> file;
        try (source) {
            int version = JsonInput.checkEnvelope(source, KIND);
            file = JsonInput.pass(source, true, in -> new BindingsFile<>(into, reader, version, in));
        }
        file.apply();
    }

    private static <K> K parseKey(String text, Function<String, ? extends @Nullable K> parse) throws BadInput {
        K key;
        try {
            key = parse.apply(text);
        } catch (IllegalArgumentException refused) {
            throw new BadInput(unknownKey(text), refused);
        }
        if (key == null) {
            throw new BadInput(unknownKey(text));
        }
        return key;
    }

    private static String unknownKey(String text) {
        return "unknown key " + Text.quote(text) + ". Correct or remove it";
    }
}
