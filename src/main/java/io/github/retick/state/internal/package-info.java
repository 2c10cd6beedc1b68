/** The byte layout of a saved state, its checksum, and the search for the field that differs. Not API. */
@NullMarked
package io.github.retick.state.internal;

import org.jspecify.annotations.NullMarked;
