/** What the rest of the library may do with an invoker: files read its {@code StoredHistory}, and a recorder follows its {@code CommandFeed}. Not API. */
@NullMarked
package io.github.retick.undo.internal;

import org.jspecify.annotations.NullMarked;
