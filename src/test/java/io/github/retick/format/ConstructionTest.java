package io.github.retick.format;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.fasterxml.jackson.core.Version;
import com.fasterxml.jackson.databind.module.SimpleModule;
import io.github.retick.command.ICommand;
import java.io.IOException;
import java.lang.reflect.Field;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Classes as Android's and Kotlin's compilers leave them. */
class ConstructionTest {
    private static final ClassLoader GAME = Compiled.load(GeneratedTypes.COMMON + """
            record Real(int y, int x, Gear gear) implements Data {}
            final class Rewritten implements Data {
                private final int y; private final int x; private final Gear gear;
                Rewritten(int y) { this(y, 0, null); }
                Rewritten(int y, int x, Gear gear) { if (y < 0) throw new IllegalStateException("below"); this.y = y; this.x = x; this.gear = gear; }
            }
            final class Defaults implements Data {
                private final int y; private final int x; private final Gear gear;
                Defaults() { this(0, 0, null); }
                Defaults(int y, int x, Gear gear) { if (y < 0) throw new IllegalStateException("below"); this.y = y; this.x = x; this.gear = gear; }
                int component1() { return y; }
            }
            abstract class Tag {}
            final class Desugared extends Tag implements Data {
                private final int y; private final int x; private final Gear gear;
                Desugared() { this(0, 0, null); }
                Desugared(int y, int x, Gear gear) { this.y = y; this.x = x; this.gear = gear; }
                int y() { return y; } int x() { return x; } Gear gear() { return gear; }
                public final String toString() { return ""; }
            }
            final class Handmade extends Tag implements Data {
                private final int y; private final int x; private final Gear gear;
                Handmade() { this(0, 0, null); }
                Handmade(int y, int x, Gear gear) { this.y = y; this.x = x; this.gear = gear; }
                int y() { return y; } int x() { return x; } Gear gear() { return gear; }
                public String toString() { return ""; }
            }
            final class Bean implements Data {
                int y; int x; Gear gear;
                Bean() {}
                Bean(int y, int x, Gear gear) { throw new IllegalStateException("not this one"); }
            }
            final class Partly implements Data {
                final int y; int x; Gear gear;
                Partly(int y) { this.y = y; }
            }
            final class Chosen implements Data {
                final int y; final int x; final Gear gear;
                Chosen(int y, int x, Gear gear) { throw new IllegalStateException("not this one"); }
                @com.fasterxml.jackson.annotation.JsonCreator
                Chosen(@com.fasterxml.jackson.annotation.JsonProperty("gear") Gear gear, @com.fasterxml.jackson.annotation.JsonProperty("y") int y, @com.fasterxml.jackson.annotation.JsonProperty("x") int x) { this.y = y; this.x = x; this.gear = gear; }
            }
            final class Misnamed implements Data { final int y; Misnamed(int other) { y = other; } }
            final class Mistyped implements Data { final int y; Mistyped(long y) { this.y = (int) y; } }
            abstract class Priced implements Data { final int cost; Priced(int cost) { this.cost = cost; } }
            final class Jump extends Priced { static final Jump INSTANCE = new Jump(); private Jump() { super(2); } }
            final class Leap extends Priced { static final Leap CHEAP = new Leap(1); Leap(int cost) { super(cost); } }
            final class Outer { static final Inner Companion = new Inner(); static final class Inner implements Data {} }
            final class Two implements Data { static final Two A = new Two(); static final Two B = new Two(); }
            """);

    private static final String VALUES = "{'y':1,'x':2,'gear':'HIGH'}";

    @SuppressWarnings("unchecked")
    private static RecordingCodec<Object> codec(String type) throws ClassNotFoundException {
        return RecordingCodec.builder()
                .command("it", (Class<? extends ICommand<Object>>) GAME.loadClass(type))
                .build();
    }

    private static String file(String command) throws IOException {
        return Samples.json(Samples.CODEC, Samples.of(new Samples.Honk()))
                .replace("\"honk\":{}", "\"it\":" + command.replace('\'', '"'));
    }

    private static Object read(String type, String command) throws Exception {
        return Samples.commands(Samples.read(codec(type), file(command))).get(0);
    }

    private static Object constant(String type, String name) throws Exception {
        Field field = GAME.loadClass(type).getDeclaredField(name);
        field.setAccessible(true);
        return field.get(null);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Real      | {'y':1,'x':2,'gear':'HIGH'}
            Rewritten | {'y':1,'x':2,'gear':'HIGH'}
            Desugared | {'y':1,'x':2,'gear':'HIGH'}
            Handmade  | {'gear':'HIGH','x':2,'y':1}
            Defaults  | {'gear':'HIGH','x':2,'y':1}
            Bean      | {'gear':'HIGH','x':2,'y':1}
            Partly    | {'y':1,'gear':'HIGH','x':2}
            Chosen    | {'gear':'HIGH','y':1,'x':2}
            """)
    void aClassIsBuiltAndItsFieldsKeepTheirOrder(String type, String written) throws Exception {
        RecordingCodec<Object> codec = codec(type);
        assertEquals(
                file(written), Samples.json(codec, Format.BINARY.roundTrip(codec, Samples.read(codec, file(VALUES)))));
    }

    @Test
    void aRewrittenRecordGivesTheSameBinaryFileAndFingerprint() throws Exception {
        RecordingCodec<Object> real = codec("Real");
        RecordingCodec<Object> rewritten = codec("Rewritten");
        assertArrayEquals(
                Format.BINARY.write(real, Samples.read(real, file(VALUES))),
                Format.BINARY.write(rewritten, Samples.read(rewritten, file(VALUES))));
        assertEquals(real.newWire().fingerprint(), rewritten.newWire().fingerprint());
    }

    @ParameterizedTest
    @ValueSource(strings = {"Rewritten", "Defaults"})
    void theConstructorSeesTheValues(String type) {
        Samples.assertSays(
                assertThrows(RecordingFormatException.class, () -> read(type, VALUES.replace("1", "-1"))),
                type + " refuses",
                "below");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Misnamed", "Mistyped"})
    void aConstructorThatDoesNotMatchIsNoWayIn(String type) {
        Samples.assertSays(
                assertThrows(IllegalArgumentException.class, () -> codec(type)),
                "cannot be constructed",
                "-parameters");
    }

    @Test
    @SuppressWarnings("unchecked")
    void withKotlinsModuleADataClassKeepsItsDeclaredOrder() throws Exception {
        RecordingCodec<Object> codec = RecordingCodec.builder()
                .command("it", (Class<? extends ICommand<Object>>) GAME.loadClass("Defaults"))
                .module(new SimpleModule("kotlin", new Version(2, 20, 0, null, "any", "jackson-module-kotlin")))
                .build();
        assertEquals(file(VALUES), Samples.json(codec, Samples.read(codec, file(VALUES))));
    }

    @Test
    void aSingletonComesBackAsItselfAndNoFileChangesIt() throws Exception {
        assertSame(constant("Jump", "INSTANCE"), read("Jump", "{'cost':9}"));
        assertEquals("Jump:true(cost java.lang.Integer:2)", Dump.of(constant("Jump", "INSTANCE"), false));
        assertSame(constant("Outer", "Companion"), read("Outer$Inner", "{}"));
    }

    @Test
    void aConstantAmongOtherInstancesIsNoSingleton() throws Exception {
        assertEquals("Leap:false(cost java.lang.Integer:9)", Dump.of(read("Leap", "{'cost':9}"), false));
        assertEquals("Two:falsefalse", Dump.of(read("Two", "{}"), false));
    }
}
