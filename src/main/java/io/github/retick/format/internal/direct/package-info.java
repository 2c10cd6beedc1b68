/**
 * Records of primitives, strings, enums, other such records and lists, written and read with no Databind. Start at
 * {@link io.github.retick.format.internal.direct.DirectType}. Not API.
 */
@NullMarked
package io.github.retick.format.internal.direct;

import org.jspecify.annotations.NullMarked;
