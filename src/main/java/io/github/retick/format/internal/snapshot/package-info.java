/**
 * Save files. Not API.
 *
 * <p>A writer walks a state as a {@code PartTree}, and each capture in it by its schema. A reader makes the words and their names
 * again with a {@code PartBuilder}, and a {@code CaptureBuilder} for each capture. Start with the binary writer.
 */
@NullMarked
package io.github.retick.format.internal.snapshot;

import org.jspecify.annotations.NullMarked;
