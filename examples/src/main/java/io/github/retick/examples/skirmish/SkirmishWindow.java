package io.github.retick.examples.skirmish;

import io.github.retick.examples.Arguments;
import io.github.retick.examples.relay.Invitation;
import io.github.retick.examples.relay.RelayDemo;
import io.github.retick.examples.swing.Screen;
import io.github.retick.net.Relay;
import io.github.retick.net.UdpTransport;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import javax.swing.Timer;
import org.jspecify.annotations.Nullable;

/** One person's game. Unless it joins a match, it hosts the relay too, and may seat bots. */
final class SkirmishWindow {
    private static final int THREE_MINUTES = 3 * 60 * 60;

    private final Invitation invitation;
    private final Options options;
    private final @Nullable Relay<InetSocketAddress> relay;

    /** The person's, and then any bots'. */
    private final List<SkirmishPeer> peers = new ArrayList<>();

    private long last = System.nanoTime();

    private SkirmishWindow(Invitation invitation, Options options, @Nullable Relay<InetSocketAddress> relay) {
        this.invitation = invitation;
        this.options = options;
        this.relay = relay;
    }

    static int run(Arguments arguments, PrintStream out) throws IOException {
        Options options = Options.take(arguments, THREE_MINUTES);
        Optional<Invitation> join = arguments.option("--join", Invitation::parse);
        if (join.isPresent()) {
            int player = arguments.option("--player", Integer::parseInt).orElse(1);
            boolean returning = arguments.flag("--rejoin");
            arguments.end();
            if (player < 0 || player >= options.players()) {
                throw new Arguments.UsageException("the player must be from 0 to " + (options.players() - 1));
            }
            return new SkirmishWindow(join.get(), options, null).play(player, returning, out);
        }
        InetSocketAddress address =
                arguments.option("--listen", Invitation::address).orElse(RelayDemo.LOOPBACK);
        arguments.end();
        try (UdpTransport udp = UdpTransport.bind(address)) {
            long key = Invitation.newKey();
            out.println("to join: examples/run skirmish --window --join " + new Invitation(udp.localAddress(), key)
                    + (options.ticks() == THREE_MINUTES ? "" : " --ticks " + options.ticks())
                    + (options.players() == 2 ? "" : " --players " + options.players() + " --player N"));
            InetSocketAddress near = address.getAddress().isAnyLocalAddress()
                    ? new InetSocketAddress(
                            RelayDemo.LOOPBACK.getAddress(), udp.localAddress().getPort())
                    : udp.localAddress();
            return new SkirmishWindow(new Invitation(near, key), options, Relay.on(udp, options.players(), key))
                    .play(0, false, out);
        }
    }

    private int play(int player, boolean returning, PrintStream out) throws IOException {
        SkirmishPeer own = new SkirmishPeer(invitation, player, returning, options);
        peers.add(own);
        try {
            Path file = Files.createTempDirectory("skirmish-").resolve("player" + player + ".retick");
            own.session.setSeekPointInterval(600);
            own.session.journal(file).setFlushInterval(60);
            Screen.show("Skirmish: player " + player, frame -> {
                SkirmishView view = new SkirmishView(own, options, relay == null ? null : this::seatBots);
                frame.add(view);
                new Timer(4, event -> {
                            if (frame.isDisplayable()) {
                                update();
                                view.refresh();
                            } else {
                                ((Timer) event.getSource()).stop();
                            }
                        })
                        .start();
            });
            // The others must hear that this player has left, or they would wait for their timeout.
            peers.forEach(peer -> peer.session.leave());
            for (int millis = 0; millis < 2000 && !own.session.status().isOver(); millis++) {
                update();
                LockSupport.parkNanos(1_000_000);
            }
            out.println(Objects.toString(own.session.endReason(), "this peer left") + "; the recording is " + file);
            return 0;
        } finally {
            for (SkirmishPeer peer : peers) {
                peer.close();
            }
        }
    }

    private void update() {
        long now = System.nanoTime();
        peers.forEach(peer -> peer.session.update(now - last));
        if (relay != null) {
            relay.update(now - last);
        }
        last = now;
    }

    /** Gives a bot each seat that nobody has taken. */
    private void seatBots() {
        for (int player = 1; relay != null && player < options.players(); player++) {
            int seat = player;
            if (relay.silenceNanos(seat) == Long.MAX_VALUE && peers.stream().noneMatch(peer -> peer.player == seat)) {
                try {
                    peers.add(new SkirmishPeer(invitation, seat, false, options));
                } catch (IOException failure) {
                    throw new UncheckedIOException(failure);
                }
                peers.get(peers.size() - 1).automate();
            }
        }
    }
}
