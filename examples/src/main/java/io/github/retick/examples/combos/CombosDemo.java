package io.github.retick.examples.combos;

import io.github.retick.examples.Arguments;
import io.github.retick.input.Bindings;
import io.github.retick.input.Combo;
import io.github.retick.input.ComboMatcher;
import io.github.retick.input.InputHistoryBuffer;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Feeds a controller log through bindings, a buffer and matchers, and counts the moves. A frame is a tick. */
public final class CombosDemo {
    private enum Pad {
        A,
        A_UP,
        B,
        B_UP,
        LEFT,
        RIGHT
    }

    private final Bindings<Character, Pad> bindings = Bindings.<Character, Pad>builder()
            .press("jump", Pad.A, 'A')
            .release("jump", Pad.A_UP)
            .press("run", Pad.B, 'B')
            .release("run", Pad.B_UP)
            .press("left", Pad.LEFT, 'L')
            .press("right", Pad.RIGHT, 'R')
            .build();
    private final InputHistoryBuffer<Pad> buffer = new InputHistoryBuffer<>(64);
    private final List<ComboMatcher<Pad, String>> matchers = new ArrayList<>();
    private final Map<String, Integer> counts = new LinkedHashMap<>();
    private long tick;

    private CombosDemo() {
        count("A presses", Combo.of(Pad.A));
        count("A double taps", Combo.of(Pad.A, Pad.A).within(15).tolerant());
        count("A holds of 20 frames", Combo.charge(20, Pad.A));
        count("A and B together", Combo.chord(1, Pad.A, Pad.B).tolerant());
    }

    public static int run(Arguments arguments, PrintStream out) throws IOException {
        String file = arguments.word().orElseThrow(() -> new Arguments.UsageException("name a controller log"));
        arguments.end();
        CombosDemo demo = new CombosDemo();
        ControllerLog.read(Path.of(file), demo::frame);
        out.println("frames: " + demo.tick);
        demo.counts.forEach((move, count) -> out.println(move + ": " + count));
        return 0;
    }

    /** Each move has a matcher to itself, because the moves of one matcher compete. */
    private void count(String move, Combo<Pad> combo) {
        counts.put(move, 0);
        matchers.add(ComboMatcher.<Pad, String>builder()
                .button(Pad.A, Pad.A_UP)
                .button(Pad.B, Pad.B_UP)
                .add(move, combo)
                .build(buffer));
    }

    private void frame(String held) {
        // A polled pad reports every button on every frame. The bindings notice what has changed.
        for (char button : ControllerLog.BUTTONS.toCharArray()) {
            if (held.indexOf(button) >= 0) {
                bindings.keyDown(button);
            } else {
                bindings.keyUp(button);
            }
        }
        bindings.poll(input -> buffer.record(tick, input));
        for (ComboMatcher<Pad, String> matcher : matchers) {
            String move = matcher.poll();
            if (move != null) {
                counts.merge(move, 1, Integer::sum);
            }
        }
        tick++;
    }
}
