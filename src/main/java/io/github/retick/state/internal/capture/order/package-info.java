/**
 * Sorts the entries of hash tables, so that equal worlds have equal words. Start at {@code EntryOrder}.
 */
@NullMarked
package io.github.retick.state.internal.capture.order;

import org.jspecify.annotations.NullMarked;
