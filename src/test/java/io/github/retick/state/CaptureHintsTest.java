package io.github.retick.state;

import static io.github.retick.state.Bytes.assertSays;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.badlogic.gdx.math.Vector2;
import io.github.retick.state.CaptureTest.Holder;
import io.github.retick.state.CaptureTest.Link;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each refusal names a hint, and the hint mends it. */
class CaptureHintsTest {
    static class Unit {
        static int nextId;
        static final List<Unit> ALL = new ArrayList<>();

        int hp;
        Thread worker;
        Object anything;
    }

    static final class Boss extends Unit {}

    private static String refusal(Capture capture) {
        return assertThrows(IllegalStateException.class, () -> Snapshot.of(capture))
                .getMessage();
    }

    private static String wrongHint(Executable hint) {
        return assertThrows(IllegalArgumentException.class, hint).getMessage();
    }

    private static Unit working() {
        Unit unit = new Unit();
        unit.worker = Thread.currentThread();
        return unit;
    }

    @Test
    void whatCannotBeCapturedIsRefusedWithItsTypeItsPathAndAHint() {
        Unit unit = working();
        Capture capture = Capture.of(new Holder(Map.of("boss", List.of(1, unit))));
        assertSays(
                refusal(capture),
                "cannot capture java.lang.Thread at value[\"boss\"][1].worker",
                "ignore(Unit.class, \"worker\") or ignore(Thread.class)");
        unit.worker = null;
        assertEquals("0", Snapshot.of(capture).values().get("value[\"boss\"][1].hp"));
    }

    static Stream<Object> hidden() {
        return Stream.of(
                new SplittableRandom(),
                new java.security.SecureRandom(),
                new HashMap<>().keySet(),
                new ArrayList<>().iterator(),
                new java.util.WeakHashMap<>(),
                new TreeSet<>().descendingSet(),
                Collections.synchronizedSet(EnumSet.allOf(TimeUnit.class)),
                Thread.class,
                Function.identity().andThen(Function.identity()),
                new Thread() {});
    }

    @ParameterizedTest
    @MethodSource("hidden")
    void theJdksOtherClassesAreRefusedEvenWhenTheyAreOnlyInASet(Object value) {
        assertSays(refusal(Capture.of(new Holder(value))), "cannot capture", " at value: ", "ignore(Holder.class");
        Set<Object> set = Collections.newSetFromMap(new IdentityHashMap<>());
        Collections.addAll(set, value, new Link());
        assertSays(refusal(Capture.builder(new Holder(set)).allow("java").build()), "cannot capture", " at value[");
    }

    @Test
    void aClassOfAnotherPackageMustBeAllowed() {
        Holder world = new Holder(new Vector2(1, 2));
        assertSays(refusal(Capture.of(world)), "Vector2 at value", "allow(\"com.badlogic.gdx.math\")");
        for (String near : List.of("com.bad", "", "com.badlogic.gdx.math.sub")) {
            assertSays(refusal(Capture.builder(world).allow(near).build()), "not in the allowed packages");
        }
        assertEquals(
                "2.0",
                Snapshot.of(Capture.builder(world).allow("com.badlogic").build())
                        .values()
                        .get("value.y"));
    }

    @Test
    void anIgnoredObjectIsInNoChecksumAndStaysWhereItIs() {
        Function<Object, Capture> capture =
                root -> Capture.builder(root).ignore(Thread.class).build();
        Unit unit = working();
        Thread thread = new Thread() {};
        unit.anything = new ArrayList<>(List.of(thread, "x"));
        Unit headless = new Unit();
        headless.anything = new ArrayList<>(Arrays.asList(null, "x"));
        Snapshot before = Snapshot.of(capture.apply(unit));
        assertEquals(before, Snapshot.of(capture.apply(headless)));

        ((List<?>) unit.anything).clear();
        unit.worker = thread;
        before.restore(capture.apply(unit));
        assertEquals(List.of(thread, "x"), unit.anything);
        headless.hp = 4;
        Snapshot.of(capture.apply(headless)).restore(capture.apply(unit));
        assertEquals(List.of(4, thread, List.of(thread, "x")), List.of(unit.hp, unit.worker, unit.anything));
    }

