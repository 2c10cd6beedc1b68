package io.github.retick.scenarios;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.retick.input.Combo;
import io.github.retick.input.ComboMatcher;
import io.github.retick.input.InputHistoryBuffer;
import io.github.retick.replay.Recorder;
import io.github.retick.replay.RecordingInfo;
import io.github.retick.replay.Replayer;
import io.github.retick.sim.Simulation;
import io.github.retick.state.Capture;
import io.github.retick.state.Restorable;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A seek in a new replay meets new objects with lambdas, of which its world may never have had one. */
class SpawnedLambdasTest {
    static final class Boxer {
        final InputHistoryBuffer<String> pad = new InputHistoryBuffer<>(4);
        int meter;
        int supers;
        final ComboMatcher<String, String> moves = ComboMatcher.<String, String>builder()
                .add("super", Combo.of("A"), () -> meter >= 30)
                .add("jab", Combo.of("A"), () -> meter >= 0)
                .build(pad);
    }

    static final class Ring implements Simulation<Ring> {
        final List<Boxer> boxers = new ArrayList<>();
        final List<Runnable> bells = new ArrayList<>();
        final boolean ringing;
        transient int steps;

        Ring(boolean ringing) {
            this.ringing = ringing;
            boxers.add(new Boxer());
        }

        @Override
        public Ring target(int player) {
            return this;
        }

        @Override
        public Restorable state() {
            return Capture.of(this);
        }

        @Override
        public void step(long tick) {
            steps++;
            if (tick == 10) {
                Boxer boxer = new Boxer();
                boxers.add(boxer);
                if (ringing) {
                    bells.add(() -> boxer.meter++);
                    bells.add(() -> boxer.meter += 2);
                }
            }
            bells.forEach(Runnable::run);
            for (Boxer boxer : boxers) {
                boxer.meter++;
                boxer.pad.record(tick, "A");
                if ("super".equals(boxer.moves.poll())) {
                    boxer.meter = 0;
                    boxer.supers++;
                }
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"false, 10", "true, 160"})
    void guardsComeFromASeekPointAndLookAlikesByPlaying(boolean ringing, int steps) {
        Ring live = new Ring(ringing);
        Recorder<Ring> recorder = Recorder.start(live, RecordingInfo.of("ring", "1", 60, 0));
        recorder.setSeekPointInterval(50);
        while (recorder.tick() < 240) {
            recorder.step();
        }
        Ring shown = new Ring(ringing);
        Replayer<Ring> replayer = Replayer.open(recorder.stop(), shown);
        replayer.seek(160);
        assertEquals(steps, shown.steps);
        replayer.playToEnd();
        assertEquals(live.boxers.get(1).supers, shown.boxers.get(1).supers);
    }
}
