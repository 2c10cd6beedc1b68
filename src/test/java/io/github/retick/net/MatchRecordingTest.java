package io.github.retick.net;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.retick.net.Table.Peer;
import io.github.retick.replay.Recording;
import io.github.retick.replay.Replayer;
import io.github.retick.replay.Verdict;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MatchRecordingTest {
    private final Table table = new Table(2, 1);

    @TempDir
    Path folder;

    private PeerSession<Arena.Hand> start(int window) {
        table.length = 1000;
        table.network.setLatency(Duration.ofMillis(60));
        table.script = (player, tick) -> List.of(new Arena.Stick(tick / 5, player));
        table.start((player, builder) -> builder.rollback(window));
        return table.peer(0).session;
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 8})
    void aJournalHasTheConfirmedTicksAtAnyTimeAndTheWholeAtTheEnd(int window) throws IOException {
        PeerSession<Arena.Hand> session = start(window);
        Path path = folder.resolve("match.retick");
        table.run(50);
        session.journal(path);
        session.setSeekPointInterval(70);
        table.run(200);
        session.mark("half");
        Recording<Arena.Hand> crashed = Arena.CODEC.recover(Files.copy(path, folder.resolve("copy")));

        assertEquals(session.confirmedTick(), crashed.endTick());
        assertEquals(List.of(new Recording.Marker("half", session.confirmedTick())), crashed.markers());
        assertEquals(Verdict.INCOMPLETE, Replayer.open(crashed, new Arena()).playToEnd());
        assertThrows(FileAlreadyExistsException.class, () -> session.journal(folder.resolve("copy")));
        table.runOut();
        assertEquals(session.recording(), Arena.CODEC.read(path));
        assertThrows(IllegalStateException.class, () -> session.mark("late"));
        assertThrows(IllegalStateException.class, () -> session.journal(folder.resolve("late")));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 8})
    void aSeekStartsFromTheLastSeekPoint(int window) {
        PeerSession<Arena.Hand> session = start(window);
        session.setSeekPointInterval(70);
        table.runOut();
        Arena world = new Arena();
        // The steps before the seek point would throw.
        world.throwAt = 979;
        Replayer<Arena.Hand> replayer = Replayer.open(session.recording(), world);
        replayer.seek(990);
        replayer.playToEnd();

        assertEquals(table.peer(1).world.snapshot(), world.snapshot());
        assertEquals(
                Verdict.VERIFIED,
                Replayer.open(session.recording(), new Arena()).playToEnd());
        assertThrows(IllegalArgumentException.class, () -> session.setSeekPointInterval(-1));
    }

    @Test
    void theJournalOfAPlayerWhoReturnsStartsAtTheStateThatWasSent() throws IOException {
        table.rejoining = true;
        start(0);
        table.run(300);
        Peer back = table.rejoin(1);
        back.session.journal(folder.resolve("back.retick"));
        back.session.setSeekPointInterval(100);
        table.runOut();

        table.assertAgree(table.peers);
        assertEquals(back.session.recording(), Arena.CODEC.read(folder.resolve("back.retick")));
    }

    @Test
    void theJournalOfAMatchThatThrowsHasTheFailure() throws IOException {
        PeerSession<Arena.Hand> session = start(8);
        session.journal(folder.resolve("crash.retick"));
        table.peer(0).world.throwAt = 90;

        assertThrows(ArithmeticException.class, table::runOut);
        assertEquals(
                90,
                Arena.CODEC
                        .recover(folder.resolve("crash.retick"))
                        .failure()
                        .orElseThrow()
                        .tick());
    }
}
