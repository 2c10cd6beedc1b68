package io.github.retick.net;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.sim.ExternalCalls;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class CallsInMatchTest {
    private static final class Loud extends Arena {
        final List<Long> heard = new ArrayList<>();
        final ExternalCalls calls = new ExternalCalls();
        final LongConsumer speaker = calls.shownOnly(LongConsumer.class, heard::add);
        long disposeAt = -1;

        @Override
        public void step(long tick) {
            super.step(tick);
            speaker.accept(tick);
            if (tick == disposeAt) {
                calls.markIrreversible();
            }
        }

        @Override
        public ExternalCalls calls() {
            return calls;
        }
    }

    private final SimulatedNetwork network = new SimulatedNetwork(1);
    private final List<Loud> worlds = List.of(new Loud(), new Loud());
    private final List<PeerSession<Arena.Hand>> sessions = new ArrayList<>();

    @Test
    void aTickThatIsRunAgainIsSilent() {
        play();

        assertTrue(sessions.get(0).rollbacks() > 10);
        assertEquals(LongStream.range(0, 120).boxed().toList(), worlds.get(0).heard);
    }

    @Test
    void aTickThatCannotBeTakenBackIsRefused() {
        worlds.get(0).disposeAt = 30;

        assertTrue(assertThrows(IllegalStateException.class, this::play)
                .getMessage()
                .contains("markIrreversible"));
    }

    private void play() {
        network.setLatency(Duration.ofMillis(50));
        for (int player = 0; player < 2; player++) {
            sessions.add(PeerSession.builder(worlds.get(player), Arena.INFO, Arena.CODEC, network.transport(player))
                    .localPlayer(player)
                    .remotePlayer(1 - player, 1 - player)
                    .inputDelay(0)
                    .rollback(8)
                    .endWhen(tick -> tick == 120)
                    .build());
        }
        for (int frame = 0; frame < 300; frame++) {
            network.update(Table.FRAME);
            for (PeerSession<Arena.Hand> session : sessions) {
                if (session.status() == PeerSession.Status.RUNNING && frame % 3 == 0) {
                    session.issue(new Arena.Stick(frame, 0));
                }
                session.update(Table.FRAME);
            }
        }
    }
}
