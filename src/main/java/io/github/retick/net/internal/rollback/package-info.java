/**
 * Runs the simulation on the players' frames. Start at {@code RollbackLoop}, which runs, corrects and confirms the ticks that
 * {@code Inputs} knows or predicts.
 */
@NullMarked
package io.github.retick.net.internal.rollback;

import org.jspecify.annotations.NullMarked;
