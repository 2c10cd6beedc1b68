/**
 * Lambdas, and what only the class file of a game can tell.
 */
@NullMarked
package io.github.retick.state.internal.capture.code;

import org.jspecify.annotations.NullMarked;
