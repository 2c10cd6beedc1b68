package io.github.retick.sim;

import java.util.Random;

/** {@link SeededRandom#asRandom}. Old captured states hold the name of this class and of its field. */
final class RandomView extends Random {
    private static final long serialVersionUID = 1;

    @SuppressWarnings("serial") // A view is saved with its source, and not by Java's serialization.
    final SeededRandom source;

    RandomView(SeededRandom source) {
        super(0);
        this.source = source;
    }

    @Override
    public synchronized void setSeed(long seed) {
        // The constructor of Random calls this, before the source is set.
        if (source != null) {
            throw new UnsupportedOperationException("the view of a SeededRandom has no seed of its own");
        }
    }

    @Override
    protected int next(int bits) {
        return (int) (source.nextLong() >>> (64 - bits));
    }

    @Override
    public int nextInt(int bound) {
        return source.nextInt(bound);
    }

    @Override
    public int nextInt(int origin, int bound) {
        return source.nextInt(origin, bound);
    }

    @Override
    public long nextLong() {
        return source.nextLong();
    }

    @Override
    public double nextDouble() {
        return source.nextDouble();
    }

    /** Marsaglia's polar method, without the spare result that {@code Random} keeps, which no save would see. */
    @Override
    public synchronized double nextGaussian() {
        while (true) {
            double x = 2 * nextDouble() - 1;
            double y = 2 * nextDouble() - 1;
            double square = x * x + y * y;
            if (square > 0 && square < 1) {
                return x * StrictMath.sqrt(-2 * StrictMath.log(square) / square);
            }
        }
    }
}
