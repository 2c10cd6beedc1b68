package io.github.retick.net;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.command.ICommand;
import io.github.retick.command.Macro;
import io.github.retick.command.UndoableCommand;
import io.github.retick.format.RecordingCodec;
import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.ByteSink;
import io.github.retick.format.internal.mapping.CommandWire;
import io.github.retick.net.internal.link.Packets;
import io.github.retick.replay.TickCause;
import io.github.retick.sim.ExternalCalls;
import io.github.retick.sim.Simulation;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.function.LongSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

class SetUpTest {
    enum Side {
        LEFT,
        RIGHT
    }

    record Every(boolean a, byte b, short c, int d, long e, float f, double g, Side h)
            implements UndoableCommand<Object> {
        @Override
        public void execute(Object target) {}

        @Override
        public void undo(Object target) {}
    }

    record Group(List<Integer> ids) implements ICommand<Object> {
        @Override
        public void execute(Object target) {}
    }

    record Later(ICommand<Object> order) implements ICommand<Object> {
        @Override
        public void execute(Object target) {}
    }

    record Turn(Side side) implements ICommand<Object> {
        @Override
        public void execute(Object target) {}
    }

    private final Table table = new Table(2, 1);
    private final CommandWire<Object> wire = RecordingCodec.builder()
            .command("every", Every.class)
            .command("group", Group.class)
            .subtype("side", Side.class)
            .command("turn", Turn.class)
            .command("wait", Later.class)
            .build()
            .newWire();

    @Test
    void everyKindOfCommandCrossesTheWire() throws IOException {
        Every every = new Every(true, (byte) -1, (short) 300, Integer.MIN_VALUE, Long.MAX_VALUE, -0f, -0.1, Side.RIGHT);
        ICommand<Object> macro = Macro.of(every, Macro.of(new Group(List.of(1, 2)), new Turn(null)));
        ByteSink out = new ByteSink();
        wire.write(macro, out);
        assertEquals(macro, wire.read(Packets.source(out.array(), out.size())));
    }

    @Test
    void whatNoWriterWroteIsRefused() {
        assertUnreadable("\"side\" is not a command", new ByteSink().unsigned(4).signed(0));
        assertUnreadable("\"side\" cannot be 2", new ByteSink().unsigned(5).signed(2));
        assertUnreadable("\"a\" cannot be -1", new ByteSink().unsigned(2).signed(-1));
        ByteSink deep = new ByteSink();
        for (int i = 0; i < 1000; i++) {
            deep.unsigned(0).unsigned(1);
        }
        assertUnreadable("nest more than 32", deep);
    }

    @Test
    void anUndoNeverCrossesTheWireBecauseNoCanExecuteGuardsIt() {
        Every every = new Every(true, (byte) 1, (short) 2, 3, 4, 5, 6, Side.LEFT);
        ICommand<Object> undo = every.perform(this);
        ByteSink bare = new ByteSink().unsigned(1);
        wire.write(every, bare);
        assertUnreadable("canExecute", bare);

        ByteSink nested = new ByteSink();
        wire.write(new Later(undo), nested);
        assertUnreadable("@undo", nested);
        assertRefused("canExecute", () -> wire.write(Macro.of(undo), new ByteSink()));
    }

    @Test
    void theFingerprintSeesACommandsFields() {
        assertNotEquals(
                RecordingCodec.builder()
                        .command("a", Turn.class)
                        .build()
                        .newWire()
                        .fingerprint(),
                RecordingCodec.builder()
                        .command("a", Every.class)
                        .build()
                        .newWire()
                        .fingerprint());
    }

