package farm.world;

import io.github.retick.sim.Simulation;
import io.github.retick.state.Capture;
import io.github.retick.state.Restorable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;

/** A captured world, with all that a build tool rewrites. */
public final class Barn implements Simulation<Barn> {
    record Stall(int row, String name) {}

    record Pen(Stall gate, Cow cow, List<Stall> stalls) {}

    enum Feed {
        HAY {
            @Override
            int milk(int age) {
                return age + 1;
            }
        },
        OATS {
            @Override
            int milk(int age) {
                return 2 * age;
            }
        };

        abstract int milk(int age);
    }

    static final class Cow {
        int age;
        Feed feed = Feed.HAY;
    }

    private static final IntUnaryOperator TITHE = milk -> milk - milk / 10;

    private final boolean withLambdas;
    private final Random random = new Random(7);
    private final Map<Stall, Cow> cows = new HashMap<>();
    private final Set<Long> visited = new HashSet<>();
    private final List<IntUnaryOperator> prices = new ArrayList<>();
    private Object kept;
    private int milk;

    public Barn(boolean withLambdas) {
        this.withLambdas = withLambdas;
    }

    @Override
    public Barn target(int player) {
        return this;
    }

    @Override
    public Restorable state() {
        return Capture.builder(this).factory(Cow.class, Cow::new).build();
    }

    @Override
    public void step(long tick) {
        Stall stall = new Stall(random.nextInt(40), "stall");
        Cow cow = cows.computeIfAbsent(stall, free -> new Cow());
        cow.age++;
        cow.feed = random.nextGaussian() > 0 ? Feed.HAY : Feed.OATS;
        visited.add(random.nextLong() % 50);
        List<Object> things = things(stall, cow);
        kept = things.get((int) (tick % things.size()));
        if (withLambdas && tick % 3 == 0) {
            prices.add(price((int) tick / 3 % 5, random.nextInt(1000), cow));
        }
        milk += cow.feed.milk(cow.age);
        for (IntUnaryOperator price : prices) {
            milk = price.applyAsInt(milk) % 10_000;
        }
    }

    /** No two that capture the same types stand in one class, since bytes could not tell those apart. */
    private static IntUnaryOperator price(int kind, int bonus, Cow cow) {
        return switch (kind) {
            case 0 -> TITHE;
            case 1 -> Market.doubled();
            case 2 -> Toll.FEE;
            case 3 -> milk -> milk + bonus;
            default -> milk -> milk + cow.age * bonus;
        };
    }

    private static final class Toll {
        static final IntUnaryOperator FEE = milk -> milk - 3;
    }

    private static final class Market {
        static IntUnaryOperator doubled() {
            return milk -> 2 * milk;
        }
    }

    private static List<Object> things(Stall a, Cow cow) {
        Stall b = new Stall(-1, "b");
        Stall c = new Stall(-2, "c");
        List<Object> things = new ArrayList<>();
        things.add(new Pen(a, cow, List.of(a, a)));
        things.add(new Pen(a, cow, List.of(new Stall(a.row, a.name), b)));
        things.add(List.of());
        things.add(List.of(a));
        things.add(List.of(a, cow));
        things.add(List.of(a, b, c));
        things.add(List.of(a, b, c, 4, 5, 6, 7, 8, 9, 10, Feed.HAY));
        things.add(Set.of());
        things.add(Set.of(a));
        things.add(Set.of(a, cow));
        things.add(Set.of(a, b, c));
        things.add(Set.of(a, b, c, 4, 5, 6, 7, 8, 9, 10, Feed.HAY));
        things.add(Map.of());
        things.add(Map.of(a, cow));
        things.add(Map.of(a, 1, Feed.OATS, cow));
        things.add(Map.of(a, 1, b, 2, c, 3));
        things.add(Map.ofEntries(
                Map.entry(a, 1),
                Map.entry(b, 2),
                Map.entry(c, 3),
                Map.entry(4, 4),
                Map.entry(5, 5),
                Map.entry(6, 6),
                Map.entry(7, 7),
                Map.entry(8, 8),
                Map.entry(9, 9),
                Map.entry(10, 10),
                Map.entry(Feed.HAY, cow)));
        things.add(Map.entry(a, b));
        things.add(List.copyOf(new ArrayList<>(List.of(a, b, c))));
        things.add(Stream.of(a, b, c).toList());
        things.add(Stream.of(a, null).toList());
        things.add(Stream.empty().toList());
        return things;
    }
}
