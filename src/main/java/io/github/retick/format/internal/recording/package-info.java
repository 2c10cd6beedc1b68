/** A recording as JSON and as chunks. {@code docs/formats.md} specifies both. Not API. */
@NullMarked
package io.github.retick.format.internal.recording;

import org.jspecify.annotations.NullMarked;
