package checks;

import farm.Farm;
import farm.Saves;
import farm.Script;
import farm.saved.Crop;
import farm.saved.Pos;
import io.github.retick.format.BindingsCodec;
import io.github.retick.format.RecordingCodec;
import io.github.retick.format.RecordingFormatException;
import io.github.retick.format.TrackCodec;
import io.github.retick.input.Bindings;
import io.github.retick.keyframe.KeyframeLayout;
import io.github.retick.keyframe.Track;
import io.github.retick.replay.Recorder;
import io.github.retick.replay.Recording;
import io.github.retick.replay.Replayer;
import io.github.retick.replay.Verdict;
import io.github.retick.state.StateCodec;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Map;

/** Writes the game's files into one directory, and reads those that the plain build wrote into another. */
public final class WithFiles {
    private enum Key {
        UP,
        SPACE
    }

    private WithFiles() {}

    public static void main(String[] args) throws IOException {
        Path own = Files.createDirectories(Paths.get(args[0]));
        Path plain = Paths.get(args[1]);
        recordings(own, plain);
        ghosts(own, plain);
        keys(own, plain);
        WithoutFiles.main(args);
    }

    private static void recordings(Path own, Path plain) throws IOException {
        RecordingCodec<Farm> codec = Saves.codec();
        StateCodec<Map<Pos, Crop>> plots = Saves.plots(codec);
        Recorder<Farm> recorder = Script.play(new Farm(plots));
        codec.journal(recorder, own.resolve("journal.retick"));
        codec.journal(recorder, new FullDisk());
        FullDisk.isFull = true;
        Recording<Farm> played = recorder.stop();
        for (Recording.Cursor<Farm> cursor = played.cursor(); cursor.next(); ) {
            codec.check(cursor.command());
        }
        codec.writeJson(played, own.resolve("farm.json"));
        codec.writeBinary(played, own.resolve("farm.retick"));

        for (String name : new String[] {"farm.json", "farm.retick", "journal.retick"}) {
            Recording<Farm> read = codec.read(plain.resolve(name));
            require(read.equals(played), name + " has other commands than were played");
            Replayer<Farm> replayer = Replayer.open(read, new Farm(plots));
            replayer.seek(150);
            replayer.seek(70);
            require(replayer.playToEnd() == Verdict.VERIFIED, name + " does not verify");
        }

        String json = new String(Files.readAllBytes(plain.resolve("farm.json")), StandardCharsets.UTF_8);
        require(codec.read(edited(json, "\"gold\"", "\"money\"")).equals(played), "an alias was misread");
        try {
            codec.read(edited(json, "\"hello\"", "\"\""));
            require(false, "reading did not run the constructor of Say");
        } catch (RecordingFormatException refused) {
            require(refused.getMessage().contains("nothing to say"), refused.getMessage());
        }
    }

    private static InputStream edited(String json, String from, String to) {
        require(json.contains(from), "farm.json lacks " + from);
        return new ByteArrayInputStream(json.replace(from, to).getBytes(StandardCharsets.UTF_8));
    }

    private static void ghosts(Path own, Path plain) throws IOException {
        KeyframeLayout layout =
                KeyframeLayout.builder().linear("x", 1).degrees("heading").build();
        Track ghost = Track.builder(layout).add(0, 0.1f, 350).add(9, 2.5f, 10).build();
        TrackCodec codec = TrackCodec.builder().layout(layout).build();
        codec.writeJson(ghost, own.resolve("ghost.json"));
        codec.writeBinary(ghost, own.resolve("ghost.retick"));
        require(codec.read(plain.resolve("ghost.json")).equals(ghost), "ghost.json has another track");
        require(codec.read(plain.resolve("ghost.retick")).equals(ghost), "ghost.retick has another track");
    }

    private static void keys(Path own, Path plain) throws IOException {
        Bindings<Key, String> keys =
                Bindings.<Key, String>builder().press("jump", "jump", Key.UP).build();
        BindingsCodec<Key> codec = BindingsCodec.ofEnum(Key.class);
        keys.rebind("jump", Key.SPACE);
        codec.writeJson(keys, own.resolve("keys.json"));
        keys.resetToDefaults();
        codec.read(plain.resolve("keys.json"), keys);
        require(keys.actionOf(Key.SPACE).isPresent(), "keys.json has other keys");
    }

    /** A journal on it logs a warning. */
    private static final class FullDisk extends OutputStream {
        static boolean isFull;

        @Override
        public void write(int value) throws IOException {
            if (isFull) {
                throw new IOException("the disk is full");
            }
        }
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new AssertionError(otherwise);
        }
    }
}
