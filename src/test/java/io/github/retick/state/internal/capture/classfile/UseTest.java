package io.github.retick.state.internal.capture.classfile;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.api.Test;

class UseTest {
    static final class Level {
        static int loads;
        final int[] tiles = new int[4];

        void load() {
            loads = tiles.length;
        }
    }

    @Test
    void whatAMethodUsesIsStillKnownOnceASaveHasAskedHowAFieldIsMade() throws NoSuchFieldException {
        assertEquals("[4]", Making.of(Level.class.getDeclaredField("tiles")));

        List<String> written = Use.allIn(ClassFile.of(Level.class)).getOrDefault("load()V", List.of()).stream()
                .filter(use -> use.kind() == Use.Kind.WRITES_STATIC)
                .map(use -> use.member().name())
                .toList();

        assertEquals(List.of("loads"), written);
    }
}
