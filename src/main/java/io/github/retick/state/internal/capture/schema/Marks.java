package io.github.retick.state.internal.capture.schema;

/** The words that have a meaning of their own. The manual's page on the layout of a captured state specifies them. */
public final class Marks {
    /** As a reference: none, or one to an object that is ignored. */
    public static final int NULL = 0;
    /** As a reference: to the object with the next number. As a type: its definition follows. */
    public static final int NEW = -1;
    /** As a type: the object's words come when no other object is waiting. */
    public static final int POSTPONED = 0;

    private Marks() {}
}
