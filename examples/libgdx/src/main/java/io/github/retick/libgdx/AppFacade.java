package io.github.retick.libgdx;

import com.badlogic.gdx.Application;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.LifecycleListener;
import com.badlogic.gdx.utils.Clipboard;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** {@code Gdx.app}. */
final class AppFacade extends Facade<Application> {
    private final Map<String, PreferencesFacade> preferences = new ConcurrentHashMap<>();
    private final ClipboardFacade clipboard = new ClipboardFacade();

    AppFacade() {
        super("app", Application.class);
    }

    @Override
    @Nullable
    Object call(HostedGame hosted, Method method, @Nullable Object[] arguments) throws Throwable {
        Frame frame = hosted.frame;
        return switch (method.getName()) {
            case "getType" -> frame.platform != null ? frame.platform : real().getType();
            case "getApplicationListener" -> frame.game();
            case "getGraphics" -> Gdx.graphics;
            case "getInput" -> Gdx.input;
            case "getFiles" -> Gdx.files;
            case "getAudio" -> Gdx.audio;
            case "getNet" -> Gdx.net;
            case "getClipboard" -> clipboard.over(real().getClipboard());
            case "getPreferences" -> {
                String name = (String) required(arguments, 0);
                yield preferences.computeIfAbsent(name, PreferencesFacade::new).over(real().getPreferences(name));
            }
            case "postRunnable" -> {
                (Outside.gameInFrame() != null ? frame.posted : hosted.postedByThreads)
                        .add((Runnable) required(arguments, 0));
                Outside.GRAPHICS.real().requestRendering();
                yield null;
            }
            case "addLifecycleListener" -> frame.lifecycleListeners.add((LifecycleListener) required(arguments, 0));
            case "removeLifecycleListener" -> frame.lifecycleListeners.remove(arguments[0]);
            case "log", "debug", "error" -> Outside.CALLS.isShown() ? pass(method, arguments) : null;
            case "getLogLevel", "setLogLevel", "setApplicationLogger" -> pass(method, arguments);
            case "exit" -> hosted.driver.isWatching() ? null : record(method, arguments);
            default -> record(method, arguments);
        };
    }

    private static final class ClipboardFacade extends Facade<Clipboard> {
        ClipboardFacade() {
            super("clipboard", Clipboard.class);
        }

        @Override
        @Nullable
        Object call(HostedGame hosted, Method method, @Nullable Object[] arguments) throws Throwable {
            if (Outside.gameInFrame() == null) {
                return hosted.driver.isWatching() && method.getReturnType() == void.class
                        ? null
                        : pass(method, arguments);
            }
            Outside.removeForFrame();
            try {
                return record(method, arguments);
            } finally {
                Outside.installForFrame();
            }
        }
    }
}