    @Test
    void anArrayOfAnIgnoredTypeIsIgnored() {
        Holder world = new Holder(new Thread[2][2]);
        assertEquals(
                Map.of("value", "null"),
                Snapshot.of(Capture.builder(world).ignore(Thread.class).build()).values());
    }

    @Test
    void aFieldIsIgnoredInTheClassThatWasNamedAndItsSubclasses() {
        Holder world = new Holder(List.of(new Unit(), new Boss()));
        Set<String> paths = Snapshot.of(Capture.builder(world)
                        .ignore(Boss.class, "worker", "anything")
                        .build())
                .values()
                .keySet();
        assertEquals(Set.of("value.size", "value[0].hp", "value[0].worker", "value[0].anything", "value[1].hp"), paths);
    }

    static final class Loop extends Thread {
        int frames;
    }

    @Test
    void aRootMayLeaveOutTheClassThatItExtends() {
        assertSays(refusal(Capture.of(new Loop())), "at the root", "ignore(Thread.class)");
        assertEquals(
                Map.of("frames", "0"),
                Snapshot.of(Capture.builder(new Loop()).ignore(Thread.class).build())
                        .values());
    }

    @Test
    void constantsAndTheirElementsAreKeptByIdentityAndNeverWritten() {
        Unit archer = working();
        Unit knight = working();
        Map<String, Unit> types = Map.of("archer", archer, "knight", knight);
        Holder world = new Holder(List.of(knight, types));
        Holder other = new Holder(List.of(archer));
        knight.hp = 9;
        byte[] bytes = Bytes.of(Capture.builder(world).constant(types).build());

        Bytes.load(bytes, Capture.builder(other).constant(types).build());
        assertEquals(List.of(knight, types), other.value);
        assertEquals(0, archer.hp);
        assertSays(Bytes.refusal(bytes, Capture.of(new Holder(null))), "the named constants are not those");
        assertSays(wrongHint(() -> Capture.builder(world).constant(Set.of(archer, knight))), "as a list");
    }

    enum Gun {
        COLT;

        int ammo;
    }

    static final class Bank {
        static final Bank INSTANCE = new Bank();

        int gold;
    }

    @Test
    void aConstantThatChangesIsRefusedUntilAHintSaysWhatItIs() {
        Holder world = new Holder(List.of(Gun.COLT, Bank.INSTANCE));
        Capture plain = Capture.of(world);
        Capture hinted = Capture.builder(world)
                .ignore(Gun.class, "ammo")
                .statics(Bank.class, "INSTANCE")
                .build();
        Snapshot.of(plain);
        Snapshot before = Snapshot.of(hinted);
        Bank.INSTANCE.gold++;
        assertSays(refusal(plain), "at value[1]", "its field gold has changed", "statics");
        Gun.COLT.ammo++;
        assertSays(refusal(plain), "at value[0]", "ignore(Gun.class, \"ammo\")");
        assertEquals(List.of("Bank.INSTANCE.gold: 0, then 1"), before.diff(Snapshot.of(hinted)));
    }

    @Test
    void aColourThatIsNamedAsAConstantKeepsItsIdentity() {
        Holder other = new Holder(null);
        Snapshot.of(Capture.builder(new Holder(java.awt.Color.BLUE))
                        .constant(java.awt.Color.BLUE)
                        .build())
                .restore(Capture.builder(other).constant(java.awt.Color.BLUE).build());
        assertSame(java.awt.Color.BLUE, other.value);
    }

