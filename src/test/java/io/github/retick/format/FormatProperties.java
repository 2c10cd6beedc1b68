package io.github.retick.format;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.replay.Recorder;
import io.github.retick.replay.Recording;
import io.github.retick.replay.internal.FrozenRecording;
import io.github.retick.replay.internal.MutableRecording;
import io.github.retick.replay.internal.TickLog;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class FormatProperties {
    @Property(seed = "1", tries = 300)
    void anyValuesComeBack(
            @ForAll Format format, @ForAll long bits, @ForAll int whole, @ForAll String text, @ForAll long seed)
            throws IOException {
        Random random = new Random(seed);
        float single = Float.intBitsToFloat(random.nextInt());
        double real = Double.longBitsToDouble(random.nextLong());
        String broken = text + (char) random.nextInt();
        Recording<Object> recording = Samples.of(
                        new Samples.Scalars(whole > 0, (byte) whole, (short) whole, whole, bits, single, real, null),
                        new Samples.Mixed(
                                whole < 0, (byte) bits, (short) bits, whole, bits, single, real, null, broken),
                        new Samples.Build(
                                text,
                                null,
                                new Samples.Circle(single),
                                List.of(new Samples.Circle(single)),
                                Map.of(text, bits)))
                .withMetadata(text, broken + '\uD800');
        assertEquals(recording, format.roundTrip(Samples.CODEC, recording));
    }

    @Property(seed = "2", tries = 60)
    void columnsOfAnyPatternComeBack(@ForAll long seed, @ForAll @IntRange(min = 1, max = 3000) int count)
            throws IOException {
        Random random = new Random(seed);
        int hold = 1 + random.nextInt(6);
        int shift = random.nextInt(64);
        boolean walks = random.nextBoolean();
        MutableRecording<Object> contents = new MutableRecording<>();
        long tick = 0;
        long value = 0;
        long step = 0;
        for (int i = 0; i < count; i++) {
            step = random.nextInt(hold) == 0 ? random.nextLong() >> shift : step;
            value = walks ? value + step : step;
            tick += random.nextInt(hold);
            contents.addCommand(
                    tick,
                    random.nextInt(hold) / 3,
                    new Samples.Scalars(
                            step > 0,
                            (byte) value,
                            (short) value,
                            (int) value,
                            value,
                            value,
                            value,
                            Samples.Gear.values()[(int) value & 1]));
        }
        Recording<Object> recording = contents.freeze(Samples.INFO, tick, null, true);
        assertEquals(recording, Format.BINARY.roundTrip(Samples.CODEC, recording));
    }

    @Property(seed = "3", tries = 150)
    void aJournalFollowsAnyPlay(
            @ForAll @Size(max = 40) List<@IntRange(max = 59) Integer> moves,
            @ForAll @IntRange(min = 1, max = 12) int interval)
            throws IOException {
        Recorder<Tally> recorder = Tally.start();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Journal journal = Tally.CODEC.journal(recorder, out);
        journal.setFlushInterval(interval);
        for (int move : moves) {
            int amount = move / 6;
            switch (move % 6) {
                case 0 -> recorder.rewindTo(Math.max(0, recorder.tick() - amount));
                case 1 -> recorder.execute(amount, new Tally.Mix(1 + amount));
                case 2 -> recorder.mark("here");
                case 3 -> journal.sync();
                default -> Tally.play(recorder, amount);
            }
            Recording<Tally> saved = Tally.CODEC.recover(new ByteArrayInputStream(out.toByteArray()));
            assertTrue(saved.length() <= recorder.tick() && saved.length() > recorder.tick() - interval);
            TickLog<?> commands =
                    FrozenRecording.of(recorder.recording()).contents().commands();
            long least = interval == 1 ? commands.end() : commands.indexOf(saved.length());
            assertTrue(saved.commandCount() >= least);
            assertTrue(commands.slice(0, saved.commandCount())
                    .sameAs(FrozenRecording.of(saved).contents().commands()));
        }
        assertEquals(recorder.stop(), Samples.read(Tally.CODEC, out.toByteArray()));
    }
}
