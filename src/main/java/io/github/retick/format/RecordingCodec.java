package io.github.retick.format;

import com.fasterxml.jackson.core.type.TypeReference;
import io.github.retick.command.ICommand;
import io.github.retick.format.internal.DatabindVersion;
import io.github.retick.format.internal.RewindableInput;
import io.github.retick.format.internal.history.HistoryFiles;
import io.github.retick.format.internal.mapping.CommandWire;
import io.github.retick.format.internal.mapping.Mapping;
import io.github.retick.format.internal.mapping.Registration;
import io.github.retick.format.internal.recording.Head;
import io.github.retick.format.internal.recording.RecordingFiles;
import io.github.retick.format.internal.recording.RecordingReader;
import io.github.retick.format.internal.recording.Rules;
import io.github.retick.replay.Recorder;
import io.github.retick.replay.Recording;
import io.github.retick.replay.RecordingInfo;
import io.github.retick.replay.internal.LiveRecording;
import io.github.retick.state.StateCodec;
import io.github.retick.undo.Invoker;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Saves and loads recordings. A file knows each command by the name that it was registered under, never by its class.
 *
 * <p>A command is mapped by its fields, as Jackson Databind does, which may hold primitives, strings, enums, records, arrays, lists,
 * sets, maps, other commands and registered subtypes. Macros and the inverses of undoable commands need no
 * registration.
 *
 * <p>Saving to a path is atomic: if it fails, the old file is intact. It waits for the disk, also on a thread that has been interrupted. It follows a
 * symbolic link, and refuses a read-only file. The file of a live {@link Journal} is refused. Streams are left open. Writing throws
 * {@link IllegalArgumentException} for a command that would not come back as it is, and for a file that this codec could not read within its {@link ReadLimits}; reading throws {@link RecordingFormatException}
 * for bad input.
 *
 * <p>Immutable, and may be shared by any threads. The first one that needs Databind is slow to
 * build, so build it while the game loads, and keep it. Records of primitives, strings, enums, records and lists do not need it.
 *
 * @param <T> what the commands act on
 */
public final class RecordingCodec<T> {
    private final Mapping mapping;
    private final RecordingFiles recordings;
    private final HistoryFiles histories;

    private RecordingCodec(Builder<T> builder) {
        mapping = new Mapping(builder.registration, builder.limits);
        Rules rules =
                new Rules(builder.game, builder.rulesVersion, new HashSet<>(builder.accepted), mapping.upgradedRules());
        recordings = new RecordingFiles(mapping, rules);
        histories = new HistoryFiles(mapping, rules);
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
        recordings.json(recording).to(path);
    }

    /** Writes JSON to a stream, and flushes it. */
    public void writeJson(Recording<T> recording, OutputStream out) throws IOException {
        recordings.json(recording).to(out);
    }

    /** Saves the binary format, which holds the same as JSON in a small fraction of the size and time. */
    public void writeBinary(Recording<T> recording, Path path) throws IOException {
        recordings.binary(recording).to(path);
    }

    /** Writes the binary format to a stream, and flushes it. */
    public void writeBinary(Recording<T> recording, OutputStream out) throws IOException {
        recordings.binary(recording).to(out);
    }

    /**
     * Starts to append what {@code recorder} has recorded, and will record, to a new binary file. From now on, the recorder refuses a command that cannot be saved.
     *
     * <p>The file also gets rewinds and an exception. When the recorder stops, it is written anew, as small as a save,
     * unless a maximum length has dropped some of it from memory.
     *
     * @throws java.nio.file.FileAlreadyExistsException if the file exists, as it may be the journal of a crash
     * @throws IllegalStateException if the recorder has stopped
     */
    public Journal journal(Recorder<T> recorder, Path path) throws IOException {
        return journalOf(recorder.live(), path);
    }

    /** Starts a journal on a stream, which is flushed after each write. */
    public Journal journal(Recorder<T> recorder, OutputStream out) throws IOException {
        return new Journal(recordings.journal(recorder.live(), out));
    }

    /** Loads a whole file. Its content tells the format, the encoding, and whether it is gzipped. */
    public Recording<T> read(Path path) throws IOException {
        return recordings.read(RewindableInput.of(path, mapping.limits()), false);
    }

    /** Loads a stream, to its end. */
    public Recording<T> read(InputStream in) throws IOException {
        return recordings.read(RewindableInput.of(in, mapping.limits()), false);
    }

    /**
     * Loads a file that may break off, such as the journal of a crash or a cut download. If it does, the result has the
     * whole ticks before the cut or the first damaged chunk, and is marked incomplete. That of a journal also has the commands since its last step, as its tail. Anything else is as for
     * {@link #read(Path)}.
     *
     * @throws RecordingFormatException also if the header or the starting state is lost
     */
    public Recording<T> recover(Path path) throws IOException {
        return recordings.read(RewindableInput.of(path, mapping.limits()), true);
    }

