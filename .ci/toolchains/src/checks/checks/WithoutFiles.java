package checks;

import farm.Farm;
import farm.Script;
import farm.saved.Crop;
import farm.saved.Pos;
import io.github.retick.command.Macro;
import io.github.retick.command.UndoableCommand;
import io.github.retick.input.Bindings;
import io.github.retick.input.Combo;
import io.github.retick.input.ComboMatcher;
import io.github.retick.input.InputHistoryBuffer;
import io.github.retick.keyframe.KeyframeAccessor;
import io.github.retick.keyframe.KeyframeLayout;
import io.github.retick.keyframe.KeyframeRecorder;
import io.github.retick.keyframe.Rewind;
import io.github.retick.keyframe.Track;
import io.github.retick.keyframe.TrackSet;
import io.github.retick.queue.CommandOrder;
import io.github.retick.queue.Order;
import io.github.retick.queue.OrderQueue;
import io.github.retick.replay.DesyncException;
import io.github.retick.replay.Determinism;
import io.github.retick.replay.Recorder;
import io.github.retick.replay.Recording;
import io.github.retick.replay.Replayer;
import io.github.retick.sim.Fixed;
import io.github.retick.sim.FixedTimestep;
import io.github.retick.sim.TickRate;
import io.github.retick.state.StateCodec;
import io.github.retick.state.StateReader;
import io.github.retick.state.StateWriter;
import io.github.retick.undo.Invoker;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Uses the packages that need no Jackson, and prints what they do. Every build must print the same. */
public final class WithoutFiles {
    private enum Pad {
        DOWN,
        FORWARD,
        PUNCH
    }

    private record Earn(int coins) implements UndoableCommand<Farm> {
        @Override
        public void execute(Farm farm) {
            farm.coins += coins;
        }

        @Override
        public void undo(Farm farm) {
            farm.coins -= coins;
        }
    }

    private static final StateCodec<Crop> CROP = StateCodec.ofEnum(Crop.class);

    private WithoutFiles() {}

    public static void main(String[] args) {
        undo();
        input();
        queue();
        replay();
        keyframes();
        numbers();
    }

    private static void undo() {
        Farm farm = farm();
        Invoker<Farm> invoker = new Invoker<>(farm, 10);
        invoker.execute(new Earn(1));
        invoker.markSaved();
        invoker.group("Market", () -> {
            invoker.execute(new Earn(20));
            invoker.execute(Macro.of(new Earn(300), new Earn(4000)));
        });
        Invoker.Gesture drag = invoker.beginGesture("Drag");
        invoker.execute(new Earn(50_000));
        drag.cancel();
        invoker.undo();
        System.out.println("undo: " + farm.coins + ", saved " + invoker.isSaved() + ", next " + invoker.redoLabel());
        invoker.redo();
        System.out.println("redo: " + farm.coins + " in " + invoker.history().size() + " steps");
    }

    private static void input() {
        Bindings<String, Pad> keys = Bindings.<String, Pad>builder()
                .press("down", Pad.DOWN, "S")
                .press("forward", Pad.FORWARD, "D")
                .press("punch", Pad.PUNCH, "J")
                .build();
        keys.rebind("punch", "K");
        InputHistoryBuffer<Pad> pad = new InputHistoryBuffer<>(4);
        ComboMatcher<Pad, String> moves = ComboMatcher.<Pad, String>builder()
                .add("jab", Combo.of(Pad.PUNCH))
                .add("scythe", Combo.of(Pad.DOWN, Pad.FORWARD, Pad.PUNCH).within(5))
                .build(pad);
        List<String> fired = new ArrayList<>();
        for (String key : new String[] {"K", "J", "S", "D", "K", "K"}) {
            keys.keyDown(key);
            keys.keyUp(key);
            keys.poll(input -> pad.record(fired.size(), input));
            fired.add(moves.poll());
        }
        System.out.println("input: " + fired + " from " + keys.keyMap() + ", dropped " + pad.droppedCount());
    }

    private static void queue() {
        Farm farm = farm();
        OrderQueue<Farm, Order<Farm>> orders = new OrderQueue<>(farm);
        orders.append(new CommandOrder<>(new Earn(5)));
        orders.append(new CommandOrder<>(new Earn(60)));
        FixedTimestep timestep = new FixedTimestep(TickRate.of(60));
        for (int left = timestep.update(50_000_000); left > 0; left--) {
            orders.advance();
        }
        System.out.println("queue: " + farm.coins + ", idle " + orders.isIdle());
    }

