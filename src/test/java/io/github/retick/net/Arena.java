package io.github.retick.net;

import io.github.retick.command.ICommand;
import io.github.retick.format.RecordingCodec;
import io.github.retick.replay.RecordingInfo;
import io.github.retick.sim.Simulation;
import io.github.retick.state.Restorable;
import io.github.retick.state.StateReader;
import io.github.retick.state.StateWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A test game, whose {@code trail} depends on every command, its player, its tick and their order. */
class Arena implements Simulation<Arena.Hand>, Restorable {
    static final RecordingInfo INFO = RecordingInfo.of("arena", "1", 60, 7);
    static final RecordingCodec<Hand> CODEC = RecordingCodec.<Hand>builder()
            .command("stick", Stick.class)
            .command("claim", Claim.class)
            .command("hit", Hit.class)
            .command("quit", Quit.class)
            .build();

    record Hand(Arena arena, int player) {}

    record Stick(float x, float y) implements ICommand<Hand> {
        @Override
        public void execute(Hand hand) {
            hand.arena.note(hand.player, Float.floatToIntBits(x + y));
        }
    }

    record Claim(int item) implements ICommand<Hand> {
        @Override
        public boolean canExecute(Hand hand) {
            return item >= 0 && item < hand.arena.owners.length && hand.arena.owners[item] == 0;
        }

        @Override
        public void execute(Hand hand) {
            hand.arena.owners[item] = hand.player + 1;
        }
    }

    /** It lands, and is heard, only while nobody holds item 0. */
    record Hit(String sound) implements ICommand<Hand> {
        @Override
        public void execute(Hand hand) {
            if (hand.arena.owners[0] == 0) {
                hand.arena.note(hand.player, sound.hashCode());
                hand.arena.sounds.add(sound);
            }
        }
    }

    record Quit() implements ICommand<Hand> {
        @Override
        public void execute(Hand hand) {
            hand.arena.note(hand.player, -1);
        }
    }

    final List<String> sounds = new ArrayList<>();
    final int[] owners = new int[16];
    byte[] scenery = {};
    long trail;
    /** Not state: the step that goes wrong in this world alone. */
    long faultAt = -1;

    long throwAt = -1;
    int loads;

    void note(int player, int value) {
        trail = trail * 31 + value + 1000L * player;
    }

    List<Object> snapshot() {
        return List.of(trail, Arrays.toString(owners));
    }

    @Override
    public Hand target(int player) {
        return new Hand(this, player);
    }

    @Override
    public void step(long tick) {
        trail = trail * 17 + tick;
        if (tick == throwAt) {
            throw new ArithmeticException("the trail is " + trail);
        }
        if (tick == faultAt) {
            owners[3] = 99;
        }
    }

    @Override
    public void save(StateWriter out) {
        out.writeBytes("scenery", scenery);
        out.writeInts("owners", owners);
        out.writeLong("trail", trail);
    }

    @Override
    public void load(StateReader in) {
        loads++;
        scenery = in.readBytes();
        in.readInts(owners);
        trail = in.readLong();
    }
}
