package io.github.retick.libgdx;

import com.badlogic.gdx.Files;
import com.badlogic.gdx.Files.FileType;
import com.badlogic.gdx.files.FileHandle;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/** {@code Gdx.files}. The files that ship with the game are the same everywhere. Any other may be a save, and is recorded. */
final class FilesFacade extends Facade<Files> {
    FilesFacade() {
        super("files", Files.class);
    }

    @Override
    @Nullable
    Object call(HostedGame hosted, Method method, @Nullable Object[] arguments) throws Throwable {
        if (method.getReturnType() == boolean.class) {
            return record(method, arguments);
        }
        Object result = pass(method, arguments);
        return result instanceof FileHandle file
                        && file.type() != FileType.Internal
                        && file.type() != FileType.Classpath
                ? new RecordedFile(file)
                : result;
    }
}
