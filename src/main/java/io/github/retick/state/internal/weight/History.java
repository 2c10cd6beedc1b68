package io.github.retick.state.internal.weight;

/**
 * Marks what holds objects of the past under a limit of its own. A world may refer to its recorder or its invoker, and that
 * must not make their objects count as living. So no weighing looks inside one of these.
 */
public interface History {}
