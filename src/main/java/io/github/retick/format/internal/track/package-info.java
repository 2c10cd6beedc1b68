/** The files of a track. Not API. */
@NullMarked
package io.github.retick.format.internal.track;

import org.jspecify.annotations.NullMarked;
