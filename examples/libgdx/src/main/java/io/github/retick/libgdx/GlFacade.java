package io.github.retick.libgdx;

import com.badlogic.gdx.graphics.GL20;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/** One of {@code Gdx.gl} and its like. It notices what is disposed, and lets the game's screen skip or move its drawing. */
final class GlFacade<I extends GL20> extends Facade<I> {
    GlFacade(Class<I> type) {
        super("gl", type);
    }

    @Override
    @Nullable
    Object call(HostedGame hosted, Method method, @Nullable Object[] arguments) throws Throwable {
        String name = method.getName();
        GameScreen screen = hosted.screen;
        switch (name) {
            case "glBindFramebuffer" -> screen.onBind((int) required(arguments, 0), (int) required(arguments, 1));
            case "glViewport", "glScissor" -> screen.fit(arguments, name.equals("glViewport"));
            case "glClear",
                    "glDrawArrays",
                    "glDrawElements",
                    "glDrawRangeElements",
                    "glDrawArraysInstanced",
                    "glDrawElementsInstanced" -> {
                if (screen.isUnseen()) {
                    return null;
                }
            }
            default -> {
                if (name.startsWith("glDelete")) {
                    Outside.CALLS.markIrreversible();
                }
            }
        }
        return pass(method, arguments);
    }
}