    @Test
    void staticsAreStateOnlyIfListed() {
        Holder world = new Holder(null);
        Capture capture =
                Capture.builder(world).statics(Unit.class, "nextId", "ALL").build();
        Unit.nextId = 3;
        Unit.ALL.add(new Unit());
        Snapshot before = Snapshot.of(capture);
        byte[] bytes = Bytes.of(capture);
        assertEquals("3", before.values().get("Unit.nextId"));

        for (Runnable load : List.<Runnable>of(() -> before.restore(capture), () -> Bytes.load(bytes, capture))) {
            Unit.nextId = 8;
            Unit.ALL.clear();
            load.run();
            assertEquals(List.of(3, 1), List.of(Unit.nextId, Unit.ALL.size()));
        }
        Unit.ALL.clear();
        assertSays(Bytes.refusal(bytes, Capture.of(world)), "the static fields are not those");
    }

    @Test
    void aFactoryOrAHookSetsUpWhatIsIgnored() {
        byte[] bytes = Bytes.of(
                Capture.builder(new Holder(working())).ignore(Thread.class).build());
        Function<UnaryOperator<Capture.Builder>, Thread> workerWith = hint -> {
            Holder world = new Holder(null);
            Bytes.load(
                    bytes,
                    hint.apply(Capture.builder(world).ignore(Thread.class)).build());
            return ((Unit) world.value).worker;
        };
        assertNull(workerWith.apply(builder -> builder));
        assertNotNull(workerWith.apply(builder -> builder.factory(Unit.class, CaptureHintsTest::working)));
        assertNotNull(workerWith.apply(builder -> builder.afterLoad(Unit.class, unit -> unit.worker = new Thread())));
        assertSays(
                assertThrows(IllegalStateException.class, () -> workerWith.apply(b -> b.factory(Unit.class, Boss::new)))
                        .getMessage(),
                "the factory of",
                "Boss");
    }

    @Test
    void aHookRunsOnceForEachObjectAfterALoadInPlace() {
        Unit unit = new Unit();
        Unit constant = new Unit();
        List<Integer> heard = new ArrayList<>();
        Capture capture = Capture.builder(new Holder(List.of(unit, unit, constant)))
                .constant(constant)
                .afterLoad(Unit.class, loaded -> heard.add(loaded.hp))
                .build();
        unit.hp = 2;
        Snapshot before = Snapshot.of(capture);
        unit.hp = 1;
        before.restore(capture);
        assertEquals(List.of(2), heard);
    }

    @Test
    void aStandInCapturesAClassWhoseFieldsAreHidden() {
        Function<Object, Capture> capture = root -> Capture.builder(root)
                .factory(java.util.Date.class, java.util.Date::new)
                .standIn(java.util.Date.class, java.util.Date::getTime, java.util.Date::setTime)
                .build();
        java.util.Date date = new java.util.Date(5000);
        Holder world = new Holder(date);
        Snapshot before = Snapshot.of(capture.apply(world));
        date.setTime(0);
        before.restore(capture.apply(world));
        Holder other = new Holder(null);
        before.restore(capture.apply(other));
        assertEquals(List.of(new java.util.Date(5000), date), List.of(date, other.value));
    }

    @Test
    void aWrongHintIsRefusedAtOnce() {
        Capture.Builder builder = Capture.builder(new Unit());
        assertSays(
                wrongHint(() -> builder.ignore(Unit.class, "hq")), "no instance field \"hq\"", "anything, hp, worker");
        assertSays(wrongHint(() -> builder.statics(Unit.class, "hp")), "no static field \"hp\"", "nextId");
        assertSays(wrongHint(() -> builder.allow("org.dyn4j.*")), "not the name of a package");
        assertSays(wrongHint(() -> builder.ignore(int.class)), "every int");
    }

    @Test
    void hintsGivenAfterTheBuildDoNotCount() {
        Capture.Builder builder = Capture.builder(working());
        Capture first = builder.build();
        Snapshot.of(builder.ignore(Thread.class).build());
        assertSays(refusal(first), "java.lang.Thread");
    }
}
