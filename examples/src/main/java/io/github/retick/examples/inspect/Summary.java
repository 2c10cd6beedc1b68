package io.github.retick.examples.inspect;

import io.github.retick.format.RecordingCodec;
import io.github.retick.format.RecordingFile;
import io.github.retick.replay.Recording;
import io.github.retick.replay.RecordingInfo;
import java.io.IOException;
import java.io.Writer;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** {@code inspect info} of a recording. */
final class Summary {
    private static final int MAX_LINES = 50;

    private Summary() {}

    static void write(RecordingFile file, Writer out) throws IOException {
        RecordingCodec.Header header = file.header();
        RecordingInfo info = header.info();
        out.write("game: " + Words.plain(info.game()) + "\n");
        out.write("rules version: " + Words.plain(info.rulesVersion()) + "\n");
        out.write("seed: " + info.seed() + "\n");
        out.write("length: " + Words.time(Words.seconds(file, header.length()), 2) + ", ticks " + header.startTick()
                + " to " + header.endTick() + " at " + info.tickRate() + " a second"
                + (header.leadIn() == 0 ? "" : ", after a lead-in of " + header.leadIn()) + "\n");
        out.write("complete: " + (header.isComplete() ? "yes" : "no") + "\n");
        out.write("players: " + header.playerCount() + "\n");
        out.write("metadata: " + info.metadata().size() + "\n");
        list(
                info.metadata().entrySet(),
                entry -> Words.plain(entry.getKey()) + ": " + Words.plain(entry.getValue()),
                out);

        Tally tally = new Tally(file);
        List<Tally.Lane> lanes = tally.lanes(MAX_LINES);
        out.write("commands: " + tally.total + "\n");
        list(lanes, lane -> "player " + lane.player() + " " + Words.plain(lane.name()) + ": " + tally.count(lane), out);
        if (tally.countOfOthers(lanes) > 0) {
            out.write("  others: " + tally.countOfOthers(lanes) + "\n");
        }

        Map<String, Integer> calls = new TreeMap<>();
        file.forEachAnswer(answer -> calls.merge(answer.call(), 1, Integer::sum));
        if (!calls.isEmpty()) {
            out.write("calls to the outside: " + calls.size() + "\n");
            list(calls.entrySet(), call -> Words.plain(call.getKey()) + ": " + call.getValue() + " changes", out);
        }
        out.write("markers: " + file.markers().size() + "\n");
        list(file.markers(), marker -> Words.tick(file, marker.tick()) + ": " + Words.plain(marker.name()), out);
        out.write("states: " + file.stateTicks().size() + "\n");
        list(file.stateTicks(), tick -> Words.tick(file, tick), out);
        if (file.desync().isPresent()) {
            Recording.Desync desync = file.desync().get();
            out.write("desync: " + Words.tick(file, desync.tick()) + ": " + Words.plain(desync.description(), 4000)
                    + "\n");
        }
        out.write("failure: " + failure(file, 4000) + "\n");
        list(file.failedCommands(), Object::toString, out);
    }

    static String failure(RecordingFile file, int length) {
        return file.failure()
                .map(failure -> Words.tick(file, failure.tick()) + ": " + Words.plain(failure.description(), length))
                .orElse("none");
    }

    private static <E> void list(Collection<E> items, Function<E, String> line, Writer out) throws IOException {
        for (E item : items.stream().limit(MAX_LINES).toList()) {
            out.write("  " + line.apply(item) + "\n");
        }
        if (items.size() > MAX_LINES) {
            out.write("  and " + (items.size() - MAX_LINES) + " more\n");
        }
    }
}
