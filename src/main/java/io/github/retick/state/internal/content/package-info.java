/**
 * What a state holds, apart from the accidents of how it was written. This needs the words alone, and none of the game's
 * classes. Start at {@code StateContent}; {@code GraphDigest} has the algorithm. Not API.
 */
@NullMarked
package io.github.retick.state.internal.content;

import org.jspecify.annotations.NullMarked;
