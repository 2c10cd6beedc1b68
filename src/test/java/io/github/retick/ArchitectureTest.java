package io.github.retick;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMethod;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final String ROOT = "io.github.retick.";
    private static final Map<String, Integer> ROWS = Map.ofEntries(
            Map.entry("internal", -2),
            Map.entry("command", -1),
            Map.entry("state", 0),
            Map.entry("sim", 1),
            Map.entry("undo", 1),
            Map.entry("input", 1),
            Map.entry("queue", 1),
            Map.entry("replay", 2),
            Map.entry("keyframe", 2),
            Map.entry("format", 3),
            Map.entry("playtest", 3),
            Map.entry("net", 4));
    private static final JavaClasses LIBRARY = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("io.github.retick");

    @Test
    void aPackageImportsOnlyThoseOnLowerRows() {
        List<String> faults = new ArrayList<>();
        for (JavaClass type : LIBRARY) {
            String from = part(type);
            assertNotNull(ROWS.get(from), type + " is in a package that has no row");
            for (Dependency dependency : type.getDirectDependenciesFromSelf()) {
                JavaClass target = dependency.getTargetClass().getBaseComponentType();
                if (target.getName().startsWith(ROOT)
                        && !part(target).equals(from)
                        && ROWS.get(part(target)) >= ROWS.get(from)) {
                    faults.add(dependency.getDescription());
                }
            }
        }
        assertEquals(List.of(), faults);
    }

    @Test
    void aSubpackageOfStateImportsOnlyThoseBeforeIt() {
        assertOrder(
                "state.internal.",
                "weight",
                "content",
                "types",
                "words",
                "delta",
                "report",
                "capture.schema",
                "capture.classfile",
                "capture.shapes",
                "capture.jdk",
                "capture.foreign",
                "capture.code",
                "capture.catalog",
                "capture.nodes",
                "capture.patch",
                "capture.order",
                "capture.save",
                "capture.load",
                "capture");
    }

    @Test
    void aSubpackageOfNetImportsOnlyThoseBeforeIt() {
        assertOrder("net.internal.", "link", "rollback", "membership", "transfer", "session");
    }

    private static void assertOrder(String parent, String... names) {
        List<String> order = Stream.of(names).map(name -> ROOT + parent + name).toList();
        List<String> faults = new ArrayList<>();
        for (JavaClass type : LIBRARY.that(JavaClass.Predicates.resideInAPackage(ROOT + parent + "."))) {
            int place = order.indexOf(type.getPackageName());
            assertTrue(place >= 0, type + " is in a package that has no place");
            for (Dependency dependency : type.getDirectDependenciesFromSelf()) {
                if (order.indexOf(dependency
                                .getTargetClass()
                                .getBaseComponentType()
                                .getPackageName())
                        > place) {
                    faults.add(dependency.getDescription());
                }
            }
        }
        assertEquals(List.of(), faults);
    }

    @Test
    void onlyFormatKnowsJackson() {
        noClasses()
                .that()
                .resideOutsideOfPackage(ROOT + "format..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("com.fasterxml..")
                .check(LIBRARY);
    }

    @Test
    void nothingReadsAClockOrStartsAThread() {
        noClasses()
                .should()
                .callMethod(System.class, "nanoTime")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .orShould()
                .callMethod(Instant.class, "now")
                .orShould()
                .callMethod(Thread.class, "start")
                .orShould()
                .dependOnClassesThat()
                .haveNameMatching("java\\.time\\.Clock|java\\.util\\.(Timer|concurrent\\.Executors)")
                .check(LIBRARY);
    }

    @Test
    void noPublicClassExtendsAnInternalOneAndOnlyAFewMethodsLeadInside() {
        Set<String> doors = new TreeSet<>();
        for (JavaClass type : LIBRARY) {
            if (!isInternal(type) && type.getModifiers().contains(JavaModifier.PUBLIC)) {
                type.getAllRawSuperclasses().stream()
                        .filter(ArchitectureTest::isInternal)
                        .forEach(base -> doors.add(base.getName()));
                for (JavaMethod method : type.getMethods()) {
                    if (method.getModifiers().contains(JavaModifier.PUBLIC)
                            && method.getAllInvolvedRawTypes().stream().anyMatch(ArchitectureTest::isInternal)) {
                        doors.add(type.getSimpleName() + "." + method.getName());
                    }
                }
            }
        }
        assertEquals(
                Set.of(
                        "Invoker.stored",
                        "Recorder.live",
                        "Recorder.answerFrom",
                        "ExternalCalls.routing",
                        "RecordingCodec.journalOf",
                        "RecordingCodec.newWire",
                        "Snapshot.named",
                        "Snapshot.ofNamed"),
                doors);
    }

    private static boolean isInternal(JavaClass type) {
        return type.getName().startsWith(ROOT) && type.getPackageName().contains(".internal");
    }

    /** A package and its {@code internal} subpackage share a row. */
    private static String part(JavaClass type) {
        return type.getPackageName().substring(ROOT.length()).split("\\.")[0];
    }
}
