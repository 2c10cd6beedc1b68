package io.github.retick.examples.relay;

import java.net.InetSocketAddress;
import java.security.SecureRandom;

/** What a lobby would tell each player: where the relay is, and its key. Here it is one word, as in {@code 127.0.0.1:7777/5f3a...}. */
public record Invitation(InetSocketAddress relay, long key) {
    public static long newKey() {
        return new SecureRandom().nextLong();
    }

    /** Throws {@link IllegalArgumentException} for any other word. */
    public static Invitation parse(String word) {
        int slash = word.indexOf('/');
        return new Invitation(
                address(word.substring(0, Math.max(0, slash))), Long.parseUnsignedLong(word.substring(slash + 1), 16));
    }

    /** Reads a host and a port, or throws {@link IllegalArgumentException}. */
    public static InetSocketAddress address(String word) {
        int colon = word.lastIndexOf(':');
        if (colon < 1) {
            throw new IllegalArgumentException(word);
        }
        InetSocketAddress address =
                new InetSocketAddress(word.substring(0, colon), Integer.parseInt(word.substring(colon + 1)));
        if (address.isUnresolved()) {
            throw new IllegalArgumentException(word);
        }
        return address;
    }

    @Override
    public String toString() {
        String host = relay.getAddress().isAnyLocalAddress() ? "THIS-MACHINE" : relay.getHostString();
        return host + ":" + relay.getPort() + "/" + Long.toHexString(key);
    }
}
