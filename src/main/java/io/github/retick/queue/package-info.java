/**
 * Orders that take many ticks, and wait their turn. Start by implementing {@link io.github.retick.queue.Order}, and give each unit
 * an {@link io.github.retick.queue.OrderQueue}. {@link io.github.retick.queue.CommandOrder} queues a plain command.
 */
@NullMarked
package io.github.retick.queue;

import org.jspecify.annotations.NullMarked;
