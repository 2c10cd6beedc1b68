package io.github.retick.examples.skirmish;

import io.github.retick.examples.Arguments;

/**
 * How a peer plays. The players and the ticks must be the same for all.
 *
 * @param lag the milliseconds that each packet is held back, which add to the ping
 */
record Options(int players, int ticks, boolean rollback, int lag, double loss) {
    static Options take(Arguments arguments, int defaultTicks) {
        Options options = new Options(
                arguments.option("--players", Integer::parseInt).orElse(2),
                arguments.option("--ticks", Integer::parseInt).orElse(defaultTicks),
                arguments.option("--mode", Options::isRollback).orElse(false),
                arguments.option("--lag", Integer::parseInt).orElse(0),
                arguments.option("--loss", Double::parseDouble).orElse(0.0));
        if (options.players < 2 || options.players > 8 || options.ticks < 1) {
            throw new Arguments.UsageException("the players must be from 2 to 8, and the ticks at least 1");
        }
        if (!(options.loss >= 0 && options.loss < 1) || options.lag < 0 || options.lag > 1000) {
            throw new Arguments.UsageException("the loss must be from 0 to below 1, and the lag from 0 to 1000 ms");
        }
        return options;
    }

    private static boolean isRollback(String mode) {
        return switch (mode) {
            case "lockstep" -> false;
            case "rollback" -> true;
            default -> throw new IllegalArgumentException(mode);
        };
    }
}
