/** Maps a game's commands and values to JSON, and back. Start with {@code Mapping}. Not API. */
@NullMarked
package io.github.retick.format.internal.mapping;

import org.jspecify.annotations.NullMarked;
