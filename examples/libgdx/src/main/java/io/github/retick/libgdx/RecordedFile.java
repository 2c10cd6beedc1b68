package io.github.retick.libgdx;

import com.badlogic.gdx.files.FileHandle;
import com.badlogic.gdx.utils.GdxRuntimeException;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.FileFilter;
import java.io.FilenameFilter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A file outside the game. What is read from it is recorded, and what is written happens once, in live play. */
final class RecordedFile extends FileHandle {
    /** A larger file is taken for an asset, which a replay reads from its own disk. */
    private static final long MAX_RECORDED_BYTES = 1 << 20;

    /** A call is known by the file's name alone, as its folder may be another on each machine. */
    interface Disk {
        boolean exists(String name, FileHandle file);

        boolean isDirectory(String name, FileHandle file);

        long length(String name, FileHandle file);

        long lastModified(String name, FileHandle file);

        /** Each byte as a character; or null for a large file. */
        @Nullable
        String read(String name, FileHandle file);

        /** The names, each with a slash after it. */
        String list(String name, FileHandle file);
    }

    private static final Disk DISK = Outside.CALLS.recorded("file", Disk.class, new RealDisk());

    private final FileHandle real;

    RecordedFile(FileHandle real) {
        super(new File(real.path()), real.type());
        this.real = real;
    }

    /** A backend casts a handle to its own class. */
    static FileHandle unwrap(FileHandle file) {
        return file instanceof RecordedFile recorded ? recorded.real : file;
    }

    @Override
    public File file() {
        return real.file();
    }

    @Override
    public FileHandle child(String name) {
        return new RecordedFile(real.child(name));
    }

    @Override
    public FileHandle sibling(String name) {
        return new RecordedFile(real.sibling(name));
    }

    @Override
    public FileHandle parent() {
        return new RecordedFile(real.parent());
    }

    @Override
    public boolean exists() {
        return DISK.exists(name(), real);
    }

    @Override
    public boolean isDirectory() {
        return DISK.isDirectory(name(), real);
    }

    @Override
    public long length() {
        return DISK.length(name(), real);
    }

    @Override
    public long lastModified() {
        return DISK.lastModified(name(), real);
    }

    @Override
    public InputStream read() {
        String bytes = DISK.read(name(), real);
        return bytes == null ? real.read() : new ByteArrayInputStream(bytes.getBytes(StandardCharsets.ISO_8859_1));
    }

    @Override
    public ByteBuffer map(FileChannel.MapMode mode) {
        return real.map(
                Outside.isWatching() && mode != FileChannel.MapMode.READ_ONLY ? FileChannel.MapMode.PRIVATE : mode);
    }

    @Override
    public FileHandle[] list() {
        return list((folder, name) -> true);
    }

    @Override
    public FileHandle[] list(FileFilter filter) {
        return list((folder, name) -> filter.accept(new File(folder, name)));
    }

    @Override
    public FileHandle[] list(String suffix) {
        return list((folder, name) -> name.endsWith(suffix));
    }

    @Override
    public FileHandle[] list(FilenameFilter filter) {
        return Arrays.stream(String.valueOf(DISK.list(name(), real)).split("/"))
                .filter(name -> !name.isEmpty() && filter.accept(file(), name))
                .map(this::child)
                .toArray(FileHandle[]::new);
    }

    @Override
    public OutputStream write(boolean append) {
        Output output = new Output();
        change(() -> output.out = real.write(append));
        return output;
    }

    @Override
    public Writer writer(boolean append, @Nullable String charset) {
        Charset encoding = charset == null ? Charset.defaultCharset() : Charset.forName(charset);
        return new OutputStreamWriter(write(append), encoding);
    }

    @Override
    public void mkdirs() {
        change(real::mkdirs);
    }

    @Override
    public boolean delete() {
        return Effects.ask(real::delete);
    }

    @Override
    public boolean deleteDirectory() {
        return Effects.ask(real::deleteDirectory);
    }

    @Override
    public void emptyDirectory(boolean preserveTree) {
        change(() -> real.emptyDirectory(preserveTree));
    }

    @Override
    public void copyTo(FileHandle target) {
        change(() -> real.copyTo(unwrap(target)));
    }

    @Override
    public void moveTo(FileHandle target) {
        change(() -> real.moveTo(unwrap(target)));
    }

    private static void change(Effects.Action action) {
        try {
            Effects.perform(action);
        } catch (IOException failure) {
            throw new GdxRuntimeException(failure);
        }
    }

    /** It has a real stream only if it was opened in live play. */
    private static final class Output extends OutputStream {
        @Nullable
        OutputStream out;

        @Override
        public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            Effects.perform(() -> open().write(bytes, offset, length));
        }

        @Override
        public void flush() throws IOException {
            Effects.perform(() -> open().flush());
        }

        @Override
        public void close() throws IOException {
            Effects.perform(() -> open().close());
        }

        private OutputStream open() throws IOException {
            if (out == null) {
                throw new IOException("the file was opened in a frame that has been rewound");
            }
            return out;
        }
    }

    private static final class RealDisk implements Disk {
        @Override
        public boolean exists(String name, FileHandle file) {
            return file.exists();
        }

        @Override
        public boolean isDirectory(String name, FileHandle file) {
            return file.isDirectory();
        }

        @Override
        public long length(String name, FileHandle file) {
            return file.length();
        }

        @Override
        public long lastModified(String name, FileHandle file) {
            return file.lastModified();
        }

        @Override
        public @Nullable String read(String name, FileHandle file) {
            return file.length() > MAX_RECORDED_BYTES
                    ? null
                    : new String(file.readBytes(), StandardCharsets.ISO_8859_1);
        }

        @Override
        public String list(String name, FileHandle file) {
            return Arrays.stream(file.list()).map(child -> child.name() + "/").collect(Collectors.joining());
        }
    }
}
