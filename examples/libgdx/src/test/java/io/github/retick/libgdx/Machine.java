package io.github.retick.libgdx;

import static org.junit.jupiter.api.Assertions.assertTrue;

import com.badlogic.gdx.Application;
import com.badlogic.gdx.ApplicationListener;
import com.badlogic.gdx.Audio;
import com.badlogic.gdx.Files;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Graphics;
import com.badlogic.gdx.Input;
import com.badlogic.gdx.InputAdapter;
import com.badlogic.gdx.InputProcessor;
import com.badlogic.gdx.Net;
import com.badlogic.gdx.Preferences;
import com.badlogic.gdx.audio.Music;
import com.badlogic.gdx.audio.Sound;
import com.badlogic.gdx.backends.headless.HeadlessFiles;
import com.badlogic.gdx.backends.headless.HeadlessNativesLoader;
import com.badlogic.gdx.files.FileHandle;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.utils.Clipboard;
import java.lang.reflect.Proxy;
import java.nio.IntBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;

/**
 * A backend with no window, which runs a frame when it is told to. Its OpenGL sums up what each frame draws, and fails a test that draws
 * with what has been deleted.
 */
final class Machine implements AutoCloseable {
    final Map<String, Object> preferences = new HashMap<>();
    final List<String> heard = new ArrayList<>();
    final List<String> errors = new ArrayList<>();
    final Set<Integer> keys = new HashSet<>();
    final Set<Integer> textures = new HashSet<>();
    final Path home;
    int flushes;
    int exits;
    int width = 800;
    int height = 480;
    int[] viewport = {};

    /** A hash of the vertices that the game has drawn in this frame, or 0. */
    int picture;

    private InputProcessor processor = new InputAdapter();
    private ApplicationListener listener;
    private float delta;
    private int names;
    private int bound;
    private int vertices;

    Machine(Path home) {
        this.home = home;
        HeadlessNativesLoader.load();
        Gdx.app = mock(Application.class, this::app);
        Gdx.graphics = mock(Graphics.class, this::graphics);
        Gdx.input = mock(Input.class, this::input);
        Gdx.files = mock(Files.class, this::files);
        Gdx.audio = mock(Audio.class, (name, arguments) -> audio(name.equals("newSound") ? Sound.class : Music.class));
        Gdx.net = mock(Net.class, (name, arguments) -> heard.add(name));
        Gdx.gl = mock(GL20.class, this::gl);
        Gdx.gl20 = Gdx.gl;
    }

    <L extends ApplicationListener> L start(L started) {
        listener = started;
        listener.create();
        listener.resize(width, height);
        return started;
    }

    void frame(float seconds) {
        delta = seconds;
        picture = 0;
        listener.render();
    }

    void frames(int count) {
        for (int i = 0; i < count; i++) {
            frame(1 / 60f);
        }
    }

    void key(int code, boolean down) {
        if (down && keys.add(code)) {
            processor.keyDown(code);
        } else if (!down && keys.remove(code)) {
            processor.keyUp(code);
        }
    }

    void press(int code) {
        key(code, true);
        key(code, false);
    }

    void click(int x, int y) {
        processor.touchDown(x, y, 0, 0);
        processor.touchUp(x, y, 0, 0);
    }

    InputProcessor processor() {
        return processor;
    }

    void resize(int newWidth, int newHeight) {
        width = newWidth;
        height = newHeight;
        listener.resize(width, height);
    }

    @Override
    public void close() {
        if (listener != null) {
            listener.pause();
            listener.dispose();
            listener = null;
        }
    }

    private Object app(String name, Object[] arguments) {
        switch (name) {
            case "error" -> errors.add((String) arguments[1]);
            case "exit" -> exits++;
            default -> {}
        }
        return switch (name) {
            case "getType" -> Application.ApplicationType.Desktop;
            case "getPreferences" -> mock(Preferences.class, this::preferences);
            case "getClipboard" -> mock(Clipboard.class, (method, none) -> "pasted");
            default -> null;
        };
    }

    private Object preferences(String name, Object[] arguments) {
        flushes += name.equals("flush") ? 1 : 0;
        if (name.startsWith("put")) {
            preferences.put((String) arguments[0], arguments[1]);
            return SELF;
        }
        return name.equals("get") ? preferences : name.startsWith("get") ? preferences.get(arguments[0]) : null;
    }

    private Object graphics(String name, Object[] arguments) {
        return switch (name) {
            case "getWidth", "getBackBufferWidth" -> width;
            case "getHeight", "getBackBufferHeight" -> height;
            case "getDeltaTime" -> delta;
            default -> null;
        };
    }

    private Object input(String name, Object[] arguments) {
        processor = name.equals("setInputProcessor") ? (InputProcessor) arguments[0] : processor;
        if (name.equals("getTextInput")) {
            ((Input.TextInputListener) arguments[0]).input("Ada");
        }
        return name.equals("isKeyPressed") ? keys.contains(arguments[0]) : null;
    }

    private Object files(String name, Object[] arguments) {
        return name.equals("classpath") || name.equals("internal")
                ? new HeadlessFiles().classpath((String) arguments[0])
                : new FileHandle(home.resolve((String) arguments[0]).toFile());
    }

    private Object audio(Class<?> type) {
        return mock(type, (name, arguments) -> {
            if (Set.of("play", "loop", "pause", "stop").contains(name)) {
                heard.add(type.getSimpleName() + " " + name);
            }
            return name.equals("play") && type == Sound.class ? (Object) System.nanoTime() : null;
        });
    }

    private Object gl(String name, Object[] arguments) {
        switch (name) {
            case "glGenTexture" -> textures.add(names + 1);
            case "glDeleteTexture" -> assertTrue(textures.remove(arguments[0]), "a texture is deleted twice");
            case "glBindTexture" -> bound = (int) arguments[1];
            case "glViewport" ->
                viewport = Outside.gameInFrame() == null
                        ? viewport
                        : Arrays.stream(arguments).mapToInt(each -> (int) each).toArray();
            case "glGetShaderiv", "glGetProgramiv" ->
                ((IntBuffer) arguments[2])
                        .put(
                                0,
                                Set.of(GL20.GL_COMPILE_STATUS, GL20.GL_LINK_STATUS)
                                                .contains(arguments[1])
                                        ? 1
                                        : 0);
            case "glBufferData" ->
                vertices = arguments[0].equals(GL20.GL_ARRAY_BUFFER) ? Objects.hashCode(arguments[2]) : vertices;
            case "glDrawElements", "glDrawArrays" -> {
                assertTrue(textures.contains(bound), "a texture is drawn that has been disposed");
                picture = Outside.gameInFrame() == null ? picture : 31 * picture + vertices + 1;
                vertices = 0;
            }
            default -> {}
        }

        return name.startsWith("glGen") || name.startsWith("glCreate") ? Integer.valueOf(++names) : null;
    }

    private static final Object SELF = new Object();

    /** A null stands for the zero of any type. */
    private static <I> I mock(Class<I> type, BiFunction<String, Object[], Object> answers) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    if (method.getDeclaringClass() == Object.class) {
                        return method.getName().equals("equals")
                                ? (Object) (proxy == arguments[0])
                                : method.invoke(answers);
                    }
                    Object answer = answers.apply(method.getName(), arguments);
                    Class<?> returned = method.getReturnType();
                    boolean zero = answer == null && returned.isPrimitive() && returned != void.class;
                    return zero
                            ? java.lang.reflect.Array.get(java.lang.reflect.Array.newInstance(returned, 1), 0)
                            : answer == SELF ? proxy : answer;
                }));
    }
}
