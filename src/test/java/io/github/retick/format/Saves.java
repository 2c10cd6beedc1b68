package io.github.retick.format;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.retick.sim.SeededRandom;
import io.github.retick.state.Capture;
import io.github.retick.state.Restorable;
import io.github.retick.state.Snapshot;
import io.github.retick.state.StateCodec;
import io.github.retick.state.StateReader;
import io.github.retick.state.StateWriter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Worlds to save, and short ways to write and read their files. */
final class Saves {
    static final SnapshotCodec CODEC = SnapshotCodec.builder().build();

    enum Job {
        IDLE,
        MINING,
        FIGHTING
    }

    enum Weather {
        RAIN
    }

    static final class Unit {
        String name;
        int hp;
        float x;
        Job job = Job.IDLE;
        Unit leader;

        Unit(String name, int hp) {
            this.name = name;
            this.hp = hp;
        }
    }

    static final class Town {
        final List<Unit> units = new ArrayList<>();
        final Map<String, Integer> stock = new HashMap<>();
        final Map<String, Integer> visits = new LinkedHashMap<>();
        final List<Long> marks = new ArrayList<>();
        final SeededRandom random = new SeededRandom(7);
        long gold;
        double[] prices = {};
        Weather weather;

        static Town sample() {
            Town town = new Town();
            town.units.addAll(
                    List.of(new Unit("Ann", 18), new Unit("Bo", 25), new Unit("Zoë \uD83D\uDE00 \"@ref\"", 31)));
            town.units.get(1).leader = town.units.get(0);
            town.units.get(1).job = Job.MINING;
            town.units.get(1).x = 0.1f;
            town.stock.putAll(Map.of("wood", 12, "@type", 3));
            town.visits.put("zoo", 1);
            town.visits.put("inn", 2);
            town.gold = Long.MAX_VALUE - 1;
            town.prices = new double[] {1, -0.0, Double.NaN, Double.MIN_VALUE, 1e300, Double.NEGATIVE_INFINITY};
            return town;
        }
    }

    /** Written by hand, around a capture. */
    static final class Match implements Restorable {
        private static final StateCodec<Job> JOB = StateCodec.ofEnum(Job.class);
        private static final StateCodec<List<String>> NAMES =
                StateCodec.ofString().nullable().list();

        final Town town;
        final Capture capture;
        int round;
        float clock;
        Job job = Job.IDLE;
        List<String> names = new ArrayList<>();
        byte[] map = {};

        Match() {
            this(new Town());
        }

        Match(Town town) {
            this.town = town;
            capture = Capture.of(town);
        }

        static Match sample() {
            Match match = new Match(Town.sample());
            match.round = 3;
            match.clock = 2;
            match.job = Job.FIGHTING;
            match.names = Arrays.asList("red", null, "blue");
            match.map = new byte[] {1, -2, 3, 4, 5};
            return match;
        }

        @Override
        public void save(StateWriter out) {
            out.writeInt("round", round);
            out.writeFloat("clock", clock);
            out.write("job", job, JOB);
            out.write("town", capture);
            out.write("names", names, NAMES);
            out.writeBytes("map", map);
            out.writeInt("round", -round);
        }

        @Override
        public void load(StateReader in) {
            round = in.readInt();
            clock = in.readFloat();
            job = JOB.read(in);
            capture.load(in);
            names = NAMES.read(in);
            map = in.readBytes();
            round = -in.readInt();
        }
    }

    private Saves() {}

    static List<Snapshot> samples() {
        return List.of(Snapshot.of(Capture.of(Town.sample())), Snapshot.of(Match.sample()));
    }

    static byte[] binary(Snapshot snapshot) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        CODEC.writeBinary(snapshot, file);
        return file.toByteArray();
    }

    static String json(Snapshot snapshot) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        CODEC.writeJson(snapshot, file);
        return file.toString(StandardCharsets.UTF_8);
    }

    static Snapshot read(byte[] file) throws IOException {
        return CODEC.read(new ByteArrayInputStream(file));
    }

    static Snapshot read(String json) throws IOException {
        return read(json.getBytes(StandardCharsets.UTF_8));
    }

    /** The JSON on one line, with its keys in reverse order and each number as a double without a needless fraction. */
    static byte[] asATool(String json) throws IOException {
        ObjectMapper mapper = new ObjectMapper();
        return mapper.writeValueAsBytes(rewritten(mapper.readValue(json, Object.class)));
    }

    private static Object rewritten(Object value) {
        if (value instanceof Map<?, ?> map) {
            Map<String, Object> sorted = new TreeMap<>(Comparator.reverseOrder());
            map.forEach((key, inner) -> sorted.put((String) key, rewritten(inner)));
            return sorted;
        } else if (value instanceof List<?> list) {
            return list.stream().map(Saves::rewritten).toList();
        }
        return value instanceof Number number
                ? BigDecimal.valueOf(number.doubleValue()).stripTrailingZeros()
                : value;
    }
}