    @Test
    void aBadSetUpSaysWhatIsWrong() {
        assertRefused(
                "needs a localPlayer",
                () -> builder().remotePlayer(0, 0).remotePlayer(1, 1).build());
        assertRefused(
                "at least one remotePlayer",
                () -> builder().localPlayer(0).spectator(5).build());
        assertRefused(
                "player 1 is missing",
                () -> builder().localPlayer(0).remotePlayer(2, 2).build());
        assertRefused("player 0 is given twice", () -> builder().localPlayer(0).remotePlayer(0, 1));
        assertRefused(
                "player 1 is given twice", () -> builder().remotePlayer(1, 1).localPlayer(1));
        assertRefused("already 0", () -> builder().localPlayer(0).localPlayer(1));
        assertRefused(
                "address 1 is given twice", () -> builder().remotePlayer(1, 1).spectator(1));
        assertRefused("from 0 to 7, but is 8", () -> builder().localPlayer(8));
        assertRefused("one host", () -> builder().watch(1).localPlayer(0).build());
        assertRefused("one host", () -> builder().watch(1).watch(2).build());
        assertRefused(
                "unchecked()",
                () -> PeerSession.builder(
                                Simulation.of(new Arena().target(0)),
                                Arena.INFO,
                                Arena.CODEC,
                                table.network.transport(0))
                        .localPlayer(0)
                        .remotePlayer(1, 1)
                        .build());
        ExternalCalls calls = new ExternalCalls();
        Arena calling = new Arena() {
            @Override
            public ExternalCalls calls() {
                calls.recorded("clock", LongSupplier.class, System::nanoTime);
                return calls;
            }
        };
        assertRefused(
                "recorded calls, such as those of clock",
                PeerSession.builder(calling, Arena.INFO, Arena.CODEC, table.network.transport(0))
                        .localPlayer(0)
                        .remotePlayer(1, 1)::build);
        assertRefused("input delay", () -> builder().inputDelay(-1));
        assertRefused("rollback window", () -> builder().rollback(121));
        assertRefused("checksum interval", () -> builder().checksumInterval(0));
        assertRefused("timeout", () -> builder().timeout(Duration.ZERO));
        assertRefused("timeout", () -> builder().connectTimeout(Duration.ofDays(999_999)));
        assertRefused(
                "Restorable",
                () -> PeerSession.builder(
                                Simulation.of(new Arena().target(0)),
                                Arena.INFO,
                                Arena.CODEC,
                                table.network.transport(0))
                        .localPlayer(0)
                        .remotePlayer(1, 1)
                        .rollback(1)
                        .unchecked()
                        .build());
    }

    @Test
    void aCommandThatCannotBeSentFailsAtOnceAndTheRestGo() {
        table.start((player, builder) -> {});
        PeerSession<Arena.Hand> session = table.peer(0).session;
        session.issue(new Arena.Claim(1));
        assertThrows(IllegalArgumentException.class, () -> session.issue(hand -> {}));
        assertRefused("the limit is 66000", () -> session.issue(new Arena.Hit("x".repeat(66_000))));
        assertRefused("negative", () -> session.update(-1));
        table.runOut();
        assertEquals(1, table.peer(1).session.recording().commandCount());
    }

    @Test
    void aListenerCannotUpdateButCanLeaveAndBeRemoved() {
        table.start((player, builder) -> {});
        PeerSession<Arena.Hand> session = table.peer(0).session;
        table.peer(0).subscription.cancel();
        session.addListener(new PeerListener() {
            @Override
            public void onTick(long tick, TickCause cause) {
                assertThrows(IllegalStateException.class, () -> session.update(0));
                if (tick == 9) {
                    session.leave();
                }
            }
        });
        table.runOut();
        assertEquals("this peer left at tick 10", session.endReason());
        assertEquals(List.of(), table.peer(0).heard);
    }

    private PeerSession.Builder<Arena.Hand, Integer> builder() {
        return table.peer(0).builder();
    }

    private void assertUnreadable(String expected, ByteSink bytes) {
        String message = assertThrows(BadInput.class, () -> wire.read(Packets.source(bytes.array(), bytes.size())))
                .getMessage();
        assertTrue(message.contains(expected), message);
    }

    private static void assertRefused(String expected, Executable call) {
        String message = assertThrows(IllegalArgumentException.class, call).getMessage();
        assertTrue(message.contains(expected), message);
    }
}
