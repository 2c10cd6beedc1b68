package io.github.retick.state;

import static io.github.retick.state.Bytes.assertSays;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.retick.ChildJvm;
import java.io.File;
import java.io.ObjectInputFilter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A capture in a named module, and on a platform that lacks {@code jdk.unsupported}. */
class CapturePlatformTest {
    private static final String GAME = """
            package game;
            import io.github.retick.state.*;
            import java.util.*;
            public class Main {
                static class Unit { private int hp = 3; }
                static class World { private final List<Object> things = new ArrayList<>(); }

                static void attempt(Object thing, boolean factory) {
                    try {
                        World world = new World(), other = new World();
                        world.things.add(thing);
                        Snapshot before = Snapshot.of(Capture.of(world));
                        world.things.clear();
                        before.restore(Capture.of(world));
                        Capture.Builder builder = Capture.builder(other);
                        before.restore((factory ? builder.factory(Unit.class, Unit::new) : builder).build());
                        System.out.println(world.things.size() + " and " + other.things.size());
                    } catch (IllegalStateException refused) {
                        System.out.println(refused.getMessage());
                    }
                }

                public static void main(String[] args) {
                    attempt(new LinkedHashMap<>(Map.of("a", new Unit())), true);
                    attempt(new Unit(), false);
                    attempt(new HashMap<>(), false);
                    attempt(new Random(), false);
                }
            }
            """;

    @TempDir
    Path folder;

    private final String libraries = Stream.of(ChildJvm.CLASS_PATH.split(File.pathSeparator))
            .filter(entry -> entry.matches(".*(jackson-(core|databind|annotations)|slf4j-api).*"))
            .collect(Collectors.joining(File.pathSeparator, library() + File.pathSeparator, ""));

    private static Path library() {
        return Path.of(java.net.URI.create(Capture.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toString()));
    }

    private List<String> run(String module, String... arguments) throws Exception {
        List<String> options = new ArrayList<>(
                List.of("-proc:none", "-d", folder.resolve("out").toString()));
        options.add(Files.writeString(folder.resolve("Main.java"), GAME).toString());
        options.addAll(List.of(module.isEmpty() ? "-cp" : "-p", libraries));
        if (!module.isEmpty()) {
            options.add(Files.writeString(folder.resolve("module-info.java"), module)
                    .toString());
        }
        assertEquals(0, ToolProvider.getSystemJavaCompiler().run(null, null, null, options.toArray(String[]::new)));
        return ChildJvm.run(ChildJvm.OWN_HOME, folder, arguments).lines().toList();
    }

    private List<String> runAsModule(String opens) throws Exception {
        String module = "module game { requires io.github.retick; " + opens + " }";
        return run(module, "-p", "out" + File.pathSeparator + libraries, "-m", "game/game.Main");
    }

    @Test
    void aModuleIsToldToOpenItsPackageAndThatIsEnough() throws Exception {
        String opens = "opens game to io.github.retick;";
        assertSays(runAsModule("").get(0), "cannot capture game.Main$World", opens);
        assertEquals(Collections.nCopies(4, "1 and 1"), runAsModule(opens));
    }

    @Test
    void withoutJdkUnsupportedItSaysWhatItCannotDoAndDoesTheRest() throws Exception {
        List<String> lines =
                run("", "--limit-modules", "java.base", "-cp", "out" + File.pathSeparator + library(), "game.Main");
        assertEquals("1 and 1", lines.get(0));
        assertSays(lines.get(1), "at things[0]", "jdk.unsupported", "factory");
        assertEquals(List.of("1 and 1", "1 and 1"), lines.subList(2, 4));
    }

