package io.github.retick.input;

import io.github.retick.state.Restorable;
import io.github.retick.state.StateCodec;
import io.github.retick.state.StateReader;
import io.github.retick.state.StateWriter;
import io.github.retick.state.internal.words.LoadableState;
import io.github.retick.state.internal.words.StateBuffer;
import java.util.ArrayList;
import java.util.List;

/** A buffer and its matcher. An input is a letter: the capital is a button's press, and the small one its release. */
final class Fighter implements Restorable {
    final InputHistoryBuffer<String> buffer;
    final ComboMatcher<String, String> matcher;

    Fighter(int capacity, ComboMatcher.Builder<String, String> combos) {
        buffer = new InputHistoryBuffer<>(capacity);
        matcher = combos.build(buffer);
    }

    static ComboMatcher.Builder<String, String> buttons() {
        return ComboMatcher.<String, String>builder()
                .button("A", "a")
                .button("B", "b")
                .button("F", "f")
                .stick("s", "S", "T", "U");
    }

    /** Plays a script such as {@code A0 a1 AB5}, polling after each word, and returns the moves with their ticks. */
    String play(String script) {
        List<String> fired = new ArrayList<>();
        for (String word : script.split(" ", -1)) {
            String letters = word.replaceAll("[-0-9]", "");
            long tick = Long.parseLong(word.substring(letters.length()));
            letters.chars().forEach(letter -> buffer.record(tick, Character.toString(letter)));
            String move = matcher.poll();
            if (move != null) {
                fired.add(move + tick);
            }
        }
        return String.join(" ", fired);
    }

    byte[] bytes() {
        return new StateBuffer().save(this).toByteArray();
    }

    void load(byte[] bytes) {
        new LoadableState(bytes).load(this);
    }

    @Override
    public void save(StateWriter out) {
        out.write("matcher", matcher);
        buffer.save(out, StateCodec.ofString());
    }

    @Override
    public void load(StateReader in) {
        in.read(matcher);
        buffer.load(in, StateCodec.ofString());
    }
}
