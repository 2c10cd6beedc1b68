package io.github.retick.format;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.replay.Recording;
import io.github.retick.replay.internal.Answers;
import io.github.retick.replay.internal.MutableRecording;
import io.github.retick.sim.internal.Thrown;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class AnswerFilesTest {
    /** It has a desync, and an answer of every kind. */
    static Recording<Object> sample() {
        MutableRecording<Object> contents = new MutableRecording<>();
        Answers.Call key = new Answers.Call(0, "input.isKeyPressed(62)");
        contents.answers().add(0, new Answers(key, true));
        contents.answers()
                .add(
                        1,
                        new Answers(
                                new Answers.Call(1, "all.get()"), null, 7, 0.5f, "Zoë", 8L, 0.25, 'x', (short) 9, (byte)
                                        -1));
        contents.answers().add(2, new Answers(key));
        contents.answers()
                .add(
                        2,
                        new Answers(
                                new Answers.Call(0, "disk.run()"),
                                new Thrown("a.B", "full", new Thrown("c.D", null, null))));
        contents.addCommand(1, 0, Samples.Gear.LOW);
        contents.setDesync(2, "player 1 \"differs\"");
        return contents.freeze(Samples.INFO, 3, null, true);
    }

    @ParameterizedTest
    @EnumSource
    void answersAndADesyncComeBack(Format format) throws IOException {
        Recording<Object> read = Samples.CODEC.read(new ByteArrayInputStream(format.write(sample())));

        assertEquals(sample(), read);
        assertEquals(Optional.of(new Recording.Desync(2, "player 1 \"differs\"")), read.desync());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "{\"char\":120}|{\"char\":-1}|the answer -1 is no char",
                "{\"char\":120}|{\"word\":1}|there is no kind of answer \"word\"",
                "{\"char\":120}|{\"char\":1,\"byte\":1}|one type and one value",
                "null,7|null,7.5|whole number",
                "\"c.D\",null|\"c.D\"|pairs of a class and a message",
                "{\"tick\":0,\"call\"|{\"tick\":3,\"call\"|out of order",
                "{\"tick\":0,\"call\"|{\"tick\":4,\"call\"|outside the recording"
            })
    void aWrongAnswerIsRefusedWithItsCause(String right, String wrong, String cause) throws IOException {
        String json = new String(Format.JSON.write(sample()), StandardCharsets.UTF_8);
        byte[] edited = json.replace(right, wrong).getBytes(StandardCharsets.UTF_8);
        String message = assertThrows(
                        RecordingFormatException.class, () -> Samples.CODEC.read(new ByteArrayInputStream(edited)))
                .getMessage();

        assertTrue(message.contains(cause) && message.contains("line"), message);
    }
}
