package io.github.retick.format.internal.recording;

import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.Budget;
import io.github.retick.format.internal.ByteReader;
import io.github.retick.format.internal.JsonInput;
import io.github.retick.format.internal.RewindableInput;
import io.github.retick.format.internal.cells.CommandDecoder;
import io.github.retick.format.internal.schema.JsonSchema;
import io.github.retick.replay.RecordingInfo;
import io.github.retick.replay.internal.FrozenRecording;
import io.github.retick.replay.internal.MutableRecording;
import io.github.retick.replay.internal.RecordedFailure;
import io.github.retick.replay.internal.TickLog;
import io.github.retick.state.internal.types.StateSchema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Reads one recording from JSON. */
final class JsonRecordingReader<T> {
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record SeekPoint(long tick, @Nullable Long base, byte[] data) {}

    private final Head head;
    private final CommandDecoder decoder;
    private final CommandTap tap;
    private final MutableRecording<T> contents = new MutableRecording<>();
    private final JsonCommandReader commands;
    private @Nullable Integer finalChecksum;
    private boolean hasState;
    private @Nullable RecordedFailure<T> failure;

    /** They wait for the state and the checksums, which may come after them. */
    private final List<SeekPoint> seekPoints = new ArrayList<>();

    private JsonRecordingReader(Head head, CommandDecoder decoder, CommandTap tap) {
        this.tap = tap;
        this.head = head;
        this.decoder = decoder;
        contents.setStateRules(head.info().rulesVersion());
        commands = new JsonCommandReader(head, contents, decoder, tap);
        contents.setStart(head.start());
        contents.addPlayer(head.players() - 1);
    }

    /** With {@code recovering}, a file that is cut short after its state gives its whole ticks. */
    static <T> FrozenRecording<T> read(
            RewindableInput source, Decoders decoders, Rules rules, boolean recovering, CommandTap tap)
            throws IOException {
        int version = JsonInput.checkEnvelope(source, Head.KIND);
        Head head = JsonHeadReader.read(source, version);
        RecordingInfo info;
        try {
            info = rules.admit(head.info());
            head.checkPlayable(source.budget());
        } catch (BadInput refusal) {
            throw source.error(String.valueOf(refusal.getMessage()), null);
        }

        JsonRecordingReader<T> reader =
                new JsonRecordingReader<>(head, decoders.decoder(head.info().rulesVersion(), source.budget()), tap);
        return JsonInput.pass(source, true, in -> {
            try {
                reader.readFields(in, version);
            } catch (IOException | IllegalArgumentException problem) {
                if (recovering && source.atEnd() && reader.hasState) {
                    return reader.recover(info, in.budget());
                }
                throw problem;
            }
            reader.addSeekPoints(in.budget());
            FrozenRecording<T> frozen = reader.contents
                    .freeze(info, head.end(), reader.finalChecksum, head.complete())
                    .withFailure(reader.failure);
            in.end();
            return frozen;
        });
    }

    private FrozenRecording<T> recover(RecordingInfo info, Budget budget) throws BadInput {
        long reached = commands.reached();
        tap.onRewind(reached);
        seekPoints.removeIf(point -> contents.checksums().at(point.tick) == null);
        addSeekPoints(budget);
        contents.rewindTo(reached);
        return Head.brokenOff(contents, info, reached).withFailure(reached == head.end() ? failure : null);
    }

    private void addSeekPoints(Budget budget) throws BadInput {
        SeekPointReader reader = new SeekPointReader(contents, budget);
        for (SeekPoint point : seekPoints) {
            reader.read(point.tick, point.base, new ByteReader(point.data, point.data.length, budget));
        }
    }

    private void readSeekPoints(JsonInput in) throws IOException {
        for (in.beginArray(); in.nextElement(); ) {
            long tick = 0;
            Long base = null;
            byte[] data = {};
            JsonInput.Fields fields = in.fields("tick", "base", "data");
            for (String name = fields.next(); name != null; name = fields.next()) {
                switch (name) {
                    case "tick" -> tick = head.readTick(in.parser(), head.origin() + 1);
                    case "base" -> base = in.isNull() ? null : head.readTick(in.parser(), head.origin());
                    default -> data = in.bytes();
                }
            }
            in.budget().take(96);
            seekPoints.add(new SeekPoint(tick, base, data));
        }
    }

    private void readDesync(JsonInput in) throws IOException {
        long tick = 0;
        String description = "";
        JsonInput.Fields fields = in.fields("tick", "description");
        for (String name = fields.next(); name != null; name = fields.next()) {
            if (name.equals("tick")) {
                tick = in.whole(0, TickLog.MAX_TICK);
            } else {
                description = in.text();
            }
        }
        contents.setDesync(tick, description);
    }

    private RecordedFailure<T> readFailure(JsonInput in) throws IOException {
        long tick = 0;
        String description = "";
        MutableRecording<T> failed = new MutableRecording<>();
        Head beyond = new Head(head.info(), TickLog.MAX_PLAYER + 1, head.end(), head.end(), TickLog.MAX_TICK, false);
        JsonInput.Fields fields = in.fields("tick", "description", "commands");
        for (String name = fields.next(); name != null; name = fields.next()) {
            switch (name) {
                case "tick" -> tick = in.whole(head.end(), TickLog.MAX_TICK);
                case "description" -> description = in.text();
                default -> new JsonCommandReader(beyond, failed, decoder, CommandTap.NONE).readAll(in);
            }
        }
        in.budget().checkLeadIn(tick - head.end());
        return new RecordedFailure<>(tick, description, failed.commands());
    }

    private void readFields(JsonInput in, int version) throws IOException {
        JsonInput.Fields fields = JsonHeadReader.fields(in, version);
        for (String name = fields.next(); name != null; name = fields.next()) {
            switch (name) {
                case "state" -> {
                    contents.setOrigin(head.origin(), in.isNull() ? null : in.bytes());
                    hasState = true;
                }
                case "stateLayout" -> contents.setStateLayout((int) in.whole(1, Head.NEWEST_STATE_LAYOUT));
                case "schema" -> contents.setSchema(JsonSchema.read(in, StateSchema.NONE));
                case "markers" -> readLog(in, "name", head.start(), JsonInput::text, contents::addMarker);
                case "checksums" -> readLog(in, "crc", head.origin(), JsonInput::checksum, contents::addChecksum);
                case "finalChecksum" -> finalChecksum = in.isNull() ? null : in.checksum();
                case "commands" -> commands.readAll(in);
                case "stateRules" -> contents.setStateRules(in.text());
                case "seekPoints" -> readSeekPoints(in);
                case "desync" -> readDesync(in);
                case "answers" -> JsonAnswers.read(in, head, contents.answers());
                case "failure" -> failure = readFailure(in);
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
                    tick = head.readTick(in.parser(), first);
                }
            }
            in.budget().take(32);
            log.accept(tick, Objects.requireNonNull(item));
        }
    }
}
