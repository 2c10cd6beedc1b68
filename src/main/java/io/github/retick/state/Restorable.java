package io.github.retick.state;

/**
 * Something that can write down its state and take it up again. This one description gives checkpoints, checksums,
 * desync reports and rollback.
 *
 * <pre>{@code
 * public void save(StateWriter out) { out.writeLong("x", x); out.write("random", random); }
 * public void load(StateReader in)  { x = in.readLong();     in.read(random); }
 * }</pre>
 *
 * <p>Save everything that can affect a later tick, in an order that is the same in every process, and nothing that is
 * only drawn or heard. Both methods are called on the thread that runs the simulation, between ticks.
 */
public interface Restorable {
    /**
     * Writes the state, and changes nothing. When the state has outgrown the library's buffer, a write throws and this
     * is called again with more room. {@code out} is valid only during this call.
     */
    void save(StateWriter out);

    /**
     * Replaces the whole state by reading exactly what {@link #save} wrote, in the same order. Data left unread is an
     * error. It may replace entities, so code outside the simulation should hold ids. {@code in} is valid only during
     * this call.
     */
    void load(StateReader in);
}
