package io.github.retick.state;

import static io.github.retick.state.PatchTest.assertRefused;
import static io.github.retick.state.PatchTest.loaded;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.retick.format.SnapshotCodec;
import io.github.retick.replay.DesyncException;
import io.github.retick.replay.Determinism;
import io.github.retick.replay.Recording;
import io.github.retick.replay.Replayer;
import io.github.retick.replay.Verdict;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Arrays and collections that the next release makes in another way. */
class PatchedContainersTest {
    private static final String ORES = """
            enum Ore { TIN, IRON; static final Ore[] ALL = values(); static final int COUNT = ALL.length; }
            static int[] table() { int n = Ore.COUNT; int[] all = new int[n]; Arrays.fill(all, 5); return all; }
            final int[] stock = table();
            public void run() { stock[Ore.TIN.ordinal()]++; stock[Ore.IRON.ordinal()] += 10; }
            public String toString() { return Arrays.toString(stock); }
            """;

    private static final String BAGS = """
            static class Bag { final Map<String, Integer> all = new HashMap<>(); final Set<String> names = all.keySet(); Bag(int unused) {} }
            final List<Bag> bags = new ArrayList<>();
            public void run() { Bag bag = new Bag(0); bag.all.put("p", 1); bag.all.put("a", 2); bag.all.put("r", 3); bags.add(bag); }
            public String toString() { Bag bag = bags.get(0); bag.all.put("b", 4); String all = "" + bag.names; bag.all.remove("b"); return all; }
            """;

