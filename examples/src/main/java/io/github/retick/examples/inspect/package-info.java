/** A command-line tool that looks at any game's recording, save or undo history, with none of its classes. Start at {@code Inspect}. */
@NullMarked
package io.github.retick.examples.inspect;

import org.jspecify.annotations.NullMarked;
