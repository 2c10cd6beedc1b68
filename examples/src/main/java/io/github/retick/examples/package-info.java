/** Small games that use the library. {@code Main} lists them. */
@NullMarked
package io.github.retick.examples;

import org.jspecify.annotations.NullMarked;
