package io.github.retick.net;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.command.ICommand;
import io.github.retick.format.RecordingCodec;
import org.junit.jupiter.api.Test;

/** A command travels as a copy, so it must not hold a part of the world that it means to change. */
class IssueTest {
    record Seize(int[] owners) implements ICommand<Arena.Hand> {
        @Override
        public void execute(Arena.Hand hand) {
            owners[0] = hand.player() + 1;
        }
    }

    @Test
    void aCommandThatHoldsAnObjectOfTheWorldIsRefusedAndItsCopyIsNot() {
        Arena arena = new Arena();
        RecordingCodec<Arena.Hand> codec = RecordingCodec.<Arena.Hand>builder()
                .command("seize", Seize.class)
                .build();
        PeerSession<Arena.Hand> session = PeerSession.builder(
                        arena, Arena.INFO, codec, new SimulatedNetwork(1).transport(0))
                .localPlayer(0)
                .remotePlayer(1, 1)
                .build();

        String message = assertThrows(IllegalArgumentException.class, () -> session.issue(new Seize(arena.owners)))
                .getMessage();
        assertTrue(
                message.contains("in the field \"owners\", the int[] also belongs to the command's target"), message);

        // Each is copied as it is issued, so an array of the player's own may be used again.
        int[] own = arena.owners.clone();
        assertTrue(session.issue(new Seize(own)));
        assertTrue(session.issue(new Seize(own)));
    }
}
