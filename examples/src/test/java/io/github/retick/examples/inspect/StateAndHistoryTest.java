package io.github.retick.examples.inspect;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.command.ReversibleCommand;
import io.github.retick.examples.Run;
import io.github.retick.format.Journal;
import io.github.retick.format.RecordingCodec;
import io.github.retick.format.SnapshotCodec;
import io.github.retick.replay.Recorder;
import io.github.retick.replay.RecordingInfo;
import io.github.retick.sim.Simulation;
import io.github.retick.state.Capture;
import io.github.retick.state.Restorable;
import io.github.retick.state.Snapshot;
import io.github.retick.undo.Invoker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StateAndHistoryTest {
    private static final Path GOLDEN = Path.of("../src/test/resources/io/github/retick/format/golden");
    private static final String NASTY = "a.b[\"]\u001b[2J\n\u202e";

    static final class Unit {
        int hp = 18;
    }

    static final class Camp implements Simulation<Camp> {
        String name = "north";
        final List<Unit> units = new ArrayList<>(List.of(new Unit()));
        final Map<String, Integer> gold = new LinkedHashMap<>(Map.of("a.b[c", 5));

        @Override
        public Restorable state() {
            return Capture.of(this);
        }

        @Override
        public Camp target(int player) {
            return this;
        }

        @Override
        public void step(long tick) {
            units.get(0).hp--;
        }
    }

    record Rename(String to) implements ReversibleCommand<Camp> {
        @Override
        public Rename perform(Camp camp) {
            Rename inverse = new Rename(camp.name);
            camp.name = to;
            return inverse;
        }
    }

    private static final RecordingCodec<Camp> CODEC =
            RecordingCodec.<Camp>builder().command("rename", Rename.class).build();

    private final Camp camp = new Camp();

    @TempDir
    Path folder;

    private Path save() throws IOException {
        Path file = Files.createTempFile(folder, "", "");
        SnapshotCodec.builder().build().writeBinary(Snapshot.of(camp.state()), file);
        return file;
    }

    private Path recording() throws IOException {
        Recorder<Camp> recorder = Recorder.start(camp, RecordingInfo.of("camp", "1", 60, 0));
        recorder.setSeekPointInterval(5);
        for (int tick = 0; tick < 10; tick++) {
            recorder.step();
        }
        CODEC.writeBinary(recorder.stop(), folder.resolve("recording"));
        return folder.resolve("recording");
    }

    private static void assertRefused(Run run, String words) {
        assertEquals(
                List.of(2, List.of(), 1L),
                List.of(run.code(), run.out(), run.err().lines().count()),
                run.err());
        assertTrue(run.err().contains(words), run.err());
    }

    private static void assertPrintable(Run run) {
        String all = String.join("", run.out());
        assertTrue(all.contains("[2J"), run::toString);
        assertTrue(all.chars().noneMatch(unit -> Character.isISOControl(unit) || unit == 0x202e), all);
    }

    @Test
    void stateShowsTheTreeOfASaveAStartAndASeekPoint() throws IOException {
        Path save = save();
        Path json = Files.write(
                folder.resolve("save.json"), Run.of("inspect", "json", save).out());
        Path recording = recording();
        Run tree = new Run(
                0,
                List.of(
                        "name: \"north\"",
                        "gold",
                        "  size: 1",
                        "  [\"a.b[c\"]: 5",
                        "units",
                        "  size: 1",
                        "  [0]",
                        "    hp: 18"),
                "");

        for (Path file : List.of(save, json, recording)) {
            assertEquals(tree, Run.of("inspect", "state", file));
        }
        assertEquals("    hp: 13", Run.of("inspect", "state", recording, 5).lastLine());
        assertTrue(Run.of("inspect", "info", save).lastLine().startsWith("a save of 5 values"));
    }

    @Test
    void aStateThatIsNotThereGetsOneLine() throws IOException {
        Path recording = recording();

        assertRefused(Run.of("inspect", "state", recording, 7), "no state of tick 7. It has those of ticks 0, 5, 10");
        assertRefused(Run.of("inspect", "state", recording, "soon"), "a tick cannot be");
        assertRefused(Run.of("inspect", "state", save(), 0), "only a recording has ticks");
        assertRefused(Run.of("inspect", "state", GOLDEN.resolve("caravan-captured-v2.json")), "Recorder.rewrite");
        assertRefused(Run.of("inspect", "state", GOLDEN.resolve("harbour-history-v1.json")), "is an undo history");
        assertRefused(Run.of("inspect", "plot", save()), "is a save, but plot needs a recording");
        assertRefused(Run.of("inspect", "diff", save(), recording), "two recordings or two saves");
    }

    @Test
    void diffListsTheValuesInWhichTwoSavesDiffer() throws IOException {
        Path before = save();
        assertEquals(new Run(0, List.of("the same state"), ""), Run.of("inspect", "diff", before, save()));
        camp.step(0);
        camp.name = "south";

        assertEquals(
                new Run(1, List.of("name: \"north\", then \"south\"", "units[0].hp: 18, then 17"), ""),
                Run.of("inspect", "diff", before, save()));
    }

    @Test
    @SuppressWarnings("try") // The journal works unseen.
    void infoListsTheStepsOfAHistoryAndOfItsLiveJournal() throws IOException {
        Invoker<Camp> invoker = new Invoker<>(camp);
        try (Journal journal = CODEC.journalHistory(invoker, folder.resolve("journal"), "v1")) {
            invoker.execute(new Rename("east"));
            invoker.execute(new Rename("west"));
            invoker.undo();
            CODEC.writeHistory(invoker, folder.resolve("history"), "v1");
            List<String> steps = List.of(
                    "  step 1",
                    "    rename {\"to\":\"east\"}; undo: rename {\"to\":\"north\"}",
                    "  step 2, undone",
                    "    rename {\"to\":\"west\"}; redo: rename {\"to\":\"west\"}");

            for (String name : List.of("history", "journal")) {
                Run run = Run.of("inspect", "info", folder.resolve(name));
                assertEquals(steps, run.out().subList(7, 11), run::toString);
                assertEquals(name.equals("journal"), run.out().contains("run since the last save: 3"));
            }
        }
    }

    @Test
    void aPlayersTextStaysText() throws IOException {
        Path before = save();
        Invoker<Camp> invoker = new Invoker<>(camp);
        invoker.execute(new Rename(NASTY));
        camp.gold.put(NASTY, 1);
        CODEC.writeHistory(invoker, folder.resolve("history"), NASTY);

        assertPrintable(Run.of("inspect", "state", save()));
        assertEquals(9, Run.of("inspect", "state", save()).out().size());
        assertPrintable(Run.of("inspect", "diff", before, save()));
        assertPrintable(Run.of("inspect", "info", folder.resolve("history")));
    }
}
