package io.github.retick.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.ChildJvm;
import io.github.retick.Log;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WarningsTest {
    public static void main(String[] args) {
        Warnings.log(String.class, "the disk is full");
    }

    @Test
    @Tag("slow")
    void withNoProviderAWarningGoesToTheConsole(@TempDir Path folder) throws Exception {
        String withoutProvider = Stream.of(ChildJvm.CLASS_PATH.split(File.pathSeparator))
                .filter(entry -> !entry.contains("slf4j-jdk14"))
                .map(entry -> Path.of(entry).toAbsolutePath().toString())
                .collect(Collectors.joining(File.pathSeparator));

        String printed = ChildJvm.run(ChildJvm.OWN_HOME, folder, "-cp", withoutProvider, WarningsTest.class.getName());

        assertTrue(printed.contains("java.lang.String: the disk is full"), printed);
    }

    @Test
    void withAProviderItGoesThere() {
        assertEquals(List.of("the disk is full"), Log.warnings(String.class, () -> main(new String[0])));
    }
}
