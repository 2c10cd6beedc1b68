/** A relay that runs alone, and the word that tells players how to reach one. */
@NullMarked
package io.github.retick.examples.relay;

import org.jspecify.annotations.NullMarked;
