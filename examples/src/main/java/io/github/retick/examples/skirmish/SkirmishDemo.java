package io.github.retick.examples.skirmish;

import io.github.retick.examples.Arguments;
import io.github.retick.examples.relay.Invitation;
import io.github.retick.examples.relay.RelayDemo;
import io.github.retick.net.Relay;
import io.github.retick.net.UdpTransport;
import io.github.retick.replay.Determinism;
import io.github.retick.replay.Recording;
import io.github.retick.replay.Replayer;
import io.github.retick.replay.Verdict;
import java.io.IOException;
import java.io.PrintStream;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Opens the window; or else runs a relay and a process for each bot, and then replays and compares their journals. */
public final class SkirmishDemo {
    private SkirmishDemo() {}

    public static int run(Arguments arguments, PrintStream out) throws IOException {
        if (arguments.flag("--window")) {
            return SkirmishWindow.run(arguments, out);
        }
        Options options = Options.take(arguments, 600);
        boolean rejoin = arguments.flag("--rejoin");
        arguments.end();
        if (rejoin && options.ticks() < 400) {
            throw new Arguments.UsageException("--rejoin needs at least 400 ticks");
        }
        Path folder = Files.createTempDirectory("skirmish-");
        List<Path> files = new ArrayList<>();
        List<Process> peers = new ArrayList<>();
        try (UdpTransport udp = UdpTransport.bind(RelayDemo.LOOPBACK)) {
            Invitation invitation = new Invitation(udp.localAddress(), Invitation.newKey());
            Relay<InetSocketAddress> relay = Relay.on(udp, options.players(), invitation.key());
            for (int player = 0; player < options.players(); player++) {
                files.add(folder.resolve("player" + player + ".retick"));
                peers.add(BotProcess.start(invitation, player, false, files.get(player), options));
            }
            // Twice the game's own length, for a bad network, and time to start, to connect and to close.
            long deadline =
                    System.nanoTime() + TimeUnit.SECONDS.toNanos(30 + 5L * options.players() + options.ticks() / 30);
            for (long last = System.nanoTime();
                    peers.stream().anyMatch(Process::isAlive) && last - deadline < 0;
                    LockSupport.parkNanos(1_000_000)) {
                long now = System.nanoTime();
                relay.update(now - last);
                last = now;
                if (rejoin && peers.get(1).inputReader().ready()) {
                    rejoin = false;
                    peers.get(1).destroyForcibly();
                    out.println("player 1: its process is ended, and started again on another port");
                    files.set(1, folder.resolve("player1-back.retick"));
                    peers.set(1, BotProcess.start(invitation, 1, true, files.get(1), options));
                }
            }
            if (!report(peers, out)) {
                out.println("failed: the match did not finish");
                return 1;
            }
        } finally {
            peers.forEach(Process::destroyForcibly);
        }
        return compare(files, out);
    }

    /** Prints what each has said, and says whether all have finished. */
    private static boolean report(List<Process> peers, PrintStream out) {
        List<Process> ended = peers.stream().filter(peer -> !peer.isAlive()).toList();
        ended.stream()
                .flatMap(peer -> peer.inputReader().lines())
                .filter(line -> !line.equals(BotProcess.UNDER_WAY))
                .forEach(out::println);
        return ended.size() == peers.size() && ended.stream().allMatch(peer -> peer.exitValue() == 0);
    }

    private static int compare(List<Path> files, PrintStream out) throws IOException {
        Recording<Skirmish.Side> whole = Skirmish.CODEC.read(files.get(0));
        for (Path file : files) {
            Recording<Skirmish.Side> recording = Skirmish.CODEC.read(file);
            Skirmish world = new Skirmish(recording.info().seed());
            Verdict verdict = Replayer.open(recording, world).playToEnd();
            out.println(file + " (" + Files.size(file) + " bytes): " + verdict + ", " + world.recruited
                    + " units recruited, " + (world.recruited - world.units.size()) + " fallen");
            // The recording of a player who has returned starts later.
            Recording<Skirmish.Side> part = Replayer.open(
                            whole, new Skirmish(whole.info().seed()))
                    .clip(recording.startTick(), whole.endTick());
            Optional<Determinism.Difference> difference = Determinism.compare(part, recording);
            if (verdict != Verdict.VERIFIED || difference.isPresent()) {
                out.println("out of sync: " + difference.map(String::valueOf).orElse("a replay was not verified"));
                return 1;
            }
        }
        out.println("in sync: " + whole.length() + " ticks, " + whole.commandCount() + " commands");
        return 0;
    }
}
