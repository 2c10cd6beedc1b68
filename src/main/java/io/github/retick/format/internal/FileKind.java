package io.github.retick.format.internal;

import io.github.retick.internal.Text;

/**
 * What a file says that it is.
 *
 * @param name such as {@code recording}; JSON has it as {@code "kind": "retick-recording"}
 * @param version the newest format version that is read, or the one that is written
 */
public record FileKind(String name, int version) {
    static final String PREFIX = "retick-";

    void checkName(String found) throws BadInput {
        if (!found.equals(PREFIX + name)) {
            throw new BadInput("this is a file of kind " + Text.quote(found) + ", not \"" + PREFIX + name + '"');
        }
    }

    void checkVersion(long found) throws BadInput {
        if (found < 1 || found > version) {
            throw new BadInput("the file has format version " + found + ", but this build reads up to version "
                    + version + (found < 1 ? "" : ". Open it with a newer build"));
        }
    }
}
