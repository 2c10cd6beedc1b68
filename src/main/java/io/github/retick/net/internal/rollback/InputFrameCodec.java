package io.github.retick.net.internal.rollback;

import io.github.retick.command.ICommand;
import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.ByteReader;
import io.github.retick.format.internal.ByteSink;
import io.github.retick.format.internal.mapping.CommandWire;
import io.github.retick.net.internal.link.Limits;
import io.github.retick.net.internal.link.Packets;
import io.github.retick.net.internal.rollback.InputFrame.Admission;
import io.github.retick.net.internal.rollback.InputFrame.Event;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Makes frames. Local commands go through their bytes too, so that every peer runs the very same values. */
public final class InputFrameCodec<T> {
    public final InputFrame<T> empty = new InputFrame<>(new byte[0], Collections.emptyList(), Event.NONE, null);

    /** The frame of the first tick without a player. */
    public final InputFrame<T> farewell;

    /** That of their first tick back, if they issue nothing. */
    public final InputFrame<T> welcome;

    private final CommandWire<T> wire;
    private final ByteSink sink = new ByteSink();

    public InputFrameCodec(
            CommandWire<T> wire, @Nullable ICommand<? super T> leave, @Nullable ICommand<? super T> rejoin) {
        this.wire = wire;
        farewell = marker(leave, Event.LEFT);
        welcome = marker(rejoin, Event.RETURNED);
    }

    public int fingerprint() {
        return wire.fingerprint();
    }

    public @Nullable Integer digest(InputFrame<T> marker) {
        return marker.commands.isEmpty() ? null : wire.digest(marker.commands.get(0));
    }

    /** Returns the frame of one command, or throws {@link IllegalArgumentException}. */
    public InputFrame<T> of(ICommand<? super T> command) {
        wire.write(command, sink.clear());
        try {
            if (sink.size() > Limits.MAX_COMMAND) {
                throw new BadInput("it takes " + sink.size() + " bytes, and the limit is " + Limits.MAX_COMMAND);
            }
            return decode(sink.toByteArray());
        } catch (IOException failure) {
            throw new IllegalArgumentException(
                    "this " + command.getClass().getName() + " cannot be sent: " + failure.getMessage(), failure);
        }
    }

    /** Returns one frame with the commands of all. */
    public InputFrame<T> join(@Nullable Admission admission, List<InputFrame<T>> parts) {
        if (admission == null && parts.size() <= 1) {
            return parts.isEmpty() ? empty : parts.get(0);
        }
        sink.clear();
        if (admission != null) {
            sink.unsigned(wire.unusedNumber())
                    .unsigned(admission.player())
                    .fixed(admission.session())
                    .unsigned(admission.delay());
        }
        List<ICommand<? super T>> commands = new ArrayList<>();
        for (InputFrame<T> part : parts) {
            part.writeTo(sink);
            commands.addAll(part.commands);
        }
        return new InputFrame<>(sink.toByteArray(), commands, Event.NONE, admission);
    }

    public InputFrame<T> decode(byte[] bytes) throws IOException {
        if (bytes.length == 0) {
            return empty;
        }
        ByteReader in = Packets.source(bytes, bytes.length);
        Admission admission = null;
        if (in.unsigned() == wire.unusedNumber()) {
            admission = new Admission((int) in.unsigned(0, Limits.MAX_PLAYERS - 1, "a player"), in.fixed(), (int)
                    in.unsigned(0, Limits.MAX_LEAD, "the delay of a return"));
        } else {
            in = Packets.source(bytes, bytes.length);
        }
        List<ICommand<? super T>> commands = new ArrayList<>();
        while (in.hasMore()) {
            commands.add(wire.read(in));
        }
        return new InputFrame<>(bytes, commands, Event.NONE, admission);
    }

    /** A player's first frame back, as it is run. Its bytes are still only those that the player sent. */
    InputFrame<T> welcomed(InputFrame<T> frame) {
        List<ICommand<? super T>> commands = new ArrayList<>(welcome.commands);
        commands.addAll(frame.commands);
        return new InputFrame<>(frame.bytes, commands, Event.RETURNED, frame.admission);
    }

    /** For a follower, who knows nothing of who is in the match. */
    public ByteSink writeFinal(InputFrame<T> frame, ByteSink out) {
        return frame.writeTo(out.signed(frame.event == Event.LEFT ? -1 : frame.event == Event.RETURNED ? 1 : 0));
    }

    public InputFrame<T> readFinal(ByteReader in) throws IOException {
        long event = in.signed();
        InputFrame<T> frame = decode(in.rest());
        return event < 0 ? farewell : event > 0 ? welcomed(frame) : frame;
    }

    public InputFrame<T> filter(InputFrame<T> frame, Predicate<? super ICommand<? super T>> keep) {
        List<ICommand<? super T>> kept = new ArrayList<>(frame.commands);
        if (!kept.removeIf(command -> !keep.test(command)) && frame.admission == null) {
            return frame;
        }
        sink.clear();
        kept.forEach(command -> wire.write(command, sink));
        return new InputFrame<>(sink.toByteArray(), kept, Event.NONE, null);
    }

    private InputFrame<T> marker(@Nullable ICommand<? super T> command, Event event) {
        return new InputFrame<>(empty.bytes, command == null ? empty.commands : of(command).commands, event, null);
    }
}
