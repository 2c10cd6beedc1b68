/**
 * Puts the other parts together. Start at {@code SessionLifecycle}, whose {@code Match} has a {@code Role}.
 */
@NullMarked
package io.github.retick.net.internal.session;

import org.jspecify.annotations.NullMarked;
