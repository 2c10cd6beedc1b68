package io.github.retick.format.internal.recording;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.github.retick.command.UndoableCommand;
import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.Budget;
import io.github.retick.format.internal.JsonOutput;
import io.github.retick.format.internal.cells.CommandColumns;
import io.github.retick.format.internal.cells.CommandDecoder;
import io.github.retick.internal.Text;
import java.io.IOException;
import java.io.StringWriter;

/** A command as a file spells it, read with no class of its game. It may stand anywhere in an undo history too. */
public record SpeltCommand(String name, String json) implements UndoableCommand<Object> {
    /** What one is taken to need, beyond its characters. */
    private static final int OVERHEAD = 72;

    /** Makes one of any command, and counts it against a budget until it is released. */
    public static final class Decoder implements CommandDecoder {
        private final JsonFactory generators = JsonOutput.factory();
        private final Budget budget;
        private long held;

        public Decoder(Budget budget) {
            this.budget = budget;
        }

        /** Hears that those made so far have been dropped. */
        void release() throws BadInput {
            budget.take(-held);
            held = 0;
        }

        @Override
        public boolean knows(String name) {
            return true;
        }

        @Override
        public BadInput unknown(String name, String where) {
            return new BadInput(Text.quote(name) + where + " cannot be read");
        }

        @Override
        public Object decode(String name, JsonParser parser) throws IOException {
            StringWriter text = new StringWriter();
            try (JsonGenerator json = generators.createGenerator(text)) {
                for (int depth = 0; ; parser.nextToken()) {
                    JsonToken token = parser.currentToken();
                    if (token.isNumeric()) {
                        json.writeNumber(parser.getText());
                    } else {
                        json.copyCurrentEvent(parser);
                    }
                    budget.take(2L * text.getBuffer().length());
                    budget.take(-2L * text.getBuffer().length());
                    depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
                    if (depth == 0) {
                        break;
                    }
                }
            }
            return make(name, text.toString());
        }

        @Override
        public void decode(CommandColumns columns) throws IOException {
            for (int row = 0; row < columns.rows(); row++) {
                columns.add(make(columns.shape().name, columns.nextJson()));
            }
        }

        private SpeltCommand make(String name, String json) throws BadInput {
            held += OVERHEAD + 2L * json.length();
            budget.take(OVERHEAD + 2L * json.length());
            return new SpeltCommand(name, escapeHalfPairs(json));
        }

        /** They can stand only in a string, and no encoding has them. */
        private static String escapeHalfPairs(String json) {
            StringBuilder escaped = null;
            for (int at = 0, point; at < json.length(); at += Character.charCount(point)) {
                point = json.codePointAt(at);
                if (point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE) {
                    escaped = escaped == null ? new StringBuilder(json.substring(0, at)) : escaped;
                    escaped.append("\\u").append(Integer.toHexString(point));
                } else if (escaped != null) {
                    escaped.appendCodePoint(point);
                }
            }
            return escaped == null ? json : escaped.toString();
        }
    }

    @Override
    public void execute(Object target) {
        throw new UnsupportedOperationException("only a RecordingCodec reads commands that can be run");
    }

    @Override
    public void undo(Object target) {
        execute(target);
    }

    @Override
    public String toString() {
        return Text.show(name + " " + json);
    }
}
