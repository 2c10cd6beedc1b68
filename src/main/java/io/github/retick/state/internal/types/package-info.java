/**
 * What the classes of a captured state were like when it was saved, as plain data. A file holds a {@code StateSchema}
 * once, and its states refer to that by name and signature. Not API.
 */
@NullMarked
package io.github.retick.state.internal.types;

import org.jspecify.annotations.NullMarked;
