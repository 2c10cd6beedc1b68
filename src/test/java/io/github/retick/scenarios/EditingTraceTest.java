package io.github.retick.scenarios;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.retick.SharedData;
import io.github.retick.command.ReversibleCommand;
import io.github.retick.command.Subscription;
import io.github.retick.format.RecordingCodec;
import io.github.retick.replay.Recorder;
import io.github.retick.replay.Recording;
import io.github.retick.replay.RecordingInfo;
import io.github.retick.replay.Replayer;
import io.github.retick.replay.Verdict;
import io.github.retick.sim.Simulation;
import io.github.retick.state.Restorable;
import io.github.retick.state.StateReader;
import io.github.retick.state.StateWriter;
import io.github.retick.undo.Invoker;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** People's typing, from josephg/editing-traces (CC BY 4.0; Joseph Gentle, Vadim Dalecky and the traces' typists). */
class EditingTraceTest {
    static final class Text implements Restorable {
        final StringBuilder chars = new StringBuilder();

        @Override
        public void save(StateWriter out) {
            out.writeString("chars", chars.toString());
        }

        @Override
        public void load(StateReader in) {
            chars.replace(0, chars.length(), in.readString());
        }
    }

    record Splice(int at, int delete, String insert) implements ReversibleCommand<Text> {
        @Override
        public Splice perform(Text text) {
            String deleted = text.chars.substring(at, at + delete);
            text.chars.replace(at, at + delete, insert);
            return new Splice(at, insert.length(), deleted);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"friendsforever_flat", "json-crdt-patch", "sveltecomponent"})
    void typingUndoesRedoesAndReplaysFromJson(String name, @TempDir Path folder) throws IOException {
        JsonNode trace;
        try (InputStream in =
                new GZIPInputStream(Files.newInputStream(SharedData.path("editing/" + name + ".json.gz")))) {
            trace = new ObjectMapper().readTree(in);
        }
        String expected = trace.get("endContent").asText();
        Text text = new Text();
        Invoker<Text> invoker = new Invoker<>(text);
        Recorder<Text> recorder = Recorder.start(Simulation.of(text), RecordingInfo.of("editor", "1", 60, 0));
        Subscription recording = invoker.onApplied(recorder::record);

        for (JsonNode transaction : trace.get("txns")) {
            invoker.group("Edit", () -> {
                for (JsonNode patch : transaction.get("patches")) {
                    invoker.execute(new Splice(
                            patch.get(0).asInt(),
                            patch.get(1).asInt(),
                            patch.get(2).asText()));
                }
            });
            recorder.step();
        }
        assertEquals(expected, text.chars.toString());
        long typed = recorder.tick();
        while (invoker.undo()) {
            recorder.step();
        }
        assertEquals("", text.chars.toString());
        long undone = recorder.tick();
        while (invoker.redo()) {
            recorder.step();
        }
        assertEquals(expected, text.chars.toString());
        assertTrue(undone > typed && recorder.tick() > undone);

        RecordingCodec<Text> codec =
                RecordingCodec.<Text>builder().command("splice", Splice.class).build();
        Path file = folder.resolve("typing.json");
        codec.writeJson(recorder.stop(), file);
        recording.cancel();
        invoker.jumpTo(invoker.position() * 2 / 3);
        String partWay = text.chars.toString();
        codec.writeHistory(invoker, folder.resolve("history.json"));
        Recording<Text> loaded = codec.read(file);
        Text fresh = new Text();
        Replayer<Text> replayer = Replayer.open(loaded, Simulation.of(fresh));
        replayer.seek(typed);
        assertEquals(expected, fresh.chars.toString());
        replayer.seek(undone);
        assertEquals("", fresh.chars.toString());
        assertEquals(Verdict.VERIFIED, replayer.playToEnd());
        assertEquals(expected, fresh.chars.toString());

        Invoker<Text> restarted = new Invoker<>(fresh);
        fresh.chars.replace(0, fresh.chars.length(), partWay);
        codec.readHistory(folder.resolve("history.json"), restarted);
        restarted.jumpTo(0);
        assertEquals("", fresh.chars.toString());
        restarted.jumpTo(invoker.history().size());
        assertEquals(expected, fresh.chars.toString());
    }
}
