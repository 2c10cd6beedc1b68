package io.github.retick.examples.skirmish;

import io.github.retick.examples.relay.Invitation;
import io.github.retick.net.PeerListener;
import io.github.retick.net.PeerSession;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A process in which one bot plays, and keeps a journal. */
final class BotProcess {
    /** Player 1 prints this after a quarter of the match. */
    static final String UNDER_WAY = "under way";

    private BotProcess() {}

    static Process start(Invitation invitation, int player, boolean returning, Path journal, Options options)
            throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Stream<Object> words = Stream.of(
                java,
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                BotProcess.class.getName(),
                invitation,
                player,
                returning,
                journal,
                options.players(),
                options.ticks(),
                options.rollback(),
                options.lag(),
                options.loss());
        return new ProcessBuilder(words.map(String::valueOf).toList())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }

    /** Takes what {@link #start} gives. */
    public static void main(String[] args) throws IOException, InterruptedException {
        int player = Integer.parseInt(args[1]);
        boolean returning = Boolean.parseBoolean(args[2]);
        Options options = new Options(
                Integer.parseInt(args[4]),
                Integer.parseInt(args[5]),
                Boolean.parseBoolean(args[6]),
                Integer.parseInt(args[7]),
                Double.parseDouble(args[8]));
        try (SkirmishPeer peer = new SkirmishPeer(Invitation.parse(args[0]), player, returning, options)) {
            PeerSession<Skirmish.Side> session = peer.session;
            session.journal(Path.of(args[3])).setFlushInterval(60);
            peer.automate();
            session.addListener(new PeerListener() {
                @Override
                public void onInput(long tick) {
                    if (player == 1 && !returning && tick == options.ticks() / 4) {
                        System.out.println(UNDER_WAY);
                    }
                }

                @Override
                public void onPlayerLeft(int who, long tick) {
                    System.out.println("player " + player + ": player " + who + " is gone from tick " + tick);
                }

                @Override
                public void onPlayerRejoined(int who, long tick) {
                    System.out.println("player " + player + ": player " + who + " is back from tick " + tick);
                }
            });
            long packets = 0;
            long nanos = 1;
            for (long last = System.nanoTime(); !session.status().isOver(); Thread.sleep(2)) {
                long now = System.nanoTime();
                long before = peer.line.packets;
                session.update(now - last);
                if (session.status() == PeerSession.Status.RUNNING) {
                    packets += peer.line.packets - before;
                    nanos += now - last;
                }
                last = now;
            }
            boolean finished = session.status() == PeerSession.Status.FINISHED;
            System.out.println("player " + player + ": " + session.endReason()
                    + (finished ? "; ping " + session.pingNanos(player == 0 ? 1 : 0) / 1_000_000 + " ms" : "")
                    + ", delay " + session.inputDelay() + ", " + session.rollbacks() + " rollbacks, "
                    + Math.round(packets * 1e9 / nanos) + " packets a second");
            System.exit(finished ? 0 : 1);
        }
    }
}