    private static Verdict verdict(Release old, Release today) {
        Release.Game game = today.newGame();
        Replayer<Runnable> replayer = Replayer.open(old.newGame().record(25), game);
        replayer.seek(22);
        replayer.seek(3);
        Verdict verdict = replayer.playToEnd();
        assertEquals(today.newGame().after(25).toString(), game.toString());
        return verdict;
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"TIN, IRON, GOLD | [7, 25, 5]", "GOLD, IRON, TIN | [5, 25, 7]", "IRON, TIN | [25, 7]"})
    void anArrayThatAnEnumSizesGoesByItsConstants(String constants, String expected) {
        Release old = new Release(ORES);
        Release today = new Release(ORES.replace("TIN, IRON", constants));
        assertEquals(expected, loaded(old, today));
        assertEquals(Verdict.VERIFIED, verdict(old, today));
    }

    @Test
    void aChangedRuleIsStillADesyncWhereAnEnumHasGrown() {
        Release today = new Release(ORES.replace("TIN, IRON", "GOLD, TIN, IRON").replace("+= 10", "+= 11"));
        assertThrows(DesyncException.class, () -> verdict(new Release(ORES), today));
    }

    @Test
    void anEnumThatSizesAnArrayMayLoseOrRenameAConstant() {
        assertEquals("[7, 25]", loaded(new Release(ORES.replace("TIN, IRON", "TIN, GOLD, IRON")), new Release(ORES)));
        String renamed = ORES.replace("TIN, IRON", "IRON, TIN").replace("TIN", "ZINC");
        assertRefused(
                new Release(ORES),
                new Release(renamed),
                "[Ore:TIN,IRON]",
                "converted(Realm.class, \"stock\", int[].class");
        assertEquals(
                "[25, 7]", loaded(new Release(ORES), new Release(renamed, ".renamed(Ore.class, \"TIN\", \"ZINC\")")));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "boolean | true | false",
                "short | -3 | 0",
                "long | -5000000000L | 0",
                "double | 0.1 | 0.0",
                "String | \"x\" | null"
            })
    void theRowsOfAnEntitysTableGrow(String type, String value, String empty) {
        String game = "enum Ore { TIN, IRON } static class Mine { %s[][] seams = new %s[2][Ore.values().length]; }"
                        .formatted(type, type)
                + " final List<Mine> mines = new ArrayList<>(); public void run() { Mine m = new Mine(); m.seams[1][Ore.IRON.ordinal()] = "
                + value + "; mines.add(m); }"
                + " public String toString() { return Arrays.toString(mines.get(1).seams[1]); }";
        assertEquals(
                "[%s, %s, %s, %s]".formatted(empty, empty, value.replaceAll("[L\"]", ""), empty),
                loaded(new Release(game), new Release(game.replace("TIN, IRON", "GOLD, TIN, IRON, LEAD"))));
    }

    @Test
    void newElementsThatNoConstructorShowsNeedConverted() {
        String game =
                "enum Ore { TIN } static class Mine { final int[] left = new int[Ore.values().length]; Mine(int tin) { left[0] = tin; } }"
                        + " Mine mine; public void run() { mine = new Mine(4); } public String toString() { return Arrays.toString(mine.left); }";
        String grown = game.replace("TIN", "TIN, IRON");
        assertRefused(
                new Release(game),
                new Release(grown),
                "Mine.left was made as [Ore:TIN]",
                "converted(Mine.class, \"left\", int[].class");
        Release today = new Release(
                grown, ".converted(Mine.class, \"left\", int[].class, old -> new int[] {old[0], old.length})");
        assertEquals("[4, 1]", loaded(new Release(game), today));
        assertEquals("[4, 0]", loaded(today, today));
    }

    @ParameterizedTest
    @ValueSource(strings = {"new int[SIZE]", "new int[Size.OF]", "new int[Size.values().length + SIZE - 1]"})
    void anArrayThatAConstantSizesNeedsConverted(String making) {
        String game =
                "static final int SIZE = 2; enum Size { ONE; static final int OF = ONE.ordinal() + SIZE; } int[] slots = "
                        + making
                        + "; public void run() { slots[1]++; } public String toString() { return Arrays.toString(slots); }";
        String grown = game.replace("SIZE = 2", "SIZE = 3");
        assertRefused(new Release(game), new Release(grown), "was made as [2], and is now made as [3]");
        Release today =
                new Release(grown, ".converted(Realm.class, \"slots\", int[].class, old -> Arrays.copyOf(old, SIZE))");
        assertEquals("[0, 2, 0]", loaded(new Release(game), today));
        assertEquals(Verdict.UNVERIFIED, verdict(new Release(game), today));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "static class Bag { int[] all = new int[1]; void grow() { all = new int[5]; } } final Bag bag = new Bag(); public void run() { bag.grow(); }",
                "static class Bag { int[] all = new int[1]; } final Bag bag = new Bag(); public void run() { bag.all = new int[5]; }",
                "static class Bag { final int[] all; Bag(int n) { if (n < 0) n = 1; all = new int[n]; } } Bag bag; public void run() { bag = new Bag(5); }",
                "static class Bag { final int[] all; Bag(int n) { all = n > 0 ? new int[n] : new int[1]; } } Bag bag; public void run() { bag = new Bag(5); }",
                "static class Bag { final int[] all; Bag(int n) { int m = 1; while (m < n) m++; all = new int[m]; } } Bag bag; public void run() { bag = new Bag(5); }"
            })
    void anArrayWhoseLengthTheGameChoosesKeepsIt(String members) {
        String game = members + " public String toString() { return \"\" + bag.all.length; }";
        assertEquals("5", loaded(new Release(game), new Release(game.replace("1", "2"))));
    }

    @Test
    void whereTheCodeDoesNotTellTheWorldsOwnPartDoes() {
        String game =
                "enum Ore { TIN, IRON } static class Tally { final int[] all; Tally(int n) { all = new int[n]; } } final Tally tally = new Tally(Ore.values().length);"
                        + " Ore last; public void run() { last = Ore.IRON; tally.all[1]++; } public String toString() { return Arrays.toString(tally.all); }";
        String grown = game.replace("TIN, IRON", "TIN, IRON, GOLD");
        assertRefused(
                new Release(game), new Release(grown), "at tally", "old length of an enum", "converted(Tally.class");
        String hints =
                ".renamed(Tally.class, \"all\", \"each\").converted(Tally.class, \"each\", int[].class, old -> Arrays.copyOf(old, 3))";
        assertEquals("[0, 2, 0]", loaded(new Release(game), new Release(grown.replaceAll("\\ball\\b", "each"), hints)));

        String names =
                "final Set<String> all = new HashSet<>(); public void run() { all.add(\"a\"); } public String toString() { return \"\" + all; }";
        assertRefused(
                new Release(names).withoutClassFiles(),
                new Release(names.replace("Hash", "Tree")).withoutClassFiles(),
                "saved unsorted");
    }

    @Test
    void aSaveFromAPlatformWithoutClassFilesIsJudgedByItsObjects() {
        Release old = new Release(ORES).withoutClassFiles();
        assertEquals("[7, 25]", loaded(old, new Release(ORES)));
        assertEquals(Verdict.VERIFIED, verdict(old, new Release(ORES)));
        assertEquals(Verdict.VERIFIED, verdict(new Release(ORES), old));
        assertRefused(
                old, new Release(ORES.replace("TIN, IRON", "TIN, IRON, GOLD")), "converted(Realm.class, \"stock\"");
    }

    @Test
    void aCollectionTakesTodaysClassAndItsViewsFollow() {
        Release old = new Release(BAGS);
        Release sorted = new Release(BAGS.replace("HashMap", "TreeMap"));
        assertEquals("[a, b, p, r]", loaded(old, sorted));
        assertEquals("[p, a, r, b]", loaded(old, new Release(BAGS.replace("HashMap", "LinkedHashMap"))));
        assertEquals(
                old.newGame().after(1).toString().length(), loaded(sorted, old).length());
        assertEquals(Verdict.UNVERIFIED, verdict(old, sorted));
    }

    @Test
    void aComparatorThatNoConstructorShowsNeedsAHint() {
        String reversed = BAGS.replace("new HashMap<>()", "new TreeMap<>(Comparator.reverseOrder())");
        assertRefused(
                new Release(BAGS),
                new Release(reversed),
                "TreeMap(reverseOrder())",
                "converted(Bag.class, \"all\", Map.class");
        assertEquals(
                "[r, p, b, a]",
                loaded(new Release(BAGS), new Release(reversed, ".factory(Bag.class, () -> new Bag(0))")));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "new TreeSet<>() | new TreeSet<>(Comparator.reverseOrder()) | [ccc, b, aa]",
                "new TreeSet<>(Comparator.reverseOrder()) | new TreeSet<>() | [aa, b, ccc]",
                "new TreeSet<>(UP) | new TreeSet<>(DOWN) | [ccc, aa, b]",
                "new TreeSet<>(UP) | new TreeSet<>(UP.reversed()) | [ccc, aa, b]",
                "new ArrayList<>() | new TreeSet<>((a, b) -> sign * UP.compare(a, b)) | [b, aa, ccc]",
                "new ArrayDeque<>() | new PriorityQueue<>(4, UP) | [b, ccc, aa]",
                "Collections.synchronizedSet(new HashSet<>()) | Collections.synchronizedSet(new TreeSet<>()) | [aa, b, ccc]"
            })
    void aCollectionTakesTodaysOrder(String was, String now, String expected) {
        String game =
                "static final Comparator<String> UP = (a, b) -> a.length() - b.length(), DOWN = (a, b) -> b.length() - a.length();"
                        + " int sign = 1; final Collection<String> all = %s; public void run() { all.clear(); all.addAll(List.of(\"aa\", \"ccc\", \"b\")); } public String toString() { return \"\" + all; }";
        Release old = new Release(game.formatted(was));
        Release today = new Release(game.formatted(now));
        assertEquals(expected, loaded(old, today));
        assertEquals(was.contains("Hash") ? Verdict.VERIFIED : Verdict.UNVERIFIED, verdict(old, today));
    }

    @ParameterizedTest
    @ValueSource(strings = {"new LinkedList<>()", "new ArrayList<>(64)"})
    void anotherKindOfListNeedsNoHintAndVerifies(String making) {
        String game = BAGS.replace("new ArrayList<>()", making);
        assertEquals(new Release(BAGS).newGame().after(2).toString(), loaded(new Release(BAGS), new Release(game)));
        assertEquals(Verdict.VERIFIED, verdict(new Release(BAGS), new Release(game)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"Ore", "Key"})
    void aReplayIsNoDesyncWhereTheKeysOfASortedMapHaveBeenReordered(String key) {
        String game =
                "enum Ore { TIN, IRON } record Key(Ore ore) implements Comparable<Key> { public int compareTo(Key other) { return ore.compareTo(other.ore); } }"
                        + " final Map<%s, Integer> stock = new TreeMap<>(); int tick;".formatted(key)
                        + " public void run() { Ore ore = tick++ % 3 == 0 ? Ore.TIN : Ore.IRON; stock.merge("
                        + (key.equals("Key") ? "new Key(ore)" : "ore") + ", 1, Integer::sum); }"
                        + " public String toString() { return \"\" + stock; }";
        Release old = new Release(game);
        assertEquals(Verdict.UNVERIFIED, verdict(old, new Release(game.replace("TIN, IRON", "IRON, TIN"))));
        String grown = game.replace("TIN, IRON", "TIN, GOLD, IRON");
        assertEquals(Verdict.VERIFIED, verdict(old, new Release(grown)));
        Recording<Runnable> recording = old.newGame().record(25);
        assertThrows(
                DesyncException.class,
                () -> Replayer.open(recording, new Release(grown.replace("% 3", "% 4")).newGame())
                        .playToEnd());
    }

    @Test
    void aMapThatIsSortedAnewHidesNoOtherDifference() {
        String game =
                "enum Ore { TIN, IRON } record Level(int value) { /**/ } Level level; final Set<Ore> all = new TreeSet<>(List.of(Ore.values()));"
                        + " int tick; public void run() { level = new Level(++tick); } public String toString() { return \"\" + all + level; }";
        assertRefused(
                new Release(game),
                new Release(game.replace("TIN, IRON", "IRON, TIN")
                        .replace("/**/", "Level { value = Math.min(value, 1); }")),
                "comes back as");
    }

    @Test
    void aHeapTakesTheOrderOfTodaysEnum() {
        String game =
                "enum Ore { TIN, IRON } final Queue<Ore> next = new PriorityQueue<>(); public void run() { next.addAll(List.of(Ore.values())); } public String toString() { return \"\" + next.peek(); }";
        assertEquals("IRON", loaded(new Release(game), new Release(game.replace("TIN, IRON", "IRON, TIN"))));
    }

    @Test
    void aSaveInJsonSaysHowItsArraysWereMade() throws IOException {
        SnapshotCodec saves = SnapshotCodec.builder().build();
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        saves.writeJson(new Release(ORES).newGame().after(2).save(), file);
        Release.Game game = new Release(ORES.replace("TIN, IRON", "GOLD, IRON, TIN")).newGame();
        saves.read(new ByteArrayInputStream(file.toByteArray())).restore(game.state());
        assertEquals("[5, 25, 7]", game.toString());
    }

    @Test
    void aPatchedGameClipsAnOldRecording() {
        Release today = new Release(ORES.replace("TIN, IRON", "GOLD, IRON, TIN"));
        Recording<Runnable> clip =
                Release.throughFile(Replayer.open(new Release(ORES).newGame().record(25), today.newGame())
                        .clip(12, 25));
        Release.Game game = today.newGame();
        assertEquals(Verdict.VERIFIED, Replayer.open(clip, game).playToEnd());
        assertEquals("[5, 255, 30]", game.toString());
    }

    @ParameterizedTest
    @ValueSource(strings = {"IRON, TIN", "IRON, GOLD, TIN"})
    void aReplayThatBeganFromASaveHasItsArraysMoved(String constants) {
        Recording<Runnable> late = new Release(ORES).newGame().after(5).record(25);
        Release today = new Release(ORES.replace("TIN, IRON", constants));
        for (int again = 0; again < 2; again++) {
            Release.Game game = today.newGame();
            Replayer<Runnable> replayer = Replayer.open(late, game);
            replayer.seek(22);
            assertEquals(Verdict.VERIFIED, replayer.playToEnd());
            assertEquals(today.newGame().after(30).toString(), game.toString());
        }
        Determinism.check(late, today::newGame);
    }
}
