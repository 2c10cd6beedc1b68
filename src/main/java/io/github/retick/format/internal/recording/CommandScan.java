package io.github.retick.format.internal.recording;

import io.github.retick.format.ReadLimits;
import io.github.retick.format.internal.Budget;
import io.github.retick.format.internal.RewindableInput;
import io.github.retick.replay.internal.FrozenRecording;
import io.github.retick.replay.internal.TickLog;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A file whose commands are read again whenever they are wanted. The first pass keeps all the rest, and learns which of
 * them a journal's rewinds take back.
 */
public final class CommandScan {
    /** Takes a command. */
    public interface Visitor {
        void visit(long tick, int player, SpeltCommand command) throws IOException;
    }

    /** Of the commands before the one of this number, those from {@code tick} on do not count. */
    private record Cut(long before, long tick) {}

    private final Path path;
    private final ReadLimits limits;
    private final boolean recovering;

    /** In the order of the file. Their ticks rise, as one that goes as far back replaces those before it. */
    private final List<Cut> cuts = new ArrayList<>();

    private final FrozenRecording<Object> outline;
    private final long total;

    /** Sums up those commands, so that a file which has been replaced since is not taken for the same. */
    private final long digest;

    public CommandScan(Path path, ReadLimits limits, boolean recovering) throws IOException {
        this.path = path;
        this.limits = limits;
        this.recovering = recovering;
        Pass first = new Pass(Long.MAX_VALUE, (tick, player, command) -> {}) {
            @Override
            public void onRewind(long tick) {
                while (!cuts.isEmpty() && cuts.get(cuts.size() - 1).tick >= tick) {
                    cuts.remove(cuts.size() - 1);
                }
                cuts.add(new Cut(count, tick));
            }
        };
        outline = first.run();
        total = first.count;
        digest = first.digest;
    }

    /** The recording without its commands. */
    public FrozenRecording<Object> outline() {
        return outline;
    }

    /** Gives the commands that count, those of the lead-in too. What a journal has gained since the first pass does not. */
    public void forEach(Visitor visitor) throws IOException {
        Pass pass = new Pass(total, new Visitor() {
            private long number;
            private int cut;

            @Override
            public void visit(long tick, int player, SpeltCommand command) throws IOException {
                while (cut < cuts.size() && cuts.get(cut).before <= number) {
                    cut++;
                }
                if (number++ < total && (cut == cuts.size() || tick < cuts.get(cut).tick)) {
                    try {
                        visitor.visit(tick, player, command);
                    } catch (IOException | RuntimeException own) {
                        throw new Escape(own);
                    }
                }
            }
        });
        try {
            pass.run();
        } catch (Escape escape) {
            if (escape.getCause() instanceof IOException failure) {
                throw failure;
            }
            throw (RuntimeException) Objects.requireNonNull(escape.getCause());
        }
        if (pass.count < total || pass.digest != digest) {
            throw new IOException(path + " has changed since it was opened");
        }
    }

    /** Carries a visitor's own exception past the readers, which would take it for a fault of the file. */
    private static final class Escape extends RuntimeException {
        private static final long serialVersionUID = 1;

        Escape(Exception cause) {
            super(cause);
        }
    }

    private class Pass implements CommandTap {
        long count;
        long digest;
        private final long digested;
        private final Visitor visitor;
        private SpeltCommand.@Nullable Decoder decoder;

        Pass(long digested, Visitor visitor) {
            this.digested = digested;
            this.visitor = visitor;
        }

        FrozenRecording<Object> run() throws IOException {
            try (RewindableInput source = RewindableInput.of(path, limits)) {
                SpeltCommand.Decoder speller = new SpeltCommand.Decoder(source.budget());
                decoder = speller;
                return RecordingReader.read(source, (rules, budget) -> speller, Rules.ANY, recovering, this);
            }
        }

        @Override
        public void drain(TickLog<?> log, Budget budget) throws IOException {
            for (long i = log.first(); i < log.end(); i++) {
                visitor.visit(log.tick(i), log.player(i), (SpeltCommand) log.get(i));
                if (count++ < digested) {
                    digest = ((digest * 31 + log.tick(i)) * 31 + log.player(i)) * 31
                            + log.get(i).hashCode();
                }
            }
            budget.take(-Head.BYTES_A_COMMAND * log.size());
            Objects.requireNonNull(decoder).release();
            log.dropBefore(log.end());
        }
    }
}
