package io.github.retick.examples.inspect;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.function.IntToDoubleFunction;

/**
 * The values of one field of a held command over time. It keeps four numbers for each column of the plot, so its size does not depend
 * on the length of play, and a tap of one tick in an hour still shows.
 */
final class Curve {
    /** A text with more values than this is no position of a control. */
    private static final int MAX_LEVELS = 16;

    private final double[] first;
    private final double[] low;
    private final double[] high;
    private final double[] last;

    /** The columns whose first value follows the one before with no pause. */
    private final BitSet joined = new BitSet();

    /** The texts so far. Each is drawn at its index. */
    private final List<String> levels = new ArrayList<>();

    private boolean flags;
    private boolean numbers;
    private double min = Double.POSITIVE_INFINITY;
    private double max = Double.NEGATIVE_INFINITY;

    Curve(int columns) {
        first = new double[columns];
        low = new double[columns];
        high = new double[columns];
        last = new double[columns];
        Arrays.fill(first, Double.NaN);
    }

    /** Takes a value as {@link Fields} gives it. Null and numbers that are not finite are left out. */
    void add(int column, String shown, boolean isText, boolean follows) {
        double value = valueOf(shown, isText);
        if (!Double.isFinite(value)) {
            return;
        }
        if (Double.isNaN(first[column])) {
            first[column] = value;
            low[column] = value;
            high[column] = value;
            joined.set(column, follows);
        }
        low[column] = Math.min(low[column], value);
        high[column] = Math.max(high[column], value);
        last[column] = value;
        min = Math.min(min, value);
        max = Math.max(max, value);
    }

    private double valueOf(String shown, boolean isText) {
        if (shown.isEmpty() || shown.equals("NaN") || shown.equals("Infinity") || shown.equals("-Infinity")) {
            return Double.NaN;
        }
        if (isText) {
            if (levels.size() <= MAX_LEVELS && !levels.contains(shown)) {
                levels.add(shown);
            }
            return levels.indexOf(shown);
        }
        if (shown.equals("true") || shown.equals("false")) {
            flags = true;
            return shown.equals("true") ? 1 : 0;
        }
        numbers = true;
        return Double.parseDouble(shown);
    }

    boolean isDrawable() {
        return min <= max && levels.size() <= MAX_LEVELS && (levels.isEmpty() || !(numbers || flags));
    }

    /** What its heights stand for, from the bottom up. */
    String range() {
        if (!levels.isEmpty()) {
            return Words.plain(String.join(", ", levels), 15);
        }
        return !numbers ? "off or on" : min == max ? number(min) : number(min) + " to " + number(max);
    }

    /** The data of an SVG path, in the band that reaches {@code height} up from {@code floor}. */
    String path(IntToDoubleFunction leftOf, double floor, double height) {
        StringBuilder path = new StringBuilder();
        for (int column = 0; column < first.length; column++) {
            if (Double.isNaN(first[column])) {
                continue;
            }
            boolean goesOn = joined.get(column) && !path.isEmpty();
            path.append(String.format(Locale.ROOT, goesOn ? "H%.1fV" : "M%.1f ", leftOf.applyAsDouble(column)));
            path.append(y(first[column], floor, height));
            if (low[column] < high[column]) {
                for (double value : new double[] {low[column], high[column], last[column]}) {
                    path.append('V').append(y(value, floor, height));
                }
            }
            path.append(String.format(Locale.ROOT, "H%.1f", leftOf.applyAsDouble(column + 1)));
        }
        return path.toString();
    }

    private String y(double value, double floor, double height) {
        // Halved, since the distance between two doubles may be too large for one.
        double span = max / 2 - min / 2;
        double share = flags && !numbers ? value : span == 0 ? 0.5 : (value / 2 - min / 2) / span;
        return String.format(Locale.ROOT, "%.1f", floor - height * share);
    }

    private static String number(double value) {
        return value == Math.rint(value) && Math.abs(value) < 1e7
                ? Long.toString((long) value)
                : new BigDecimal(value, new MathContext(3)).stripTrailingZeros().toString();
    }
}
