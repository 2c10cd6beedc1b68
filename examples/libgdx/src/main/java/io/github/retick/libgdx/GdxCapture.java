package io.github.retick.libgdx;

import com.badlogic.gdx.Application;
import com.badlogic.gdx.Audio;
import com.badlogic.gdx.Files;
import com.badlogic.gdx.Graphics;
import com.badlogic.gdx.Input;
import com.badlogic.gdx.Net;
import com.badlogic.gdx.Preferences;
import com.badlogic.gdx.assets.AssetManager;
import com.badlogic.gdx.audio.AudioDevice;
import com.badlogic.gdx.audio.AudioRecorder;
import com.badlogic.gdx.audio.Music;
import com.badlogic.gdx.audio.Sound;
import com.badlogic.gdx.files.FileHandle;
import com.badlogic.gdx.graphics.Cursor;
import com.badlogic.gdx.graphics.FPSLogger;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.GLTexture;
import com.badlogic.gdx.graphics.Mesh;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.TextureData;
import com.badlogic.gdx.graphics.VertexAttributes;
import com.badlogic.gdx.graphics.g2d.Batch;
import com.badlogic.gdx.graphics.g2d.BitmapFont;
import com.badlogic.gdx.graphics.g2d.BitmapFontCache;
import com.badlogic.gdx.graphics.g2d.NinePatch;
import com.badlogic.gdx.graphics.g2d.PixmapPacker;
import com.badlogic.gdx.graphics.g2d.SpriteCache;
import com.badlogic.gdx.graphics.g2d.TextureAtlas;
import com.badlogic.gdx.graphics.g3d.Material;
import com.badlogic.gdx.graphics.g3d.Model;
import com.badlogic.gdx.graphics.g3d.ModelBatch;
import com.badlogic.gdx.graphics.g3d.ModelCache;
import com.badlogic.gdx.graphics.g3d.Shader;
import com.badlogic.gdx.graphics.g3d.decals.DecalBatch;
import com.badlogic.gdx.graphics.g3d.decals.GroupStrategy;
import com.badlogic.gdx.graphics.g3d.utils.MeshBuilder;
import com.badlogic.gdx.graphics.g3d.utils.ModelBuilder;
import com.badlogic.gdx.graphics.g3d.utils.RenderContext;
import com.badlogic.gdx.graphics.g3d.utils.ShaderProvider;
import com.badlogic.gdx.graphics.glutils.GLFrameBuffer;
import com.badlogic.gdx.graphics.glutils.ImmediateModeRenderer;
import com.badlogic.gdx.graphics.glutils.ShaderProgram;
import com.badlogic.gdx.graphics.glutils.ShapeRenderer;
import com.badlogic.gdx.graphics.profiling.GLProfiler;
import com.badlogic.gdx.input.GestureDetector;
import com.badlogic.gdx.maps.tiled.renderers.BatchTiledMapRenderer;
import com.badlogic.gdx.maps.tiled.renderers.OrthoCachedTiledMapRenderer;
import com.badlogic.gdx.scenes.scene2d.Stage;
import com.badlogic.gdx.scenes.scene2d.ui.Label;
import com.badlogic.gdx.scenes.scene2d.ui.Skin;
import com.badlogic.gdx.scenes.scene2d.utils.ClickListener;
import com.badlogic.gdx.scenes.scene2d.utils.DragAndDrop;
import com.badlogic.gdx.scenes.scene2d.utils.DragScrollListener;
import com.badlogic.gdx.utils.Clipboard;
import com.badlogic.gdx.utils.I18NBundle;
import com.badlogic.gdx.utils.Json;
import com.badlogic.gdx.utils.JsonReader;
import com.badlogic.gdx.utils.Logger;
import com.badlogic.gdx.utils.PerformanceCounter;
import com.badlogic.gdx.utils.PerformanceCounters;
import com.badlogic.gdx.utils.PoolManager;
import com.badlogic.gdx.utils.Timer;
import com.badlogic.gdx.utils.XmlReader;
import com.badlogic.gdx.utils.async.AsyncExecutor;
import io.github.retick.state.Capture;
import org.jspecify.annotations.Nullable;

/**
 * The hints that a capture needs for libGDX and Ashley. A {@link GdxSession} gives them by itself; a game that drives a recorder starts from here.
 *
 * <pre>{@code
 * private final Capture state = GdxCapture.builder(world).build();
 * }</pre>
 *
 * <p>What draws or plays is {@linkplain Capture.Builder#opaque opaque}: textures, batches, fonts, meshes, sounds and the like. Sprites,
 * cameras, particles, stages and their actions are state. The static pools of Scene2D's actions and of {@code Pools} stop reusing objects, for
 * the whole process, since a rewind would revive an object that another actor has been given.
 */
