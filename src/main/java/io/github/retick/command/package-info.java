/**
 * The vocabulary that every other package shares. Start at {@link io.github.retick.command.ICommand}; a command that
 * can be taken back is a {@link io.github.retick.command.ReversibleCommand}, and {@link io.github.retick.command.Macro}
 * joins several into one.
 */
@NullMarked
package io.github.retick.command;

import org.jspecify.annotations.NullMarked;
