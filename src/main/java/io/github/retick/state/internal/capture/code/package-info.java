/**
 * Lambdas, and the classes that a compiler numbers. Start at {@code Lambdas} and {@code Origins}.
 */
@NullMarked
package io.github.retick.state.internal.capture.code;

import org.jspecify.annotations.NullMarked;
