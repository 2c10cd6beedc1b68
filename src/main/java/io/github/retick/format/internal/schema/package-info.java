/** A state's schema in a binary file and in JSON, for saves and recordings alike. Not API. */
@NullMarked
package io.github.retick.format.internal.schema;

import org.jspecify.annotations.NullMarked;
