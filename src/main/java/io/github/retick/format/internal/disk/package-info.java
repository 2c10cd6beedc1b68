/** How bytes reach the disk safely. Start at {@code Save} for a whole file, and at {@code LiveJournal} for one that grows. Not API. */
@NullMarked
package io.github.retick.format.internal.disk;

import org.jspecify.annotations.NullMarked;
