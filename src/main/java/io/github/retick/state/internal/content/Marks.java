package io.github.retick.state.internal.content;

/** The words of a capture that have a meaning of their own. The manual's page on captured states specifies them. */
public final class Marks {
    /** As a reference: none, or one to an object that is ignored. */
    public static final int NULL = 0;

    /** As a reference: to the object with the next number. As a type: its definition follows. */
    public static final int NEW = -1;

    /** As a type: the object's words come when no other object is waiting. */
    public static final int POSTPONED = 0;

    /** The name of the first type of a capture of today, by which it is found among other words. */
    public static final String TOP = "Capture2";

    /** The same for a capture in state layouts 1 and 2, whose types have no {@link TypeLayout}. */
    public static final String FIRST_TOP = "Capture1";

    private Marks() {}

    /** Whether a capture whose first type has this name starts at a word. */
    public static boolean startsWith(int[] words, int at, int end, String top) {
        boolean same = end - at >= 2 + top.length() / 2 && words[at] == NEW && words[at + 1] == top.length();
        for (int i = 0; same && i < top.length(); i += 2) {
            same = words[at + 2 + i / 2] == (top.charAt(i) | top.charAt(i + 1) << 16);
        }
        return same;
    }
}
