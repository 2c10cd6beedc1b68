package io.github.retick.examples.skirmish;

import io.github.retick.examples.relay.Invitation;
import io.github.retick.examples.relay.RelayDemo;
import io.github.retick.net.PeerListener;
import io.github.retick.net.PeerSession;
import io.github.retick.net.UdpTransport;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;

/** One player's copy of the game, online. */
final class SkirmishPeer implements Closeable {
    final Skirmish world = new Skirmish(Skirmish.INFO.seed());
    final int player;
    final BadLine line;
    final PeerSession<Skirmish.Side> session;
    private final UdpTransport udp;

    /** A player who is {@code returning} has been in the match before, from any address. */
    SkirmishPeer(Invitation invitation, int player, boolean returning, Options options) throws IOException {
        this.player = player;
        udp = UdpTransport.bind(
                invitation.relay().getAddress().isLoopbackAddress() ? RelayDemo.LOOPBACK : new InetSocketAddress(0));
        line = new BadLine(udp, options.lag(), options.loss());
        PeerSession.Builder<Skirmish.Side, InetSocketAddress> builder = PeerSession.builder(
                        world, Skirmish.INFO, Skirmish.CODEC, line)
                .localPlayer(player)
                .relay(invitation.relay(), options.players(), invitation.key())
                .rollback(options.rollback() ? 8 : 0)
                .endWhen(tick -> tick == options.ticks())
                // A person needs time to pass the invitation on.
                .connectTimeout(Duration.ofMinutes(returning ? 1 : 5))
                .rejoinCommand(new Skirmish.Regroup());
        session = (returning ? builder.rejoin() : builder).build();
    }

    /** Lets a bot give this player's orders. */
    void automate() {
        Bot bot = new Bot(world, player);
        session.addListener(new PeerListener() {
            @Override
            public void onInput(long tick) {
                bot.play(tick, session::issue);
            }
        });
    }

    @Override
    public void close() throws IOException {
        udp.close();
    }
}
