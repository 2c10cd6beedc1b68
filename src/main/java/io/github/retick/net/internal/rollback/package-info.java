/**
 * Runs the simulation on the players' frames. Start at {@code RollbackLoop}, which runs, corrects and confirms the ticks that
 * {@code Inputs} knows or predicts, and gives them to the {@code MatchRecording}. {@code Pacer} and {@code InputDelay} say when.
 */
@NullMarked
package io.github.retick.net.internal.rollback;

import org.jspecify.annotations.NullMarked;
