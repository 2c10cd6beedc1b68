package io.github.retick.examples.race;

import io.github.retick.examples.Arguments;
import io.github.retick.examples.swing.Screen;
import io.github.retick.replay.Recorder;
import io.github.retick.replay.Recording;
import io.github.retick.replay.RecordingInfo;
import io.github.retick.replay.Replayer;
import io.github.retick.replay.Verdict;
import io.github.retick.sim.Fixed;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.IntConsumer;

/** Plays a race without a window, saves it, loads it, and replays it in a fresh world. */
public final class RaceDemo {
    private RaceDemo() {}

    public static int run(Arguments arguments, PrintStream out) throws IOException {
        if (arguments.flag("--window")) {
            arguments.end();
            Screen.show("Retick race", RaceWindow::fill);
            return 0;
        }
        Optional<Path> input = arguments.option("--input", Path::of);
        Optional<Path> output = arguments.option("--output", Path::of);
        long seed = arguments.option("--seed", Long::parseLong).orElse(2026L);
        arguments.end();

        Recording<Bike> played = input.isPresent() ? playDemo(DoomDemo.read(input.get()), seed) : playAlone(seed);
        Path file = output.isPresent() ? output.get() : Files.createTempFile("race-", ".json");
        Controls.CODEC.writeJson(played, file);

        Recording<Bike> loaded = Controls.CODEC.read(file);
        Race race = new Race(loaded.info().seed(), loaded.playerCount());
        Verdict verdict = Replayer.open(loaded, race).playToEnd();

        out.println("ticks: " + loaded.length());
        out.println("commands: " + loaded.commandCount());
        out.println("file: " + file.toAbsolutePath() + " (" + Files.size(file) + " bytes)");
        for (int player = 0; player < race.bikes.size(); player++) {
            Bike bike = race.target(player);
            out.println("bike " + player + ": " + Fixed.floor(bike.distance) + " m, " + bike.crashes + " crashes");
        }
        out.println(verdict == Verdict.VERIFIED ? "verified: the replay matched every checksum" : "failed: " + verdict);
        return verdict == Verdict.VERIFIED ? 0 : 1;
    }

    private static Recording<Bike> playAlone(long seed) {
        Race race = new Race(seed, 1);
        Recorder<Bike> recorder = Recorder.start(race, RecordingInfo.of(Race.GAME, Race.RULES, 60, seed));
        return play(recorder, 1800, 1, player -> Autopilot.drive(race, player, recorder));
    }

    private static Recording<Bike> playDemo(DoomDemo demo, long seed) {
        RecordingInfo info = RecordingInfo.of(Race.GAME, Race.RULES, DoomDemo.TICKS_PER_SECOND, seed);
        Recorder<Bike> recorder = Recorder.start(new Race(seed, demo.players), info);
        return play(recorder, demo.ticks, demo.players, player -> demo.drive(player, recorder));
    }

    private static Recording<Bike> play(Recorder<Bike> recorder, int ticks, int players, IntConsumer driver) {
        recorder.setCommandCheck(Controls.CODEC::check);
        while (recorder.tick() < ticks) {
            for (int player = 0; player < players; player++) {
                driver.accept(player);
            }
            recorder.step();
        }
        return recorder.stop();
    }
}
