package io.github.retick.examples.inspect;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.retick.examples.Arguments;
import io.github.retick.examples.Main;
import io.github.retick.format.HistoryFile;
import io.github.retick.format.RecordingFile;
import io.github.retick.format.RecordingFormatException;
import io.github.retick.format.SnapshotCodec;
import io.github.retick.state.Snapshot;
import java.io.BufferedWriter;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The command line of the tool. */
public final class Inspect {
    private static final String HELP = """
            Usage: examples/run inspect SUBCOMMAND [--recover]

              info FILE           a recording's header, length, counts by player and command, markers and failure;
                                  an undo history's steps; or the size of a save
              state FILE [TICK]   the tree of the values in a save, or in a recording's start or seek point
              json FILE           a whole recording or save as JSON, which the game's codec reads
              csv FILE            a row for each command of a recording, and a column for each field
              answers FILE        a line for each change in what the outside answered to a recorded call
              diff A B            of two recordings, the first difference and the commands around it; of two saves,
                                  each value that differs. It exits with 1 if there is a difference
              plot FILE           an SVG timeline of a recording, with a lane for each player and command

              --recover           take the whole ticks of a recording that is cut or damaged, as is always done for a journal

            A file is JSON, binary or a journal, gzipped or not. The output is UTF-8. An error exits with 2.
            """;

    /** How a reader refuses a file that is for another. */
    private static final Pattern OTHER_KIND = Pattern.compile(": this is a file of kind \"retick-([a-z-]+)\"");

    /** A file that has been read as a {@link RecordingFile}, a {@link Snapshot} or a {@link HistoryFile}. */
    private record Opened(String name, String kind, Object contents) {
        <T> T as(Class<T> type, String need) throws IOException {
            if (!type.isInstance(contents)) {
                throw new IOException(name + " is " + kind + ", but " + need);
            }
            return type.cast(contents);
        }
    }

    private Inspect() {}

    public static int run(Arguments arguments, PrintStream out) throws IOException {
        if (arguments.flag("--help") || arguments.flag("-h")) {
            out.print(HELP);
            return 0;
        }
        boolean recover = arguments.flag("--recover");
        String subcommand = arguments.word().orElseThrow(() -> new Arguments.UsageException("a subcommand is missing"));
        int wanted = switch (subcommand) {
            case "info", "state", "json", "csv", "answers", "plot" -> 1;
            case "diff" -> 2;
            default -> throw new Arguments.UsageException("there is no subcommand \"" + Words.plain(subcommand) + "\"");
        };
        List<String> names = new ArrayList<>();
        while (names.size() < wanted) {
            names.add(arguments.word().orElseThrow(() -> new Arguments.UsageException("a file is missing")));
        }
        Optional<Long> tick = subcommand.equals("state") ? arguments.word().map(Inspect::tick) : Optional.empty();
        arguments.end();
        List<Opened> files = new ArrayList<>();
        try {
            for (String name : names) {
                files.add(open(name, recover, arguments));
            }
            return write(subcommand, files, tick, strict(out));
        } catch (UncheckedIOException failure) {
            arguments.warn(Main.describe(failure.getCause()));
        } catch (IOException failure) {
            arguments.warn(Main.describe(failure));
        }
        return 2;
    }

    private static long tick(String word) {
        try {
            return Long.parseLong(word);
        } catch (NumberFormatException unreadable) {
            throw new Arguments.UsageException("a tick cannot be \"" + Words.plain(word) + "\"");
        }
    }

    private static int write(String subcommand, List<Opened> files, Optional<Long> tick, OutputStream out)
            throws IOException {
        Writer text = new BufferedWriter(new OutputStreamWriter(out, UTF_8), 1 << 16);
        Opened file = files.get(0);
        boolean same = true;
        switch (subcommand) {
            case "info" -> info(file, text);
            case "state" -> StateTree.write(state(file, tick), text);
            case "json" -> json(file, out);
            case "csv" -> Csv.write(file.as(RecordingFile.class, "csv needs a recording"), text);
            case "answers" -> answers(file.as(RecordingFile.class, "answers needs a recording"), text);
            case "plot" -> Plot.write(file.as(RecordingFile.class, "plot needs a recording"), text);
            default -> same = diff(file, files.get(1), text);
        }
        text.flush();
        return same ? 0 : 1;
    }

