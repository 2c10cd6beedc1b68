package io.github.retick;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.retick.format.BindingsCodec;
import io.github.retick.format.HistoryFile;
import io.github.retick.format.RecordingFile;
import io.github.retick.format.SnapshotCodec;
import io.github.retick.format.TrackCodec;
import io.github.retick.input.Bindings;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Compiles and runs the Java in the README and the manual, with assertions on. A block that has a {@code main} is a
 * program of its own. A page's other blocks, in order, are the body of one, which also calls their JUnit tests.
 */
class DocsTest {
    private static final Pattern BLOCK = Pattern.compile("(?ms)^```java\\R(.*?)^```");
    private static final Pattern IMPORT = Pattern.compile("(?m)^import .*;$");
    private static final Pattern CLASS = Pattern.compile("public (?:final )?class (\\w+)");
    private static final Pattern TEST = Pattern.compile("class (\\w+) \\{\\s*@Test\\s*void (\\w+)");
    private static final Pattern ANY_BLOCK = Pattern.compile("(?ms)^```([^\\n]*)\\n(.*?)^```");

    /** The labels of the blocks that a script runs. */
    private static final Map<String, String> SCRIPTS = Map.of(
            "xml",
            ".ci/consumer",
            "xml libgdx",
            ".ci/consumer",
            "xml forbidden",
            ".ci/consumer",
            "java libgdx",
            ".ci/consumer",
            "java module",
            ".ci/toolchains/run",
            "kotlin",
            ".ci/toolchains/run",
            "proguard",
            ".ci/toolchains/run",
            "proguard logging",
            ".ci/toolchains/run");

    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]*)(?:#([^)]*))?\\)");

    /** Another manual, such as that of a release, can be given with {@code -Dretick.manual}. */
    private static final Path ROOT = Path.of(System.getProperty("retick.manual", ""));

    static List<Path> pages() throws IOException {
        try (Stream<Path> docs = Files.walk(ROOT.resolve("docs"))) {
            return Stream.concat(
                            Stream.of(ROOT.resolve("README.md")),
                            docs.filter(path -> path.toString().endsWith(".md")).sorted())
                    .toList();
        }
    }

    static List<Path> pagesWithCode() throws IOException {
        List<Path> pages = new ArrayList<>();
        for (Path page : pages()) {
            if (BLOCK.matcher(Files.readString(page)).find()) {
                pages.add(page);
            }
        }
        return pages;
    }

    @ParameterizedTest
    @MethodSource("pagesWithCode")
    void theCodeRuns(Path page, @TempDir Path folder) throws Exception {
        StringBuilder body = new StringBuilder();
        for (Matcher block = BLOCK.matcher(Files.readString(page)); block.find(); ) {
            Matcher name = CLASS.matcher(block.group(1));
            if (block.group(1).contains("static void main(") && name.find()) {
                run(name.group(1), block.group(1), folder);
            } else {
                body.append(block.group(1));
                TEST.matcher(block.group(1))
                        .results()
                        .forEach(test -> body.append("new " + test.group(1) + "()." + test.group(2) + "();"));
            }
        }
        if (!body.isEmpty()) {
            run("Page", program(body.toString()), folder);
        }
    }

    @ParameterizedTest
    @MethodSource("pages")
    void everyOtherBlockIsASampleThatOpensOrIsRunByAScript(Path page, @TempDir Path folder) throws IOException {
        String recording = "";
        for (Matcher block = ANY_BLOCK.matcher(Files.readString(page)); block.find(); ) {
            String label = block.group(1);
            String text = block.group(2);
            if (label.equals("json")) {
                recording = text.contains("retick-recording") ? text : recording;
                // A schema is no file of its own.
                open(
                        text.startsWith("[")
                                ? recording.replace("\"state\":", "\"schema\":" + text + ",\"state\":")
                                : text,
                        folder.resolve("sample.json"));
            } else if (!label.equals("java")) {
                assertTrue(
                        SCRIPTS.containsKey(label)
                                && Files.readString(Path.of(SCRIPTS.get(label))).contains("'" + label + "'"),
                        "nothing runs the block \"" + label + "\" of " + page);
            }
        }
    }

    private static void open(String sample, Path file) throws IOException {
        Files.writeString(file, sample);
        switch (new ObjectMapper().readTree(sample).path("kind").asText()) {
            case "retick-recording" -> RecordingFile.read(file);
            case "retick-track" -> TrackCodec.builder().build().read(file);
            case "retick-track-set" -> TrackCodec.builder().build().readSet(file);
            case "retick-snapshot" -> SnapshotCodec.builder().build().read(file);
            case "retick-history" -> HistoryFile.read(file);
            default ->
                BindingsCodec.ofString()
                        .read(
                                file,
                                Bindings.<String, String>builder()
                                        .press("jump", "jump")
                                        .press("fire", "fire")
                                        .build());
        }
    }

    @Test
    void thePictureOfThePackagesHasThemAll() throws IOException {
        String picture = Files.readString(Path.of("docs/images/packages.svg"));
        try (Stream<Path> folders = Files.walk(Path.of("src/main/java/io/github/retick"))) {
            assertEquals(
                    List.of(),
                    folders.skip(1)
                            .filter(Files::isDirectory)
                            .map(folder -> folder.getFileName().toString())
                            .filter(name -> !Pattern.compile("[> ]" + name + "[< ,:]")
                                    .matcher(picture)
                                    .find())
                            .toList());
        }
    }

    @ParameterizedTest
    @MethodSource("pages")
    void theLinksLeadSomewhere(Path page) throws IOException {
        String prose = Files.readString(page).replaceAll("(?s)```.*?```|`[^`]*`", "");
        assertFalse(prose.isBlank());
        for (Matcher link = LINK.matcher(prose); link.find(); ) {
            Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
            assertTrue(
                    Files.exists(target)
                            && (link.group(2) == null || anchors(target).contains(link.group(2))),
                    page + " has the link " + link.group());
        }
    }

    private static List<String> anchors(Path page) throws IOException {
        return Files.readAllLines(page).stream()
                .filter(line -> line.startsWith("#"))
                .map(line -> line.toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .trim()
                        .replace(' ', '-'))
                .toList();
    }

    private static String program(String body) throws IOException {
        Stream<String> exported = Pattern.compile("exports ([\\w.]+);")
                .matcher(Files.readString(Path.of("src/main/java/module-info.java")))
                .results()
                .map(match -> match.group(1));
        String imports = Stream.concat(exported, Stream.of("java.util", "java.io", "java.nio.file"))
                .map(name -> "import " + name + ".*;")
                .collect(Collectors.joining());
        String own = IMPORT.matcher(body).results().map(match -> match.group()).collect(Collectors.joining());
        // The released manual leaves its imports out.
        return (ROOT.toString().isEmpty() ? "" : imports) + own
                + "public class Page { public static void main(String[] args) throws Exception {"
                + IMPORT.matcher(body).replaceAll("") + "}}";
    }

    private static void run(String name, String source, Path folder) throws Exception {
        Path file = Files.writeString(folder.resolve(name + ".java"), source);
        String classPath = folder + File.pathSeparator + ChildJvm.CLASS_PATH;
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        int code = ToolProvider.getSystemJavaCompiler()
                .run(null, errors, errors, "-encoding", "UTF-8", "-proc:none", "-cp", classPath, file.toString());
        assertEquals(0, code, errors.toString());
        ChildJvm.run(
                ChildJvm.OWN_HOME,
                folder,
                "-ea",
                "-Djava.awt.headless=true",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                classPath,
                name);
    }
}
