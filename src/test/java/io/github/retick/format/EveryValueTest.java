package io.github.retick.format;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.ObjectIntMap;
import com.badlogic.gdx.utils.ObjectSet;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonIdentityInfo;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.annotation.ObjectIdGenerators;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.module.SimpleModule;
import io.github.retick.command.ICommand;
import io.github.retick.command.Macro;
import io.github.retick.format.Samples.Data;
import io.github.retick.format.Samples.Gear;
import io.github.retick.state.StateCodec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Date;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each command is held to coming back as it is, however many sound ones of its class came before it. */
class EveryValueTest {
    /** Sound below 10. */
    record Halved(int n, float f, Gear gear, boolean on) implements Data {
        Halved {
            n = n < 10 ? n : n / 2;
        }
    }

    /** It stores a value that it would itself refuse. */
    record Overshot(long n) implements Data {
        Overshot {
            if (n > 5) {
                throw new IllegalArgumentException("too far");
            }
            n = n == 5 ? 6 : n;
        }
    }

    /** It changes the list that it is given. */
    record Closed(List<Integer> path) implements Data {
        Closed {
            if (path.size() > 1) {
                path.add(path.get(0));
            }
        }
    }

    record Deep(Map<String, List<Halved>> all) implements Data {}

    /** Two constants are read as one. */
    enum Tool implements Data {
        AXE,
        OLD_AXE;

        @JsonCreator
        static Tool named(String name) {
            return AXE;
        }
    }

    record Say(String text) implements Data {}

    /** It has no equals, and its mapping forgets a field. */
    static final class Tint {
        int rgb;
        int alpha;
        transient String name;

        @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
        Tint(int rgb) {
            this.rgb = rgb;
        }

        @JsonValue
        int rgb() {
            return rgb;
        }
    }

    record Paint(Tint tint) implements Data {}

    static final class Unit {
        int health;
    }

    @JsonIdentityInfo(generator = ObjectIdGenerators.IntSequenceGenerator.class)
    static final class Known {
        int health;
    }

    record Squad(List<Unit> units) {}

    record Key(Gear gear) {}

    /** Two fields of each type, of which a case sets some. */
    static final class Pairs implements Data {
        Unit unit;
        Unit unit2;
        Known known;
        Known known2;
        Squad squad;
        Squad squad2;
        List<String> list;
        List<String> list2;
        int[] ints;
        int[] ints2;
        Date date;
        Date date2;
        Samples.Point point;
        Samples.Point point2;
    }

    record Engine(
            ObjectSet<Gear> gears,
            ObjectIntMap<Key> counts,
            ObjectSet<Samples.Point> points,
            Array<Gear> row,
            Gear[] board)
            implements Data {}

    private static RecordingCodec.Builder<Object> builder() {
        return RecordingCodec.builder()
                .command("halved", Halved.class)
                .command("overshot", Overshot.class)
                .command("closed", Closed.class)
                .command("deep", Deep.class)
                .command("tool", Tool.class)
                .command("say", Say.class)
                .command("paint", Paint.class)
                .command("pairs", Pairs.class)
                .command("engine", Engine.class);
    }

    private static final RecordingCodec<Object> CODEC = builder().build();

    private static void assertRefused(Way way, ICommand<Object> sound, ICommand<Object> bad, String... words) {
        Samples.assertSays(assertThrows(IllegalArgumentException.class, () -> way.carry(CODEC, sound, bad)), words);
        Samples.assertSays(
                assertThrows(
                        IllegalArgumentException.class,
                        () -> way.carry(CODEC, Macro.of(sound), Macro.of(sound), Macro.of(sound, bad))),
                words);
    }

    private static Halved halved(int n) {
        return new Halved(n, Float.NaN, null, true);
    }