    /** Loads a stream that may break off. */
    public Recording<T> recover(InputStream in) throws IOException {
        return recordings.read(RewindableInput.of(in, mapping.limits()), true);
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
     * Saves an invoker's history as JSON, with its labels, redo steps and saved mark. It runs no command. The inverses must be registered too.
     *
     * <p>The file knows its document by a fingerprint of the target's content: its state if it is {@link io.github.retick.state.Restorable}, or else
     * all its fields that are not transient. With unsaved edits, it also fits the saved document, if a history was read or written at that save.
     *
     * <p>The order of a set or map, the class of a collection, and listeners that are lambdas do not count. Onto the
     * saved document, the unsaved steps are left out. So are saved steps that had been undone and need an inverse,
     * with all before them. The file is meant to be read and edited, so it has no checksum.
     *
     * @throws IllegalArgumentException if a command cannot be saved or holds an object of the document, or a step is undone by state
     * @throws IllegalStateException if a group or gesture is open, or nothing is known to tell the document by
     */
    public void writeHistory(Invoker<T> invoker, Path path) throws IOException {
        writeHistory(invoker, path, "");
    }

    /**
     * The same, where the document as it was at {@link Invoker#markSaved} is known by a text. It may then differ, once it is loaded, in
     * what its file does not hold.
     *
     * @param document any text that changes with the saved document, such as a hash of its file; empty for none
     */
    public void writeHistory(Invoker<T> invoker, Path path, String document) throws IOException {
        histories.write(invoker, document, save -> save.to(path));
    }

    /** Writes a history to a stream, and flushes it. */
    public void writeHistory(Invoker<T> invoker, OutputStream out, String document) throws IOException {
        histories.write(invoker, document, save -> save.to(out));
    }

    /**
     * Loads a history into an invoker whose target is as it was when that was written, or when it was last saved. It runs nothing.
     *
     * <p>An invoker with a smaller limit drops steps as {@link Invoker#setLimit} would. A byte limit drops none until
     * the next edit.
     *
     * @throws RecordingFormatException also if the history does not fit the target; nothing has then changed
     * @throws IllegalStateException if the invoker has steps or unsaved changes
     */
    public void readHistory(Path path, Invoker<T> invoker) throws IOException {
        readHistory(path, invoker, "");
    }

    /** The same, for a history that was written with this text for its document. */
    public void readHistory(Path path, Invoker<T> invoker, String document) throws IOException {
        histories.read(RewindableInput.of(path, mapping.limits()), invoker, document);
    }

    /** Loads a history from a stream, to its end. */
    public void readHistory(InputStream in, Invoker<T> invoker, String document) throws IOException {
        histories.read(RewindableInput.of(in, mapping.limits()), invoker, document);
    }

    /**
     * Keeps an invoker's history and edits in a file, across saves, restarts and crashes. Call it once the document is loaded, and call
     * {@link Invoker#markSaved} after each save. If the file exists, its history is loaded, and the edits that the document lacks are run
     * on it. From now on, the invoker refuses a command that cannot be saved.
     *
     * <p>The file knows its document by a fingerprint, as that of {@link #writeHistory(Invoker, Path)} does.
     *
     * <p>A step is written when it is finished, so the file never holds half a drag. A merged command is written whole
     * each time. The file holds the edits since the save before last, so a document that is put back to that save gets
     * them again, as unsaved edits.
     *
     * <p>Recovery runs the commands again, so each must give the same result on the same document. If one throws, the
     * reversible ones before it are taken back. To turn a recovery down, discard the journal and load the document
     * again. Only what goes through the invoker is kept, so save the document after any other change.
     *
     * <p>A command that holds a mutable object, such as an array, costs a walk through the whole document, to see that
     * the two do not share it. In a large document, hold {@code List.of} and records instead.
     *
     * @throws RecordingFormatException if the file does not fit the document, or its start is damaged; nothing has then changed
     * @throws java.nio.file.FileAlreadyExistsException if the file exists, and the invoker has steps or unsaved changes
     * @throws java.nio.file.FileSystemException if another journal has the file open
     * @throws IllegalStateException if a group or gesture is open, if the invoker undoes by state or has unsaved edits, or if nothing is
     *     known to tell the document by
     */
    public Journal journalHistory(Invoker<T> invoker, Path path) throws IOException {
        return journalHistory(invoker, path, "");
    }

    /**
     * The same, where the saved document is known by a text, such as a hash of its file. What that file lacks, such as a selection, is not
     * recovered, so no edit may depend on it.
     *
     * @param document is asked now, and in each {@link Invoker#markSaved}; if it throws there, the journal fails
     */
    public Journal journalHistory(Invoker<T> invoker, Path path, Callable<String> document) throws IOException {
        return new Journal(histories.journal(invoker, path, Objects.requireNonNull(document, "document"), true));
    }

    /**
     * The same, with the text of the document as it is now. A later save is known by the text that {@link #writeHistory(Invoker, Path, String)}
     * is then given, or else by its fingerprint. With neither, the invoker refuses further edits until the journal is closed.
     */
    public Journal journalHistory(Invoker<T> invoker, Path path, String document) throws IOException {
        Objects.requireNonNull(document, "document");
        return new Journal(histories.journal(invoker, path, () -> document, false));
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

    /**
     * Starts a journal of a match.
     *
     * @hidden For {@code net}. Its type is not exported, and it is not API.
     */
    public Journal journalOf(LiveRecording recording, Path path) throws IOException {
        return new Journal(recordings.journal(recording, path));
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

        /** Gives a field of the command or subtype {@code name} this value, wherever a file lacks it, also within another command's field. */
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
            return new RecordingCodec<>(this);
        }
    }
}
