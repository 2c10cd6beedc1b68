package io.github.retick.state.internal.report;

/**
 * The way from the root of a state to one of its parts, kept short however long the way is. A step that repeats is
 * counted, as in {@code next{99999}.value}, and any other long way is cut.
 */
public final class StatePath {
    public static final StatePath ROOT = new StatePath("", "", 0);

    private static final int COUNTED_FROM = 3;
    private static final int MAX_LENGTH = 200;
    private static final int KEPT = 60;

    private final String before;
    private final String step;
    private final int times;

    private StatePath(String before, String step, int times) {
        this.before = before;
        this.step = step;
        this.times = times;
    }

    /**
     * The path one step further.
     *
     * @param number tells the part from all others, and stands for the middle of a path that is too long
     */
    public StatePath then(String label, int number) {
        if (label.isEmpty()) {
            return this;
        }
        if (label.equals(step) && label.charAt(0) == '.') {
            return new StatePath(before, step, times + 1);
        }
        String way = steps();
        return new StatePath(way.length() > MAX_LENGTH ? way.substring(0, KEPT) + "...#" + number : way, label, 1);
    }

    /** The path of a value of this part. */
    public String of(String label) {
        String way =
                (label.equals(step) && label.startsWith(".") ? then(label, 0).steps() : steps() + label);
        return way.startsWith(".") ? way.substring(1) : way;
    }

    @Override
    public String toString() {
        String way = of("");
        return way.isEmpty() ? "the root" : way;
    }

    private String steps() {
        if (times >= COUNTED_FROM) {
            return before + step + "{" + times + "}";
        }
        return before + step + (times == 2 ? step : "");
    }
}