public final class GdxCapture {
    private static final Class<?>[] OPAQUE = {
        Application.class,
        Graphics.class,
        Input.class,
        Audio.class,
        Files.class,
        Net.class,
        Preferences.class,
        Clipboard.class,
        GL20.class,
        FileHandle.class,
        AssetManager.class,
        AsyncExecutor.class,
        Sound.class,
        Music.class,
        AudioDevice.class,
        AudioRecorder.class,
        GLTexture.class,
        TextureData.class,
        Pixmap.class,
        PixmapPacker.class,
        Mesh.class,
        VertexAttributes.class,
        Cursor.class,
        Graphics.DisplayMode.class,
        Graphics.Monitor.class,
        Batch.class,
        SpriteCache.class,
        TextureAtlas.class,
        NinePatch.class,
        BitmapFont.class,
        BitmapFont.BitmapFontData.class,
        BitmapFontCache.class,
        Skin.class,
        I18NBundle.class,
        ShaderProgram.class,
        ShapeRenderer.class,
        ImmediateModeRenderer.class,
        GLFrameBuffer.class,
        GLProfiler.class,
        Model.class,
        ModelBatch.class,
        ModelCache.class,
        ModelBuilder.class,
        MeshBuilder.class,
        Shader.class,
        ShaderProvider.class,
        RenderContext.class,
        DecalBatch.class,
        GroupStrategy.class,
        FPSLogger.class,
        PerformanceCounter.class,
        PerformanceCounters.class,
        Logger.class,
        Json.class,
        JsonReader.class,
        XmlReader.class
    };

    private static final Member STAGE_POOLS = new Member(Stage.class, "pools");

    private GdxCapture() {}

    /** Starts a capture that knows libGDX, and Ashley if the game has it. It takes any further hint. */
    public static Capture.Builder builder(Object root) {
        return withClocks(root)
                .ignore(ClickListener.class, "lastTapTime", "tapCount")
                .ignore(GestureDetector.class, "lastTapTime", "tapCount")
                .ignore(DragAndDrop.class, "dragValidTime")
                .ignore(WidgetClocks.UNDO, "lastChangeTime")
                .ignore(WidgetClocks.LIST_KEYS, "typeTimeout")
                .ignore(Timer.Task.class, "executeTimeMillis", "timer")
                .ignore(Material.class, "id")
                .factory(Material.class, Material::new);
    }

    /** Without the hints for the clocks and counters that a session makes part of the game. */
    static Capture.Builder withClocks(Object root) {
        Capture.Builder builder = Capture.builder(root).allow("com.badlogic.gdx");
        for (Class<?> type : OPAQUE) {
            builder.opaque(type);
        }
        StaticPools.addTo(builder);
        DrawingState.addLayouts(builder);
        if (optional("com.badlogic.ashley.core.Engine") != null) {
            AshleyHints.addTo(builder);
        }
        Class<?> debugRenderer = optional("com.badlogic.gdx.physics.box2d.Box2DDebugRenderer");
        if (debugRenderer != null) {
            builder.opaque(debugRenderer);
        }
        return builder.ignore(ClickListener.class, "visualPressedTime")
                .ignore(DragScrollListener.class, "startTime")
                .ignore(BatchTiledMapRenderer.class, "vertices")
                .ignore(OrthoCachedTiledMapRenderer.class, "vertices")
                .ignore(Stage.class, "pools")
                .opaque(com.badlogic.gdx.utils.reflect.Constructor.class)
                .afterLoad(Stage.class, GdxCapture::emptyPools)
                .afterLoad(Label.class, GdxCapture::layOutAgain);
    }

    /** A touch that is under way again may have been given back to them. */
    private static void emptyPools(Stage stage) {
        PoolManager pools = STAGE_POOLS.get(stage);
        if (pools == null) {
            throw new IllegalStateException("a Stage cannot be made from bytes. Give it a factory");
        }
        StaticPools.forgetFreeObjects(pools);
    }

    /** Its cache still has the glyphs of a later text. */
    private static void layOutAgain(Label label) {
        if (!label.needsLayout()) {
            label.layout();
        }
    }

    private static @Nullable Class<?> optional(String name) {
        try {
            return Class.forName(name, false, GdxCapture.class.getClassLoader());
        } catch (ClassNotFoundException absent) {
            return null;
        }
    }
}
