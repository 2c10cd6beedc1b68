package io.github.retick.libgdx;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.badlogic.gdx.math.MathUtils;
import com.badlogic.gdx.utils.TimeUtils;
import de.thetaphi.forbiddenapis.Checker;
import de.thetaphi.forbiddenapis.ForbiddenApiException;
import de.thetaphi.forbiddenapis.Logger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ForbiddenApisTest implements Logger {
    private final List<String> lines = new ArrayList<>();

    static final class Careless {
        double play() {
            return Math.random()
                    + new Random().nextInt()
                    + TimeUtils.millis()
                    + new Random(MathUtils.random.nextLong()).nextInt();
        }
    }

    @Test
    void eachLineIsListedWithWhatToWriteInstead() throws Exception {
        Checker checker = new Checker(
                this,
                getClass().getClassLoader(),
                Checker.Option.FAIL_ON_VIOLATION,
                Checker.Option.FAIL_ON_UNRESOLVABLE_SIGNATURES);
        checker.parseSignaturesFile(getClass().getResource("/META-INF/retick/forbidden-apis.txt"));
        checker.streamReadClassToCheck(getClass().getResourceAsStream("ForbiddenApisTest$Careless.class"), "Careless");
        assertThrows(ForbiddenApiException.class, checker::run);
        lines.removeIf(line -> !line.startsWith("Forbidden"));

        assertEquals(3, lines.size());
        assertTrue(lines.get(0).contains("Use MathUtils.random()"), lines.get(0));
        assertTrue(lines.get(1).contains("Give it a seed"), lines.get(1));
        assertTrue(lines.get(2).contains("getDeltaTime()"), lines.get(2));
    }

    @Override
    public void error(String message) {
        lines.add(message);
    }

    @Override
    public void warn(String message) {}

    @Override
    public void info(String message) {}

    @Override
    public void debug(String message) {}
}
