package io.github.retick.format.internal.snapshot;

import com.fasterxml.jackson.core.JsonGenerator;
import io.github.retick.format.internal.Budget;
import io.github.retick.format.internal.JsonOutput;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;

/** Lays out JSON for people. The generator writes only the single values, each as a root. */
final class IndentedJson {
    private static final int PER_LINE = 20;

    private static final class Level {
        final char closer;
        final boolean compact;
        int count;

        Level(char closer, boolean compact) {
            this.closer = closer;
            this.compact = compact;
        }
    }

    private final JsonGenerator json;
    private final Budget budget;
    private final Deque<Level> levels = new ArrayDeque<>();
    private boolean afterKey;

    IndentedJson(JsonGenerator json, Budget budget) {
        this.json = json;
        this.budget = budget;
    }

    /** With the document's own object. */
    int depth() {
        return levels.size() + 1;
    }

    /** A compact one has many values to a line. */
    void beginObject(boolean compact) throws IOException {
        begin('{', '}', compact);
    }

    void beginArray(boolean compact) throws IOException {
        begin('[', ']', compact);
    }

    void end() throws IOException {
        Level level = levels.pop();
        if (!level.compact && level.count > 0) {
            newLine();
        }
        json.writeRaw(level.closer);
    }

    IndentedJson key(String key) throws IOException {
        text(key);
        json.writeRaw(": ");
        afterKey = true;
        return this;
    }

    /** The generator would escape an emoji. Only half a surrogate pair needs that. */
    void text(String text) throws IOException {
        if (text.codePointCount(0, text.length()) < text.length()
                && StandardCharsets.UTF_8.newEncoder().canEncode(text)) {
            value().writeRaw(JsonOutput.quote(text));
        } else {
            value().writeString(text);
        }
    }

    /** Makes way for one value, which the caller then writes. */
    JsonGenerator value() throws IOException {
        Level level = levels.peek();
        if (level != null && !afterKey) {
            json.writeRaw(level.count == 0 ? "" : ",");
            if (!level.compact || (level.count > 0 && level.count % PER_LINE == 0)) {
                newLine();
            } else if (level.count > 0) {
                json.writeRaw(' ');
            }
            level.count++;
        }
        afterKey = false;
        return json;
    }

    private void begin(char opener, char closer, boolean compact) throws IOException {
        value().writeRaw(opener);
        levels.push(new Level(closer, compact));
        budget.checkNesting(depth());
    }

    private void newLine() throws IOException {
        json.writeRaw('\n');
        for (int i = 0; i < depth(); i++) {
            json.writeRaw("  ");
        }
    }
}
