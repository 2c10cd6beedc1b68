package io.github.retick.format.internal.track;

import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.Budget;
import io.github.retick.format.internal.ByteReader;
import io.github.retick.format.internal.ByteSink;
import io.github.retick.format.internal.ChunkReader;
import io.github.retick.format.internal.ChunkWriter;
import io.github.retick.format.internal.RewindableInput;
import io.github.retick.internal.Text;
import io.github.retick.keyframe.KeyframeLayout;
import io.github.retick.keyframe.Track;
import io.github.retick.keyframe.TrackSet;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A set of tracks as chunks. All their keys share the same blocks, so that many short tracks compress as one. */
public final class BinaryTrackSet {
    private static final String LIVES = "LIFE";
    private static final String EVENTS = "EVTS";

    private record Listed(String id, long from, long until, int keys) {}

    /** Hands out the builder of each key's track, and adds each full one to the set. */
    private static final class Filler implements Supplier<Track.Builder> {
        final ArrayDeque<Listed> listed = new ArrayDeque<>();
        private final KeyframeLayout layout;
        private final TrackSet.Builder set;
        private Track.Builder track;
        private int keys;

        Filler(KeyframeLayout layout, TrackSet.Builder set) {
            this.layout = layout;
            this.set = set;
            track = Track.builder(layout);
        }

        @Override
        public Track.Builder get() {
            addIfFull();
            if (listed.isEmpty()) {
                throw new IllegalArgumentException("there are more keys than the lives have");
            }
            keys++;
            return track;
        }

        void addIfFull() {
            if (!listed.isEmpty() && keys == listed.getFirst().keys) {
                Listed life = listed.removeFirst();
                set.add(life.id, track.build(), life.from, life.until);
                track = Track.builder(layout);
                keys = 0;
            }
        }
    }

    private BinaryTrackSet() {}

    public static void write(TrackSet set, OutputStream out, Budget budget) throws IOException {
        try (ChunkWriter chunks = new ChunkWriter(out, JsonTrackSet.KIND, budget)) {
            ByteSink head = chunks.begin().strings(set.metadata());
            BinaryTrack.writeChannels(set.layout(), head);
            head.unsigned(set.startTick()).unsigned(set.endTick());
            chunks.finish(BinaryTrack.HEAD);

            ByteSink events = chunks.begin().unsigned(set.events().size());
            long tick = set.startTick();
            for (TrackSet.Event event : set.events()) {
                events.unsigned(event.tick() - tick).string(event.name()).string(event.id() == null ? "" : event.id());
                tick = event.tick();
            }
            chunks.finish(EVENTS);

            List<Track> tracks = new ArrayList<>();
            ByteSink lives = chunks.begin().unsigned(set.ids().size());
            for (String id : set.ids()) {
                lives.string(id).unsigned(set.lives(id).size());
                for (TrackSet.Life life : set.lives(id)) {
                    lives.unsigned(life.fromTick() - set.startTick())
                            .unsigned(life.untilTick() - life.fromTick())
                            .unsigned(life.track().keyCount());
                    tracks.add(life.track());
                }
            }
            chunks.finish(LIVES);
            budget.take(tracks.size() * JsonTrackSet.lifeBytes(set.layout())
                    + set.events().size() * JsonTrackSet.EVENT_BYTES);
            BinaryTrack.writeKeys(set.layout(), tracks, chunks, budget);
        }
        out.flush();
    }

    /** Reads a set of the {@code expected} layout or, if that is null, of the file's own. */
    public static TrackSet read(RewindableInput source, @Nullable KeyframeLayout expected) throws IOException {
        return ChunkReader.read(source, JsonTrackSet.KIND, chunks -> {
            Budget budget = chunks.budget();
            chunks.next(BinaryTrack.HEAD);
            ByteReader head = chunks.contents();
            Map<String, String> metadata = head.strings();
            KeyframeLayout layout = BinaryTrack.readChannels(head, new FileLayout(expected, budget));
            long start = tick(head);
            TrackSet.Builder set = TrackSet.builder(layout, start, tick(head));
            head.end();
            chunks.next(EVENTS);
            readEvents(chunks.contents(), start, set, budget);
            chunks.next(LIVES);
            Filler filler = new Filler(layout, set);
            readLives(chunks.contents(), start, filler, budget);
            while (chunks.next(BinaryTrack.SCALED, BinaryTrack.DONE).equals(BinaryTrack.SCALED)) {
                KeyBlock.read(chunks.contents(), layout, true, budget, filler);
            }
            filler.addIfFull();
            if (!filler.listed.isEmpty()) {
                throw new BadInput("keys of " + Text.quote(filler.listed.getFirst().id) + " are missing");
            }
            chunks.contents().end();
            chunks.end();
            return set.build().withMetadata(metadata);
        });
    }

    private static void readEvents(ByteReader in, long start, TrackSet.Builder set, Budget budget) throws BadInput {
        long tick = start;
        for (int left = in.count(); left > 0; left--) {
            budget.take(JsonTrackSet.EVENT_BYTES);
            tick += tick(in);
            String name = in.string();
            String id = in.string();
            set.addEvent(tick, name, id.isEmpty() ? null : id);
        }
        in.end();
    }

    private static void readLives(ByteReader in, long start, Filler filler, Budget budget) throws BadInput {
        for (int ids = in.count(); ids > 0; ids--) {
            String id = in.string();
            for (long left = in.unsigned(1, Integer.MAX_VALUE, "the number of lives"); left > 0; left--) {
                budget.take(JsonTrackSet.lifeBytes(filler.layout));
                long from = start + tick(in);
                filler.listed.add(new Listed(id, from, from + tick(in), (int)
                        in.unsigned(1, Integer.MAX_VALUE, "the number of a life's keys")));
            }
        }
        in.end();
    }

    private static long tick(ByteReader in) throws BadInput {
        return in.unsigned(0, 1L << 54, "a tick");
    }
}
