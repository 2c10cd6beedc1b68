package io.github.retick.format;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.badlogic.gdx.utils.ObjectMap;
import io.github.retick.format.Saves.Job;
import io.github.retick.format.Saves.Match;
import io.github.retick.format.Saves.Town;
import io.github.retick.format.Saves.Unit;
import io.github.retick.format.Saves.Weather;
import io.github.retick.state.Capture;
import io.github.retick.state.Restorable;
import io.github.retick.state.Snapshot;
import io.github.retick.state.StateCodec;
import io.github.retick.state.StateReader;
import io.github.retick.state.StateWriter;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a person does to a JSON save in an editor. */
class SnapshotEditTest {
    static final class Shop {
        final ObjectMap<String, String> owners = new ObjectMap<>();
    }

    private final Town town = Town.sample();
    private String json = Saves.json(Snapshot.of(Capture.of(town)));

    SnapshotEditTest() throws IOException {}

    @Test
    void aNumberAStringAndAConstantAreChanged() throws IOException {
        replace("\"hp\": 25", "\"hp\": 99.0");
        replace("\"Bo\"", "\"Boris\"");
        replace("\"job\": \"MINING\"", "\"job\": \"FIGHTING\"");
        town.units.get(1).hp = 99;
        town.units.get(1).name = "Boris";
        town.units.get(1).job = Job.FIGHTING;
        assertLoadsAsTheTown();
    }

    @Test
    void aValueOfATypeThatTheFileLacksIsFilledIn() throws IOException {
        replace("\"weather\": null", "\"weather\": \"RAIN\"");
        replace("\"marks\": []", "\"marks\": [5]");
        town.weather = Weather.RAIN;
        town.marks.add(5L);
        assertLoadsAsTheTown();
    }

    @Test
    void anEntityIsCopiedAndAnotherRemoved() throws IOException {
        replace(unit("Zo"), unit("Bo").replace("Bo", "Cy"));
        town.units.set(2, new Unit("Cy", 25));
        town.units.get(2).leader = town.units.get(0);
        town.units.get(2).job = Job.MINING;
        town.units.get(2).x = 0.1f;
        assertLoadsAsTheTown();
    }

    @Test
    void aCopyOfAnEntityThatRefersToItselfRefersToTheCopy() throws IOException {
        town.units.get(1).leader = town.units.get(1);
        json = Saves.json(Snapshot.of(Capture.of(town)));
        replace(unit("Bo"), unit("Bo") + "," + unit("Bo"));
        Town loaded = load();
        assertNotSame(loaded.units.get(1), loaded.units.get(2));
        assertSame(loaded.units.get(1), loaded.units.get(1).leader);
        assertSame(loaded.units.get(2), loaded.units.get(2).leader);
    }

    @Test
    void aCopyOfAnEntityThatOthersReferToNeedsAnotherId() {
        replace(unit("Ann"), unit("Ann") + "," + unit("Ann"));
        assertRefused(
                "\"@ref\": 1",
                "state.root.units[2].leader.@ref",
                "both have the id 1. Give the copy another @id, or none");
    }

    @Test
    void aCopyDoesNotTakeOverAReferenceBesideIt() throws IOException {
        Oddments saved = new Oddments();
        json = Saves.json(Snapshot.of(Capture.of(saved)));
        json = json.replaceFirst(
                "\\{\\s*\"@ref\": 1\\s*}", "$0, {\"@type\": \"SnapshotEditTest\\$Box\", \"@id\": 1, \"value\": null}");
        assertTrue(assertThrows(RecordingFormatException.class, this::loadOddments)
                .getMessage()
                .contains("both have the id 1"));
    }

    static final class Box<T> {
        T value;
    }

    static final class Oddments {
        final Box<Long> box = new Box<>();
        final List<Object> boxes = new ArrayList<>(List.of(box));
        final PriorityQueue<Integer> due = new PriorityQueue<>(List.of(110, 120, 130));
        final Set<String> tags = new HashSet<>(List.of("red", "blue"));
        final Deque<String> line = new ArrayDeque<>(List.of("first"));
        final Map<String, Integer> turns = new LinkedHashMap<>(new TreeMap<>(Map.of("a", 1, "b", 2)));
        float speed = 1.5f;
    }

