package io.github.retick.state;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.state.internal.report.StateTrace;
import io.github.retick.state.internal.words.LoadableState;
import io.github.retick.state.internal.words.StateBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;

class StateTest {
    enum Mood {
        CALM,
        ANGRY {}
    }

    enum Reordered {
        NEW,
        ANGRY,
        CALM
    }

    enum Colliding {
        Aa,
        BB
    }

    static final class Unit implements Restorable {
        int hp;

        Unit(int hp) {
            this.hp = hp;
        }

        @Override
        public void save(StateWriter out) {
            out.writeInt("hp", hp);
        }

        @Override
        public void load(StateReader in) {
            hp = in.readInt();
        }
    }

    private static final StateCodec<Mood> MOOD = StateCodec.ofEnum(Mood.class);
    private static final StateCodec<List<Unit>> UNITS =
            StateCodec.<Unit>ofRestorable(() -> new Unit(0)).list();

    @Test
    void everyKindOfValueComesBack() {
        int[] many = new int[5000];
        Arrays.setAll(many, i -> i * i);
        byte[] saved = bytes(out -> {
            out.writeBoolean("a", true);
            out.writeBoolean("b", false);
            out.writeInt("d", Integer.MIN_VALUE);
            out.writeLong("e", Long.MAX_VALUE);
            out.writeFloat("f", -0f);
            out.writeDouble("g", 0.1);
            out.writeString("h", "é\ud83d!");
            out.writeBytes("i", new byte[] {1, 2});
            out.writeInts("j", many);
            out.writeLongs("k", new long[] {-1, 7});
            out.writeFloats("l", new float[] {1.5f, 2});
            out.writeDoubles("m", new double[] {3, 1e300});
            out.write("n", new Unit(4));
            out.write("o", Mood.ANGRY, MOOD);
            out.write(
                    "p",
                    Arrays.asList("x", null),
                    StateCodec.ofString().nullable().list());
            out.write("q", 9, StateCodec.ofInt());
            out.write("r", List.of(new Unit(5)), UNITS);
        });
        load(saved, in -> {
            assertTrue(in.readBoolean());
            assertFalse(in.readBoolean());
            assertEquals(Integer.MIN_VALUE, in.readInt());
            assertEquals(Long.MAX_VALUE, in.readLong());
            assertEquals(-0f, in.readFloat());
            assertEquals(0.1, in.readDouble());
            assertEquals("é\ud83d!", in.readString());
            assertArrayEquals(new byte[] {1, 2}, in.readBytes());
            assertArrayEquals(many, in.readInts());
            assertArrayEquals(new long[] {-1, 7}, in.readLongs());
            assertArrayEquals(new float[] {1.5f, 2}, in.readFloats());
            assertArrayEquals(new double[] {3, 1e300}, in.readDoubles());
            Unit unit = new Unit(0);
            in.read(unit);
            assertEquals(4, unit.hp);
            assertEquals(Mood.ANGRY, in.read(MOOD));
            assertEquals(
                    Arrays.asList("x", null),
                    in.read(StateCodec.ofString().nullable().list()));
            assertEquals(9, in.read(StateCodec.ofInt()));
            assertEquals(5, in.read(UNITS).get(0).hp);
        });
    }

    @Test
    void aValueThatStraddlesTheEndOfTheBufferIsKept() {
        byte[] saved = bytes(out -> {
            out.writeInt("first", 1);
            for (long i = 0; i < 1000; i++) {
                out.writeLong("n", i);
            }
            out.writeString("last", "z");
        });
        load(saved, in -> {
            assertEquals(1, in.readInt());
            for (long i = 0; i < 1000; i++) {
                assertEquals(i, in.readLong());
            }
            assertEquals("z", in.readString());
        });
    }

    @Test
    void aSaveThatSwallowsExceptionsStillLosesNothing() {
        List<RuntimeException> swallowed = new ArrayList<>();
        byte[] saved = bytes(out -> {
            for (int i = 0; i < 300; i++) {
                try {
                    out.writeInt("n", i);
                } catch (RuntimeException full) {
                    swallowed.add(full);
                }
            }
            out.writeInts("last", new int[1]);
        });
        assertFalse(swallowed.isEmpty());
        load(saved, in -> {
            for (int i = 0; i < 300; i++) {
                assertEquals(i, in.readInt());
            }
            assertEquals(1, in.readInts().length);
        });
    }

