package io.github.retick.examples.inspect;

import io.github.retick.format.RecordingFile;
import io.github.retick.replay.Determinism;
import io.github.retick.state.Snapshot;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** {@code inspect diff}. */
final class Diff {
    private static final int AROUND = 5;

    /** A tick may have any number of commands. */
    private static final int MAX_OF_THE_TICK = 50;

    private Diff() {}

    /** Says whether the two are the same play. */
    static boolean write(RecordingFile a, RecordingFile b, Writer out) throws IOException {
        boolean same = writeIfDifferent("game", file -> file.header().info().game(), a, b, out);
        same &= writeIfDifferent("rules version", file -> file.header().info().rulesVersion(), a, b, out);
        same &= writeIfDifferent("seed", file -> file.header().info().seed(), a, b, out);
        same &= writeIfDifferent("tick rate", file -> file.header().info().tickRate(), a, b, out);
        Optional<Determinism.Difference> difference = a.compare(b);
        if (difference.isPresent()) {
            out.write("first difference, A then B: " + difference.get() + "\n");
            writeAround("A", a, difference.get().tick(), out);
            writeAround("B", b, difference.get().tick(), out);
            return false;
        }
        same &= writeIfDifferent("failure", file -> Summary.failure(file, 4000), a, b, out);
        same &= writeIfDifferent("commands of the failure", RecordingFile::failedCommands, a, b, out);
        if (same) {
            out.write("the same play; metadata and markers are not compared\n");
        }
        return same;
    }

    /** Says whether the two are of equal worlds. */
    static boolean write(Snapshot a, Snapshot b, Writer out) throws IOException {
        List<String> lines = a.diff(b);
        for (String line : lines) {
            out.write(Words.plain(line, Integer.MAX_VALUE) + "\n");
        }
        if (lines.isEmpty()) {
            out.write("the same state\n");
        }
        return lines.isEmpty();
    }

    private static boolean writeIfDifferent(
            String what, Function<RecordingFile, ?> part, RecordingFile a, RecordingFile b, Writer out)
            throws IOException {
        boolean same = part.apply(a).equals(part.apply(b));
        if (!same) {
            out.write(what + ": " + Words.plain(part.apply(a).toString()) + ", then "
                    + Words.plain(part.apply(b).toString()) + "\n");
        }
        return same;
    }

    private static void writeAround(String name, RecordingFile file, long tick, Writer out) throws IOException {
        Deque<RecordingFile.Command> before = new ArrayDeque<>();
        List<RecordingFile.Command> at = new ArrayList<>();
        List<RecordingFile.Command> after = new ArrayList<>();
        file.forEachCommand(command -> {
            if (command.tick() < tick) {
                before.add(command);
                if (before.size() > AROUND) {
                    before.remove();
                }
            } else if (command.tick() == tick ? at.size() < MAX_OF_THE_TICK : after.size() < AROUND) {
                (command.tick() == tick ? at : after).add(command);
            }
        });
        out.write(name + ":\n");
        for (RecordingFile.Command command :
                Stream.of(before, at, after).flatMap(Collection::stream).toList()) {
            out.write((command.tick() == tick ? "> " : "  ") + command + "\n");
        }
    }
}
