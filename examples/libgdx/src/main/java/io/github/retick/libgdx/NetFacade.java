package io.github.retick.libgdx;

import com.badlogic.gdx.Net;
import com.badlogic.gdx.utils.GdxRuntimeException;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/** {@code Gdx.net}. A request is sent once, in live play. Its response is not recorded. */
final class NetFacade extends Facade<Net> {
    NetFacade() {
        super("net", Net.class);
    }

    @Override
    @Nullable
    Object call(HostedGame hosted, Method method, @Nullable Object[] arguments) throws Throwable {
        Class<?> returned = method.getReturnType();
        if (!hosted.driver.isWatching() || (returned == boolean.class && Outside.gameInFrame() != null)) {
            return record(method, arguments);
        } else if (!returned.isPrimitive()) {
            throw new GdxRuntimeException("a replay opens no socket");
        }
        return returned == boolean.class ? false : null;
    }
}
