package io.github.retick.libgdx;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g2d.BitmapFont;
import com.badlogic.gdx.graphics.g2d.GlyphLayout;
import com.badlogic.gdx.graphics.g2d.SpriteBatch;
import com.badlogic.gdx.math.MathUtils;
import com.badlogic.gdx.utils.Align;
import com.badlogic.gdx.utils.BufferUtils;
import io.github.retick.replay.Recording;
import java.nio.IntBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Draws the timeline over the game. It keeps the game's last picture for frames in which no tick runs, and leaves OpenGL as the game had it. */
final class Overlay {
    /** In the window's units. */
    static final int HEIGHT = 58;

    private static final int MARGIN = 12;
    private static final int[] SWITCHES = {
        GL20.GL_DEPTH_TEST, GL20.GL_CULL_FACE, GL20.GL_SCISSOR_TEST, GL20.GL_STENCIL_TEST, GL20.GL_BLEND
    };
    private static final int[] SETTINGS = {
        GL20.GL_BLEND_SRC_RGB,
        GL20.GL_BLEND_DST_RGB,
        GL20.GL_BLEND_SRC_ALPHA,
        GL20.GL_BLEND_DST_ALPHA,
        GL20.GL_CURRENT_PROGRAM,
        GL20.GL_ACTIVE_TEXTURE,
        GL20.GL_DEPTH_WRITEMASK
    };

    private final IntBuffer number = BufferUtils.newIntBuffer(16);
    private @Nullable Tools tools;
    private @Nullable Texture picture;
    private boolean hidden;
    private boolean broken;

    private static final class Tools {
        final SpriteBatch batch = new SpriteBatch(256);
        final BitmapFont font = new BitmapFont();
        final Texture white;

        Tools() {
            Pixmap pixel = new Pixmap(1, 1, Pixmap.Format.RGBA8888);
            pixel.drawPixel(0, 0, -1);
            white = new Texture(pixel);
            pixel.dispose();
        }

        void fill(float x, float y, float width, float height, int rgba) {
            batch.setColor(new Color(rgba));
            batch.draw(white, x, y, width, height);
        }
    }

    /** The part of the recording that lies left of a point of the window. */
    static float progressAt(int x) {
        return MathUtils.clamp((x - MARGIN) / (Gdx.graphics.getWidth() - 2f * MARGIN), 0, 1);
    }

    void toggle() {
        hidden = !hidden;
    }

    /** @param fresh whether the game has just drawn */
    void draw(boolean fresh, long tick, String status, @Nullable String problem, Recording<?> recording) {
        GL20 gl = Gdx.gl;
        if (gl == null || broken || Gdx.graphics.getBackBufferWidth() <= 0 || Gdx.graphics.getBackBufferHeight() <= 0) {
            return;
        }
        try {
            Runnable putBack = keepSettings(gl);
            Tools own = tools == null ? new Tools() : tools;
            tools = own;
            gl.glViewport(0, 0, Gdx.graphics.getBackBufferWidth(), Gdx.graphics.getBackBufferHeight());
            own.batch.getProjectionMatrix().setToOrtho2D(0, 0, Gdx.graphics.getWidth(), Gdx.graphics.getHeight());
            own.batch.begin();
            keepOrShowPicture(own, fresh);
            if (!hidden) {
                drawTimeline(own, tick, status, problem, recording);
            }
            own.batch.end();
            putBack.run();
        } catch (RuntimeException | LinkageError failure) {
            broken = true;
            Outside.warn("The replay goes on without its timeline, which cannot be drawn: " + failure);
        }
    }

    void dispose() {
        if (tools != null) {
            tools.batch.dispose();
            tools.font.dispose();
            tools.white.dispose();
        }
        if (picture != null) {
            picture.dispose();
        }
        tools = null;
        picture = null;
    }

    private void keepOrShowPicture(Tools own, boolean fresh) {
        int width = Gdx.graphics.getBackBufferWidth();
        int height = Gdx.graphics.getBackBufferHeight();
        if (fresh) {
            if (picture != null && (picture.getWidth() != width || picture.getHeight() != height)) {
                picture.dispose();
                picture = null;
            }
            picture = picture != null ? picture : new Texture(width, height, Pixmap.Format.RGB888);
            picture.bind();
            Gdx.gl.glCopyTexSubImage2D(GL20.GL_TEXTURE_2D, 0, 0, 0, 0, 0, width, height);
        } else if (picture != null) {
            own.batch.setColor(Color.WHITE);
            own.batch.draw(picture, 0, 0, Gdx.graphics.getWidth(), Gdx.graphics.getHeight(), 0, 0, 1, 1);
        } else {
            own.fill(0, 0, Gdx.graphics.getWidth(), Gdx.graphics.getHeight(), 0x000000ff);
        }
    }

    private static void drawTimeline(
            Tools own, long tick, String status, @Nullable String problem, Recording<?> recording) {
        float width = Gdx.graphics.getWidth() - 2f * MARGIN;
        float perTick = width / Math.max(1, recording.length());
        own.fill(0, 0, Gdx.graphics.getWidth(), HEIGHT, 0x000000b0);
        own.fill(MARGIN, 46, width, 5, 0x707070ff);
        own.fill(MARGIN, 46, perTick * (tick - recording.startTick()), 5, 0xffc040ff);
        for (Recording.Marker marker : recording.markers()) {
            own.fill(MARGIN + perTick * (marker.tick() - recording.startTick()) - 1, 42, 2, 13, 0xffffffff);
        }
        own.font.setColor(Color.WHITE);
        String line = "frame " + tick + " of " + recording.endTick() + "   " + status;
        own.font.draw(own.batch, line, MARGIN, 38, 0, line.length(), width, Align.left, false, "...");
        own.font.setColor(Color.LIGHT_GRAY);
        own.font.draw(
                own.batch, ReplayKeys.HELP, MARGIN, 19, 0, ReplayKeys.HELP.length(), width, Align.left, false, "...");
        if (problem != null) {
            GlyphLayout text = new GlyphLayout(own.font, problem, Color.WHITE, width, Align.left, true);
            own.fill(0, HEIGHT, Gdx.graphics.getWidth(), text.height + 2 * MARGIN, 0x801010e0);
            own.font.draw(own.batch, text, MARGIN, HEIGHT + MARGIN + text.height);
        }
    }

    /** Turns off what would hide the timeline, and returns what puts all back. A game may have set these once and for all. */
    private Runnable keepSettings(GL20 gl) {
        boolean[] on = new boolean[SWITCHES.length];
        for (int i = 0; i < on.length; i++) {
            on[i] = gl.glIsEnabled(SWITCHES[i]);
            gl.glDisable(SWITCHES[i]);
        }
        int[] was = Arrays.stream(SETTINGS).map(setting -> read(gl, setting)).toArray();
        gl.glActiveTexture(GL20.GL_TEXTURE0);
        int texture = read(gl, GL20.GL_TEXTURE_BINDING_2D);
        return () -> {
            gl.glBindTexture(GL20.GL_TEXTURE_2D, texture);
            gl.glBlendFuncSeparate(was[0], was[1], was[2], was[3]);
            gl.glUseProgram(was[4]);
            gl.glActiveTexture(was[5]);
            gl.glDepthMask(was[6] != 0);
            for (int i = 0; i < on.length; i++) {
                if (on[i]) {
                    gl.glEnable(SWITCHES[i]);
                }
            }
        };
    }

    private int read(GL20 gl, int setting) {
        ((java.nio.Buffer) number).clear();
        gl.glGetIntegerv(setting, number);
        return number.get(0);
    }
}
