package io.github.retick.net;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SimulatedNetworkTest {
    private final SimulatedNetwork network = new SimulatedNetwork(1);

    private void send(int from, int to, int number) {
        network.transport(from).send(to, ByteBuffer.allocate(4).putInt(0, number));
    }

    /** What an address has after so many milliseconds, each as its sender and its number. */
    private List<String> after(int millis, int address) {
        network.update(millis * Table.MILLI);
        List<String> packets = new ArrayList<>();
        ByteBuffer buffer = ByteBuffer.allocate(4);
        for (Integer from; (from = network.transport(address).receive(buffer.clear())) != null; ) {
            packets.add(from + ":" + buffer.getInt(0));
        }
        return packets;
    }

    @Test
    void aPacketTakesTheLatencyAndTheExtraOfBothEnds() {
        network.setLatency(Duration.ofMillis(30));
        network.setExtraLatency(0, Duration.ofMillis(5));
        network.setExtraLatency(1, Duration.ofMillis(7));
        send(0, 1, 9);

        assertEquals(List.of(), after(41, 1));
        assertEquals(List.of("0:9"), after(1, 1));
    }

    @Test
    void aSeedGivesTheSameLossesDoublesAndOrder() {
        List<List<String>> runs = new ArrayList<>();
        for (int run = 0; run < 2; run++) {
            SimulatedNetworkTest test = new SimulatedNetworkTest();
            test.network.setLoss(0.5);
            test.network.setDuplication(0.2);
            test.network.setJitter(Duration.ofMillis(50));
            IntStream.range(1000, 2000).forEach(number -> test.send(0, 1, number));
            runs.add(test.after(50, 1));
        }

        assertEquals(runs.get(0), runs.get(1));
        assertEquals(600, runs.get(0).size(), 50);
        assertNotEquals(runs.get(0).stream().sorted().toList(), runs.get(0));
    }

    @Test
    void aCutHasADirectionAndIsolationHasNone() {
        network.cut(0, 1);
        network.isolate(2);
        for (int[] way : new int[][] {{0, 1}, {1, 0}, {2, 0}, {0, 2}}) {
            send(way[0], way[1], 1);
        }
        network.heal();
        send(0, 1, 2);
        send(0, 2, 2);

        assertEquals(
                List.of(List.of("1:1"), List.of("0:2"), List.of("0:2")),
                List.of(after(0, 0), after(0, 1), after(0, 2)));
    }

    @Test
    void aTransportThatHasMovedIsOnlyAtItsNewAddress() {
        network.move(0, 7);
        send(0, 1, 1);
        send(1, 0, 2);
        send(1, 7, 3);

        assertEquals(List.of(List.of("1:3"), List.of("7:1")), List.of(after(0, 0), after(0, 1)));
        assertThrows(IllegalArgumentException.class, () -> network.move(0, 1));
    }

    @Test
    void anUplinkQueuesAndAnAddressThatNobodyReadsFillsUp() {
        network.setUplink(4000);
        IntStream.range(0, 10_000).forEach(number -> send(0, 1, number));

        assertEquals(List.of("0:0", "0:1"), after(2, 1));
        assertEquals(8190, after(60_000, 1).size());
    }

    @Test
    void valuesOutOfRangeAreRefused() {
        assertThrows(IllegalArgumentException.class, () -> network.setLoss(Double.NaN));
        assertThrows(IllegalArgumentException.class, () -> network.setDuplication(1.5));
        assertThrows(IllegalArgumentException.class, () -> network.setLatency(Duration.ofMillis(-1)));
        assertThrows(IllegalArgumentException.class, () -> network.setUplink(-1));
        assertThrows(IllegalArgumentException.class, () -> network.update(-1));
    }
}
