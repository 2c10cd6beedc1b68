/**
 * The words of a capture as a graph of {@code Node}s, for a load from bytes and for reports. Start at {@code GraphParser}.
 */
@NullMarked
package io.github.retick.state.internal.capture.nodes;

import org.jspecify.annotations.NullMarked;
