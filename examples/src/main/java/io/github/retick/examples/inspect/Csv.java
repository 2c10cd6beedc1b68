package io.github.retick.examples.inspect;

import io.github.retick.format.RecordingFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * {@code inspect csv}, after RFC 4180. A field of a field is the column {@code at.x}, an array is its JSON, and a command
 * that is no object, such as an enum, is the column {@code value}.
 */
final class Csv {
    private static final List<String> FIXED = List.of("tick", "player", "command");

    /** The keys of a map are fields too, and may be any number. Those that get no column go together into one more. */
    private static final int MAX_COLUMNS = 250;

    /** What a spreadsheet would take for a formula. */
    private static final Pattern FORMULA =
            Pattern.compile("[\\t\\r\\n]|[\\s\\p{Z}]*[-+=@\\uff0b\\uff0d\\uff1d\\uff20]");

    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\p{Cs}&&[^\\t\\r\\n]]");

    private final Map<String, Integer> columns = new LinkedHashMap<>();
    private boolean overflows;

    private Csv() {}

    static void write(RecordingFile file, Writer out) throws IOException {
        Csv csv = new Csv();
        file.forEachCommand(command -> Fields.split(command, false, (path, value, isText) -> csv.addColumn(path)));
        out.write(csv.header());
        file.forEachCommand(command -> {
            try {
                out.write(csv.row(command));
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        });
    }

    private void addColumn(String path) {
        if (columns.size() < MAX_COLUMNS) {
            columns.putIfAbsent(path, columns.size());
        }
        overflows |= !columns.containsKey(path);
    }

    private String header() {
        Set<String> taken = new HashSet<>(FIXED);
        StringBuilder line = new StringBuilder(String.join(",", FIXED));
        for (String path : Stream.concat(columns.keySet().stream(), overflows ? Stream.of("others") : Stream.empty())
                .toList()) {
            String name = path;
            while (!taken.add(name)) {
                name += "_";
            }
            line.append(',').append(text(name));
        }
        return line + "\r\n";
    }

    private String row(RecordingFile.Command command) {
        String[] cells = new String[columns.size()];
        StringJoiner others = new StringJoiner("; ");
        Fields.split(command, false, (path, value, isText) -> {
            Integer column = columns.get(path);
            if (column == null) {
                others.add(path + ": " + value);
            } else {
                cells[column] = isText ? text(value) : value;
            }
        });
        StringBuilder line = new StringBuilder()
                .append(command.tick())
                .append(',')
                .append(command.player())
                .append(',')
                .append(text(command.name()));
        for (String cell : cells) {
            line.append(',').append(cell == null ? "" : cell);
        }
        return line.append(overflows ? "," + text(others.toString()) : "")
                .append("\r\n")
                .toString();
    }

    /** An apostrophe keeps a formula from running. */
    private static String text(String value) {
        if (!value.isEmpty()
                && value.chars().allMatch(unit -> unit == '.' || unit == '_' || Character.isLetter(unit))) {
            return value;
        }
        return (FORMULA.matcher(value).lookingAt() ? "\"'" : "\"")
                + CONTROL.matcher(value.replace("\"", "\"\""))
                        .replaceAll(match -> Matcher.quoteReplacement(Words.plain(match.group())))
                + '"';
    }
}