    @ParameterizedTest
    @ValueSource(strings = {"hero", "hero.pet"})
    void withoutClassFilesAPartKeepsItsIgnoredFieldsOrTheLoadIsRefused(String part) {
        String game =
                "static class Pet { int age; transient String sprite; } static class Hero { int age; transient String sprite; final Pet pet = new Pet(); }"
                        + " Hero hero = new Hero(); { %s.sprite = \"drawn\"; } public void run() { hero.age++; hero.pet.age++; }"
                                .formatted(part)
                        + " public String toString() { return hero.age + %s.sprite; }".formatted(part);
        Release android = new Release(game).withoutClassFiles();
        PatchTest.assertRefused(android, android, "at " + part + ":", "would lack its sprite", "reuse(");
        for (String hint :
                List.of(".reuse(Hero.class)", ".afterLoad(Realm.class, realm -> " + part + ".sprite = \"drawn\")")) {
            assertEquals("2drawn", PatchTest.loaded(android, new Release(game, hint).withoutClassFiles()));
        }
        Release bare = new Release(game.replace("\"drawn\"", "null")).withoutClassFiles();
        assertEquals("2null", PatchTest.loaded(bare, bare));
    }

    /** Rewinds and copies tables that have grown, and randoms in the middle of a pair of Gaussians. */
    static final class Tables {
        final Map<Integer, String> map = new HashMap<>();
        final Set<String> set = new HashSet<>(100, 0.5f);
        final Set<Integer> keys = map.keySet();
        final Queue<Integer> heap = new PriorityQueue<>();
        final Random random = new Random(1);

        String play(int moves) {
            for (int i = 0; i < moves; i++) {
                map.put(random.nextInt(1000), "" + random.nextGaussian());
                set.add("key " + random.nextInt(1000));
                heap.add(random.nextInt(1000));
            }
            return map + " " + set + keys + heap;
        }

        public static void main(String[] args) {
            for (int moves : new int[] {0, 5, 6, 41}) {
                Tables world = new Tables();
                Tables other = new Tables();
                world.play(moves);
                other.play(20);
                Capture capture = Capture.of(world);
                Snapshot before = Snapshot.of(capture);
                String expected = world.play(2);
                world.play(300);
                before.restore(capture);
                before.restore(Capture.of(other));
                Holder empty = new Holder();
                Snapshot.of(Capture.of(new Holder(world)))
                        .restore(Capture.builder(empty)
                                .factory(Tables.class, Tables::new)
                                .build());
                System.out.print(
                        Stream.of(world, other, empty.tables)
                                        .allMatch(tables -> tables.play(2).equals(expected))
                                ? "+"
                                : "-");
            }
        }
    }

    static final class Holder {
        Tables tables;

        Holder() {}

        Holder(Tables tables) {
            this.tables = tables;
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--limit-modules=java.base",
                "-Djdk.serialFilter=!*",
                "-Djdk.serialFilter=maxarray=1;maxdepth=1",
                "-Djdk.serialFilterFactory=io.github.retick.state.CapturePlatformTest$NoWayRound"
            })
    void tablesAndRandomsGoOnAsTheyWouldHave(String platform) throws Exception {
        assertEquals(
                "++++",
                ChildJvm.run(ChildJvm.OWN_HOME, folder, platform, "-cp", ChildJvm.CLASS_PATH, Tables.class.getName()));
    }

    /** Gives every stream a filter that rejects all, whatever it asks for. */
    public static final class NoWayRound implements BinaryOperator<ObjectInputFilter> {
        @Override
        public ObjectInputFilter apply(ObjectInputFilter present, ObjectInputFilter wanted) {
            return info -> ObjectInputFilter.Status.REJECTED;
        }
    }

    static final class Chain {
        Chain next;

        public static void main(String[] args) throws Exception {
            Chain world = new Chain();
            try {
                Bytes.load(Files.readAllBytes(Path.of("chain")), Capture.of(world));
            } catch (IllegalStateException refused) {
                System.out.print(refused.getMessage() + " " + world.next);
            }
        }
    }

    @Test
    void aStateThatIsTooBigForTheHeapIsRefused() throws Exception {
        Chain first = new Chain();
        Chain last = first;
        for (int i = 0; i < 400_000; i++) {
            last = last.next = new Chain();
        }
        Files.write(folder.resolve("chain"), Bytes.of(Capture.of(first)));
        assertSays(
                ChildJvm.run(ChildJvm.OWN_HOME, folder, "-Xmx48m", "-cp", ChildJvm.CLASS_PATH, Chain.class.getName()),
                "cannot load the captured state",
                "for a heap of",
                "MiB null");
    }
}
