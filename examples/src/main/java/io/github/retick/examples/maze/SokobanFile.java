package io.github.retick.examples.maze;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Reads the levels of a Sokoban file. Whatever is not a row of a board, such as a title or a comment, is skipped. */
final class SokobanFile {
    private static final String SIGNS = "#@+$*. -_";
    private static final int MAX_BYTES = 8 << 20;
    private static final int MAX_SIDE = 100;

    private SokobanFile() {}

    /** Returns each level's rows. There is at least one, and all can be played. */
    static List<List<String>> read(Path file) throws IOException {
        List<String> lines =
                (text(file) + "\n\n").lines().map(String::stripTrailing).toList();
        List<List<String>> levels = new ArrayList<>();
        int first = 0;
        for (int at = 0; at < lines.size(); at++) {
            String line = lines.get(at);
            int stray = firstStray(line);
            if (stray < 0 && line.contains("#")) {
                continue;
            }
            if (stray >= 0 && line.strip().startsWith("#") && line.endsWith("#") && at > first) {
                String sign = line.charAt(stray) == '\t' ? "a tab" : "\"" + line.charAt(stray) + "\"";
                throw new IOException(file + ", line " + (at + 1) + ", column " + (stray + 1) + ": " + sign
                        + " is no part of a board; use # @ + $ * . and spaces");
            }
            List<String> rows = lines.subList(first, at);
            // A line of #### alone is a ruler.
            if (rows.size() > 1) {
                check(rows, file + ", line " + (first + 1) + ": the board ");
                levels.add(rows);
            }
            first = at + 1;
        }
        if (levels.isEmpty()) {
            throw new IOException(
                    file + " holds no Sokoban board: it needs rows of # @ + $ * . and spaces, one under another");
        }
        return levels;
    }

    private static String text(Path file) throws IOException {
        if (Files.isDirectory(file)) {
            throw new IOException(file + " is a folder, not a Sokoban file");
        }
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new IOException(file + " is too large for a Sokoban file: the limit is 8 MiB");
            }
            boolean wide = bytes.length > 0 && (bytes[0] == (byte) 0xff || bytes[0] == (byte) 0xfe);
            // Editors add byte order marks, and web pages make spaces unbreakable.
            return new String(bytes, wide ? UTF_16 : UTF_8)
                    .replace("\ufeff", "")
                    .replace('\u00a0', ' ');
        }
    }

    private static int firstStray(String line) {
        for (int column = 0; column < line.length(); column++) {
            if (SIGNS.indexOf(line.charAt(column)) < 0) {
                return column;
            }
        }
        return -1;
    }

    private static void check(List<String> rows, String place) throws IOException {
        if (rows.size() > MAX_SIDE || rows.stream().anyMatch(row -> row.length() > MAX_SIDE)) {
            throw new IOException(place + "is more than " + MAX_SIDE + " squares wide or high");
        }
        long players = String.join("", rows)
                .chars()
                .filter(sign -> sign == '@' || sign == '+')
                .count();
        if (players != 1) {
            throw new IOException(place + "has " + players + " players; it needs one @ or +");
        }
        Board board = new Board(rows);
        BitSet floor = board.floor();
        if (floor.stream().anyMatch(board::isEdge)) {
            throw new IOException(place + "has a gap in its outer wall; close it with #");
        }
        if (board.boxes.isEmpty() || board.boxes.cardinality() != board.goals.cardinality()) {
            throw new IOException(place + "needs a goal for each box, and at least one; boxes: "
                    + board.boxes.cardinality() + ", goals: " + board.goals.cardinality());
        }
        BitSet unmatched = (BitSet) board.boxes.clone();
        unmatched.xor(board.goals);
        if (!unmatched.stream().allMatch(floor::get)) {
            throw new IOException(place + "has a box or a goal that is walled off from the player");
        }
    }
}
