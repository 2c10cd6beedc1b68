package io.github.retick.net;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Inet4Address;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.DatagramChannel;
import java.nio.channels.UnsupportedAddressTypeException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A non-blocking UDP socket. Nothing is encrypted, and it does not traverse NAT, for which there is the {@link Relay}. A datagram that the system refuses to
 * send counts as lost.
 *
 * <p>Use it from one thread. On Android that must not be the main thread.
 */
public final class UdpTransport implements Transport<InetSocketAddress>, Closeable {
    /** A relay answers addresses that strangers choose. */
    private static final int MAX_FAILURES = 256;

    private final DatagramChannel channel;
    private final InetSocketAddress localAddress;
    private final Map<InetSocketAddress, String> failures = new HashMap<>();

    private UdpTransport(DatagramChannel channel) throws IOException {
        this.channel = channel;
        localAddress = (InetSocketAddress) channel.getLocalAddress();
    }

    /**
     * Listens on this address, and no other. Port 0 takes a free one.
     *
     * @throws IOException if it cannot, as when the port is taken
     */
    public static UdpTransport bind(InetSocketAddress address) throws IOException {
        DatagramChannel channel = DatagramChannel.open(
                resolved(address).getAddress() instanceof Inet4Address
                        ? StandardProtocolFamily.INET
                        : StandardProtocolFamily.INET6);
        try {
            channel.bind(address).configureBlocking(false);
            return new UdpTransport(channel);
        } catch (IOException failure) {
            channel.close();
            throw new IOException("cannot listen on " + address + ": " + failure.getMessage(), failure);
        }
    }

    /** The address that it listens on, with the port that it was given. */
    public InetSocketAddress localAddress() {
        return localAddress;
    }

    @Override
    public void send(InetSocketAddress to, ByteBuffer packet) {
        try {
            channel.send(packet, resolved(to));
            failures.remove(to);
        } catch (IOException failure) {
            // An unreachable network may come back. If it does not, the peer times out.
            checkOpen(failure);
            noteFailure(to, String.valueOf(failure.getMessage()));
        } catch (UnsupportedAddressTypeException failure) {
            noteFailure(to, "it is of another family than " + localAddress);
        } catch (IllegalArgumentException failure) {
            noteFailure(to, String.valueOf(failure.getMessage()));
        }
    }

    @Override
    public @Nullable String sendFailure(InetSocketAddress to) {
        return failures.get(to);
    }

    @Override
    public @Nullable InetSocketAddress receive(ByteBuffer into) {
        try {
            return (InetSocketAddress) channel.receive(into);
        } catch (IOException failure) {
            checkOpen(failure);
            return null;
        }
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }

    private void noteFailure(InetSocketAddress to, String cause) {
        if (failures.size() == MAX_FAILURES) {
            failures.clear();
        }
        failures.put(to, cause);
    }

    private static InetSocketAddress resolved(InetSocketAddress address) {
        if (Objects.requireNonNull(address, "address").isUnresolved()) {
            throw new IllegalArgumentException("the host of " + address + " is not resolved");
        }
        return address;
    }

    private static void checkOpen(IOException failure) {
        if (failure instanceof ClosedChannelException) {
            throw new UncheckedIOException("the transport is closed", failure);
        }
    }
}
