package io.github.retick.state.internal.capture.schema;

import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Knows, by name, the types that draw, play, run or talk to the outside. Advice may leave out these, and nothing else. */
public final class Resources {
    private static final Set<String> TYPES = new HashSet<>();

    static {
        add("java.lang", "Thread ThreadGroup ClassLoader Process System$Logger");
        add("java.io", "PrintStream Console FileInputStream FileOutputStream FileWriter BufferedWriter PrintWriter");
        add("java.net", "Socket ServerSocket DatagramSocket");
        add("java.nio.channels", "Channel Selector");
        add("java.util", "Timer Scanner ResourceBundle logging.Logger prefs.Preferences");
        add("java.util.concurrent", "Executor locks.Lock locks.ReadWriteLock locks.Condition");
        add("java.awt", "Component Image Graphics Font FontMetrics Cursor Stroke Composite Toolkit GraphicsDevice");
        add("java.awt", "GraphicsConfiguration RenderingHints GradientPaint MultipleGradientPaint TexturePaint");
        add("java.awt.image", "BufferStrategy");
        add("javax.swing", "Timer Icon");
        add("javax.sound", "sampled.Line sampled.AudioInputStream sampled.AudioFormat midi.MidiDevice midi.Sequence");
        add("javafx", "scene.Node scene.Scene scene.image.Image scene.canvas.GraphicsContext scene.media.AudioClip");
        add("javafx", "scene.media.MediaPlayer stage.Window animation.AnimationTimer");
        add("android", "content.Context view.View graphics.Bitmap graphics.Canvas graphics.Paint media.MediaPlayer");
        add("android", "media.SoundPool os.Handler");
        add("org", "slf4j.Logger apache.logging.log4j.Logger");
        add(
                "com.badlogic.gdx",
                "Application Graphics Input Audio Files Preferences assets.AssetManager files.FileHandle");
        add("com.badlogic.gdx", "audio.Sound audio.Music graphics.GLTexture graphics.Mesh graphics.Pixmap");
        add("com.badlogic.gdx.graphics.g2d", "Batch BitmapFont BitmapFontCache GlyphLayout TextureAtlas SpriteCache");
        add("com.badlogic.gdx.graphics.glutils", "ShaderProgram ShapeRenderer GLFrameBuffer");
        add("com.badlogic.gdx.graphics.g3d", "Model ModelBatch");
        add(
                "io.github.retick",
                "replay.Recorder replay.Replayer replay.Recording net.PeerSession net.Transport undo.Invoker");
        add(
                "io.github.retick",
                "format.RecordingCodec format.Journal command.Subscription input.Bindings sim.FixedTimestep");
    }

    private Resources() {}

    /** The supertype by which objects of this class are known to be no state; or null. */
    public static @Nullable Class<?> kindOf(Class<?> type) {
        if (TYPES.contains(type.getName())) {
            return type;
        }
        Class<?> kind = type.getSuperclass() == null ? null : kindOf(type.getSuperclass());
        for (Class<?> implemented : type.getInterfaces()) {
            kind = kind == null ? kindOf(implemented) : kind;
        }
        return kind;
    }

    private static void add(String within, String names) {
        for (String name : names.split(" ", -1)) {
            TYPES.add(within + "." + name);
        }
    }
}