    @Test
    void theLayoutAndTheChecksumAreTheSameInEveryProcess() {
        StateBuffer buffer = new StateBuffer().save(saving(out -> {
            out.writeInt("x", 1);
            out.write("mood", Mood.CALM, MOOD);
            out.writeString("name", "A");
            out.writeBoolean("b", true);
            out.writeLong("l", -2);
            out.writeBytes("bytes", new byte[] {1, 2, 3, 4, 5});
        }));
        assertEquals(
                "010000005f721f00010000004100000001000000feffffffffffffff050000000102030405000000",
                HexFormat.of().formatHex(buffer.toByteArray()));
        assertEquals(0xf0ff7a1b, buffer.checksum());
    }

    @Test
    void aLargeStateHasTheChecksumOfItsBytesWhateverWasSavedBefore() {
        byte[] tiles = new byte[10_001];
        new Random(1).nextBytes(tiles);
        StateBuffer buffer = new StateBuffer().save(saving(out -> out.writeBytes("tiles", tiles)));
        byte[] saved = buffer.toByteArray();
        CRC32 crc = new CRC32();
        crc.update(saved);
        assertEquals((int) crc.getValue(), buffer.checksum());
        assertArrayEquals(Arrays.copyOf(tiles, 10_004), Arrays.copyOfRange(saved, 4, saved.length));
        load(saved, in -> assertArrayEquals(tiles, in.readBytes()));
        assertThrows(IllegalStateException.class, () -> new LoadableState(new byte[3]));
    }

    @Test
    void swappingTwoUnitsHealthChangesTheChecksum() {
        assertNotEquals(
                new StateBuffer().save(saving(units(17, 18))).checksum(),
                new StateBuffer().save(saving(units(18, 17))).checksum());
    }

    @Test
    void allNansAreOne() {
        float oddFloat = Float.intBitsToFloat(0xffc00001);
        double oddDouble = Double.longBitsToDouble(0xfff8000000000001L);
        assertArrayEquals(bytes(nans(Float.NaN, Double.NaN)), bytes(nans(oddFloat, oddDouble)));
    }

    @Test
    void anEnumSurvivesReordering() {
        load(
                bytes(out -> out.write("mood", Mood.CALM, MOOD)),
                in -> assertEquals(Reordered.CALM, in.read(StateCodec.ofEnum(Reordered.class))));
    }

    @Test
    void enumNamesWithOneHashAreRefused() {
        String message = assertThrows(IllegalArgumentException.class, () -> StateCodec.ofEnum(Colliding.class))
                .getMessage();
        assertTrue(message.contains("Aa and BB"), message);
    }

    @Test
    void aLoadThatDoesNotMatchItsSaveSaysHow() {
        assertLoadFails("left 4 of 8 bytes unread", out -> out.writeLong("x", 1), StateReader::readInt);
        assertLoadFails("past the end of a state of 4 bytes", out -> out.writeInt("x", 1), StateReader::readLong);
        assertLoadFails("a boolean at byte 0", out -> out.writeInt("x", 2), StateReader::readBoolean);
        assertLoadFails("a constant of Mood", out -> out.writeInt("x", 1), in -> in.read(MOOD));
        assertLoadFails("length 3", out -> out.writeInts("x", new int[2]), in -> in.readInts(new int[3]));
        assertLoadFails("found -1", out -> out.writeInt("x", -1), StateReader::readString);
    }

    @Test
    void aNullValueIsNamed() {
        Map<String, Consumer<StateWriter>> saves = Map.of(
                "\"title\"", out -> out.writeString("title", null),
                "\"tiles\"", out -> out.writeInts("tiles", null),
                "\"boss\"", out -> out.write("boss", null),
                "\"Mood\"", out -> out.write("mood", null, MOOD),
                "a value", out -> out.write("id", null, StateCodec.ofInt()));
        saves.forEach((name, save) -> {
            String message =
                    assertThrows(NullPointerException.class, () -> bytes(save)).getMessage();
            assertTrue(message.startsWith(name) && message.contains("nullable()"), message);
        });
    }

