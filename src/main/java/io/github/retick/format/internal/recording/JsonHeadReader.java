package io.github.retick.format.internal.recording;

import io.github.retick.format.internal.JsonInput;
import io.github.retick.format.internal.JsonValues;
import io.github.retick.format.internal.RewindableInput;
import io.github.retick.replay.RecordingInfo;
import io.github.retick.replay.internal.TickLog;
import io.github.retick.sim.TickRate;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the head of a JSON recording, and no further than it has to. */
public final class JsonHeadReader {
    private static final Pattern RATE = Pattern.compile("([0-9]{1,10})(?:/([0-9]{1,10}))?");
    /** The head's own come first. Those from {@code stateLayout} on are optional, and new in version 2; those from {@code schema} on are new in version 3. */
    private static final List<String> FIELDS = Arrays.asList(
            "kind",
            "version",
            "game",
            "rulesVersion",
            "tickRate",
            "seed",
            "metadata",
            "players",
            "originTick",
            "startTick",
            "endTick",
            "complete",
            "state",
            "markers",
            "checksums",
            "finalChecksum",
            "commands",
            "stateLayout",
            "stateRules",
            "failure",
            "seekPoints",
            "schema",
            "desync",
            "answers");

    private static final int HEAD_FIELDS = 12;

    private JsonHeadReader() {}

    static JsonInput.Fields fields(JsonInput in, int version) throws IOException {
        int required = FIELDS.indexOf("stateLayout");
        int known = version == 1
                ? required
                : version < Head.FIRST_VERSION_WITH_SCHEMA ? FIELDS.indexOf("schema") : FIELDS.size();
        return in.fields(required, FIELDS.subList(0, known));
    }

    public static Head read(RewindableInput source) throws IOException {
        return read(source, JsonInput.checkEnvelope(source, Head.KIND));
    }

    static Head read(RewindableInput source, int version) throws IOException {
        return JsonInput.pass(source, false, in -> read(in, version));
    }

    private static Head read(JsonInput in, int version) throws IOException {
        String game = "";
        String rules = "";
        TickRate rate = TickRate.of(1, 1);
        long seed = 0;
        Map<String, String> metadata = Collections.emptyMap();
        int players = 0;
        long origin = 0;
        long start = 0;
        long end = 0;
        boolean complete = false;
        for (JsonInput.Fields fields = fields(in, version); !fields.hasFirst(HEAD_FIELDS); ) {
            switch (Objects.requireNonNull(fields.next())) {
                case "game" -> game = in.text();
                case "rulesVersion" -> rules = in.text();
                case "tickRate" -> rate = rate(in);
                case "seed" -> seed = quotedLong(in);
                case "metadata" -> metadata = in.map(JsonInput::text);
                case "players" -> players = (int) in.whole(1, TickLog.MAX_PLAYER + 1);
                case "originTick" -> origin = in.whole(0, TickLog.MAX_TICK);
                case "startTick" -> start = in.whole(0, TickLog.MAX_TICK);
                case "endTick" -> end = in.whole(0, TickLog.MAX_TICK);
                case "complete" -> complete = in.bool();
                default -> in.skip();
            }
        }
        RecordingInfo info = RecordingInfo.of(game, rules, rate, seed).withMetadata(metadata);
        return new Head(info, players, origin, start, end, complete).checked(in.budget());
    }

    private static TickRate rate(JsonInput in) throws IOException {
        Matcher rate = RATE.matcher(in.text());
        if (rate.matches()) {
            long ticks = Long.parseLong(rate.group(1));
            long seconds = rate.group(2) == null ? 1 : Long.parseLong(rate.group(2));
            if (Math.max(ticks, seconds) <= Integer.MAX_VALUE) {
                return TickRate.of((int) ticks, (int) seconds);
            }
        }
        throw JsonValues.expected("a whole number or a fraction, such as \"60\" or \"2997/50\",", in.parser());
    }

    static long quotedLong(JsonInput in) throws IOException {
        try {
            return Long.parseLong(in.text());
        } catch (NumberFormatException malformed) {
            throw JsonValues.expected("a 64-bit whole number in quotes", in.parser());
        }
    }
}
