package io.github.retick.sim;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.format.Journal;
import io.github.retick.format.RecordingCodec;
import io.github.retick.format.RecordingFile;
import io.github.retick.playtest.Playtest;
import io.github.retick.replay.DesyncException;
import io.github.retick.replay.Determinism;
import io.github.retick.replay.Recorder;
import io.github.retick.replay.Recording;
import io.github.retick.replay.Replayer;
import io.github.retick.replay.Verdict;
import io.github.retick.state.Capture;
import io.github.retick.state.Snapshot;
import io.github.retick.undo.Invoker;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.IntSupplier;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExternalCallsTest {
    /** A game whose step is given, and that has no state. */
    private static class Script implements Simulation<Object> {
        final ExternalCalls calls = new ExternalCalls();
        LongConsumer step = tick -> {};

        @Override
        public Object target(int player) {
            return this;
        }

        @Override
        public void step(long tick) {
            step.accept(tick);
        }

        @Override
        public ExternalCalls calls() {
            return calls;
        }

        Recording<Object> play(int ticks) {
            Recorder<Object> recorder = Recorder.start(this, Arcade.INFO);
            IntStream.range(0, ticks).forEach(tick -> recorder.step());
            return recorder.stop();
        }
    }

    interface Device {
        List<String> all();

        void fill(byte[] buffer);

        Device put(String key, long value);
    }

    private static final class RealDevice implements Device {
        int puts;

        @Override
        public List<String> all() {
            return List.of("a");
        }

        @Override
        public void fill(byte[] buffer) {
            buffer[0] = 1;
        }

        @Override
        public Device put(String key, long value) {
            puts++;
            return this;
        }
    }

    private static final RecordingCodec<Object> PLAIN = RecordingCodec.builder().build();

    @TempDir
    Path folder;

    @Test
    void aReplayPlaysEachSoundOnceAndSavesNothing() {
        Arcade live = new Arcade(1);
        Recording<Arcade> recording = Arcade.play(live, 400);
        Arcade viewer = new Arcade();

        assertEquals(Verdict.VERIFIED, Replayer.open(recording, viewer).playToEnd());
        assertEquals(live.world.score, live.outside.savedScores.size());
        assertTrue(live.world.score > 10);
        assertEquals(live.outside.sounds, viewer.outside.sounds);
        assertEquals(List.of(), viewer.outside.savedScores);
        assertEquals(0, recording.commandCount());
    }

    @Test
    void outsideATickAndOnAnotherThreadCallsGoThrough() {
        Script game = new Script();
        AtomicInteger asked = new AtomicInteger();
        IntSupplier counter = game.calls.recorded("counter", IntSupplier.class, asked::incrementAndGet);
        game.step = tick -> CompletableFuture.runAsync(counter::getAsInt).join();
        Replayer<Object> replayer = Replayer.open(game.play(3), game);
        replayer.playToEnd();

        assertEquals(7, counter.getAsInt());
    }

    @Test
    void everyKindOfAnswerComesBackFromBothFormats() throws IOException {
        List<Object> values = Arrays.asList(
                null,
                true,
                (byte) -3,
                (short) -300,
                '\ud800',
                Integer.MIN_VALUE,
                Long.MAX_VALUE,
                -0f,
                Float.NaN,
                0.1,
                Double.NEGATIVE_INFINITY,
                "\udc00\n");
        Script game = new Script();
        List<Object> seen = new ArrayList<>();
        Function<Object, Object> echo = echoOf(game);
        game.step = tick -> values.forEach(value -> seen.add(echo.apply(value)));
        Recording<Object> recording = game.play(1);
        PLAIN.writeJson(recording, folder.resolve("a"));
        PLAIN.writeBinary(recording, folder.resolve("b"));

        for (String name : List.of("a", "b")) {
            seen.clear();
            Replayer.open(PLAIN.read(folder.resolve(name)), game).playToEnd();
            assertEquals(values, seen);
        }
    }

    @SuppressWarnings("unchecked")
    private static Function<Object, Object> echoOf(Script game) {
        return game.calls.recorded("echo", Function.class, value -> value);
    }

    @Test
    void anExceptionComesBackWithItsClassMessageAndCause() {
        Script game = new Script();
        Runnable disk = game.calls.recorded("disk", Runnable.class, () -> {
            throw new UncheckedIOException("full", new java.io.FileNotFoundException("scores"));
        });
        List<String> seen = new ArrayList<>();
        game.step = tick -> {
            UncheckedIOException thrown = assertThrows(UncheckedIOException.class, disk::run);
            seen.add(thrown + " " + thrown.getCause());
        };
        Replayer.open(game.play(1), game).playToEnd();

        assertEquals(
                Collections.nCopies(2, "java.io.UncheckedIOException: full java.io.FileNotFoundException: scores"),
                seen);
    }

    @Test
    void anExceptionWithAFieldOfItsOwnIsRefused() {
        class Coded extends RuntimeException {
            final int code = (int) System.nanoTime();
        }
        Script game = new Script();
        Runnable disk = game.calls.recorded("disk", Runnable.class, () -> {
            throw new Coded();
        });
        game.step = tick -> disk.run();

        assertTrue(assertThrows(IllegalStateException.class, () -> game.play(1))
                .getMessage()
                .contains("field code cannot be recorded"));
    }

    @Test
    void aFileCannotMakeACallThrowWhatItsMethodCannot() throws IOException {
        Path path = folder.resolve("run.json");
        Arcade.CODEC.writeJson(Arcade.play(new Arcade(1), 400), path);
        Files.writeString(path, Files.readString(path).replace("java.io.IOException", "java.lang.ProcessBuilder"));
        Replayer<Arcade> replayer = Replayer.open(Arcade.CODEC.read(path), new Arcade());

        assertTrue(assertThrows(DesyncException.class, replayer::playToEnd)
                .getMessage()
                .contains("pad.name(), which cannot give its recorded answer"));
    }

    @Test
    void unchangedAnswersAreStoredOnce() throws IOException {
        Script game = new Script();
        IntPredicate keys = game.calls.recorded("keys", IntPredicate.class, key -> key == 7);
        game.step = tick -> keys.test(tick < 500 ? 7 : 8);
        PLAIN.writeBinary(game.play(1000), folder.resolve("run"));
        List<String> lines = new ArrayList<>();
        RecordingFile.read(folder.resolve("run")).forEachAnswer(answer -> lines.add(answer.toString()));

        assertEquals(
                List.of(
                        "tick 0: keys.test(7) gives true",
                        "tick 500: keys.test(7) is not called",
                        "tick 500: keys.test(8) gives false"),
                lines);
    }

    @Test
    void aCallWithNoRecordedAnswerIsADesyncEvenIfTheGameCatchesEverything() {
        Recording<Arcade> recording = Arcade.play(new Arcade(1), 100);
        Arcade patched = new Arcade() {
            @Override
            public void step(long tick) {
                super.step(tick);
                try {
                    pad.isPressed(tick == 70 ? 9 : 0);
                } catch (RuntimeException swallowed) {
                    world.label = "";
                }
            }
        };
        Replayer<Arcade> replayer = Replayer.open(recording, patched);
        DesyncException desync = assertThrows(DesyncException.class, replayer::playToEnd);

        assertTrue(
                desync.getMessage().endsWith("called pad.isPressed(0), more often than the recorded game did."),
                desync.getMessage());
        assertEquals(1, desync.firstBadTick());
        replayer.setVerifying(false);
        assertEquals(Verdict.UNVERIFIED, replayer.playToEnd());
        assertEquals(0, patched.outside.asked);
    }

    @Test
    void whatCannotBeRecordedIsRefusedByNameUnlessItIsPassedThrough() {
        Script game = new Script();
        Device device = game.calls.recorded("device", Device.class, new RealDevice());
        Device passing = game.calls.recorded("passing", Device.class, new RealDevice(), "all");
        game.step = tick -> {
            assertTrue(assertThrows(IllegalStateException.class, device::all)
                    .getMessage()
                    .startsWith("device.all returns a java.util.List"));
            assertTrue(assertThrows(IllegalStateException.class, () -> device.fill(new byte[1]))
                    .getMessage()
                    .startsWith("device.fill has changed an array"));
            assertEquals(List.of("a"), passing.all());
        };

        assertTrue(Replayer.open(game.play(1), game).step());
        assertThrows(IllegalArgumentException.class, () -> game.calls.recorded("device", Device.class, device, "none"));
        assertThrows(IllegalArgumentException.class, () -> game.calls.shownOnly(RealDevice.class, new RealDevice()));
    }

    @Test
    void aChainedCallStaysOnTheProxyAndItsArgumentsAreNotStored() throws IOException {
        Script game = new Script();
        RealDevice real = new RealDevice();
        Device device = game.calls.recorded("device", Device.class, real);
        game.step = tick -> device.put("secret", real.puts).put("other", 2);
        Recording<Object> recording = game.play(2);
        Replayer.open(recording, game).playToEnd();
        PLAIN.writeJson(recording, folder.resolve("run"));

        assertEquals(4, real.puts);
        assertFalse(Files.readString(folder.resolve("run")).contains("secret"));
    }

    @Test
    void aCallThatTheRealObjectMakesIsNoPartOfTheTick() {
        Script game = new Script();
        IntSupplier inner = game.calls.recorded("inner", IntSupplier.class, new AtomicInteger()::incrementAndGet);
        IntSupplier outer = game.calls.recorded("outer", IntSupplier.class, () -> 10 * inner.getAsInt());
        List<Integer> seen = new ArrayList<>();
        game.step = tick -> seen.add(outer.getAsInt() + inner.getAsInt());
        Replayer.open(game.play(1), game).playToEnd();

        assertEquals(List.of(12, 12), seen);
    }

    @Test
    void aClipHoldsNoEarlierAnswerAndWithoutAStateIsRefused() throws IOException {
        Arcade game = new Arcade(4);
        Recorder<Arcade> recorder = Recorder.start(game, Arcade.INFO);
        IntStream.range(0, 60).forEach(tick -> recorder.step());
        Arcade.CODEC.writeJson(recorder.clip(26, 45), folder.resolve("clip"));
        assertFalse(Files.readString(folder.resolve("clip")).contains("pad.name"));

        Script stateless = new Script();
        LongSupplier clock = stateless.calls.recorded("clock", LongSupplier.class, System::nanoTime);
        stateless.step = tick -> clock.getAsLong();
        Replayer<Object> replayer = Replayer.open(stateless.play(9), stateless);
        assertThrows(IllegalStateException.class, () -> replayer.clip(3, 5));
    }

    @Test
    void aKilledGamesJournalHasTheAnswersOfItsWholeTicks() throws IOException {
        Arcade game = new Arcade(2);
        Recorder<Arcade> recorder = Recorder.start(game, Arcade.INFO);
        ByteArrayOutputStream journal = new ByteArrayOutputStream();
        Arcade.CODEC.journal(recorder, journal);
        IntStream.range(0, 77).forEach(tick -> recorder.step());
        Arcade viewer = new Arcade();
        Replayer.open(Arcade.CODEC.recover(new ByteArrayInputStream(journal.toByteArray())), viewer)
                .playToEnd();

        assertEquals(game.world.x, viewer.world.x);
    }

    /** It throws when it gets its third coin with the stick to the left. */
    private static final class Brittle extends Arcade {
        Brittle(long seed) {
            super(seed);
        }

        @Override
        public void step(long tick) {
            super.step(tick);
            if (world.score >= 3 && pad.isPressed(3) && pad.stick() == Stick.LEFT) {
                throw new ArithmeticException("tilt");
            }
        }
    }

    @Test
    void aCrashThatAnAnswerCausedHappensAgainFromTheJournalAndShrinks() throws IOException {
        Recorder<Arcade> recorder = Recorder.start(new Brittle(5), Arcade.INFO);
        Arcade.CODEC.journal(recorder, folder.resolve("crash"));
        assertThrows(ArithmeticException.class, () -> IntStream.range(0, 9999).forEach(tick -> recorder.step()));
        Recording<Arcade> crash = Arcade.CODEC.read(folder.resolve("crash"));
        assertEquals(recorder.stop(), crash);
        assertThrows(ArithmeticException.class, Replayer.open(crash, new Brittle(0))::playToFailure);

        List<Brittle> worlds = new ArrayList<>();
        Recording<Arcade> small = Playtest.of(() -> {
                    worlds.add(new Brittle(0));
                    return worlds.get(worlds.size() - 1);
                })
                .shrink(crash, 1_000_000);

        assertTrue(crash.length() > 20, crash.toString());
        assertEquals(2, small.length());
        assertThrows(ArithmeticException.class, Replayer.open(small, new Brittle(0))::playToFailure);
        for (Arcade world : worlds) {
            assertEquals(0, world.outside.asked + world.outside.sounds.size() + world.outside.savedScores.size());
        }
    }

    @Test
    void theDeterminismCheckAndARewriteUseTheRecordedAnswers() {
        Recording<Arcade> recording = Arcade.play(new Arcade(3), 130);
        List<Arcade> worlds = new ArrayList<>();
        Supplier<Arcade> supplier = () -> {
            worlds.add(new Arcade());
            return worlds.get(worlds.size() - 1);
        };
        Determinism.check(recording, supplier);

        assertEquals(recording, Recorder.rewrite(recording, supplier.get()));
        for (Arcade world : worlds) {
            assertEquals(0, world.outside.asked + world.outside.sounds.size() + world.outside.savedScores.size());
        }
    }

    @Test
    void comparingNamesTheFirstAnswerThatDiffers() {
        Script game = new Script();
        AtomicInteger count = new AtomicInteger();
        BooleanSupplier key = game.calls.recorded("key", BooleanSupplier.class, () -> count.incrementAndGet() == 14);
        game.step = tick -> key.getAsBoolean();

        assertEquals(
                "tick 3: key.getAsBoolean() gives false, then key.getAsBoolean() gives true",
                Determinism.compare(game.play(10), game.play(10)).orElseThrow().toString());
    }

    @Test
    void aCommandThatAnInvokerRunsCannotMakeARecordedCall() {
        Arcade game = new Arcade(1);
        Recorder<Arcade> recorder = Recorder.start(game, Arcade.INFO);
        Invoker<Arcade> invoker = new Invoker<>(game);
        invoker.onApplied(recorder::record);
        invoker.execute(arcade -> arcade.world.x = 5);

        assertThrows(
                IllegalStateException.class,
                () -> invoker.execute(arcade -> arcade.world.x = arcade.clock.getAsLong()));
        assertEquals(5, game.world.x);
    }

    private static final class Holder {
        final ExternalCalls calls = new ExternalCalls();
        final LongSupplier clock = calls.recorded("clock", LongSupplier.class, () -> 4);
        Runnable bell = calls.shownOnly(Runnable.class, () -> {});
        int score;
    }

    @Test
    void aCaptureLeavesTheProxiesAlone() {
        Holder saved = new Holder();
        saved.score = 3;
        Holder other = new Holder();
        Runnable bell = other.bell;
        Snapshot.of(Capture.of(saved)).restore(Capture.of(other));

        assertEquals(3, other.score);
        assertSame(bell, other.bell);
        assertEquals(4, other.clock.getAsLong());
        assertEquals(Snapshot.of(Capture.of(saved)), Snapshot.of(Capture.of(other)));
    }

    @Test
    void aNameIsFreedForANewJournalUnlessALiveOneHasIt() throws IOException {
        Path path = folder.resolve("last.retick");
        assertEquals(path, Journal.makeRoom(path));
        Recorder<Arcade> recorder = Recorder.start(new Arcade(), Arcade.INFO);
        Arcade.CODEC.journal(recorder, path);
        assertEquals(folder.resolve("last.1.retick"), Journal.makeRoom(path));
        recorder.step();
        recorder.stop();

        assertEquals(path, Journal.makeRoom(path));
        assertFalse(Files.exists(path));
        assertEquals(recorder.stop(), Arcade.CODEC.read(folder.resolve("last.1.retick")));
    }
}
