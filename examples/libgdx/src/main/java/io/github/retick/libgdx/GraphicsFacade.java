package io.github.retick.libgdx;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Graphics;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/** {@code Gdx.graphics}. The time, the rate and the size are part of the frame, as libGDX asks for them whenever it likes. */
final class GraphicsFacade extends Facade<Graphics> {
    GraphicsFacade() {
        super("graphics", Graphics.class);
    }

    @Override
    @Nullable
    Object call(HostedGame hosted, Method method, @Nullable Object[] arguments) throws Throwable {
        Frame frame = hosted.frame;
        if (frame.platform == null) {
            return pass(method, arguments);
        }
        return switch (method.getName()) {
            case "getDeltaTime", "getRawDeltaTime" -> frame.seconds;
            case "getFrameId" -> frame.number;
            case "getFramesPerSecond" -> frame.framesASecond;
            case "getWidth" -> frame.window.width();
            case "getHeight" -> frame.window.height();
            case "getBackBufferWidth" -> frame.window.bufferWidth();
            case "getBackBufferHeight" -> frame.window.bufferHeight();
            case "getGL20" -> Gdx.gl20;
            case "getGL30" -> Gdx.gl30;
            case "getGL31" -> Gdx.gl31;
            case "getGL32" -> Gdx.gl32;
            // Drawing must fit the machine that draws.
            case "isGL30Available",
                    "isGL31Available",
                    "isGL32Available",
                    "supportsExtension",
                    "getType",
                    "setGL20",
                    "setGL30",
                    "setGL31",
                    "setGL32",
                    "requestRendering" -> pass(method, arguments);
            case "setWindowedMode", "setFullscreenMode" -> changeMode(arguments);
            default -> record(method, arguments);
        };
    }

    /** The size that is asked for may be that of the monitor, so it is no part of the recorded call. */
    private boolean changeMode(@Nullable Object[] arguments) {
        boolean changed = Effects.ask(() -> arguments.length == 1
                ? real().setFullscreenMode((Graphics.DisplayMode) arguments[0])
                : real().setWindowedMode((int) required(arguments, 0), (int) required(arguments, 1)));
        if (Outside.gameInFrame() != null) {
            Outside.installForFrame();
        }
        return changed;
    }
}