    @Test
    void aDamagedLengthCannotAskForMuchMemory() {
        Consumer<StateWriter> huge = out -> out.writeInt("length", Integer.MAX_VALUE - 8);
        assertLoadFails("at most 0", huge, StateReader::readDoubles);
        assertLoadFails("at most 0", huge, in -> in.read(UNITS));
        assertThrows(IllegalArgumentException.class, () -> bytes(out -> out.writeCount("n", -1)));
    }

    @Test
    void aDifferenceNamesItsFieldAndBothValues() {
        assertNull(StateTrace.firstDifference(saving(units(1, 2)), bytes(units(1, 2))));
        assertDifference("units[1].hp 17 18", units(1, 17, 5), units(1, 18, 6));
        int[] army = new int[1000];
        army[999] = 3;
        assertDifference("units[999].hp 0 3", units(new int[1000]), units(army));
        assertDifference("units.size 1 2", units(1), units(1, 2));
        assertDifference(
                "m CALM ANGRY", out -> out.write("m", Mood.CALM, MOOD), out -> out.write("m", Mood.ANGRY, MOOD));
        assertDifference("s \"ab\" \"abc\"", out -> out.writeString("s", "ab"), out -> out.writeString("s", "abc"));
        assertDifference("f 0.0 -0.0", out -> out.writeFloat("f", 0), out -> out.writeFloat("f", -0f));
        assertDifference("b true false", out -> out.writeBoolean("b", true), out -> out.writeBoolean("b", false));
        assertDifference("x 1 absent", out -> out.writeLong("x", 1), out -> {});
        assertDifference("the size of the state 0 bytes 4 bytes", out -> {}, out -> out.writeInt("x", 1));
        assertDifference(
                "a[2] 3.0 4.0",
                out -> out.writeDoubles("a", new double[] {1, 2, 3}),
                out -> out.writeDoubles("a", new double[] {1, 2, 4}));
        assertDifference(
                "a.length 1 2", out -> out.writeLongs("a", new long[1]), out -> out.writeLongs("a", new long[2]));
        assertDifference("after 1 2", afterAPart(1), afterAPart(2));
    }

    private static Consumer<StateWriter> afterAPart(int value) {
        return out -> {
            out.write("unit", 0, new Unit(1));
            out.writeInt("after", value);
        };
    }

    private static Consumer<StateWriter> nans(float single, double wide) {
        return out -> {
            out.writeFloat("a", single);
            out.writeDouble("b", wide);
            out.writeFloats("c", new float[] {single});
            out.writeDoubles("d", new double[] {wide});
        };
    }

    private static Consumer<StateWriter> units(int... health) {
        return out ->
                out.write("units", Arrays.stream(health).mapToObj(Unit::new).toList(), UNITS);
    }

    private static void assertDifference(String expected, Consumer<StateWriter> traced, Consumer<StateWriter> other) {
        StateTrace.Difference difference = StateTrace.firstDifference(saving(traced), bytes(other));
        assertEquals(expected, difference.field() + " " + difference.traced() + " " + difference.other());
    }

    private static void assertLoadFails(String expected, Consumer<StateWriter> save, Consumer<StateReader> load) {
        byte[] saved = bytes(save);
        String message = assertThrows(IllegalStateException.class, () -> load(saved, load))
                .getMessage();
        assertTrue(message.contains(expected), message);
    }

    private static byte[] bytes(Consumer<StateWriter> save) {
        return new StateBuffer().save(saving(save)).toByteArray();
    }

    private static void load(byte[] saved, Consumer<StateReader> load) {
        new LoadableState(saved).load(state(out -> {}, load));
    }

    private static Restorable saving(Consumer<StateWriter> save) {
        return state(save, in -> {});
    }

    private static Restorable state(Consumer<StateWriter> save, Consumer<StateReader> load) {
        return new Restorable() {
            @Override
            public void save(StateWriter out) {
                save.accept(out);
            }

            @Override
            public void load(StateReader in) {
                load.accept(in);
            }
        };
    }
}
