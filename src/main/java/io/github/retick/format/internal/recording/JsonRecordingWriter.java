package io.github.retick.format.internal.recording;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.SerializedString;
import io.github.retick.format.internal.Budget;
import io.github.retick.format.internal.ByteSink;
import io.github.retick.format.internal.JsonOutput;
import io.github.retick.format.internal.mapping.Mapping;
import io.github.retick.format.internal.mapping.SaveRefusals;
import io.github.retick.format.internal.mapping.ValueType;
import io.github.retick.format.internal.mapping.ValueWriter;
import io.github.retick.format.internal.schema.JsonSchema;
import io.github.retick.replay.Recording;
import io.github.retick.replay.RecordingInfo;
import io.github.retick.replay.internal.FrozenRecording;
import io.github.retick.replay.internal.MutableRecording;
import io.github.retick.replay.internal.RecordedFailure;
import io.github.retick.replay.internal.TickLog;
import io.github.retick.state.internal.delta.ChainedState;
import io.github.retick.state.internal.types.StateSchema;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Objects;
import java.util.function.Function;

/** Writes a recording as JSON. The commands come after all that they need, so a file that is cut short can still be played. */
public final class JsonRecordingWriter {
    private static final SerializableString TICK = new SerializedString("{\"tick\":");
    private static final SerializableString PLAYER = new SerializedString(",\"player\":");

    private JsonRecordingWriter() {}

    /** Writes commands, each as an element of the array that is open. */
    private interface Lines {
        void write(JsonOutput out) throws IOException;
    }

    static <T> void write(FrozenRecording<T> frozen, Mapping mapping, OutputStream stream, Budget budget)
            throws IOException {
        byte[] state = frozen.contents().state();
        long commands = frozen.contents().commands().size();
        budget.checkCommands(commands);
        budget.take(Head.BYTES_A_COMMAND * commands + (state == null ? 0 : state.length));
        RecordedFailure<T> failure = SavableFailure.of(frozen, mapping);
        write(
                frozen.withFailure(failure),
                budget,
                stream,
                out -> writeCommands(frozen.contents().commands(), mapping.writer(budget), out),
                out -> writeCommands(Objects.requireNonNull(failure).log(), mapping.writer(budget), out));
    }

    /** Writes a file that has been read with no class of its game. */
    public static void write(CommandScan scan, Budget budget, OutputStream stream) throws IOException {
        write(
                scan.outline(),
                budget,
                stream,
                out -> scan.forEach((tick, player, command) -> writeSpelt(tick, player, command, out)),
                out -> {
                    for (Recording.Cursor<?> cursor = Objects.requireNonNull(
                                            scan.outline().recordedFailure())
                                    .commands();
                            cursor.next(); ) {
                        writeSpelt(cursor.tick(), cursor.player(), (SpeltCommand) cursor.command(), out);
                    }
                });
    }

    private static void write(
            FrozenRecording<?> frozen, Budget budget, OutputStream stream, Lines commands, Lines failed)
            throws IOException {
        int stateLayout = frozen.contents().stateLayout();
        byte[] state = frozen.contents().state();
        JsonOutput.write(stream, Head.KIND, budget, out -> {
            Head head = Head.of(frozen).checked(budget);
            head.checkPlayable(budget);
            writeHead(head, out);
            Recording.Desync desync = frozen.contents().desync();
            if (desync != null) {
                out.field("desync").writeRaw("{\"tick\":" + desync.tick() + ",\"description\":");
                out.value().writeString(desync.description());
                out.value().writeRaw('}');
            }
            if (stateLayout > 1) {
                out.field("stateLayout").writeNumber(stateLayout);
            }
            String stateRules = Head.otherStateRules(frozen);
            if (stateRules != null) {
                out.field("stateRules").writeString(stateRules);
            }
            if (!frozen.contents().schema().isEmpty()) {
                out.field("schema");
                JsonSchema.write(out, frozen.contents().schema(), StateSchema.NONE);
            }
            if (state == null) {
                out.field("state").writeNull();
            } else {
                out.field("state").writeBinary(state);
            }
            writeLog(out, "markers", frozen.contents().markers(), "name", name -> name);
            writeLog(out, "checksums", frozen.contents().checksums(), "crc", JsonOutput::hex);
            Integer last = frozen.finalChecksum();
            out.field("finalChecksum").writeString(last == null ? null : JsonOutput.hex(last));
            JsonAnswers.write(frozen.contents().answers().normalized(), budget, out);
            out.beginArray("commands");
            commands.write(out);
            out.endArray();
            RecordedFailure<?> failure = frozen.recordedFailure();
            if (failure != null) {
                budget.checkLeadIn(failure.tick() - head.end());
                out.field("failure").writeRaw("{\"tick\":" + failure.tick() + ",\"description\":");
                out.value().writeString(failure.description());
                out.value().writeRaw(",\"commands\":");
                out.beginArray();
                failed.write(out);
                out.endArray();
                out.value().writeRaw('}');
            }
            writeSeekPoints(frozen.contents(), budget, out);
        });
    }

