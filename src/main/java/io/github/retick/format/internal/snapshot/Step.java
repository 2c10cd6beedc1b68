package io.github.retick.format.internal.snapshot;

/**
 * One kind of entry that a state has written by hand. A binary file lists each once, and gives it columns for its values.
 *
 * @param constant the name of an enum's constant; empty for any other kind
 */
record Step(EntryKind kind, String name, String constant) {}
