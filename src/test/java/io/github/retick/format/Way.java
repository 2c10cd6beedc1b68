package io.github.retick.format;

import io.github.retick.command.ICommand;
import io.github.retick.format.internal.Budget;
import io.github.retick.format.internal.ByteReader;
import io.github.retick.format.internal.ByteSink;
import io.github.retick.format.internal.mapping.CommandWire;
import io.github.retick.replay.Recorder;
import io.github.retick.sim.Simulation;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The ways by which commands leave a process and come back. */
enum Way {
    JSON,
    BINARY,
    JOURNAL,
    WIRE;

    /** Returns the last command as it comes back. Those before it go through the same writer. */
    @SafeVarargs
    final Object carry(RecordingCodec<Object> codec, ICommand<Object>... commands) throws IOException {
        List<Object> back = new ArrayList<>();
        if (this == WIRE) {
            CommandWire<Object> wire = codec.newWire();
            for (ICommand<Object> command : commands) {
                ByteSink sink = new ByteSink();
                wire.write(command, sink);
                back.add(wire.read(new ByteReader(sink.toByteArray(), sink.size(), new Budget(ReadLimits.defaults()))));
            }
        } else if (this == JOURNAL) {
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            Recorder<Object> recorder = Recorder.start(Simulation.of(new Object()), Samples.INFO);
            recorder.setCommandCheck(codec::check);
            codec.journal(recorder, out);
            for (ICommand<Object> command : commands) {
                recorder.execute(command);
                recorder.step();
            }
            recorder.stop();
            back = Samples.commands(Samples.read(codec, out.toByteArray()));
        } else {
            back = Samples.commands(Format.valueOf(name()).roundTrip(codec, Samples.of(commands)));
        }
        return back.get(commands.length - 1);
    }
}
