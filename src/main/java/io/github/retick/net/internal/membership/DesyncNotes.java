package io.github.retick.net.internal.membership;

import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.ByteReader;
import io.github.retick.format.internal.ByteSink;
import io.github.retick.internal.Text;
import io.github.retick.net.internal.link.Limits;
import io.github.retick.net.internal.link.Link;
import io.github.retick.net.internal.link.Message;
import io.github.retick.net.internal.rollback.MatchRecording;
import io.github.retick.replay.Recording;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/**
 * What is known of each desync of a match. Every player passes on what is news to it, and all choose between two findings in the same
 * way. So all who stay in the match come to the same words, and their recordings are equal.
 */
public final class DesyncNotes {
    private static final int MAX_LENGTH = 2000;

    /** So that a dishonest peer cannot make notes pile up. */
    private static final int MAX_CHANGES = 1024;

    private final boolean spectating;
    private final List<Link> links;
    private final MatchRecording<?> recording;

    /** By tick. A finding is empty until a peer has compared the states. */
    private final NavigableMap<Long, String> findings = new TreeMap<>();

    private final Set<Link> told = new HashSet<>();
    private int changes;

    /** The list of links is the router's, which follows every change. */
    public DesyncNotes(boolean spectating, List<Link> links, MatchRecording<?> recording) {
        this.spectating = spectating;
        this.links = links;
        this.recording = recording;
    }

    public void read(ByteReader in) throws BadInput {
        add(in.unsigned(0, Limits.MAX_TICK, "the tick of a desync"), in.string());
    }

    public void add(long tick, String text) {
        String escaped = Text.escape(text);
        String finding = escaped.substring(0, Math.min(escaped.length(), MAX_LENGTH));
        String known = findings.get(tick);
        boolean better = known == null || (!finding.isEmpty() && (known.isEmpty() || finding.compareTo(known) < 0));
        if (better && changes < MAX_CHANGES) {
            changes++;
            findings.put(tick, finding);
            if (tick == findings.firstKey()) {
                recording.setDesync(new Recording.Desync(tick, describe(tick)));
            }
            links.forEach(link -> send(tick, link));
        }
    }

    public String describe(long tick) {
        String finding = findings.getOrDefault(tick, "");
        return finding.isEmpty() ? "the peers' states differed" : finding;
    }

    /** Tells the first desync to those who have connected since the last call. */
    public void tellNewcomers() {
        if (!findings.isEmpty()) {
            told.retainAll(links);
            for (Link link : links) {
                if (link.isGreeted() && told.add(link)) {
                    send(findings.firstKey(), link);
                }
            }
        }
    }

    private void send(long tick, Link link) {
        if (!spectating && link.isGreeted()) {
            link.send(Message.Kind.DESYNC, new ByteSink().unsigned(tick).string(findings.getOrDefault(tick, "")));
        }
    }
}
