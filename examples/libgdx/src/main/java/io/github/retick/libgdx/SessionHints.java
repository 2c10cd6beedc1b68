package io.github.retick.libgdx;

import com.badlogic.gdx.Version;
import io.github.retick.replay.Recorder;
import io.github.retick.replay.Recording;
import io.github.retick.replay.Replayer;
import io.github.retick.state.Capture;
import java.io.OutputStream;
import java.io.Writer;
import java.util.concurrent.Executor;
import java.util.regex.Pattern;

/** The hints of a session's captures. Those are never loaded from bytes, so they may hold the classes of any package. */
final class SessionHints {
    private SessionHints() {}

    static Capture.Builder builder(Object root) {
        // The version is read by reflection, as the compiler would copy the constant.
        Capture.Builder builder = GdxCapture.withClocks(root);
        DrawingState.addTools(builder);
        return builder.allow("com", "org", "io", "net", "de", "dev", "me", "it", "games", "space", "kotlin", "ktx")
                .describedByVersion("com.badlogic.gdx.", new Member(Version.class, "VERSION").<String>get(null))
                .ignore(GdxSession.class)
                .ignore(Recorder.class)
                .ignore(Replayer.class)
                .ignore(Recording.class)
                .opaque(Thread.class)
                .opaque(Executor.class)
                .opaque(OutputStream.class)
                .opaque(Writer.class)
                .opaque(java.util.logging.Logger.class)
                .opaque(org.slf4j.Logger.class)
                .opaque(java.text.Format.class)
                .opaque(Pattern.class);
    }

    /** Allows all that shares the first name of a class's package. */
    static Capture.Builder allow(Capture.Builder builder, Class<?> type) {
        return builder.allow(
                type.getName().substring(0, Math.max(0, type.getName().indexOf('.'))));
    }
}
