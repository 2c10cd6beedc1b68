/** What every kind of file shares: atomic saves, sources, limits, strict JSON and the chunk container. Not API. */
@NullMarked
package io.github.retick.format.internal;

import org.jspecify.annotations.NullMarked;
