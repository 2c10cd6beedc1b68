package io.github.retick.format;

import com.fasterxml.jackson.core.type.TypeReference;
import io.github.retick.command.ICommand;
import io.github.retick.format.internal.AtomicFile;
import io.github.retick.format.internal.DatabindVersion;
import io.github.retick.format.internal.RewindableInput;
import io.github.retick.format.internal.history.HistoryHead;
import io.github.retick.format.internal.history.HistoryJournal;
import io.github.retick.format.internal.history.JsonHistory;
import io.github.retick.format.internal.mapping.CommandWire;
import io.github.retick.format.internal.mapping.Mapping;
import io.github.retick.format.internal.mapping.Registration;
import io.github.retick.format.internal.recording.BinaryRecordingWriter;
import io.github.retick.format.internal.recording.CommandTap;
import io.github.retick.format.internal.recording.Head;
import io.github.retick.format.internal.recording.JsonRecordingWriter;
import io.github.retick.format.internal.recording.RecordingReader;
import io.github.retick.format.internal.recording.Rules;
import io.github.retick.replay.Recorder;
import io.github.retick.replay.Recording;
import io.github.retick.replay.RecordingInfo;
import io.github.retick.replay.internal.FrozenRecording;
import io.github.retick.state.StateCodec;
import io.github.retick.undo.Invoker;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Saves and loads recordings. A file knows each command by the name that it was registered under, never by its class.
 *
 * <p>Jackson Databind maps a command by its fields, which may hold primitives, strings, enums, records, arrays, lists,
 * sets, maps, other commands and registered subtypes. Macros and the inverses of undoable commands need no
 * registration.
 *
 * <p>Saving to a path is atomic: if it fails, the old file is intact. Streams are left open. Writing throws
 * {@link IllegalArgumentException} for a command that would not come back as it is; reading throws {@link RecordingFormatException}
 * for bad input.
 *
 * <p>Immutable, and may be shared by any threads. The first one takes some tenths of a second to build, so build it
 * while the game loads, and keep it.
 *
 * @param <T> what the commands act on
 */
public final class RecordingCodec<T> {
    private final Mapping mapping;
    private final Rules rules;

    private RecordingCodec(Builder<T> builder, Mapping mapping) {
        this.mapping = mapping;
        rules = new Rules(builder.game, builder.rulesVersion, new HashSet<>(builder.accepted), mapping.upgradedRules());
    }

    /**
     * Starts a codec that knows no commands yet.
     *
     * @throws IllegalStateException if the Databind on the path is older than 2.18
     */
    public static <T> Builder<T> builder() {
        DatabindVersion.check();
        return new Builder<>();
    }

    /** Saves one JSON document, in UTF-8, with one command to a line. */
    public void writeJson(Recording<T> recording, Path path) throws IOException {
        AtomicFile.save(path, out -> writeJson(recording, out));
    }

    /** Writes JSON to a stream, and flushes it. */
    public void writeJson(Recording<T> recording, OutputStream out) throws IOException {
        JsonRecordingWriter.write(writable(recording), mapping, out);
    }

    /** Saves the binary format, which holds the same as JSON in a small fraction of the size and time. */
    public void writeBinary(Recording<T> recording, Path path) throws IOException {
        AtomicFile.save(path, out -> writeBinary(recording, out));
    }

    /** Writes the binary format to a stream, and flushes it. */
    public void writeBinary(Recording<T> recording, OutputStream out) throws IOException {
        BinaryRecordingWriter.write(writable(recording), mapping, out);
    }

    /**
     * Starts to append what {@code recorder} has recorded, and will record, to a new binary file.
     *
     * @throws java.nio.file.FileAlreadyExistsException if the file exists, as it may be the journal of a crash
     * @throws IllegalStateException if the recorder has stopped
     */
    public Journal journal(Recorder<T> recorder, Path path) throws IOException {
        rules.checkWritable(recorder.info());
        return Journal.start(recorder, mapping, path);
    }

    /** Starts a journal on a stream, which is flushed after each write. */
    public Journal journal(Recorder<T> recorder, OutputStream out) throws IOException {
        rules.checkWritable(recorder.info());
        return Journal.start(recorder, mapping, out);
    }

    /** Loads a whole file. Its content tells the format, the encoding, and whether it is gzipped. */
    public Recording<T> read(Path path) throws IOException {
        return load(RewindableInput.of(path, mapping.limits()), false);
    }

    /** Loads a stream, to its end. */
    public Recording<T> read(InputStream in) throws IOException {
        return load(RewindableInput.of(in, mapping.limits()), false);
    }

    /**
     * Loads a file that may break off, such as the journal of a crash or a cut download. If it does, the result has the
     * whole ticks before the cut or the first damaged chunk, and is marked incomplete. Anything else is as for
     * {@link #read(Path)}.
     *
     * @throws RecordingFormatException also if the header or the starting state is lost
     */
    public Recording<T> recover(Path path) throws IOException {
        return load(RewindableInput.of(path, mapping.limits()), true);
    }

