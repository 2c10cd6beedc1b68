package io.github.retick.format.internal.recording;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.Budget;
import io.github.retick.format.internal.JsonInput;
import io.github.retick.format.internal.JsonOutput;
import io.github.retick.format.internal.JsonValues;
import io.github.retick.internal.Text;
import io.github.retick.replay.internal.AnswerLog;
import io.github.retick.replay.internal.Answers;
import io.github.retick.replay.internal.TickLog;
import io.github.retick.sim.internal.Thrown;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The array {@code answers} of a recording in JSON. An answer of a type that JSON cannot tell is an object that names it. */
final class JsonAnswers {
    private static final List<String> FIELDS = Arrays.asList("tick", "call", "gives", "command");

    private JsonAnswers() {}

    static void write(TickLog<Answers> log, Budget budget, JsonOutput out) throws IOException {
        if (log.size() == 0) {
            return;
        }
        out.beginArray("answers");
        for (long i = log.first(); i < log.end(); i++) {
            Answers answers = log.get(i);
            budget.take(BinaryAnswers.BYTES_A_CHANGE + (long) BinaryAnswers.BYTES_AN_ANSWER * answers.size());
            JsonGenerator json = out.element();
            json.writeStartObject();
            json.writeNumberField("tick", log.tick(i));
            if (answers.call.command() > 0) {
                json.writeNumberField("command", answers.call.command());
            }
            json.writeStringField("call", answers.call.text());
            json.writeArrayFieldStart("gives");
            for (Object answer : answers.asList()) {
                writeAnswer(answer, json);
            }
            json.writeEndArray();
            json.writeEndObject();
        }
        out.endArray();
    }

    static void read(JsonInput in, Head head, AnswerLog log) throws IOException {
        Map<Answers.Call, Answers.Call> calls = new HashMap<>();
        for (in.beginArray(); in.nextElement(); ) {
            long tick = 0;
            int command = 0;
            String text = "";
            List<@Nullable Object> values = new ArrayList<>();
            JsonInput.Fields fields = in.fields(3, FIELDS);
            for (String name = fields.next(); name != null; name = fields.next()) {
                switch (name) {
                    case "tick" -> tick = head.readTick(in.parser(), head.origin());
                    case "command" -> command = (int) in.whole(1, Integer.MAX_VALUE);
                    case "call" -> text = in.text();
                    default -> {
                        for (in.beginArray(); in.nextElement(); ) {
                            in.budget().take(BinaryAnswers.BYTES_AN_ANSWER);
                            values.add(readAnswer(in));
                        }
                    }
                }
            }
            in.budget().take(BinaryAnswers.BYTES_A_CHANGE);
            log.add(
                    tick,
                    new Answers(
                            calls.computeIfAbsent(new Answers.Call(command, text), call -> call), values.toArray()));
        }
    }

    private static void writeAnswer(@Nullable Object answer, JsonGenerator json) throws IOException {
        if (answer == null) {
            json.writeNull();
        } else if (answer instanceof Boolean flag) {
            json.writeBoolean(flag);
        } else if (answer instanceof Integer whole) {
            json.writeNumber(whole);
        } else if (answer instanceof String text) {
            json.writeString(text);
        } else {
            json.writeStartObject();
            json.writeFieldName(AnswerKind.of(answer).label);
            if (answer instanceof Thrown thrown) {
                json.writeStartArray();
                for (Thrown link = thrown; link != null; link = link.cause()) {
                    json.writeString(link.type());
                    json.writeString(link.message());
                }
                json.writeEndArray();
            } else if (answer instanceof Float single) {
                json.writeNumber(single);
            } else if (answer instanceof Double real) {
                json.writeNumber(real);
            } else if (answer instanceof Long whole) {
                json.writeString(whole.toString());
            } else {
                json.writeNumber(AnswerKind.bitsOf(answer));
            }
            json.writeEndObject();
        }
    }

    private static @Nullable Object readAnswer(JsonInput in) throws IOException {
        JsonParser parser = in.parser();
        if (in.isNull()) {
            return null;
        } else if (parser.currentToken().isBoolean()) {
            return in.bool();
        } else if (parser.currentToken().isNumeric()) {
            return (int) in.whole(Integer.MIN_VALUE, Integer.MAX_VALUE);
        } else if (parser.hasToken(JsonToken.VALUE_STRING)) {
            return in.text();
        }
        JsonValues.require(parser, JsonToken.START_OBJECT, "an answer");
        String label = String.valueOf(parser.nextFieldName());
        parser.nextToken();
        Object answer = switch (label) {
            case "float" -> Float.valueOf(in.single());
            case "double" -> Double.valueOf(JsonValues.real(parser));
            case "long" -> Long.valueOf(JsonHeadReader.quotedLong(in));
            case "char", "short", "byte" ->
                AnswerKind.valueOf(label.toUpperCase(Locale.ROOT))
                        .ofBits(in.whole(Short.MIN_VALUE, Character.MAX_VALUE));
            case "throws" -> {
                in.beginArray();
                yield readThrown(in, 0);
            }
            default -> throw new BadInput("there is no kind of answer " + Text.quote(label));
        };
        if (answer == null || parser.nextToken() != JsonToken.END_OBJECT) {
            throw new BadInput("an answer must have one type and one value");
        }
        return answer;
    }

    private static @Nullable Thrown readThrown(JsonInput in, int depth) throws IOException {
        if (!in.nextElement()) {
            return null;
        }
        String type = in.text();
        if (depth == Thrown.MAX_DEPTH || !in.nextElement()) {
            throw new BadInput("an exception must be up to " + Thrown.MAX_DEPTH + " pairs of a class and a message");
        }
        return new Thrown(type, in.isNull() ? null : in.text(), readThrown(in, depth + 1));
    }
}
