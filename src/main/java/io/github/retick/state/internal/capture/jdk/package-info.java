/**
 * The shapes of the JDK's classes. Each {@code Jdk...} class is a table of one family.
 */
@NullMarked
package io.github.retick.state.internal.capture.jdk;

import org.jspecify.annotations.NullMarked;
