/**
 * Relates the types of an older schema to today's classes. {@code Patch} matches them by name, {@code Migration} rewrites an
 * old state for today's, and {@code Projection} rewrites today's for an old recording's checksums.
 */
@NullMarked
package io.github.retick.state.internal.capture.patch;

import org.jspecify.annotations.NullMarked;
