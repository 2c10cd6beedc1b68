/**
 * Estimates the memory that saved states keep alive: the objects of a capture that the world has since dropped, with all
 * that only they refer to. Start at {@code Ledger}. Not API.
 */
@NullMarked
package io.github.retick.state.internal.weight;

import org.jspecify.annotations.NullMarked;
