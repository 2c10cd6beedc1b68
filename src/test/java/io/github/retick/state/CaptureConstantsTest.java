package io.github.retick.state;

import static io.github.retick.state.Bytes.assertSays;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.retick.state.CaptureTest.Holder;
import io.github.retick.state.CaptureTest.Link;
import java.awt.image.BufferedImage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** State inside a singleton or an enum's constant is rewound, or the save is refused. */
class CaptureConstantsTest {
    static final class Bank {
        static final Bank INSTANCE = new Bank();
        final Map<String, List<Integer>> accounts = new HashMap<>(Map.of("ada", new ArrayList<>()));
        final Team owner = Team.BLUE;
        Link last;
    }

    enum Team {
        RED,
        BLUE;

        final int[] goals = new int[1];
        int score;
    }

    enum Tile {
        GRASS(x -> x, List.of(1, 2)),
        WATER(x -> 2 * x, List.of());

        final IntUnaryOperator cost;
        final List<Integer> drops;
        final Object lock = new SplittableRandom();
        BufferedImage picture;
        transient String label;

        Tile(IntUnaryOperator cost, List<Integer> drops) {
            this.cost = cost;
            this.drops = drops;
        }
    }

    @AfterEach
    void reset() {
        Bank.INSTANCE.accounts.get("ada").clear();
        Bank.INSTANCE.last = null;
        for (Team team : Team.values()) {
            team.goals[0] = team.score = 0;
        }
    }

    static Stream<Runnable> changes() {
        return Stream.of(
                () -> Bank.INSTANCE.accounts.get("ada").add(5),
                () -> Bank.INSTANCE.last = new Link(),
                () -> Team.RED.score++,
                () -> Team.RED.goals[0]++,
                () -> Team.BLUE.goals[0]++);
    }

    private static String show() {
        return Bank.INSTANCE.accounts + " " + Bank.INSTANCE.last + Team.RED.score + Team.RED.goals[0]
                + Team.BLUE.goals[0];
    }

    @ParameterizedTest
    @MethodSource("changes")
    void aChangeAtAnyDepthRefusesTheSaveAndARestorePutsItBack(Runnable change) {
        Holder world = new Holder(List.of(Bank.INSTANCE, Team.RED));
        Capture capture = Capture.of(world);
        Snapshot before = Snapshot.of(capture);
        String expected = show();
        change.run();
        assertSays(
                assertThrows(IllegalStateException.class, () -> Snapshot.of(capture))
                        .getMessage(),
                "counts as a constant, but its field",
                ".statics(");
        before.restore(Capture.of(world));
        assertEquals(expected, show());
        assertEquals(before, Snapshot.of(capture));
    }

    @ParameterizedTest
    @MethodSource("changes")
    void namedWithStaticsItIsState(Runnable change) {
        Function<Object, Capture> capture = root -> Capture.builder(root)
                .statics(Bank.class, "INSTANCE")
                .statics(Team.class, "RED", "BLUE")
                .build();
        Capture state = capture.apply(new Holder(List.of(Bank.INSTANCE, Team.RED)));
        Snapshot before = Snapshot.of(state);
        String untouched = show();
        change.run();
        Snapshot after = Snapshot.of(state);
        assertNotEquals(before, after);
        before.restore(state);
        assertEquals(untouched, show());
        Holder other = new Holder(null);
        after.restore(capture.apply(other));
        assertEquals(List.of(Bank.INSTANCE, Team.RED), other.value);
        assertNotEquals(untouched, show());
        assertEquals(after, Snapshot.of(capture.apply(other)));
    }

    @Test
    void aSaveThatCouldNotSeeTheChangeIsRefusedWhereItWouldComeBackWrong() {
        Team.RED.score = 3;
        byte[] saved = Bytes.of(Capture.of(new Holder(Team.RED)));
        Team.RED.score = 0;
        assertSays(
                Bytes.refusal(saved, Capture.of(new Holder(null))),
                "RED counts as a constant",
                "statics(",
                "constant(Team.RED)");
        Holder patched = new Holder(null);
        Bytes.load(
                saved, Capture.builder(patched).constant((Object) Team.values()).build());
        assertEquals(List.of(Team.RED, 0), List.of(patched.value, Team.RED.score));
    }

    @Test
    void whatIsOnlyDrawnOrCachedInAConstantIsNoChange() {
        Capture capture = Capture.of(new Holder(List.of(Tile.values())));
        Snapshot before = Snapshot.of(capture);
        Tile.GRASS.picture = new BufferedImage(1, 1, BufferedImage.TYPE_INT_RGB);
        Tile.GRASS.label = "grass";
        assertEquals(before, Snapshot.of(capture));
        before.restore(Capture.of(new Holder(null)));
        assertNotNull(Tile.GRASS.picture);
    }
}
