package io.github.retick.state;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.format.RecordingCodec;
import io.github.retick.replay.DesyncException;
import io.github.retick.replay.Determinism;
import io.github.retick.replay.Recorder;
import io.github.retick.replay.Recording;
import io.github.retick.replay.Replayer;
import io.github.retick.replay.Verdict;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A recording of one release, played by the next. */
class PatchedReplayTest {
    private static final String GAME = """
            enum Kind { ARROW, BOLT }
            static class Shot { int x; int dx; Kind kind; /*more*/ Shot(int dx) { this.dx = dx; } }
            final List<Shot> shots = new ArrayList<>();
            final Map<Kind, Shot> latest = new HashMap<>();
            int tick; /*root*/
            public void run() {
                if (tick++ % 7 == 0) { Shot s = new Shot(tick); s.kind = tick % 2 == 0 ? Kind.ARROW : Kind.BOLT; shots.add(s); latest.put(s.kind, s); }
                for (Shot s : shots) { s.x += s.dx; /*step*/ }
            }
            public String toString() { String all = "" + tick; for (Shot s : shots) all += " " + s.x; return all; }
            """;
    private static final Release FIRST = new Release(GAME);
    private static final Recording<Runnable> RECORDING = FIRST.newGame().record(55);
    private static final Release COUNTING =
            new Release(GAME.replace("/*more*/", "int age;").replace("/*step*/", "s.age++;"));
    private static final Release LOSING = new Release(GAME.replace("Kind kind;", "transient Kind kind;"));

