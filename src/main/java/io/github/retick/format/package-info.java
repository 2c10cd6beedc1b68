/**
 * Files: JSON for people, binary for size and speed. Start with {@link io.github.retick.format.RecordingCodec};
 * tracks and bindings have codecs of their own. Every reader is strict, keeps to
 * {@link io.github.retick.format.ReadLimits}, and reports bad input as a
 * {@link io.github.retick.format.RecordingFormatException}.
 */
@NullMarked
package io.github.retick.format;

import org.jspecify.annotations.NullMarked;