    /** Loads a stream that may break off. */
    public Recording<T> recover(InputStream in) throws IOException {
        return load(RewindableInput.of(in, mapping.limits()), true);
    }

    /**
     * Reads what a replay browser shows, from the start of a file, whatever its game, rules and commands. The rest is
     * not checked. A journal does not state its length, so it is skimmed to its end.
     */
    public Header readHeader(Path path) throws IOException {
        return new Header(RecordingReader.head(RewindableInput.of(path, mapping.limits())));
    }

    /** Reads the header of a stream, which is left at some point beyond it. */
    public Header readHeader(InputStream in) throws IOException {
        return new Header(RecordingReader.head(RewindableInput.of(in, mapping.limits())));
    }

    /**
     * Saves an invoker's history as JSON, with its labels, redo steps and saved mark. Neither the target nor the history changes. The
     * inverses must be registered too.
     *
     * @throws IllegalArgumentException if a command cannot be saved, or a step is undone by state
     * @throws IllegalStateException if a group or gesture is open
     */
    public void writeHistory(Invoker<T> invoker, Path path) throws IOException {
        writeHistory(invoker, path, "");
    }

    /** The same, tied to a document by any text that changes with it, such as a hash of its file. */
    public void writeHistory(Invoker<T> invoker, Path path, String document) throws IOException {
        AtomicFile.save(path, out -> writeHistory(invoker, out, document));
    }

    /** Writes a history to a stream, and flushes it. The document may be empty. */
    public void writeHistory(Invoker<T> invoker, OutputStream out, String document) throws IOException {
        JsonHistory.write(invoker, HistoryHead.of(rules, document), mapping, out);
    }

    /**
     * Loads a history into an invoker whose target is as it was when that was saved. It runs nothing, and a bad file changes nothing.
     *
     * @throws IllegalStateException unless the invoker's history is empty
     */
    public void readHistory(Path path, Invoker<T> invoker) throws IOException {
        readHistory(path, invoker, "");
    }

    /** The same, and refuses a history that was tied to another document. */
    public void readHistory(Path path, Invoker<T> invoker, String document) throws IOException {
        JsonHistory.read(
                RewindableInput.of(path, mapping.limits()),
                invoker,
                Objects.requireNonNull(document, "document"),
                rules,
                mapping);
    }

    /** Loads a history from a stream, to its end. */
    public void readHistory(InputStream in, Invoker<T> invoker, String document) throws IOException {
        JsonHistory.read(
                RewindableInput.of(in, mapping.limits()),
                invoker,
                Objects.requireNonNull(document, "document"),
                rules,
                mapping);
    }

    /**
     * Keeps an invoker's edits in a file from now on, so that a crash loses no finished step. If the file exists, its edits are
     * first run on the target, and its history is loaded; the target must then be as it was when that journal began.
     *
     * @param document as for {@link #writeHistory(Invoker, Path, String)}; a journal of another is refused
     * @throws java.nio.file.FileAlreadyExistsException if the file exists, and the invoker's history is not empty
     * @throws java.nio.file.FileSystemException if another journal has the file open
     * @throws IllegalStateException if a group or gesture is open, or the invoker undoes by state
     */
    public Journal journalHistory(Invoker<T> invoker, Path path, String document) throws IOException {
        return Journal.start(invoker, new HistoryJournal(invoker, path, document, rules, mapping), path);
    }

    /**
     * Writes a command, reads it back within the limits, and compares the two, with the order of their collections. Give
     * {@code codec::check} to a recorder, and a command that would not come back as it is fails when it is issued.
     *
     * @throws IllegalArgumentException if it would not, naming the field and what to do
     */
    public void check(ICommand<? super T> command) {
        mapping.check(command);
    }

    /**
     * Returns a codec for a value inside a state, of any type that a command's field could have. A collection with an order
     * keeps it, and a hashed one gives the same bytes in every process. Its {@code write} throws
     * {@link IllegalArgumentException} for a value that would not come back as it is. It costs microseconds and
     * allocates, so write large or hot state by hand.
     *
     * @throws IllegalArgumentException if the type cannot be mapped
     */
    public <V> StateCodec<V> stateCodec(Class<V> type) {
        return mapping.stateCodec(Objects.requireNonNull(type, "type"));
    }

    /** Returns such a codec for a generic type: {@code new TypeReference<Map<String, Item>>() {}}. */
    public <V> StateCodec<V> stateCodec(TypeReference<V> type) {
        return mapping.stateCodec(type.getType());
    }

    /**
     * The commands as bytes for a peer.
     *
     * @hidden For {@code net}. Its type is not exported, and it is not API.
     */
    public CommandWire<T> newWire() {
        return new CommandWire<>(mapping);
    }

