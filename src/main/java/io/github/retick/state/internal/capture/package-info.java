/**
 * How {@code Capture} saves and loads a graph of objects. Start at {@code CapturedGraph}. Not API.
 *
 * <p>A subpackage imports only those before it: {@code schema}, {@code classfile}, {@code shapes}, {@code jdk},
 * {@code foreign}, {@code code}, {@code catalog}, {@code nodes}, {@code patch}, {@code order}, {@code save}, {@code load}.
 */
@NullMarked
package io.github.retick.state.internal.capture;

import org.jspecify.annotations.NullMarked;
