package io.github.retick.format;

import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.Budget;
import io.github.retick.format.internal.DatabindVersion;
import io.github.retick.format.internal.RewindableInput;
import io.github.retick.format.internal.recording.BinaryRecordingReader;
import io.github.retick.format.internal.recording.CommandScan;
import io.github.retick.format.internal.recording.Head;
import io.github.retick.format.internal.recording.JsonRecordingWriter;
import io.github.retick.format.internal.recording.RecordedStates;
import io.github.retick.format.internal.recording.ScanComparison;
import io.github.retick.format.internal.recording.SpeltCommand;
import io.github.retick.replay.Determinism;
import io.github.retick.replay.Recording;
import io.github.retick.replay.internal.Answers;
import io.github.retick.replay.internal.TickLog;
import io.github.retick.state.Snapshot;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Looks at a recording of any game, with none of its classes: for a support desk, a server or analytics.
 *
 * <pre>{@code
 * RecordingFile file = RecordingFile.read(path);
 * file.forEachCommand(command -> System.out.println(command.tick() + " " + command.name() + " " + command.json()));
 * }</pre>
 *
 * <p>Opening reads and checks the whole file. Its commands are not kept, but read again whenever they are asked for, so
 * any number fit in memory, and the file must stay where it is. All its text may be a stranger's.
 *
 * <p>Immutable, and may be shared by any threads.
 */
public final class RecordingFile {
    private final Path path;
    private final CommandScan scan;
    private final ReadLimits limits;
    private final boolean journal;

    private RecordingFile(Path path, ReadLimits limits, boolean recovering) throws IOException {
        this.limits = Objects.requireNonNull(limits, "limits");
        this.path = path;
        DatabindVersion.check();
        scan = new CommandScan(path, limits, recovering);
        try (RewindableInput source = RewindableInput.of(path, limits)) {
            journal = BinaryRecordingReader.isJournal(source);
        }
    }

    /**
     * Opens a whole file of any format.
     *
     * @throws RecordingFormatException if it is no recording, is damaged, or is over a default limit
     */
    public static RecordingFile read(Path path) throws IOException {
        return read(path, ReadLimits.defaults());
    }

    /** Opens a whole file within other limits. */
    public static RecordingFile read(Path path, ReadLimits limits) throws IOException {
        return new RecordingFile(path, limits, false);
    }

    /** Opens a file that may break off, as {@link RecordingCodec#recover(Path)} does. */
    public static RecordingFile recover(Path path) throws IOException {
        return recover(path, ReadLimits.defaults());
    }

    /** Opens a file that may break off, within other limits. */
    public static RecordingFile recover(Path path, ReadLimits limits) throws IOException {
        return new RecordingFile(path, limits, true);
    }

    /** What it is a recording of, and its ticks and players. */
    public RecordingCodec.Header header() {
        return new RecordingCodec.Header(Head.of(scan.outline()));
    }

    /** Whether a {@link Journal} wrote it, so that it breaks off if the game was killed. */
    public boolean isJournal() {
        return journal;
    }

    /** The markers, in order of tick. The list cannot be changed. */
    public List<Recording.Marker> markers() {
        return scan.outline().markers();
    }

    /** The exception that ended play, if any. Its commands cannot be run; {@link #failedCommands} spells them. */
    public Optional<Recording.Failure> failure() {
        return scan.outline().failure();
    }

    /** The first desync of the match that it is a recording of, if any. */
    public Optional<Recording.Desync> desync() {
        return scan.outline().desync();
    }

    /** The commands of the failure, or none. The list cannot be changed. */
    public List<Command> failedCommands() {
        List<Command> commands = new ArrayList<>();
        failure().ifPresent(failure -> {
            for (Recording.Cursor<?> cursor = failure.commands(); cursor.next(); ) {
                commands.add(Command.of(cursor.tick(), cursor.player(), (SpeltCommand) cursor.command()));
            }
        });
        return Collections.unmodifiableList(commands);
    }

    /** The ticks whose states it holds, in order: that of its starting state, and those of its seek points. The list cannot be changed. */
    public List<Long> stateTicks() {
        return new RecordedStates(scan.outline().contents()).ticks();
    }

    /**
     * The state before the commands of a tick. The values of a capture have their names. A recording has none for what a game
     * writes by hand, so each 32 bits of that are shown as an int, such as {@code word3}.
     *
     * @throws IllegalArgumentException unless the tick is one of {@link #stateTicks}
     * @throws RecordingFormatException if the state does not fit the file's schema; or if it is captured and the file has
     *     none. {@code Recorder.rewrite} gives such a recording one
     */
    public Snapshot state(long tick) throws RecordingFormatException {
        try {
            return new RecordedStates(scan.outline().contents()).at(tick);
        } catch (BadInput problem) {
            throw new RecordingFormatException(path.toString(), 0, 0, String.valueOf(problem.getMessage()), problem);
        }
    }

    /** Reads the commands that {@link Recording#cursor()} would give, in order. */
    public void forEachCommand(Consumer<? super Command> action) throws IOException {
        Objects.requireNonNull(action, "action");
        long start = scan.outline().startTick();
        scan.forEach((tick, player, command) -> {
            if (tick >= start) {
                action.accept(Command.of(tick, player, command));
            }
        });
    }

    /** Gives the answers of its {@code ExternalCalls} that differ from those of the tick before, in order of tick. */
    public void forEachAnswer(Consumer<? super Answer> action) {
        TickLog<Answers> log = scan.outline().contents().answers().normalized();
        log.visit(
                0,
                Long.MAX_VALUE,
                (index, tick, player, answers) -> action.accept(new Answer(
                        tick,
                        answers.call.command(),
                        answers.call.text(),
                        answers.asList().stream().map(String::valueOf).collect(Collectors.toList()))));
    }

    /** Writes all of it as JSON, which the game's codec reads as it would the file. The stream is flushed, and left open. */
    public void writeJson(OutputStream out) throws IOException {
        JsonRecordingWriter.write(scan, Budget.ofSave(limits.withMaxBytes(Long.MAX_VALUE)), out);
    }

    /** Does what {@link Determinism#compare} does, and compares commands by their names and the text of their JSON. */
    public Optional<Determinism.Difference> compare(RecordingFile other) throws IOException {
        return ScanComparison.compare(scan, other.scan);
    }

    /**
     * One command of a file.
     *
     * @param tick its tick
     * @param player who issued it
     * @param name what it was registered as; or {@code @macro} or {@code @undo}
     * @param json its fields, on one line
     */
    public record Command(long tick, int player, String name, String json) {
        private static Command of(long tick, int player, SpeltCommand command) {
            return new Command(tick, player, command.name(), command.json());
        }

        /** Returns one line, cut and escaped so that it is safe to log. */
        @Override
        public String toString() {
            return "tick " + tick + ", player " + player + ": " + new SpeltCommand(name, json);
        }
    }

    /**
     * What a call is answered, from a tick on.
     *
     * @param tick the first in which it is so
     * @param command the place in the tick of the command that makes the call, from 1; or 0 for the step
     * @param call such as {@code input.isKeyPressed(62)}
     * @param values as text, one for each time that the call is made; none if it no longer is
     */
    public record Answer(long tick, int command, String call, List<String> values) {
        /** Returns one line, cut and escaped so that it is safe to log. */
        @Override
        public String toString() {
            return "tick " + tick + ": " + new Answers(new Answers.Call(command, call), values.toArray());
        }
    }
}