    private static void info(Opened file, Writer out) throws IOException {
        if (file.contents instanceof HistoryFile history) {
            HistorySummary.write(history, out);
        } else if (file.contents instanceof Snapshot save) {
            out.write("a save of " + Words.count(save.values().size()) + " values in " + Words.count(save.size())
                    + " bytes; state shows them\n");
        } else {
            Summary.write((RecordingFile) file.contents, out);
        }
    }

    private static void answers(RecordingFile file, Writer out) throws IOException {
        List<RecordingFile.Answer> all = new ArrayList<>();
        file.forEachAnswer(all::add);
        for (RecordingFile.Answer answer : all) {
            out.write(answer + "\n");
        }
    }

    private static Snapshot state(Opened file, Optional<Long> tick) throws IOException {
        if (tick.isEmpty() && file.contents instanceof Snapshot save) {
            return save;
        }
        RecordingFile recording = file.as(
                RecordingFile.class,
                tick.isEmpty() ? "state needs a save or a recording" : "only a recording has ticks");
        try {
            return recording.state(
                    tick.or(() -> recording.stateTicks().stream().findFirst()).orElse(0L));
        } catch (IllegalArgumentException none) {
            throw new IOException(file.name + ": " + none.getMessage(), none);
        }
    }

    private static void json(Opened file, OutputStream out) throws IOException {
        if (file.contents instanceof Snapshot save) {
            try {
                SnapshotCodec.builder().build().writeJson(save, out);
            } catch (IllegalArgumentException tooLarge) {
                throw new IOException(file.name + ": " + tooLarge.getMessage(), tooLarge);
            }
        } else {
            file.as(RecordingFile.class, "json needs a recording or a save").writeJson(out);
        }
    }

    private static boolean diff(Opened a, Opened b, Writer out) throws IOException {
        String need = "diff needs two recordings or two saves";
        return a.contents instanceof Snapshot save
                ? Diff.write(save, b.as(Snapshot.class, need), out)
                : Diff.write(a.as(RecordingFile.class, need), b.as(RecordingFile.class, need), out);
    }

    private static Opened open(String name, boolean recover, Arguments arguments) throws IOException {
        Path path;
        try {
            path = Path.of(name);
        } catch (InvalidPathException invalid) {
            throw new IOException(Words.plain(invalid.getMessage()), invalid);
        }
        try {
            return new Opened(name, "a recording", RecordingFile.read(path));
        } catch (RecordingFormatException refusal) {
            Matcher kind = OTHER_KIND.matcher(String.valueOf(refusal.getMessage()));
            return switch (kind.find(refusal.source().length()) ? kind.group(1) : "") {
                case "history", "history-journal" -> new Opened(name, "an undo history", HistoryFile.read(path));
                case "snapshot" ->
                    new Opened(name, "a save", SnapshotCodec.builder().build().read(path));
                default -> new Opened(name, "a recording", recover(path, refusal, recover, arguments));
            };
        }
    }

    private static RecordingFile recover(Path path, IOException broken, boolean wanted, Arguments arguments)
            throws IOException {
        RecordingFile part = RecordingFile.recover(path);
        String cause = String.valueOf(broken.getMessage()).replaceFirst("\\. RecordingCodec\\.recover .*", "");
        if (!wanted && !part.isJournal()) {
            throw new IOException(
                    cause + ". --recover gives the ticks before "
                            + part.header().endTick(),
                    broken);
        }
        arguments.warn(cause + ". These are the ticks before " + part.header().endTick());
        return part;
    }

    /** A {@code PrintStream} hides a full disk and a closed pipe. */
    private static OutputStream strict(PrintStream stream) {
        return new FilterOutputStream(stream) {
            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                stream.write(bytes, offset, length);
                if (stream.checkError()) {
                    throw new IOException("the output could not be written");
                }
            }
        };
    }
}
