/** What the Swing examples share: a window and a look. Nothing here uses the library. */
@NullMarked
package io.github.retick.examples.swing;

import org.jspecify.annotations.NullMarked;