    private static void writeHead(Head head, JsonOutput out) throws IOException {
        RecordingInfo info = head.info();
        out.field("game").writeString(info.game());
        out.field("rulesVersion").writeString(info.rulesVersion());
        out.field("tickRate").writeString(info.tickRate().toString());
        out.field("seed").writeString(Long.toString(info.seed()));
        out.strings("metadata", info.metadata());
        out.field("players").writeNumber(head.players());
        out.field("originTick").writeNumber(head.origin());
        out.field("startTick").writeNumber(head.start());
        out.field("endTick").writeNumber(head.end());
        out.field("complete").writeBoolean(head.complete());
    }

    private static <E> void writeLog(
            JsonOutput out, String name, TickLog<E> log, String field, Function<E, String> text) throws IOException {
        out.beginArray(name);
        for (long i = log.first(); i < log.end(); i++) {
            JsonGenerator json = out.element();
            json.writeStartObject();
            json.writeNumberField("tick", log.tick(i));
            json.writeStringField(field, text.apply(log.get(i)));
            json.writeEndObject();
        }
        out.endArray();
    }

    private static void writeCommands(TickLog<?> log, ValueWriter values, JsonOutput out) throws IOException {
        for (long i = log.first(); i < log.end(); i++) {
            try {
                ValueType type = values.typeOf(log.get(i));
                values.writeJson(type, log.get(i), beginCommand(log.tick(i), log.player(i), type.name(), out));
            } catch (JsonProcessingException | SaveRefusals.Changed | RuntimeException failure) {
                throw SaveRefusals.unsavable("the command at tick " + log.tick(i), failure);
            }
            out.unmetered().writeRaw('}');
        }
    }

    private static void writeSpelt(long tick, int player, SpeltCommand command, JsonOutput out) throws IOException {
        beginCommand(tick, player, command.name(), out).writeRaw(command.json() + '}');
    }

    private static JsonGenerator beginCommand(long tick, int player, String name, JsonOutput out) throws IOException {
        out.element();
        JsonGenerator json = out.unmetered();
        json.writeRaw(TICK);
        json.writeNumber(tick);
        json.writeRaw(PLAYER);
        json.writeNumber(player);
        json.writeRaw(',');
        json.writeString(name);
        json.writeRaw(':');
        return json;
    }

    private static void writeSeekPoints(MutableRecording<?> contents, Budget budget, JsonOutput out)
            throws IOException {
        TickLog<ChainedState> log = contents.seekPoints();
        if (log.size() == 0) {
            return;
        }
        SeekPointWriter writer = new SeekPointWriter(contents.origin(), contents.state(), budget);
        ByteSink data = new ByteSink();
        out.beginArray("seekPoints");
        for (long i = log.first(); i < log.end(); i++) {
            ChainedState point = writer.fit(log.get(i));
            ChainedState base = point.base();
            writer.write(point, data.clear());
            out.element()
                    .writeRaw("{\"tick\":" + point.tick() + ",\"base\":" + (base == null ? "null" : base.tick())
                            + ",\"data\":");
            out.unmetered().writeBinary(data.array(), 0, data.size());
            out.value().writeRaw('}');
        }
        out.endArray();
    }
}
