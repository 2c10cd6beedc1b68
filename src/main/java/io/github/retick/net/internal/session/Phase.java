package io.github.retick.net.internal.session;

/** Where a session stands, in more detail than its status tells. */
enum Phase {
    /** It waits for the others, or is on its way back. */
    CONNECTING,
    RUNNING,
    /** It has been outvoted in a desync, and exchanges states with those who differ. */
    COMPARING,
    /** It has said goodbye to those who play on without it, and will return to them from their state. */
    WITHDRAWING,
    /** It stays until the others have what they need from it. */
    CLOSING,
    OVER
}
