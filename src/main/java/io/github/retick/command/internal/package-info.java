/**
 * The built-in commands, which other packages of the library take apart, and the list that all keep listeners in. Not
 * API.
 */
@NullMarked
package io.github.retick.command.internal;

import org.jspecify.annotations.NullMarked;