    private FrozenRecording<T> writable(Recording<T> recording) {
        FrozenRecording<T> frozen = FrozenRecording.of(recording);
        rules.checkWritable(frozen.info());
        return frozen;
    }

    private Recording<T> load(RewindableInput source, boolean recovering) throws IOException {
        try (source) {
            return RecordingReader.read(source, mapping::reader, rules, recovering, CommandTap.NONE);
        }
    }

    /**
     * What a file says of its recording; see the methods of {@link Recording}. Immutable, and may be shared by any
     * threads.
     */
    public static final class Header {
        private final Head head;

        Header(Head head) {
            this.head = head;
        }

        /** What it is a recording of, with the rules version that the file has. */
        public RecordingInfo info() {
            return head.info();
        }

        /** The first tick. */
        public long startTick() {
            return head.start();
        }

        /** The tick at which it stops. */
        public long endTick() {
            return head.end();
        }

        /** The number of ticks. */
        public long length() {
            return head.end() - head.start();
        }

        /** The ticks between its state and its start, which {@code Replayer.open} runs unseen. Only a clip has any. */
        public long leadIn() {
            return head.start() - head.origin();
        }

        /** The number of players. */
        public int playerCount() {
            return head.players();
        }

        /** False if play ended in an exception or a crash. */
        public boolean isComplete() {
            return head.complete();
        }

        @Override
        public String toString() {
            return "Header[" + info() + ", ticks " + startTick() + " to " + endTick()
                    + (isComplete() ? "]" : ", incomplete]");
        }
    }

    /**
     * Collects a game's commands and options, in any order. A bad argument throws {@link IllegalArgumentException} at
     * once, and changes nothing. For one thread.
     *
     * @param <T> what the commands act on
     */
    public static final class Builder<T> {
        private final Registration registration = new Registration();
        private final Set<String> accepted = new HashSet<>();
        private @Nullable String game;
        private String rulesVersion = "";
        private ReadLimits limits = ReadLimits.defaults();

        private Builder() {}

        /**
         * Registers a record, an enum, or a class with a constructor that takes nothing or whose parameters are named as its
         * fields.
         *
         * @param name what files call it; not blank, {@code tick} or {@code player}, and not starting with {@code @}
         */
        public Builder<T> command(String name, Class<? extends ICommand<? super T>> type) {
            registration.addType(name, type);
            return this;
        }

        /** Registers a type that a field declared as one of its interfaces or superclasses may hold. */
        public Builder<T> subtype(String name, Class<?> type) {
            registration.addType(name, type);
            return this;
        }

        /** Adds a Jackson module, which maps types that Databind cannot by itself, such as an engine's. */
        public Builder<T> module(com.fasterxml.jackson.databind.Module module) {
            registration.addModule(module);
            return this;
        }

        /** Refuses recordings of another game, and of other rules unless those are accepted or upgraded. */
        public Builder<T> game(String name, String rulesVersion) {
            RecordingInfo checked = RecordingInfo.of(name, rulesVersion, 1, 0);
            this.game = checked.game();
            this.rulesVersion = checked.rulesVersion();
            return this;
        }

        /** Also reads recordings of these rules, as they are. Their info keeps its version. */
        public Builder<T> acceptRules(String rulesVersion) {
            accepted.add(Objects.requireNonNull(rulesVersion, "rulesVersion"));
            return this;
        }

        /** Reads what old files call {@code oldName} as the command or subtype that is registered as {@code name}. */
        public Builder<T> renamed(String oldName, String name) {
            registration.addFormerName(oldName, name);
            return this;
        }

        /** Gives a field of the command or subtype {@code name} this value, wherever a file lacks it. */
        public Builder<T> defaultValue(String name, String field, @Nullable Object value) {
            registration.addDefault(name, field, value);
            return this;
        }

        /**
         * Reads recordings of older rules, and transforms one of their commands, also inside macros. The other commands
         * are read as they are, and so are the state and the checksums. The result has today's rules version.
         *
         * @param name what those files call the command
         * @param oldType a type with the fields that it had then, which need not be a command
         * @param transform makes today's command, which may be a macro of several or of none
         */
        public <O> Builder<T> upgrade(
                String rulesVersion,
                String name,
                Class<O> oldType,
                Function<? super O, ? extends ICommand<? super T>> transform) {
            registration.addUpgrade(rulesVersion, name, oldType, transform);
            return this;
        }

        /** Replaces {@link ReadLimits#defaults}. */
        public Builder<T> limits(ReadLimits limits) {
            this.limits = Objects.requireNonNull(limits, "limits");
            return this;
        }

        /**
         * Makes the codec.
         *
         * @throws IllegalArgumentException if a type cannot be mapped, such as one whose package is not open to
         *     Databind on the module path, or an option names something that is not registered
         */
        public RecordingCodec<T> build() {
            return new RecordingCodec<>(this, new Mapping(registration, limits));
        }
    }
}
