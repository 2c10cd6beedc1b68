package io.github.retick.libgdx;

import io.github.retick.format.Journal;
import io.github.retick.format.RecordingCodec;
import io.github.retick.format.RecordingFile;
import io.github.retick.format.RecordingFormatException;
import io.github.retick.replay.Recorder;
import io.github.retick.replay.Recording;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The file of a session, which is an ordinary recording. */
final class SessionFile {
    private static final RecordingCodec<HostedGame> CODEC = RecordingCodec.<HostedGame>builder()
            .command("create", Event.Create.class)
            .command("window", Event.Window.class)
            .command("resize", Event.Resize.class)
            .command("lifecycle", Event.Lifecycle.class)
            .command("key", Event.Key.class)
            .command("typed", Event.Typed.class)
            .command("touch", Event.Touch.class)
            .command("move", Event.Move.class)
            .command("scroll", Event.Scroll.class)
            .command("text", Event.Text.class)
            .command("musicEnded", Event.MusicEnded.class)
            .build();

    private SessionFile() {}

    static void journal(Recorder<HostedGame> recorder, Path path) throws IOException {
        Path folder = path.toAbsolutePath().getParent();
        if (folder != null && Files.notExists(folder)) {
            Files.createDirectories(folder);
        }
        CODEC.journal(recorder, Journal.makeRoom(path));
    }

    static Recording<HostedGame> read(Path path) {
        try {
            try {
                return CODEC.read(path);
            } catch (RecordingFormatException broken) {
                if (!RecordingFile.recover(path).isJournal()) {
                    throw broken;
                }
                return CODEC.recover(path);
            }
        } catch (IOException failure) {
            throw new UncheckedIOException("cannot show " + path + ": " + failure, failure);
        }
    }

    @SuppressWarnings("unchecked") // The codec refuses any other command.
    static void write(Recording<?> recording, Path path) throws IOException {
        CODEC.writeBinary((Recording<HostedGame>) recording, path);
    }
}
