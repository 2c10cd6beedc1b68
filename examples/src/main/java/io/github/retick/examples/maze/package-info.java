/**
 * A maze and Sokoban, with undo. The rules are in {@code Board} and {@code Moves}; {@code MazeGame} keeps the history.
 */
@NullMarked
package io.github.retick.examples.maze;

import org.jspecify.annotations.NullMarked;
