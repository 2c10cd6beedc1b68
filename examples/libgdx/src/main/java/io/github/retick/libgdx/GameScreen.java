package io.github.retick.libgdx;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Graphics;
import com.badlogic.gdx.graphics.GL30;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Where a game draws. In a replay its picture is scaled to fit the window, which may have another size than it had. */
final class GameScreen {
    private boolean offscreen;

    /** The last that the game has set on the screen, in its own pixels. */
    private int @Nullable [] viewport;

    void onBind(int target, int framebuffer) {
        offscreen = target == GL30.GL_READ_FRAMEBUFFER ? offscreen : framebuffer != 0;
    }

    /** A frame buffer keeps what is drawn into it, so only drawing on the screen can be skipped. */
    boolean isUnseen() {
        return !offscreen && !Outside.CALLS.isShown();
    }

    /** A backend sets the viewport when its window changes. */
    void onWindow(Event.Window window) {
        viewport = new int[] {0, 0, window.bufferWidth(), window.bufferHeight()};
        onFrame();
    }

    /** Puts back the game's viewport, which a timeline or the real window may have changed. */
    void onFrame() {
        if (viewport != null && !offscreen && Gdx.gl != null && Outside.isWatching()) {
            Gdx.gl.glViewport(viewport[0], viewport[1], viewport[2], viewport[3]);
        }
    }

    /** Changes a rectangle of the game to one of the window. */
    void fit(@Nullable Object[] rectangle, boolean isViewport) {
        Event.Window recorded = Outside.playingGame().frame.window;
        if (offscreen || !Outside.isWatching() || recorded.bufferWidth() <= 0 || recorded.bufferHeight() <= 0) {
            return;
        }
        int[] given = new int[4];
        Arrays.setAll(given, i -> (int) Facade.required(rectangle, i));
        viewport = isViewport ? given : viewport;
        Graphics real = Outside.GRAPHICS.real();
        float width = real.getBackBufferWidth();
        float height = real.getBackBufferHeight();
        float scale = Math.min(width / recorded.bufferWidth(), height / recorded.bufferHeight());
        rectangle[0] = Math.round((width - scale * recorded.bufferWidth()) / 2 + scale * given[0]);
        rectangle[1] = Math.round((height - scale * recorded.bufferHeight()) / 2 + scale * given[1]);
        rectangle[2] = Math.round(scale * given[2]);
        rectangle[3] = Math.round(scale * given[3]);
    }
}
