package io.github.retick.format.internal.recording;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.SerializedString;
import io.github.retick.command.ICommand;
import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.Budget;
import io.github.retick.format.internal.JsonInput;
import io.github.retick.format.internal.JsonValues;
import io.github.retick.format.internal.Source;
import io.github.retick.format.internal.mapping.Mapping;
import io.github.retick.format.internal.mapping.ValueReader;
import io.github.retick.format.internal.mapping.ValueType;
import io.github.retick.replay.RecordingInfo;
import io.github.retick.replay.internal.Reel;
import io.github.retick.replay.internal.Tape;
import io.github.retick.replay.internal.TickLog;
import java.io.IOException;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one recording from JSON. */
public final class JsonRecordingReader<T> {
    private static final SerializableString TICK = new SerializedString("tick");
    private static final SerializableString PLAYER = new SerializedString("player");
    private static final Pattern HEX = Pattern.compile("[0-9a-fA-F]{8}");

    private final Head head;
    private final Budget budget;
    private final ValueReader values;
    private final Reel<T> reel = new Reel<>();
    private @Nullable Integer finalChecksum;
    private boolean hasState;
    /** The ticks before this one have been read whole. */
    private long reached;

    private JsonRecordingReader(Head head, Mapping mapping, Budget budget) {
        this.head = head;
        this.budget = budget;
        values = mapping.reader(head.info().rulesVersion(), budget);
        reached = head.origin();
        reel.setStart(head.start());
        reel.addPlayer(head.players() - 1);
    }

    /** With {@code recovering}, a file that is cut short after its state gives its whole ticks. */
    public static <T> Tape<T> read(Source source, Mapping mapping, Rules rules, boolean recovering) throws IOException {
        Head head = JsonHeadReader.read(source);
        RecordingInfo info;
        try {
            info = rules.admit(head.info());
        } catch (BadInput refusal) {
            throw source.error(String.valueOf(refusal.getMessage()), null);
        }
        JsonRecordingReader<T> reader = new JsonRecordingReader<>(head, mapping, source.budget());
        return JsonInput.pass(source, true, in -> {
            try {
                reader.readFields(in);
            } catch (IOException | IllegalArgumentException problem) {
                if (recovering && source.atEnd() && reader.hasState) {
                    return Head.wholeTicks(reader.reel, info, reader.reached);
                }
                throw problem;
            }

            Tape<T> tape = reader.reel.toTape(info, head.end(), reader.finalChecksum, head.complete());
            in.end();
            return tape;
        });
    }

    private void readFields(JsonInput in) throws IOException {
        JsonInput.Fields fields = JsonHeadReader.fields(in);
        for (String name = fields.next(); name != null; name = fields.next()) {
            switch (name) {
                case "state" -> {
                    reel.setOrigin(head.origin(), in.isNull() ? null : in.bytes());
                    hasState = true;
                }
                case "markers" -> readLog(in, "name", head.start(), JsonInput::text, reel::addMarker);
                case "checksums" -> readLog(in, "crc", head.origin(), JsonRecordingReader::checksum, reel::addChecksum);
                case "finalChecksum" -> finalChecksum = in.isNull() ? null : checksum(in);
                case "commands" -> {
                    for (in.beginArray(); in.nextElement(); ) {
                        readCommand(in);
                    }
                    reached = head.end();
                }
                default -> in.skip();
            }
        }
    }

    private <E> void readLog(JsonInput in, String field, long first, JsonInput.Body<E> value, BiConsumer<Long, E> log)
            throws IOException {
        for (in.beginArray(); in.nextElement(); ) {
            long tick = 0;
            E item = null;
            JsonInput.Fields fields = in.fields("tick", field);
            for (String name = fields.next(); name != null; name = fields.next()) {
                if (name.equals(field)) {
                    item = value.read(in);
                } else {
                    tick = tick(in.parser(), first);
                }
            }
            budget.take(32);
            log.accept(tick, Objects.requireNonNull(item));
        }
    }

    @SuppressWarnings("unchecked") // The registration vouches for the commands' target.
    private void readCommand(JsonInput in) throws IOException {
        JsonParser parser = in.parser();
        JsonValues.require(parser, JsonToken.START_OBJECT, "a command, which is an object");
        long tick = -1;
        int player = -1;
        String name = null;
        Object command = null;
        // Guessing the usual order spares the parser a look-up of the key.
        for (String key = nextKey(parser, TICK); key != null; key = nextKey(parser, player < 0 ? PLAYER : null)) {
            boolean isTick = key.equals("tick");
            boolean isPlayer = !isTick && key.equals("player");
            if (isTick ? tick >= 0 : isPlayer ? player >= 0 : key.equals(name)) {
                throw BadInput.repeatedField(key);
            }
            reached = Math.max(reached, tick);
            parser.nextToken();
            if (isTick) {
                tick = tick(parser, head.origin());
            } else if (isPlayer) {
                player = (int) JsonValues.whole(parser, 0, head.players() - 1);
            } else if (name != null) {
                throw new BadInput("an entry has \"tick\", \"player\" and one command, but this has both "
                        + BadInput.quote(name) + " and " + BadInput.quote(key));
            } else {
                name = key;
                ValueType type = values.command(key);
                if (type == null) {
                    in.skip();
                } else {
                    command = values.read(type, parser);
                }
            }
        }
        if (tick < 0 || player < 0) {
            throw BadInput.missingField(tick < 0 ? "tick" : "player");
        }
        if (command == null) {
            throw name == null
                    ? new BadInput("the entry at tick " + tick + " has no command")
                    : values.unknown(name, ICommand.class, " at tick " + tick);
        }
        budget.checkCommands(reel.commands().size() + 1);
        budget.take(Head.BYTES_A_COMMAND);
        reel.addCommand(tick, player, (ICommand<T>) command);
        reached = tick;
    }

    private static @Nullable String nextKey(JsonParser parser, @Nullable SerializableString guess) throws IOException {
        if (guess == null) {
            return parser.nextFieldName();
        }
        return parser.nextFieldName(guess) || parser.hasToken(JsonToken.FIELD_NAME) ? parser.currentName() : null;
    }

    private long tick(JsonParser parser, long first) throws IOException {
        long tick = JsonValues.whole(parser, 0, TickLog.MAX_TICK);
        if (tick < first || tick > head.end()) {
            throw new BadInput("tick " + tick + " lies outside the recording, which runs from " + first
                    + " to its \"endTick\", " + head.end());
        }
        return tick;
    }

    private static int checksum(JsonInput in) throws IOException {
        if (!in.parser().hasToken(JsonToken.VALUE_STRING)
                || !HEX.matcher(in.parser().getText()).matches()) {
            throw JsonValues.expected("a string of 8 hex digits", in.parser());
        }
        return (int) Long.parseLong(in.parser().getText(), 16);
    }
}
