package io.github.retick.net.internal.membership;

import io.github.retick.net.PeerSession;

/** How a session is to end, and why. */
public record Ending(PeerSession.Status status, String reason) {}