    @Property(tries = 100, seed = "22")
    void aFlatCommandIsRefusedExactlyWhenItsConstructorWouldChangeIt(
            @ForAll @IntRange(max = 40) int given, @ForAll Way way) throws IOException {
        Halved command = halved(given);
        if (halved(command.n).equals(command)) {
            assertEquals(command, way.carry(CODEC, halved(0), command));
        } else {
            assertRefused(way, halved(0), command, command.n + " would come back as " + command.n / 2);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aLaterValueThatWouldChangeOrBeRejectedIsRefused(Way way) {
        assertRefused(way, new Overshot(1), new Overshot(5), "too far");
        assertRefused(way, Tool.AXE, Tool.OLD_AXE, "OLD_AXE would come back as AXE");
        assertRefused(
                way, new Deep(Map.of()), new Deep(Map.of("a", List.of(halved(40)))), "all[a][0].n", "20 would come");
    }

    @ParameterizedTest
    @EnumSource
    void theCheckLeavesTheCommandAsItWas(Way way) {
        Closed ring = new Closed(new ArrayList<>(List.of(1, 2)));
        assertRefused(way, new Closed(List.of()), ring, "3 elements would come back as 4");
        assertEquals(List.of(1, 2, 1), ring.path);
    }

    @Test
    void aStateCodecRefusesALaterValueToo() {
        StateCodec<Deep> states = CODEC.stateCodec(Deep.class);
        States.text(states, new Deep(Map.of("a", List.of(halved(1)))));
        Samples.assertSays(
                assertThrows(
                        IllegalArgumentException.class,
                        () -> States.text(states, new Deep(Map.of("a", List.of(halved(40)))))),
                "20 would come back as 10");
    }

    @ParameterizedTest
    @EnumSource
    void aModuleThatReadsStringsItsOwnWayIsNotTrusted(Way way) throws IOException {
        RecordingCodec<Object> trimming = builder()
                .module(new SimpleModule().addDeserializer(String.class, new JsonDeserializer<>() {
                    @Override
                    public String deserialize(JsonParser parser, DeserializationContext context) throws IOException {
                        return parser.getText().trim();
                    }
                }))
                .build();
        assertEquals(new Say("b"), way.carry(trimming, new Say("a"), new Say("b")));
        Samples.assertSays(
                assertThrows(IllegalArgumentException.class, () -> way.carry(trimming, new Say("a"), new Say("b "))),
                "would come back as");
    }

    @ParameterizedTest
    @EnumSource
    void aTypeWithNoEqualsIsComparedByItsFields(Way way) throws IOException {
        Tint named = new Tint(7);
        named.name = "left out on purpose";
        assertEquals(7, ((Paint) way.carry(CODEC, new Paint(named))).tint.rgb);
        Tint faint = new Tint(7);
        faint.alpha = 1;
        assertRefused(way, new Paint(named), new Paint(faint), "tint.alpha", "1 would come back as 0", "transient");
    }

    @ParameterizedTest
    @EnumSource
    void aMutableObjectThatIsHeldTwiceIsRefused(Way way) {
        Pairs units = new Pairs();
        units.unit = units.unit2 = new Unit();
        Pairs lists = new Pairs();
        lists.list = lists.list2 = new ArrayList<>();
        Pairs viewed = new Pairs();
        viewed.list2 = new ArrayList<>();
        viewed.list = Collections.unmodifiableList(viewed.list2);
        Pairs arrays = new Pairs();
        arrays.ints = arrays.ints2 = new int[1];
        Pairs dates = new Pairs();
        dates.date = dates.date2 = new Date(1);
        Pairs squads = new Pairs();
        squads.squad = squads.squad2 = new Squad(List.of(new Unit()));
        Map.of(units, "unit2", lists, "list2", viewed, "list2", arrays, "ints2", dates, "date2", squads, "units[0]")
                .forEach((pairs, field) -> assertRefused(way, new Pairs(), pairs, field, "a second time", "an id"));

        Pairs first = new Pairs();
        Pairs second = new Pairs();
        first.unit = second.unit = new Unit();
        Samples.assertSays(
                assertThrows(IllegalArgumentException.class, () -> way.carry(CODEC, Macro.of(first, second))),
                "[1].unit",
                "a second time");
    }

    @ParameterizedTest
    @EnumSource
    void whatCannotChangeOrComesBackAsOneMayBeHeldTwice(Way way) throws IOException {
        Pairs pairs = new Pairs();
        pairs.point = pairs.point2 = new Samples.Point(1, 2);
        pairs.list = pairs.list2 = Collections.unmodifiableList(new ArrayList<>(List.of("a")));
        pairs.ints = pairs.ints2 = new int[0];
        pairs.squad = pairs.squad2 = new Squad(List.of());
        pairs.known = pairs.known2 = new Known();
        Pairs back = (Pairs) way.carry(CODEC, new Pairs(), pairs);
        assertEquals(Dump.of(pairs, false), Dump.of(back, false));
        assertSame(back.known, back.known2);
    }

    @ParameterizedTest
    @EnumSource
    void aMacroMayRepeatACommand(Way way) throws IOException {
        Closed step = new Closed(new ArrayList<>(List.of(1)));
        ICommand<Object> twice = Macro.of(step, Macro.of(step), step);
        assertEquals(twice, way.carry(CODEC, twice, twice));
    }

    @ParameterizedTest
    @EnumSource
    void anEnginesHashTableIsRefusedIfItsKeysHashByIdentity(Way way) throws IOException {
        Engine sound = new Engine(
                new ObjectSet<>(), null, ObjectSet.with(new Samples.Point(1, 2)), Array.with(Gear.HIGH), new Gear[] {
                    null, Gear.LOW
                });
        Engine back = (Engine) way.carry(CODEC, sound);
        assertEquals(List.of(sound.points, sound.row), List.of(back.points, back.row));

        ObjectIntMap<Key> counts = new ObjectIntMap<>();
        counts.put(new Key(Gear.LOW), 1);
        assertRefused(way, sound, new Engine(ObjectSet.with(Gear.HIGH), null, null, null, null), "gears", "EnumMap");
        assertRefused(way, sound, new Engine(null, counts, null, null, null), "counts", "slot by slot");
    }

    @Test
    void aFlatCommandIsCheckedAgainstTheLimitsToo() {
        RecordingCodec<Object> shallow =
                builder().limits(ReadLimits.defaults().withMaxNesting(3)).build();
        Samples.assertSays(assertThrows(IllegalArgumentException.class, () -> shallow.check(halved(1))), "nests");
        RecordingCodec<Object> poor =
                builder().limits(ReadLimits.defaults().withMaxMemory(8)).build();
        Samples.assertSays(assertThrows(IllegalArgumentException.class, () -> poor.check(halved(1))), "memory");
    }
}
