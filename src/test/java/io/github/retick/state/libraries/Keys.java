package io.github.retick.state.libraries;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;

/** The kinds of key. Each key has a number, by which it is known in any process. */
enum Keys {
    ENUMS(number -> Letter.values()[number]),
    OBJECTS(Thing::new),
    STRINGS(Integer::toString),
    RECORDS(number -> new Place(number, -number * 7)),
    INTS(number -> number * Keys.STEP),
    LONGS(number -> (long) number * Keys.STEP);

    static final int COUNT = 20;
    private static final int STEP = 4096;

    enum Letter {
        A,
        B,
        C,
        D,
        E,
        F,
        G,
        H,
        I,
        J,
        K,
        L,
        M,
        N,
        O,
        P,
        Q,
        R,
        S,
        T
    }

    static final class Thing {
        final int number;
        Object owner;

        Thing(int number) {
            this.number = number;
        }
    }

    record Place(int x, int y) {}

    enum ByNumber implements Comparator<Object> {
        ORDER;

        @Override
        public int compare(Object one, Object other) {
            return Integer.compare(numberOf(one), numberOf(other));
        }
    }

    private final IntFunction<Object> maker;

    Keys(IntFunction<Object> maker) {
        this.maker = maker;
    }

    /** In an order that is not that of their numbers. The first has the number 0. */
    List<Object> make() {
        List<Object> keys = new ArrayList<>();
        for (int i = 0; i < COUNT; i++) {
            keys.add(maker.apply(i * 7 % COUNT));
        }
        return keys;
    }

    boolean haveStableHashes() {
        return this != ENUMS && this != OBJECTS;
    }

    static int numberOf(Object key) {
        if (key instanceof Letter letter) {
            return letter.ordinal();
        } else if (key instanceof Thing thing) {
            return thing.number;
        } else if (key instanceof Place place) {
            return place.x();
        }
        return key instanceof Number number ? number.intValue() / STEP : Integer.parseInt((String) key);
    }
}
