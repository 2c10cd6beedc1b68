/** What a recording is made of, for the packages that read, write and build one. Not API. */
@NullMarked
package io.github.retick.replay.internal;

import org.jspecify.annotations.NullMarked;