    private static void replay() {
        Farm live = farm();
        Recorder<Farm> recorder = Script.play(live);
        recorder.setSeekPointInterval(5);
        recorder.rewindTo(170);
        recorder.execute(new Earn(9));
        recorder.step();
        Recording<Farm> recording = recorder.recording();
        Determinism.check(recording, WithoutFiles::farm);

        Farm shown = farm();
        Replayer<Farm> replayer = Replayer.open(recording, shown);
        replayer.seek(150);
        replayer.setSpeed(-2);
        replayer.update(500_000_000);
        System.out.println("replay: " + shown.coins + " at tick " + replayer.tick());
        System.out.println("replay: " + replayer.playToEnd() + " with " + shown.coins + " of " + live.coins);
        System.out.println(
                "clip: " + Replayer.open(recorder.clip(60, 120), farm()).playToEnd());

        // A desync's message is where a game sees checksums. This one is of the last state.
        Farm faulty = farm();
        faulty.faultyTick = 170;
        try {
            System.out.println("no desync: " + Replayer.open(recording, faulty).playToEnd());
        } catch (DesyncException desync) {
            System.out.println("desync: " + desync.getMessage());
        }

        live.faultyTick = 100;
        try {
            recorder.rewindTo(127);
            System.out.println("an inexact rewind went on");
        } catch (DesyncException refused) {
            System.out.println("refused: " + refused.getMessage());
        }
    }

    /** Its values are exact in a float, so TeaVM's wider arithmetic gives the same. */
    private static void keyframes() {
        KeyframeLayout layout = KeyframeLayout.builder()
                .linear("place", 1)
                .stepped("pace", 1)
                .quaternion("turn")
                .build();
        KeyframeAccessor<Farm> accessor = new KeyframeAccessor<>() {
            @Override
            public void read(Farm farm, float[] values) {
                System.arraycopy(new float[] {farm.place, farm.pace, 0, 0, 0, 1}, 0, values, 0, 6);
            }

            @Override
            public void write(Farm farm, float[] values) {
                farm.place = (long) values[0];
                farm.pace = (int) values[1];
            }
        };
        KeyframeRecorder<Farm> history = KeyframeRecorder.builder(layout, accessor)
                .interval(4)
                .window(64)
                .build();
        Farm farm = farm();
        history.add(farm);
        for (int tick = 0; tick <= 100; tick++) {
            farm.pace = tick / 16;
            farm.place += 8L * farm.pace;
            history.record(tick);
        }
        Rewind rewind = history.rewind();
        rewind.back(1e30);
        rewind.seek(79);
        rewind.commit();
        TrackSet lap = history.tracks(40, 79, entity -> "farm").compress(Map.of("place", 2));
        System.out.println(
                "set: " + lap.ids() + " in " + lap.lives("farm").get(0).track().keyCount() + " keys");
        Track ghost = history.track(farm).simplify(Map.of("place", 0.25));
        float[] pose = new float[layout.width()];
        ghost.sample(50.5, pose);
        System.out.println("keyframes: " + farm.place + " at tick " + history.tick() + ", ghost at "
                + Math.round(pose[0]) + " with " + ghost.keyCount() + " keys");
    }

    /** What TeaVM's Math.IEEEremainder, Math.rint and casts to long would get wrong. */
    private static void numbers() {
        Track turn = Track.builder(KeyframeLayout.builder().degrees("heading").build())
                .add(0, 350)
                .add(4, 30)
                .build();
        float[] heading = new float[1];
        turn.sample(2, heading);
        System.out.println("heading: " + Math.round(heading[0]));
        for (double value : new double[] {0x5p-33, -0x1p-33, 1e30, Double.NEGATIVE_INFINITY}) {
            System.out.println("fixed: " + Fixed.fromDouble(value));
        }
    }

    private static Farm farm() {
        return new Farm(StateCodec.of(WithoutFiles::writePlots, WithoutFiles::readPlots));
    }

    private static void writePlots(StateWriter out, Map<Pos, Crop> plots) {
        List<Pos> places = new ArrayList<>(plots.keySet());
        places.sort(Comparator.comparingInt(Pos::y).thenComparingInt(Pos::x));
        out.writeCount("size", places.size());
        for (Pos place : places) {
            out.writeInt("y", place.y());
            out.writeInt("x", place.x());
            out.write("crop", plots.get(place), CROP);
        }
    }

    private static Map<Pos, Crop> readPlots(StateReader in) {
        Map<Pos, Crop> plots = new HashMap<>();
        for (int left = in.readCount(); left > 0; left--) {
            plots.put(new Pos(in.readInt(), in.readInt()), in.read(CROP));
        }
        return plots;
    }
}
