package io.github.retick.net.internal.link;

/** The bounds that every peer holds itself and the others to. */
public final class Limits {
    public static final int MAX_PLAYERS = 8;
    public static final int MAX_INTERVAL = 600;
    public static final long MAX_TICK = 1L << 45;

    /** 64 KiB of contents, and room for the names around them. */
    public static final int MAX_COMMAND = 66_000;

    /** Of a state that is sent to a follower. */
    public static final int MAX_STATE = 64 << 20;

    /** Of the input delay, and of the window. */
    public static final int MAX_LEAD = 120;

    /** No honest player's frames get further ahead of a peer than both their delays and windows, and the delay of a return. */
    public static final int MAX_AHEAD = 5 * MAX_LEAD + 32;

    private Limits() {}
}
