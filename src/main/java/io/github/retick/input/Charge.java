package io.github.retick.input;

/**
 * Whether the button of one combo's charge is held, and since when. It is kept in two slots of the matcher's array, so
 * a charge outlasts its press's entry in the buffer.
 */
record Charge(int combo, int offset, int ticks) {
    static final int SIZE = 2;

    boolean isFull(long[] slots, long tick) {
        return slots[offset] != 0 && tick - slots[offset + 1] >= ticks;
    }

    void hear(long[] slots, long tick, boolean press) {
        if (!press || slots[offset] == 0) {
            slots[offset] = press ? 1 : 0;
            restart(slots, tick);
        }
    }

    void restart(long[] slots, long tick) {
        slots[offset + 1] = tick;
    }
}
