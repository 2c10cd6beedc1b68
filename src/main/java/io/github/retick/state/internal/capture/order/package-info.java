/**
 * The first format's way to equal checksums: it sorts the entries of hash tables, so that equal worlds mostly have equal
 * words. Recordings of state layouts 1 and 2 verify only as long as this stays exactly as it is. Start at {@code EntryOrder}.
 */
@NullMarked
package io.github.retick.state.internal.capture.order;

import org.jspecify.annotations.NullMarked;
