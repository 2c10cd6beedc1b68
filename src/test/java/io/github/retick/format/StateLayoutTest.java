package io.github.retick.format;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.net.PeerSession;
import io.github.retick.net.SimulatedNetwork;
import io.github.retick.replay.DesyncException;
import io.github.retick.replay.Determinism;
import io.github.retick.replay.Recorder;
import io.github.retick.replay.Recording;
import io.github.retick.replay.RecordingInfo;
import io.github.retick.replay.Replayer;
import io.github.retick.replay.Verdict;
import io.github.retick.sim.Simulation;
import io.github.retick.state.Restorable;
import io.github.retick.state.Snapshot;
import io.github.retick.state.StateCodec;
import io.github.retick.state.StateReader;
import io.github.retick.state.StateWriter;
import io.github.retick.undo.Invoker;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Recordings of both state layouts. The files of version 1 were written by 0.1.0; never change any of them. */
class StateLayoutTest {
    private static Recording<Realm> golden(String name) throws IOException {
        return Samples.read(Realm.CODEC, Samples.resource(name));
    }

    private static void assertVerifies(Recording<Realm> recording) {
        assertEquals(Verdict.VERIFIED, Replayer.open(recording, new Realm()).playToEnd());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"realm-v1.json", "realm-v1.retick", "realm-v2.json", "realm-v2.retick", "realm-journal-v2.retick"
            })
    void aFileVerifiesThroughSeeksClipsATakeOverAndAnotherSave(String name) throws IOException {
        Recording<Realm> recording = golden(name);
        Replayer<Realm> replayer = Replayer.open(recording, new Realm());
        assertEquals(Verdict.VERIFIED, replayer.playToEnd());
        replayer.seek(140);
        assertEquals(Verdict.VERIFIED, replayer.playToEnd());
        Determinism.check(recording, Realm::new);
        Recording<Realm> clip = replayer.clip(150, 190);
        replayer.seek(170);
        Recording<Realm> branch = Realm.play(replayer.takeOver(), 260).stop();
        for (Format format : Format.values()) {
            for (Recording<Realm> other : List.of(recording, clip, branch)) {
                assertVerifies(format.roundTrip(Realm.CODEC, other));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"realm-v1", "realm-v2"})
    void aFileKeepsItsLayoutAndItsBytes(String name) throws IOException {
        assertArrayEquals(
                Samples.inTodaysVersion(name + ".json"), Format.JSON.write(Realm.CODEC, golden(name + ".retick")));
    }

    @Test
    void aNewRecordingAndItsJournalHaveTodaysLayout() throws IOException {
        Recorder<Realm> recorder = Realm.start();
        ByteArrayOutputStream journal = new ByteArrayOutputStream();
        Realm.CODEC.journal(recorder, journal);
        Realm.play(recorder, 20);
        Realm.play(recorder, 200);
        Recording<Realm> rescued = Realm.CODEC.recover(new ByteArrayInputStream(journal.toByteArray()));
        assertEquals(Verdict.INCOMPLETE, Replayer.open(rescued, new Realm()).playToEnd());
        byte[] expected = new String(Samples.inTodaysVersion("realm-v2.json"), StandardCharsets.UTF_8)
                .replace("Layout\": 2", "Layout\": 3")
                .getBytes(StandardCharsets.UTF_8);
        assertArrayEquals(expected, Format.JSON.write(Realm.CODEC, recorder.stop()));
        assertArrayEquals(expected, Format.JSON.write(Realm.CODEC, Samples.read(Realm.CODEC, journal.toByteArray())));
    }

    @Test
    void aJournalWithOnlyAFinalChecksumVerifies() throws IOException {
        Recorder<Realm> recorder = Realm.start();
        ByteArrayOutputStream journal = new ByteArrayOutputStream();
        Realm.CODEC.journal(recorder, journal);
        Realm.play(recorder, 27).stop();
        assertVerifies(Samples.read(Realm.CODEC, journal.toByteArray()));
        assertEquals(
                27,
                Realm.CODEC
                        .readHeader(new ByteArrayInputStream(journal.toByteArray()))
                        .length());
    }

    @Test
    void theRecordingOfAMatchSaysItsLayout() throws IOException {
        SimulatedNetwork network = new SimulatedNetwork(1);
        List<PeerSession<Realm>> peers = IntStream.range(0, 2)
                .mapToObj(player -> PeerSession.builder(
                                new Realm(),
                                RecordingInfo.of("realm", "1", 60, 0),
                                Realm.CODEC,
                                network.transport(player))
                        .localPlayer(player)
                        .remotePlayer(1 - player, 1 - player)
                        .inputDelay(0)
                        .rollback(4)
                        .endWhen(tick -> tick == 120)
                        .build())
                .toList();
        for (int frame = 0; frame < 300; frame++) {
            if (frame > 30 && frame < 100 && frame % 9 == 0) {
                peers.get(frame % 2).issue(new Realm.Claim(100 - frame));
            }
            peers.forEach(peer -> peer.update(16_666_667));
        }
        for (PeerSession<Realm> peer : peers) {
            assertEquals(PeerSession.Status.FINISHED, peer.status());
            assertTrue(Samples.json(Realm.CODEC, peer.recording()).contains("\"stateLayout\": 3"));
            assertVerifies(Format.BINARY.roundTrip(Realm.CODEC, peer.recording()));
        }
    }

    @Test
    void theChecksumsOfOneLayoutAreNotThoseOfTheOther() throws IOException {
        String json = new String(Samples.resource("realm-v2.json"), StandardCharsets.UTF_8);
        Recording<Realm> mislabelled = Samples.read(Realm.CODEC, json.replace("Layout\": 2", "Layout\": 1"));
        assertThrows(DesyncException.class, () -> assertVerifies(mislabelled));
        assertThrows(
                RecordingFormatException.class,
                () -> Samples.read(Realm.CODEC, json.replace("Layout\": 2", "Layout\": 4")));
        Samples.assertSays(
                assertThrows(
                        RecordingFormatException.class,
                        () -> Samples.read(
                                Samples.CODEC, new Forgery().chunk("LAYT", 4).done())),
                "the state layout must be from 1 to 3");
    }

    @Test
    void anOldRecordingPlaysWithAValueThatANewOneRefuses() throws IOException {
        Realm realm = new Realm();
        Replayer<Realm> replayer = Replayer.open(golden("realm-v1.retick"), realm);
        replayer.seek(30);
        Set<String> anyCase = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        anyCase.addAll(realm.lands.sorted);
        realm.lands.sorted = anyCase;
        assertEquals(Verdict.VERIFIED, replayer.playToEnd());
        Samples.assertSays(
                assertThrows(IllegalArgumentException.class, () -> Recorder.start(realm, Samples.INFO)),
                "in the field \"sorted\", the comparator");
    }

    record Rows(int[] top, int[] bottom) {}

    /** From its first step on, it may hold one array twice. */
    private static final class Board implements Simulation<Board>, Restorable {
        private static final StateCodec<Rows> ROWS = Samples.CODEC.stateCodec(Rows.class);
        private final boolean shares;
        private Rows rows = new Rows(new int[2], new int[2]);

        Board(boolean shares) {
            this.shares = shares;
        }

        @Override
        public Board target(int player) {
            return this;
        }

        @Override
        public void step(long tick) {
            rows = new Rows(rows.top, shares ? rows.top : rows.bottom);
        }

        @Override
        public void save(StateWriter out) {
            out.write("rows", rows, ROWS);
        }

        @Override
        public void load(StateReader in) {
            rows = in.read(ROWS);
        }
    }

    @Test
    void anArrayHeldTwiceIsRefusedWhereverAStateIsKeptButStillVerifies() {
        Recorder<Board> recorder = Recorder.start(new Board(false), Samples.INFO);
        recorder.step();
        Board sharing = new Board(true);
        Invoker<Board> invoker = new Invoker<>(sharing);
        invoker.undoByState(sharing);

        assertEquals(Verdict.VERIFIED, Replayer.open(recorder.stop(), sharing).playToEnd());

        for (Executable keep : List.<Executable>of(
                () -> Snapshot.of(sharing),
                () -> invoker.execute(board -> {}),
                () -> Recorder.start(sharing, Samples.INFO))) {
            Samples.assertSays(assertThrows(IllegalArgumentException.class, keep), "bottom");
        }
    }
}