    private static void assertPlays(Verdict verdict, Recording<Runnable> recording, Release today) {
        Release.Game game = today.newGame();
        Replayer<Runnable> replayer = Replayer.open(recording, game);
        replayer.seek(43);
        assertEquals(Snapshot.of(today.newGame().after(43).state()), Snapshot.of(game.state()));
        replayer.seek(recording.startTick());
        assertEquals(verdict, replayer.playToEnd());
        assertEquals(FIRST.newGame().after(55).toString(), game.toString());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "/*more*/ | int[] traps = new int[4]; |",
                "/*root*/ | final List<Object> log = new ArrayList<>(List.of(new int[3], 4L)); |",
                "int x; int dx; | int dx; int x; |",
                "int x; | long x; |",
                "static class Shot { int x; | static class Body { int x; } static class Shot extends Body { |",
                "{ ARROW, BOLT } | { STONE, BOLT, ARROW } |",
                "dx | speed | .renamed(Shot.class, \"dx\", \"speed\")",
                "BOLT | DART | .renamed(Kind.class, \"BOLT\", \"DART\")",
                "Shot | Missile | .renamed(\"realm.Realm$Shot\", Missile.class)",
                "Kind | Sort | .renamed(\"realm.Realm$Kind\", Sort.class)"
            })
    void aPatchThatLeavesPlayAloneVerifies(String before, String after, String hints) {
        Release today = new Release(GAME.replace(before, after), hints == null ? "" : hints);
        assertPlays(Verdict.VERIFIED, RECORDING, today);
        Determinism.check(RECORDING, today::newGame);
    }

    @Test
    void aSeekPointThatLacksAFieldIsPlayedTo() {
        assertPlays(Verdict.VERIFIED, RECORDING, COUNTING);
    }

    @Test
    void aChangedRuleIsADesyncThatNamesTheClassesThatHaveChanged() {
        Release today = new Release(
                GAME.replace("/*more*/", "int drag = 1;").replace("/*step*/", "if (tick > 22) s.x -= s.drag;"));
        DesyncException desync = assertThrows(
                DesyncException.class,
                () -> Replayer.open(RECORDING, today.newGame()).playToEnd());
        assertEquals(30, desync.firstBadTick());
        assertTrue(desync.getMessage().contains("Shot (gained drag)"), desync.getMessage());
        assertTrue(desync.getMessage().contains("shots[0].x"), desync.getMessage());
        String checked = assertThrows(DesyncException.class, () -> Determinism.check(RECORDING, today::newGame))
                .getMessage();
        assertTrue(checked.contains("Shot (gained drag)"), checked);
        assertEquals(
                30,
                assertThrows(DesyncException.class, () -> Recorder.rewrite(RECORDING, today.newGame()))
                        .firstBadTick());
    }

    @Test
    void afterARemovalItPlaysUnverified() {
        assertPlays(Verdict.UNVERIFIED, RECORDING, LOSING);
        Determinism.check(RECORDING, LOSING::newGame);
        assertThrows(IllegalStateException.class, () -> Recorder.rewrite(RECORDING, LOSING.newGame()));
    }

    @Test
    void aRenameWithNoHintIsNoDesync() {
        assertPlays(Verdict.UNVERIFIED, RECORDING, new Release(GAME.replace("dx", "speed")));
        assertPlays(Verdict.UNVERIFIED, RECORDING, new Release(GAME.replace("Shot", "Missile")));
    }

    @Test
    void aClipLoadsAsASaveDoes() {
        Replayer<Runnable> whole = Replayer.open(RECORDING, FIRST.newGame());
        Recording<Runnable> clip = Release.throughFile(whole.clip(25, 55));
        String refusal = assertThrows(IllegalStateException.class, () -> Replayer.open(clip, COUNTING.newGame()))
                .getMessage();
        assertTrue(refusal.contains("added(Shot.class, \"age\""), refusal);
        assertPlays(
                Verdict.VERIFIED,
                clip,
                new Release(
                        GAME.replace("/*more*/", "int age;").replace("/*step*/", "s.age++;"),
                        ".added(Shot.class, \"age\", s -> s.x / s.dx)"));
    }

    @Test
    void aPatchedGameClipsTakesOverAndRewinds() {
        for (Release today : new Release[] {COUNTING, LOSING}) {
            Release.Game game = today.newGame();
            Replayer<Runnable> replayer = Replayer.open(RECORDING, game);
            Verdict verdict = today == LOSING ? Verdict.UNVERIFIED : Verdict.VERIFIED;
            assertPlays(verdict, Release.throughFile(replayer.clip(25, 55)), today);

            replayer.seek(33);
            Recorder<Runnable> recorder = replayer.takeOver();
            while (recorder.tick() < 50) {
                recorder.step();
            }
            recorder.rewindTo(12);
            while (recorder.tick() < 55) {
                recorder.step();
            }
            assertPlays(verdict, Release.throughFile(recorder.stop()), today);
        }
    }

    @Test
    void aRewrittenRecordingCountsTodaysFields() {
        Recording<Runnable> rewritten = Release.throughFile(Recorder.rewrite(RECORDING, COUNTING.newGame()));
        assertEquals(RECORDING.info(), rewritten.info());
        assertPlays(Verdict.VERIFIED, rewritten, COUNTING);
        Release miscounting = new Release(GAME.replace("/*more*/", "int age;"));
        assertThrows(
                DesyncException.class,
                () -> Replayer.open(rewritten, miscounting.newGame()).playToEnd());
    }

    @Test
    void aRecordingStartsFromALoadedSave() {
        Release.Game game = COUNTING.newGame();
        COUNTING.newGame().after(20).save().restore(game.state());
        Release.Game watcher = COUNTING.newGame();
        assertEquals(Verdict.VERIFIED, Replayer.open(game.record(35), watcher).playToEnd());
        assertEquals(FIRST.newGame().after(55).toString(), watcher.toString());
    }

    @Test
    void aSchemaWithAMistypedFieldIsRefusedWithItsClass() throws IOException {
        RecordingCodec<Runnable> codec = RecordingCodec.<Runnable>builder().build();
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        codec.writeJson(RECORDING, file);
        String edited = file.toString(StandardCharsets.UTF_8).replace("[\"tick\",\"int\"]", "[\"tick\",\"Int\"]");
        Recording<Runnable> read = codec.read(new ByteArrayInputStream(edited.getBytes(StandardCharsets.UTF_8)));
        Bytes.assertSays(
                assertThrows(IllegalStateException.class, () -> Replayer.open(read, FIRST.newGame()))
                        .getMessage(),
                "fields of realm.Realm are not those of the state",
                "edited");
    }

    @Test
    void aStartThatMayDifferInAFieldWithNoHintIsRefused() {
        String game =
                "static class Purse { int gems; } final Purse purse = new Purse(); int gold; public void run() { gold++; } public String toString() { return \"\" + gold; }";
        Release old = new Release(game);
        Recording<Runnable> late = old.newGame().after(70).record(10);
        Release renamed = new Release(game.replace("gold", "coins"));
        Map.of(
                        renamed,
                        "renamed(Realm.class, \"gold\", \"coins\")",
                        new Release(game.replace("int gold", "long gold").replace("gold", "coins")),
                        "renamed(",
                        new Release(game.replace("int gold", "short gold")),
                        "converted(",
                        new Release(game.replace("int gold;", "")
                                .replace("gold", "purse.gold")
                                .replace("gems", "gems, gold")),
                        "moved(")
                .forEach((today, hint) -> {
                    Release.Game world = today.newGame();
                    Bytes.assertSays(
                            assertThrows(IllegalStateException.class, () -> Replayer.open(late, world))
                                    .getMessage(),
                            hint);
                    assertEquals("0", world.toString());
                });
        assertEquals(
                Verdict.UNVERIFIED,
                Replayer.open(old.newGame().record(10), renamed.newGame()).playToEnd());
        Release.Game hinted =
                new Release(game.replace("gold", "coins"), ".renamed(Realm.class, \"gold\", \"coins\")").newGame();
        assertEquals(Verdict.VERIFIED, Replayer.open(late, hinted).playToEnd());
        assertEquals("80", hinted.toString());
    }

    @Test
    void aStartThatDiffersOnlyInAConvertedFieldIsLoaded() {
        String game = "int gold; public void run() { gold++; } public String toString() { return \"\" + gold; }";
        Recording<Runnable> late = new Release(game).newGame().after(70).record(10);
        Release.Game today = new Release(
                        game.replace("int gold", "short gold"),
                        ".converted(Realm.class, \"gold\", Integer.class, gold -> gold)")
                .newGame();
        assertEquals(Verdict.UNVERIFIED, Replayer.open(late, today).playToEnd());
        assertEquals("80", today.toString());

        Recording<Runnable> clip = Replayer.open(new Release(game).newGame().record(30), new Release(game).newGame())
                .clip(20, 30);
        Release renamed = new Release(game.replace("gold", "coins"));
        assertThrows(IllegalStateException.class, () -> Replayer.open(clip, renamed.newGame()));
    }

    @Test
    void aTableOfConstantsMayGrow() {
        String game =
                "record Item(String name) {} static class Shop { static final List<Item> ALL = List.of(/**/ new Item(\"axe\"), new Item(\"sword\")); } Item held; int tick;"
                        + " public void run() { held = Shop.ALL.get(Shop.ALL.size() - 1 - tick++ / 15 % 2); } public String toString() { return held.name(); }";
        String grown = game.replace("/**/", "new Item(\"bow\"),");
        Recording<Runnable> old =
                new Release(game, ".constant(Shop.ALL)").newGame().record(55);
        Release today = new Release(grown, ".constant(Shop.ALL)");
        Replayer<Runnable> replayer = Replayer.open(old, today.newGame());
        assertEquals(Verdict.VERIFIED, replayer.playToEnd());
        Release.Game watcher = today.newGame();
        Replayer<Runnable> clip = Replayer.open(Release.throughFile(replayer.clip(25, 55)), watcher);
        assertEquals("axe", watcher.toString());
        assertEquals(Verdict.VERIFIED, clip.playToEnd());

        Release byIndex = new Release(grown.replace("Shop.ALL.size() - 1", "1"), ".constant(Shop.ALL)");
        assertThrows(
                DesyncException.class,
                () -> Replayer.open(old, byIndex.newGame()).playToEnd());
    }
}