    private Oddments loadOddments() throws IOException {
        Oddments loaded = new Oddments();
        SnapshotCodec.builder()
                .build()
                .read(new ByteArrayInputStream(json.getBytes(StandardCharsets.UTF_8)))
                .restore(Capture.of(loaded));
        return loaded;
    }

    private Oddments edited(String before, String after) throws IOException {
        json = Saves.json(Snapshot.of(Capture.of(new Oddments())));
        replace(before, after);
        return loadOddments();
    }

    @Test
    void anEditedHeapIsPutInOrder() throws IOException {
        PriorityQueue<Integer> due = edited("110", "199").due;
        assertEquals(List.of(120, 130, 199), List.of(due.remove(), due.remove(), due.remove()));
    }

    @Test
    void aKeyThatIsAddedToALinkedMapComesLast() throws IOException {
        assertEquals(
                List.of("a", "b", "A"),
                List.copyOf(edited("\"b\": 2", "\"b\": 2, \"A\": 3").turns.keySet()));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "\"value\": null | \"value\": 7 | takes a java.lang.Long",
                "\"blue\" | \"red\" | One is there twice",
                "\"first\" | null | It holds null",
                "1.5 | \"NaN:3f800000\" | speed"
            })
    void aMistakeIsNamed(String before, String after, String cause) {
        String message =
                assertThrows(Exception.class, () -> edited(before, after)).getMessage();
        assertTrue(message.contains(cause), message);
    }

    @Test
    void aMisspeltConstantOfAHandWrittenStateIsNamed() throws IOException {
        StateCodec<Job> jobs = StateCodec.ofEnum(Job.class);
        Restorable worker = new Restorable() {
            @Override
            public void save(StateWriter out) {
                out.write("job", Job.MINING, jobs);
            }

            @Override
            public void load(StateReader in) {
                in.read(jobs);
            }
        };
        byte[] file =
                Saves.json(Snapshot.of(worker)).replace("MINING", "MINNING").getBytes(StandardCharsets.UTF_8);
        Snapshot misspelt = SnapshotCodec.builder().build().read(new ByteArrayInputStream(file));
        String message = assertThrows(IllegalStateException.class, () -> misspelt.restore(worker))
                .getMessage();
        assertTrue(message.contains("job, where the file has MINNING"), message);
    }

    @Test
    void aHashTableGrowsForItsNewEntries() throws IOException {
        replace(
                "\"wood\": 12",
                IntStream.range(0, 100).mapToObj(i -> "\"ore" + i + "\": " + i).collect(Collectors.joining(",")));
        town.stock.remove("wood");
        IntStream.range(0, 100).forEach(i -> town.stock.put("ore" + i, i));
        assertLoadsAsTheTown();
    }

    @Test
    void aSparseTableIsPaddedAgain() throws IOException {
        IntStream.range(0, 2000).forEach(i -> town.stock.put("ore" + i, i));
        town.stock.keySet().removeIf(key -> key.startsWith("ore"));
        json = Saves.json(Snapshot.of(Capture.of(town)));
        replace("\"wood\": 12", "\"wood\": 12, \"clay\": 1");
        town.stock.put("clay", 1);
        assertLoadsAsTheTown();
    }

    @Test
    void aLinkedMapKeepsItsOrderAndANewKeyComesLast() throws IOException {
        replace("\"zoo\": 1", "\"bar\": 3, \"zoo\": 1");
        assertEquals(List.of("zoo", "inn", "bar"), List.copyOf(load().visits.keySet()));
    }

    @Test
    void theCountOfAListThatWasWrittenByHandFollows() throws IOException {
        json = Saves.json(Snapshot.of(Match.sample()));
        replace("\"names\": [", "\"names\": [{\"present\": true, \"@value\": \"green\"},");
        replace("\"job\": \"FIGHTING\"", "\"job\": \"MINING\"");
        Match match = new Match();
        Saves.read(Saves.asATool(json)).restore(match);
        assertEquals(Arrays.asList("green", "red", null, "blue"), match.names);
        assertEquals(Job.MINING, match.job);
    }

    @Test
    void whatEditorsAndToolsLeaveLoadsAlike() throws IOException {
        int[] words = Saves.read(json).named().words();
        for (byte[] file : List.of(
                ("\uFEFF" + json.replace("\n", "\r\n").replace("  ", "\t")).getBytes(StandardCharsets.UTF_8),
                json.getBytes(StandardCharsets.UTF_16),
                Saves.asATool(json))) {
            assertArrayEquals(words, Saves.read(file).named().words());
        }
    }

    @Test
    void aValueOfTheWrongKindIsRefusedWithItsLineAndPath() {
        replace("\"hp\": 25", "\"hp\": \"many\"");
        assertRefused("many", "state.root.units[1].hp", "but found the string \"many\"");
    }

    @Test
    void aMisspeltFieldIsRefused() {
        replace("\"hp\": 25", "\"health\": 25");
        assertRefused("health", "state.root.units[1].health", "known: hp, job, leader, name, x");
    }

    @Test
    void aReferenceToARemovedEntityIsRefused() {
        replace(unit("Ann") + ",", "");
        assertRefused("\"@ref\": 1", "state.root.units[0].leader.@ref", "no object has the id 1");
    }

    @Test
    void aConstantThatTheGameLacksIsRefusedByTheLoad() throws IOException {
        replace("\"job\": \"MINING\"", "\"job\": \"DANCING\"");
        Snapshot read = Saves.read(json);
        Snapshot before = Snapshot.of(Capture.of(town));
        assertEquals("DANCING", read.values().get("units[1].job"));
        assertThrows(IllegalStateException.class, () -> read.restore(Capture.of(town)));
        assertEquals(before, Snapshot.of(Capture.of(town)));
    }

    @Test
    void anEntryOfALibrarysTableMustBeChangedInBothPlaces() throws IOException {
        Shop shop = new Shop();
        shop.owners.put("mill", "Ann");
        Capture capture = Capture.builder(shop).allow("com.badlogic.gdx.utils").build();
        json = Saves.json(Snapshot.of(capture));
        int first = json.indexOf("\"Ann\"");
        for (int at : new int[] {first, json.indexOf("\"Ann\"", first + 1)}) {
            Snapshot half = Saves.read(json.substring(0, at) + "\"Bo\"" + json.substring(at + 5));
            assertThrows(IllegalStateException.class, () -> half.restore(capture));
            assertEquals("Ann", shop.owners.get("mill"));
        }
        Saves.read(json.replace("\"Ann\"", "\"Bo\"")).restore(capture);
        assertEquals("Bo", shop.owners.get("mill"));
    }

    private void replace(String old, String edited) {
        assertTrue(json.contains(old), json);
        json = json.replace(old, edited);
    }

    /** The text of a unit, by the start of its name. */
    private String unit(String name) {
        int at = json.indexOf("\"name\": \"" + name);
        return json.substring(json.lastIndexOf("{\n", at), json.indexOf('}', at) + 1);
    }

    private Town load() throws IOException {
        Town loaded = new Town();
        Saves.read(json).restore(Capture.of(loaded));
        return loaded;
    }

    private void assertLoadsAsTheTown() throws IOException {
        Snapshot expected = Snapshot.of(Capture.of(town));
        assertEquals(List.of(), expected.diff(Snapshot.of(Capture.of(load()))));
        assertEquals(expected, Saves.read(json));
    }

    private void assertRefused(String inTheLine, String path, String problem) {
        RecordingFormatException refusal = assertThrows(RecordingFormatException.class, () -> Saves.read(json));
        assertTrue(json.lines().toList().get(refusal.line() - 1).contains(inTheLine), refusal.getMessage());
        assertTrue(refusal.getMessage().contains("at " + path + ": "), refusal.getMessage());
        assertTrue(refusal.getMessage().contains(problem), refusal.getMessage());
    }
}
