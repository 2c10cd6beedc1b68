package io.github.retick.format.internal.recording;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.SerializedString;
import io.github.retick.command.ICommand;
import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.Budget;
import io.github.retick.format.internal.JsonInput;
import io.github.retick.format.internal.JsonValues;
import io.github.retick.format.internal.cells.CommandDecoder;
import io.github.retick.internal.Text;
import io.github.retick.replay.internal.MutableRecording;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the array of commands of one JSON recording. */
final class JsonCommandReader {
    private static final SerializedString TICK = new SerializedString("tick");
    private static final SerializedString PLAYER = new SerializedString("player");

    private static final int FEW = 64;

    private final Head head;
    private final MutableRecording<Object> contents;
    private final CommandDecoder decoder;

    private final CommandTap tap;
    private final Map<String, SerializedString> names = new HashMap<>();

    /** That of the last command, which is likely to come again. Until then, one that no command can have. */
    private SerializedString lastName = PLAYER;

    private long reached;
    private long lastTick;

    @SuppressWarnings("unchecked") // The registration vouches for the commands' target.
    JsonCommandReader(Head head, MutableRecording<?> contents, CommandDecoder decoder, CommandTap tap) {
        this.tap = tap;
        this.head = head;
        this.contents = (MutableRecording<Object>) contents;
        this.decoder = decoder;
        reached = head.origin();
    }

    /** The ticks before this one have been read whole. */
    long reached() {
        return reached;
    }

    void readAll(JsonInput in) throws IOException {
        for (in.beginArray(); in.nextElement(); ) {
            parseEntry(in);
        }
        reached = head.end();
    }

    private void parseEntry(JsonInput in) throws IOException {
        JsonParser parser = in.parser();
        JsonValues.require(parser, JsonToken.START_OBJECT, "a command, which is an object");
        long tick = -1;
        int player = -1;
        String name = null;
        Object command = null;
        Runnable strictAgain = JsonValues.allowRepeatedKeys(parser);
        for (String key;
                (key = JsonValues.nextField(parser, tick < 0 ? TICK : player < 0 ? PLAYER : lastName)) != null; ) {
            // Only now is it certain that the tick has not been cut short.
            reached = Math.max(reached, tick);
            boolean isTick = key.equals("tick");
            boolean isPlayer = !isTick && key.equals("player");
            if (isTick ? tick >= 0 : isPlayer ? player >= 0 : name != null && key.equals(name)) {
                throw BadInput.repeatedField(key);
            }
            if (!isTick && !isPlayer) {
                // The parser hands its strictness down as it enters the command.
                strictAgain.run();
            }
            parser.nextToken();
            if (isTick) {
                tick = head.readTick(parser, head.origin());
            } else if (isPlayer) {
                player = (int) JsonValues.whole(parser, 0, head.players() - 1);
            } else if (name == null) {
                name = key;
                command = parseCommand(in, name);
            } else {
                throw new BadInput("an entry has \"tick\", \"player\" and one command, but this has both "
                        + Text.quote(name) + " and " + Text.quote(key));
            }
        }
        if (tick < 0 || player < 0) {
            throw BadInput.missingField(tick < 0 ? "tick" : "player");
        }
        if (command == null) {
            throw name == null
                    ? new BadInput("the entry at tick " + tick + " has no command")
                    : decoder.unknown(name, " at tick " + tick);
        }
        add(tick, player, command, in.budget());
    }

    /** Skips a command that is unknown, so that the error can name its tick wherever that stands. */
    private @Nullable Object parseCommand(JsonInput in, String name) throws IOException {
        if (!name.equals(lastName.getValue())) {
            if (!decoder.knows(name)) {
                in.skip();
                return null;
            }
            // A decoder may know any name, so only a few short ones are kept.
            if (names.size() < FEW && name.length() < FEW) {
                names.computeIfAbsent(name, SerializedString::new);
            }
            lastName = names.getOrDefault(name, PLAYER);
        }
        return decoder.decode(name, in.parser());
    }

    @SuppressWarnings("unchecked") // As above.
    private void add(long tick, int player, Object command, Budget budget) throws IOException {
        MutableRecording.checkTick(tick, lastTick, "a command");
        lastTick = tick;
        budget.checkCommands(contents.commands().end() + 1);
        budget.take(Head.BYTES_A_COMMAND);
        contents.addCommand(tick, player, (ICommand<Object>) command);
        reached = tick;
        tap.drain(contents.commands(), budget);
    }
}
