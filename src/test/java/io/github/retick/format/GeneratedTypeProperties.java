package io.github.retick.format;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.Log;
import io.github.retick.command.ICommand;
import io.github.retick.format.internal.Budget;
import io.github.retick.format.internal.ByteReader;
import io.github.retick.format.internal.ByteSink;
import io.github.retick.replay.Recorder;
import io.github.retick.replay.Recording;
import io.github.retick.sim.Simulation;
import io.github.retick.state.StateCodec;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.Field;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;

/** Compiles made-up commands. Each is refused with its cause, or comes back the same by every way. */
class GeneratedTypeProperties {
    private static final String FOREIGN_WORDS = "(?s).*(com\\.fasterxml|Feature|Unrecognized|`).*";

    @Provide
    Arbitrary<List<GeneratedTypes.Typed>> commands() {
        return Combinators.combine(
                        GeneratedTypes.fields(), Arbitraries.integers().between(0, 2))
                .as((fields, style) -> GeneratedTypes.holder(fields, style, "implements Data"))
                .list()
                .ofSize(25);
    }

    @Property(seed = "4", tries = 24, shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
    void aCommandComesBackTheSameOrIsRefused(@ForAll("commands") List<GeneratedTypes.Typed> commands) throws Exception {
        StringBuilder source = new StringBuilder(GeneratedTypes.COMMON);
        commands.stream()
                .flatMap(command -> command.declarations().lines())
                .distinct()
                .forEach(source::append);
        source.append("class Values {");
        for (int i = 0; i < commands.size(); i++) {
            source.append("static Object v" + i + " = " + commands.get(i).value() + ";\n");
        }
        ClassLoader game = Compiled.load(source + "}");
        for (int i = 0; i < commands.size(); i++) {
            Field value = game.loadClass("Values").getDeclaredField("v" + i);
            value.setAccessible(true);
            @SuppressWarnings("unchecked")
            ICommand<Object> command = (ICommand<Object>) value.get(null);
            tryEveryWay(command, commands.get(i), game);
        }
    }

    @SuppressWarnings("unchecked")
    private static void tryEveryWay(ICommand<Object> command, GeneratedTypes.Typed source, ClassLoader game)
            throws Exception {
        RecordingCodec.Builder<Object> builder = RecordingCodec.builder()
                .command("it", (Class<? extends ICommand<Object>>) command.getClass())
                .subtype("disc", game.loadClass("Disc"))
                .subtype("nowhere", game.loadClass("Nowhere"));
        RecordingCodec<Object> codec = builder.build();
        Map<String, Callable<Object>> ways = new LinkedHashMap<>();
        ways.put("check", () -> {
            codec.check(command);
            return command;
        });
        for (Format format : Format.values()) {
            ways.put(format.name(), () -> last(format.roundTrip(codec, Samples.of(command, command))));
        }
        ways.put("journal", () -> last(journalled(codec, command)));
        ways.put("wire", () -> sent(codec, command));
        Set<Boolean> refusals = new HashSet<>();
        for (Map.Entry<String, Callable<Object>> way : ways.entrySet()) {
            refusals.add(isRefused(way.getValue(), command, false, source, way.getKey()));
        }
        assertEquals(1, refusals.size(), () -> "the ways disagree on " + source);
        if (refusals.contains(false)) {
            RecordingCodec<Object> databind =
                    builder.module(DirectFormTest.ALL_BY_DATABIND).build();
            assertEquals(Samples.json(databind, Samples.of(command)), Samples.json(codec, Samples.of(command)));
            assertEquals(databind.newWire().fingerprint(), codec.newWire().fingerprint(), source::toString);
        }
        StateCodec<Object> state = codec.stateCodec((Class<Object>) (Class<?>) command.getClass());
        isRefused(() -> States.reloaded(state, command), command, true, source, "state");
    }

    private static boolean isRefused(
            Callable<Object> way, Object command, boolean state, GeneratedTypes.Typed source, String name)
            throws Exception {
        try {
            assertEquals(Dump.of(command, state), Dump.of(way.call(), state), () -> name + " changed " + source);
            return false;
        } catch (IllegalArgumentException refusal) {
            String message = refusal.getMessage();
            assertFalse(source.safe(), () -> name + " refused " + source + ": " + message);
            assertTrue(
                    message.matches(".*in the field \"f[12].*\\. [A-Z].*") && !message.matches(FOREIGN_WORDS), message);
            return true;
        }
    }

    private static Object last(Recording<Object> recording) {
        List<Object> commands = Samples.commands(recording);
        return commands.get(commands.size() - 1);
    }

    private static Recording<Object> journalled(RecordingCodec<Object> codec, ICommand<Object> command)
            throws IOException {
        Recorder<Object> recorder = Recorder.start(Simulation.of(new Object()), Samples.INFO);
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        Journal journal = codec.journal(recorder, file);
        recorder.execute(command);
        Log.warnings(Journal.class, recorder::stop);
        if (journal.failure() != null) {
            throw (IllegalArgumentException) journal.failure().getCause();
        }
        return Samples.read(codec, file.toByteArray());
    }

    private static Object sent(RecordingCodec<Object> codec, ICommand<Object> command) throws IOException {
        ByteSink bytes = new ByteSink();
        codec.newWire().write(command, bytes);
        return codec.newWire().read(new ByteReader(bytes.array(), bytes.size(), new Budget(ReadLimits.defaults())));
    }
}
