package io.github.retick.net.internal.link;

import io.github.retick.format.internal.ByteSink;
import java.util.Arrays;

/** The part of a stream that has not been acknowledged. */
public final class Outbox {
    private final ByteSink header = new ByteSink();
    private byte[] bytes = new byte[1024];
    /** The offset in the stream of {@code bytes[0]}. */
    private long base;

    private long acknowledged;
    private long end;

    public long acknowledged() {
        return acknowledged;
    }

    public long end() {
        return end;
    }

    public long backlog() {
        return end - acknowledged;
    }

    public void add(Message.Kind kind, ByteSink body) {
        append(header.clear().unsigned(Message.header(kind, body.size())));
        append(body);
    }

    /** Adds the messages of one that nothing has been sent from. */
    public void addAll(Outbox other) {
        ByteSink all = new ByteSink();
        other.copy(0, other.end, all);
        append(all);
    }

    /** Says whether that is news. */
    boolean acknowledge(long offset) {
        boolean news = offset > acknowledged;
        acknowledged = Math.max(acknowledged, offset);
        return news;
    }

    /** Lets go of what will now never be sent. */
    public void clear() {
        bytes = new byte[0];
        base = end;
        acknowledged = end;
    }

    void copy(long from, long to, ByteSink out) {
        out.raw(bytes, (int) (from - base), (int) (to - from));
    }

    private void append(ByteSink part) {
        if (end - base + part.size() > bytes.length) {
            int start = (int) (acknowledged - base);
            bytes = Arrays.copyOfRange(bytes, start, start + Math.max(1024, 2 * ((int) backlog() + part.size())));
            base = acknowledged;
        }
        System.arraycopy(part.array(), 0, bytes, (int) (end - base), part.size());
        end += part.size();
    }
}
